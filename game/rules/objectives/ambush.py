"""The Ambush: the Pack starts among the Foes, and most of it must Flee (B4)."""

from collections.abc import Iterator

from game.model.events import Deployed
from game.model.model_state import Model, Whereabouts
from game.model.table_state import Table
from game.rules.engine.tasks import Play
from game.rules.foes.spawning import spawn_band, spawn_minion
from game.rules.movement.forced import scatter
from game.rules.movement.placement import nearest_legal_spot
from game.rules.objectives.base import Objective, exit_name, pack_of
from game.rules.objectives.renown import Award, penalty
from game.rules.scenarios.goal import LeaveJob


def fled(table: Table) -> int:
    return sum(each.whereabouts is Whereabouts.GONE for each in pack_of(table))


def needed(table: Table) -> int:
    """More than half of the Pack."""
    return len(pack_of(table)) // 2 + 1


class TheAmbush(Objective):
    """The Objective of getting away."""

    id = "ambush"
    picture = "markers/escape"
    title = "The Ambush"
    rule = "B4"
    summary = "The Pack is caught in the middle of the table. More than half of it must Flee."
    stakes = "d5 + 1 Renown for each who Flees, and −d5 for each who does not."
    success = "The Pack escaped the ambush"
    failure = "Too few escaped the ambush"

    def place_foes(self, play: Play) -> None:
        """Scatters the Pack, and then each Foe from one of it: another, while they last."""
        for model in pack_of(play.table):
            if spot := nearest_legal_spot(play.table, model, scatter(play, play.table.middle)):
                play.do(Deployed({model.id: spot}))
        adversary, waiting = play.table.scenario.adversary, pack_of(play.table)

        def victim() -> Model:
            waiting.extend(() if waiting else pack_of(play.table))
            waiting.remove(chosen := play.dice.pick(waiting))
            return chosen

        if adversary:
            spawn_band(play, adversary, scatter(play, victim().at))
        for minion in (*(adversary.brings if adversary else ()), *play.table.minions):
            spawn_minion(play, minion, victim().at)

    def place_pack(self, play: Play) -> None:
        """Does nothing: the Pack is placed before the Foes."""

    def badge(self, table: Table, model: Model) -> str | None:
        return "escape" if model.is_crew else None

    def is_met(self, table: Table) -> bool:
        return fled(table) >= needed(table)

    def is_lost(self, table: Table) -> bool:
        return sum(each.alive for each in pack_of(table)) < needed(table)

    def is_settled(self, table: Table) -> bool:
        """Never, since each Model that Flees earns Renown."""
        return False

    def steps(self, table: Table) -> tuple[int, int]:
        return min(fled(table), needed(table)), needed(table)

    def next_step(self, table: Table) -> str:
        if self.is_met(table) or self.is_lost(table):
            return "Flee with the rest: each who gets away earns Renown"
        more = needed(table) - fled(table)
        return f"Run to {exit_name(table)} and Flee: {more} more must get away"

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("Fled the ambush", 5, 1, fled(table))
        yield penalty("Did not get away", len(pack_of(table)) - fled(table))

    def objective_job(self, table: Table, model: Model) -> LeaveJob:
        return LeaveJob("each Model that Flees counts toward the Objective")
