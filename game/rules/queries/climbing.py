"""Climbing as an Action, and the next Move along a route that meets a cliff or a gap (E3, E4)."""

from collections.abc import Iterator
from math import ceil, dist, tau

from game.geometry import (
    TOLERANCE,
    Mover,
    Path,
    ahead,
    at_most,
    bearing,
    length,
    point_along,
)
from game.model.commands import Command, Move
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.queries.offers import turn_of
from game.rules.queries.paths import mover
from game.rules.queries.stats import speed

EDGE_REACH = 0.25
"""E3: a Model this near a rise or a drop is at its edge."""
CLIMB_ALLOWANCE = 1.0
"""E3: the inches, beyond the width of its base, that a Model may go as it climbs."""

_HEADINGS = 24
_STEP = 0.25


def climb_ticks(moving: Mover, path: Path, inches: float) -> int:
    """E3: a path's Ticks as an Action, if it is a climb that a Move cannot pay for; else 0."""
    longest = 2 * moving.radius + CLIMB_ALLOWANCE
    if not moving.ground.terrain.has_heights or not at_most(length(path), longest):
        return 0
    climbs = moving.climbs(path)
    if not climbs or at_most(moving.path_cost(path), inches):
        return 0
    # A base drops only once it has left the solid, a radius after its centre has.
    if not at_most(climbs[0].at, EDGE_REACH + moving.radius * (climbs[0].rise < 0)):
        return 0
    return ceil(sum(abs(each.rise) for each in climbs) - TOLERANCE)


def climb_action_ticks(table: Table, order: Command) -> int:
    """E3: an order's Ticks if it is a Move that must be made as a climbing Action; else 0."""
    if not table.terrain.has_heights or not isinstance(order, Move) or not order.path:
        return 0
    model = table.models[order.model]
    return climb_ticks(mover(table, model), order.path, speed(table, model))


def needs_climbing_action(moving: Mover, route: Path, inches: float) -> bool:
    """Whether a route has a climb that even a whole Move from its edge could not pay for."""
    climbs = moving.climbs(route)
    return any(not at_most(abs(each.rise) + moving.radius, inches) for each in climbs)


def next_move(table: Table, model: Model, moving: Mover, route: Path, inches: float) -> Path:
    """As much of a route as one Move pays for, or a way over the edge at which that would stop.

    The way over may be a climb that takes the Action, if the Model still has that.
    """
    part = moving.within_budget(route, inches)
    if not table.terrain.has_heights or length(part) >= min(EDGE_REACH, length(route) - TOLERANCE):
        return part
    may_act = not turn_of(table, model).acted
    if may_act and climb_ticks(moving, route, inches):
        return route
    crossings = list(_crossings(moving, route, inches))
    moves = [each for each in crossings if at_most(moving.path_cost(each), inches)]
    climbs = [each for each in crossings if may_act and climb_ticks(moving, each, inches)]
    return min(moves or climbs, key=lambda each: dist(each[-1], route[-1]), default=part)


def _crossings(moving: Mover, route: Path, inches: float) -> Iterator[Path]:
    """Yields the shortest legal line on each heading over the edge that a route starts at.

    A route may cross at a slant, and so take further to find footing than a Move can go.
    """
    start, climbs = route[0], moving.climbs(route)
    leaps = moving.leaps(route)
    if leaps and leaps[0].at < EDGE_REACH:
        piece, onward = leaps[0].piece, leaps[0].at + leaps[0].inches
    elif climbs and climbs[0].at < inches:
        piece, onward = climbs[0].piece, climbs[0].at + EDGE_REACH
    else:
        return
    toward = bearing(start, point_along(route, min(onward, length(route))))
    steps = int(max(inches, 2 * moving.radius + CLIMB_ALLOWANCE) / _STEP)
    for turn in range(1 - _HEADINGS // 4, _HEADINGS // 4):
        heading = toward + tau * turn / _HEADINGS
        lines = ((start, ahead(start, heading, n * _STEP)) for n in range(1, steps + 1))
        for line in (each for each in lines if moving.fits(each[-1])):
            met = [each.piece for each in moving.climbs(line)]
            if piece in met or any(each.piece == piece for each in moving.leaps(line)):
                yield from () if moving.obstruction(line) else (line,)
                break
