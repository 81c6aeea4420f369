"""Builds the bots' Moves towards and away from things, cut to the inches that a Model has."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist, tau

from msgspec.structs import replace

from game import geometry
from game.geometry import Circle, Kind, Mover, Path, Point, Route
from game.model.commands import Move
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.rules.preview.high_ground import high_ground_route
from game.rules.preview.moves import standing_at
from game.rules.queries.climbing import next_move
from game.rules.queries.line_of_sight import cover, sees
from game.rules.queries.paths import area_entries, mover, mover_among
from game.rules.queries.sides import distance
from game.rules.queries.stats import speed

_DIFFICULT_ALLOWANCE = 2.0
"""The inches of Difficult ground ahead that are not worth looking for a way round yet."""
_LOOK_AHEAD = 1.5
"""Bases this far beyond the end of a Move are left for later, when they may have gone."""
_EXACT_ROUTE_SAVING = 1.0
"""The inches that an exact route might save."""
_BLOCKED_SHARE = 0.4
"""A Model that can use less than this share of its Move is queueing behind Friends."""
_DIRECTIONS = 12
_SPOT_SPACING = 1.2
"""The points of an arc are at most so many inches apart."""


def towards(
    table: Table,
    model: Model,
    goal: Circle,
    inches: float,
    within: float = 0,
    avoid: Sequence[Circle] = (),
) -> Move | None:
    """Returns a Move along the way to a goal; None if the Model is there or has no way."""
    moving = _mover_avoiding(table, model, avoid).leaping(inches)
    if stride := _straight_move(table, model, moving, goal, inches, within):
        return move_along(model, stride)
    route = _find_route(model, moving, goal, inches, within)
    if route is None:
        return None
    path = next_move(table, model, moving, route.path, inches)
    blocked = route.cost > inches and moving.path_cost(path) < inches * _BLOCKED_SHARE
    if blocked and not route.climbs:
        way_round = _round_friends(table, model, moving, goal, inches, within)
        path = max(path, way_round, key=geometry.length)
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
    return None if geometry.at_most(geometry.length(path), 0) else Move(model.id, path)


def stay(model: Model) -> Move:
    """Returns a Move that goes nowhere, for when a path must be given."""
    return Move(model.id, (model.at,))


def _straight_move(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path | None:
    """One Move straight at a far goal, if no route could do much better. It needs no search.

    Bases beyond the end of the Move are left for later, when they may have gone.
    """
    walk = geometry.gap(model.base, goal) - within
    if walk <= inches:
        return None
    line = model.at, geometry.ahead(model.at, geometry.bearing(model.at, goal.centre), walk)
    slow = moving.path_cost(line) > walk + _DIFFICULT_ALLOWANCE
    if slow or moving.leaps(line) or mover_among(table, model, ()).obstruction(line):
        return None
    stride = geometry.split(line, inches)[0]
    clear = geometry.at_most(moving.path_cost(stride), inches) and not moving.obstruction(stride)
    return stride if clear and moving.fits(stride[-1]) else None


def _find_route(
    model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Route | None:
    """Returns an approximate route, or an exact one if that might just arrive in this Move."""
    route = approximate_mover(model, moving, inches).approach(model.at, goal, within)
    if route and goal.radius and not within and not moving.sees(route.path[-1], goal):
        return moving.contact(model.at, goal) or route  # It would touch through a thin wall.
    if route and inches < route.cost < inches + _EXACT_ROUTE_SAVING:
        return moving.approach(model.at, goal, within, inches) or route
    return route


def approximate_mover(model: Model, moving: Mover, inches: float) -> Mover:
    """A fast, approximate pathfinder whose routes are legal for one Move of so many inches."""
    base, sight = model.base, inches + _LOOK_AHEAD
    obstacles = [each for each in moving.obstacles if geometry.gap(each, base) < sight]
    friends = [each for each in moving.friends if geometry.gap(each, base) < sight]
    return moving.among(obstacles, friends, is_approximate=True)


def _round_friends(
    table: Table, model: Model, moving: Mover, goal: Circle, inches: float, within: float
) -> Path:
    crowded = mover_among(table, model, (*moving.obstacles, *moving.friends))
    route = _find_route(model, crowded, goal, inches, within)
    return crowded.within_budget(route.path, inches) if route else (model.at,)


def _mover_avoiding(table: Table, model: Model, avoid: Sequence[Circle]) -> Mover:
    moving = mover(table, model)
    barred = (*moving.obstacles, *avoid)
    return mover_among(table, model, barred, moving.friends) if avoid else moving


def hazards(table: Table, model: Model) -> list[Circle]:
    """Returns the hazards that a Model has yet to enter. One does nothing more to whoever stays."""
    circles = (area.circle for area in table.areas if area.hazard or area.leads_to)
    return [circle for circle in circles if not geometry.overlapping(model.base, circle)]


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


def target_has_cover(table: Table, model: Model, at: Point, target: Model) -> bool:
    """T5: whether the target would have Cover from an Attack made there."""
    if table.terrain.has_heights:
        return bool(cover(table, replace(model, at=at), target))
    # The same on the flat, with no copy of the Model: this is asked for every spot that is tried.
    return bool(table.ground.cover(Circle(at, model.radius), target.base))


def clear_shot(table: Table, model: Model, target: Model, strike: AttackProfile) -> Move | None:
    """A straight Move to where it can strike a target that then has no Cover."""
    if is_sheltered(table, target, target.at):
        return None
    apart = min(max(distance(table, model, target), strike.min_rng), strike.rng)
    heading = geometry.bearing(target.at, model.at)
    arc = _arc(target.at, heading, apart + target.radius + model.radius)
    spots = [at for at in arc if geometry.at_most(dist(at, model.at), speed(table, model))]
    clear = (at for at in spots if not target_has_cover(table, model, at, target))
    steps = straight_moves(table, model, clear)
    return next((s for s in steps if sees(*standing_at(table, model, s.path[-1]), target)), None)


def take_high_ground(
    table: Table, model: Model, target: Model, strike: AttackProfile
) -> Move | None:
    """A Move up to where a Model has a clear shot at a target that can hit back."""
    if target.is_animal:
        return None
    route = high_ground_route(table, model, target, strike, speed(table, model))
    return move_along(model, route.path) if route else None


def is_sheltered(table: Table, model: Model, at: Point) -> bool:
    """Whether a base there is in Obscuring terrain, and so has Cover from every side."""
    if table.ground.elevation(Circle(at, model.radius)):
        return False
    pieces = table.ground.pieces_near(Circle(at, model.radius / 2), 0)
    return any(Kind.OBSCURING in piece.kinds for piece in pieces)


def take_cover(table: Table, model: Model, threat: Model, inches: float) -> Move | None:
    """A straight Move into shelter that takes it no nearer the threat, the furthest first."""
    heading = geometry.bearing(threat.at, model.at)
    spots = (at for share in (1, 0.5) for at in _arc(model.at, heading, inches * share))
    further = (at for at in spots if dist(at, threat.at) >= dist(model.at, threat.at))
    sheltered = (at for at in further if is_sheltered(table, model, at))
    return next(straight_moves(table, model, sheltered, inches), None)


def ring(centre: Point, heading: float, inches: float, count: int = _DIRECTIONS) -> list[Point]:
    """Evenly spaced points on a circle, the first on a heading."""
    return [geometry.ahead(centre, heading + tau * n / count, inches) for n in range(count)]


def _arc(centre: Point, heading: float, inches: float) -> list[Point]:
    """Closely spaced points on a circle, round a heading and the nearest to it first."""
    step = min(tau / _DIRECTIONS, _SPOT_SPACING / max(inches, _SPOT_SPACING))
    turns = sorted(range(1 - _DIRECTIONS // 2, 1 + _DIRECTIONS // 2), key=abs)
    return [geometry.ahead(centre, heading + turn * step, inches) for turn in turns]


def straight_moves(
    table: Table, model: Model, spots: Iterable[Point], inches: float | None = None
) -> Iterator[Move]:
    """Yields a Move to each of the spots that the Model can go straight to."""
    moving, inches = mover(table, model), speed(table, model) if inches is None else inches
    for at in spots:
        path = model.at, at
        legal = moving.fits(at) and geometry.at_most(moving.path_cost(path), inches)
        if legal and not moving.obstruction(path) and is_safe(table, model, path):
            yield from filter(None, [move_along(model, path)])
