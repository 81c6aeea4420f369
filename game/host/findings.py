"""What a batch of games has shown. A game that failed is counted, and otherwise left out."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct

from game.geometry import Point
from game.host.batch import FAILED, CrewReport, GameReport, Played, Victim
from game.host.estimates import Estimate, average, rate
from game.host.latitude import Latitude
from game.model.setup import Setup
from game.model.terms import Stance

_CELLS_TO_AN_INCH = 2


class AverageItem(Struct, frozen=True):
    reason: str
    count: float
    ru: float


class CrewSummary(Struct, frozen=True, kw_only=True):
    name: str
    bot: str
    stance: Stance
    win_rate: Estimate | None
    """None for a lone crew with nobody to beat. A shared win is a win for each."""
    score: Estimate | None
    """None where no RU are scored."""
    par: int | None
    par_rate: Estimate | None
    """The share of games in which it made par or better."""
    casualties: dict[str, Estimate]
    items: tuple[AverageItem, ...]


class Summary(Struct, frozen=True, kw_only=True):
    """Its fields are the public format of `simulate --json`. Averages are for one game."""

    games: int
    outcomes: dict[str, int]
    rounds: Estimate | None = None
    turns: Estimate | None = None
    kills: dict[Victim, float] = {}
    crews: tuple[CrewSummary, ...] = ()
    herds_left_out: float = 0.0


class Findings:
    """It keeps a row for each game, and of the kills only how many fell on each spot."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.co_operative = Latitude.of(setup.scenario).co_operative
        self.games: list[GameReport] = []
        self.kills = {victim: Counter[Point]() for victim in Victim}

    def add(self, game: Played) -> None:
        self.games.append(game.report)
        for victim, (x, y) in game.kills:
            self.kills[victim][_on_the_grid(x), _on_the_grid(y)] += 1

    @property
    def finished(self) -> list[GameReport]:
        return [game for game in self.games if game.outcome != FAILED]

    def scores(self, crew: int) -> list[int]:
        return [game.crews[crew].score or 0 for game in self.finished]

    def summary(self) -> Summary:
        outcomes = dict(Counter(game.outcome for game in self.games).most_common())
        if not (finished := self.finished):
            return Summary(games=len(self.games), outcomes=outcomes)
        return Summary(
            games=len(self.games),
            outcomes=outcomes,
            rounds=average([game.rounds for game in finished], least=0.0),
            turns=average([game.turns for game in finished], least=0.0),
            kills={victim: spots.total() / len(finished) for victim, spots in self.kills.items()},
            crews=tuple(map(self._crew, range(len(self.setup.crews)))),
            herds_left_out=sum(game.herds_left_out for game in finished) / len(finished),
        )

    def _crew(self, number: int) -> CrewSummary:
        results, scores = [game.crews[number] for game in self.finished], self.scores(number)
        crew, games = results[0], len(results)
        can_win = self.co_operative or len(self.setup.crews) > 1
        par = self.setup.scenario.par.get(crew.stance)
        hurt = [each.casualties for each in results if each.casualties]
        return CrewSummary(
            name=crew.name,
            bot=crew.bot,
            stance=crew.stance,
            win_rate=rate(sum(each.won for each in results), games) if can_win else None,
            score=None if self.co_operative else average(scores),
            par=par,
            par_rate=None if par is None else rate(sum(ru >= par for ru in scores), games),
            casualties={
                tier: average([getattr(each, tier) for each in hurt], least=0.0)
                for tier in hurt[0].__struct_fields__
            },
            items=() if self.co_operative else _average_items(results),
        )


def _average_items(results: Sequence[CrewReport]) -> tuple[AverageItem, ...]:
    counts, earned, games = Counter[str](), Counter[str](), len(results)
    for item in (item for each in results for item in each.items):
        counts[item.reason] += item.count
        earned[item.reason] += item.ru
    return tuple(
        AverageItem(reason, counts[reason] / games, ru / games)
        for reason, ru in earned.most_common()
    )


def _on_the_grid(inches: float) -> float:
    return round(inches * _CELLS_TO_AN_INCH) / _CELLS_TO_AN_INCH
