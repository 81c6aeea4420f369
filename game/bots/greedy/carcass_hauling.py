"""Gets carcasses onto the pack animal or into camp, and plays the pack animal's Turn."""

from math import inf

from msgspec import Struct

from game.bots.greedy.estimates import ticks_left
from game.bots.greedy.retreat import mule_load_at_risk, retreat
from game.bots.greedy.threats import danger_zones_of, hide_or_defend, run_away, threats
from game.bots.movement import safe_move_towards, stay
from game.geometry import Circle, gap
from game.model.commands import Drop, Move, Order
from game.model.events import Dropped
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import Condition, Role, Tactic
from game.rules.queries.offers import has_free_move
from game.rules.queries.sides import distance, friends
from game.rules.queries.stats import speed
from game.rules.scenarios.carcasses import CAMP_REACH, drop


class Depot(Struct, frozen=True):
    """A place where carcasses count in full: the camp or the pack animal."""

    place: Circle
    within: float

    def walk_from(self, base: Circle) -> float:
        inches = gap(base, self.place) - self.within
        return inches if inches > 0 else 0.0


def depots(table: Table, model: Model) -> list[Depot]:
    """Returns a Model's depots, nearest first."""
    camp = table.crews[model.side].camp
    found = [Depot(Circle(camp, 0), CAMP_REACH)] if camp else []
    if model.role is not Role.PACK_ANIMAL:
        found += [Depot(f.base, 0) for f in friends(table, model) if f.role is Role.PACK_ANIMAL]
    return sorted(found, key=lambda depot: depot.walk_from(model.base))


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
        for d in depots(table, model)
    )
    return next(filter(None, ways), None)


def cover_ground_move(table: Table, model: Model, inches: float) -> Move:
    """Returns where to Cover Ground, which is only worth its Ticks as a last run to a depot."""
    return haul(table, model, inches) or stay(model)


_FOLLOW_DISTANCE = 2.0
"""How far it hangs back from a hunter with nothing to load, so as not to stand on the kill."""
_WORTH_THE_WALK = 2
"""With fewer Ticks than this to spare, the hunters need it more than it needs safety."""
_SLACK = 0.5
"""How much further it lets that hunter stray before it follows."""
_DETOUR = 8.0
"""The inches that it will walk for one carcass more."""


def mule_order(table: Table, mule: Model) -> Order | None:
    """The pack animal's order. A load too big to risk leaves, or goes to camp if as near."""
    if mule_load_at_risk(table, mule) and (order := _make_safe(table, mule)):
        return order
    move = follow_hunters(table, mule) if has_free_move(table, mule) else None
    return move or (hide_or_defend(table, mule) if mule.load and not ticks_left(table) else None)


def _make_safe(table: Table, mule: Model) -> Order | None:
    """The order that secures the load; None with no time, or an enemy to shake off first."""
    pace, stays = speed(table, mule), table.crews[mule.side].tactic is Tactic.BLAZE_OF_GLORY
    edge = inf if stays else table.ground.edge_gap(mule.base)[1]
    camp = min((each.walk_from(mule.base) for each in depots(table, mule)), default=inf)
    moves = 1 if threats(table, mule) else ticks_left(table) - _WORTH_THE_WALK
    if min(camp, edge) > moves * pace:
        return None
    if camp > edge + pace or camp > moves * pace:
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
    hunter = max(hunters, key=lambda each: each.load * _DETOUR - distance(mule, each))
    if not hunter.load and distance(mule, hunter) <= _FOLLOW_DISTANCE + _SLACK:
        return None
    return safe_move_towards(table, mule, hunter.base, pace, 0 if hunter.load else _FOLLOW_DISTANCE)
