"""What staying in a Hunt would earn, and what it would put at risk.

Foes follow their noses, so none of this asks where they are: a Model that has made up its mind to
go does not change it on the way.
"""

from game.bots.greedy.danger import enemies, fighters, harm_per_tick
from game.bots.greedy.reckoning import ticks_left
from game.model.models import Model
from game.model.table import Table

_ATTENTION = 0.5
"""The share of its Ticks that a Foe spends on Attacks."""
_CARCASSES_A_TICK = 0.07
"""What each hunter brings in."""
_OUTMATCHED = 0.6
_SOON = 1.0


def mule_is_at_stake(table: Table, mule: Model) -> bool:
    """Its load is likelier to be lost than the rest of its work is to make up for that."""
    if not mule.load:
        return False
    crew, prices = fighters(table, mule), table.scenario.prices
    harm = sum(harm_per_tick(table, each, mule) for each in enemies(table, mule) if each.is_foe)
    risk = harm * _ATTENTION / (len(crew) + 1) / mule.wounds_left
    work = len(crew) * _CARCASSES_A_TICK * (prices.secured - prices.carried)
    return risk * mule.load * prices.secured > work


def is_outmatched(table: Table, model: Model) -> bool:
    """The Foes would be the death of its crew before nightfall, and well before it was theirs."""
    crew, foes = fighters(table, model), [each for each in enemies(table, model) if each.is_foe]
    if not crew or not foes:
        return False
    taken = _ATTENTION * sum(harm_per_tick(table, each, crew[-1]) for each in foes)
    lasts = sum(each.wounds_left for each in crew) / max(taken, 0.01)
    if lasts > _SOON * ticks_left(table):
        return False
    toughest = max(foes, key=lambda each: each.wounds_left)
    dealt = sum(harm_per_tick(table, each, toughest) for each in crew)
    return lasts * dealt < _OUTMATCHED * sum(each.wounds_left for each in foes)
