"""Previews of a move: the table after it, and short routes into range of a target."""

from collections.abc import Iterator
from math import inf, pi
from typing import NamedTuple

from msgspec.structs import replace

from game import geometry
from game.geometry import Circle, Mover, Path, Point, Route
from game.model.commands import Drop, EndHunt, Errand, Flee, Move, Order, Retreat
from game.model.events import Retreated
from game.model.model_state import Model
from game.model.profiles import AttackProfile
from game.model.table_state import Table
from game.rules.engine.hooks import table_rules
from game.rules.queries.attack_plan import (
    UNARMED,
    AttackMeans,
    AttackPlan,
    legal_means,
    legal_plans,
    reach,
    usable_means,
)
from game.rules.queries.offers import objection, turn_of
from game.rules.queries.paths import mover, path_objection
from game.rules.queries.sides import distance
from game.rules.queries.standings import ending

_SIDESTEPS = (0, 1, -1, 2, -2, 3, -3, 4, -4, 6, -6)
"""Sidesteps to try round a target, in sixteenths of a half turn."""
_NEAR_MISS = 0.25
"""F3: a Move that ends no more than this many inches out of range is planned again."""


class MoveAndAttack(NamedTuple):
    """A move, and the Attack that could be made from the end of it."""

    path: Path
    cost: float
    plan: AttackPlan


def standing_at(table: Table, model: Model, at: Point) -> tuple[Table, Model]:
    """The table, and the Model, as they would be if it stood somewhere else."""
    moved = table.with_model(model.id, at=at)
    return moved, moved.models[model.id]


def after_moving(table: Table, model: Model, at: Point) -> tuple[Table, Model]:
    """Returns the table and Model after a Move to a point: the free Move, if unspent."""
    turn = turn_of(table, model)
    turn = replace(turn, acted=True) if turn.moved else replace(turn, moved=True, went=True)
    return standing_at(replace(table, turn=turn), model, at)


def ends_game(table: Table, order: Order) -> bool:
    """Whether an order to leave or to stop would be the game's last, if it came off."""
    leaving = isinstance(order, Retreat | Flee) and ending(Retreated(order.model).apply(table))
    return bool(leaving) or isinstance(order, EndHunt)


def move_and_attack(
    table: Table, attacker: Model, target: Model, inches: float, weapon: str | None = None
) -> MoveAndAttack | None:
    """A short move, of at most so many inches, after which the target can be attacked."""
    found = route_to_attack(table, mover(table, attacker), attacker, target, inches, weapon)
    if found is None:
        return None
    route, means = found
    (plan,) = legal_plans(*after_moving(table, attacker, route.path[-1]), target, [means])
    return MoveAndAttack(route.path, route.cost, plan)


def route_to_attack(
    table: Table, moving: Mover, attacker: Model, target: Model, inches: float, weapon: str | None
) -> tuple[Route, AttackMeans] | None:
    """Returns the route of a `move_and_attack`, and what the Model would attack with."""
    wanted = [each for each in usable_means(attacker) or [UNARMED] if weapon in (None, each.id)]
    for means in sorted(wanted, key=lambda each: -each.strike.rng):
        if not geometry.at_most(
            distance(table, attacker, target), inches + reach(table, attacker, means.strike)
        ):
            continue
        routes = routes_into_range(table, moving, attacker, target, means, inches)
        for route in filter(None, routes):
            if means in legal_means(*after_moving(table, attacker, route.path[-1]), target):
                return route, means
    return None


def without_near_miss(
    table: Table, attacker: Model, target: Model, strike: AttackProfile, path: Path, inches: float
) -> Path:
    """The path, or if it ends just out of range, an affordable one that ends in range.

    The way to base contact is not always the shortest way into range.
    """
    longest = reach(table, attacker, strike)
    short = distance(table, replace(attacker, at=path[-1]), target) - longest
    if geometry.at_most(short, 0) or short > _NEAR_MISS:
        return path
    route = mover(table, attacker).approach(attacker.at, target.base, longest, inches)
    return route.path if route else path


def routes_into_range(
    table: Table,
    moving: Mover,
    attacker: Model,
    target: Model,
    means: AttackMeans,
    budget: float = inf,
) -> Iterator[Route | None]:
    """Yields routes into range: the shortest, then some that step round to gain sight."""
    longest, shortest = reach(table, attacker, means.strike), means.strike.min_rng
    if distance(table, attacker, target) >= shortest:
        yield moving.approach(attacker.at, target.base, longest, budget)
    apart = min(max(distance(table, attacker, target), shortest), longest)
    ring = Circle(target.at, apart + target.radius + attacker.radius)
    for step in _SIDESTEPS:
        spot = geometry.ahead(
            ring.centre, geometry.bearing(target.at, attacker.at) + step * pi / 16, ring.radius
        )
        yield moving.route(attacker.at, spot, budget)
    if not shortest:
        yield moving.approach(attacker.at, target.base, 0, budget)


def move_objection(table: Table, order: Move, inches: float) -> str | None:
    if reason := path_objection(table, table.models[order.model], order.path, inches):
        return reason
    model = table.models[order.model]
    for errand in order.errands:
        on_the_way = errand.inches >= 0 and geometry.at_most(
            errand.inches, geometry.length(order.path)
        )
        if errand.order.model != model.id or not on_the_way:
            return "That is not on the way."
        there, _ = after_moving(table, model, geometry.split(order.path, errand.inches)[0][-1])
        if reason := objection(there, errand.order):
            return reason
        if not any(rule.permits_errand(there, errand.order) for rule in table_rules(table)):
            return "That cannot be done in the middle of a move."
    return _errands_objection(model, order.errands)


def _errands_objection(model: Model, errands: tuple[Errand, ...]) -> str | None:
    """Returns why errands that are each legal are not so together."""
    drops = [each.order.count for each in errands if isinstance(each.order, Drop)]
    if sum(drops) > model.load:
        return f"{model.name} cannot Drop {sum(drops)} carcasses, and carries {model.load}."
    return "A Turn has only one Action." if len(errands) - len(drops) > 1 else None
