"""A hunter's rough sums: how long things take, and what a blow is likely to do.

They go as the crow flies and ignore Cover. Only the job that is chosen gets a real route and plan.
"""

from functools import cache
from math import ceil

from game.geometry import TOLERANCE
from game.model.checks import Check
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.rules.checks import success_odds
from game.rules.combat.plan import ATTACK_TICKS, wounds_dealt
from game.rules.stats import defence, pool


def ticks_left(table: Table) -> int:
    """After this one."""
    return table.scenario.rounds * table.scenario.ticks - table.clock.now


def moves_for(inches: float, pace: int) -> int:
    """A free Move and a Pass take one Tick, so this is also the Ticks that a walk takes."""
    return ceil(max(0.0, inches - TOLERANCE) / max(pace, 1))


def bite(table: Table, attacker: Model, strike: Strike, target: Model) -> float:
    """The Wounds that one Attack takes on average, not counting any beyond the target's last."""
    dice = pool(table, attacker, strike.skill) + strike.dice
    return _bite(strike, dice, defence(table, target, strike.skill), target.wounds_left)


def swing_ticks(strike: Strike) -> int:
    return ATTACK_TICKS + strike.ticks


@cache
def _bite(strike: Strike, dice: int, dt: int, most: int) -> float:
    odds = success_odds(Check("", strike.skill, dice, dt))
    return sum(chance * min(wounds_dealt(strike, n), most) for n, chance in enumerate(odds))
