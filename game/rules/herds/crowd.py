"""Where every base stands in each of the forecast's futures, and which of them a run meets.

It only sifts: the rules judge what it finds near.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress
from math import dist
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from game.geometry import Circle
from game.geometry.regions import Floats, Mask
from game.geometry.vectors import units_at
from game.model.models import Model
from game.model.table import Table
from game.model.terms import ModelId
from game.rules.herds.course import short_of
from game.rules.herds.runs import RUNS, Run
from game.rules.piecemeal import Work

NEAR = 0.01
"""Inches: well over any tolerance of the rules."""
_SHUFFLE = np.arange(RUNS) * 167 % RUNS
"""Pairs the runs of two herds evenly: 167 is prime to their number, and near its golden section."""
_GONE = 1e6


class Bystander(NamedTuple):
    id: ModelId
    base: Circle
    moved: bytes | None
    """For an animal that has run: its centre in each future, packed so as to be compared."""

    @property
    def centres(self) -> Floats:
        if self.moved is None:
            return np.array(self.base.centre, float)
        return np.frombuffer(self.moved).reshape(RUNS, 2)

    def base_in(self, future: int) -> Circle:
        if self.moved is None:
            return self.base
        x, y = self.centres[future].tolist()
        return Circle((x, y), self.base.radius)


class Drive(NamedTuple):
    runs: list[Run]
    """As other bases cut them short."""
    passed: dict[ModelId, list[int]]
    """Which of them come near each bystander that any does."""
    shifts: Floats


class Crowd:
    def __init__(self, table: Table) -> None:
        self._standing = table.standing
        self._moved: dict[ModelId, Floats] = {}

    def about(self, animals: Sequence[Model], runs: Sequence[Run]) -> list[Bystander]:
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
        """By so much in each future. The futures are then dealt afresh for the next herd."""
        moved = self._moved | {each.id: each.at + shifts for each in animals}
        self._moved = {id: centres.take(_SHUFFLE, axis=0) for id, centres in moved.items()}


def drive(animals: Sequence[Model], runs: list[Run], others: Sequence[Bystander]) -> Work[Drive]:
    """One run for each future."""
    yield
    *_, headings, lengths, leaving = zip(*runs, strict=True)
    units, inches = units_at(np.array(headings)), np.array(lengths, float)
    bases, leaves = tuple(each.base for each in animals), np.array(leaving)
    passed, landed = yield from _sift(bases, units, inches, others)
    runs, blocked = runs.copy(), np.flatnonzero(landed.any(axis=0) & ~leaves)
    for n, near in zip(blocked.tolist(), passed.T[blocked].tolist(), strict=True):
        yield
        in_the_way = tuple([each.base_in(n) for each in compress(others, near)])
        runs[n] = _cut_short(bases, runs[n], in_the_way)
        inches[n] = runs[n].inches
    met = {each.id: row.nonzero()[0].tolist() for each, row in zip(others, passed, strict=True)}
    shifts = units * inches[:, None] + _GONE * leaves[:, None]
    return Drive(runs, {id: futures for id, futures in met.items() if futures}, shifts)


def _sift(
    bases: Sequence[Circle], units: Floats, inches: Floats, others: Sequence[Bystander]
) -> Work[tuple[Mask, Mask]]:
    """For each bystander and run: whether an animal may touch it on the way, and at the end."""
    centres = np.empty((len(others), RUNS, 2))
    for row, each in zip(centres, others, strict=True):
        row[:] = each.centres
    radii = np.array([each.base.radius for each in others])[:, None]
    passed = np.zeros(centres.shape[:2], dtype=bool)
    landed, (east, south) = passed.copy(), units.T.copy()
    for base in bases:
        yield
        x, y = centres[..., 0] - base.centre[0], centres[..., 1] - base.centre[1]
        along = x * east + y * south
        room = (radii + base.radius + NEAR) ** 2 - (x * south - y * east) ** 2
        passed |= (along - np.minimum(np.maximum(along, 0), inches)) ** 2 < room
        landed |= (along - inches) ** 2 < room
    return passed & (inches > 0), landed & (inches > 0)


@lru_cache(maxsize=4096)
def _cut_short(bases: tuple[Circle, ...], run: Run, others: tuple[Circle, ...]) -> Run:
    return run._replace(inches=short_of(bases, run.heading, run.inches, others))
