"""Distance, overlap and templates for bases of any shape, and for columns (E6, E9, E10).

Round bases are measured in closed form. shapely, which measures the rest, loads on first use.
"""

from enum import Enum, auto
from functools import lru_cache
from math import ceil, dist, hypot, pi
from typing import TYPE_CHECKING

from game.geometry.bases import Base, Column, ShapedBase, bounds_of, grown, rim_points
from game.geometry.measure import TOLERANCE, ahead, at_most, bearing, gap, overlapping
from game.geometry.shapes import Circle, Point, Polygon, Shape

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry


@lru_cache(maxsize=1024)
def _core(thing: Base | Shape) -> tuple["BaseGeometry", float]:
    """A shapely geometry, and the distance from it within which the thing lies."""
    import shapely

    from game.geometry.regions import region_of

    if isinstance(thing, Circle):
        return shapely.Point(thing.centre), thing.radius
    if isinstance(thing, ShapedBase):
        return shapely.Polygon(rim_points(thing)), 0.0
    return region_of(thing), 0.0


def base_gap(a: Base, b: Base | Shape) -> float:
    """T2, E9: the distance from a base to another, or to a shape, seen from above."""
    if isinstance(a, Circle) and isinstance(b, Circle):
        return gap(a, b)
    (one, radius), (other, other_radius) = _core(a), _core(b)
    return max(0.0, float(one.distance(other)) - radius - other_radius)


def nearest_points(a: Base, b: Base) -> tuple[Point, Point]:
    """The ends of the shortest line from one base to another; one point twice if they overlap."""
    import shapely

    (one, radius), (other, other_radius) = _core(a), _core(b)
    (x, y), (to_x, to_y) = shapely.get_coordinates(shapely.shortest_line(one, other)).tolist()
    heading, inches = bearing((x, y), (to_x, to_y)), dist((x, y), (to_x, to_y))
    leaves = min(radius, inches)
    return ahead((x, y), heading, leaves), ahead(
        (x, y), heading, max(leaves, inches - other_radius)
    )


def offset_outline(base: Base, inches: float) -> Circle | Polygon:
    """The ground that is within so many inches of a base, accurately enough to draw."""
    if isinstance(base, Circle):
        return Circle(base.centre, base.radius + inches)
    region = _core(base)[0].buffer(inches, quad_segs=32).simplify(0.002)
    return Polygon(tuple((x, y) for x, y in region.boundary.coords[:-1]))


def overlaps(base: Base, other: Base | Shape) -> bool:
    """Whether a base shares more than its rim with another, or with a shape."""
    if isinstance(other, Circle | ShapedBase):
        near = overlapping(bounds_of(base), bounds_of(other))
        if not near or (isinstance(base, Circle) and isinstance(other, Circle)):
            return near
    return base_gap(grown(base, -TOLERANCE - 1e-9), other) == 0


def vertical_gap(a: Column, b: Column) -> float:
    """The inches from the top of the lower column up to the other's base, or 0."""
    return max(0.0, a.bottom - b.top, b.bottom - a.top)


def column_gap(a: Column, b: Column) -> float:
    """E6: the distance between the nearest points of two columns."""
    return hypot(base_gap(a.base, b.base), vertical_gap(a, b))


class Coverage(Enum):
    """How much of a base is under a template (E10)."""

    NONE = auto()
    PARTLY = auto()
    WHOLLY = auto()


def coverage(template: Shape, base: Base) -> Coverage:
    """E10: a base is wholly under a template with its rim included, and touching is nothing."""
    if not overlaps(base, template):
        return Coverage.NONE
    if isinstance(template, Circle):
        points, radius = (
            ((base.centre,), base.radius) if isinstance(base, Circle) else (rim_points(base), 0)
        )
        furthest = max(dist(template.centre, point) for point in points) + radius
        is_whole = at_most(furthest, template.radius)
    else:
        region, (core, radius) = _core(template)[0], _core(grown(base, -TOLERANCE))
        is_whole = region.covers(core) and region.boundary.distance(core) >= radius
    return Coverage.WHOLLY if is_whole else Coverage.PARTLY


def cone_template(apex: Point, tip: Point, spread: float = pi / 3) -> Polygon:
    """A sector that reaches from its apex to `tip`, and is `spread` radians wide."""
    inches, first = dist(apex, tip), bearing(apex, tip) - spread / 2
    sides = max(2, ceil(spread * (inches / (8 * TOLERANCE)) ** 0.5))
    arc = (ahead(apex, first + spread * n / sides, inches) for n in range(sides + 1))
    return Polygon((apex, *arc))


def line_template(start: Point, end: Point, width: float = 1.0) -> Polygon:
    """A strip so many inches wide, along the line between two points."""
    across = bearing(start, end) + pi / 2
    corners = (start, -width), (end, -width), (end, width), (start, width)
    return Polygon(tuple(ahead(point, across, inches / 2) for point, inches in corners))
