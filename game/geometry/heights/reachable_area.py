"""The reachable area among cliffs, for drawing: a fan of rays from each waypoint within budget."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import asin, atan2, ceil, dist, hypot, pi

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.heights.collider import HeightCollider
from game.geometry.heights.search import Arrival, ClimbSearch
from game.geometry.measure import ahead, bearing
from game.geometry.shapes import Point
from game.timeslice import may_pause

_RAY_SPACING = 0.5
"""The inches between the tips of neighbouring rays, before any are added between them."""
_PRECISION = 0.04
_WEDGE_MARGIN = 0.05


def with_climbs(
    collider: HeightCollider, start: Point, budget: float, covered: BaseGeometry
) -> BaseGeometry:
    """An area that the centre can get to, with all that it can get to by way of the solids."""
    terrain = collider.ground.terrain
    for arrival in ClimbSearch(collider, start, None, budget).arrivals():
        left = min(budget - arrival.cost, 2 * hypot(terrain.width, terrain.height))
        if left > _PRECISION and (fan := _fan(collider, arrival, left, covered)):
            covered = covered.union(fan)
    return covered


def _fan(
    collider: HeightCollider, arrival: Arrival, left: float, covered: BaseGeometry
) -> BaseGeometry | None:
    """What straight legs from a waypoint reach; None if they plainly add nothing."""
    origin = arrival.path[-1]

    def tip(heading: float) -> Point:
        may_pause()
        inches = collider.levelled.slide(origin, heading, left)
        path = origin, ahead(origin, heading, inches)
        return ahead(origin, heading, min(inches, collider.affordable_inches(path, left)))

    middle, half = 0.0, pi
    if arrival.limit < 1:  # Round a corner, a path goes on much as it came.
        came, along = bearing(*arrival.path[-2:]), atan2(*arrival.normal[::-1]) + pi / 2
        middle = along if abs((came - along + pi) % (2 * pi) - pi) < pi / 2 else along + pi
        half = asin(arrival.limit) + _WEDGE_MARGIN
    count = min(max(ceil(2 * half * left / _RAY_SPACING), ceil(half * 6), 2), 180)
    rays = [(at, tip(at)) for at in (middle + half * (2 * n / count - 1) for n in range(count + 1))]
    shapely.prepare(covered)
    legs = shapely.linestrings([[origin, end] for _, end in rays])
    if covered.area and shapely.length(shapely.difference(legs, covered)).max() < _PRECISION:
        return None
    rim = [point for pair in pairwise(rays) for point in _tips_between(origin, *pair, tip)]
    ring = [rays[0][1], *rim, *([origin] if half < pi else [])]
    return shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)


def _tips_between(
    origin: Point,
    first: tuple[float, Point],
    last: tuple[float, Point],
    tip: Callable[[float], Point],
) -> Iterator[Point]:
    """The tips after one ray up to another, with more of them where their lengths jump."""
    one, other = dist(origin, first[1]), dist(origin, last[1])
    apart = (last[0] - first[0]) * max(one, other)
    if apart > _PRECISION and abs(one - other) > _PRECISION:
        heading = (first[0] + last[0]) / 2
        middle = heading, tip(heading)
        if abs(dist(origin, middle[1]) - (one + other) / 2) > _PRECISION / 2:
            yield from _tips_between(origin, first, middle, tip)
            yield from _tips_between(origin, middle, last, tip)
            return
    yield last[1]
