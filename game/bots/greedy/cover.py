"""Keep Cover between you and what can hurt you, and never between you and your quarry."""

from collections.abc import Iterator
from math import dist, tau

from game.bots.footwork import along
from game.bots.greedy.treading import is_safe
from game.geometry import Circle, Kind, Point, ahead, at_most, bearing
from game.model.commands import Move
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.rules.movement.paths import mover
from game.rules.previews import standing_at
from game.rules.sides import distance
from game.rules.sight import sees
from game.rules.stats import speed

_SPOKES = 12
_STRIDE = 1.2
"""The spots that it tries are at most so many inches apart."""


def is_screened(table: Table, model: Model, at: Point, target: Model) -> bool:
    """T5: whether the target would have Cover from an Attack made there."""
    return bool(table.ground.cover(Circle(at, model.radius), target.base))


def clear_shot(table: Table, model: Model, target: Model, strike: Strike) -> Move | None:
    """A straight Move to where it can strike a target that then has no Cover."""
    if is_sheltered(table, target, target.at):
        return None
    apart = min(max(distance(model, target), strike.min_rng), strike.rng)
    ring = _ring(target.at, bearing(target.at, model.at), apart + target.radius + model.radius)
    spots = [at for at in ring if at_most(dist(at, model.at), speed(table, model))]
    clear = (at for at in spots if not is_screened(table, model, at, target))
    steps = _steps(table, model, clear)
    return next((s for s in steps if sees(*standing_at(table, model, s.path[-1]), target)), None)


def is_sheltered(table: Table, model: Model, at: Point) -> bool:
    """With its base in Obscuring terrain it has Cover, whichever way an Attack comes."""
    pieces = table.ground.pieces_near(Circle(at, model.radius / 2), 0)
    return any(Kind.OBSCURING in piece.kinds for piece in pieces)


def take_cover(table: Table, model: Model, threat: Model, inches: float) -> Move | None:
    """A straight Move into shelter that takes it no nearer the threat, the furthest first."""
    heading = bearing(threat.at, model.at)
    spots = (at for share in (1, 0.5) for at in _ring(model.at, heading, inches * share))
    further = (at for at in spots if dist(at, threat.at) >= dist(model.at, threat.at))
    sheltered = (at for at in further if is_sheltered(table, model, at))
    return next(_steps(table, model, sheltered, inches), None)


def _ring(centre: Point, heading: float, inches: float) -> list[Point]:
    """Points on a circle, those nearest the heading first."""
    step = min(tau / _SPOKES, _STRIDE / max(inches, _STRIDE))
    turns = sorted(range(1 - _SPOKES // 2, 1 + _SPOKES // 2), key=abs)
    return [ahead(centre, heading + turn * step, inches) for turn in turns]


def _steps(
    table: Table, model: Model, spots: Iterator[Point], inches: float | None = None
) -> Iterator[Move]:
    """To each of the spots that it can go straight to."""
    moving, inches = mover(table, model), speed(table, model) if inches is None else inches
    for at in spots:
        path = model.at, at
        legal = moving.fits(at) and at_most(moving.price(path), inches)
        if legal and not moving.obstruction(path) and is_safe(table, model, path):
            yield from filter(None, [along(model, path)])
