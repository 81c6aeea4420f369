"""Standing orders for several Models: to march, Hide or strike together, or share carcasses.

A group is not stored. It is the Models of one crew whose orders have the same purpose and goal.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from math import atan2, ceil, dist, inf, tau
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import Circle, Path, Point, ahead, at_most, gap, length, split
from game.host.auto_answers import Disturbance, Purpose, StandingOrder
from game.host.hauling_orders import harvest_order
from game.host.standing_orders import (
    Halt,
    NextOrder,
    approach_step,
    can_strike,
    disturbances,
    herd_ahead,
    move_order,
    move_step,
    order_to,
    route_through,
)
from game.model.commands import Attack, EndTurn, Hide, Move, Order, Reload
from game.model.model_state import Model
from game.model.table_state import Table, Token
from game.model.terms import Action, Condition, ModelId
from game.rules.preview.moves import move_and_attack, standing_at
from game.rules.queries.attack_plan import AttackPlan, plan_attack
from game.rules.queries.line_of_sight import can_hide_here
from game.rules.queries.offers import cannot_act, choices, has_free_move, ticks_for, turn_of
from game.rules.queries.paths import mover
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import speed
from game.timeslice import may_pause

Orders = Mapping[ModelId, StandingOrder]

_SPREAD = 0.3
"""How near to its goal a march ends, in inches for each Model in it."""
_SHARING_RANGE = 8.0
"""A group that is sent to a carcass shares out those that lie this near it."""
_COVER_RANGE, _DIRECTIONS = 10, 24
"""How many inches away, and in how many directions, a place to Hide is looked for."""
_SIDESTEPS = 0.6, -0.6, 1.2, -1.2, 1.8, -1.8, 2.4, -2.4, 3.0, -3.0
"""How many inches to either side of a Friend a spot to strike from is looked for."""
_SLACK = 0.05
"""Inches of the free Move that such a spot leaves to spare."""


class GroupPlan(NamedTuple):
    """The orders for a group, and what the player is told of them beforehand."""

    orders: dict[ModelId, StandingOrder]
    tick: int | None = None
    """When it should arrive or strike, if nothing stops it."""
    disturbances: tuple[Disturbance, ...] = ()
    """What it would do to the herds, having no quiet way to go on."""
    left_out: Sequence[Model] = ()
    """Those who are too far off to be waited for."""
    stops_before: Disturbance | None = None
    """What it would halt on the way to avoid, if no herd moved meanwhile."""


class _Progress(NamedTuple):
    """How one member of a group stands."""

    model: Model
    tick: int
    """The first on which it could arrive, or strike."""
    step: NextOrder | Halt | None
    """Its next step in a fresh Turn. It has none once it is in position."""


def plan_march(table: Table, models: Sequence[Model], goal: Point) -> GroupPlan:
    spread = _SPREAD * len(models)
    orders = {
        each.id: replace(
            move_order(table, each, [goal]), purpose=Purpose.MARCH, near=goal, within=spread
        )
        for each in models
    }
    return _plan(table, orders)


def plan_strike(table: Table, models: Sequence[Model], quarry: Model) -> GroupPlan:
    """Orders to strike together. Each one's waypoint is where its own target stands."""
    targets = _share_targets(table, models, quarry)
    orders = {
        each.id: replace(
            move_order(table, each, [targets[each.id].at], quarry), purpose=Purpose.STRIKE
        )
        for each in models
    }
    return _plan(table, orders)


def _share_targets(table: Table, models: Sequence[Model], quarry: Model) -> dict[ModelId, Model]:
    """A target for each striker, so that the first kill does not leave the others without one.

    The nearest takes the quarry. The others each take the nearest of its herd that is left, if
    that is at most a Move farther off.
    """
    left = _quarry_and_herd(table, quarry)[1:]
    targets = {each.id: quarry for each in models}
    for model in sorted(models, key=lambda each: dist(each.at, quarry.at))[1:]:
        mate = min(left, key=lambda each: dist(model.at, each.at), default=None)
        if mate and dist(model.at, mate.at) <= dist(model.at, quarry.at) + speed(table, model):
            targets[model.id] = mate
            left.remove(mate)
    return targets


def plan_harvest(table: Table, models: Sequence[Model], clicked: Token) -> GroupPlan:
    """Gives each carcass near the clicked one to a Character, the shortest walk first."""
    tokens = [each for each in table.carcasses if dist(each.at, clicked.at) <= _SHARING_RANGE]
    walks = [(model, token) for model in models if model.is_character for token in tokens]
    orders: dict[ModelId, StandingOrder] = {}
    for model, token in sorted(walks, key=lambda walk: dist(walk[0].at, walk[1].at)):
        if model.id not in orders and all(each.token != token.id for each in orders.values()):
            orders[model.id] = harvest_order(table, model, token)
    return GroupPlan(orders)


