"""Difficult pieces merged into one region, and the points where a path may cross its border."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import dist, inf, pi, sin, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import regions
from game.geometry.collision import Barrier, Collider, bounding_circle
from game.geometry.ground import NUDGE
from game.geometry.intersect import Segment, crossings, direction, nearest_on_segment
from game.geometry.measure import TOLERANCE, ahead
from game.geometry.paths.tangent_graph import BorderPoint, EntryCone, Pivot
from game.geometry.paths.waypoints import border_points_at, slow_distances, waypoints_at
from game.geometry.regions import Floats, Indices, Mask, distances, point_of
from game.geometry.shapes import Circle, Point, Shape
from game.geometry.terrain_pieces import Box, Footprint, bounding_box

_MIN_SPACING = 1 / 16
"""The least spacing of border points."""

_MAX_WIDTH = 6.0
"""The greatest width that is measured."""

_SHARP_TURN = 0.6
"""The radians by which the border must turn for a concave corner to be sharp."""

_MOST_JOINED = 8
_MOST_INNER_CIRCLES = 3

_MERGE_GAP = 0.06
"""The gap below which pieces are merged into one region."""


class DifficultRegion:
    """Merged Difficult pieces, with what pathfinding needs to know of their border."""

    def __init__(self, merged: BaseGeometry) -> None:
        # The outline itself is Difficult. The odd width keeps round numbers off the new one.
        self.region = merged.buffer(TOLERANCE / pi, join_style="mitre")
        self.sides = regions.sides_of(self.region)
        self._rings = regions.rings_of(merged.buffer(NUDGE, join_style="mitre"))
        self.border = shapely.MultiLineString(self._rings)
        """The line just outside the region, along which the ground is easy."""
        shapely.prepare([self.region, self.border])
        self._box: Box = self.border.bounds
        border_points, ranks = zip(
            (waypoints_at([]), np.empty(0)), *map(_border_points_of, self._rings), strict=True
        )
        self.border_points: Floats = np.vstack(border_points)
        """Waypoints along the border."""
        self.ranks: Floats = np.concatenate(ranks)
        """For each border point, the widest spacing that keeps it. Corners are always kept."""
        self._complex_points = self.border_points[:, 0] + 1j * self.border_points[:, 1]

    @cached_property
    def segments(self) -> list[Segment]:
        """The straight parts of the border."""
        return [segment for ring in self._rings for segment in pairwise(map(point_of, ring))]

    @cached_property
    def _lines(self) -> list[tuple[float, float, float]]:
        """For each segment, (a, b, c) such that a point is ax + by + c from the line through it."""
        units = (direction(*segment) for segment in self.segments)
        pairs = zip(self.segments, units, strict=True)
        return [(-uy, ux, uy * x - ux * y) for ((x, y), _), (ux, uy) in pairs]

    @cached_property
    def convex_corners(self) -> list[tuple[Point, EntryCone]]:
        """Each convex corner, and the directions that only touch it."""
        corners = []
        for ring in self._rings:
            headings, turns = _turns_of(ring)
            for corner, heading, turn in zip(ring, headings.tolist(), turns.tolist(), strict=False):
                if turn > 0:
                    outward = ahead((0, 0), heading - turn / 2 - pi / 2, 1)
                    sine = sin(turn / 2)
                    corners.append((point_of(corner), EntryCone(*outward, -sine, sine, inf)))
        return corners

    @cached_property
    def concave_corners(self) -> list[Point]:
        """Each sharp concave corner, as where two pieces meet. A path may cross there freely."""
        tips = (ring[:-1][_turns_of(ring)[1] < -_SHARP_TURN] for ring in self._rings)
        return [point_of(tip) for each in tips for tip in each]

    @cached_property
    def inner_circles(self) -> list[Circle]:
        """A few circles that lie well inside the region, and between them fill most of it."""
        circles: list[Circle] = []
        left: BaseGeometry = self.region
        while len(circles) < _MOST_INNER_CIRCLES and left.area > self.region.area / 4:
            centre = point_of(shapely.get_coordinates(shapely.maximum_inscribed_circle([left]))[0])
            circle = Circle(centre, self.depth(centre) - 0.1)
            if circle.radius < 0.4:
                break
            circles.append(circle)
            left = left.difference(regions.region_of(circle))
        return circles

    @cached_property
    def widths(self) -> Floats:
        """For each border point, the least Difficult ground from there to another border.

        Snell's law holds at both ends of such a leg, so it joins segments that lie back to back.
        """
        corners = self.border_points[np.isinf(self.ranks)]
        headings, turns = map(np.concatenate, zip(*map(_turns_of, self._rings), strict=True))
        segments = np.asarray(shapely.linestrings(self.segments))
        # A concave corner is a way out in any direction between those of its segments.
        (concave,) = (turns < 0).nonzero()
        borders = np.append(segments, np.asarray(shapely.points(corners[concave, :2])))
        headings = np.append(headings, (headings - turns / 2)[concave])
        one, other = shapely.STRtree(borders).query(segments, "dwithin", _MAX_WIDTH)
        opposed = np.cos(headings[one] - headings[other]) < -0.2
        one, other = one[opposed], other[opposed]
        widths = np.full(len(segments), _MAX_WIDTH)
        np.minimum.at(widths, one, shapely.distance(segments[one], borders[other]))
        firsts = np.isinf(self.ranks)
        point_widths: Floats = widths[np.cumsum(firsts) - 1]
        point_widths[firsts.nonzero()[0][turns < -_SHARP_TURN]] = 0  # From there, any side will do.
        return point_widths

    @cached_property
    def narrowest(self) -> float:
        return float(self.widths.min(initial=_MAX_WIDTH))

    def inches_to(self, point: Point) -> Floats:
        """The distance from each border point to a point."""
        inches: Floats = np.abs(self._complex_points - complex(*point))
        return inches

    def is_near(self, point: Point, inches: float) -> bool:
        """Whether the region may be that near a point: False only if all of it is further away."""
        (x, y), (left, top, right, bottom) = point, self._box
        return left - inches <= x <= right + inches and top - inches <= y <= bottom + inches

    def is_near_barrier(self, barrier: Barrier, inches: float) -> bool:
        bound = bounding_circle(barrier)
        return self.is_near(bound.centre, bound.radius + inches)

    def covers(self, point: Point) -> bool:
        return self.is_near(point, 0) and bool(shapely.contains_xy(self.region, *point))

    def depth(self, point: Point) -> float:
        """The least Difficult ground between a point and easy ground."""
        if not self.covers(point):
            return 0.0
        return max(0.0, dist(point, self.nearest_on_border(point)) - 2 * NUDGE)

    def nearest_on_border(self, point: Point) -> Point:
        nearest = [nearest_on_segment(point, *segment) for segment in self.segments]
        return min(nearest, key=partial(dist, point))

    def crossings(self, circle: Circle) -> list[Point]:
        """The points where the border meets a circle's rim."""
        if not self.is_near(circle.centre, circle.radius):
            return []
        (x, y), radius = circle.centre, circle.radius + TOLERANCE
        return [
            point
            for segment, (a, b, c) in zip(self.segments, self._lines, strict=True)
            if -radius <= a * x + b * y + c <= radius
            for point in crossings(circle, segment)
        ]

    def barrier_contacts(self, barrier: Barrier, radius: float) -> list[Point]:
        """Where a base of that radius, going along the border, is stopped by a barrier."""
        if isinstance(barrier, Circle):
            return self.crossings(Circle(barrier.centre, barrier.radius + radius + NUDGE))
        if not self.is_near_barrier(barrier, radius + NUDGE):
            return []
        return _barrier_contacts(self, barrier.piece.shape, radius)

    def slow_corners(self, barrier: Barrier, radius: float) -> list[Circle]:
        """The circles on which a base of that radius may be slowed as it rounds a barrier."""
        if isinstance(barrier, Footprint):
            return _slow_corners(self, barrier, radius)
        rim = Circle(barrier.centre, barrier.radius + radius)
        return [rim] if self.covers(rim.centre) or self.crossings(rim) else []

    def box_crossings(self, box: Box) -> list[Point]:
        """The points where the border goes out of a box."""
        left, top, right, bottom = self._box
        if box[0] < left and box[1] < top and right < box[2] and bottom < box[3]:
            return []
        return _points_of(self.border.intersection(shapely.box(*box).exterior))

    def holds(self, points: Floats) -> Mask:
        inside: Mask = shapely.contains_xy(self.region, points[:, 0], points[:, 1])
        return inside

    def lower_bounds(self, region: Circle, points: Floats) -> Floats:
        """A lower bound on the cost of a move between a round region and each of some points."""
        inches = (distances(points, np.array([region.centre]))[:, 0] - region.radius).clip(0)
        slow = max(0.0, self.depth(region.centre) - region.radius)
        costs: Floats = inches + np.minimum(inches, slow)
        return costs


