"""Builds the bots' Moves towards and away from things, cut to the inches that a Model has."""

from collections.abc import Iterable, Sequence

from game.geometry import (
    ApproximateMover,
    Circle,
    Mover,
    Path,
    Route,
    ahead,
    at_most,
    bearing,
    gap,
    length,
    split,
)
from game.model.commands import Move
from game.model.model_state import Model
from game.model.table import Table
from game.rules.queries.obstacles import mover, mover_among

_DIFFICULT_ALLOWANCE = 2.0
"""The inches of Difficult ground ahead that are not worth looking for a way round yet."""
_LOOK_AHEAD = 1.5
"""Bases this far beyond the end of a Move are left for later, when they may have gone."""
_EXACT_ROUTE_SAVING = 1.0
"""The inches that an exact route might save."""
_BLOCKED_SHARE = 0.4
"""A Model that can use less than this share of its Move is queueing behind Friends."""


def towards(
    table: Table,
    model: Model,
    goal: Circle,
    inches: float,
    within: float = 0,
    avoid: Sequence[Circle] = (),
) -> Move | None:
    """Returns a Move along the way to a goal; None if the Model is there or has no way."""
    moving = _mover_avoiding(table, model, avoid)
    if stride := _straight_move(table, model, moving, goal, inches, within):
        return move_along(model, stride)
    route = _find_route(model, moving, goal, inches, within)
    if route is None:
        return None
    path = moving.within_budget(route.path, inches)
    if route.cost > inches and moving.path_cost(path) < inches * _BLOCKED_SHARE:
        path = max(path, _round_friends(table, model, moving, goal, inches, within), key=length)
    return move_along(model, path)


def away_from(
    table: Table,
    model: Model,
    threats: Iterable[Model],
    inches: float,
    avoid: Sequence[Circle] = (),
) -> Move | None:
    moving = approximate_mover(model, _mover_avoiding(table, model, avoid), inches)
    return move_along(model, moving.away(model.at, [each.base for each in threats], inches))


def move_along(model: Model, path: Path) -> Move | None:
    """Returns the Move along a path, unless it goes nowhere."""
    return None if at_most(length(path), 0) else Move(model.id, path)


def stay(model: Model) -> Move:
    """Returns a Move that goes nowhere, for when a path must be given."""
    return Move(model.id, (model.at,))


def _straight_move(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path | None:
    """One Move straight at a far goal, if no route could do much better. It needs no search.

    Bases beyond the end of the Move are left for later, when they may have gone.
    """
    walk = gap(model.base, goal) - within
    if walk <= inches:
        return None
    line = model.at, ahead(model.at, bearing(model.at, goal.centre), walk)
    if moving.path_cost(line) > walk + _DIFFICULT_ALLOWANCE or mover_among(
        table, model, ()
    ).obstruction(line):
        return None
    stride = split(line, inches)[0]
    clear = at_most(moving.path_cost(stride), inches) and not moving.obstruction(stride)
    return stride if clear and moving.fits(stride[-1]) else None


def _find_route(
    model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Route | None:
    """Returns an approximate route, or an exact one if that might just arrive in this Move."""
    route = approximate_mover(model, moving, inches).approach(model.at, goal, within)
    if route and goal.radius and not within:
        end = Circle(route.path[-1], model.radius)
        if not moving.ground.sight(end, goal).visible:  # It would touch through a thin wall.
            return moving.contact(model.at, goal) or route
    if route and inches < route.cost < inches + _EXACT_ROUTE_SAVING:
        return moving.approach(model.at, goal, within, inches) or route
    return route


def approximate_mover(model: Model, moving: Mover, inches: float) -> ApproximateMover:
    """A fast, approximate pathfinder whose routes are legal for one Move of so many inches."""
    base, sight = model.base, inches + _LOOK_AHEAD
    obstacles = [each for each in moving.obstacles if gap(each, base) < sight]
    friends = [each for each in moving.friends if gap(each, base) < sight]
    return ApproximateMover(
        moving.ground, moving.radius, obstacles, friends, bool(moving.slowed_by)
    )


def _round_friends(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path:
    crowded = mover_among(table, model, (*moving.obstacles, *moving.friends))
    route = _find_route(model, crowded, goal, inches, within)
    return crowded.within_budget(route.path, inches) if route else (model.at,)


def _mover_avoiding(table: Table, model: Model, avoid: Sequence[Circle]) -> Mover:
    moving = mover(table, model)
    return (
        mover_among(table, model, (*moving.obstacles, *avoid), moving.friends) if avoid else moving
    )
