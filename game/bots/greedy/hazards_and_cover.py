"""Moves that avoid hazards, take Cover, or deny a target its Cover."""

from collections.abc import Iterator, Sequence
from math import dist, tau

from game.bots.movement import move_along, towards
from game.geometry import Circle, Kind, Path, Point, ahead, at_most, bearing, overlapping
from game.model.commands import Move
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table import Table
from game.rules.preview.moves import standing_at
from game.rules.queries.line_of_sight import sees
from game.rules.queries.obstacles import mover
from game.rules.queries.paths import area_entries
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed


def hazards(table: Table, model: Model) -> list[Circle]:
    """Returns the hazards that a Model has yet to enter. One does nothing more to whoever stays."""
    perilous = (area.circle for area in table.areas if area.hazard or area.leads_to)
    return [circle for circle in perilous if not overlapping(model.base, circle)]


def is_safe(table: Table, model: Model, path: Path) -> bool:
    return not area_entries(table, model, path)


def safe_move_towards(
    table: Table,
    model: Model,
    goal: Circle,
    inches: float,
    within: float = 0,
    danger_zones: Sequence[Circle] = (),
) -> Move | None:
    """Moves round hazards and any `danger_zones`, or through them if there is no other way."""
    avoid = [*hazards(table, model), *danger_zones]
    careful = towards(table, model, goal, inches, within, avoid)
    return careful or (towards(table, model, goal, inches, within) if avoid else None)


_DIRECTIONS = 12
_SPOT_SPACING = 1.2
"""The spots that it tries are at most so many inches apart."""


def target_has_cover(table: Table, model: Model, at: Point, target: Model) -> bool:
    """T5: whether the target would have Cover from an Attack made there."""
    return bool(table.ground.cover(Circle(at, model.radius), target.base))


def clear_shot(table: Table, model: Model, target: Model, strike: AttackProfile) -> Move | None:
    """A straight Move to where it can strike a target that then has no Cover."""
    if is_sheltered(table, target, target.at):
        return None
    apart = min(max(distance(model, target), strike.min_rng), strike.rng)
    ring = _ring(target.at, bearing(target.at, model.at), apart + target.radius + model.radius)
    spots = [at for at in ring if at_most(dist(at, model.at), speed(table, model))]
    clear = (at for at in spots if not target_has_cover(table, model, at, target))
    steps = _straight_moves(table, model, clear)
    return next((s for s in steps if sees(*standing_at(table, model, s.path[-1]), target)), None)


def is_sheltered(table: Table, model: Model, at: Point) -> bool:
    """Whether a base there is in Obscuring terrain, and so has Cover from every side."""
    pieces = table.ground.pieces_near(Circle(at, model.radius / 2), 0)
    return any(Kind.OBSCURING in piece.kinds for piece in pieces)


def take_cover(table: Table, model: Model, threat: Model, inches: float) -> Move | None:
    """A straight Move into shelter that takes it no nearer the threat, the furthest first."""
    heading = bearing(threat.at, model.at)
    spots = (at for share in (1, 0.5) for at in _ring(model.at, heading, inches * share))
    further = (at for at in spots if dist(at, threat.at) >= dist(model.at, threat.at))
    sheltered = (at for at in further if is_sheltered(table, model, at))
    return next(_straight_moves(table, model, sheltered, inches), None)


def _ring(centre: Point, heading: float, inches: float) -> list[Point]:
    """Points on a circle, those nearest the heading first."""
    step = min(tau / _DIRECTIONS, _SPOT_SPACING / max(inches, _SPOT_SPACING))
    turns = sorted(range(1 - _DIRECTIONS // 2, 1 + _DIRECTIONS // 2), key=abs)
    return [ahead(centre, heading + turn * step, inches) for turn in turns]


def _straight_moves(
    table: Table, model: Model, spots: Iterator[Point], inches: float | None = None
) -> Iterator[Move]:
    """Yields a Move to each of the spots that the Model can go straight to."""
    moving, inches = mover(table, model), speed(table, model) if inches is None else inches
    for at in spots:
        path = model.at, at
        legal = moving.fits(at) and at_most(moving.path_cost(path), inches)
        if legal and not moving.obstruction(path) and is_safe(table, model, path):
            yield from filter(None, [move_along(model, path)])