def adjoining_pieces(collider: Collider, first: Footprint) -> list[Footprint] | None:
    """A slow piece and all those that are joined to it; None if they are too many to merge."""
    pieces = [first]
    for piece in pieces:
        box = bounding_box((piece.box[:2], piece.box[2:]), _MERGE_GAP)
        for other in collider.ground.footprints(box, collider.slowed_by):
            if other not in pieces and _adjoin(piece.piece.shape, other.piece.shape):
                pieces.append(other)
        if len(pieces) > _MOST_JOINED:
            return None
    return pieces


def merge_pieces(pieces: Iterable[Footprint]) -> DifficultRegion:
    """The region of some pieces. Cached between moves, in whatever order the pieces come."""
    ordered = sorted(pieces, key=lambda each: each.order)
    return merge_shapes(tuple(each.piece.shape for each in ordered))


@lru_cache(maxsize=512)
def merge_shapes(shapes: tuple[Shape, ...]) -> DifficultRegion:
    smooth = [_smoothed(regions.region_of(shape)) for shape in shapes]
    polygons = [
        _circle_polygon(shape, smooth[:at] + smooth[at + 1 :])
        if isinstance(shape, Circle)
        else smooth[at]
        for at, shape in enumerate(shapes)
    ]
    return DifficultRegion(shapely.union_all(polygons))


