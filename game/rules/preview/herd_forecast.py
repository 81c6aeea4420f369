"""Forecasts where herds may end this Round, and whom they may trample (H11-H14).

It assumes that nobody else moves, and starts from where this Tick's bolts leave the herds (V5).
Each herd's runs are sampled evenly over the die and the compass.
Herds activate in order, so each run meets the earlier herds where one of their own runs has left
them.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache, partial, reduce
from itertools import compress
from math import cos, dist, hypot, sin, tau
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import numpy as np

from game.geometry import Circle, Point, ahead, bearing, length
from game.geometry.regions import Floats, Mask, units_at
from game.model.events import HerdLeft, Moved, Urge
from game.model.model_state import Model, Whereabouts
from game.model.table_state import Table
from game.model.terms import Gait, ModelId
from game.rules.engine.hooks import Hook, hooks_of
from game.rules.herds import CloseUp
from game.rules.movement.travel import Travel
from game.rules.preview.chance_tree import enumerate_outcomes
from game.rules.preview.herd_reactions import after_bolts
from game.rules.preview.moves import standing_at
from game.rules.queries.attack_plan import legal_plans
from game.rules.queries.herds import (
    DIE,
    herd_speed,
    herds_of,
    humans,
    middle_of,
    reaches_edge,
    runs_into,
    short_of,
    steer,
    straight_run,
    urge_of,
)
from game.rules.queries.paths import area_entries
from game.rules.queries.sides import distance
from game.timeslice import may_pause

T = TypeVar("T")

HEADINGS = 72
"""Runs to each face of the die. Each face's are turned a little, to fall between the others'."""
RUNS = DIE * HEADINGS
_GOLDEN = 0.618034


class HerdRun(NamedTuple):
    """One run that a herd might make."""

    die: int
    urge: Urge
    away_from: ModelId | None = None
    heading: float = 0
    inches: float = 0
    leaves: bool = False


_RunEnds = list[tuple[float, tuple[float, bool]]]
"""The chance of each end to a run: its inches, and whether the herd has left."""


class RunSampler:
    """Samples one herd's runs, cached until the herd, or a Foe or an Area near it, changes."""

    def __init__(self) -> None:
        self._setting: object = None
        self._wanders: dict[int, list[HerdRun]] = {}

    def list_for(
        self, table: Table, animals: Sequence[Model], fallen: dict[ModelId, float]
    ) -> list[HerdRun]:
        """`RUNS` runs, all as likely. `fallen` is each human's chance to be dead by then."""
        movement = herd_speed(table, animals)
        foes = [
            each.base
            for each in table.standing
            if each.is_foe and any(distance(table, each, a) <= DIE + movement + 1 for a in animals)
        ]
        if (setting := (table.terrain, table.areas, animals, foes)) != self._setting:
            self._setting, self._wanders = setting, {}
        runs, wanders = [], self._wanders
        for die in range(1, DIE + 1):
            urge, threat = urge_of(table, animals, die)
            if urge in (Urge.WAIT, Urge.GRAZE):
                runs += [HerdRun(die, urge)] * HEADINGS
            elif urge is not Urge.WANDER:
                runs += _flights(table, animals, die, (urge, threat), fallen)
            else:
                if die not in wanders:
                    wanders[die] = _wanders(table, animals, die)
                runs += wanders[die]
        return runs


def _wanders(table: Table, animals: Sequence[Model], die: int) -> list[HerdRun]:
    runs, allowance = [], die + herd_speed(table, animals)
    run_along = cache(partial(straight_run, table, animals, allowance))
    for n in range(HEADINGS):
        heading, (inches, _) = steer(tau * (n + (die % 4 + 0.5) / 4) / HEADINGS, run_along)
        halts = _run_ends(table, animals, heading, inches)
        share = (die * HEADINGS + n) * _GOLDEN % 1
        runs.append(HerdRun(die, Urge.WANDER, None, heading, *_at_share(halts, share)))
    return runs


