"""Intersections and tangents of segments and circles, and the spans of a path inside a shape."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, product
from math import acos, asin, atan2, cos, dist, hypot, inf, sin, sqrt
from typing import NamedTuple

from msgspec import Struct

from game.geometry.measure import TOLERANCE, ahead, at_most, bearing, between, split
from game.geometry.shapes import Circle, Line, Path, Point, Shape

ROUNDING = 1e-9
"""Lengths that differ by no more than this are the same but for floating point."""

Segment = tuple[Point, Point]
Curve = Segment | Circle
Span = tuple[float, float]
"""An interval of a line or a path: its start and its end, in inches along it."""


class Capsule(NamedTuple):
    """Everything within `radius` of a segment: one side of a polygon, or a whole circle."""

    a: Point
    b: Point
    radius: float

    @classmethod
    def of(cls, circle: Circle) -> "Capsule":
        return cls(circle.centre, circle.centre, circle.radius)

    @property
    def outline(self) -> Curve:
        """The circle or the side that it stands for."""
        return Circle(self.a, self.radius) if self.a == self.b else (self.a, self.b)

    def distance(self, point: Point) -> float:
        """The signed distance to a point: negative inside."""
        return dist(point, nearest_on_segment(point, self.a, self.b)) - self.radius

    def is_near(self, start: Point, end: Point, inches: float) -> bool:
        """Whether a segment comes within so many inches."""
        a, b, radius = self
        radius += inches
        x, y = start
        run, rise = end[0] - x, end[1] - y
        one, other = run * (a[1] - y) - rise * (a[0] - x), run * (b[1] - y) - rise * (b[0] - x)
        if one * other > 0:
            limit = radius * hypot(run, rise)
            if abs(one) > limit and abs(other) > limit:
                return False
        elif one != other and side(a, b, start) * side(a, b, end) < 0:
            return True
        return (
            dist(a, nearest_on_segment(a, start, end)) <= radius
            or dist(b, nearest_on_segment(b, start, end)) <= radius
            or dist(start, nearest_on_segment(start, a, b)) <= radius
            or dist(end, nearest_on_segment(end, a, b)) <= radius
        )

    def offset_curves(self, margin: float) -> list[Curve]:
        """Curves that include every point exactly `margin` outside the capsule."""
        a, b, radius = self.a, self.b, self.radius + margin
        if a == b:
            return [Circle(a, radius)]
        scale = radius / dist(a, b)
        x, y = (a[1] - b[1]) * scale, (b[0] - a[0]) * scale
        return [
            Circle(a, radius),
            Circle(b, radius),
            ((a[0] + x, a[1] + y), (b[0] + x, b[1] + y)),
            ((a[0] - x, a[1] - y), (b[0] - x, b[1] - y)),
        ]


def direction(a: Point, b: Point) -> Point:
    """The unit vector from one point to another; east if they are the same."""
    inches = dist(a, b)
    return ((b[0] - a[0]) / inches, (b[1] - a[1]) / inches) if inches else (1.0, 0.0)


def side(a: Point, b: Point, point: Point) -> float:
    """The cross product: positive if the point is right of the line from a to b, else negative."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    """The point of a segment that is nearest to `point`."""
    ax, ay = a
    x, y = b[0] - ax, b[1] - ay
    along = (point[0] - ax) * x + (point[1] - ay) * y
    if along <= 0:
        return a
    share = along / (x * x + y * y)
    return b if share >= 1 else (ax + x * share, ay + y * share)


def nearest_on(curve: Curve, point: Point) -> Point:
    if isinstance(curve, Circle):
        return ahead(curve.centre, bearing(curve.centre, point), curve.radius)
    return nearest_on_segment(point, *curve)


def chord(origin: Point, unit: Point, centre: Point, radius: float) -> Span | None:
    """The span of the infinite line through `origin` that is inside a circle."""
    x, y = centre[0] - origin[0], centre[1] - origin[1]
    across = unit[0] * y - unit[1] * x
    if abs(across) > radius:
        return None
    along, half = unit[0] * x + unit[1] * y, sqrt(radius * radius - across * across)
    return along - half, along + half


def crossings(one: Curve, other: Curve) -> list[Point]:
    """The points where two curves meet. Those that miss by no more than the tolerance touch."""
    if isinstance(one, Circle):
        if isinstance(other, Circle):
            return _circle_crossings(one, other)
        return _segment_circle_crossings(other, one)
    if isinstance(other, Circle):
        return _segment_circle_crossings(one, other)
    before, after = side(*other, one[0]), side(*other, one[1])
    if before == after or before * after > 0 or side(*one, other[0]) * side(*one, other[1]) > 0:
        return []
    return [between(*one, before / (before - after))]


def _circle_crossings(a: Circle, b: Circle) -> list[Point]:
    apart = dist(a.centre, b.centre)
    if not (apart and a.radius):
        return []
    if not abs(a.radius - b.radius) - TOLERANCE <= apart <= a.radius + b.radius + TOLERANCE:
        return []
    cosine = (apart**2 + a.radius**2 - b.radius**2) / (2 * apart * a.radius)
    heading, spread = bearing(a.centre, b.centre), acos(max(-1.0, min(1.0, cosine)))
    return [ahead(a.centre, heading + turn, a.radius) for turn in (-spread, spread)]


def _segment_circle_crossings(segment: Segment, circle: Circle) -> list[Point]:
    nearest = nearest_on_segment(circle.centre, *segment)
    if dist(nearest, circle.centre) > circle.radius + TOLERANCE:
        return []
    span = chord(segment[0], direction(*segment), circle.centre, circle.radius)
    if span is None:
        return [nearest]
    inches = dist(*segment)
    return [between(*segment, along / inches) for along in span if 0 < along <= inches]


def tangent(a: Point, a_radius: float, b: Point, b_radius: float) -> float | None:
    """The heading of the line that touches one circle and then another, if there is one.

    A circle with a positive radius is passed on the traveller's right, a negative on the left.
    """
    x, y = b[0] - a[0], b[1] - a[1]
    apart, offset = hypot(x, y), b_radius - a_radius
    if abs(offset) < apart:
        return atan2(y, x) - asin(offset / apart)
    if apart and abs(offset) <= apart + TOLERANCE + 1e-9:
        return atan2(y, x) - asin(offset / abs(offset))
    return None


def tangent_point(centre: Point, radius: float, heading: float) -> Point:
    """Where a line on that heading touches a circle whose radius is signed as for `tangent`."""
    return centre[0] + radius * sin(heading), centre[1] - radius * cos(heading)


def circles_along(circles: Sequence[Circle], a: Point, b: Point, radius: float) -> list[int]:
    """The indices of the circles that come within `radius` of a segment."""
    (ax, ay), (bx, by), inches = a, b, dist(a, b)
    run, rise = bx - ax, by - ay
    middle, half = (ax + run / 2, ay + rise / 2), inches / 2 + radius
    found = []
    for at, circle in enumerate(circles):
        if dist(circle.centre, middle) < circle.radius + half:
            (x, y), reach = circle.centre, circle.radius + radius
            is_in_line = abs(run * (y - ay) - rise * (x - ax)) <= reach * inches
            if is_in_line and dist(circle.centre, nearest_on_segment(circle.centre, a, b)) < reach:
                found.append(at)
    return found


class PathLeg(Struct, frozen=True, gc=False):
    """One straight part of a path, and how far along the path it begins."""

    start: Point
    unit: Point
    inches: float
    offset: float

    @property
    def end(self) -> Point:
        (x, y), (ux, uy) = self.start, self.unit
        return x + ux * self.inches, y + uy * self.inches

    def may_meet(self, circle: Circle) -> bool:
        """Whether the leg may meet a circle: False only if it is sure to miss."""
        (x, y), (ux, uy), inches = self.start, self.unit, self.inches
        x, y, radius = circle.centre[0] - x, circle.centre[1] - y, circle.radius + TOLERANCE
        return abs(ux * y - uy * x) <= radius and -radius <= ux * x + uy * y <= inches + radius

    def clip(self, spans: Iterable[Span]) -> list[Span]:
        """Turns spans of the leg's infinite line into spans of the path."""
        inches, offset = self.inches, self.offset
        return [
            (offset + (low if low > 0 else 0.0), offset + (high if high < inches else inches))
            for low, high in spans
            if high >= 0 and low <= inches
        ]


