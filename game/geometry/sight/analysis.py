"""Sight analysis: whether a whole base is seen, by what margin, and where to step to see."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist, pi, sqrt

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision import Collider
from game.geometry.free_space import free_space_in
from game.geometry.ground import NUDGE, Ground
from game.geometry.intersect import Capsule, circles_along
from game.geometry.measure import ahead, bearing
from game.geometry.regions import nearest_in, point_of, polygons_of, region_of
from game.geometry.shapes import Circle, Line, Point, Shape
from game.geometry.sight.line_of_sight import (
    CLOSE_CALL,
    SightLineSearch,
    may_overlap_hull,
    overlaps_hull,
)
from game.geometry.sight.visibility_polygon import blocker_polygons, seen_from
from game.geometry.terrain import Box, Footprint, Kind, Piece, bounding_box, circles_in

_SCREEN_SIDES = 64

_DEPTHS = 0.005, 0.02, 0.05
"""How far to step into a region, in turn, until the exact test agrees: regions are approximate."""

_CELL = 4.0
"""The side of the square for which a visibility polygon is made, so that it lasts for a drag."""

_RIM_MARGIN = 0.02
"""The band of a base's rim that need not be seen, as round things are drawn a little wide."""


def sees_whole(ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle]) -> bool:
    box = bounding_box((a.centre, b.centre), max(a.radius, b.radius))
    blockers = ground.blockers(box, a.centre, b.centre)
    width = max(a.radius, b.radius)
    screens = [screens[at] for at in circles_along(screens, a.centre, b.centre, width)]
    if not screens and not any(overlaps_hull(each, a, b) for each in blockers):
        return True
    heading = bearing(a.centre, b.centre)
    if not ground.pieces_at(b.centre) and b.radius > 2 * _RIM_MARGIN:
        # It is nearly always a flank that is hidden, and two looks cost far less than the picture.
        flanks = (Circle(at, _RIM_MARGIN / 4) for at in _flanks(b, heading))
        if not all(ground.sight(a, each, screens).visible for each in flanks):
            return False
    if any(_in_plain_view(eye, b, blockers, screens) for eye in _flanks(a, heading)):
        return True
    seen = seen_from(a, blockers, screens, box, _SCREEN_SIDES)
    return seen.covers(shapely.Point(b.centre).buffer(max(b.radius - _RIM_MARGIN, NUDGE)))


def _flanks(base: Circle, heading: float) -> list[Point]:
    """The points to a base's left and right, well inside the rim margin."""
    inner = max(base.radius - 2 * _RIM_MARGIN, 0)
    return [ahead(base.centre, heading + turn, inner) for turn in (pi / 2, -pi / 2)]


def _in_plain_view(
    eye: Point, base: Circle, blockers: Sequence[Footprint], screens: Sequence[Circle]
) -> bool:
    """Whether one point sees all of a base with room to spare."""
    cone = Circle(eye, _RIM_MARGIN), Circle(base.centre, base.radius + _RIM_MARGIN)
    discs = (Footprint(Piece("", (), each), 0) for each in screens)
    return not any(overlaps_hull(each, *cone) for each in (*blockers, *discs))


def step_to_see(
    ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle], within: float
) -> Point | None:
    collider, start = Collider(ground, a.radius, [b, *screens]), shapely.Point(a.centre)
    x, y = (round(each / _CELL) * _CELL for each in a.centre)
    near = bounding_box(((x, y),), within + a.radius + _CELL / 2)
    about = Circle((x, y), within + a.radius + _CELL / sqrt(2))
    box = bounding_box((near[:2], near[2:], b.centre), b.radius)
    blockers = [each for each in ground.blockers(box, b.centre) if may_overlap_hull(each, about, b)]
    soft = [each for each in blockers if Kind.IMPASSABLE not in each.piece.kinds]
    patches = _patches(near, tuple(each for each in soft if each.meets(near)))
    gaps = shapely.distance([patch for patch, _ in patches], start)
    screens, best = circles_in(screens, box), None
    for place in gaps.argsort(kind="stable"):
        if gaps[place] > within:
            break
        patch, thickets = patches[place]
        others = [each for each in blockers if each not in thickets]
        seen = seen_from(b, others, screens, box, _SCREEN_SIDES)
        for spot in _candidate_steps(collider, a.centre, seen, patch, within):
            if collider.fits(spot) and ground.sight(Circle(spot, a.radius), b, screens).visible:
                best, within = spot, dist(spot, a.centre)
                break
    return best


