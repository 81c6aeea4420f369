"""What players ask once sight is in doubt: how much is seen, how close it was, where to step."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import dist, pi, sqrt

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.curves import Stroke, circles_along
from game.geometry.floor import standing_room
from game.geometry.footprints import Box, Footprint, box_round, circles_in
from game.geometry.ground import HAIR, Ground
from game.geometry.measure import ahead, bearing
from game.geometry.regions import nearest_in, point_of, polygons_of, region_of
from game.geometry.room import Room
from game.geometry.seen import seen_from
from game.geometry.shapes import Circle, Line, Point, Shape
from game.geometry.sight import CLOSE_CALL, Search, may_overlap_hull, overlaps_hull
from game.geometry.solids import solids_of
from game.geometry.terrain import Kind, Piece

_SCREEN_SIDES = 64

_DEPTHS = 0.005, 0.02, 0.05
"""The regions are only drawings, so a step goes further into them until the rules agree."""

_CELL = 4.0
"""A step is sought in a picture made for a whole square so wide, which lasts through a drag."""

_FRINGE = 0.02
"""The band of a base's rim that need not be seen, as round things are drawn a little wide."""


def sees_whole(ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle]) -> bool:
    box = box_round((a.centre, b.centre), max(a.radius, b.radius))
    blockers = ground.blockers(box, a.centre, b.centre)
    width = max(a.radius, b.radius)
    screens = [screens[at] for at in circles_along(screens, a.centre, b.centre, width)]
    if not screens and not any(overlaps_hull(each, a, b) for each in blockers):
        return True
    heading = bearing(a.centre, b.centre)
    if not ground.pieces_at(b.centre) and b.radius > 2 * _FRINGE:
        # It is nearly always a flank that is hidden, and two looks cost far less than the picture.
        flanks = (Circle(at, _FRINGE / 4) for at in _flanks(b, heading))
        if not all(ground.sight(a, each, screens).visible for each in flanks):
            return False
    if any(_in_plain_view(eye, b, blockers, screens) for eye in _flanks(a, heading)):
        return True
    seen = seen_from(a, blockers, screens, box, _SCREEN_SIDES)
    return seen.covers(shapely.Point(b.centre).buffer(max(b.radius - _FRINGE, HAIR)))


def _flanks(base: Circle, heading: float) -> list[Point]:
    """The points to its left and right, well inside the fringe."""
    inner = max(base.radius - 2 * _FRINGE, 0)
    return [ahead(base.centre, heading + turn, inner) for turn in (pi / 2, -pi / 2)]


def _in_plain_view(
    eye: Point, base: Circle, blockers: Sequence[Footprint], screens: Sequence[Circle]
) -> bool:
    """Whether one point sees all of a base with room to spare."""
    cone = Circle(eye, _FRINGE), Circle(base.centre, base.radius + _FRINGE)
    discs = (Footprint(Piece("", (), each), 0) for each in screens)
    return not any(overlaps_hull(each, *cone) for each in (*blockers, *discs))


def step_to_see(
    ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle], within: float
) -> Point | None:
    room, start = Room(ground, a.radius, [b, *screens]), shapely.Point(a.centre)
    x, y = (round(each / _CELL) * _CELL for each in a.centre)
    near = box_round(((x, y),), within + a.radius + _CELL / 2)
    about = Circle((x, y), within + a.radius + _CELL / sqrt(2))
    box = box_round((near[:2], near[2:], b.centre), b.radius)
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
        for spot in _steps(room, a.centre, seen, patch, within):
            if room.fits(spot) and ground.sight(Circle(spot, a.radius), b, screens).visible:
                best, within = spot, dist(spot, a.centre)
                break
    return best


def _steps(
    room: Room, start: Point, seen: BaseGeometry, patch: BaseGeometry, within: float
) -> Iterator[Point]:
    """The nearest place where the base reaches into an area, and then those that are surer.

    The first takes no heed of the patch or of what is in the way, which seldom matter.
    """
    if seen.is_empty:
        return
    nearest = nearest_in(seen, start)
    inches = dist(start, nearest) - room.radius + _DEPTHS[0]
    if inches > within:
        return
    if inches > 0:
        yield ahead(start, bearing(start, nearest), inches)
    near = box_round((start,), within + room.radius)
    seen, patch = (
        seen.intersection(shapely.box(*near)),
        patch.intersection(standing_room(room, near)),
    )
    for depth in _DEPTHS:
        places = seen.buffer(room.radius - depth, 8).intersection(patch.buffer(-depth, 2))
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
        for each in ground.blockers(box_round((a.centre, b.centre), width), a.centre, b.centre)
        if may_overlap_hull(each, Circle(a.centre, width), Circle(b.centre, width))
    ]

    def sees(pieces: Sequence[Footprint], padding: float, growth: float) -> bool:
        """Past some pieces with padding round them, and the screens with their radii grown."""
        strokes = [Stroke(p, q, size + padding) for each in pieces for p, q, size in each.strokes]
        strokes += [
            Stroke(each.centre, each.centre, max(0, each.radius + growth)) for each in screens
        ]
        near = [stroke for stroke in strokes if stroke.is_near(a.centre, b.centre, width)]
        return Search(a, b, near, pieces).clear_line() is not None

    def opens(inches: float) -> bool:
        shapes = _shrunk([each.piece.shape for each in blockers], inches)
        return sees([Footprint(Piece("", (), shape), 0) for shape in shapes], 0, -inches)

    def shuts(inches: float) -> bool:
        return not sees(blockers, inches, inches)

    return _least(shuts if ground.sight(a, b, screens).visible else opens)


def _least(is_enough: Callable[[float], bool]) -> float:
    low, high = 0.0, CLOSE_CALL
    if not is_enough(high):
        return high
    while high - low > HAIR:
        middle = (low + high) / 2
        low, high = (low, middle) if is_enough(middle) else (middle, high)
    return (low + high) / 2


def _shrunk(shapes: Sequence[Shape], inches: float) -> Iterator[Shape]:
    """No seam opens and no wall melts away: a thin one keeps a core, and a line loses its ends."""
    for solid in solids_of(tuple(shape for shape in shapes if not isinstance(shape, Line))):
        thickness = shapely.maximum_inscribed_circle(solid, 0.01).length
        yield from polygons_of(solid.buffer(-min(inches, 0.9 * thickness)).simplify(HAIR / 4))
    regions = [region_of(shape) for shape in shapes]
    for shape, region in zip(shapes, regions, strict=True):
        if isinstance(shape, Line):
            free = [
                shapely.Point(end).buffer(inches)
                for end in (shape.points[0], shape.points[-1])
                if shape.points[0] != shape.points[-1]
                and shapely.dwithin(regions, shapely.Point(end), HAIR).sum() == 1
            ]
            for part in shapely.get_parts(
                region.difference(shapely.union_all(free)) if free else region
            ):
                if not part.is_empty:
                    yield Line(tuple(map(point_of, shapely.get_coordinates(part))))
