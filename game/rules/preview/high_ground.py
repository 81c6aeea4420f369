"""High ground within one Move from which a Model could shoot a target (E5, E7)."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.geometry import Circle, Line, Point, Route, at_most
from game.geometry.regions import nearest_in, region_of
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.rules.queries.attack_plan import can_reach
from game.rules.queries.line_of_sight import cover
from game.rules.queries.paths import area_entries, dangerous_entries, mover

_INSET = 0.1
"""How far inside a solid's outline the centre is put."""


def high_ground_route(
    table: Table, model: Model, target: Model, strike: AttackProfile, inches: float
) -> Route | None:
    """A safe Move to higher ground, above the target, with a shot that gives it no Cover.

    The highest ground is tried first.
    """
    if not (strike.shooting and table.terrain.has_heights):
        return None
    moving = mover(table, model)
    for at in _higher_spots(table, model, target, inches):
        there = replace(model, at=at)
        if not moving.fits(at) or not can_reach(table, there, target, strike):
            continue
        route = None if cover(table, there, target) else moving.route(model.at, at, inches)
        path = route.path if route else ()
        if path and not (area_entries(table, model, path) or dangerous_entries(table, model, path)):
            return route
    return None


def _higher_spots(table: Table, model: Model, target: Model, inches: float) -> Iterator[Point]:
    """Yields the points of each higher solid that are nearest to the target and to the Model."""
    level = max(table.elevation(model), table.elevation(target))
    near = table.ground.pieces_near(Circle(model.at, 0), inches)
    solids = [each for each in near if each.is_solid and not at_most(each.top, level)]
    for solid in sorted(solids, key=lambda each: -each.top):
        if isinstance(solid.shape, Line):
            continue
        top = region_of(solid.shape).buffer(-_INSET)
        for point in () if top.is_empty else (target.at, model.at):
            x, y = nearest_in(top, point)
            yield round(x, 6), round(y, 6)
