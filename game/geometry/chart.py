"""Some of the table as arrays, so that thousands of straight legs can be priced at once."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from math import acos, atan2, cos, pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.curves import Stroke
from game.geometry.footprints import Corner
from game.geometry.ground import HAIR
from game.geometry.measure import ahead
from game.geometry.mire import mire_of
from game.geometry.pauses import may_pause
from game.geometry.regions import (
    BULGE,
    Floats,
    Mask,
    Places,
    distances,
    sides_for,
    table_of,
    widened,
)
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Shape
from game.geometry.waypoints import bends_at, waypoints_at

_BATCH = 20_000
"""The most pairs of a leg and a side to work on at once: enough to stay in the cache."""

_NOISE = 1e-11
"""A point this little to the right of a line is on it, so a leg in line with a side misses it."""


class Chart:
    """What a base has to reckon with, if only these barriers and Difficult shapes existed."""

    def __init__(self, room: Room, barriers: Sequence[Barrier], slow: tuple[Shape, ...]) -> None:
        self.room = room
        self.mire = mire_of(slow)
        self._barriers = barriers
        self._strokes = np.vstack([np.empty((0, 5)), *map(_strokes_of, barriers)])
        self._sides = _Sides(
            np.vstack((self.mire.sides, self._strokes[self._strokes[:, 4] == 0, :4]))
        )
        self._posts = table_of(
            ((*c.centre, c.radius) for barrier in barriers for c in _corners_of(barrier)), 3
        )
        hearts = (each if isinstance(each, Circle) else each.heart for each in barriers)
        self._hearts = table_of(((*each.centre, each.radius) for each in hearts), 3)

    @cached_property
    def bends(self) -> Floats:
        """The waypoints that the barriers call for."""
        bends = (_bends_round(barrier, self.room.radius) for barrier in self._barriers)
        return np.vstack([*bends, self._straits(), self.nooks()])

    def is_vacant(self, points: Floats) -> Mask:
        """Where the base is on no friend."""
        friends = table_of(((*each.centre, each.radius) for each in self.room.friends), 3)
        vacant: Mask = np.all(distances(points, friends) >= friends[:, 2] + self.room.core, axis=1)
        return vacant

    def is_open(self, points: Floats) -> Mask:
        """Where the base is on the table and crosses no barrier's outline."""
        terrain, core = self.room.ground.terrain, self.room.core
        x, y = points.T
        open_: Mask = (np.minimum(x, terrain.width - x) >= core) & (
            np.minimum(y, terrain.height - y) >= core
        )
        for batch in _batches(np.arange(len(points)), len(self._strokes)):
            may_pause()
            x, y = _to_strokes(points[batch], self._strokes)
            open_[batch] &= (x * x + y * y >= (self._strokes[:, 4] + core) ** 2).all(axis=1)
        return open_

    def prices(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        """The price of each leg between open points, or infinity where it is not legal."""
        prices, left = np.full(len(starts), np.inf), np.arange(len(starts))
        width = max(self._sides.count, len(self._posts))
        if len(self._hearts) and len(left) * width > _BATCH:
            # Most long legs run through the thick of something, which is far quicker to tell.
            batches = _batches(left, len(self._hearts))
            shut = [self._plunge(starts.take(b, 0), ends.take(b, 0)) for b in batches]
            left = left[~np.concatenate(shut)]
        for b in _batches(left, width):
            prices[b] = self._prices(starts.take(b, 0), ends.take(b, 0), ends_slow[b])
        return prices

    def _plunge(self, starts: Floats, ends: Floats) -> Mask:
        """Which legs are sure to be illegal, since they reach the heart of a barrier."""
        may_pause()
        return _Legs(starts, ends).brushing(self._hearts, 0.9 * self.room.core)

    def _prices(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        may_pause()
        legs = _Legs(starts, ends)
        side, leg, share = self._sides.cuts(legs)
        # Each way out of the mire adds the share before it, and each way in takes that off.
        share[side >= len(self.mire.sides)] = np.inf
        prices: Floats = legs.inches * (1 + ends_slow + np.bincount(leg, share, len(starts)))
        if len(self._posts):
            prices[legs.brushing(self._posts, self.room.core)] = np.inf
        return prices

    def nooks(self) -> Floats:
        """Where the shore runs into a barrier or off the table."""
        shore, berth = self.mire.shore, 1.005 * self.room.radius + HAIR
        rims = [_rim(each, berth) for each in self._barriers if self._is_by_the_mire(each, berth)]
        rims.append(shapely.box(*self.room.bounds).exterior)
        met = [
            rim for rim, meets in zip(rims, shapely.intersects(shore, rims), strict=True) if meets
        ]
        return waypoints_at(
            shapely.get_coordinates(shapely.intersection(shore, met)) if met else []
        )

    def _is_by_the_mire(self, barrier: Barrier, inches: float) -> bool:
        bound = barrier if isinstance(barrier, Circle) else barrier.bound
        return self.mire.is_near(bound.centre, bound.radius + inches + HAIR)

    def _straits(self) -> Floats:
        """Points either side of each gap so tight that the bends beside it would shut it."""
        if not len(self._posts):
            return waypoints_at([])
        w, h = self.room.ground.terrain.width, self.room.ground.terrain.height
        frame = [(0, 0, w, 0, 0), (w, 0, w, h, 0), (w, h, 0, h, 0), (0, h, 0, 0, 0)]
        strokes = np.vstack((self._strokes, frame))
        x, y = _to_strokes(self._posts, strokes)
        apart = np.sqrt(x * x + y * y)
        slack = apart - self._posts[:, 2, None] - strokes[:, 4] - 2 * self.room.radius
        points = []
        for post, stroke in np.argwhere((slack > -HAIR) & (slack < 3 * BULGE) & (apart > 0)):
            heading = atan2(y[post, stroke], x[post, stroke])
            px, py, radius = self._posts[post]
            middle = ahead((px, py), heading, radius + self.room.radius + slack[post, stroke] / 2)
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

    def brushing(self, circles: Floats, radius: float) -> Mask:
        """Which come within `radius` of a circle somewhere between their ends."""
        centres, (a, b, c), (x, y, _) = circles[:, :2], self.lines, self.points[0]
        across, along = centres @ self.lines[:2], centres @ np.array((b, -a))
        across += c
        along -= b * x - a * y
        near = np.abs(across, out=across) < circles[:, 2:] + radius
        brushing: Mask = (near & (along > 0) & (along < self.inches)).any(axis=0)
        return brushing


class _Sides:
    """Straight sides, one to a row, with points and lines written as for `_Legs`."""

    def __init__(self, sides: Floats) -> None:
        self.count = len(sides)
        self._points = np.ones((2, len(sides), 3))
        self._points[0, :, :2], self._points[1, :, :2] = sides[:, :2], sides[:, 2:]
        ax, ay, bx, by = sides.T
        self._lines = np.array((ay - by, bx - ax, ax * by - ay * bx)).T

    def cuts(self, legs: _Legs) -> tuple[Places, Places, Floats]:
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


def _batches(legs: Places, width: int) -> list[Places]:
    """So many at a time as can be set against `width` other things."""
    size = max(1, _BATCH // max(1, width))
    return [legs[at : at + size] for at in range(0, len(legs), size)]


def distances_to_strokes(points: Floats, strokes: Floats) -> Floats:
    """From each point to each stroke's segment."""
    x, y = _to_strokes(points, strokes)
    inches: Floats = np.sqrt(x * x + y * y)
    return inches


def _to_strokes(points: Floats, strokes: Floats) -> tuple[Floats, Floats]:
    """The way from each point to the nearest point of each stroke's segment."""
    ax, ay, bx, by, _ = strokes.T
    sx, sy = bx - ax, by - ay
    x, y = points[:, 0, None] - ax, points[:, 1, None] - ay
    share = ((x * sx + y * sy) / np.maximum(sx * sx + sy * sy, 1e-18)).clip(0, 1)
    return sx * share - x, sy * share - y


@lru_cache(maxsize=1024)
def _strokes_of(barrier: Barrier) -> Floats:
    strokes = [Stroke.of(barrier)] if isinstance(barrier, Circle) else barrier.strokes
    return table_of(((*a, *b, width) for a, b, width in strokes), 5)


@lru_cache(maxsize=1024)
def _bends_round(barrier: Barrier, radius: float) -> Floats:
    return np.vstack([_bends(corner, radius) for corner in _corners_of(barrier)])


@lru_cache(maxsize=1024)
def _rim(barrier: Barrier, inches: float) -> BaseGeometry:
    return widened(barrier if isinstance(barrier, Circle) else barrier.piece.shape, inches).boundary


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
