"""Difficult pieces merged into one region, and the gates where a path may bend on its border."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import dist, pi, sin, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.curves import Segment, crossings, direction, foot
from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.ground import HAIR
from game.geometry.measure import TOLERANCE, ahead
from game.geometry.pivots import Inlet, past_cape
from game.geometry.regions import (
    BULGE,
    Floats,
    Mask,
    distances,
    point_of,
    region_of,
    rings_of,
    sides_for,
    sides_of,
    spread,
    widened,
)
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Point, Shape
from game.geometry.waypoints import gates_at, waypoints_at

_FINEST = 1 / 16
"""The least spacing of gates."""


_BROAD = 6.0
"""Widths are measured up to this."""

_SHARP = 0.6
"""An inlet is sharp if the shore turns by more than so many radians there."""

_MOST_JOINED = 8
_MOST_HEARTS = 3

_LANE = 0.06
"""Pieces any closer than this are one mire."""


class Mire:
    """Slow pieces that have been merged, with what a route needs to know of their shore."""

    def __init__(self, merged: BaseGeometry) -> None:
        # The outline itself is Difficult. The odd width keeps round numbers off the new one.
        self.region = merged.buffer(TOLERANCE / pi, join_style="mitre")
        self.sides = sides_of(self.region)
        self._rings = rings_of(merged.buffer(HAIR, join_style="mitre"))
        self.shore = shapely.MultiLineString(self._rings)
        """The line a hair outside the border, along which the going is easy."""
        shapely.prepare([self.region, self.shore])
        self._box: Box = self.shore.bounds
        gates, ranks = zip(
            (waypoints_at([]), np.empty(0)), *map(_gates_round, self._rings), strict=True
        )
        self.gates: Floats = np.vstack(gates)
        """Waypoints along the shore."""
        self.ranks: Floats = np.concatenate(ranks)
        """For each gate, the widest spacing that keeps it. Corners are always kept."""
        self._places = self.gates[:, 0] + 1j * self.gates[:, 1]

    @cached_property
    def banks(self) -> list[Segment]:
        """The straight parts of the shore."""
        return [bank for ring in self._rings for bank in pairwise(map(point_of, ring))]

    @cached_property
    def _lines(self) -> list[tuple[float, float, float]]:
        """For each bank, (a, b, c) such that a point is ax + by + c from the line through it."""
        units = (direction(*bank) for bank in self.banks)
        return [
            (-uy, ux, uy * x - ux * y)
            for ((x, y), _), (ux, uy) in zip(self.banks, units, strict=True)
        ]

    @cached_property
    def capes(self) -> list[tuple[Point, Inlet]]:
        """Each corner that juts out, and the directions that only brush it."""
        capes = []
        for ring in self._rings:
            headings, turns = _turns_of(ring)
            for corner, heading, turn in zip(ring, headings.tolist(), turns.tolist(), strict=False):
                if turn > 0:
                    outward = ahead((0, 0), heading - turn / 2 - pi / 2, 1)
                    capes.append((point_of(corner), past_cape(outward, sin(turn / 2))))
        return capes

    @cached_property
    def joints(self) -> list[Point]:
        """The tip of each sharp inlet, as where two pieces meet. A path may cross there freely."""
        tips = (ring[:-1][_turns_of(ring)[1] < -_SHARP] for ring in self._rings)
        return [point_of(tip) for each in tips for tip in each]

    @cached_property
    def hearts(self) -> list[Circle]:
        """A few circles that lie well inside it, and between them fill most of it."""
        hearts: list[Circle] = []
        left: BaseGeometry = self.region
        while len(hearts) < _MOST_HEARTS and left.area > self.region.area / 4:
            centre = point_of(shapely.get_coordinates(shapely.maximum_inscribed_circle([left]))[0])
            heart = Circle(centre, self.depth(centre) - 0.1)
            if heart.radius < 0.4:
                break
            hearts.append(heart)
            left = left.difference(region_of(heart))
        return hearts

    @cached_property
    def widths(self) -> Floats:
        """For each gate, the least that a cheapest path wades from there to another shore.

        Snell's law holds at both ends of such a leg, so it joins banks that lie back to back.
        """
        corners = self.gates[np.isinf(self.ranks)]
        headings, turns = map(np.concatenate, zip(*map(_turns_of, self._rings), strict=True))
        banks = np.asarray(shapely.linestrings(self.banks))
        # The tip of an inlet is a way out in any direction between those of its banks.
        (inlets,) = (turns < 0).nonzero()
        shores = np.append(banks, np.asarray(shapely.points(corners[inlets, :2])))
        headings = np.append(headings, (headings - turns / 2)[inlets])
        one, other = shapely.STRtree(shores).query(banks, "dwithin", _BROAD)
        opposed = np.cos(headings[one] - headings[other]) < -0.2
        one, other = one[opposed], other[opposed]
        widths = np.full(len(banks), _BROAD)
        np.minimum.at(widths, one, shapely.distance(banks[one], shores[other]))
        firsts = np.isinf(self.ranks)
        of_gates: Floats = widths[np.cumsum(firsts) - 1]
        of_gates[firsts.nonzero()[0][turns < -_SHARP]] = 0  # From there, any bank will do.
        return of_gates

    @cached_property
    def narrowest(self) -> float:
        return float(self.widths.min(initial=_BROAD))

    def inches_to(self, point: Point) -> Floats:
        """From each gate."""
        inches: Floats = np.abs(self._places - complex(*point))
        return inches

    def is_near(self, point: Point, inches: float) -> bool:
        """False only if all of it is further away."""
        (x, y), (left, top, right, bottom) = point, self._box
        return left - inches <= x <= right + inches and top - inches <= y <= bottom + inches

    def covers(self, point: Point) -> bool:
        return self.is_near(point, 0) and bool(shapely.contains_xy(self.region, *point))

    def depth(self, point: Point) -> float:
        """The least wading that gets from a point to easy ground."""
        if not self.covers(point):
            return 0.0
        return max(0.0, dist(point, self.nearest_bank(point)) - 2 * HAIR)

    def nearest_bank(self, point: Point) -> Point:
        return min([foot(point, *bank) for bank in self.banks], key=partial(dist, point))

    def crossings(self, circle: Circle) -> list[Point]:
        """Where the shore meets a circle's rim."""
        if not self.is_near(circle.centre, circle.radius):
            return []
        (x, y), radius = circle.centre, circle.radius + TOLERANCE
        return [
            point
            for bank, (a, b, c) in zip(self.banks, self._lines, strict=True)
            if -radius <= a * x + b * y + c <= radius
            for point in crossings(circle, bank)
        ]

    def nooks(self, barrier: Barrier, radius: float) -> list[Point]:
        """Where a base of that radius, going along the shore, is stopped by a barrier."""
        if isinstance(barrier, Circle):
            return self.crossings(Circle(barrier.centre, barrier.radius + radius + HAIR))
        if not self.is_near(barrier.bound.centre, barrier.bound.radius + radius + HAIR):
            return []
        return _nooks(self, barrier.piece.shape, radius)

    def wet_corners(self, barrier: Barrier, radius: float) -> list[Circle]:
        """The circles on which a base of that radius may be wading as it rounds a barrier."""
        if isinstance(barrier, Footprint):
            return _wet_corners(self, barrier, radius)
        rim = Circle(barrier.centre, barrier.radius + radius)
        return [rim] if self.covers(rim.centre) or self.crossings(rim) else []

    def leaves(self, box: Box) -> list[Point]:
        """Where the shore goes out of a box."""
        left, top, right, bottom = self._box
        if box[0] < left and box[1] < top and right < box[2] and bottom < box[3]:
            return []
        return _points_of(self.shore.intersection(shapely.box(*box).exterior))

    def holds(self, points: Floats) -> Mask:
        inside: Mask = shapely.contains_xy(self.region, points[:, 0], points[:, 1])
        return inside

    def least_prices(self, region: Circle, points: Floats) -> Floats:
        """What no move between a round region and each of some points can cost less than."""
        inches = (distances(points, np.array([region.centre]))[:, 0] - region.radius).clip(0)
        slow = max(0.0, self.depth(region.centre) - region.radius)
        prices: Floats = inches + np.minimum(inches, slow)
        return prices