def legs(path: Path) -> list[PathLeg]:
    found, offset = [], 0.0
    for a, b in pairwise(path):
        if inches := dist(a, b):
            unit = (b[0] - a[0]) / inches, (b[1] - a[1]) / inches
            found.append(PathLeg(a, unit, inches, offset))
            offset += inches
    return found


def merged(spans: Iterable[Span], gap: float = ROUNDING) -> list[Span]:
    """The spans in order, with those that meet, or miss by no more than `gap`, joined."""
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + gap:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def inches_in(spans: Iterable[Span]) -> float:
    """The total length of some spans. Overlaps count once, and a mere touch not at all."""
    inches = 0.0
    for low, high in merged(spans):
        if high - low > ROUNDING:
            inches += high - low
    return inches


def spans_either(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    return merged([*a, *b])


def spans_both(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    """The intersection of two sets of spans. Two that only meet share a span with no length."""
    shared = ((max(one[0], other[0]), min(one[1], other[1])) for one, other in product(a, b))
    return merged((low, high) for low, high in shared if low <= high)


def spans_without(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    """The parts of `a` outside `b`. An end that was cut lies on an end of `b`: keep off it."""
    ends = [-inf, *chain(*merged(b)), inf]
    return merged(
        (max(low, gap_start), min(high, gap_end))
        for low, high in a
        for gap_start, gap_end in zip(ends[::2], ends[1::2], strict=True)
        if low < gap_end and gap_start < high
    )


def point_along(path: Path, inches: float) -> Point:
    return split(path, inches)[0][-1]


def part_of(path: Path, start: float, end: float) -> Path:
    """The path from so many inches along it to so many; one point if those are the same."""
    if end <= start:
        return (point_along(path, start),)
    return split(split(path, end)[0], start)[1]


def spans_within(path: Path, radius: float, other: Circle, inches: float = 0) -> list[Span]:
    """T2: the spans of a path on which a base of that radius is within so many inches of another.

    A span ends at the limit itself. One that is only within the tolerance of it has no length.
    """
    limit = radius + other.radius + inches
    spans = [(0.0, 0.0)] if at_most(dist(path[0], other.centre), limit) else []
    for leg in legs(path):
        loose = chord(leg.start, leg.unit, other.centre, limit + TOLERANCE + ROUNDING)
        if loose is None or loose[0] > leg.inches or loose[1] < 0:
            continue
        nearest = (loose[0] + loose[1]) / 2
        low, high = chord(leg.start, leg.unit, other.centre, limit) or (nearest, nearest)
        spans += leg.clip([(min(low, leg.inches), max(high, 0.0))])
    return merged(spans)


def spans_through(shape: Shape, origin: Point, unit: Point) -> list[Span]:
    """The spans of an infinite line that are in a shape or on its outline, in order."""
    if isinstance(shape, Circle):
        span = chord(origin, unit, shape.centre, shape.radius)
        return [span] if span else []
    closed = not isinstance(shape, Line)
    rings = (shape.points,) if isinstance(shape, Line) else (shape.points, *shape.holes)
    (ox, oy), (ux, uy) = origin, unit
    line = ux * oy - uy * ox
    cuts: list[float] = []
    runs: list[Span] = []
    for ring in rings:
        last_x, last_y = ring[-1 if closed else 0]
        before = ux * last_y - uy * last_x - line
        for x, y in ring:
            after = ux * y - uy * x - line
            if before * after < TOLERANCE:  # Otherwise both ends are well to one side.
                near, far = ux * (last_x - ox) + uy * (last_y - oy), ux * (x - ox) + uy * (y - oy)
                if (before > ROUNDING) != (after > ROUNDING):
                    share = before / (before - after)
                    share = 0 if share < 0 else 1 if share > 1 else share
                    cuts.append(near + (far - near) * share)
                elif abs(before) <= ROUNDING and abs(after) <= ROUNDING:
                    runs.append((min(near, far), max(near, far)))
            last_x, last_y, before = x, y, after
    if not cuts and not runs:
        return []
    cuts.sort()
    if closed and len(cuts) == 2 and not runs:
        return [(cuts[0], cuts[1])]
    inside = zip(cuts[::2], cuts[1::2], strict=True) if closed else zip(cuts, cuts, strict=True)
    return merged([*inside, *runs])
