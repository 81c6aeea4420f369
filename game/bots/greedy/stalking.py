"""Hunts a wary herd (V2-V6): creeps up from downwind, Hides, waits for the others, and drives."""

from collections.abc import Callable
from enum import Enum, auto
from math import copysign, dist, inf, pi, radians, remainder, tau
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.greedy.attacks import best_attack, can_strike, close_with
from game.bots.greedy.estimates import best_weapon, moves_for, ready_weapon, ticks_left
from game.bots.greedy.threats import enemies, threats
from game.bots.movement import ring, safe_move_towards, straight_moves, target_has_cover
from game.geometry import Circle, Point, ahead, at_most, bearing
from game.model.commands import EndTurn, Hide, Move, Order
from game.model.model_state import Model
from game.model.stalking import (
    BOLT_RANGE,
    BOLT_SPEEDS,
    DISCOVERY_RANGE,
    SCENT_ANGLE,
    SCENT_RANGE,
    SIGHT_RANGE,
)
from game.model.table_state import Table
from game.model.terms import Condition
from game.rules.preview.moves import after_moving
from game.rules.queries.herds import herds_of
from game.rules.queries.line_of_sight import can_hide_here
from game.rules.queries.offers import choices, has_free_move, turn_of
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance, friends, within
from game.rules.queries.stalking import began_tick_alert, bolt_of, notices
from game.rules.queries.stats import speed

_SCENT_MARGIN = radians(SCENT_ANGLE + 20)
"""How far round from straight upwind a hunter comes in, so that no animal of the herd smells it."""
_HERD_WIDTH = 3
_HIDE_WITHIN = 24
"""Game that is farther off than this will have run before a Hidden hunter gets to it."""
_TICKS_TO_HIDE = 7
"""With fewer Ticks left than this, there is no time to Hide, strike and Harvest."""
_CALM_GAIN = 3.0
"""What a Calm herd multiplies a blow by (V4)."""
_ALERT_DELAY, _HIDE_DELAY = 5, 2
"""The Ticks that a stalk is taken to need for an Alert herd, and for a hunter who is not Hidden."""
_TOGETHER = 0.15
"""The Ticks that a stalk is taken to need for each inch between the herd and the other hunters."""
_PATIENCE = 3
"""The most Ticks that a hunter waits for a Friend."""

# What the end of a Move costs or gains, in inches of walking.
_ALERTS = 8.0
_BOLTS = 12.0
_OTHER_HERDS_SHARE = 0.25
_DRIVES = 10.0
_IN_REACH = 3.0
_BESIDE_COVER = 6.0
_STAYS_HIDDEN = 9.0
_TARGET_IN_COVER = 4.0
_HEADING = 2.0


class StalkReason(Enum):
    """The reason for one order of a stalk."""

    CREEP = auto()
    """It comes nearer, and is not noticed."""
    CIRCLE = auto()
    """It goes round the herd, to keep its scent away."""
    TO_COVER = auto()
    """It goes to where it can Hide."""
    HIDE = auto()
    RUSH = auto()
    """It is noticed, but has no better way to get at the herd."""
    HOLD_BACK = auto()
    """It could go no nearer without being noticed."""
    LIE_IN_WAIT = auto()
    """It keeps beside cover, so as to be Hidden still when the herds have run."""
    WAIT_FOR_FRIEND = auto()
    """It could strike, but a Friend can strike with it soon."""
    DRIVE = auto()
    """It makes the herd bolt toward a Hidden Friend."""
    UNLOAD = auto()
    """It first puts away a load, which would slow it."""
    STRIKE = auto()
    """It attacks, or moves to where it will."""


class StalkOrder(NamedTuple):
    """One order of a stalk, and its reason."""

    order: Order
    reason: StalkReason
    prey: Model
    friend: Model | None = None
    """The Friend that it waits for, or drives the herd to."""


def stalk_order(table: Table, model: Model, prey: Model) -> StalkOrder | None:
    """Returns a hunter's next order against an animal of a wary herd, if it has a use for one."""
    acted, free = turn_of(table, model).acted, has_free_move(table, model)
    if not acted:
        if strike := _strike(table, model, prey):
            if friend := _awaited_friend(table, model, prey):
                return StalkOrder(EndTurn(model.id), StalkReason.WAIT_FOR_FRIEND, prey, friend)
            return StalkOrder(strike, StalkReason.STRIKE, prey)
        if ready_weapon(table, model):
            return None
        if _should_hide(table, model, prey) and (hide := choices(table, model, Hide)):
            return StalkOrder(hide[0], StalkReason.HIDE, prey)
    if free:
        return _approach(table, model, prey)
    return None


