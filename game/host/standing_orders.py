"""Standing orders to move and to wait, and what interrupts any standing order.

A free Move and a Pass cover as much ground a Tick as two Moves do, and leave the Action in hand
on arrival. So the second Move is taken only when no later Turn is coming.
"""

from collections.abc import Iterator, Sequence
from math import ceil, dist, inf
from typing import NamedTuple

from msgspec.structs import replace

from game.geometry import (
    TOLERANCE,
    Circle,
    Mover,
    Path,
    Point,
    Route,
    at_most,
    gap,
    length,
    spans_within,
    split,
)
from game.host.auto_answers import Disturbance, Purpose, StandingOrder
from game.model.commands import EndTurn, Move, Order
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Role
from game.records.text_format import listed
from game.rules.preview.moves import move_and_attack, standing_at
from game.rules.queries import stalking
from game.rules.queries.adversaries import NOTICE_RANGE
from game.rules.queries.attack_plan import legal_means
from game.rules.queries.climbing import climb_ticks, next_move
from game.rules.queries.herds import herds_of
from game.rules.queries.offers import cannot_move, has_free_move, ticks_for, turn_of
from game.rules.queries.paths import (
    area_entries,
    dangerous_entries,
    mover,
    mover_among,
    terror_refusal,
)
from game.rules.queries.sides import friends, hostile, hostiles, within
from game.rules.queries.stats import speed
from game.timeslice import may_pause

_BACK_OFF = 0.25
"""The steps, in inches, by which a Move is cut short to keep it from a herd's notice."""
_LEAST_GAIN = 0.75
"""A Move that is cut to less than this is not worth its Tick."""


class NextOrder(NamedTuple):
    """The next order of a standing one, and what is left of that afterwards."""

    order: Order
    rest: StandingOrder | None


class Halt(NamedTuple):
    """The reason why a standing order cannot go on."""

    why: str
    """A clause, with no full stop."""
    disturbances: tuple[Disturbance, ...] = ()
    """What its next Move would have done to the herds, if that is the reason."""
    whole_group: bool = False


def move_order(
    table: Table, model: Model, waypoints: Sequence[Point], quarry: Model | None = None
) -> StandingOrder:
    braved = tuple(danger.id for danger in _dangers(table, model))
    chased, at = (quarry.id, quarry.at) if quarry else (None, None)
    return StandingOrder(tuple(waypoints), chased, at, braved, model.lost, given=table.clock.now)


def order_to(purpose: Purpose, table: Table, model: Model) -> StandingOrder:
    """Returns an order whose goal is still where the Model stands."""
    return replace(move_order(table, model, [model.at]), purpose=purpose)


def wait_order(table: Table, model: Model) -> StandingOrder:
    """Returns an order to Pass: for this Round, or for as long as a Hidden Model stays so."""
    if model.role is Role.PACK_ANIMAL:
        return order_to(Purpose.STAY, table, model)
    seen = tuple(at for at, _ in _chances(table, model))
    order = replace(order_to(Purpose.MOVE, table, model), seen=seen)
    known = (danger.id for danger, _ in _dangers_to_pack_animals(table, model))
    order = replace(order, braved=tuple(dict.fromkeys((*order.braved, *known))))
    if Condition.HIDDEN in model.conditions:
        return replace(order, purpose=Purpose.LIE_IN_WAIT)
    return replace(order, until=table.round_end + 1)


def is_waiting(order: StandingOrder) -> bool:
    return bool(order.until) or order.purpose in (Purpose.LIE_IN_WAIT, Purpose.STAY)


def disturbances(table: Table, model: Model, at: Point) -> tuple[Disturbance, ...]:
    """What a Model would do to the herds by ending a move at a point."""
    if not (model.is_crew and stalking.herds_are_wary(table)):
        return ()
    after, there = standing_at(table, model, at)
    # A herd that is bolting already has nothing more to be spared.
    settled = [n for n in herds_of(table) if not stalking.bolts_from(table, n)]
    alerted = (each.herd for each in stalking.alerts_by_move(after, there))
    return (
        *(Disturbance(herd) for herd in alerted if herd in settled),
        *(Disturbance(herd, True) for herd in settled if stalking.bolts_from(after, herd)),
    )


def quiet_part(
    table: Table, model: Model, moving: Mover, path: Path, accepted: Sequence[Disturbance] = ()
) -> Path | None:
    """The longest part of a Move that disturbs no more than is accepted, if it is worth taking."""
    inches = length(path)
    while not set(disturbances(table, model, path[-1])) <= set(accepted) or not moving.fits(
        path[-1]
    ):
        may_pause()
        if (inches := inches - _BACK_OFF) < _LEAST_GAIN:
            return None
        path = split(path, inches)[0]
    return path


