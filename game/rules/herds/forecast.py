"""Where the herds may end this Round, and whom they may trample, if nobody else moves (H11-H14).

Each herd's runs are spread evenly over the die and the compass. Herds activate in order, so each
run meets the earlier herds where one of their own runs has left them.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache, reduce
from math import cos, hypot, sin
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.geometry import Circle, Point, ahead
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.rules.combat.plan import legal_plans
from game.rules.herds.crowd import NEAR, Crowd, drive
from game.rules.herds.running import CloseUp, herd_numbers, humans, middle_of, runs_into
from game.rules.herds.runs import HEADINGS, RUNS, Run, Runs
from game.rules.hooks import Hook, borne
from game.rules.piecemeal import Work
from game.rules.previews import standing_at
from game.rules.rehearsal import rehearse

T = TypeVar("T")

_AT_A_TIME = 12


class HerdForecast(NamedTuple):
    animals: Sequence[Model]
    middle: Point
    runs: list[Run]
    """All as likely, in the order of their dice."""
    leaves: float
    six: Run
    """The run of a 6, if no earlier herd gets in its way."""

    @classmethod
    def of(cls, animals: Sequence[Model], runs: list[Run]) -> "HerdForecast":
        threat = runs[-HEADINGS].away_from
        sixes = [run for run in runs[-HEADINGS:] if run.away_from == threat]
        leaves = sum(map(attrgetter("leaves"), runs)) / RUNS
        return cls(animals, middle_of(animals), runs, leaves, max(sixes, key=attrgetter("inches")))


class Forecast(NamedTuple):
    herds: dict[int, HerdForecast]
    trampled: dict[ModelId, float]
    """Each Character's chance to suffer a trampling Attack, hit or miss, if it has any."""


class Forecaster:
    """Keep one for a game: it works out again only what has changed."""

    def __init__(self) -> None:
        self._runs: dict[int, Runs] = {}
        self._table: Table | None = None
        self._hooves: dict[tuple[ModelId, ModelId], list[float]] = {}
        self._known: dict[Hashable, tuple[object, Any]] = {}

    def forecast(self, table: Table, ghost: Model | None = None) -> Work[Forecast]:
        """`ghost` is one of the table's Models, standing where it might go."""
        if table is not self._table:
            self._table, self._hooves, self._known = table, {}, {}
        if ghost:
            table, _ = standing_at(table, ghost, ghost.at)
        closing = (CloseUp(each.id) for each in table.standing if each.herd)
        hooks = (
            (h, each) for each in table.standing for h in borne(table, each, Hook.at_round_end)
        )
        tolls = (toll for hook, each in hooks for toll in hook.at_round_end(table, each))
        futures = yield from rehearse(table, *tolls, *closing)
        table = max(futures, key=lambda each: each.chance).table
        yield
        crowd, forecast = Crowd(table), Forecast({}, {})
        fallen: dict[ModelId, float] = {}
        for number in herd_numbers(table):
            animals = table.herd(number)
            runs = yield from self._runs.setdefault(number, Runs()).list_for(table, animals, fallen)
            ways = animals, runs, crowd.about(animals, runs)
            runs, passed, shifts = yield from self._recalled(number, ways, drive(*ways))
            crowd.move(animals, shifts)
            for human in (each for each in humans(table) if each.id in passed):
                near = [runs[n] for n in passed[human.id]]
                trample = self._trample(table, animals, near, human)
                subject = animals, near, human
                struck, killed = yield from self._recalled((number, human.id), subject, trample)
                if struck:
                    _add_chance(forecast.trampled, human.id, struck)
                    _add_chance(fallen, human.id, killed)
            yield
            forecast.herds[number] = HerdForecast.of(animals, runs)
        return forecast

    def _recalled(self, name: Hashable, subject: object, work: Work[T]) -> Work[T]:
        """The work is not done if the last of that name had the same subject."""
        known = self._known.get(name)
        if not known or known[0] != subject:
            known = self._known[name] = subject, (yield from work)
        answer: T = known[1]
        return answer

    def _trample(
        self, table: Table, animals: Sequence[Model], runs: Sequence[Run], human: Model
    ) -> Work[tuple[float, float]]:
        """The chances that these runs bring an Attack on the human, and its death."""
        counts: dict[tuple[int, ...], int] = {}
        bases, struck, killed = tuple(each.base for each in animals), 0, 0.0
        meetings = _meetings(bases, human.base)
        for n, run in enumerate(runs):
            if n % _AT_A_TIME == 0:
                yield
            if (course := (run.heading, run.inches)) not in meetings:
                meetings[course] = _meeting(bases, *course, human.base)
            met = meetings[course]
            counts[met] = counts.get(met, 0) + 1
        for met, count in counts.items():
            yield
            if odds := [each for n in met if (each := self._wound_odds(table, animals[n], human))]:
                struck += count
                killed += count * sum(reduce(_added, odds)[human.wounds_left :])
        return struck / RUNS, killed / RUNS

    def _wound_odds(self, table: Table, animal: Model, human: Model) -> list[float]:
        """Empty if the animal can make no Attack."""
        if (pair := (animal.id, human.id)) not in self._hooves:
            plans = legal_plans(*standing_at(table, animal, human.at), human)
            self._hooves[pair] = plans[0].wound_odds if plans else []
        return self._hooves[pair]


@lru_cache(maxsize=64)
def _meetings(
    bases: tuple[Circle, ...], human: Circle
) -> dict[tuple[float, float], tuple[int, ...]]:
    """Each `_meeting` of theirs that is known, by its heading and inches."""
    return {}


def _meeting(
    bases: tuple[Circle, ...], heading: float, inches: float, human: Circle
) -> tuple[int, ...]:
    """Which of a herd's bases run into the human's."""
    return tuple([n for n, base in enumerate(bases) if _meets(base, heading, inches, human)])


def _meets(base: Circle, heading: float, inches: float, human: Circle) -> bool:
    """The rules judge a graze, and a run that starts in contact. Any other is plain to see."""
    x, y = human.centre[0] - base.centre[0], human.centre[1] - base.centre[1]
    east, south, touch = cos(heading), sin(heading), base.radius + human.radius
    nearest = min(max(x * east + y * south, 0), inches)
    clear = hypot(x - east * nearest, y - south * nearest) - touch
    if abs(clear) > NEAR and hypot(x, y) > touch + NEAR:
        return clear < 0
    return bool(runs_into((base.centre, ahead(base.centre, heading, inches)), base.radius, human))


def _added(one: list[float], other: list[float]) -> list[float]:
    """The odds of the sum of two amounts."""
    return [float(each) for each in np.convolve(one, other)]


def _add_chance(chances: dict[ModelId, float], model: ModelId, chance: float) -> None:
    chances[model] = 1 - (1 - chances.get(model, 0)) * (1 - chance)
