"""The search for cheapest paths among cliffs (E3), on a visibility graph costed only as needed.

A climb costs the same wherever a cliff is crossed, so a path crosses one straight. It bends only
round cliffs, walls, bases and Difficult ground, and where a cliff changes height.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush
from itertools import count
from math import ceil, cos, dist, inf, pi, sin, sqrt, tau
from typing import NamedTuple

import numpy as np

from game.geometry.heights.collider import HeightCollider
from game.geometry.heights.relief import Relief
from game.geometry.regions import Floats, array_of, point_of
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import SLOWING, Corner, Footprint, Kind
from game.timeslice import may_pause

_ARC_ERROR = 0.005
_SLOW_MARGIN = 0.005
"""How far outside Difficult ground a path goes round it."""

_Row = tuple[float, float, float, float, float]
"""A waypoint: x and y, a unit normal, and the limit on the cosine between that and a leg."""


class Arrival(NamedTuple):
    """The cheapest path to a waypoint, and the ways in which it can go on."""

    path: Path
    cost: float
    normal: Point = (0.0, 0.0)
    limit: float = 1.0
    """The limit on the cosine between the normal and the next leg."""


class ClimbSearch:
    """A* from a legal start, among the paths that cost less than `limit`."""

    def __init__(
        self, collider: HeightCollider, start: Point, goal: Circle | None, limit: float
    ) -> None:
        self._collider, self._start, self._goal, self._limit = collider, start, goal, limit
        is_slowed, radius = bool(collider.slowed_by), collider.radius
        areas = (Footprint(each, 0) for each in collider.ground.areas)
        moving = [
            *(_round_base(each, radius) for each in collider.obstacles),
            *(array_of(_round_piece(each, radius, is_slowed), 5) for each in areas),
        ]
        rows = np.vstack([_fixed_waypoints(collider.relief, radius, is_slowed), *moving])
        to_go = np.zeros(len(rows))
        if goal:
            to_go = np.maximum(np.hypot(*(rows[:, :2] - goal.centre).T) - goal.radius, 0)
        left, top, right, bottom = collider.bounds
        x, y = rows[:, 0], rows[:, 1]
        kept = (left <= x) & (x <= right) & (top <= y) & (y <= bottom)
        kept &= np.hypot(x - start[0], y - start[1]) + to_go < limit
        self._rows, self._to_go = rows[kept], to_go[kept]
        self._is_open = np.ones(len(self._rows), dtype=np.bool_)
        self._queue: list[tuple[float, int, Arrival, int, Iterator[tuple[float, int]] | None]] = []
        """By lower bound: a path to a waypoint, or a path to try it from and its other legs."""
        self._tie_breakers = count()

    def arrivals(self) -> Iterator[Arrival]:
        """The start and then each waypoint reached, the most promising first."""
        yield (first := Arrival((self._start,), 0.0))
        self._queue_next(first, self._legs_from(first))
        while self._queue and self._queue[0][0] < self._limit:
            may_pause()
            _, _, arrival, at, others = heappop(self._queue)
            if others is not None:
                self._try(arrival, at)
                self._queue_next(arrival, others)
            elif self._is_open[at]:
                self._is_open[at] = False
                yield arrival
                self._queue_next(arrival, self._legs_from(arrival))

    def cheapest(self, ends_from: Callable[[Point], Iterable[Point]]) -> Path | None:
        """The cheapest path whose last leg goes from a waypoint to one of the ends for it."""
        best = None
        for arrival in self.arrivals():
            here = arrival.path[-1]
            (x, y), (nx, ny) = here, arrival.normal
            for end in sorted(ends_from(here), key=lambda each: dist(here, each)):
                inches = dist(here, end)
                if arrival.cost + inches >= self._limit:
                    break
                if abs((end[0] - x) * nx + (end[1] - y) * ny) <= arrival.limit * inches + 0.02:
                    cost = arrival.cost + self._leg_cost(here, end)
                    if cost < self._limit:
                        best, self._limit = (*arrival.path, end), cost
        return best

    def _legs_from(self, arrival: Arrival) -> Iterator[tuple[float, int]]:
        """The waypoints that a path could go on to, each with a lower bound, the least first."""
        rows = self._rows
        x, y = (rows[:, :2] - arrival.path[-1]).T
        inches = np.hypot(x, y)
        least = (arrival.cost + inches + self._to_go).round(9)
        kept = self._is_open & (least < self._limit)
        kept &= np.abs(x * rows[:, 2] + y * rows[:, 3]) <= rows[:, 4] * inches + 0.02
        kept &= (
            np.abs(x * arrival.normal[0] + y * arrival.normal[1]) <= arrival.limit * inches + 0.02
        )
        found = np.flatnonzero(kept)
        found = found[least[found].argsort(kind="stable")]
        return zip(least[found].tolist(), found.tolist(), strict=True)

    def _queue_next(self, arrival: Arrival, legs: Iterator[tuple[float, int]]) -> None:
        for least, at in legs:
            if self._is_open[at]:
                heappush(self._queue, (least, next(self._tie_breakers), arrival, at, legs))
                return

    def _try(self, arrival: Arrival, at: int) -> None:
        if self._is_open[at]:
            row = self._rows[at]
            point = point_of(row)
            cost = arrival.cost + self._leg_cost(arrival.path[-1], point)
            if (least := round(cost + float(self._to_go[at]), 9)) < self._limit:
                onward = Arrival((*arrival.path, point), cost, point_of(row[2:]), float(row[4]))
                heappush(self._queue, (least, next(self._tie_breakers), onward, at, None))

    def _leg_cost(self, a: Point, b: Point) -> float:
        if self._collider.barriers(a, b):
            return inf
        cost, climbs = self._collider.cost_and_climbs((a, b))
        return inf if climbs and not self._collider.can_climb else cost


@lru_cache(maxsize=16)
def _fixed_waypoints(relief: Relief, radius: float, is_slowed: bool) -> Floats:
    pieces = (Footprint(each, 0) for each in relief.walled.pieces)
    rows = [row for each in pieces for row in _round_piece(each, radius, is_slowed)]
    return array_of([*rows, *((*point, 0.0, 0.0, 1.0) for point in relief.junctions)], 5)


@lru_cache(maxsize=256)
def _round_base(base: Circle, radius: float) -> Floats:
    return array_of(_round_corner(Corner(base.centre, base.radius), radius), 5)


def _round_piece(footprint: Footprint, radius: float, is_slowed: bool) -> Iterator[_Row]:
    piece = footprint.piece
    if Kind.IMPASSABLE in piece.kinds:
        for corner in footprint.corners:
            yield from _round_corner(corner, radius)
    elif is_slowed and any(kind in SLOWING for kind in piece.kinds):
        for corner in footprint.corners:
            yield from _past_corner(corner) if corner.sides else _round_corner(corner, _SLOW_MARGIN)


def _round_corner(corner: Corner, radius: float) -> Iterator[_Row]:
    """The vertices of a polygon just outside the arc that a base makes round a corner."""
    (x, y), reach = corner.centre, corner.radius + radius
    sides = max(8, ceil(pi * sqrt(reach / (2 * _ARC_ERROR))))
    reach, limit = reach / cos(pi / sides), sin(pi / sides) + 0.001
    for heading in (tau * n / sides for n in range(sides)):
        nx, ny = cos(heading), sin(heading)
        if all(nx * ux + ny * uy <= limit for ux, uy in corner.sides):
            yield x + reach * nx, y + reach * ny, nx, ny, limit


def _past_corner(corner: Corner) -> Iterator[_Row]:
    (x, y), (ax, ay), (bx, by) = corner.centre, corner.sides[0], corner.sides[-1]
    if (spread := dist((ax, ay), (-bx, -by))) > 1e-6:
        nx, ny = -(ax + bx) / spread, -(ay + by) / spread
        yield x + _SLOW_MARGIN * nx, y + _SLOW_MARGIN * ny, nx, ny, spread / 2 + 0.01
