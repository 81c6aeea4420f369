"""Some of the table as arrays, so that thousands of straight legs can be priced at once."""

from collections.abc import Sequence
from functools import lru_cache
from math import acos, atan2, cos, pi, tau
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.curves import Stroke
from game.geometry.detours import corners_of
from game.geometry.footprints import Corner
from game.geometry.ground import HAIR
from game.geometry.measure import TOLERANCE, ahead
from game.geometry.regions import BULGE, Floats, distances, region_of, sides_for, sides_of, table_of
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Point, Shape

Mask = NDArray[np.bool_]
Places = NDArray[np.intp]

FINEST = 1 / 16
"""The least spacing of gates."""

_BATCH = 60_000
"""The most pairs of a leg and a side to work on at once: enough to stay in the cache."""


class Mire(NamedTuple):
    """Difficult pieces merged into one region, and the gates where a path may bend on its border."""

    region: BaseGeometry
    border: BaseGeometry
    sides: Floats
    gates: Floats
    """Points a hair outside the border."""
    ranks: Floats
    """For each gate, the widest spacing that keeps it. Corners are always kept."""


@lru_cache(maxsize=256)
def mire_of(shapes: tuple[Shape, ...]) -> Mire:
    merged = shapely.union_all([region_of(shape) for shape in shapes])
    # A little larger, since the outline itself is Difficult and seams are not paths.
    region = merged.buffer(TOLERANCE / pi, join_style="mitre")
    shapely.prepare(region)
    banks = sides_of(merged.buffer(HAIR, join_style="mitre"))
    spans = banks[:, 2:] - banks[:, :2]
    counts = np.ceil(np.sqrt((spans * spans).sum(axis=1)) / FINEST).astype(np.intp)
    bank, step = spread(counts)
    gates = banks[bank, :2] + spans[bank] * (step / counts[bank])[:, None]
    ranks = np.where(step, (step & -step) * FINEST, np.inf)
    return Mire(region, region.boundary, sides_of(region), gates, ranks)


class Chart:
    """What a base has to reckon with, if only these barriers and Difficult shapes existed."""

    def __init__(self, room: Room, barriers: Sequence[Barrier], slow: tuple[Shape, ...]) -> None:
        self.room = room
        self.mire = mire_of(slow)
        parts = [_taken_apart(barrier, room.radius) for barrier in barriers]
        self._strokes = np.vstack([np.empty((0, 5)), *(strokes for strokes, _ in parts)])
        self._walls = self._strokes[self._strokes[:, 4] == 0, :4]
        self._posts = table_of(
            ((*c.centre, c.radius) for barrier in barriers for c in corners_of(barrier)), 3
        )
        self.bends = np.vstack([np.empty((0, 4)), *(bends for _, bends in parts), self._straits()])
        """Points round each corner, and the outward normal that a taut path is square to there."""

    def is_slow(self, points: Floats) -> Mask:
        slow: Mask = shapely.contains_xy(self.mire.region, points[:, 0], points[:, 1])
        return slow

    def depth(self, point: Point) -> float:
        """How much Difficult ground lies between a point and the nearest that is not."""
        if not shapely.contains_xy(self.mire.region, *point):
            return 0.0
        return max(0.0, self.mire.border.distance(shapely.Point(point)) - HAIR)

    def is_vacant(self, points: Floats) -> Mask:
        """Where the base is on no friend."""
        friends = table_of(((*each.centre, each.radius) for each in self.room.friends), 3)
        return np.all(distances(points, friends) >= friends[:, 2] + self.room.core, axis=1)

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

    def _straits(self) -> Floats:
        """Points either side of each gap so tight that the bends round its corners would shut it."""
        if not len(self._posts):
            return np.empty((0, 4))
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
            points += [(*ahead(middle, heading + pi / 2, way), 0.0, 0.0) for way in (-0.25, 0.25)]
        return table_of(points, 4)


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
        return (x - self._x[leg]) * self._ux[leg] + (y - self._y[leg]) * self._uy[leg]


def spread(counts: Places) -> tuple[Places, Places]:
    """For counts of 2 and 3: whose each item is (0 0 1 1 1), and which of theirs (0 1 0 1 2)."""
    owner = np.repeat(np.arange(len(counts)), counts)
    return owner, np.arange(len(owner)) - (np.cumsum(counts) - counts)[owner]


def _to_strokes(points: Floats, strokes: Floats) -> tuple[Floats, Floats]:
    """The way from each point to the nearest point of each stroke's segment."""
    ax, ay, bx, by, _ = strokes.T
    sx, sy = bx - ax, by - ay
    x, y = points[:, 0, None] - ax, points[:, 1, None] - ay
    share = ((x * sx + y * sy) / np.maximum(sx * sx + sy * sy, 1e-18)).clip(0, 1)
    return sx * share - x, sy * share - y


@lru_cache(maxsize=1024)
def _taken_apart(barrier: Barrier, radius: float) -> tuple[Floats, Floats]:
    """A barrier's strokes, and the bends round it for a base of that radius."""
    strokes = [Stroke.of(barrier)] if isinstance(barrier, Circle) else barrier.strokes
    bends = (bend for corner in corners_of(barrier) for bend in _bends(corner, radius))
    return table_of(((*a, *b, width) for a, b, width in strokes), 5), table_of(bends, 4)


def _bends(corner: Corner, radius: float) -> list[tuple[float, ...]]:
    """The corners of a polygon drawn round the arc on which a base passes."""
    middle, turn = 0.0, tau
    if corner.sides:
        (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
        middle, turn = atan2(-ay - by, -ax - bx), pi - acos(max(-1, min(1, ax * bx + ay * by)))
    radius += corner.radius
    sides = sides_for(radius, turn) if turn > 1e-6 else 0
    headings = [middle + turn * ((at + 0.5) / sides - 0.5) for at in range(sides)]
    return [
        (*ahead(corner.centre, heading, radius / cos(turn / sides / 2)), *ahead((0, 0), heading, 1))
        for heading in headings
    ]
