"""What an event sounds like. Most of that follows from what its beat shows."""

from collections.abc import Iterator
from enum import Enum, auto

from game.model import events
from game.model.terms import Outcome, Role
from game.render.playback.cues import Cue, Dice, HerdDie, Missile, Shot, Sigil, Snap
from game.render.playback.motions import Blink, Lunge, Slide, Toss
from game.render.playback.script import Beat


class Noise(Enum):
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


_OF_SHOTS = {Shot.ARROW: Noise.BOW, Shot.BULLET: Noise.GUN, Shot.BOLT: Noise.SPELL}
_OF_CUES: dict[type[Cue], Noise] = {
    Dice: Noise.DICE,
    HerdDie: Noise.DICE,
    Lunge: Noise.SWISH,
    Toss: Noise.SWISH,
    Sigil: Noise.SPELL,
    Blink: Noise.SPELL,
    Snap: Noise.CLASH,
}


def noises_of(event: events.Event, beat: Beat) -> Iterator[tuple[Noise, float]]:
    """Each with its delay from the start of the beat."""
    if isinstance(event, events.Checked) and event.purpose == "lead":
        return  # R3's contest comes up on most Ticks, and would be all that anybody heard.
    for cue in beat.cues:
        if isinstance(cue, Missile):
            yield _OF_SHOTS.get(cue.shot, Noise.SWISH), cue.delay
        elif noise := _OF_CUES.get(type(cue)):
            yield noise, cue.delay
    if walkers := sum(isinstance(cue, Slide) for cue in beat.cues):
        yield Noise.STEPS if walkers == 1 else Noise.HOOVES, 0
    if noise := _as_it_lands(event):
        yield noise, beat.lead


def _as_it_lands(event: events.Event) -> Noise | None:
    match event:
        case events.Attacked(cancelled=True):
            return Noise.CLASH
        case events.Wounded():
            return Noise.HIT
        case events.Died():
            return Noise.FALL
        case events.Harvested() | events.Dropped() | events.Scavenged() | events.Reloaded():
            return Noise.RUSTLE
        case events.Banked() | events.Loaded() | events.Healed():
            return Noise.CHIME
        case events.RoundBegan():
            return Noise.HORN
        case events.FoeEntered(foe=foe) if foe.role is Role.ADVERSARY:
            return Noise.GROWL
        case events.GameEnded(outcome=outcome):
            return Noise.TRIUMPH if outcome is Outcome.VICTORY else Noise.DUSK
    return None
