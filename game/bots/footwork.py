"""Moves towards things and away from them, cut to the inches that a Model has."""

from collections.abc import Iterable, Sequence

from game.geometry import (
    Circle,
    Guesser,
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
from game.model.models import Model
from game.model.table import Table
from game.rules.movement.paths import mover, mover_among

_WADE = 2.0
"""The inches of Difficult ground ahead that are not worth looking for a way round yet."""
_LOOK_AHEAD = 1.5
"""Bases this far beyond the end of a Move are left for later, when they may have gone."""
_NEARLY = 1.0
"""The inches that an exact route might save."""
_HELD_UP = 0.4
"""A Model that can use less than this share of its Move is queueing behind Friends."""


def towards(
    table: Table,
    model: Model,
    goal: Circle,
    inches: float,
    within: float = 0,
    shun: Sequence[Circle] = (),
) -> Move | None:
    """As much as it can afford of the way to a goal; None if it is there or has no way."""
    moving = _shunning(table, model, shun)
    if stride := _beeline(table, model, moving, goal, inches, within):
        return along(model, stride)
    route = _way(model, moving, goal, inches, within)
    if route is None:
        return None
    path = moving.afford(route.path, inches)
    if route.cost > inches and moving.price(path) < inches * _HELD_UP:
        path = max(path, _round_friends(table, model, moving, goal, inches, within), key=length)
    return along(model, path)


def away_from(
    table: Table, model: Model, threats: Iterable[Model], inches: float, shun: Sequence[Circle] = ()
) -> Move | None:
    moving = by_eye(model, _shunning(table, model, shun), inches)
    return along(model, moving.away(model.at, [each.base for each in threats], inches))


def along(model: Model, path: Path) -> Move | None:
    """The Move, unless it goes nowhere."""
    return None if at_most(length(path), 0) else Move(model.id, path)


def stay(model: Model) -> Move:
    """For when a path must be given, and it wants none."""
    return Move(model.id, (model.at,))


def _beeline(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path | None:
    """One Move straight at a far goal, if no route could do much better. It needs no search.

    Bases beyond the end of the Move are left for later, when they may have gone.
    """
    walk = gap(model.base, goal) - within
    if walk <= inches:
        return None
    line = model.at, ahead(model.at, bearing(model.at, goal.centre), walk)
    if moving.price(line) > walk + _WADE or mover_among(table, model, ()).obstruction(line):
        return None
    stride = split(line, inches)[0]
    clear = at_most(moving.price(stride), inches) and not moving.obstruction(stride)
    return stride if clear and moving.fits(stride[-1]) else None


def _way(model: Model, moving: Mover, goal: Circle, inches: float, within: float) -> Route | None:
    """Judged by eye, unless an exact route might just get there in this Move."""
    guesser = by_eye(model, moving, inches)
    route = guesser.approach(model.at, goal, within)
    if route and goal.radius and not within:
        end = Circle(route.path[-1], model.radius)
        if not moving.ground.sight(end, goal).visible:  # It would touch through a thin wall.
            return moving.contact(model.at, goal) or route
    if route and inches < route.cost < inches + _NEARLY:
        return moving.approach(model.at, goal, within, inches) or route
    return route


def by_eye(model: Model, moving: Mover, inches: float) -> Guesser:
    """For one Move of so many inches. What it finds is legal as far as that Move goes."""
    base, sight = model.base, inches + _LOOK_AHEAD
    obstacles = [each for each in moving.obstacles if gap(each, base) < sight]
    friends = [each for each in moving.friends if gap(each, base) < sight]
    return Guesser(moving.ground, moving.radius, obstacles, friends, bool(moving.slowed_by))


def _round_friends(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path:
    crowded = mover_among(table, model, (*moving.obstacles, *moving.friends))
    route = _way(model, crowded, goal, inches, within)
    return crowded.afford(route.path, inches) if route else (model.at,)


def _shunning(table: Table, model: Model, shun: Sequence[Circle]) -> Mover:
    moving = mover(table, model)
    return mover_among(table, model, (*moving.obstacles, *shun), moving.friends) if shun else moving