def stalk_estimate(table: Table, model: Model, prey: Model, wounds: float) -> tuple[float, int]:
    """Returns the Wounds of a blow that usually deals so many, and the Ticks that a stalk adds.

    A herd that the rest of the crew is far from counts as slower, so that all stalk the same one.
    """
    in_reach = at_most(distance(table, model, prey), _strike_range(table, model))
    if not prey.is_alert and (is_hidden(model) or not in_reach):
        wounds = min(_CALM_GAIN * wounds, (wounds + 4 * prey.wounds_left) / 5)
    if in_reach:
        return wounds, 0
    crew = [each for each in friends(table, model) if each.is_character] or [model]
    apart = sum(distance(table, each, prey) for each in crew) / len(crew)
    alarm = _ALERT_DELAY * bool(prey.is_alert or prey.attacked_by)
    detour = scent_detour(table, model.at, prey.at) / (speed(table, model) or 1)
    return wounds, alarm + round(_TOGETHER * apart + detour) + _HIDE_DELAY * (not is_hidden(model))


def scent_detour(table: Table, start: Point, prey: Point) -> float:
    """V2: returns about how many inches it adds to a walk to keep one's scent from an animal."""
    return 2.5 * SCENT_RANGE * max(0, _SCENT_MARGIN - abs(_from_upwind(table, start, prey)))


def _from_upwind(table: Table, start: Point, prey: Point) -> float:
    """Returns the radians by which a point lies clockwise of straight upwind of an animal."""
    return remainder(bearing(start, prey) - table.wind.heading, tau) if table.wind else pi


def is_hidden(model: Model) -> bool:
    return Condition.HIDDEN in model.conditions


def disturbance(table: Table, model: Model, at: Point, but: int | None = None) -> float:
    """Returns the cost, in inches, of the herds that a Model would alert or scare off there."""
    there, cost = replace(model, at=at), 0.0
    for herd, animals in herds_of(table).items():
        reach = BOLT_RANGE if animals[0].is_alert else SIGHT_RANGE
        if herd != but and within(table, reach, there, animals) and notices(table, animals, there):
            cost += _BOLTS if animals[0].is_alert else _ALERTS
    return cost


def _strike_range(table: Table, model: Model) -> float:
    """Returns the inches from which a Model can move and attack in one Turn."""
    return speed(table, model) + best_weapon(table, model).strike.rng


def _strike(table: Table, model: Model, prey: Model) -> Order | None:
    """Returns the Attack, or the Move to the best spot for it, if it can be made in this Turn."""
    if not at_most(distance(table, model, prey), _strike_range(table, model)):
        return None
    attack = best_attack(table, model, prey)
    if not has_free_move(table, model) or ready_weapon(table, model):
        return attack

    animals, waiting = _herd(table, prey), _hidden_friends(table, model)
    bolt = BOLT_SPEEDS * speed(table, prey)

    def alerts(at: Point) -> bool:
        return not prey.is_alert and notices(table, animals, replace(model, at=at)) is not None

    def cost(at: Point) -> float:
        end = ahead(prey.at, bearing(at, prey.at), bolt)
        leaves = not (0 < end[0] < table.terrain.width and 0 < end[1] < table.terrain.height)
        drives = any(dist(each.at, end) <= _strike_range(table, each) for each in waiting)
        covered = target_has_cover(table, model, at, prey)
        return _ALERTS * alerts(at) + _TARGET_IN_COVER * covered + _HEADING * (leaves - drives)

    least = cost(model.at) if attack else inf
    if least <= 0:
        return attack
    weapon = best_weapon(table, model).strike
    apart = model.radius + prey.radius + max(weapon.rng - 0.05, 0)
    spots = ring(prey.at, bearing(prey.at, model.at), apart)
    spots.sort(key=lambda at: dist(at, model.at))
    near = (at for at in spots if at_most(dist(at, model.at), speed(table, model)))
    best: Order | None = attack
    for move in filter(None, (close_with(table, model, prey), *straight_moves(table, model, near))):
        end = move.path[-1]
        if (found := cost(end)) < least and can_strike(*after_moving(table, model, end), prey):
            best, least = move, found
    spoils = isinstance(best, Move) and alerts(best.path[-1])
    return None if spoils and _can_do_better(table, model, prey) else best


