"""Line of sight (T4, T5): whether any line joins two bases, and what lies in the way of some.

If a clear line exists, it can be slid and turned until it grazes two things: a base from the
inside, or a blocker's corner or rim from the outside. So only those lines need be tried, and only
for the blockers that have stopped an earlier try.
"""

from collections.abc import Iterator, Sequence
from math import acos, cos, dist, hypot, sin, sqrt, tau

from msgspec import Struct

from game.geometry import intersect
from game.geometry.intersect import Capsule, Segment, tangent
from game.geometry.measure import TOLERANCE, ahead, bearing
from game.geometry.shapes import Circle, Point, Polygon
from game.geometry.terrain_pieces import Footprint, Piece
from game.timeslice import may_pause

GRAZE = 1e-5
"""The distance within which a line touches a blocker, so that none leaks along a seam."""

LINE_CLEARANCE = 2 * GRAZE
"""How widely a tried line passes what it grazes."""


class Sight(Struct, frozen=True):
    """The result of a sight test (T4): a clear line between two bases, or what stops them all."""

    visible: bool
    line: tuple[Point, Point] | None = None
    pieces: tuple[Piece, ...] = ()
    screens: tuple[int, ...] = ()
    """Indices into the list of screening bases that the query gave."""


def inset(base: Circle) -> Circle:
    """The part of a base that lines start from: one that touches a wall must not see beyond it."""
    return Circle(base.centre, max(0.0, base.radius - 2 * LINE_CLEARANCE))


def centre_line(a: Circle, b: Circle) -> Segment:
    """The shortest line from one base to the other; a point of both if they overlap."""
    apart = dist(a.centre, b.centre)
    if not apart:
        return a.centre, a.centre
    leaves, arrives = a.radius / apart, 1 - b.radius / apart
    if leaves > arrives:
        leaves = arrives = (min(1.0, leaves) + max(0.0, arrives)) / 2
    (x, y), (to_x, to_y) = a.centre, b.centre
    run, rise = to_x - x, to_y - y
    return (x + run * leaves, y + rise * leaves), (x + run * arrives, y + rise * arrives)


def divides(footprint: Footprint, capsule: Capsule, a: Circle, b: Circle) -> bool:
    """Whether a piece, or just one side of it, plainly runs right across between two bases."""
    (ox, oy), (ux, uy) = a.centre, intersect.direction(a.centre, b.centre)
    width, axis = max(a.radius, b.radius), ux * oy - uy * ox

    def spans(points: Sequence[Point]) -> bool:
        across = [ux * y - uy * x for x, y in points]
        return min(across) <= axis - width and max(across) >= axis + width

    shape = footprint.piece.shape
    if isinstance(shape, Circle) or not spans(shape.points):
        return False
    along, first = [ux * x + uy * y for x, y in shape.points], ux * ox + uy * oy
    near, far = max(a.radius, TOLERANCE), dist(a.centre, b.centre) - max(b.radius, TOLERANCE)
    return (first + near < min(along) and max(along) < first + far) or (
        spans(capsule[:2])
        and all(capsule.distance(base.centre) > base.radius for base in (a, b))
        and not (footprint.within(a.centre, 0) or footprint.within(b.centre, 0))
    )


class SightLineSearch:
    """A search for a clear line among capsules. `solids` are pieces that could hold all of one."""

    def __init__(
        self, a: Circle, b: Circle, capsules: Sequence[Capsule], solids: Sequence[Footprint]
    ) -> None:
        self._a, self._b = inset(a), inset(b)
        self._solids = solids
        self._capsules = capsules
        self.blockers: list[Capsule] = []
        """The capsules that have stopped a line. If none is clear, these alone stop them all."""

    def clear_line(self) -> Segment | None:
        line = centre_line(self._a, self._b)
        self.blockers = [capsule for capsule in self._capsules if capsule.is_near(*line, GRAZE)]
        if not self.blockers and not self._is_inside_solid(line):
            return line
        for solid in self._solids:
            self.blockers += [capsule for capsule in solid.capsules if capsule in self._capsules]
        return next(filter(self._is_clear, self._candidates()), None)

    def _is_inside_solid(self, line: Segment) -> bool:
        return any(solid.encloses(line[0]) for solid in self._solids)

    def _is_clear(self, line: Segment) -> bool:
        start, end = line
        for capsule in self.blockers:
            if capsule.is_near(start, end, GRAZE):
                return False
        for capsule in self._capsules:
            if capsule.is_near(start, end, GRAZE):
                self.blockers.append(capsule)
                return False
        return not self._is_inside_solid(line)

    def _candidates(self) -> Iterator[Segment]:
        a, b = grazed = [self._a, self._b]
        yield from self._common_tangents(a, b)
        for capsule in self.blockers:  # Grows as the lines yielded are found to be blocked.
            for circle in self._pivots(capsule):
                if circle not in grazed:
                    may_pause()
                    for other in grazed:
                        if _may_meet(a, other, circle) and _may_meet(b, other, circle):
                            yield from self._common_tangents(other, circle)
                    grazed.append(circle)

    def _pivots(self, capsule: Capsule) -> Iterator[Circle]:
        """The ends of a capsule that a line could graze, and where it crosses a base's rim."""
        for end in (capsule.a, capsule.b):
            if _hull_distance(self._a, self._b, end) <= capsule.radius + LINE_CLEARANCE:
                yield Circle(end, capsule.radius + LINE_CLEARANCE)
        for base in (self._a, self._b):
            if capsule.distance(base.centre) < base.radius + GRAZE:
                for curve in capsule.offset_curves(LINE_CLEARANCE):
                    yield from (Circle(point, 0.0) for point in intersect.crossings(base, curve))

    def _common_tangents(self, one: Circle, other: Circle) -> Iterator[Segment]:
        """The part from base to base of each line that touches both circles."""
        a, b = self._a, self._b
        for first, second in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
            heading = tangent(one.centre, first * one.radius, other.centre, second * other.radius)
            if heading is None:
                continue
            x, y = origin = intersect.tangent_point(one.centre, first * one.radius, heading)
            ux, uy = unit = cos(heading), sin(heading)
            in_a = intersect.chord(origin, unit, a.centre, a.radius + 1e-12)
            in_b = in_a and intersect.chord(origin, unit, b.centre, b.radius + 1e-12)
            if in_a and in_b:
                end = min(max(in_a[0], in_b[0]), in_b[1])
                start = min(max(end, in_a[0]), in_a[1])
                yield (x + ux * start, y + uy * start), (x + ux * end, y + uy * end)