def first_move(
    table: Table, model: Model, moving: Mover, path: Path, quarry: Model | None
) -> tuple[Path, tuple[Disturbance, ...]]:
    """A standing order's first Move, cut short of a herd's notice, and what the order accepts.

    With no quiet ground left to gain, the player means to be noticed, and so the Move is whole.
    """
    if quiet := quiet_part(table, model, moving, path):
        return quiet, ()
    found = disturbances(table, model, path[-1])
    others = (each.herd for each in found if not (quarry and quarry.herd == each.herd))
    return path, tuple(dict.fromkeys((*found, *(Disturbance(each, True) for each in others))))


def herd_ahead(
    table: Table, model: Model, path: Path, accepted: Sequence[Disturbance]
) -> Disturbance | None:
    """The first herd that would stop an order along a path, if none of them moved meanwhile."""
    inches = max(speed(table, model), 1)
    for moves in range(1, ceil(length(path) / inches) + 1):
        may_pause()
        for found in disturbances(table, model, split(path, moves * inches)[0][-1]):
            if found not in accepted:
                return found
    return None


def describe_disturbance(*found: Disturbance) -> str:
    """Says what herds would do, as in "Herds 2 and 4 would notice"."""
    clauses = []
    for bolts, verb in (False, "notice"), (True, "bolt"):
        if herds := [str(each.herd) for each in found if each.bolts == bolts]:
            clauses.append(f"{'Herds' if herds[1:] else 'Herd'} {listed(herds)} would {verb}")
    return ", and ".join(clauses)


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
    """What has happened that the player would want to answer, as a clause."""
    if model.lost > order.lost:
        return "under attack"
    if model.role is Role.PACK_ANIMAL and order.purpose is not Purpose.MOVE:
        return None
    if order.quarry and order.purpose is Purpose.MOVE:
        quarry = table.models[order.quarry]
        if why := quarry_news(quarry, order):
            return why
        if len(order.waypoints) == 1 and legal_means(table, model, quarry):
            return f"{quarry.name} is in range"
    for danger in _dangers(table, model):
        if danger.id not in order.braved:
            return f"{danger.name} is near"
    return _news_while_waiting(table, model, order) if is_waiting(order) else None


def _news_while_waiting(table: Table, model: Model, order: StandingOrder) -> str | None:
    if order.purpose is Purpose.LIE_IN_WAIT and Condition.HIDDEN not in model.conditions:
        return "no longer Hidden"
    for danger, animal in _dangers_to_pack_animals(table, model):
        if danger.id not in order.braved:
            return f"{danger.name} is near {animal.name}"
    for at, name in _chances(table, model):
        if at not in order.seen:
            return f"{name} is within reach"
    return None


def quarry_news(quarry: Model, order: StandingOrder) -> str | None:
    """What has become of the quarry since the order was given, as a clause."""
    if not quarry.on_table:
        return f"{quarry.name} is gone"
    return None if quarry.at == order.quarry_at else f"{quarry.name} has moved"


def wait_step(table: Table, model: Model, order: StandingOrder) -> NextOrder:
    passing = EndTurn(model.id)
    is_over = order.until and model.due + ticks_for(table, passing) >= order.until
    return NextOrder(passing, None if is_over else order)


def has_moved(table: Table, model: Model) -> bool:
    """Whether the Model has made every Move that a standing order would make in this Turn."""
    turn = turn_of(table, model)
    return turn.moved and (turn.acted or not _last_turn(table, model))