def _can_do_better(table: Table, model: Model, prey: Model) -> bool:
    """Whether it, or a Hidden Friend, may yet strike a Calm herd unnoticed before it runs."""
    spare = table.round_end - table.clock.now
    if prey.attacked_by or not spare or ticks_left(table) < _TICKS_TO_HIDE:
        return False
    near = 2 * _strike_range(table, model)
    if is_hidden(model) or within(table, near, prey, _hidden_friends(table, model)):
        return True
    return spare >= _TICKS_TO_HIDE // 2 and _should_hide(table, model, prey)


def _awaited_friend(table: Table, model: Model, prey: Model) -> Model | None:
    """V4: a Hidden Friend who cannot strike this herd yet, but can soon and before it runs."""
    now, animals = table.clock.now, _herd(table, prey)
    if prey.is_alert or prey.attacked_by or turn_of(table, model).moved:
        return None
    if notices(table, animals, model) or threats(table, model):
        return None
    arrivals = []
    for friend in _hidden_friends(table, model):
        apart = min(distance(table, friend, each) for each in animals)
        beyond = apart - _strike_range(table, friend)
        arrivals.append((max(friend.due, now) + moves_for(beyond, speed(table, friend)), friend))
    if 1 + sum(tick == now for tick, _ in arrivals) >= len(animals):
        return None
    latest = min(now + _PATIENCE, table.round_end, table.scenario.last_tick - _TICKS_TO_HIDE)
    return next((friend for tick, friend in arrivals if now < tick <= latest), None)


def _hidden_friends(table: Table, model: Model) -> list[Model]:
    return [each for each in friends(table, model) if each.is_character and is_hidden(each)]


def _wants_to_hide(table: Table, model: Model, prey: Model) -> bool:
    if is_hidden(model) or not model.is_character or ticks_left(table) < _TICKS_TO_HIDE:
        return False
    hunted = within(table, DISCOVERY_RANGE, model, enemies(table, model))
    return not hunted and distance(table, model, prey) <= _HIDE_WITHIN


def _should_hide(table: Table, model: Model, prey: Model) -> bool:
    """Whether to Hide where it stands."""
    return _wants_to_hide(table, model, prey) and can_hide_here(table, model)


def _approach(table: Table, model: Model, prey: Model) -> StalkOrder:
    """Returns the Move that comes nearest to a strike for the least alarm, or else a Pass."""
    pace, reach, animals = speed(table, model), _strike_range(table, model), _herd(table, prey)
    exposed = _wants_to_hide(table, model, prey)
    seeks_cover = exposed and not can_hide_here(table, model)
    cover = _hiding_place(table, model, prey) if seeks_cover else None
    goal = cover or _downwind_goal(table, model, prey)
    way = safe_move_towards(table, model, Circle(goal, 0), pace, 0 if cover else 1.5)
    # Progress is measured along the way that it would walk, which may go round something.
    heading = bearing(model.at, way.path[-1] if way else goal)
    aim = ahead(model.at, heading, dist(model.at, goal))
    next_turn = max(model.due, table.clock.now + 1)
    herds_run_first = next_turn > table.round_end and ticks_left(table) > 1
    wants_cover = exposed and not turn_of(table, model).acted
    waiting = _hidden_friends(table, model)

    def evaluate(at: Point) -> tuple[float, StalkReason, Model | None]:
        there = replace(model, at=at)
        apart = min(distance(table, there, each) for each in animals)
        in_reach = at_most(apart, reach) and not herds_run_first
        cost = _OTHER_HERDS_SHARE * disturbance(table, model, at, but=prey.herd)
        if notices(table, animals, there):
            scares = began_tick_alert(table, prey) or next_turn > table.clock.now + 1
            if scares and at_most(apart, BOLT_RANGE):
                friend = _driven_to(table, there, prey, waiting) if prey.is_alert else None
                return cost + (-_DRIVES if friend else _BOLTS), StalkReason.DRIVE, friend
            spoils = any(distance(table, each, prey) < 2 * reach for each in waiting)
            late = ticks_left(table) < _TICKS_TO_HIDE
            cost += 0 if late else _ALERTS - _IN_REACH * (in_reach and not spoils)
            return cost, StalkReason.RUSH, None
        if is_hidden(model) and herds_run_first and can_hide_here(table, there):
            return cost - _STAYS_HIDDEN, StalkReason.LIE_IN_WAIT, None
        if wants_cover and not in_reach and can_hide_here(table, there):
            return cost - _BESIDE_COVER, StalkReason.TO_COVER, None
        reason = StalkReason.CREEP if goal == prey.at else StalkReason.CIRCLE
        return cost - _IN_REACH * in_reach, StalkReason.TO_COVER if cover else reason, None

    most_gained = max(
        _IN_REACH,
        _DRIVES * bool(waiting and prey.is_alert),
        _STAYS_HIDDEN * (is_hidden(model) and herds_run_first),
        _BESIDE_COVER * wants_cover,
    )
    move = best_move(table, model, aim, way, lambda at: evaluate(at)[0] + most_gained)
    _, reason, friend = evaluate(move.path[-1] if move else model.at)
    if reason is StalkReason.DRIVE and not friend:
        reason = StalkReason.RUSH
    if move:
        return StalkOrder(move, reason, prey, friend)
    stays = reason in (StalkReason.LIE_IN_WAIT, StalkReason.DRIVE)
    return StalkOrder(EndTurn(model.id), reason if stays else StalkReason.HOLD_BACK, prey, friend)


