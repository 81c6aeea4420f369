"""Sight and Cover along a path (M5, M7): where a watcher sees a mover, and where it has Cover.

Either answer can change only where the base meets a blocker, or a line from the watcher that grazes
one. Those breakpoints cut the path into spans, and one ordinary test settles each span.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from math import asin, cos, dist, pi, sin, tau

from game.geometry import intersect
from game.geometry.intersect import (
    Capsule,
    Curve,
    PathLeg,
    Segment,
    Span,
    nearest_on_segment,
    tangent,
)
from game.geometry.measure import TOLERANCE, ahead, bearing, length
from game.geometry.shapes import Circle, Path, Point
from game.geometry.sight.line_of_sight import LINE_CLEARANCE, inset
from game.geometry.terrain_pieces import Corner, Footprint

_EPSILON = 1e-7
"""The length up to which a span is only rounding error."""


def spans_where(
    path: Path, breakpoints: Iterable[float], holds: Callable[[Point], bool]
) -> list[Span]:
    """The spans on which a predicate holds, ends included, if it changes only at `breakpoints`."""

    def holds_at(inches: float) -> bool:
        return holds(intersect.point_along(path, inches))

    def drawn_in(end: float, middle: float) -> float:
        step = _EPSILON
        while abs(middle - end) > step and not holds_at(end):
            end += step if middle > end else -step
            step *= 4
        return end if holds_at(end) else middle

    total = length(path)
    cuts = [0.0]
    for cut in sorted(breakpoints):
        if cuts[-1] + _EPSILON < cut < total - _EPSILON:
            cuts.append(cut)
    spans = intersect.merged(span for span in pairwise([*cuts, total]) if holds_at(sum(span) / 2))
    return [(drawn_in(a, (a + b) / 2), drawn_in(b, (a + b) / 2)) for a, b in spans]


def in_view(
    pieces: Sequence[Footprint], path: Path, radius: float, watcher: Circle
) -> list[Footprint]:
    """The pieces, less some that no line from the watcher to the moving base comes near."""
    width = max(radius, watcher.radius) + 2 * TOLERANCE
    triangles = [list(pairwise((watcher.centre, *leg, watcher.centre))) for leg in pairwise(path)]

    def matters(piece: Footprint) -> bool:
        middle, reach = piece.bounding_circle.centre, piece.bounding_circle.radius + width
        return any(
            len({intersect.side(*edge, middle) > 0 for edge in edges}) == 1
            or any(dist(middle, nearest_on_segment(middle, *edge)) <= reach for edge in edges)
            for edges in triangles
        )

    return list(filter(matters, pieces))


def sight_breakpoints(
    path: Path,
    radius: float,
    watcher: Circle,
    blockers: Sequence[Footprint],
    screens: Sequence[Circle],
) -> Iterator[float]:
    """T4: every place on a path where the base could come into sight or go out of it."""
    eye, radius = inset(watcher), inset(Circle(path[0], radius)).radius
    capsules = [capsule for each in blockers for capsule in each.capsules]
    capsules += map(Capsule.of, screens)
    corners = [corner for each in blockers for corner in each.corners]
    corners += [Corner(screen.centre, screen.radius) for screen in screens]
    pivots = [corner._replace(radius=corner.radius + LINE_CLEARANCE) for corner in corners]
    pivots += [
        Corner(point, 0.0)
        for capsule in capsules
        if capsule.distance(eye.centre) < eye.radius + LINE_CLEARANCE
        for curve in capsule.offset_curves(LINE_CLEARANCE)
        for point in intersect.crossings(eye, curve)
    ]
    far = max(dist(eye.centre, point) for point in path) + radius + eye.radius
    rays = list(_rays(eye, pivots, far))
    for leg in intersect.legs(path):
        yield from _tangent_distances(leg, rays, radius)
        # A base that overlaps a blocker can be seen by a tip that pokes out of it.
        reach = radius + LINE_CLEARANCE / 2
        touched = [each for each in capsules if each.is_near(leg.start, leg.end, reach)]
        outlines = [each.outline for each in touched]
        tips = [
            tip
            for at, outline in enumerate(outlines)
            for other in (eye, *outlines[:at], *rays)
            for tip in intersect.crossings(outline, other)
        ]
        yield from _crossing_distances(leg, (Circle(tip, radius) for tip in dict.fromkeys(tips)))
        yield from _distances_at_gap(leg, touched, radius - LINE_CLEARANCE)
        wider = (each for each in touched if each.radius >= radius)
        sunk = (Circle(a, size + LINE_CLEARANCE - radius) for a, _, size in wider)
        yield from _crossing_distances(leg, sunk)
        yield from _distances_at_gap(leg, capsules, TOLERANCE)


def cover_breakpoints(
    path: Path, radius: float, watcher: Circle, pieces: Sequence[Footprint]
) -> Iterator[float]:
    """T5: every place on a path where the base could gain Cover or lose it."""
    eye, radius = Circle(watcher.centre, watcher.radius - TOLERANCE), radius - TOLERANCE
    capsules = [capsule for each in pieces for capsule in each.capsules]
    far = max(dist(eye.centre, point) for point in path) + radius + eye.radius
    corners = [corner for each in pieces for corner in each.corners]
    rays = [ray for corner in corners for ray in _rays_past(eye, corner, far)]
    for leg in intersect.legs(path):
        yield from _tangent_distances(leg, rays, radius)
        yield from _distances_at_gap(leg, capsules, radius)
        yield from _distances_at_gap(leg, capsules, TOLERANCE)


def _rays(eye: Circle, pivots: Sequence[Corner], far: float) -> Iterator[Segment]:
    """The lines of sight that graze the eye and a pivot, or two pivots, from there onwards."""
    silhouette = []
    for pivot in pivots:
        apart = dist(eye.centre, pivot.centre)
        if pivot.sides and not _is_silhouette(pivot, eye):
            continue
        yield from _rays_past(eye, pivot, far)
        width = eye.radius + pivot.radius
        spread = asin(width / apart) if width < apart else pi
        silhouette.append((apart, bearing(eye.centre, pivot.centre), spread, pivot))
    for (_, one, wide, near), (_, other, broad, beyond) in combinations(sorted(silhouette), 2):
        if abs((one - other + pi) % tau - pi) <= wide + broad:
            for origin, heading in _common_tangents(near, beyond):
                unit = cos(heading), sin(heading)
                if intersect.chord(origin, unit, eye.centre, eye.radius + LINE_CLEARANCE):
                    yield ahead(origin, heading, -far), ahead(origin, heading, far)


def _is_silhouette(corner: Corner, eye: Circle) -> bool:
    """Whether a corner may be on the silhouette: not if the eye is before or behind both sides."""
    x, y = eye.centre[0] - corner.centre[0], eye.centre[1] - corner.centre[1]
    (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
    one, other = ax * y - ay * x, bx * y - by * x
    return one * other >= 0 or min(abs(one), abs(other)) <= eye.radius + 2 * LINE_CLEARANCE


def _rays_past(eye: Circle, corner: Corner, far: float) -> Iterator[Segment]:
    for origin, heading in _common_tangents(Corner(eye.centre, eye.radius), corner):
        yield origin, ahead(origin, heading, far)


def _common_tangents(one: Corner, other: Corner) -> Iterator[tuple[Point, float]]:
    """The start and heading of each line that touches two corners and cuts into neither."""
    for first, second in ((1, 1), (-1, -1), (1, -1), (-1, 1)):
        heading = tangent(one.centre, first * one.radius, other.centre, second * other.radius)
        if heading is not None and one.faces(heading, first) and other.faces(heading, second):
            yield intersect.tangent_point(one.centre, first * one.radius, heading), heading


def _tangent_distances(leg: PathLeg, rays: Sequence[Segment], radius: float) -> Iterator[float]:
    """Where a base on a leg has one of some rays for a tangent."""
    (x, y), (ux, uy) = leg.start, leg.unit
    for (ax, ay), (bx, by) in rays:
        run, rise = bx - ax, by - ay
        if closing := rise * ux - run * uy:
            across, width = run * (y - ay) - rise * (x - ax), radius * dist((ax, ay), (bx, by))
            for inches in ((across - width) / closing, (across + width) / closing):
                if -_EPSILON <= inches <= leg.inches + _EPSILON:
                    yield leg.offset + inches


def _distances_at_gap(leg: PathLeg, capsules: Sequence[Capsule], inches: float) -> Iterator[float]:
    """How far along the path the centre is exactly so far from one of some capsules."""
    end = leg.end
    near = (capsule for capsule in capsules if capsule.is_near(leg.start, end, inches))
    return _crossing_distances(leg, (rim for each in near for rim in each.offset_curves(inches)))


def _crossing_distances(leg: PathLeg, curves: Iterable[Curve]) -> Iterator[float]:
    segment = leg.start, leg.end
    for curve in curves:
        for point in intersect.crossings(segment, curve):
            yield leg.offset + dist(leg.start, point)
