"""Keep the Mule at the heel of whoever has most to load, and out of the Foes' way."""

from game.bots.greedy.danger import run_away, threats
from game.bots.greedy.hauling import haul
from game.bots.greedy.treading import make_for
from game.model.commands import Move
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition
from game.rules.sides import distance, friends
from game.rules.stats import speed

_HEEL = 2.0
"""How far it hangs back from a hunter with nothing to load, so as not to stand on the kill."""
_DETOUR = 8.0
"""The inches that it will walk for one carcass more."""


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
    return make_for(table, mule, hunter.base, pace, 0 if hunter.load else _HEEL)