def plan_hide(table: Table, models: Sequence[Model]) -> GroupPlan:
    """Orders to Hide, unless nobody who still needs to has a place near enough."""
    seen = (each for each in models if Condition.HIDDEN not in each.conditions)
    if not any(_hiding_place(table, each) for each in seen):
        return GroupPlan({})
    return GroupPlan({each.id: order_to(Purpose.HIDE, table, each) for each in models})


def group_of(table: Table, model: Model, orders: Orders) -> dict[ModelId, StandingOrder]:
    """The orders of the Models that march, Hide or strike with this one, itself included."""

    def key(member: Model) -> object:
        order = orders[member.id]
        return member.side, order.purpose, order.quarry or order.near

    if orders[model.id].purpose not in (Purpose.MARCH, Purpose.HIDE, Purpose.STRIKE):
        return {model.id: orders[model.id]}
    members = (each for each in table.standing if each.id in orders and key(each) == key(model))
    return {each.id: orders[each.id] for each in members}


def is_in_position(table: Table, model: Model, order: StandingOrder) -> bool:
    """Whether a member of a group has no step to take but to wait for the others."""
    gathers = order.purpose in (Purpose.MARCH, Purpose.STRIKE) and not order.strike_tick
    return gathers and not isinstance(_progress(table, model, order).step, NextOrder)


def march_step(table: Table, model: Model, group: Orders) -> NextOrder | Halt:
    """Moves toward the goal, and then waits there until nobody else is still coming."""
    order = group[model.id]
    if turn_of(table, model).moved:
        return NextOrder(EndTurn(model.id), order)
    own = _progress(table, model, order).step
    if isinstance(own, NextOrder) or (own and not own.disturbances):
        return own
    steps = [each.step for each in _all_progress(table, group)]
    if any(isinstance(each, NextOrder) for each in steps):
        return NextOrder(EndTurn(model.id), order)
    stopped = (each for each in steps if isinstance(each, Halt) and each.disturbances)
    return next(stopped, Halt("they have arrived"))._replace(whole_group=True)


def hide_step(table: Table, model: Model, group: Orders) -> NextOrder | Halt:
    """Goes to cover, tries to Hide until that passes, and then waits for the others to."""
    order, turn = group[model.id], turn_of(table, model)
    passing = NextOrder(EndTurn(model.id), order)
    if Condition.HIDDEN in model.conditions:
        hidden = all(Condition.HIDDEN in table.models[each].conditions for each in group)
        return Halt("Hidden, and ready", whole_group=True) if hidden and not table.turn else passing
    if hide := choices(table, model, Hide):
        return NextOrder(hide[0], order)
    if turn.moved or turn.acted:
        return passing
    spot = _hiding_place(table, model)
    if spot is None or spot == model.at:
        return Halt("it cannot Hide near here")
    step = move_step(table, model, replace(order, waypoints=(spot,)))
    return step if isinstance(step, Halt) else NextOrder(step.order, order)


def _hiding_place(table: Table, model: Model) -> Point | None:
    """The nearest spot where the Model could Hide, and no herd would notice it arrive."""
    if can_hide_here(table, model):
        return model.at
    moving = mover(table, model)
    for inches, turns in product(range(1, _COVER_RANGE + 1), range(_DIRECTIONS)):
        spot = ahead(model.at, tau * turns / _DIRECTIONS, inches)
        is_cover = can_hide_here(table, replace(model, at=spot)) and moving.fits(spot)
        if is_cover and not disturbances(table, model, spot):
            return spot
    return None


def is_time_to_strike(table: Table, group: Orders) -> bool:
    """Whether all who are waited for are in position, and due."""
    members = _waited_for(table, group)
    ready = [each for each in members if each.step is None]
    coming = any(isinstance(each.step, NextOrder) for each in members)
    due = all(each.tick <= table.clock.now for each in ready)
    return bool(ready) and due and not coming and not _needs_consent(members, group)


