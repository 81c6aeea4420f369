"""The costs of thousands of straight legs at once, from barriers and Difficult ground as arrays."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import compress
from math import acos, atan2, cos, pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision import Barrier, Collider
from game.geometry.ground import NUDGE
from game.geometry.intersect import Capsule
from game.geometry.measure import ahead
from game.geometry.paths.difficult_region import merge_shapes
from game.geometry.paths.waypoints import bends_at, waypoints_at
from game.geometry.regions import ARC_ERROR, Floats, Indices, Mask, array_of, buffered, sides_for
from game.geometry.shapes import Circle, Shape
from game.geometry.terrain_pieces import Corner
from game.timeslice import may_pause

_BATCH = 20_000
"""The most pairs of a leg and a side to work on at once: enough to stay in the cache."""

_NOISE = 1e-11
"""A point this little to the right of a line is on it, so a leg in line with a side misses it."""


class EdgeCosts:
    """The legality and cost of legs for one base, among just these barriers and slow shapes."""

    def __init__(
        self, collider: Collider, barriers: Sequence[Barrier], slow: tuple[Shape, ...]
    ) -> None:
        self.collider = collider
        self.difficult = merge_shapes(slow)
        self._barriers = barriers
        self._capsules = np.vstack([np.empty((0, 5)), *map(_capsules_of, barriers)])
        straight = self._capsules[self._capsules[:, 4] == 0, :4]
        self._sides = _Sides(np.vstack((self.difficult.sides, straight)))
        corners = (corner for barrier in barriers for corner in _corners_of(barrier))
        self._corners = array_of(((*each.centre, each.radius) for each in corners), 3)
        inner = (each if isinstance(each, Circle) else each.inner_circle for each in barriers)
        self._inner_circles = array_of(((*each.centre, each.radius) for each in inner), 3)

    @cached_property
    def bends(self) -> Floats:
        """The waypoints that the barriers call for."""
        bends = (_bends_round(barrier, self.collider.radius) for barrier in self._barriers)
        return np.vstack([*bends, self._narrow_gaps(), self.border_contacts()])

    def is_open(self, points: Floats) -> Mask:
        """Which points leave the base on the table and across no barrier's outline."""
        terrain, core = self.collider.ground.terrain, self.collider.core_radius
        margins = np.minimum(points, (terrain.width, terrain.height) - points)
        open_: Mask = margins.min(axis=1) >= core
        for batch in _batches(np.arange(len(points)), len(self._capsules)):
            may_pause()
            x, y = _to_capsules(points[batch], self._capsules)
            open_[batch] &= (x * x + y * y >= (self._capsules[:, 4] + core) ** 2).all(axis=1)
        return open_

    def costs(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        """The cost of each leg between open points, or infinity where it is not legal."""
        costs, left = np.full(len(starts), np.inf), np.arange(len(starts))
        width = max(self._sides.count, len(self._corners))
        if len(self._inner_circles) and len(left) * width > _BATCH:
            # Most long legs run through the middle of something, which is far quicker to tell.
            batches = _batches(left, len(self._inner_circles))
            shut = [self._hits_inner_circle(starts.take(b, 0), ends.take(b, 0)) for b in batches]
            left = left[~np.concatenate(shut)]
        for b in _batches(left, width):
            costs[b] = self._batch_costs(starts.take(b, 0), ends.take(b, 0), ends_slow[b])
        return costs

    def _hits_inner_circle(self, starts: Floats, ends: Floats) -> Mask:
        """Which legs are sure to be illegal, since they reach a barrier's inner circle."""
        may_pause()
        legs = _Legs(starts, ends)
        return legs.passing_near(self._inner_circles, 0.9 * self.collider.core_radius)

    def _batch_costs(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        may_pause()
        legs = _Legs(starts, ends)
        side, leg, share = self._sides.cuts(legs)
        # Each way out of the region adds the share before it, and each way in takes that off.
        share[side >= len(self.difficult.sides)] = np.inf
        costs: Floats = legs.inches * (1 + ends_slow + np.bincount(leg, share, len(starts)))
        if len(self._corners):
            costs[legs.passing_near(self._corners, self.collider.core_radius)] = np.inf
        return costs

    def border_contacts(self) -> Floats:
        """Waypoints where the border of Difficult ground runs into a barrier or off the table."""
        border, inches = self.difficult.border, 1.005 * self.collider.radius + NUDGE
        is_near = self.difficult.is_near_barrier
        rims = [_rim(each, inches) for each in self._barriers if is_near(each, inches + NUDGE)]
        rims.append(shapely.box(*self.collider.bounds).exterior)
        met = list(compress(rims, shapely.intersects(border, rims)))
        return waypoints_at(shapely.get_coordinates(shapely.intersection(border, met)))

    def _narrow_gaps(self) -> Floats:
        """Points either side of each gap so tight that the bends beside it would shut it."""
        if not len(self._corners):
            return waypoints_at([])
        w, h = self.collider.ground.terrain.width, self.collider.ground.terrain.height
        table_edges = [(0, 0, w, 0, 0), (w, 0, w, h, 0), (w, h, 0, h, 0), (0, h, 0, 0, 0)]
        capsules = np.vstack((self._capsules, table_edges))
        x, y = _to_capsules(self._corners, capsules)
        apart = np.sqrt(x * x + y * y)
        slack = apart - self._corners[:, 2, None] - capsules[:, 4] - 2 * self.collider.radius
        points = []
        is_narrow = (slack > -NUDGE) & (slack < 3 * ARC_ERROR) & (apart > 0)
        for corner, capsule in np.argwhere(is_narrow):
            heading = atan2(y[corner, capsule], x[corner, capsule])
            px, py, radius = self._corners[corner]
            inches = radius + self.collider.radius + slack[corner, capsule] / 2
            middle = ahead((px, py), heading, inches)
            points += [ahead(middle, heading + pi / 2, way) for way in (-0.25, 0.25)]
        return waypoints_at(points)


class _Legs:
    """Straight legs, each with some length, one to a column.

    A point is (x, y, 1) and a line is (a, b, c), so their product is how far right of it it is.
    """

    def __init__(self, starts: Floats, ends: Floats) -> None:
        self.points: Floats = np.ones((2, 3, len(starts)))
        self.points[0, :2], self.points[1, :2] = starts.T, ends.T
        x, y = self.points[0, :2]
        run, rise = self.points[1, :2] - self.points[0, :2]
        self.inches: Floats = np.sqrt(run * run + rise * rise)
        ux, uy = run / self.inches, rise / self.inches
        self.lines: Floats = np.array((-uy, ux, uy * x - ux * y))

    def passing_near(self, circles: Floats, radius: float) -> Mask:
        """Which legs come within `radius` of a circle somewhere between their ends."""
        centres, (a, b, c), (x, y, _) = circles[:, :2], self.lines, self.points[0]
        across, along = centres @ self.lines[:2], centres @ np.array((b, -a))
        across += c
        along -= b * x - a * y
        near = np.abs(across, out=across) < circles[:, 2:] + radius
        passing: Mask = (near & (along > 0) & (along < self.inches)).any(axis=0)
        return passing


class _Sides:
    """Straight sides, one to a row, with points and lines written as for `_Legs`."""

    def __init__(self, sides: Floats) -> None:
        self.count = len(sides)
        self._points = np.ones((2, len(sides), 3))
        self._points[0, :, :2], self._points[1, :, :2] = sides[:, :2], sides[:, 2:]
        ax, ay, bx, by = sides.T
        self._lines = np.array((ay - by, bx - ax, ax * by - ay * bx)).T

    def cuts(self, legs: _Legs) -> tuple[Indices, Indices, Floats]:
        """Each crossing: the side, the leg, and the share of the leg before it.

        The share is negative if the leg crosses from the side's left to its right.
        """
        offsets = self._lines @ legs.points
        ends, corners = offsets > _NOISE, self._points @ legs.lines > _NOISE
        found = ((ends[0] != ends[1]) & (corners[0] != corners[1])).ravel().nonzero()[0]
        before, after = offsets[0].ravel()[found], offsets[1].ravel()[found]
        side = found // max(1, len(legs.inches))
        return side, found - side * len(legs.inches), before / np.abs(before - after)


def _corners_of(barrier: Barrier) -> list[Corner]:
    if isinstance(barrier, Circle):
        return [Corner(barrier.centre, barrier.radius)]
    return barrier.corners


def _batches(legs: Indices, width: int) -> list[Indices]:
    """Splits legs into batches small enough to test against `width` other things at once."""
    size = max(1, _BATCH // max(1, width))
    return [legs[at : at + size] for at in range(0, len(legs), size)]


def distances_to_capsules(points: Floats, capsules: Floats) -> Floats:
    """The distance from each point to each capsule's segment."""
    x, y = _to_capsules(points, capsules)
    inches: Floats = np.sqrt(x * x + y * y)
    return inches


def _to_capsules(points: Floats, capsules: Floats) -> tuple[Floats, Floats]:
    """The vector from each point to the nearest point of each capsule's segment."""
    ax, ay, bx, by, _ = capsules.T
    sx, sy = bx - ax, by - ay
    x, y = points[:, 0, None] - ax, points[:, 1, None] - ay
    share = ((x * sx + y * sy) / np.maximum(sx * sx + sy * sy, 1e-18)).clip(0, 1)
    return sx * share - x, sy * share - y


@lru_cache(maxsize=1024)
def _capsules_of(barrier: Barrier) -> Floats:
    capsules = [Capsule.of(barrier)] if isinstance(barrier, Circle) else barrier.capsules
    return array_of(((*a, *b, width) for a, b, width in capsules), 5)


@lru_cache(maxsize=1024)
def _bends_round(barrier: Barrier, radius: float) -> Floats:
    return np.vstack([_bends(corner, radius) for corner in _corners_of(barrier)])


@lru_cache(maxsize=1024)
def _rim(barrier: Barrier, inches: float) -> BaseGeometry:
    shape = barrier if isinstance(barrier, Circle) else barrier.piece.shape
    return buffered(shape, inches).boundary


def _bends(corner: Corner, radius: float) -> Floats:
    """The corners of a polygon drawn round the arc on which a base passes."""
    middle, turn = 0.0, tau
    if corner.sides:
        (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
        middle, turn = atan2(-ay - by, -ax - bx), pi - acos(max(-1, min(1, ax * bx + ay * by)))
    radius += corner.radius
    sides = sides_for(radius, turn) if turn > 1e-6 else 0
    headings = [middle + turn * ((at + 0.5) / sides - 0.5) for at in range(sides)]
    points = [ahead(corner.centre, heading, radius / cos(turn / sides / 2)) for heading in headings]
    return bends_at(points, [ahead((0, 0), heading, 1) for heading in headings])