def _flights(
    table: Table,
    animals: Sequence[Model],
    die: int,
    first: tuple[Urge, Model | None],
    fallen: dict[ModelId, float],
) -> list[HerdRun]:
    """Returns runs from the nearest human, or the next as often as an earlier herd kills that."""
    runs: list[HerdRun] = []
    unmet, (urge, threat) = 1.0, first
    while len(runs) < HEADINGS:
        if threat is None:
            return runs + _wanders(table, animals, die)[len(runs) :]
        unmet *= fallen.get(threat.id, 0) if urge is Urge.BOLT else 0
        count = round(HEADINGS * (1 - unmet)) - len(runs)
        run_along = partial(straight_run, table, animals, die + herd_speed(table, animals))
        heading, (inches, _) = steer(bearing(threat.at, middle_of(animals)), run_along)
        halts = _run_ends(table, animals, heading, inches)
        ends = [(chance, HerdRun(die, urge, threat.id, heading, *halt)) for chance, halt in halts]
        runs += [_at_share(ends, (n + 0.5) / count) for n in range(count)]
        if len(runs) < HEADINGS:
            table = table.with_model(threat.id, whereabouts=Whereabouts.GONE)
            urge, threat = urge_of(table, animals, die)
    return runs


def _run_ends(table: Table, animals: Sequence[Model], heading: float, inches: float) -> _RunEnds:
    """Returns where a run may end. A trap or a portal may stop it, so those are simulated."""
    may_pause()
    paths = {each.id: (each.at, ahead(each.at, heading, inches)) for each in animals}
    if not (table.areas and any(area_entries(table, a, paths[a.id], Gait.RUN) for a in animals)):
        return [(1, (inches, reaches_edge(table, animals, heading, inches)))]
    halts = []
    for outcome in enumerate_outcomes(table, Travel(dict(paths), Gait.RUN)):
        legs = (e for e in outcome.events if isinstance(e, Moved) and e.gait is Gait.RUN)
        ran = sum(max(map(length, leg.paths.values())) for leg in legs)
        halts.append((outcome.chance, (ran, any(isinstance(e, HerdLeft) for e in outcome.events))))
    return sorted(halts, key=lambda each: each[1])


def _at_share(halts: Sequence[tuple[float, T]], share: float) -> T:
    for chance, halt in halts:
        if (share := share - chance) < 0:
            return halt
    return halts[-1][1]


NEAR = 0.01
"""Inches: well over any tolerance of the rules."""
_SHUFFLE = np.arange(RUNS) * 167 % RUNS
"""Pairs the runs of two herds evenly: 167 is prime to their number, and near its golden section."""
_GONE = 1e6


class Bystander(NamedTuple):
    """A Model that a herd's runs might touch."""

    id: ModelId
    base: Circle
    moved: bytes | None
    """For an animal that has run: its centre in each sample, packed so as to be compared."""

    @property
    def centres(self) -> Floats:
        if self.moved is None:
            return np.array(self.base.centre, float)
        return np.frombuffer(self.moved).reshape(RUNS, 2)

    def base_in(self, sample: int) -> Circle:
        if self.moved is None:
            return self.base
        x, y = self.centres[sample].tolist()
        return Circle((x, y), self.base.radius)


class ResolvedRuns(NamedTuple):
    """A herd's sampled runs once other bases have been allowed for."""

    runs: list[HerdRun]
    """The runs, as other bases cut them short."""
    passed: dict[ModelId, list[int]]
    """Which of them come near each bystander that any does."""
    shifts: Floats


class SampledPositions:
    """Where every base stands in each sample. It only filters: the rules judge what is near."""

    def __init__(self, table: Table) -> None:
        self._standing = table.standing
        self._moved: dict[ModelId, Floats] = {}

    def about(self, animals: Sequence[Model], runs: Sequence[HerdRun]) -> list[Bystander]:
        """The others whom any of a herd's runs might touch."""
        first, near = animals[0], []
        reach = max(dist(first.at, each.at) + each.radius for each in animals) + NEAR
        reach += max(map(attrgetter("inches"), runs))
        for each in self._standing:
            if (centres := self._moved.get(each.id)) is not None:
                if np.hypot(*(centres - first.at).T).min() <= reach + each.radius:
                    near.append(Bystander(each.id, each.base, centres.tobytes()))
            elif each.herd != first.herd and dist(first.at, each.at) <= reach + each.radius:
                near.append(Bystander(each.id, each.base, None))
        return near

    def move(self, animals: Sequence[Model], shifts: Floats) -> None:
        """Moves a herd by so much in each sample, and shuffles the samples for the next herd."""
        moved = self._moved | {each.id: each.at + shifts for each in animals}
        self._moved = {id: centres.take(_SHUFFLE, axis=0) for id, centres in moved.items()}