def gather_step(table: Table, model: Model, group: Orders) -> NextOrder | Halt:
    """Gets into position for a strike. A Move that a herd would notice is left until it is due."""
    order, members = group[model.id], _waited_for(table, group)
    passing, own = NextOrder(EndTurn(model.id), order), _progress(table, model, order)
    if reload := _needed_reload(table, model):
        return NextOrder(reload, order)
    if turn_of(table, model).moved:
        return passing
    if isinstance(own.step, NextOrder):
        move, last = own.step.order, max(each.tick for each in members)
        noticed = isinstance(move, Move) and disturbances(table, model, move.path[-1])
        return passing if noticed and own.tick < last else own.step
    if own.step and not own.step.disturbances:
        return own.step
    halts = [each.step for each in members if isinstance(each.step, Halt)]
    coming = any(isinstance(each.step, NextOrder) for each in members)
    if not coming and (len(halts) == len(members) or _needs_consent(members, group)):
        return max(halts, key=lambda each: bool(each.disturbances))._replace(whole_group=True)
    return passing


def strike_step(table: Table, model: Model, order: StandingOrder) -> NextOrder | Halt:
    """Attacks, after a Move if it needs one. The rest of the Turn is given up."""
    quarry, targets = table.models[order.quarry or ""], _targets(table, order)
    if not targets:
        return Halt(f"{quarry.name} is down")
    if order.strike_tick != table.clock.now or not (best := best_strike(table, model, order)):
        if quarry not in targets:
            return Halt(f"{quarry.name} is down, and no other is within reach")
        return Halt("too far off to join the strike")
    if isinstance(best, Attack):
        order = replace(order, purpose=Purpose.MOVE, quarry=None, until=table.clock.now + 1)
    return NextOrder(best, order)


def best_strike(table: Table, model: Model, order: StandingOrder) -> Order | None:
    """The Attack likeliest to kill the quarry or one of its herd, or else a Move toward one."""
    if cannot_act(table, model, Action.ATTACK):
        return None
    targets = _targets(table, order)
    plans = [p for each in targets if isinstance(p := plan_attack(table, model, each), AttackPlan)]
    if plans:
        return Attack(model.id, max(plans, key=_merit).target.id)
    inches = speed(table, model)
    reachable = targets if has_free_move(table, model) else []
    moves = filter(None, (move_and_attack(table, model, each, inches) for each in reachable))
    best = max(moves, key=lambda each: _merit(each.plan), default=None)
    return Move(model.id, best.path) if best else None


def _merit(plan: AttackPlan) -> tuple[float, float]:
    return plan.kill_chance, plan.mean_wounds


def _targets(table: Table, order: StandingOrder) -> list[Model]:
    """What a striker may attack, its own target first."""
    targets = _quarry_and_herd(table, table.models[order.quarry or ""])
    return sorted(targets, key=lambda each: each.at not in order.waypoints)


def _quarry_and_herd(table: Table, quarry: Model) -> list[Model]:
    """The quarry and then the rest of its herd, if they are still to be killed."""
    mates = [each for each in table.herd(quarry.herd) if each != quarry] if quarry.herd else []
    return [each for each in (quarry, *mates) if each.on_table and not each.doomed]


def _plan(table: Table, orders: dict[ModelId, StandingOrder]) -> GroupPlan:
    """Completes a plan. If nobody can go on quietly, giving it accepts what the next Moves do."""
    members = _waited_for(table, orders)
    if all(isinstance(each.step, Halt) and not each.step.disturbances for each in members):
        return GroupPlan({})
    accepted: tuple[Disturbance, ...] = ()
    if not any(isinstance(each.step, NextOrder) for each in members):
        found = (d for m in members if isinstance(m.step, Halt) for d in m.step.disturbances)
        can_strike_now = any(m.step is None and orders[m.model.id].quarry for m in members)
        accepted = tuple(dict.fromkeys(d for d in found if not (d.bolts and can_strike_now)))
    orders = {model: replace(order, accepted=accepted) for model, order in orders.items()}
    waited_for = {each.model.id for each in members}
    left_out = [table.models[each] for each in orders if each not in waited_for]
    stops = (_herd_in_the_way(table, each.model, orders[each.model.id]) for each in members)
    tick = max(each.tick for each in members)
    return GroupPlan(orders, tick, accepted, left_out, next(filter(None, stops), None))


def _herd_in_the_way(table: Table, model: Model, order: StandingOrder) -> Disturbance | None:
    """The first herd that would halt a member: on a strike, before the Move that ends in it."""
    if not herds_are_wary(table):
        return None
    may_pause()
    if not order.quarry:
        route = route_through(mover(table, model), model.at, order.waypoints)
        path, spare = route.path if route else (), order.within
    elif order.accepted:
        return None
    else:
        found = move_and_attack(table, model, table.models[order.quarry], inf)
        path, spare = found.path if found else (), speed(table, model)
    if not path or length(path) <= spare:
        return None
    herd = herd_ahead(table, model, split(path, length(path) - spare)[0], order.accepted)
    return None if herd and herd.bolts and order.quarry else herd