@lru_cache(maxsize=4096)
def _adjoin(one: Shape, other: Shape) -> bool:
    return bool(shapely.dwithin(regions.region_of(one), regions.region_of(other), _MERGE_GAP))


@lru_cache(maxsize=1024)
def _barrier_contacts(difficult: DifficultRegion, wall: Shape, radius: float) -> list[Point]:
    rim = regions.buffered(wall, 1.005 * radius + NUDGE).boundary
    return _points_of(difficult.border.intersection(rim))


@lru_cache(maxsize=1024)
def _slow_corners(difficult: DifficultRegion, wall: Footprint, radius: float) -> list[Circle]:
    circles = (Circle(corner.centre, corner.radius) for corner in wall.corners)
    return [rim for circle in circles for rim in difficult.slow_corners(circle, radius)]


def _points_of(geometry: BaseGeometry) -> list[Point]:
    return [point_of(row) for row in shapely.get_coordinates(geometry)]


def _smoothed(region: BaseGeometry) -> BaseGeometry:
    """A finely traced outline, drawn a little wide with far fewer corners."""
    if shapely.get_num_coordinates(region) < 150:
        return region
    return region.buffer(regions.ARC_ERROR / 2, join_style="mitre").simplify(regions.ARC_ERROR / 2)


def _circle_polygon(circle: Circle, others: list[BaseGeometry]) -> BaseGeometry:
    """A polygon round a circle, finest beside other pieces, so that it shuts no gap between."""
    count = 8 * regions.sides_for(circle.radius + TOLERANCE, tau)
    headings = np.arange(count) * tau / count
    rim = circle.centre + circle.radius * regions.units_at(headings)
    kept = np.arange(count) % 8 == 0
    for other in others:
        if shapely.dwithin(other, shapely.Point(circle.centre), circle.radius + 0.05):
            is_beside = shapely.dwithin(other, shapely.points(rim), 0.05)
            kept |= is_beside & ~shapely.contains_xy(other, rim)
    halves = np.diff(headings[kept], append=tau) / 2
    middles = headings[kept] + halves
    spokes = regions.units_at(middles) / np.cos(halves)[:, None]
    return shapely.Polygon(circle.centre + circle.radius * spokes)


def _turns_of(ring: Floats) -> tuple[Floats, Floats]:
    """The heading on which the border leaves each corner, and how far it turns right to do so."""
    segments = np.diff(ring, axis=0)
    headings = np.arctan2(segments[:, 1], segments[:, 0])
    return headings, (headings - np.roll(headings, 1) + pi) % tau - pi