def move_step(table: Table, model: Model, order: StandingOrder) -> NextOrder | Halt:
    """The next step toward an order's goal. Nothing is left of the order once it arrives."""
    passing = NextOrder(EndTurn(model.id), order)
    may_climb = table.terrain.has_heights and not cannot_move(table, model)
    if has_moved(table, model) and not may_climb:
        return passing
    if refusal := cannot_move(table, model):
        return Halt(refusal.reason.removesuffix("."))
    pace = speed(table, model)
    moving = mover(table, model).leaping(pace)
    order, route = _replan(table, model, moving, order)
    whole = next_move(table, model, moving, route.path, pace) if route else (model.at,)
    # A climb that takes the Action would be no cheaper after a Pass (E3).
    if has_moved(table, model) and not climb_ticks(moving, whole, pace):
        return passing
    if not route or at_most(length(whole), 0):
        terror = terror_refusal(table, model, lambda m: m.route(model.at, order.waypoints[-1]))
        return Halt(terror.reason.removesuffix(".") if terror else "it can get no nearer")
    path = quiet_part(table, model, moving, whole, order.accepted)
    if path != whole and (quarry := _quarry_in_reach(table, model, order)):
        return Halt(f"{quarry.name} is within reach")
    if path is None:
        found = tuple(e for e in disturbances(table, model, whole[-1]) if e not in order.accepted)
        return Halt(f"any further, and {describe_disturbance(found[0])}", found)
    if table.areas and (met := area_entries(table, model, path)):
        return Halt(f"the {met[0][1].name} is in the way")
    # Only a plain move keeps to the route that the player was shown, with its warning.
    if order.purpose is not Purpose.MOVE and (risky := dangerous_entries(table, model, path)):
        return Halt(f"Dangerous ground ({risky[0][1].name}) is in the way")
    arrives = path[-1] == route.path[-1]
    return NextOrder(
        Move(model.id, path), None if arrives else without_passed_waypoints(order, path)
    )


def approach_step(
    table: Table, model: Model, order: StandingOrder, goal: Circle, reach: float = 0
) -> NextOrder | Halt:
    """The next step to within `reach` of a goal that may have moved. The order outlasts it."""
    *by_way_of, _ = order.waypoints
    order = replace(order, near=goal.centre, within=goal.radius + reach)
    if has_moved(table, model):
        return NextOrder(EndTurn(model.id), replace(order, waypoints=(*by_way_of, goal.centre)))
    moving = mover(table, model).leaping(speed(table, model))
    route = moving.approach(by_way_of[-1] if by_way_of else model.at, goal, reach)
    order = replace(order, waypoints=(*by_way_of, route.path[-1] if route else model.at))
    step = move_step(table, model, order)
    if isinstance(step, Halt):
        return step
    return NextOrder(step.order, step.rest or replace(order, waypoints=order.waypoints[-1:]))


def can_strike(table: Table, model: Model, target: Model) -> bool:
    """Whether a target is in range, or would be after the free Move."""
    inches = speed(table, model) if has_free_move(table, model) else 0
    return bool(
        legal_means(table, model, target)
        or (inches and move_and_attack(table, model, target, inches))
    )


def _quarry_in_reach(table: Table, model: Model, order: StandingOrder) -> Model | None:
    quarry = table.models[order.quarry] if order.quarry and order.purpose is Purpose.MOVE else None
    is_target = quarry and hostile(model, quarry) and can_strike(table, model, quarry)
    return quarry if is_target else None


def _chances(table: Table, model: Model) -> Iterator[tuple[Point, str]]:
    """Yields the place and name of each animal, Foe and carcass within a Turn's reach."""
    fresh = replace(table, turn=None)
    for other in hostiles(table, model):
        if (other.is_animal or other.is_foe) and can_strike(fresh, model, other):
            yield other.at, other.name
    for token in table.carcasses if model.is_character else ():
        if at_most(gap(model.base, token.base), speed(table, model)):
            yield token.at, "a carcass"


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
    unhindered = moving.among((), ())
    while not at_most(moving.path_cost(path), inches):
        gone = length(moving.within_budget(path, inches))
        lost = split(unhindered.within_budget(path, inches), gone)[1]
        if not at_most(length(lost), 0):
            blockers += [each for each in moving.friends if spans_within(lost, moving.radius, each)]
        if at_most(gone, 0):
            break
        count, path = count + 1, split(path, gone)[1]
    rest = moving.path_cost(path)
    return _Moves(count + _fewest_moves(rest, inches), at_most(rest, inches), blockers)


def _fewest_moves(cost: float, inches: float) -> int:
    return ceil((cost - TOLERANCE) / inches)


def _dangers(table: Table, model: Model) -> list[Model]:
    threats = (each for each in hostiles(table, model) if not each.is_animal)
    return within(table, NOTICE_RANGE, model, threats)


def _dangers_to_pack_animals(table: Table, model: Model) -> list[tuple[Model, Model]]:
    """Each threat that is near a pack animal of the Model's crew, with that animal."""
    animals = (each for each in friends(table, model) if each.role is Role.PACK_ANIMAL)
    return [(danger, animal) for animal in animals for danger in _dangers(table, animal)]


def _last_turn(table: Table, model: Model) -> bool:
    return model.due >= table.scenario.last_tick
