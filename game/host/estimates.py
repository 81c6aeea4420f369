"""What a number of games says about all games: shares and averages, with 95% intervals."""

from collections.abc import Sequence
from math import atan, cos, inf, pi, sin, sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_EXACT_UP_TO = 200
"""Beyond so many degrees of freedom, one term of a series gives Student's t to four figures."""


class Estimate(Struct, frozen=True):
    value: float
    low: float | None
    high: float | None
    """The ends of its interval. An average of one game has none."""

    @property
    def margin(self) -> float | None:
        """Half the width of its interval."""
        return None if self.low is None or self.high is None else (self.high - self.low) / 2


def rate(wins: int, games: int) -> Estimate:
    """A share of one game or more, with Wilson's interval, which holds even at none or all."""
    share, pull = wins / games, _Z**2 / games
    middle = (share + pull / 2) / (1 + pull)
    margin = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
    return Estimate(share, middle - margin if wins else 0.0, middle + margin if share < 1 else 1.0)


def average(values: Sequence[float], least: float = -inf) -> Estimate:
    """The mean of one value or more, with Student's interval, which allows for a small batch.

    The interval stops at `least`, such as 0 for something that is counted.
    """
    mean, number = fmean(values), len(values)
    if number == 1:
        return Estimate(mean, None, None)
    margin = _students_t(number - 1) * stdev(values) / sqrt(number)
    return Estimate(mean, max(mean - margin, least), mean + margin)


def _students_t(freedom: int) -> float:
    if freedom > _EXACT_UP_TO:
        return _Z + (_Z**3 + _Z) / (4 * freedom)
    low, high = _Z, 13.0  # With one degree of freedom it is 12.7.
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if _within(middle, freedom) < CONFIDENCE else (low, middle)
    return high


def _within(t: float, freedom: int) -> float:
    """The chance that Student's variable is within ±t (Abramowitz and Stegun, 26.7.3-4)."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series
