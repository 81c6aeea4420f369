"""Beats of the optional rules, the Guardian and the referee."""

from game.geometry import Circle, bearing
from game.model.events import (
    ArtifactWon,
    Assessed,
    Charged,
    ConditionHeld,
    Refereed,
    SnapShotTaken,
    WithdrawalSounded,
    WoundsHeld,
)
from game.model.table import Table
from game.records.phrases import count
from game.render.playback.cues import Aim, Banner, Cue, Ripple, Sparks, Word
from game.render.playback.motions import Flinch
from game.render.playback.script.beat import Beat, beat_of, remark
from game.render.theme import DANGER, DREAD, GOLD, HERD, INK


@beat_of.register
def _charged(event: Charged, table: Table) -> Beat:
    model, target = table.models[event.model], table.models[event.target]
    cues = (
        Word(model.id, "Charge!", GOLD if model.is_crew else DANGER, loud=True, seconds=1.2),
        Sparks(model.base, HERD, seconds=0.5, delay=0.15),
    )
    facings = {model.id: bearing(model.at, target.at)}
    return Beat(hold=0.2, cues=cues, facings=facings, focus=(model.at, target.at))


@beat_of.register
def _snap_shot_taken(event: SnapShotTaken, table: Table) -> Beat:
    shooter, mover = table.models[event.model], table.models[event.target]
    cues = (
        Word(shooter.id, "Snap Shot!", GOLD if shooter.is_crew else DANGER, loud=True, seconds=1.3),
        Aim(mover.at, seconds=0.8, slot="aim"),
    )
    facings = {shooter.id: bearing(shooter.at, mover.at)}
    return Beat(hold=0.2, cues=cues, facings=facings, focus=(shooter.at, mover.at))


@beat_of.register
def _wounds_held(event: WoundsHeld, table: Table) -> Beat:
    """W7: it reels, but does not bleed yet. One word keeps the count, however many blows fall."""
    model, by = event.apply(table).models[event.model], event.held.by
    held = count(sum(each.wounds for each in model.held_wounds), "Wound")
    words = "Mortally wounded" if model.doomed else f"{held} held"
    cues = (
        Flinch(model.id, bearing(table.models[by].at, model.at) if by else None, seconds=0.3),
        Word(model.id, words, DANGER, loud=model.doomed, seconds=1.4, slot=("held", model.id)),
    )
    return Beat(hold=0.15, cues=cues, focus=(model.at,))


@beat_of.register
def _condition_held(event: ConditionHeld, table: Table) -> Beat:
    return remark(table, event.model, f"Will be {event.condition.label}", DREAD, hold=0.1)


@beat_of.register
def _assessed(event: Assessed, table: Table) -> Beat:
    model = table.models[event.model]
    toll = Ripple(
        Circle(model.at, model.radius + 0.9), DANGER, seconds=0.5, slot=("held", model.id)
    )
    return Beat(hold=0.06, cues=(toll,), focus=(model.at,))


@beat_of.register
def _withdrawal_sounded(event: WithdrawalSounded, table: Table) -> Beat:
    detail = f"{table.crews[event.crew].name} may not Attack: make for an Exit"
    cues: list[Cue] = [Banner("Withdraw!", detail, DANGER, seconds=2.6, slot="banner")]
    crew = [model for model in table.standing if model.side == event.crew]
    cues += [Ripple(Circle(each.at, each.radius + 1.5), INK, 2, seconds=1) for each in crew]
    return Beat(hold=1.2, cues=tuple(cues), focus=tuple(each.at for each in crew))


@beat_of.register
def _artifact_won(event: ArtifactWon, table: Table) -> Beat:
    detail = f"is won by {table.crews[event.crew].name}"
    banner = Banner(event.artifact.name, detail, GOLD, seconds=2.4, slot="banner")
    return Beat(hold=1.4, cues=(banner,))


@beat_of.register
def _refereed(event: Refereed, table: Table) -> Beat:
    return remark(table, event.ruling.model, "Referee’s ruling", INK, hold=0.1)