def _needs_consent(members: Sequence[_Progress], group: Orders) -> bool:
    """Whether somebody could come nearer by alerting a herd, which the player has yet to allow."""
    found = (d for each in members if isinstance(each.step, Halt) for d in each.step.disturbances)
    return any(not each.bolts for each in found) and not any(o.accepted for o in group.values())


def _waited_for(table: Table, group: Orders) -> list[_Progress]:
    """The members that a group waits for: on a herd, those who can strike before it runs (H11)."""
    members, quarry = list(_all_progress(table, group)), next(iter(group.values())).quarry
    runs = quarry and table.models[quarry].is_animal
    return [each for each in members if not runs or each.tick <= table.round_end] or members


def _all_progress(table: Table, group: Orders) -> Iterator[_Progress]:
    for member, order in group.items():
        may_pause()
        yield _progress(table, table.models[member], order)


def _progress(table: Table, model: Model, order: StandingOrder) -> _Progress:
    turn, tick = turn_of(table, model), max(model.due, table.clock.now)
    if order.quarry and turn.moved and isinstance(best_strike(table, model, order), Attack):
        return _Progress(model, tick, None)
    if turn.moved and not turn.acted:
        tick += ticks_for(table, EndTurn(model.id))
    table = replace(table.with_model(model.id, owes_move=False), turn=None)
    model, inches = table.models[model.id], max(speed(table, model), 1)
    if not order.quarry:
        goal = Circle(order.near or model.at, 0)
        if at_most(apart := gap(model.base, goal), order.within):
            return _Progress(model, tick, None)
        step = approach_step(table, model, order, goal, order.within)
        return _Progress(model, tick + ceil((apart - order.within) / inches) - 1, step)
    if reload := _needed_reload(table, model):
        return _Progress(model, tick + ticks_for(table, reload), NextOrder(reload, order))
    quarry, targets = table.models[order.quarry], _targets(table, order)
    in_reach = next((each for each in targets if can_strike(table, model, each)), None)
    if targets and (own := targets[0]) not in (quarry, in_reach):
        # Its own target is given up sooner than halt the group, or let the herd run first (H11).
        toward_own = _approach_target(table, model, order, own, tick)
        if isinstance(toward_own.step, NextOrder) and toward_own.tick <= table.round_end:
            return toward_own
    if in_reach:
        return _Progress(model, tick, None)
    return _approach_target(table, model, order, quarry, tick)


def _approach_target(
    table: Table, model: Model, order: StandingOrder, target: Model, tick: int
) -> _Progress:
    """The progress of a striker that is free on that Tick, and has yet to get a target in reach."""
    aimed = replace(order, quarry=target.id, quarry_at=target.at)
    inches = max(speed(table, model), 1)
    if not (found := move_and_attack(table, model, target, inf)):
        return _Progress(model, tick, Halt("it can find no place to attack from"))
    if spot := _spot_abreast(table, model, aimed, found.path):
        step = move_step(table, model, replace(order, waypoints=(spot,), quarry=None))
    else:
        step = move_step(table, model, replace(aimed, waypoints=found.path[-1:]))
    step = step if isinstance(step, Halt) else NextOrder(step.order, order)
    return _Progress(model, tick + max(ceil(found.cost / inches) - 1, 1), step)


def _spot_abreast(table: Table, model: Model, order: StandingOrder, path: Path) -> Point | None:
    """A spot one Move from a strike, beside the Friend who stands on that of the direct path.

    Without it a group would queue behind its leader, at the edge of the herd's notice.
    """
    quarry, inches = table.models[order.quarry or ""], speed(table, model)
    moving = mover(table, model)
    direct = split(path, max(length(path) - inches + _SLACK, 0))[0][-1]
    if not quarry.is_animal or dist(model.at, direct) > inches or moving.fits(direct):
        return None
    heading = atan2(direct[1] - quarry.at[1], direct[0] - quarry.at[0])
    radius = dist(direct, quarry.at)
    for inches_aside in _SIDESTEPS:
        may_pause()
        spot = ahead(quarry.at, heading + inches_aside / radius, radius)
        if not moving.fits(spot) or set(disturbances(table, model, spot)) - set(order.accepted):
            continue
        route = moving.route(model.at, spot)
        if route and route.cost <= inches and can_strike(*standing_at(table, model, spot), quarry):
            return spot
    return None


def _needed_reload(table: Table, model: Model) -> Order | None:
    if any(each.readied and each.usable for each in model.items):
        return None
    return next(iter(choices(table, model, Reload)), None)