def _border_points_of(ring: Floats) -> tuple[Floats, Floats]:
    segments = np.diff(ring, axis=0)
    headings, turns = _turns_of(ring)
    counts = np.ceil(regions.lengths(segments) / _MIN_SPACING).astype(np.intp)
    segment, step = regions.expand_counts(counts)
    points = ring[segment] + segments[segment] * (step / counts[segment])[:, None]
    halves = np.where(step, 0, turns[segment] / 2)
    border_points = border_points_at(points, headings[segment] - halves - pi / 2, np.abs(halves))
    # Short segments belong to small features, where a point out of place costs more.
    spacings = np.where(counts * _MIN_SPACING < 2.5, 2 * _MIN_SPACING, _MIN_SPACING)
    return border_points, np.where(step, (step & -step) * spacings[segment], np.inf)


Ranking = tuple[Indices, Floats]
"""Some border points, and a lower bound on a path through each. Infinity rules one out."""

_MAX_SPACING = 1.0
"""The spacing of border points far from both ends of a move, and from what a path heads for."""


def border_spacing(inches: Floats) -> Floats:
    """The spacing of border points: closer near the end of a leg, where an error costs most."""
    spacing: Floats = np.minimum(0.4 * np.sqrt(np.abs(inches)), _MAX_SPACING)
    return spacing


class BorderPointRanker:
    """Ranks a region's border points for one move, by a lower bound on a path through each.

    A path goes straight from one to the start, the goal, another border or a barrier, and Snell's
    law rules out most for each. `depths` are the least Difficult ground at the move's two ends.
    """

    def __init__(
        self, difficult: DifficultRegion, start: Point, goal: Circle, depths: tuple[float, float]
    ) -> None:
        self._start, self._goal = start, goal
        before, after = difficult.inches_to(start), difficult.inches_to(goal.centre) - goal.radius
        self._difficult = difficult
        self._is_coarse = difficult.ranks >= border_spacing(np.minimum(before, np.abs(after)))
        self._before, self._after = before, np.maximum(after, 0)
        self._least_to = self._before + np.minimum(self._before, depths[0])
        self._least_from = self._after + np.minimum(self._after, depths[1])
        self._taken: set[int] = set()

    def across(self) -> Ranking:
        ranks, widths = self._difficult.ranks, self._difficult.widths
        (kept,) = (self._is_coarse | (ranks >= border_spacing(widths / 2))).nonzero()
        return kept, self._least_to[kept] + widths[kept] + self._least_from[kept]

    def from_start(self) -> Ranking:
        (kept,) = self._is_coarse.nonzero()
        inches = self._slow_distances(kept, Circle(self._start, 0.0))
        return kept, 2 * inches + self._least_from[kept]

    def to_goal(self) -> Ranking:
        """The ranking for paths that go straight at the middle of the goal."""
        (kept,) = self._is_coarse.nonzero()
        inches = self._slow_distances(kept, Circle(self._goal.centre, 0.0)) - self._goal.radius
        return kept, np.where(inches > 0, self._least_to[kept] + 2 * inches, np.inf)

    def past(self, circle: Circle, least_to: float, least_from: float) -> Ranking:
        """The ranking for paths to or from a circle's rim, given lower bounds to and from it."""
        apart = self._difficult.inches_to(circle.centre)
        tangents = np.sqrt(np.abs(apart * apart - circle.radius**2))
        (kept,) = (self._is_coarse | (self._difficult.ranks >= border_spacing(tangents))).nonzero()
        outside = np.minimum(self._least_to[kept] + least_from, least_to + self._least_from[kept])
        return kept, outside + 2 * self._slow_distances(kept, circle)

    def take(self, indices: list[int]) -> list[Pivot]:
        """Pivots for the border points, of those given, that have not been taken before."""
        indices = [at for at in indices if at not in self._taken]
        self._taken.update(indices)
        rows = self._difficult.border_points.take(indices, 0).tolist() if indices else []
        return [BorderPoint.of(row) for row in rows]

    def _slow_distances(self, kept: Indices, circle: Circle) -> Floats:
        return slow_distances(self._difficult.border_points.take(kept, 0), circle)