def _candidate_steps(
    collider: Collider, start: Point, seen: BaseGeometry, patch: BaseGeometry, within: float
) -> Iterator[Point]:
    """The nearest place where the base reaches into an area, and then places deeper in.

    The first ignores the patch and what is in the way, which seldom matter.
    """
    if seen.is_empty:
        return
    nearest = nearest_in(seen, start)
    inches = dist(start, nearest) - collider.radius + _DEPTHS[0]
    if inches > within:
        return
    if inches > 0:
        yield ahead(start, bearing(start, nearest), inches)
    near = bounding_box((start,), within + collider.radius)
    seen, patch = (
        seen.intersection(shapely.box(*near)),
        patch.intersection(free_space_in(collider, near)),
    )
    for depth in _DEPTHS:
        places = seen.buffer(collider.radius - depth, 8).intersection(patch.buffer(-depth, 2))
        if places.is_empty or dist(spot := nearest_in(places, start), start) > within:
            return
        yield spot


@lru_cache(maxsize=8)
def _patches(
    box: Box, thickets: tuple[Footprint, ...]
) -> list[tuple[BaseGeometry, list[Footprint]]]:
    """T4: a box, cut up by which thickets hold a centre that is there."""
    patches: list[tuple[BaseGeometry, list[Footprint]]] = [(shapely.box(*box), [])]
    for each in thickets:
        thicket = region_of(each.piece.shape)
        inside = [(patch.intersection(thicket), [*held, each]) for patch, held in patches]
        outside = [(patch.difference(thicket), held) for patch, held in patches]
        patches = [(patch, held) for patch, held in (*outside, *inside) if patch.area]
    return patches


def sight_margin(ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle]) -> float:
    width = max(a.radius, b.radius) + 2 * CLOSE_CALL
    blockers = [
        each
        for each in ground.blockers(bounding_box((a.centre, b.centre), width), a.centre, b.centre)
        if may_overlap_hull(each, Circle(a.centre, width), Circle(b.centre, width))
    ]

    def sees(pieces: Sequence[Footprint], padding: float, growth: float) -> bool:
        """Past some pieces with padding round them, and the screens with their radii grown."""
        capsules = [
            Capsule(p, q, size + padding) for each in pieces for p, q, size in each.capsules
        ]
        capsules += [
            Capsule(each.centre, each.centre, max(0, each.radius + growth)) for each in screens
        ]
        near = [capsule for capsule in capsules if capsule.is_near(a.centre, b.centre, width)]
        return SightLineSearch(a, b, near, pieces).clear_line() is not None

    def opens(inches: float) -> bool:
        shapes = _shrunk([each.piece.shape for each in blockers], inches)
        return sees([Footprint(Piece("", (), shape), 0) for shape in shapes], 0, -inches)

    def shuts(inches: float) -> bool:
        return not sees(blockers, inches, inches)

    return _bisect_margin(shuts if ground.sight(a, b, screens).visible else opens)


def _bisect_margin(is_enough: Callable[[float], bool]) -> float:
    low, high = 0.0, CLOSE_CALL
    if not is_enough(high):
        return high
    while high - low > NUDGE:
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return (low + high) / 2


def _shrunk(shapes: Sequence[Shape], inches: float) -> Iterator[Shape]:
    """The shapes, shrunk so that no seam opens: a thin wall keeps a core, a line loses its ends."""
    for solid in blocker_polygons(tuple(shape for shape in shapes if not isinstance(shape, Line))):
        thickness = shapely.maximum_inscribed_circle(solid, 0.01).length
        yield from polygons_of(solid.buffer(-min(inches, 0.9 * thickness)).simplify(NUDGE / 4))
    regions = [region_of(shape) for shape in shapes]
    for shape, region in zip(shapes, regions, strict=True):
        if isinstance(shape, Line):
            free = [
                shapely.Point(end).buffer(inches)
                for end in (shape.points[0], shape.points[-1])
                if shape.points[0] != shape.points[-1]
                and shapely.dwithin(regions, shapely.Point(end), NUDGE).sum() == 1
            ]
            for part in shapely.get_parts(
                region.difference(shapely.union_all(free)) if free else region
            ):
                if not part.is_empty:
                    yield Line(tuple(map(point_of, shapely.get_coordinates(part))))
