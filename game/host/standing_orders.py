"""Carrying a Model toward a far goal, one free Move a Turn, until something needs the player.

A free Move and a Pass cover as much ground a Tick as two Moves do, and leave the Action in hand
on arrival. So the second Move is taken only when no later Turn is coming.
"""

from collections.abc import Sequence
from math import ceil, dist

from msgspec.structs import replace

from game.geometry import TOLERANCE, Mover, Path, Point, Route, at_most, length, split
from game.host.habits import StandingOrder
from game.model.commands import EndTurn, Move
from game.model.models import Model
from game.model.table import Table
from game.rules.actions.moving import cannot_move
from game.rules.actions.offers import ticks_for
from game.rules.actions.procedure import turn_of
from game.rules.foes.aggro import NOTICE
from game.rules.gear.areas import entries
from game.rules.movement.paths import mover
from game.rules.sides import hostiles, within
from game.rules.stats import speed


def give(
    table: Table, model: Model, waypoints: Sequence[Point], quarry: Model | None = None
) -> StandingOrder:
    braved = tuple(danger.id for danger in _dangers(table, model))
    chased, at = (quarry.id, quarry.at) if quarry else (None, None)
    return StandingOrder(tuple(waypoints), chased, at, braved, model.lost)


def wait(table: Table, model: Model) -> StandingOrder:
    """Pass for the rest of this Round."""
    return replace(give(table, model, [model.at]), until=table.round_end + 1)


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


def arrival(table: Table, model: Model, moving: Mover, path: Path) -> int:
    """The Tick on which a path ends, if everyone else stays where they are."""
    moves, turn = _moves(moving, path, max(speed(table, model), 1)), turn_of(table, model)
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
    if model.lost > order.lost:
        return "under attack"
    for danger in _dangers(table, model):
        if danger.id not in order.braved:
            return f"{danger.name} is near"
    step = next_step(table, model, order) if table.areas else None
    if step and isinstance(step[0], Move) and (met := entries(table, model, step[0].path)):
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
    moving = mover(table, model)
    route = None if cannot_move(table, model) else route_through(moving, model.at, order.waypoints)
    path = moving.afford(route.path, speed(table, model)) if route else (model.at,)
    if not route or at_most(length(path), 0):
        return None
    arrives = at_most(length(route.path), length(path))
    return Move(model.id, path), None if arrives else after(order, path)


def after(order: StandingOrder, path: Path) -> StandingOrder:
    """The order without the waypoints that a move passes."""
    *by_way_of, goal = order.waypoints
    while by_way_of and any(dist(by_way_of[0], point) < 1 for point in path):
        del by_way_of[0]
    return replace(order, waypoints=(*by_way_of, goal))


def _moves(moving: Mover, path: Path, inches: float) -> int:
    """T6: a Move may not end on a Friend, so some go less far than they could."""
    moves = 0
    while not at_most(moving.price(path), inches):
        gone = length(moving.afford(path, inches))
        if at_most(gone, 0):
            break
        moves, path = moves + 1, split(path, gone)[1]
    return moves + ceil((moving.price(path) - TOLERANCE) / inches)


def _dangers(table: Table, model: Model) -> list[Model]:
    return within(NOTICE, model, (each for each in hostiles(table, model) if not each.is_animal))


def _last_turn(table: Table, model: Model) -> bool:
    return model.due >= table.scenario.last_tick