def resolve_runs(
    animals: Sequence[Model], runs: list[HerdRun], others: Sequence[Bystander]
) -> ResolvedRuns:
    """Cuts each sample's run short at the bases in its way."""
    may_pause()
    *_, headings, lengths, leaving = zip(*runs, strict=True)
    units, inches = units_at(np.array(headings)), np.array(lengths, float)
    bases, leaves = tuple(each.base for each in animals), np.array(leaving)
    passed, landed = _broad_phase(bases, units, inches, others)
    runs, blocked = runs.copy(), np.flatnonzero(landed.any(axis=0) & ~leaves)
    for n, near in zip(blocked.tolist(), passed.T[blocked].tolist(), strict=True):
        may_pause()
        in_the_way = tuple([each.base_in(n) for each in compress(others, near)])
        runs[n] = _cut_short(bases, runs[n], in_the_way)
        inches[n] = runs[n].inches
    met = {each.id: row.nonzero()[0].tolist() for each, row in zip(others, passed, strict=True)}
    shifts = units * inches[:, None] + _GONE * leaves[:, None]
    return ResolvedRuns(runs, {id: samples for id, samples in met.items() if samples}, shifts)


def _broad_phase(
    bases: Sequence[Circle], units: Floats, inches: Floats, others: Sequence[Bystander]
) -> tuple[Mask, Mask]:
    """For each bystander and run: whether an animal may touch it on the way, and at the end."""
    centres = np.empty((len(others), RUNS, 2))
    for row, each in zip(centres, others, strict=True):
        row[:] = each.centres
    radii = np.array([each.base.radius for each in others])[:, None]
    passed = np.zeros(centres.shape[:2], dtype=bool)
    landed, (east, south) = passed.copy(), units.T.copy()
    for base in bases:
        may_pause()
        x, y = centres[..., 0] - base.centre[0], centres[..., 1] - base.centre[1]
        along = x * east + y * south
        room = (radii + base.radius + NEAR) ** 2 - (x * south - y * east) ** 2
        passed |= (along - np.minimum(np.maximum(along, 0), inches)) ** 2 < room
        landed |= (along - inches) ** 2 < room
    return passed & (inches > 0), landed & (inches > 0)


@lru_cache(maxsize=4096)
def _cut_short(bases: tuple[Circle, ...], run: HerdRun, others: tuple[Circle, ...]) -> HerdRun:
    return run._replace(inches=short_of(bases, run.heading, run.inches, others))


_RUNS_PER_PAUSE = 12


class HerdForecast(NamedTuple):
    """One herd's sampled runs, and its chance to leave the table."""

    animals: Sequence[Model]
    middle: Point
    runs: list[HerdRun]
    """All as likely, in the order of their dice."""
    leaves: float
    six: HerdRun
    """The run of a 6, if no earlier herd gets in its way."""

    @classmethod
    def of(cls, animals: Sequence[Model], runs: list[HerdRun]) -> "HerdForecast":
        threat = runs[-HEADINGS].away_from
        sixes = [run for run in runs[-HEADINGS:] if run.away_from == threat]
        leaves = sum(map(attrgetter("leaves"), runs)) / RUNS
        return cls(animals, middle_of(animals), runs, leaves, max(sixes, key=attrgetter("inches")))


class RoundForecast(NamedTuple):
    """The forecast for every herd, and for the Characters in their way."""

    herds: dict[int, HerdForecast]
    trampled: dict[ModelId, float]
    """Each Character's chance to suffer a trampling Attack, hit or miss, if it has any."""


