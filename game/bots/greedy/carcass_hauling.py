"""Gets carcasses onto the pack animal or into camp, and plays the pack animal's Turn."""

from functools import partial
from math import inf

from game.bots.greedy.estimates import moves_for, ticks_left
from game.bots.greedy.retreat import mule_load_at_risk, retreat
from game.bots.greedy.stalking import best_move, disturbance
from game.bots.greedy.threats import danger_zones_of, hide_or_defend, run_away, threats
from game.bots.movement import safe_move_towards, stay
from game.geometry import gap
from game.model.commands import Drop, Move, Order
from game.model.events import Dropped
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Role, Tactic
from game.rules.queries.carcasses import (
    Depot,
    depots,
    drop,
    load_limit,
    room_for_carcasses,
)
from game.rules.queries.offers import cannot_move, has_free_move
from game.rules.queries.sides import distance, friends
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import speed


def nearest_depots(table: Table, model: Model) -> list[Depot]:
    """Returns the depots worth going to, nearest first. A pack animal goes only to camp."""
    found = [d for d in depots(table, model) if not (d.bearer and model.role is Role.PACK_ANIMAL)]
    camp, prices = next((d for d in found if not d.bearer), None), table.scenario.prices
    if camp and prices.on_pack_animal < prices.secured and _gets_to(table, model, camp):
        found = [d for d in found if not d.bearer or _gets_to(table, d.bearer, camp, model)]
    return sorted(found, key=lambda depot: depot.walk_from(model.base))


def _gets_to(table: Table, model: Model, camp: Depot, after_meeting: Model | None = None) -> bool:
    """Whether a Model can be in camp by nightfall, if need be after it has met another."""
    detour = distance(table, model, after_meeting) if after_meeting else 0
    inches = camp.walk_from(model.base) + detour
    moves = ticks_left(table) + (0 if after_meeting else 2)
    return moves_for(inches * _ROUGH_GOING, speed(table, model)) <= moves


def unload(table: Table, model: Model) -> Drop | None:
    """The Drop that ends its Turn, if its load would be safe here."""
    if model.load and not isinstance(drop(table, model, model.load), Dropped):
        return Drop(model.id, model.load, ends_turn=True)
    return None


def haul(table: Table, model: Model, inches: float) -> Move | None:
    """Returns a Move towards the nearest reachable depot, wide of whatever could kill the Model."""
    if unload(table, model):
        return None
    danger_zones = danger_zones_of(table, model)
    ways = (
        safe_move_towards(table, model, d.place, inches, d.within, danger_zones)
        for d in nearest_depots(table, model)
    )
    return next(filter(None, ways), None)


def cover_ground_move(table: Table, model: Model, inches: float) -> Move:
    """Returns where to Cover Ground, which is only worth its Ticks as a last run to a depot."""
    return haul(table, model, inches) or stay(model)


_FOLLOW_DISTANCE = 2.0
"""The inches that the pack animal keeps from an unladen hunter, so as not to stand on the kill."""
_STALKING_DISTANCE = 4.0
"""The same while the hunters stalk a wary herd."""
_WORTH_THE_WALK = 2
"""With fewer Ticks than this to spare, the hunters need it more than it needs safety."""
_SLACK = 0.5
"""How much further it lets that hunter stray before it follows."""
_ROUGH_GOING = 1.15
"""What a walk costs for each inch of the straight line."""
_LAST_MOVES = 3
"""It still tries for camp if that seems so many Moves too far: its last Turn has two (R1)."""
_DETOUR = 8.0
"""The inches that it will walk for one carcass more."""


def mule_order(table: Table, mule: Model) -> Order | None:
    """The pack animal's order. A load too big to risk leaves, or goes to camp if as near."""
    if mule_load_at_risk(table, mule) and (order := _make_safe(table, mule)):
        return order
    if is_ferrying(table, mule):
        last_dash = not ticks_left(table) and not cannot_move(table, mule)
        walks = has_free_move(table, mule) or last_dash
        return unload(table, mule) or (haul(table, mule, speed(table, mule)) if walks else None)
    move = follow_hunters(table, mule) if has_free_move(table, mule) else None
    return move or (hide_or_defend(table, mule) if mule.load and not ticks_left(table) else None)


def is_ferrying(table: Table, mule: Model) -> bool:
    """V8: whether the pack animal should take its load to camp: it is full, or is not needed."""
    if not mule.load or load_limit(table, mule) is None or not nearest_depots(table, mule):
        return False
    room, pace = room_for_carcasses(table, mule), speed(table, mule)
    if not room:
        return True
    trip = moves_for(nearest_depots(table, mule)[0].walk_from(mule.base) * _ROUGH_GOING, pace)
    loads = [each.base for each in friends(table, mule) for _ in range(each.load)]
    waiting = [gap(mule.base, each) for each in (*loads, *(t.base for t in table.carcasses))]
    if ticks_left(table) <= trip:  # It must set off now, or be out at nightfall.
        prices = table.scenario.prices
        banking = mule.load * (prices.secured - prices.on_pack_animal)
        loading = min(len(loads), room) * (prices.on_pack_animal - prices.carried)
        return banking >= loading and trip <= ticks_left(table) + _LAST_MOVES
    spare = ticks_left(table) >= 2 * trip
    return trip <= 1 or (spare and mule.load >= room and min(waiting, default=inf) > pace)


def _make_safe(table: Table, mule: Model) -> Order | None:
    """The order that secures the load; None with no time, or an enemy to shake off first."""
    pace, stays = speed(table, mule), table.crews[mule.side].tactic is Tactic.BLAZE_OF_GLORY
    edge = inf if stays else table.ground.edge_gap(mule.base)[1]
    camp = min((each.walk_from(mule.base) for each in nearest_depots(table, mule)), default=inf)
    moves = 1 if threats(table, mule) else ticks_left(table) - _WORTH_THE_WALK
    if min(camp, edge) > moves * pace:
        return None
    prices = table.scenario.prices
    if (camp > edge + pace and prices.on_pack_animal >= prices.secured) or camp > moves * pace:
        return retreat(table, mule)
    return unload(table, mule) or (haul(table, mule, pace) if has_free_move(table, mule) else None)


def follow_hunters(table: Table, mule: Model) -> Move | None:
    pace = speed(table, mule)
    if mule.load and threats(table, mule):
        return run_away(table, mule)
    if Condition.BLEEDING in mule.conditions:
        return None
    hunters = [each for each in friends(table, mule) if each.is_character]
    if not hunters:
        return haul(table, mule, pace)
    hunter = max(hunters, key=lambda each: each.load * _DETOUR - distance(table, mule, each))
    if herds_are_wary(table) and not hunter.load:
        return _follow_unnoticed(table, mule, hunter)
    if not hunter.load and distance(table, mule, hunter) <= _FOLLOW_DISTANCE + _SLACK:
        return None
    return safe_move_towards(table, mule, hunter.base, pace, 0 if hunter.load else _FOLLOW_DISTANCE)


def _follow_unnoticed(table: Table, mule: Model, hunter: Model) -> Move | None:
    """V2: goes to the nearest carcass, or else follows as near as the herds will not notice."""
    carcass = min(table.carcasses, key=lambda each: gap(hunter.base, each.base), default=None)
    goal = carcass.base if carcass else hunter.base
    near = _FOLLOW_DISTANCE if carcass else _STALKING_DISTANCE
    if gap(mule.base, goal) <= near + _SLACK:
        return None
    way = safe_move_towards(table, mule, goal, speed(table, mule), near)
    if carcass or not way:
        return way
    return best_move(table, mule, way.path[-1], way, partial(disturbance, table, mule))
