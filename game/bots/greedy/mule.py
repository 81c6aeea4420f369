"""Keep the Mule at the heel of whoever has most to load, and out of the Foes' way."""

from math import inf

from game.bots.greedy.danger import lie_low, run_away, threats
from game.bots.greedy.hauling import depots, haul, unload
from game.bots.greedy.leaving import retreat
from game.bots.greedy.reckoning import ticks_left
from game.bots.greedy.stakes import mule_is_at_stake
from game.bots.greedy.treading import has_free_move, make_for
from game.model.commands import Move, Order
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Tactic
from game.rules.sides import distance, friends
from game.rules.stats import speed

_HEEL = 2.0
"""How far it hangs back from a hunter with nothing to load, so as not to stand on the kill."""
_WORTH_THE_WALK = 2
"""With fewer Ticks than this to spare, the hunters need it more than it needs safety."""
_SLACK = 0.5
"""How much further it lets that hunter stray before it follows."""
_DETOUR = 8.0
"""The inches that it will walk for one carcass more."""


def mule_order(table: Table, mule: Model) -> Order | None:
    """A load that is too much to risk goes off the table, or to camp if that is as near."""
    if mule_is_at_stake(table, mule) and (order := _make_safe(table, mule)):
        return order
    move = lead(table, mule) if has_free_move(table, mule) else None
    return move or (lie_low(table, mule) if mule.load and not ticks_left(table) else None)


def _make_safe(table: Table, mule: Model) -> Order | None:
    """None if there is no time for that, or if it must shake off an enemy first."""
    pace, stays = speed(table, mule), table.crews[mule.side].tactic is Tactic.BLAZE_OF_GLORY
    edge = inf if stays else table.ground.edge_gap(mule.base)[1]
    camp = min((each.walk_from(mule.base) for each in depots(table, mule)), default=inf)
    moves = 1 if threats(table, mule) else ticks_left(table) - _WORTH_THE_WALK
    if min(camp, edge) > moves * pace:
        return None
    if camp > edge + pace or camp > moves * pace:
        return retreat(table, mule)
    return unload(table, mule) or (haul(table, mule, pace) if has_free_move(table, mule) else None)


def lead(table: Table, mule: Model) -> Move | None:
    pace = speed(table, mule)
    if mule.load and threats(table, mule):
        return run_away(table, mule)
    if Condition.BLEEDING in mule.conditions:
        return None
    hunters = [each for each in friends(table, mule) if each.is_character]
    if not hunters:
        return haul(table, mule, pace)
    hunter = max(hunters, key=lambda each: each.load * _DETOUR - distance(mule, each))
    if not hunter.load and distance(mule, hunter) <= _HEEL + _SLACK:
        return None
    return make_for(table, mule, hunter.base, pace, 0 if hunter.load else _HEEL)
