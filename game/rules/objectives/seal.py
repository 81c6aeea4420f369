"""The Seal: three points, each warded by a rite with talc (B6)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry import Circle
from game.model.commands import PerformRite, PickUpMarker
from game.model.events import CounterSet, GoalNoted
from game.model.model_state import Model
from game.model.table_state import Marker, Table
from game.model.terms import Skill
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Play
from game.rules.objectives import base, markers
from game.rules.objectives.base import Objective, marker_job
from game.rules.objectives.markers import carried, of_look, placed
from game.rules.objectives.orders import DropMarkerProcedure, PickUpProcedure, RiteProcedure
from game.rules.objectives.renown import Award, penalty
from game.rules.queries.attack_plan import touches_triangle
from game.rules.scenarios.goal import Job

POINT, TALC, WARDED = "ward-point", "talc", "warded"
POINTS = MOST_BEARERS = 3
SEALED_IN = "sealed in"


def unwarded(table: Table) -> list[Marker]:
    return [each for each in of_look(table.markers.values(), POINT) if each.state != WARDED]


def talc_bearers(table: Table) -> list[Model]:
    return [each for each in base.characters(table) if table.carried_by(each.id)]


def is_adversary_inside(table: Table) -> bool:
    """Whether any part of a base of the Adversary is in the points' triangle."""
    corners = [each.circle.centre for each in of_look(table.markers.values(), POINT)]
    standing = (each for each in base.adversaries(table) if each.on_table)
    return bool(corners) and any(touches_triangle(corners, each.base) for each in standing)


class WardRite(RiteProcedure):
    """The rite that wards a point."""

    rule = "B6"
    noun = "an unwarded point"
    summary = "Wards a point from within 1”. It needs talc, which never runs out."

    def markers(self, table: Table, model: Model) -> list[Marker]:
        return unwarded(table)

    def lack(self, table: Table, model: Model) -> Refusal | None:
        has_talc = table.carried_by(model.id)
        return None if has_talc else Refusal("no talc", f"{model.name} carries no talc.")

    def succeed(self, play: Play, model: Model, marker: Marker) -> None:
        play.do(placed(replace(marker, state=WARDED), f"{model.name} wards {marker.name}.", "B6"))
        if not unwarded(play.table):
            inside = is_adversary_inside(play.table)
            play.do(CounterSet(model.side, SEALED_IN, int(inside)))
            text = f"The Seal is complete{', with the Adversary inside it' * inside}!"
            play.do(GoalNoted(text, self.rule, good=True))


class PickUpTalc(PickUpProcedure):
    """Picks up talc that was dropped."""

    rule = "B6"
    look = TALC
    dt = None
    noun = "dropped talc"
    summary = "Picks up dropped talc from within 1”."

    def lack(self, table: Table, model: Model) -> Refusal | None:
        has_talc = table.carried_by(model.id)
        return Refusal("has talc", f"{model.name} carries talc already.") if has_talc else None


class TheSeal(Objective):
    """The Objective of warding three points."""

    id = "seal"
    picture = "markers/ward-point"
    title = "The Seal"
    rule = "B6"
    summary = "Ward three points by rites with talc, best of all with the Adversary between them."
    stakes = "d10 Renown, and d10 more with the Adversary inside; −d5 for each point unwarded."
    success = "The Seal was completed"
    failure = "The Seal was left unfinished"
    orders = (WardRite(), PickUpTalc(), DropMarkerProcedure())

    def place_markers(self, play: Play) -> None:
        for number in range(1, POINTS + 1):
            circle = markers.scattered_circle(play, 1, markers.WIDE_SCATTER, apart=3)
            text = "Three points wait to be warded." if number == POINTS else ""
            play.do(placed(Marker(f"point {number}", circle, POINT), text, self.rule))
        for number, model in enumerate(base.best_at(play.table, Skill.LORE)[:MOST_BEARERS], 1):
            talc = Marker(f"talc {number}", Circle(play.table.middle, 0.5), TALC)
            play.do(carried(talc, model, f"{model.name} carries talc.", self.rule))

    def is_met(self, table: Table) -> bool:
        return bool(table.markers) and not unwarded(table)

    def is_lost(self, table: Table) -> bool:
        talc = of_look(table.markers.values(), TALC)
        able = base.characters(table) and any(markers.is_in_play(table, each) for each in talc)
        return bool(unwarded(table)) and not able

    def steps(self, table: Table) -> tuple[int, int]:
        return sum(each.state == WARDED for each in table.markers.values()), POINTS

    def next_step(self, table: Table) -> str:
        if not talc_bearers(table):
            return "Pick up the dropped talc"
        if len(unwarded(table)) > 1:
            return "Perform a rite within 1” of each point, with a Model that has talc"
        inside = "is inside the triangle" if is_adversary_inside(table) else "is not inside"
        return f"Ward the last point: the Adversary {inside}"

    def awards(self, table: Table) -> Iterator[Award]:
        yield Award("The Seal completed", 10, count=int(self.is_met(table)))
        yield Award("The Adversary sealed in", 10, count=int(bool(base.counter(table, SEALED_IN))))
        yield penalty("Points unwarded", len(unwarded(table)))

    def objective_job(self, table: Table, model: Model) -> Job | None:
        if bearers := talc_bearers(table):
            return marker_job(
                table, model, bearers, unwarded(table), PerformRite, "a rite wards {}"
            )
        talc, purpose = of_look(table.ground_markers, TALC), "no point can be warded without talc"
        return marker_job(table, model, base.characters(table), talc, PickUpMarker, purpose)