class HerdForecaster:
    """Computes herd forecasts. Keep one for a game: it recomputes only what has changed."""

    def __init__(self) -> None:
        self._runs: dict[int, RunSampler] = {}
        self._table: Table | None = None
        self._trample_odds: dict[tuple[ModelId, ModelId], list[float]] = {}
        self._cache: dict[Hashable, tuple[object, Any]] = {}

    def forecast(self, table: Table, ghost: Model | None = None) -> RoundForecast:
        """The forecast. `ghost` is one of the table's Models, standing where it might go."""
        if table is not self._table:
            self._table, self._trample_odds, self._cache = table, {}, {}
        if ghost:
            table, _ = standing_at(table, ghost, ghost.at)
        before, (table, bolts) = table, after_bolts(table)
        closing = (CloseUp(each.id) for each in table.standing if each.herd)
        effects = (
            effect
            for each in table.standing
            for hook in hooks_of(table, each, Hook.at_round_end)
            for effect in hook.at_round_end(table, each)
        )
        outcomes = enumerate_outcomes(table, *effects, *closing)
        table = max(outcomes, key=lambda each: each.chance).table
        may_pause()
        positions, forecast = SampledPositions(table), RoundForecast({}, {})
        forecast.trampled.update({each.id: 1 for bolt in bolts for each in bolt.tramples(before)})
        fallen: dict[ModelId, float] = {}
        for number, animals in herds_of(table).items():
            runs = self._runs.setdefault(number, RunSampler()).list_for(table, animals, fallen)
            args = animals, runs, positions.about(animals, runs)
            runs, passed, shifts = self._cached(number, resolve_runs, *args)
            positions.move(animals, shifts)
            for human in (each for each in humans(table) if each.id in passed):
                near = [runs[n] for n in passed[human.id]]
                trample = partial(self._trample, table)
                struck, killed = self._cached((number, human.id), trample, animals, near, human)
                if struck:
                    _add_chance(forecast.trampled, human.id, struck)
                    _add_chance(fallen, human.id, killed)
            may_pause()
            forecast.herds[number] = HerdForecast.of(animals, runs)
        return forecast

    def _cached(self, name: Hashable, compute: Callable[..., T], *args: object) -> T:
        """Returns `compute(*args)`, or the last result of that name for equal arguments."""
        known = self._cache.get(name)
        if not known or known[0] != args:
            known = self._cache[name] = args, compute(*args)
        answer: T = known[1]
        return answer

    def _trample(
        self, table: Table, animals: Sequence[Model], runs: Sequence[HerdRun], human: Model
    ) -> tuple[float, float]:
        """The chances that these runs bring an Attack on the human, and its death."""
        counts: dict[tuple[int, ...], int] = {}
        bases, struck, killed = tuple(each.base for each in animals), 0, 0.0
        meetings = _meetings(bases, human.base)
        for n, run in enumerate(runs):
            if n % _RUNS_PER_PAUSE == 0:
                may_pause()
            if (course := (run.heading, run.inches)) not in meetings:
                meetings[course] = _meeting(bases, *course, human.base)
            met = meetings[course]
            counts[met] = counts.get(met, 0) + 1
        for met, count in counts.items():
            may_pause()
            if odds := [each for n in met if (each := self._wound_odds(table, animals[n], human))]:
                struck += count
                killed += count * sum(reduce(_convolve, odds)[human.wounds_left :])
        return struck / RUNS, killed / RUNS

    def _wound_odds(self, table: Table, animal: Model, human: Model) -> list[float]:
        """Returns the odds of an animal's Attack, which are empty if it can make none."""
        if (pair := (animal.id, human.id)) not in self._trample_odds:
            plans = legal_plans(*standing_at(table, animal, human.at), human)
            self._trample_odds[pair] = plans[0].wound_odds if plans else []
        return self._trample_odds[pair]


@lru_cache(maxsize=64)
def _meetings(
    bases: tuple[Circle, ...], human: Circle
) -> dict[tuple[float, float], tuple[int, ...]]:
    """The cache of `_meeting` for these bases, so that they are not hashed for each run."""
    return {}


def _meeting(
    bases: tuple[Circle, ...], heading: float, inches: float, human: Circle
) -> tuple[int, ...]:
    """Which of a herd's bases run into the human's."""
    return tuple([n for n, base in enumerate(bases) if _meets(base, heading, inches, human)])


def _meets(base: Circle, heading: float, inches: float, human: Circle) -> bool:
    """Whether a run hits the human. The rules judge a graze, and a run that starts in contact."""
    x, y = human.centre[0] - base.centre[0], human.centre[1] - base.centre[1]
    east, south, touch = cos(heading), sin(heading), base.radius + human.radius
    nearest = min(max(x * east + y * south, 0), inches)
    clear = hypot(x - east * nearest, y - south * nearest) - touch
    if abs(clear) > NEAR and hypot(x, y) > touch + NEAR:
        return clear < 0
    return bool(runs_into((base.centre, ahead(base.centre, heading, inches)), base.radius, human))


def _convolve(one: list[float], other: list[float]) -> list[float]:
    """The odds of the sum of two amounts."""
    return [float(each) for each in np.convolve(one, other)]


def _add_chance(chances: dict[ModelId, float], model: ModelId, chance: float) -> None:
    chances[model] = 1 - (1 - chances.get(model, 0)) * (1 - chance)
