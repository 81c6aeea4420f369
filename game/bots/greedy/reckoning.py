"""A hunter's rough sums: how long things take, and what a blow is likely to do.

They go as the crow flies and ignore Cover. Only the job that is chosen gets a real route and plan.
"""

from functools import cache
from math import ceil
from typing import NamedTuple

from game.geometry import TOLERANCE
from game.model.checks import Check, Roll
from game.model.commands import Order
from game.model.models import Model
from game.model.profiles import Strike
from game.model.table import Table
from game.rules.checks import success_odds
from game.rules.combat.plan import ATTACK_TICKS, wounds_dealt
from game.rules.dice import FACES
from game.rules.stats import defence, pool

_NEARLY_ALL = 0.75


class Ploy(NamedTuple):
    """An order that is no plain blow, and the Wounds that it is likely to deal or spare."""

    order: Order
    wounds: float
    ticks: int


def ticks_left(table: Table) -> int:
    """After this one."""
    return table.scenario.last_tick - table.clock.now


def moves_for(inches: float, pace: int) -> int:
    """A free Move and a Pass take one Tick, so this is also the Ticks that a walk takes."""
    return ceil((inches - TOLERANCE) / (pace or 1)) if inches > TOLERANCE else 0


def bite(
    table: Table, attacker: Model, strike: Strike, target: Model, roll: Roll = Roll.NORMAL
) -> float:
    """The Wounds that one Attack takes on average, not counting any beyond the target's last."""
    skill = strike.skill
    dice = pool(table, attacker, skill) + strike.dice if strike.pool is None else strike.pool
    return _bite(strike, dice, defence(table, target, skill), roll, target.wounds_left)


def is_likely_fatal(wounds: float, target: Model) -> bool:
    """Of a `bite`, or a sum of them. One never quite comes to all the Wounds left."""
    return wounds >= _NEARLY_ALL * target.wounds_left


def swing_ticks(strike: Strike) -> int:
    return ATTACK_TICKS + strike.ticks


@cache
def _bite(strike: Strike, dice: int, dt: int, roll: Roll, most: int) -> float:
    odds = success_odds(Check("", strike.skill, dice, min(dt, FACES), roll=roll))
    return sum(chance * min(wounds_dealt(strike, n), most) for n, chance in enumerate(odds))
