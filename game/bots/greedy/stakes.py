"""What staying in a Hunt would earn, and what it would put at risk.

Foes follow their noses, so none of this asks where an enemy is: a Model that has made up its mind
to go does not change it on the way.
"""

from game.bots.greedy.danger import enemies, fighters, harm_per_tick
from game.bots.greedy.reckoning import ticks_left
from game.model.models import Model
from game.model.table import Table
from game.rules.scenarios.guardian import has_bled_enough

_ATTENTION = 0.5
"""The share of its Ticks that an enemy spends on Attacks."""
_CARCASSES_A_TICK = 0.07
"""What each hunter brings in."""
_TOO_SOON = 0.8
"""A crew that would last for more than this share of the time left sees the Hunt out."""
_OUTMATCHED = 0.55
"""The odds at which it leaves before its tactic has had blood enough."""


def mule_is_at_stake(table: Table, mule: Model) -> bool:
    """Each Tick puts more of its load at risk than its work in that Tick is worth."""
    if not mule.load:
        return False
    crew, prices = fighters(table, mule), table.scenario.prices
    risk = _onslaught(table, mule) / (len(crew) + 1) / mule.wounds_left
    work = len(crew) * _CARCASSES_A_TICK * (prices.secured - prices.carried)
    return risk * mule.load * prices.secured > work


def is_outmatched(table: Table, model: Model) -> bool:
    """Its enemies would be the death of its crew before nightfall, and before it was theirs."""
    crew, against = fighters(table, model), enemies(table, model)
    if not crew or not against:
        return False
    lasts = sum(each.wounds_left for each in crew) / max(_onslaught(table, crew[-1]), 0.01)
    if lasts > _TOO_SOON * ticks_left(table):
        return False
    toughest = max(against, key=lambda each: each.wounds_left)
    dealt = lasts * sum(harm_per_tick(table, each, toughest) for each in crew)
    odds = dealt / sum(each.wounds_left for each in against)
    return odds < (1 if has_bled_enough(table, model.side) else _OUTMATCHED)


def _onslaught(table: Table, model: Model) -> float:
    """The Wounds a Tick that it would lose, if all its enemies picked on it."""
    return _ATTENTION * sum(harm_per_tick(table, each, model) for each in enemies(table, model))
