"""Exits, and Fleeing by them (T9, A15)."""

from collections.abc import Iterator
from itertools import pairwise
from math import hypot

from game.geometry import Circle, Point, Terrain, at_most
from game.model.checks import Check
from game.model.commands import Flee
from game.model.events import Fled
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Action, Skill
from game.rules.actions.procedure import ActionProcedure
from game.rules.checks import attempt
from game.rules.engine.procedure import Refusal
from game.rules.engine.tasks import Play
from game.rules.queries.odds import apply_modifiers
from game.rules.queries.stats import pool

EXIT_REACH = 1.0


def exits(terrain: Terrain) -> list[tuple[Point, Point]]:
    """Returns the Exits as straight stretches. A map that marks none has all four edges."""
    width, height = terrain.width, terrain.height
    whole_rim = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0))
    runs = [line.points for line in terrain.exits] or [whole_rim]
    return [stretch for run in runs for stretch in pairwise(run)]


def nearest_exit(terrain: Terrain, at: Point) -> Point:
    def foot(a: Point, b: Point) -> Point:
        x, y = (sorted((a[axis], at[axis], b[axis]))[1] for axis in (0, 1))
        return x, y

    feet = (foot(a, b) for a, b in exits(terrain))
    return min(feet, key=lambda point: hypot(point[0] - at[0], point[1] - at[1]))


def exit_gap(terrain: Terrain, base: Circle) -> float:
    (x, y), (exit_x, exit_y) = base.centre, nearest_exit(terrain, base.centre)
    return max(0.0, hypot(exit_x - x, exit_y - y) - base.radius)


class FleeProcedure(ActionProcedure[Flee]):
    """Flee (A15)."""

    order = Flee
    action = Action.FLEE
    rule = "A15"
    summary = "Leaves the table alive, by an Exit within 1”, and does not come back."
    base_ticks = 3

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if at_most(exit_gap(table.terrain, model.base), EXIT_REACH):
            return None
        return Refusal("no Exit", f"{model.name} must be within {EXIT_REACH:g}” of an Exit.")

    def choices(self, table: Table, model: Model) -> Iterator[Flee]:
        yield Flee(model.id)

    def check(self, table: Table, model: Model) -> Check:
        dice = pool(table, model, Skill.ATHLETICS)
        return apply_modifiers(table, Check(model.id, Skill.ATHLETICS, dice, 7, action=Action.FLEE))

    def perform(self, play: Play, model: Model, order: Flee) -> None:
        if attempt(play, self.check(play.table, model), "flee"):
            play.do(Fled(model.id))
