"""Statistics of a batch of games: rates and averages, with 95% confidence intervals."""

from collections import Counter
from collections.abc import Sequence
from math import atan, cos, inf, pi, sin, sqrt
from statistics import NormalDist, fmean, stdev

from msgspec import Struct

from game.geometry import Point
from game.host.batch.runner import FAILED, CrewReport, GameReport, PlayedGame, Victim
from game.model.setup import Setup
from game.model.terms import Stance
from game.rules.queries.standings import goal_of

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
_EXACT_UP_TO = 200
"""Beyond so many degrees of freedom, one term of a series gives Student's t to four figures."""


class Estimate(Struct, frozen=True):
    """A value with its 95% confidence interval."""

    value: float
    low: float | None
    high: float | None
    """The ends of the interval. An average of one game has none."""

    @property
    def margin(self) -> float | None:
        """Half the width of the interval."""
        return None if self.low is None or self.high is None else (self.high - self.low) / 2


def rate(wins: int, games: int) -> Estimate:
    """A share of one game or more, with Wilson's interval, which holds even at none or all."""
    share, correction = wins / games, _Z**2 / games
    middle = (share + correction / 2) / (1 + correction)
    margin = sqrt(correction * share * (1 - share) + correction**2 / 4) / (1 + correction)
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
        is_short = _t_probability(middle, freedom) < CONFIDENCE
        low, high = (middle, high) if is_short else (low, middle)
    return high


def _t_probability(t: float, freedom: int) -> float:
    """The chance that Student's variable is within ±t (Abramowitz and Stegun, 26.7.3-4)."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series


_CELLS_TO_AN_INCH = 2


class AverageItem(Struct, frozen=True):
    """The average count and RU of one kind of score item."""

    reason: str
    count: float
    ru: float


class CrewSummary(Struct, frozen=True, kw_only=True):
    """One crew's averages over a batch."""

    name: str
    bot: str
    stance: Stance
    win_rate: Estimate | None
    """None for a lone crew with nobody to beat. A shared win is a win for each."""
    score: Estimate | None
    """None where there is only a verdict."""
    par: int | None
    par_rate: Estimate | None
    """The share of games in which it made par or better."""
    casualties: dict[str, Estimate]
    items: tuple[AverageItem, ...]


class BatchSummary(Struct, frozen=True, kw_only=True):
    """A batch's averages per game. Its fields are the public format of `simulate --json`."""

    games: int
    outcomes: dict[str, int]
    rounds: Estimate | None = None
    turns: Estimate | None = None
    kills: dict[Victim, float] = {}
    crews: tuple[CrewSummary, ...] = ()
    herds_left_out: float = 0.0
    objective_rate: Estimate | None = None
    """The share of games in which the Objective was met, if there is one."""


class BatchStats:
    """Accumulates game reports and kills by position. A failed game is only counted."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.goal = goal_of(setup.scenario)
        self.games: list[GameReport] = []
        self.kills = {victim: Counter[Point]() for victim in Victim}

    def add(self, game: PlayedGame) -> None:
        self.games.append(game.report)
        for victim, (x, y) in game.kills:
            self.kills[victim][_snap_to_grid(x), _snap_to_grid(y)] += 1

    @property
    def finished(self) -> list[GameReport]:
        return [game for game in self.games if game.outcome != FAILED]

    def scores(self, crew: int) -> list[int]:
        return [game.crews[crew].score or 0 for game in self.finished]

    def summary(self) -> BatchSummary:
        outcomes = dict(Counter(game.outcome for game in self.games).most_common())
        if not (finished := self.finished):
            return BatchSummary(games=len(self.games), outcomes=outcomes)
        met = [game.objective.met for game in finished if game.objective]
        return BatchSummary(
            games=len(self.games),
            outcomes=outcomes,
            rounds=average([game.rounds for game in finished], least=0.0),
            turns=average([game.turns for game in finished], least=0.0),
            kills={victim: spots.total() / len(finished) for victim, spots in self.kills.items()},
            crews=tuple(map(self._crew, range(len(self.setup.crews)))),
            herds_left_out=sum(game.herds_left_out for game in finished) / len(finished),
            objective_rate=rate(sum(met), len(met)) if met else None,
        )

    def _crew(self, number: int) -> CrewSummary:
        results, scores = [game.crews[number] for game in self.finished], self.scores(number)
        crew, games = results[0], len(results)
        can_win = self.goal.co_operative or len(self.setup.crews) > 1
        par = self.setup.scenario.par.get(crew.stance)
        hurt = [each.casualties for each in results if each.casualties]
        return CrewSummary(
            name=crew.name,
            bot=crew.bot,
            stance=crew.stance,
            win_rate=rate(sum(each.won for each in results), games) if can_win else None,
            score=average(scores) if self.goal.unit else None,
            par=par,
            par_rate=None if par is None else rate(sum(ru >= par for ru in scores), games),
            casualties={
                tier: average([getattr(each, tier) for each in hurt], least=0.0)
                for tier in hurt[0].__struct_fields__
            },
            items=_average_items(results) if self.goal.unit else (),
        )


def _average_items(results: Sequence[CrewReport]) -> tuple[AverageItem, ...]:
    counts, earned, games = Counter[str](), Counter[str](), len(results)
    for item in (item for each in results for item in each.items):
        counts[item.reason] += item.count
        earned[item.reason] += item.ru
    ranked = earned.most_common()
    return tuple(AverageItem(reason, counts[reason] / games, ru / games) for reason, ru in ranked)


def _snap_to_grid(inches: float) -> float:
    return round(inches * _CELLS_TO_AN_INCH) / _CELLS_TO_AN_INCH
