"""The Well: it heals the Foes each Round, until a rite closes it (B2)."""

from collections.abc import Iterator

from game.model.commands import PerformRite
from game.model.events import GoalNoted, MarkerRemoved
from game.model.model_state import Model
from game.model.table_state import Marker, Table
from game.rules.combat.wounds import HealWounds
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Play
from game.rules.objectives.base import Objective, characters, marker_job, pack_of
from game.rules.objectives.markers import REACH, in_reach, placed, scattered_circle
from game.rules.objectives.orders import RiteProcedure
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.sides import hostiles
from game.rules.scenarios.goal import AttackJob, Job

WELL = "the Well"


def guards(table: Table) -> list[Model]:
    """The Hostiles who are near enough to the Well to prevent the rite."""
    return [m for m in hostiles(table, pack_of(table)[0]) if in_reach(m, table.ground_markers)]


class WellRite(RiteProcedure):
    """The rite that closes the Well."""

    rule = "B2"
    noun = WELL
    summary = "Closes the Well, from within 1”, if no Hostile is within 1” of it."

    def markers(self, table: Table, model: Model) -> list[Marker]:
        return table.ground_markers

    def lack(self, table: Table, model: Model) -> Refusal | None:
        if near := guards(table):
            return Refusal("is guarded", f"{near[0].name} is within {REACH:g}” of the Well.")
        return None

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        play.do(MarkerRemoved(WELL, "", self.rule))
        play.do(GoalNoted(f"{model.name} closes the Well. It heals no more.", self.rule, good=True))


class TheWell(Objective):
    """The Objective of closing the Well."""

    id = "well"
    picture = "markers/well"
    title = "The Well"
    rule = "B2"
    summary = "Close the Well by a rite. Until you do, it heals every Foe at each Round’s end."
    stakes = "d10 + 2 Renown, or −d5 for a failure."
    success = "The Well was closed"
    failure = "The Well still flows"
    orders = (WellRite(),)

    def place_markers(self, play: Play) -> None:
        well = Marker(WELL, scattered_circle(play, 2), "well")
        play.do(placed(well, "The Well lies near the centre.", self.rule))

    def end_round(self, play: Play) -> None:
        """Heals the Foes. A band shares its Wounds, so it heals once."""
        hurt = {m.band or m.id: m for m in play.table.standing if m.is_foe and m.lost}
        if hurt and WELL in play.table.markers:
            wounds = play.dice.d(5)
            play.do(GoalNoted(f"The Well flows: each Foe heals {wounds}.", self.rule, good=False))
            play.do(*(HealWounds(each.id, wounds, WELL) for each in hurt.values()))

    def is_met(self, table: Table) -> bool:
        return bool(table.clock.round) and WELL not in table.markers

    def is_lost(self, table: Table) -> bool:
        return not self.is_met(table) and not characters(table)

    def next_step(self, table: Table) -> str:
        if near := guards(table):
            return f"Draw {near[0].name} away from the Well, then perform the rite"
        return "Perform a rite within 1” of the Well"

    def awards(self, table: Table) -> Iterator[Award]:
        met = self.is_met(table)
        yield Award("The Well closed", 10, 2) if met else penalty("The Well left open")

    def objective_job(self, table: Table, model: Model) -> Job | None:
        if near := guards(table):
            return AttackJob(near[0], "no rite can be performed while it is by the Well")
        purpose = "a rite closes {}"
        return marker_job(
            table, model, characters(table), table.ground_markers, PerformRite, purpose
        )
