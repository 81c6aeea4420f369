"""M5, M7: where on a move a watcher sees the mover, and where the mover has Cover from it.

Either answer can change only where the base meets a blocker, or a line from the watcher that grazes
one. Those places cut the path into stretches, and one ordinary question settles each stretch.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from math import asin, cos, dist, pi, sin, tau

from game.geometry.curves import (
    Curve,
    Segment,
    Span,
    Stroke,
    chord,
    contact,
    crossings,
    foot,
    side,
    tangent,
)
from game.geometry.footprints import Corner, Footprint
from game.geometry.measure import TOLERANCE, ahead, bearing, length
from game.geometry.shapes import Circle, Path, Point
from game.geometry.sight import BERTH, inset
from game.geometry.spans import Leg, legs, merged, point_along

_INSTANT = 1e-7
"""A stretch no longer than this is only rounding."""


def spans_where(path: Path, turns: Iterable[float], holds: Callable[[Point], bool]) -> list[Span]:
    """The spans on which something holds, ends included, if it can change only at `turns`."""

    def holds_at(inches: float) -> bool:
        return holds(point_along(path, inches))

    def drawn_in(end: float, middle: float) -> float:
        step = _INSTANT
        while abs(middle - end) > step and not holds_at(end):
            end += step if middle > end else -step
            step *= 4
        return end if holds_at(end) else middle

    total = length(path)
    cuts = [0.0]
    for turn in sorted(turns):
        if cuts[-1] + _INSTANT < turn < total - _INSTANT:
            cuts.append(turn)
    spans = merged(span for span in pairwise([*cuts, total]) if holds_at(sum(span) / 2))
    return [(drawn_in(a, (a + b) / 2), drawn_in(b, (a + b) / 2)) for a, b in spans]


def in_view(
    pieces: Sequence[Footprint], path: Path, radius: float, watcher: Circle
) -> list[Footprint]:
    """The pieces, less some that no line from the watcher to the moving base comes near."""
    width = max(radius, watcher.radius) + 2 * TOLERANCE
    triangles = [list(pairwise((watcher.centre, *leg, watcher.centre))) for leg in pairwise(path)]

    def matters(piece: Footprint) -> bool:
        middle, reach = piece.bound.centre, piece.bound.radius + width
        return any(
            len({side(*edge, middle) > 0 for edge in edges}) == 1
            or any(dist(middle, foot(middle, *edge)) <= reach for edge in edges)
            for edges in triangles
        )

    return list(filter(matters, pieces))


def sight_turns(
    path: Path,
    radius: float,
    watcher: Circle,
    blockers: Sequence[Footprint],
    screens: Sequence[Circle],
) -> Iterator[float]:
    """T4: every place on a path where the base could come into sight or go out of it."""
    eye, radius = inset(watcher), inset(Circle(path[0], radius)).radius
    strokes = [*(stroke for each in blockers for stroke in each.strokes), *map(Stroke.of, screens)]
    corners = [corner for each in blockers for corner in each.corners]
    corners += [Corner(screen.centre, screen.radius) for screen in screens]
    pivots = [corner._replace(radius=corner.radius + BERTH) for corner in corners]
    pivots += [
        Corner(point, 0.0)
        for stroke in strokes
        if stroke.distance(eye.centre) < eye.radius + BERTH
        for curve in stroke.rim(BERTH)
        for point in crossings(eye, curve)
    ]
    far = max(dist(eye.centre, point) for point in path) + radius + eye.radius
    rays = list(_rays(eye, pivots, far))
    for leg in legs(path):
        yield from _touching(leg, rays, radius)
        # A base that overlaps a blocker can be seen by a tip that pokes out of it.
        brushed = [each for each in strokes if each.is_near(leg.start, leg.end, radius + BERTH / 2)]
        outlines = [Circle(a, size) if a == b else (a, b) for a, b, size in brushed]
        tips = [
            tip
            for at, outline in enumerate(outlines)
            for other in (eye, *outlines[:at], *rays)
            for tip in crossings(outline, other)
        ]
        yield from _crossing(leg, (Circle(tip, radius) for tip in dict.fromkeys(tips)))
        yield from _nearing(leg, brushed, radius - BERTH)
        sunk = (Circle(a, size + BERTH - radius) for a, _, size in brushed if size >= radius)
        yield from _crossing(leg, sunk)
        yield from _nearing(leg, strokes, TOLERANCE)


def cover_turns(
    path: Path, radius: float, watcher: Circle, pieces: Sequence[Footprint]
) -> Iterator[float]:
    """T5: every place on a path where the base could gain Cover or lose it."""
    eye, radius = Circle(watcher.centre, watcher.radius - TOLERANCE), radius - TOLERANCE
    strokes = [stroke for each in pieces for stroke in each.strokes]
    far = max(dist(eye.centre, point) for point in path) + radius + eye.radius
    rays = [ray for each in pieces for corner in each.corners for ray in _past(eye, corner, far)]
    for leg in legs(path):
        yield from _touching(leg, rays, radius)
        yield from _nearing(leg, strokes, radius)
        yield from _nearing(leg, strokes, TOLERANCE)


def _rays(eye: Circle, pivots: Sequence[Corner], far: float) -> Iterator[Segment]:
    """The lines of sight that graze the eye and a pivot, or two pivots, from there onwards."""
    skyline = []
    for pivot in pivots:
        apart = dist(eye.centre, pivot.centre)
        if pivot.sides and not _stands_out(pivot, eye):
            continue
        yield from _past(eye, pivot, far)
        width = eye.radius + pivot.radius
        spread = asin(width / apart) if width < apart else pi
        skyline.append((apart, bearing(eye.centre, pivot.centre), spread, pivot))
    for (_, one, wide, near), (_, other, broad, beyond) in combinations(sorted(skyline), 2):
        if abs((one - other + pi) % tau - pi) <= wide + broad:
            for origin, heading in _grazing(near, beyond):
                if chord(origin, (cos(heading), sin(heading)), eye.centre, eye.radius + BERTH):
                    yield ahead(origin, heading, -far), ahead(origin, heading, far)


def _stands_out(corner: Corner, eye: Circle) -> bool:
    """False if all of the eye is in front of both the corner's sides, or behind both."""
    x, y = eye.centre[0] - corner.centre[0], eye.centre[1] - corner.centre[1]
    (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
    one, other = ax * y - ay * x, bx * y - by * x
    return one * other >= 0 or min(abs(one), abs(other)) <= eye.radius + 2 * BERTH


def _past(eye: Circle, corner: Corner, far: float) -> Iterator[Segment]:
    for origin, heading in _grazing(Corner(eye.centre, eye.radius), corner):
        yield origin, ahead(origin, heading, far)


def _grazing(one: Corner, other: Corner) -> Iterator[tuple[Point, float]]:
    """The start and heading of each line that touches two corners and cuts into neither."""
    for first, second in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
        heading = tangent(one.centre, first * one.radius, other.centre, second * other.radius)
        if heading is not None and one.faces(heading, first) and other.faces(heading, second):
            yield contact(one.centre, first * one.radius, heading), heading


def _touching(leg: Leg, rays: Sequence[Segment], radius: float) -> Iterator[float]:
    """Where a base on a leg has one of some rays for a tangent."""
    (x, y), (ux, uy) = leg.start, leg.unit
    for (ax, ay), (bx, by) in rays:
        run, rise = bx - ax, by - ay
        if closing := rise * ux - run * uy:
            across, width = run * (y - ay) - rise * (x - ax), radius * dist((ax, ay), (bx, by))
            for inches in ((across - width) / closing, (across + width) / closing):
                if -_INSTANT <= inches <= leg.inches + _INSTANT:
                    yield leg.offset + inches


def _nearing(leg: Leg, strokes: Sequence[Stroke], inches: float) -> Iterator[float]:
    """Where the centre is just so far from one of some strokes."""
    end = leg.end
    near = (stroke for stroke in strokes if stroke.is_near(leg.start, end, inches))
    return _crossing(leg, (curve for stroke in near for curve in stroke.rim(inches)))


def _crossing(leg: Leg, curves: Iterable[Curve]) -> Iterator[float]:
    segment = leg.start, leg.end
    for curve in curves:
        for point in crossings(segment, curve):
            yield leg.offset + dist(leg.start, point)
