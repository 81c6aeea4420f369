"""Keep the Mule at the heel of whoever has most to load, and out of the Foes' way."""

from game.bots.greedy.danger import lie_low, run_away, threats
from game.bots.greedy.hauling import depots, haul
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
_SLACK = 1.5
"""How much further it lets that hunter stray before it follows."""
_DETOUR = 8.0
"""The inches that it will walk for one carcass more."""


def mule_order(table: Table, mule: Model) -> Order | None:
    """A load that is too much to risk goes off the table, or to camp if that is as near."""
    if mule_is_at_stake(table, mule):
        return _make_safe(table, mule)
    move = lead(table, mule) if has_free_move(table, mule) else None
    return move or (lie_low(table, mule) if mule.load and ticks_left(table) <= 1 else None)


def _make_safe(table: Table, mule: Model) -> Order | None:
    pace, edge = speed(table, mule), table.ground.edge_gap(mule.base)[1]
    camped = any(each.walk_from(mule.base) <= edge + pace for each in depots(table, mule))
    if camped or table.crews[mule.side].tactic is Tactic.BLAZE_OF_GLORY:
        return haul(table, mule, pace) if has_free_move(table, mule) else None
    return retreat(table, mule)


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