def _may_meet(base: Circle, one: Circle, other: Circle) -> bool:
    """Whether a line that touches two circles may meet a base: False only if none can."""
    (x, y), (to_x, to_y), (base_x, base_y) = one.centre, other.centre, base.centre
    run, rise, x, y = to_x - x, to_y - y, base_x - x, base_y - y
    squared = run * run + rise * rise
    straight = squared - (one.radius + other.radius) ** 2
    if straight <= 0:
        return True
    share = (x * run + y * rise) / squared
    slack = base.radius + abs(1 - share) * one.radius + abs(share) * other.radius + GRAZE
    return abs(run * y - rise * x) * sqrt(straight) <= slack * squared


def hull(a: Circle, b: Circle) -> Polygon:
    """T5: the convex hull of two bases, for drawing. Its corners are on their rims."""
    apart, heading = dist(a.centre, b.centre), bearing(a.centre, b.centre)
    if apart <= abs(a.radius - b.radius):
        base = max(a, b, key=lambda base: base.radius)
        return Polygon(tuple(ahead(base.centre, tau * at / 48, base.radius) for at in range(48)))
    half = acos((a.radius - b.radius) / apart)
    caps = (b, heading - half, 2 * half), (a, heading + half, tau - 2 * half)
    rim = ((base, first + turn * at / 24) for base, first, turn in caps for at in range(25))
    return Polygon(tuple(ahead(base.centre, angle, base.radius) for base, angle in rim))


def may_overlap_hull(footprint: Footprint, a: Circle, b: Circle) -> bool:
    """Whether a piece may overlap the convex hull of two circles: False only if it misses."""
    bound = footprint.bounding_circle
    return _hull_distance(a, b, bound.centre) <= bound.radius + TOLERANCE


def overlaps_hull(footprint: Footprint, a: Circle, b: Circle) -> bool:
    """T5: whether a piece shares more than an outline with the convex hull of two bases."""
    axis = a.centre, b.centre
    if not may_overlap_hull(footprint, a, b):
        return False
    return footprint.encloses(a.centre) or any(
        _hull_distance(a, b, capsule.a) - capsule.radius < -TOLERANCE
        or _hull_distance(a, b, capsule.b) - capsule.radius < -TOLERANCE
        or capsule.distance(a.centre) < a.radius - TOLERANCE
        or capsule.distance(b.centre) < b.radius - TOLERANCE
        or intersect.crossings(axis, (capsule.a, capsule.b))
        for capsule in footprint.capsules
    )


def _hull_distance(a: Circle, b: Circle, point: Point) -> float:
    """The signed distance from the convex hull of two bases to a point: negative inside."""
    apart = dist(a.centre, b.centre)
    if apart <= abs(b.radius - a.radius):
        return min(dist(point, base.centre) - base.radius for base in (a, b))
    ux, uy = intersect.direction(a.centre, b.centre)
    x, y = point[0] - a.centre[0], point[1] - a.centre[1]
    along, across = ux * x + uy * y, abs(ux * y - uy * x)
    flare = (b.radius - a.radius) / apart
    nearest = max(0.0, min(apart, along + across * flare / sqrt(1 - flare * flare)))
    return hypot(along - nearest, across) - a.radius - flare * nearest