def neighbourhood(room: Room, first: Footprint) -> list[Footprint] | None:
    """A slow piece and all those that are joined to it; None if they are too many to merge."""
    pieces = [first]
    for piece in pieces:
        box = box_round((piece.box[:2], piece.box[2:]), _LANE)
        for other in room.ground.footprints(box, room.slowed_by):
            if other not in pieces and _adjoin(piece.piece.shape, other.piece.shape):
                pieces.append(other)
        if len(pieces) > _MOST_JOINED:
            return None
    return pieces


def mire_among(pieces: Iterable[Footprint]) -> Mire:
    """Kept from one move to the next, in whatever order the pieces come."""
    return mire_of(tuple(each.piece.shape for each in sorted(pieces, key=lambda each: each.order)))


@lru_cache(maxsize=512)
def mire_of(shapes: tuple[Shape, ...]) -> Mire:
    regions = [_smoothed(region_of(shape)) for shape in shapes]
    merged = shapely.union_all(
        [
            _rounded(shape, regions[:at] + regions[at + 1 :])
            if isinstance(shape, Circle)
            else region
            for at, (shape, region) in enumerate(zip(shapes, regions, strict=True))
        ]
    )
    return Mire(merged)


@lru_cache(maxsize=4096)
def _adjoin(one: Shape, other: Shape) -> bool:
    return bool(shapely.dwithin(region_of(one), region_of(other), _LANE))


