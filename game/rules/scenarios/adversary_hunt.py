"""The Adversary Hunt: one Pack against one Adversary (S1-S3)."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from game.geometry.connectivity import inner_room
from game.model.events import ExitsOpened
from game.model.model_state import FOES, Model
from game.model.profiles import Profile
from game.model.setup import TAKES_OBJECTIVES, PackMember
from game.model.table_state import Crew, ScoreItem, Table
from game.model.terms import Outcome, Role
from game.rules.engine.procedure import Procedure
from game.rules.engine.tasks import Play, Task
from game.rules.foes.spawning import spawn_foe, spawn_minion
from game.rules.movement.forced import scatter
from game.rules.queries.sides import nearest
from game.rules.scenarios import deployment
from game.rules.scenarios.deployment import DeployCrew
from game.rules.scenarios.exits import FleeProcedure
from game.rules.scenarios.goal import AttackJob, Goal, Job

EXIT_DEPTH = 3
COMPANIONS = {1: range(1, 4), 2: range(1, 2), 3: range(1), 4: range(1)}
"""S1: how many each player brings, by the number of players."""


def adversary_dead(table: Table) -> bool:
    return not any(foe.alive for foe in table.members(FOES) if foe.role is Role.ADVERSARY)


def adversary_name(table: Table) -> str:
    name = table.scenario.adversary.name if table.scenario.adversary else "Adversary"
    return f"the {name.removeprefix('The ')}"


class AdversaryHunt(Goal, name=TAKES_OBJECTIVES):
    """The goal of an Adversary Hunt: to kill the Adversary, and live."""

    procedures: ClassVar[tuple[Procedure[Any], ...]] = (FleeProcedure(),)
    deploys = co_operative = needs_adversary = True
    logs_result = False

    def pack_limit(self, players: int) -> int:
        return 1 + max(COMPANIONS[players])

    def crew_problem(self, members: Sequence[PackMember]) -> str | None:
        players = sorted({member.player for member in members})
        if len(players) not in COMPANIONS:
            return f"it is for 1 to {max(COMPANIONS)} players"
        allowed = COMPANIONS[len(players)]
        for player in players:
            roles = [member.profile.role for member in members if member.player == player]
            # An escort stays out, so it may fill a Companion's place but is never one too many.
            counts = len(roles) - 1, len(roles) - 1 - roles.count(Role.ESCORT)
            if roles.count(Role.CAZADOR) != 1 or not any(each in allowed for each in counts):
                allowances = "1 to 3 Companions", "one Companion", "nobody else"
                brings = allowances[min(len(players), 3) - 1]
                return f"with {len(players)} playing, each brings one Cazador and {brings}"
        return None

    def excludes(self, member: PackMember) -> str | None:
        is_escort = member.profile.role is Role.ESCORT
        return "an escort comes only against the Guardian" if is_escort else None

    def set_up(self, table: Table) -> Iterator[Task]:
        yield SetUpAdversary()
        yield from (DeployCrew(crew, camps=False) for crew in table.crews)

    def ending(self, table: Table, round_over: bool) -> Outcome | None:
        pack = [model for model in table.models.values() if model.is_crew]
        present, slain = any(model.on_table for model in pack), adversary_dead(table)
        if slain and (round_over or not present):
            return Outcome.VICTORY if any(model.alive for model in pack) else Outcome.DRAW
        if not present:
            return Outcome.DEFEAT
        return Outcome.DRAW if round_over and table.clock.round >= table.scenario.rounds else None

    def tally(self, table: Table, crew: Crew) -> Iterable[ScoreItem]:
        won = int(table.outcome is Outcome.VICTORY)
        yield ScoreItem("Victory", won, won)

    def result(self, table: Table, outcome: Outcome) -> tuple[str, str]:
        foe = adversary_name(table)
        crew = [model for model in table.models.values() if model.is_crew]
        living, when = sum(model.alive for model in crew), f"Round {table.clock.round}"
        if adversary_dead(table):
            survivors = f"{living} of {len(crew)} came through"
            fate = survivors if living else "nobody lived to tell of it"
            return outcome.label, f"You killed {foe} in {when}, and {fate}."
        if any(model.on_table for model in crew):
            return outcome.label, f"Time ran out after {when}, with {foe} still standing."
        fate = f"{living} of {len(crew)} got away" if living else "nobody got away"
        return outcome.label, f"The field was left to {foe} in {when}, and {fate}."

    def job(self, table: Table, model: Model) -> Job | None:
        foes = [each for each in table.standing if each.is_foe]
        quarry = nearest(
            table, model, [each for each in foes if each.role is Role.ADVERSARY] or foes
        )
        return AttackJob(quarry) if quarry else None


class SetUpAdversary(Task, frozen=True, tag="lair"):
    """S2: scatters the Adversary from the centre, and opens the Exits for the Pack."""

    def run(self, play: Play) -> None:
        scatter_foes(play)
        open_exits(play)


def scatter_foes(play: Play, more_minions: Sequence[Profile] = ()) -> None:
    """S2: scatters the Adversary from the centre, and the Minions from it."""
    scenario, at = play.table.scenario, scatter(play, play.table.middle)
    if scenario.adversary:
        if room := inner_room(play.table.terrain, scenario.adversary.base / 2):
            at = room.nearest(at)
        at = spawn_foe(play, scenario.adversary, at)
    for minion in (*play.table.minions, *more_minions):
        spawn_minion(play, minion, at)


def open_exits(play: Play) -> None:
    """S2: gives the Pack its deployment zone."""
    for crew in play.table.crews:
        play.do(ExitsOpened(crew, deployment.fitting_zone(play.table, crew, None, EXIT_DEPTH)))
