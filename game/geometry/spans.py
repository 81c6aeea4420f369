"""The stretches of a path that lie in a shape."""

from collections.abc import Iterable
from itertools import chain, pairwise, product
from math import dist, inf

from msgspec import Struct

from game.geometry.curves import Span, chord
from game.geometry.measure import TOLERANCE, at_most, split
from game.geometry.shapes import Circle, Line, Path, Point, Shape

ROUNDING = 1e-9
"""Lengths that differ by no more than this are the same but for floating point."""


class Leg(Struct, frozen=True, gc=False):
    """One straight part of a path, and how far along the path it begins."""

    start: Point
    unit: Point
    inches: float
    offset: float

    @property
    def end(self) -> Point:
        (x, y), (ux, uy) = self.start, self.unit
        return x + ux * self.inches, y + uy * self.inches

    def passes(self, circle: Circle) -> bool:
        """False only if it is sure to miss a circle."""
        (x, y), (ux, uy), inches = self.start, self.unit, self.inches
        x, y, radius = circle.centre[0] - x, circle.centre[1] - y, circle.radius + TOLERANCE
        return (
            -radius <= ux * y - uy * x <= radius and -radius <= ux * x + uy * y <= inches + radius
        )

    def clip(self, spans: Iterable[Span]) -> list[Span]:
        """Turns spans of the leg's endless line into spans of the path."""
        inches, offset = self.inches, self.offset
        return [
            (offset + (low if low > 0 else 0.0), offset + (high if high < inches else inches))
            for low, high in spans
            if high >= 0 and low <= inches
        ]


def legs(path: Path) -> list[Leg]:
    found, offset = [], 0.0
    for a, b in pairwise(path):
        if inches := dist(a, b):
            found.append(Leg(a, ((b[0] - a[0]) / inches, (b[1] - a[1]) / inches), inches, offset))
            offset += inches
    return found


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order, with those that meet joined."""
    joined: list[Span] = []
    for low, high in sorted(spans):
        if joined and low <= joined[-1][1] + ROUNDING:
            joined[-1] = joined[-1][0], max(high, joined[-1][1])
        else:
            joined.append((low, high))
    return joined


def inches_in(spans: Iterable[Span]) -> float:
    """Overlaps count once, and a mere touch not at all."""
    inches = 0.0
    for low, high in merged(spans):
        if high - low > ROUNDING:
            inches += high - low
    return inches


def spans_either(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    return merged([*a, *b])


def spans_both(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    """Spans hold their ends, so two that only meet share a span with no length."""
    shared = ((max(one[0], other[0]), min(one[1], other[1])) for one, other in product(a, b))
    return merged((low, high) for low, high in shared if low <= high)


def spans_without(a: Iterable[Span], b: Iterable[Span]) -> list[Span]:
    """The parts of `a` outside `b`. An end that was cut lies on an end of `b`: keep off it."""
    ends = [-inf, *chain(*merged(b)), inf]
    return merged(
        (max(low, opens), min(high, shuts))
        for low, high in a
        for opens, shuts in zip(ends[::2], ends[1::2], strict=True)
        if low < shuts and opens < high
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
    """Where an endless line is in a shape or on its outline, in order."""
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
                    cuts.append(
                        near + (far - near) * (0 if share < 0 else 1 if share > 1 else share)
                    )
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