@lru_cache(maxsize=1024)
def _nooks(mire: Mire, wall: Shape, radius: float) -> list[Point]:
    return _points_of(mire.shore.intersection(widened(wall, 1.005 * radius + HAIR).boundary))


@lru_cache(maxsize=1024)
def _wet_corners(mire: Mire, wall: Footprint, radius: float) -> list[Circle]:
    circles = (Circle(corner.centre, corner.radius) for corner in wall.corners)
    return [rim for circle in circles for rim in mire.wet_corners(circle, radius)]


def _points_of(geometry: BaseGeometry) -> list[Point]:
    return [point_of(row) for row in shapely.get_coordinates(geometry)]


def _smoothed(region: BaseGeometry) -> BaseGeometry:
    """A finely traced outline, drawn a little wide with far fewer corners."""
    if shapely.get_num_coordinates(region) < 150:
        return region
    return region.buffer(BULGE / 2, join_style="mitre").simplify(BULGE / 2)


def _rounded(circle: Circle, others: list[BaseGeometry]) -> BaseGeometry:
    """A polygon round a circle, finest beside other pieces, so that it shuts no lane between."""
    count = 8 * sides_for(circle.radius + TOLERANCE, tau)
    headings = np.arange(count) * tau / count
    rim = circle.centre + circle.radius * np.column_stack((np.cos(headings), np.sin(headings)))
    kept = np.arange(count) % 8 == 0
    for other in others:
        if shapely.dwithin(other, shapely.Point(circle.centre), circle.radius + 0.05):
            kept |= shapely.dwithin(other, shapely.points(rim), 0.05) & ~shapely.contains_xy(
                other, rim
            )
    halves = np.diff(headings[kept], append=tau) / 2
    middles = headings[kept] + halves
    spokes = np.column_stack((np.cos(middles), np.sin(middles))) / np.cos(halves)[:, None]
    return shapely.Polygon(circle.centre + circle.radius * spokes)


def _turns_of(ring: Floats) -> tuple[Floats, Floats]:
    """The heading on which the shore leaves each corner, and how far it turns right to do so."""
    banks = np.diff(ring, axis=0)
    headings = np.arctan2(banks[:, 1], banks[:, 0])
    return headings, (headings - np.roll(headings, 1) + pi) % tau - pi


def _gates_round(ring: Floats) -> tuple[Floats, Floats]:
    banks = np.diff(ring, axis=0)
    headings, turns = _turns_of(ring)
    counts = np.ceil(np.sqrt((banks * banks).sum(axis=1)) / _FINEST).astype(np.intp)
    bank, step = spread(counts)
    points = ring[bank] + banks[bank] * (step / counts[bank])[:, None]
    halves = np.where(step, 0, turns[bank] / 2)
    gates = gates_at(points, headings[bank] - halves - pi / 2, np.abs(halves))
    # Short banks belong to small features, where a gate out of place costs more.
    spacings = np.where(counts * _FINEST < 2.5, 2 * _FINEST, _FINEST)
    return gates, np.where(step, (step & -step) * spacings[bank], np.inf)
