"""What a campaign needs to know of a finished game."""

from collections.abc import Sequence

from msgspec import Struct

from game.model.errors import IllegalCommandError
from game.model.events import Event
from game.model.model_state import FOES
from game.model.setup import OldWounds, Setup
from game.model.table_state import ScoreItem
from game.model.terms import Role, Tier
from game.records import deeds
from game.records.replay import moments
from game.rules import AdversaryFate, ObjectiveFate
from game.rules.queries.standings import goal_of, objective_status, tally


class HunterReport(Struct, frozen=True):
    """How one Model of the Pack came out of a hunt."""

    tier: Tier = Tier.UNHURT
    kills: int = 0
    felled_by: str = ""
    """The name of the Model, or else the cause, that took its last Wound."""
    slew_adversary: bool = False


class HuntReport(Struct, frozen=True, kw_only=True):
    """A finished game, as the campaign reckons it."""

    seed: int
    summary: str = ""
    place: str = ""
    score: tuple[ScoreItem, ...] = ()
    """RU in a Wild Hunt, and Renown with an Objective."""
    hunters: tuple[HunterReport, ...]
    """In the crew's order, so the Dozen are last."""
    objective_met: bool = False
    adversary: AdversaryFate = AdversaryFate.ALIVE
    adversary_wounds: OldWounds | None = None
    """None if it never came."""


def hunt_report(setup: Setup, events: Sequence[Event]) -> HuntReport:
    """Reads a game from its set-up and events. Raises IllegalCommandError unless it is over."""
    played = list(moments(setup, events))
    if not played or not (outcome := played[-1].after.outcome):
        raise IllegalCommandError("The hunt is not over.")
    table, done, kills = played[-1].after, deeds.deeds(played), deeds.kills(played)
    crew, status = next(iter(table.crews)), objective_status(table)
    foes = [each for each in table.members(FOES) if each.role is Role.ADVERSARY]
    slain = bool(foes) and not any(each.alive for each in foes)
    fate = status.adversary if status else AdversaryFate.KILLED if slain else AdversaryFate.ALIVE
    last_blow = deeds.killing_blow(kills) if slain else None
    slayer = last_blow.killer.id if last_blow and last_blow.killer else None
    causes = {kill.victim.id: _cause(kill) for kill in kills}
    reports = (
        HunterReport(
            model.tier if model.alive else Tier.DEAD,
            done[model.id].kills,
            causes.get(model.id, ""),
            model.id == slayer,
        )
        for model in table.members(crew)[: len(setup.crews[0].pack.members)]
    )
    return HuntReport(
        seed=setup.seed,
        summary=goal_of(table.scenario).result(table, outcome)[1],
        place=setup.map.name,
        score=tally(table, crew),
        hunters=tuple(reports),
        objective_met=bool(status and status.fate is ObjectiveFate.MET),
        adversary=fate,
        adversary_wounds=OldWounds(foes[0].lost, foes[0].damage) if foes else None,
    )


def _cause(kill: deeds.Kill) -> str:
    if not (killer := kill.killer):
        return kill.blow.cause if kill.blow else ""
    if killer.is_crew:
        return killer.name
    name = killer.profile.name.removeprefix("The ")
    article = "the" if killer.role is Role.ADVERSARY else "an" if name[0] in "AEIOU" else "a"
    return f"{article} {name}"
