"""Chooses each event's sound effects, mostly from its animations."""

from collections.abc import Iterator
from enum import Enum, auto

from game.model import events
from game.model.terms import Outcome, Role
from game.render.playback import animations
from game.render.playback.event_animations import EventAnimation


class SoundEffect(Enum):
    """A sound that the game can play."""

    DICE = auto()
    STEPS = auto()
    HOOVES = auto()
    BOW = auto()
    GUN = auto()
    SWISH = auto()
    SPELL = auto()
    HIT = auto()
    CLASH = auto()
    FALL = auto()
    RUSTLE = auto()
    CHIME = auto()
    HORN = auto()
    GROWL = auto()
    TRIUMPH = auto()
    DUSK = auto()


_BY_PROJECTILE = {
    animations.ProjectileKind.ARROW: SoundEffect.BOW,
    animations.ProjectileKind.BULLET: SoundEffect.GUN,
    animations.ProjectileKind.BOLT: SoundEffect.SPELL,
}
_BY_ANIMATION: dict[type[animations.Animation], SoundEffect] = {
    animations.DicePopup: SoundEffect.DICE,
    animations.HerdDiePopup: SoundEffect.DICE,
    animations.Lunge: SoundEffect.SWISH,
    animations.Toss: SoundEffect.SWISH,
    animations.RitualCircle: SoundEffect.SPELL,
    animations.Teleport: SoundEffect.SPELL,
    animations.TrapSnap: SoundEffect.CLASH,
}


def sounds_of(event: events.Event, shown: EventAnimation) -> Iterator[tuple[SoundEffect, float]]:
    """Yields an event's sounds, each with its delay from the start of its animation."""
    if isinstance(event, events.Checked) and event.purpose == "lead":
        return  # R3's contest comes up on most Ticks, and would be all that anybody heard.
    for animation in shown.animations:
        if isinstance(animation, animations.Projectile):
            yield _BY_PROJECTILE.get(animation.kind, SoundEffect.SWISH), animation.delay
        elif sound := _BY_ANIMATION.get(type(animation)):
            yield sound, animation.delay
    if walkers := sum(isinstance(animation, animations.Slide) for animation in shown.animations):
        yield SoundEffect.STEPS if walkers == 1 else SoundEffect.HOOVES, 0
    if sound := _sound_when_applied(event):
        yield sound, shown.lead


def _sound_when_applied(event: events.Event) -> SoundEffect | None:
    match event:
        case events.Attacked(cancelled=True):
            return SoundEffect.CLASH
        case events.Wounded():
            return SoundEffect.HIT
        case events.Died():
            return SoundEffect.FALL
        case events.Harvested() | events.Dropped() | events.Scavenged() | events.Reloaded():
            return SoundEffect.RUSTLE
        case events.Banked() | events.Loaded() | events.Healed():
            return SoundEffect.CHIME
        case events.RoundBegan():
            return SoundEffect.HORN
        case events.FoeEntered(foe=foe) if foe.role is Role.ADVERSARY:
            return SoundEffect.GROWL
        case events.GameEnded(outcome=outcome):
            return SoundEffect.TRIUMPH if outcome is Outcome.VICTORY else SoundEffect.DUSK
    return None
