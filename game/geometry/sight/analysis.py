"""Further questions of sight: whether a whole base is seen, and where to step to see."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist, pi, sqrt

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision import Collider
from game.geometry.free_space import free_space_in
from game.geometry.ground import NUDGE, Ground
from game.geometry.intersect import circles_along
from game.geometry.measure import ahead, bearing
from game.geometry.regions import nearest_in, region_of
from game.geometry.shapes import Circle, Point
from game.geometry.sight.line_of_sight import may_overlap_hull, overlaps_hull
from game.geometry.sight.visibility_polygon import seen_from
from game.geometry.terrain_pieces import Box, Footprint, Kind, Piece, bounding_box, circles_in

_Patches = list[tuple[BaseGeometry, list[Footprint]]]
_SCREEN_SIDES = 64

_DEPTHS = 0.005, 0.02, 0.05
"""How far to step into a region, in turn, until the exact test agrees: regions are approximate."""

_CELL = 4.0
"""The side of the square for which a visibility polygon is made, so that it lasts for a drag."""

_RIM_MARGIN = 0.02
"""The band of a base's rim that need not be seen, as round things are drawn a little wide."""


def sees_whole(ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle] = ()) -> bool:
    """Other games' rule: whether each point of `b` is seen from some point or other of `a`.

    Thickets are as in T4. The outermost 0.02" of `b` is ignored, and round blockers count as up to
    0.005" wider than they are. It is not reciprocal.
    """
    if not ground.sight(a, b, screens).visible:
        return False
    box = bounding_box((a.centre, b.centre), max(a.radius, b.radius))
    blockers = ground.blockers(box, a.centre, b.centre)
    width = max(a.radius, b.radius)
    screens = [screens[at] for at in circles_along(screens, a.centre, b.centre, width)]
    if not screens and not any(overlaps_hull(each, a, b) for each in blockers):
        return True
    heading = bearing(a.centre, b.centre)
    if not ground.pieces_at(b.centre) and b.radius > 2 * _RIM_MARGIN:
        # It is nearly always a flank that is hidden, and two tests cost far less than the polygon.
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
    ground: Ground, a: Circle, b: Circle, screens: Sequence[Circle] = (), within: float = 6.0
) -> Point | None:
    """T4: the nearest place, to about 0.05", where `a` fits and sees `b`; its own if it sees.

    Nearest is in a straight line, so the place may be over a wall. None if it is not `within`.
    """
    if ground.sight(a, b, screens).visible:
        return a.centre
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
    seen = seen.intersection(shapely.box(*near))
    patch = patch.intersection(free_space_in(collider, near))
    for depth in _DEPTHS:
        places = seen.buffer(collider.radius - depth, 8).intersection(patch.buffer(-depth, 2))
        if places.is_empty or dist(spot := nearest_in(places, start), start) > within:
            return
        yield spot


@lru_cache(maxsize=8)
def _patches(box: Box, thickets: tuple[Footprint, ...]) -> _Patches:
    """T4: a box, cut up by which thickets hold a centre that is there."""
    patches: _Patches = [(shapely.box(*box), [])]
    for each in thickets:
        thicket = region_of(each.piece.shape)
        inside = [(patch.intersection(thicket), [*held, each]) for patch, held in patches]
        outside = [(patch.difference(thicket), held) for patch, held in patches]
        patches = [(patch, held) for patch, held in (*outside, *inside) if patch.area]
    return patches
