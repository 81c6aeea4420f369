"""Some of the table as arrays, so that thousands of straight legs can be priced at once."""

from collections.abc import Sequence
from functools import lru_cache
from math import acos, atan2, cos, pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.curves import Stroke
from game.geometry.detours import corners_of
from game.geometry.footprints import Corner
from game.geometry.ground import HAIR
from game.geometry.measure import ahead
from game.geometry.mire import mire_of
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

_BATCH = 15_000
"""The most pairs of a leg and a side to work on at once: enough to stay in the cache."""


class Chart:
    """What a base has to reckon with, if only these barriers and Difficult shapes existed."""

    def __init__(self, room: Room, barriers: Sequence[Barrier], slow: tuple[Shape, ...]) -> None:
        self.room = room
        self.mire = mire_of(slow)
        parts = [_taken_apart(barrier, room.radius) for barrier in barriers]
        self._strokes = np.vstack([np.empty((0, 5)), *(strokes for strokes, _, _ in parts)])
        self._walls = self._strokes[self._strokes[:, 4] == 0, :4]
        self._posts = table_of(
            ((*c.centre, c.radius) for barrier in barriers for c in corners_of(barrier)), 3
        )
        nooks = self._nooks([rim for _, _, rim in parts])
        self.bends = np.vstack([*(bends for _, bends, _ in parts), self._straits(), nooks])
        """The waypoints that the barriers call for."""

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
        if len(self._strokes):
            x, y = _to_strokes(points, self._strokes)
            open_ &= (x * x + y * y >= (self._strokes[:, 4] + core) ** 2).all(axis=1)
        return open_

    def prices(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        """The price of each leg between open points, or infinity where it is not legal."""
        size = max(1, _BATCH // max(1, len(self._strokes), len(self.mire.sides)))
        batches = [slice(at, at + size) for at in range(0, len(starts) + 1, size)]
        return np.concatenate([self._prices(starts[b], ends[b], ends_slow[b]) for b in batches])

    def _prices(self, starts: Floats, ends: Floats, ends_slow: Mask) -> Floats:
        legs = _Legs(starts, ends)
        # Each way out of the mire adds the inches before it, and each way in takes them off.
        leg, inches, leaving = legs.cuts(self.mire.sides)
        slow = np.bincount(leg, np.where(leaving, inches, -inches), minlength=len(starts))
        prices: Floats = legs.inches * (1 + ends_slow) + slow
        if len(self._walls):
            prices[legs.cuts(self._walls)[0]] = np.inf
        if len(self._posts):
            prices[legs.brushing(self._posts, self.room.core)] = np.inf
        return prices

    def _nooks(self, rims: list[BaseGeometry]) -> Floats:
        """Where the shore runs into a barrier or off the table."""
        shore = self.mire.shore
        rims = [*rims, shapely.box(*self.room.bounds).exterior]
        met = [
            rim for rim, meets in zip(rims, shapely.intersects(shore, rims), strict=True) if meets
        ]
        points = shapely.get_coordinates(shapely.intersection(shore, met))
        return waypoints_at(points)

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
    """Straight legs, each with some length."""

    def __init__(self, starts: Floats, ends: Floats) -> None:
        self._x, self._y = starts.T
        x, y = (ends - starts).T
        self.inches: Floats = np.sqrt(x * x + y * y)
        self._ux, self._uy = x / self.inches, y / self.inches
        self._lines = np.array((-self._uy, self._ux)).T
        self._offsets = (self._ux * self._y - self._uy * self._x)[:, None]

    def cuts(self, sides: Floats) -> tuple[Places, Floats, Mask]:
        """Each crossing of a side: which leg, how far along it, and whether from right to left."""
        before, after = self._lines @ sides[:, :2].T, self._lines @ sides[:, 2:].T
        found = np.flatnonzero((before > self._offsets) != (after > self._offsets))
        leg, side = np.divmod(found, max(1, len(sides)))
        one, other = before.ravel()[found], after.ravel()[found]
        share = (one - self._offsets[leg, 0]) / (one - other)
        ax, ay, bx, by = sides[side].T
        inches = self._along(leg, ax + (bx - ax) * share, ay + (by - ay) * share)
        real = (inches > 0) & (inches < self.inches[leg])
        return leg[real], inches[real], (one < other)[real]

    def brushing(self, circles: Floats, radius: float) -> Places:
        """The legs that come within `radius` of a circle somewhere between their ends."""
        across = np.abs(self._lines @ circles[:, :2].T - self._offsets)
        leg, circle = np.divmod(np.flatnonzero(across < circles[:, 2] + radius), len(circles))
        inches = self._along(leg, circles[circle, 0], circles[circle, 1])
        brushing: Places = leg[(inches > 0) & (inches < self.inches[leg])]
        return brushing

    def _along(self, leg: Places, x: Floats, y: Floats) -> Floats:
        inches: Floats = (x - self._x[leg]) * self._ux[leg] + (y - self._y[leg]) * self._uy[leg]
        return inches


def _to_strokes(points: Floats, strokes: Floats) -> tuple[Floats, Floats]:
    """The way from each point to the nearest point of each stroke's segment."""
    ax, ay, bx, by, _ = strokes.T
    sx, sy = bx - ax, by - ay
    x, y = points[:, 0, None] - ax, points[:, 1, None] - ay
    share = ((x * sx + y * sy) / np.maximum(sx * sx + sy * sy, 1e-18)).clip(0, 1)
    return sx * share - x, sy * share - y


@lru_cache(maxsize=1024)
def _taken_apart(barrier: Barrier, radius: float) -> tuple[Floats, Floats, BaseGeometry]:
    """A barrier's strokes, and the bends and a line just clear of it for a base of that radius."""
    strokes = [Stroke.of(barrier)] if isinstance(barrier, Circle) else barrier.strokes
    bends = np.vstack([_bends(corner, radius) for corner in corners_of(barrier)])
    shape = barrier if isinstance(barrier, Circle) else barrier.piece.shape
    rim = widened(shape, 1.005 * radius + HAIR).boundary
    return table_of(((*a, *b, width) for a, b, width in strokes), 5), bends, rim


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
