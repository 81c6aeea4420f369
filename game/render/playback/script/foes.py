"""Beats of the Foes. One that Holds takes no time at all."""

from game.geometry import Circle, bearing
from game.model.events import ActionCardTurned, FoeEntered, LocationEmptied, PatienceLost, StepTaken
from game.model.table import Table
from game.model.terms import Role, Stat, Step
from game.render.playback.cues import Banner, Intent, Ripple, Sparks, TurnedCard, Word
from game.render.playback.script.beat import Beat, beat_of, remark
from game.render.playback.script.blows import glow
from game.render.playback.script.movement import arrivals, tempo
from game.render.theme import DANGER, FOE, GOLD, WHITE

_PURPOSES = {
    Step.CLOSE_COMBAT: "attacks",
    Step.RANGED_COMBAT: "takes aim at",
    Step.AGGRESS: "goes for",
    Step.RETREAT: "backs away from",
    Step.REPOSITION: "makes for",
    Step.PROWL: "has the scent of",
}


@beat_of.register
def _foe_entered(event: FoeEntered, table: Table) -> Beat:
    foe = event.foe
    if foe.role is not Role.ADVERSARY or (foe.band and foe.band != foe.id):
        return Beat(cues=arrivals([foe.id]))
    edge = table.ground.edge_gap(foe.base)[0]
    name = foe.profile.name if foe.band else foe.name
    detail = f"From out of the {edge}" if table.clock.round else "Your quarry awaits"
    cues = (
        Banner(name, detail, DANGER, seconds=2.2, slot="banner"),
        Ripple(Circle(foe.at, 7), FOE, rings=3, seconds=1.4, delay=0.2),
        *arrivals([foe.id]),
    )
    return Beat(hold=1.6, cues=cues, focus=(foe.at,))


@beat_of.register
def _step_taken(event: StepTaken, table: Table) -> Beat:
    if event.target is None:
        return Beat()
    foe, target = table.models[event.model], table.models[event.target]
    purpose = "finds no way to" if event.no_route else _PURPOSES.get(event.step, "turns to")
    caption, detail = f"{foe.name}: {event.step.label}", f"{purpose} {target.name}"
    return Beat(
        hold=(0.5 if foe.role is Role.ADVERSARY else 0.25) * tempo(table, foe) ** 2,
        cues=(Intent(foe.id, target.id, caption, detail, seconds=1.6, slot=("intent", foe.id)),),
        facings={foe.id: bearing(foe.at, target.at)},
        focus=(foe.at,),
    )


@beat_of.register
def _action_card_turned(event: ActionCardTurned, table: Table) -> Beat:
    return Beat(cues=(TurnedCard(event.model, event.card, event.gambit, seconds=2.2, slot="card"),))


@beat_of.register
def _location_emptied(event: LocationEmptied, table: Table) -> Beat:
    model = table.models[event.model]
    location = model.profile.locations[event.location]
    if burst := location.burst:
        reach = Circle(model.at, model.radius + model.profile.stats.get(Stat.RNG, 0) + burst.rng)
        cues = (
            Word(model.id, f"{location.name} bursts!", DANGER, loud=True, seconds=1.8),
            Sparks(model.base, WHITE, seconds=0.6),
            Ripple(reach, glow(burst), rings=4, seconds=1.1),
        )
        return Beat(hold=0.6, cues=cues, focus=(model.at,))
    return remark(table, event.model, f"{location.name} ruined", GOLD, hold=0.4)


@beat_of.register
def _patience_lost(event: PatienceLost, table: Table) -> Beat:
    return remark(table, event.model, "Loses patience", DANGER)