def best_move(
    table: Table, model: Model, aim: Point, way: Move | None, cost: Callable[[Point], float]
) -> Move | None:
    """Returns the Move for which the inches left to `aim`, plus a cost from 0 up, are least.

    It tries `way`, and straight Moves all round. None means that staying is best.
    """
    pace, heading = speed(table, model), bearing(model.at, aim)
    spots = [at for share in (1, 0.7, 0.4) for at in ring(model.at, heading, pace * share)]
    spots += [way.path[-1]] if way else []
    best, least = None, dist(model.at, aim) + cost(model.at)
    for at in sorted(spots, key=lambda at: dist(at, aim)):
        if dist(at, aim) >= least:
            break
        if (found := dist(at, aim) + cost(at)) < least:
            known = way if way and at == way.path[-1] else None
            if move := known or next(straight_moves(table, model, [at]), None):
                best, least = move, found
    return best


def _hiding_place(table: Table, model: Model, prey: Model) -> Point | None:
    """A6: returns the unnoticed spot by cover, within two Moves, that is least out of the way."""
    pace, animals = speed(table, model), _herd(table, prey)
    if distance(table, model, prey) > SIGHT_RANGE + pace:
        return None
    heading, moving = bearing(model.at, prey.at), mover(table, model)
    spots = [at for share in (0.5, 1, 1.5, 2) for at in ring(model.at, heading, pace * share)]

    def walk(at: Point) -> float:
        to_cover = pace * moves_for(dist(model.at, at), pace)
        return to_cover + dist(at, prey.at) + scent_detour(table, at, prey.at)

    for at in sorted(spots, key=walk):
        there = replace(model, at=at)
        if can_hide_here(table, there) and moving.fits(at) and not notices(table, animals, there):
            return at
    return None


def _downwind_goal(table: Table, model: Model, prey: Model) -> Point:
    """Returns the prey's place, or a point on its flank if the straight way in is from upwind."""
    aside = _from_upwind(table, model.at, prey.at)
    if abs(aside) >= _SCENT_MARGIN:
        return prey.at
    flank = bearing(prey.at, model.at) - aside + copysign(pi / 2, aside)
    x, y = ahead(prey.at, flank, SCENT_RANGE + _HERD_WIDTH * (abs(aside) < _SCENT_MARGIN / 2))
    return min(max(x, 1), table.terrain.width - 1), min(max(y, 1), table.terrain.height - 1)


def _driven_to(table: Table, driver: Model, prey: Model, waiting: list[Model]) -> Model | None:
    """V5: the Hidden Friend into whose reach the herd would bolt from the driver."""
    far = [each for each in waiting if distance(table, each, prey) > _strike_range(table, each)]
    if not far or not prey.herd or table.clock.now >= table.round_end:
        return None
    heading = bearing(driver.at, prey.at)
    ahead_of_it = [e for e in far if abs(remainder(bearing(prey.at, e.at) - heading, tau)) < 1]
    bolt = bolt_of(table, prey.herd, driver) if ahead_of_it else None
    if not bolt or bolt.leaves:
        return None
    met = (e for e in ahead_of_it if dist(e.at, bolt.end) <= _strike_range(table, e) + prey.radius)
    return next(met, None)


def _herd(table: Table, prey: Model) -> list[Model]:
    return table.herd(prey.herd) if prey.herd else [prey]
