"""Standing orders: moves a Model to a far goal, a free Move a Turn, until it is interrupted.

A free Move and a Pass cover as much ground a Tick as two Moves do, and leave the Action in hand
on arrival. So the second Move is taken only when no later Turn is coming.
"""

from collections.abc import Sequence
from math import ceil, dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from game import geometry
from game.geometry import Circle, Mover, Path, Point, Route, spans_within
from game.host.auto_answers import StandingOrder
from game.model.commands import EndTurn, Move
from game.model.model_state import Model
from game.model.table import Table
from game.rules.foes.aggro import NOTICE_RANGE
from game.rules.preview.moves import move_and_attack
from game.rules.queries.attack_plan import legal_means
from game.rules.queries.offers import cannot_move, ticks_for, turn_of
from game.rules.queries.paths import area_entries, mover, mover_among, terror_refusal
from game.rules.queries.sides import hostile, hostiles, within
from game.rules.queries.stats import speed


def move_order(
    table: Table, model: Model, waypoints: Sequence[Point], quarry: Model | None = None
) -> StandingOrder:
    braved = tuple(danger.id for danger in _dangers(table, model))
    chased, at = (quarry.id, quarry.at) if quarry else (None, None)
    return StandingOrder(tuple(waypoints), chased, at, braved, model.lost)


def wait_order(table: Table, model: Model) -> StandingOrder:
    """Returns an order to Pass for the rest of this Round."""
    return replace(move_order(table, model, [model.at]), until=table.round_end + 1)


def route_through(moving: Mover, start: Point, waypoints: Sequence[Point]) -> Route | None:
    """The best route by way of each point, or of the nearest spot to it where the base fits."""
    path: Path = (start,)
    cost = 0.0
    for point in waypoints:
        spot = moving.nearest_fit(point)
        leg = moving.route(path[-1], spot) if spot else None
        if leg is None:
            return None
        path, cost = path + leg.path[1:], cost + leg.cost
    return Route(path, cost)


def detour_round_friends(
    table: Table, model: Model, moving: Mover, route: Route, waypoints: Sequence[Point]
) -> Route:
    """The route through the waypoints, or a detour round Friends if that takes fewer Moves.

    T6: a Move may pass through Friends but not end on one, so a row of them can hold it up.
    """
    inches = max(speed(table, model), 1)
    best, fewest = route, inf
    avoided: list[Circle] = []
    trial: Route | None = route
    while trial:
        moves = _split_into_moves(moving, trial.path, inches)
        if moves.arrives and moves.number < fewest:
            best, fewest = trial, moves.number
        blockers = [each for each in moves.blockers if each not in avoided]
        if not blockers or fewest <= _fewest_moves(route.cost, inches):
            break
        avoided += blockers
        passable = [each for each in moving.friends if each not in avoided]
        detouring = mover_among(table, model, (*moving.obstacles, *avoided), passable)
        trial = route_through(detouring, model.at, waypoints)
    return best


def arrival_tick(table: Table, model: Model, moving: Mover, path: Path) -> int:
    """The Tick on which a path ends, if everyone else stays where they are."""
    moves = _split_into_moves(moving, path, max(speed(table, model), 1)).number
    turn = turn_of(table, model)
    if moves <= 1 or (moves == 2 and _last_turn(table, model) and not (turn.moved or turn.acted)):
        return table.clock.now
    spent = Move(model.id, (model.at,)) if turn.moved else EndTurn(model.id)
    return model.due + ticks_for(table, spent) + moves - 2


def interruption(table: Table, model: Model, order: StandingOrder) -> str | None:
    """Why the player should take over, as a clause."""
    if order.until and table.clock.now >= order.until:
        return "the wait is over"
    if order.quarry:
        quarry = table.models[order.quarry]
        if not quarry.on_table or quarry.at != order.quarry_at:
            return f"{quarry.name} {'has moved' if quarry.on_table else 'is gone'}"
        if len(order.waypoints) == 1 and legal_means(table, model, quarry):
            return f"{quarry.name} is in range"
    if model.lost > order.lost:
        return "under attack"
    for danger in _dangers(table, model):
        if danger.id not in order.braved:
            return f"{danger.name} is near"
    step = next_step(table, model, order) if table.areas else None
    if step and isinstance(step[0], Move) and (met := area_entries(table, model, step[0].path)):
        return f"the {met[0][1].name} is in the way"
    return None


