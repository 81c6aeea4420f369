"""The Relics: two of the three must be picked up and brought out (B8)."""

from collections.abc import Iterator

from game.model.commands import PickUpMarker
from game.model.model_state import Model
from game.model.table_state import Marker, Table
from game.rules.engine.tasks import Play
from game.rules.objectives.base import Objective, characters, marker_job
from game.rules.objectives.markers import placed, scattered_circle
from game.rules.objectives.orders import DropMarkerProcedure, PickUpProcedure
from game.rules.objectives.renown import Award
from game.rules.scenarios.adversary_hunt import adversary_dead
from game.rules.scenarios.goal import Job

RELIC, RELICS, NEEDED = "relic", 3, 2


def held(table: Table) -> int:
    """The relics whose bearers have Fled or are alive, since the dead drop theirs."""
    return len(table.markers) - len(table.ground_markers)


class PickUpRelic(PickUpProcedure):
    """Picks up a relic."""

    rule = "B8"
    look = RELIC
    dt = None
    noun = "a relic"
    summary = "Picks up a relic from within 1”. Its bearer must Flee or live to the end."


class TheRelics(Objective):
    """The Objective of bringing out the relics."""

    id = "relics"
    picture = "markers/relic"
    title = "The Relics"
    rule = "B8"
    summary = (
        "Pick up at least two of the three relics. Their bearers must Flee or live to the end."
    )
    stakes = "d5 Renown for each relic brought out, and −1 for each left."
    success = "The relics were brought out"
    failure = "Too few relics were brought out"
    orders = (PickUpRelic(), DropMarkerProcedure())

    def place_markers(self, play: Play) -> None:
        for number in range(1, RELICS + 1):
            relic = Marker(f"relic {number}", scattered_circle(play, 1), RELIC)
            text = "Three relics lie near the centre." if number == RELICS else ""
            play.do(placed(relic, text, self.rule))

    def is_met(self, table: Table) -> bool:
        return held(table) >= NEEDED

    def is_lost(self, table: Table) -> bool:
        return not self.is_met(table) and not characters(table)

    def is_settled(self, table: Table) -> bool:
        """Not while a relic can still be picked up, since each earns Renown."""
        return held(table) == RELICS or not characters(table)

    def steps(self, table: Table) -> tuple[int, int]:
        return min(held(table), NEEDED), NEEDED

    def next_step(self, table: Table) -> str:
        if self.is_met(table):
            return "Get the bearers away alive, or fetch the last relic too"
        return f"Pick up {'another relic' if held(table) else 'two relics'}, from within 1”"

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("Relics brought out", 5, count=held(table))
        yield Award("Relics left", plus=1, count=len(table.ground_markers), lost=True)

    def bearers(self, table: Table) -> list[Model]:
        return [each for each in characters(table) if table.carried_by(each.id)]

    def objective_job(self, table: Table, model: Model) -> Job | None:
        leaving = self.bearers(table) if self.is_met(table) and not adversary_dead(table) else []
        crew = [each for each in characters(table) if each not in leaving]
        purpose = "{} counts once it is carried"
        return marker_job(table, model, crew, table.ground_markers, PickUpMarker, purpose)
