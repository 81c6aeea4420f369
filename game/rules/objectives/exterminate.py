"""The Extermination: every Foe must die (B5)."""

from collections.abc import Iterator

from game.model.model_state import FOES, Model, Whereabouts
from game.model.profiles import Profile
from game.model.setup import Scenario
from game.model.table_state import Table
from game.model.terms import Role
from game.rules.engine.tasks import Play
from game.rules.objectives.base import Objective
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.sides import nearest
from game.rules.scenarios.adversary_hunt import scatter_foes
from game.rules.scenarios.goal import AttackJob

WOLF, WOLVES = "wolf", 2


def _foes(table: Table) -> list[Model]:
    """The Foes that count: all but those that the referee has removed (J1)."""
    return [each for each in table.members(FOES) if each.whereabouts is not Whereabouts.REMOVED]


def foes_left(table: Table) -> int:
    return sum(each.alive for each in _foes(table))


class TheExtermination(Objective):
    """The Objective of killing every Foe."""

    id = "exterminate"
    picture = "markers/quarry"
    title = "The Extermination"
    rule = "B5"
    summary = "Kill every Foe. An Adversary that has no Minions brings two Wolves."
    stakes = "d10 + 5 Renown, or −d5 for each Foe left."
    success = "Every Foe was killed"
    failure = "Not every Foe was killed"
    minions = (WOLF,)

    def added_minions(self, scenario: Scenario) -> list[Profile]:
        has_minions = scenario.minions or (scenario.adversary and scenario.adversary.brings)
        return [] if has_minions else [scenario.objective_minions[WOLF]] * WOLVES

    def place_foes(self, play: Play) -> None:
        scatter_foes(play, [] if play.table.minions else self.added_minions(play.table.scenario))

    def badge(self, table: Table, model: Model) -> str | None:
        return "quarry" if model.is_foe else None

    def is_met(self, table: Table) -> bool:
        return bool(table.clock.round) and not foes_left(table)

    def steps(self, table: Table) -> tuple[int, int]:
        foes = len(_foes(table))
        return foes - foes_left(table), max(foes, 1)

    def next_step(self, table: Table) -> str:
        return f"Kill every Foe: {foes_left(table)} left"

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("Every Foe killed", 10, 5, int(self.is_met(table)))
        yield penalty("Foes left", foes_left(table))

    def objective_job(self, table: Table, model: Model) -> AttackJob | None:
        """Sends a Model at the nearest Minion first, as a Minion dies soonest."""
        foes = [each for each in table.standing if each.is_foe]
        quarry = nearest(table, model, [each for each in foes if each.role is Role.MINION] or foes)
        return AttackJob(quarry, "every Foe must die") if quarry else None