def next_step(
    table: Table, model: Model, order: StandingOrder
) -> tuple[Move | EndTurn, StandingOrder | None] | None:
    """The next order, and what is left of the standing one after it. None if it cannot go on."""
    if order.until:
        passing = EndTurn(model.id)
        return passing, order if model.due + ticks_for(table, passing) < order.until else None
    turn = turn_of(table, model)
    if turn.moved and (turn.acted or not _last_turn(table, model)):
        return EndTurn(model.id), order
    if cannot_move(table, model):
        return None
    moving = mover(table, model)
    order, route = _replan(table, model, moving, order)
    path = moving.within_budget(route.path, speed(table, model)) if route else (model.at,)
    if not route or geometry.at_most(geometry.length(path), 0):
        return None
    arrives = path[-1] == route.path[-1]
    return Move(model.id, path), None if arrives else without_passed_waypoints(order, path)


def why_stuck(table: Table, model: Model, order: StandingOrder) -> str:
    """Why an order has no next step, as a sentence."""
    refusal = cannot_move(table, model) or terror_refusal(
        table, model, lambda moving: moving.route(model.at, order.waypoints[-1])
    )
    return refusal.reason if refusal else f"{model.name} can get no nearer, and halts."


def without_passed_waypoints(order: StandingOrder, path: Path) -> StandingOrder:
    """The order without the waypoints that a move passes."""
    *by_way_of, goal = order.waypoints
    while by_way_of and any(dist(by_way_of[0], point) < 1 for point in path):
        del by_way_of[0]
    return replace(order, waypoints=(*by_way_of, goal))


def _replan(
    table: Table, model: Model, moving: Mover, order: StandingOrder
) -> tuple[StandingOrder, Route | None]:
    """The order and its route as the table now stands.

    An order to go up to something takes any spot that serves, since a Friend may have taken the
    one that was planned, or another may be within this Move.
    """
    *by_way_of, goal = order.waypoints
    if not by_way_of and (last_move := _approach(table, model, moving, order, speed(table, model))):
        return order, last_move
    if not moving.fits(goal) and (other := _approach(table, model, moving, order, inf)):
        order = replace(order, waypoints=(*by_way_of, other.path[-1]))
    route = route_through(moving, model.at, order.waypoints)
    return order, route and detour_round_friends(table, model, moving, route, order.waypoints)


def _approach(
    table: Table, model: Model, moving: Mover, order: StandingOrder, budget: float
) -> Route | None:
    """A route within the budget to any spot that serves, unless the order is for one point."""
    if order.near:
        return moving.approach(model.at, Circle(order.near, 0), order.within, budget)
    quarry = table.models[order.quarry] if order.quarry else None
    found = quarry and hostile(model, quarry) and move_and_attack(table, model, quarry, budget)
    return Route(found.path, found.cost) if found else None


class _Moves(NamedTuple):
    """How a path divides into Moves."""

    number: int
    """An estimate, unless it arrives."""
    arrives: bool
    blockers: list[Circle]
    """The Friends that cut a Move short."""


def _split_into_moves(moving: Mover, path: Path, inches: float) -> _Moves:
    count, blockers = 0, []
    unhindered = Mover(moving.ground, moving.radius, is_slowed=bool(moving.slowed_by))
    while not geometry.at_most(moving.path_cost(path), inches):
        gone = geometry.length(moving.within_budget(path, inches))
        lost = geometry.split(unhindered.within_budget(path, inches), gone)[1]
        if not geometry.at_most(geometry.length(lost), 0):
            blockers += [each for each in moving.friends if spans_within(lost, moving.radius, each)]
        if geometry.at_most(gone, 0):
            break
        count, path = count + 1, geometry.split(path, gone)[1]
    rest = moving.path_cost(path)
    return _Moves(count + _fewest_moves(rest, inches), geometry.at_most(rest, inches), blockers)


def _fewest_moves(cost: float, inches: float) -> int:
    return ceil((cost - geometry.TOLERANCE) / inches)


def _dangers(table: Table, model: Model) -> list[Model]:
    threats = (each for each in hostiles(table, model) if not each.is_animal)
    return within(NOTICE_RANGE, model, threats)


def _last_turn(table: Table, model: Model) -> bool:
    return model.due >= table.scenario.last_tick
