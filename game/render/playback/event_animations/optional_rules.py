"""Animations of the optional rules, the Guardian and the referee."""

from game.geometry import Circle, bearing
from game.model import events
from game.model.commands import ModelRuling
from game.model.table_state import Table
from game.records.text_format import count
from game.render.playback.animations import (
    Animation,
    BannerPopup,
    Crosshairs,
    Flinch,
    FloatingText,
    Ripple,
    Sparks,
)
from game.render.playback.event_animations.registry import EventAnimation, animate_event, text_only
from game.render.theme import DANGER, DREAD, GOLD, HERD, INK


@animate_event.register
def _charged(event: events.Charged, table: Table) -> EventAnimation:
    model, target = table.models[event.model], table.models[event.target]
    colour = GOLD if model.is_crew else DANGER
    animations = (
        FloatingText(model.id, "Charge!", colour, loud=True, seconds=1.2),
        Sparks(model.base, HERD, seconds=0.5, delay=0.15),
    )
    facings = {model.id: bearing(model.at, target.at)}
    focus = (model.at, target.at)
    return EventAnimation(hold=0.2, animations=animations, facings=facings, focus=focus)


@animate_event.register
def _snap_shot_taken(event: events.SnapShotTaken, table: Table) -> EventAnimation:
    shooter, mover = table.models[event.model], table.models[event.target]
    colour = GOLD if shooter.is_crew else DANGER
    animations = (
        FloatingText(shooter.id, "Snap Shot!", colour, loud=True, seconds=1.3),
        Crosshairs(mover.at, seconds=0.8, slot="aim"),
    )
    facings = {shooter.id: bearing(shooter.at, mover.at)}
    focus = (shooter.at, mover.at)
    return EventAnimation(hold=0.2, animations=animations, facings=facings, focus=focus)


@animate_event.register
def _wounds_held(event: events.WoundsHeld, table: Table) -> EventAnimation:
    """W7: the Model flinches, but does not bleed yet. One text keeps count of all the blows."""
    model, by = event.apply(table).models[event.model], event.held.by
    held = count(sum(each.wounds for each in model.held_wounds), "Wound")
    words = "Mortally wounded" if model.doomed else f"{held} held"
    slot = ("held", model.id)
    animations = (
        Flinch(model.id, bearing(table.models[by].at, model.at) if by else None, seconds=0.3),
        FloatingText(model.id, words, DANGER, loud=model.doomed, seconds=1.4, slot=slot),
    )
    return EventAnimation(hold=0.15, animations=animations, focus=(model.at,))


@animate_event.register
def _condition_held(event: events.ConditionHeld, table: Table) -> EventAnimation:
    return text_only(table, event.model, f"Will be {event.condition.label}", DREAD, hold=0.1)


@animate_event.register
def _assessed(event: events.Assessed, table: Table) -> EventAnimation:
    model = table.models[event.model]
    circle = Circle(model.at, model.radius + 0.9)
    ripple = Ripple(circle, DANGER, seconds=0.5, slot=("held", model.id))
    return EventAnimation(hold=0.06, animations=(ripple,), focus=(model.at,))


@animate_event.register
def _withdrawal_sounded(event: events.WithdrawalSounded, table: Table) -> EventAnimation:
    detail = f"{table.crews[event.crew].name} may not Attack: make for an Exit"
    banner = BannerPopup("Withdraw!", detail, DANGER, seconds=2.6, slot="banner")
    animations: list[Animation] = [banner]
    crew = [model for model in table.standing if model.side == event.crew]
    animations += [Ripple(Circle(each.at, each.radius + 1.5), INK, 2, seconds=1) for each in crew]
    focus = tuple(each.at for each in crew)
    return EventAnimation(hold=1.2, animations=tuple(animations), focus=focus)


@animate_event.register
def _artifact_won(event: events.ArtifactWon, table: Table) -> EventAnimation:
    detail = f"is won by {table.crews[event.crew].name}"
    banner = BannerPopup(event.artifact.name, detail, GOLD, seconds=2.4, slot="banner")
    return EventAnimation(hold=1.4, animations=(banner,))


@animate_event.register
def _refereed(event: events.Refereed, table: Table) -> EventAnimation:
    if not isinstance(event.ruling, ModelRuling):
        return EventAnimation()
    return text_only(table, event.ruling.model, "Referee’s ruling", INK, hold=0.1)
