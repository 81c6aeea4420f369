"""Where the herds may end this Round, and whom they may trample, if nobody else moves (H11-H14).

Each herd's runs are spread evenly over the die and the compass. Herds activate in order, so each
run meets the earlier herds where one of their own runs has left them.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from game.geometry import Circle, Point, ahead
from game.geometry.regions import Floats, Mask, table_of
from game.geometry.vectors import units_at
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.rules.combat.plan import legal_plans
from game.rules.herds.course import short_of
from game.rules.herds.running import CloseUp, herd_numbers, humans, middle_of, runs_into
from game.rules.herds.runs import HEADINGS, RUNS, Run, Runs
from game.rules.hooks import borne
from game.rules.piecemeal import Work
from game.rules.previews import standing_at
from game.rules.rehearsal import rehearse

_SHUFFLE = np.arange(RUNS) * 167 % RUNS
"""Pairs the runs of two herds evenly: 167 is prime to their number, and near its golden section."""
_GONE = 1e6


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
        sixes = [run for run in runs[-HEADINGS:] if run.away_from == runs[-HEADINGS].away_from]
        leaves = sum(run.leaves for run in runs) / RUNS
        return cls(animals, middle_of(animals), runs, leaves, max(sixes, key=lambda r: r.inches))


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

    def forecast(self, table: Table, ghost: Model | None = None) -> Work[Forecast]:
        """`ghost` is one of the table's Models, standing where it might go."""
        if table is not self._table:
            self._table, self._hooves = table, {}
        if ghost:
            table, _ = standing_at(table, ghost, ghost.at)
        closing = (CloseUp(each.id) for each in table.standing if each.herd)
        hooks = ((hook, each) for each in table.standing for hook in borne(table, each))
        tolls = (toll for hook, each in hooks for toll in hook.at_round_end(table, each))
        futures = yield from rehearse(table, *tolls, *closing)
        table = max(futures, key=lambda each: each.chance).table
        crowd, forecast = _Crowd(table), Forecast({}, {})
        fallen: dict[ModelId, float] = {}
        for number in herd_numbers(table):
            animals = table.herd(number)
            runs = yield from self._runs.setdefault(number, Runs()).list_for(table, animals, fallen)
            runs, passed = yield from crowd.run(animals, runs)
            reached = set(passed.nonzero()[1].tolist())
            for human in (each for each in humans(table) if crowd.places[each.id] in reached):
                near = [runs[n] for n in np.flatnonzero(passed[:, crowd.places[human.id]])]
                struck, killed = yield from self._trample(table, animals, near, human)
                if struck:
                    _add_chance(forecast.trampled, human.id, struck)
                    _add_chance(fallen, human.id, killed)
            yield
            forecast.herds[number] = HerdForecast.of(animals, runs)
        return forecast

    def _trample(
        self, table: Table, animals: Sequence[Model], runs: Sequence[Run], human: Model
    ) -> Work[tuple[float, float]]:
        """The chances that these runs bring an Attack on the human, and its death."""
        counts: dict[tuple[int, ...], int] = {}
        bases, struck, killed = tuple(each.base for each in animals), 0, 0.0
        for run in runs:
            yield
            met = _meeting(bases, run.heading, run.inches, human.base)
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


class _Crowd:
    """Where every base stands in each future. It only sifts: the rules judge what it finds near."""

    def __init__(self, table: Table) -> None:
        self.places = {each.id: n for n, each in enumerate(table.standing)}
        self._radii = np.array([each.radius for each in table.standing])
        self._centres = np.tile(table_of((each.at for each in table.standing), 2), (RUNS, 1, 1))

    def run(self, animals: Sequence[Model], runs: list[Run]) -> Work[tuple[list[Run], Mask]]:
        """Moves a herd. Returns its runs as other bases cut them short, and whom each came near."""
        own, bases = [self.places[a.id] for a in animals], tuple(a.base for a in animals)
        units = units_at(np.array([run.heading for run in runs]))
        inches = np.array([run.inches for run in runs])
        passed, landed = yield from self._sift(bases, units, inches)
        passed[:, own] = landed[:, own] = False
        leaves, runs = np.array([run.leaves for run in runs]), runs.copy()
        for n in np.flatnonzero(landed.any(axis=1) & ~leaves):
            yield
            near = zip(self._centres[n, passed[n]].tolist(), self._radii[passed[n]], strict=True)
            others = tuple(Circle((x, y), float(radius)) for (x, y), radius in near)
            inches[n] = cut = _short_of(bases, runs[n].heading, runs[n].inches, others)
            runs[n] = runs[n]._replace(inches=cut)
        self._centres[:, own] += (units * inches[:, None] + _GONE * leaves[:, None])[:, None]
        self._centres = self._centres[_SHUFFLE]
        return runs, passed

    def _sift(
        self, bases: Sequence[Circle], units: Floats, inches: Floats
    ) -> Work[tuple[Mask, Mask]]:
        """For each run and base: whether an animal may touch it on the way, and at the end."""
        passed = np.zeros(self._centres.shape[:2], dtype=bool)
        landed, run = passed.copy(), inches[:, None]
        east, south = units[:, :1], units[:, 1:]
        for base in bases:
            yield
            x, y = self._centres[..., 0] - base.centre[0], self._centres[..., 1] - base.centre[1]
            along = x * east + y * south
            room = (self._radii + base.radius + 0.01) ** 2 - (x * south - y * east) ** 2
            passed |= (along - along.clip(0, run)) ** 2 < room
            landed |= (along - run) ** 2 < room
        return passed & (run > 0), landed & (run > 0)


_short_of = lru_cache(maxsize=4096)(short_of)


@lru_cache(maxsize=8192)
def _meeting(
    bases: tuple[Circle, ...], heading: float, inches: float, human: Circle
) -> tuple[int, ...]:
    """Which of a herd's bases run into the human's."""
    return tuple(
        n
        for n, base in enumerate(bases)
        if runs_into((base.centre, ahead(base.centre, heading, inches)), base.radius, human)
    )


def _added(one: list[float], other: list[float]) -> list[float]:
    """The odds of the sum of two amounts."""
    return [float(each) for each in np.convolve(one, other)]


def _add_chance(chances: dict[ModelId, float], model: ModelId, chance: float) -> None:
    chances[model] = 1 - (1 - chances.get(model, 0)) * (1 - chance)
