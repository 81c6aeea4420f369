"""Animations of the Foes. One that Holds takes no time at all."""

from game.geometry import Circle, bearing
from game.model.events import (
    ActionCardTurned,
    FoeEntered,
    LocationEmptied,
    PatienceLost,
    PursuitChanged,
    StepTaken,
)
from game.model.table_state import Table
from game.model.terms import Role, Stat, Step
from game.render.playback.animations import (
    ActionCardPopup,
    BannerPopup,
    FloatingText,
    FoeIntentLine,
    Ripple,
    Sparks,
)
from game.render.playback.event_animations.combat import strike_colour
from game.render.playback.event_animations.movement import arrivals, duration_factor
from game.render.playback.event_animations.registry import EventAnimation, animate_event, text_only
from game.render.theme import DANGER, FOE, GOLD, WHITE

_PURPOSES = {
    Step.CLOSE_COMBAT: "attacks",
    Step.RANGED_COMBAT: "takes aim at",
    Step.AGGRESS: "goes for",
    Step.RETREAT: "backs away from",
    Step.REPOSITION: "makes for",
    Step.PROWL: "has the scent of",
}


@animate_event.register
def _foe_entered(event: FoeEntered, table: Table) -> EventAnimation:
    foe = event.foe
    if foe.role is not Role.ADVERSARY or (foe.band and foe.band != foe.id):
        return EventAnimation(animations=arrivals([foe.id]))
    edge = table.ground.edge_gap(foe.base)[0]
    name = foe.profile.name if foe.band else foe.name
    detail = f"From out of the {edge}" if table.clock.round else "Your quarry awaits"
    animations = (
        BannerPopup(name, detail, DANGER, seconds=2.2, slot="banner"),
        Ripple(Circle(foe.at, 7), FOE, rings=3, seconds=1.4, delay=0.2),
        *arrivals([foe.id]),
    )
    return EventAnimation(hold=1.6, animations=animations, focus=(foe.at,))


@animate_event.register
def _step_taken(event: StepTaken, table: Table) -> EventAnimation:
    if event.target is None:
        return EventAnimation()
    foe, target = table.models[event.model], table.models[event.target]
    purpose = "finds no way to" if event.no_route else _PURPOSES.get(event.step, "turns to")
    caption, detail = f"{foe.name}: {event.step.label}", f"{purpose} {target.name}"
    line = FoeIntentLine(foe.id, target.id, caption, detail, seconds=1.6, slot=("intent", foe.id))
    return EventAnimation(
        hold=(0.5 if foe.role is Role.ADVERSARY else 0.25) * duration_factor(table, foe) ** 2,
        animations=(line,),
        facings={foe.id: bearing(foe.at, target.at)},
        focus=(foe.at,),
    )


@animate_event.register
def _action_card_turned(event: ActionCardTurned, table: Table) -> EventAnimation:
    card = ActionCardPopup(event.model, event.card, event.gambit, seconds=2.2, slot="card")
    return EventAnimation(animations=(card,))


@animate_event.register
def _pursuit_changed(event: PursuitChanged, table: Table) -> EventAnimation:
    if not event.speed:
        return EventAnimation()
    return text_only(table, event.model, f"Pursuit: Speed +{event.speed}", DANGER, hold=0.4)


@animate_event.register
def _location_emptied(event: LocationEmptied, table: Table) -> EventAnimation:
    model = table.models[event.model]
    location = model.profile.locations[event.location]
    if burst := location.burst:
        reach = Circle(model.at, model.radius + model.profile.stats.get(Stat.RNG, 0) + burst.rng)
        animations = (
            FloatingText(model.id, f"{location.name} bursts!", DANGER, loud=True, seconds=1.8),
            Sparks(model.base, WHITE, seconds=0.6),
            Ripple(reach, strike_colour(burst), rings=4, seconds=1.1),
        )
        return EventAnimation(hold=0.6, animations=animations, focus=(model.at,))
    return text_only(table, event.model, f"{location.name} ruined", GOLD, hold=0.4)


@animate_event.register
def _patience_lost(event: PatienceLost, table: Table) -> EventAnimation:
    return text_only(table, event.model, "Loses patience", DANGER)
