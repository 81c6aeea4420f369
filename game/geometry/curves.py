"""Ruler-and-compass constructions on segments and circles."""

from collections.abc import Sequence
from math import acos, asin, atan2, cos, dist, hypot, sin, sqrt
from typing import NamedTuple

from game.geometry.measure import TOLERANCE, ahead, bearing, between
from game.geometry.shapes import Circle, Point

Segment = tuple[Point, Point]
Curve = Segment | Circle
Span = tuple[float, float]
"""From so many inches along a line or a path, to so many."""


class Stroke(NamedTuple):
    """Everything within `radius` of a segment: one side of a polygon, or a whole circle."""

    a: Point
    b: Point
    radius: float

    @classmethod
    def of(cls, circle: Circle) -> "Stroke":
        return cls(circle.centre, circle.centre, circle.radius)

    def distance(self, point: Point) -> float:
        """Negative inside."""
        return dist(point, foot(point, self.a, self.b)) - self.radius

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
            dist(a, foot(a, start, end)) <= radius
            or dist(b, foot(b, start, end)) <= radius
            or dist(start, foot(start, a, b)) <= radius
            or dist(end, foot(end, a, b)) <= radius
        )

    def rim(self, margin: float) -> list[Curve]:
        """Curves that include every point exactly `margin` outside the stroke."""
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
    """Positive if the point is to the right of the line from a to b, negative to its left."""
    return (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])


def foot(point: Point, a: Point, b: Point) -> Point:
    """The nearest point of a segment."""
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
    return foot(point, *curve)


def chord(origin: Point, unit: Point, centre: Point, radius: float) -> Span | None:
    """Where the endless line through `origin` is in a circle."""
    x, y = centre[0] - origin[0], centre[1] - origin[1]
    across = unit[0] * y - unit[1] * x
    if abs(across) > radius:
        return None
    along, half = unit[0] * x + unit[1] * y, sqrt(radius * radius - across * across)
    return along - half, along + half


def crossings(one: Curve, other: Curve) -> list[Point]:
    """Where two curves meet. Those that miss by no more than the tolerance touch."""
    if isinstance(one, Circle):
        if isinstance(other, Circle):
            return _circle_crossings(one, other)
        return _rim_crossings(other, one)
    if isinstance(other, Circle):
        return _rim_crossings(one, other)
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


def _rim_crossings(segment: Segment, circle: Circle) -> list[Point]:
    nearest = foot(circle.centre, *segment)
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


def contact(centre: Point, radius: float, heading: float) -> Point:
    """Where a line on that heading touches a circle whose radius is signed as for `tangent`."""
    return centre[0] + radius * sin(heading), centre[1] - radius * cos(heading)


def circles_along(circles: Sequence[Circle], a: Point, b: Point, radius: float) -> list[int]:
    """The places in the list of the circles that come within `radius` of a segment."""
    (ax, ay), (bx, by), inches = a, b, dist(a, b)
    run, rise = bx - ax, by - ay
    middle, half = (ax + run / 2, ay + rise / 2), inches / 2 + radius
    found = []
    for at, circle in enumerate(circles):
        if dist(circle.centre, middle) < circle.radius + half:
            (x, y), reach = circle.centre, circle.radius + radius
            is_abreast = abs(run * (y - ay) - rise * (x - ax)) <= reach * inches
            if is_abreast and dist(circle.centre, foot(circle.centre, a, b)) < reach:
                found.append(at)
    return found
