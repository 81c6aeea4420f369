"""Validates and repairs drawn points into shapes, and converts from shapely."""

from collections.abc import Iterable, Sequence
from itertools import groupby

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry, BaseMultipartGeometry

from game.content.io.size_limits import MAX_VERTICES, check_count, check_points
from game.content.io.source_location import SourceLocation
from game.geometry import Line, Point, Polygon, Terrain
from game.geometry.regions import to_shapely
from game.model.errors import BadInputError


class RepairedOutline(Struct, frozen=True):
    """The valid shapes made from a closed outline, and any warnings."""

    shapes: tuple[Polygon | Line, ...]
    warnings: tuple[str, ...] = ()


def line_through(points: Sequence[Point], source: object, place: str = "") -> Line:
    """Makes a Line from points, dropping repeats. A single point is refused."""
    check_count(len(points), MAX_VERTICES, "vertices", source, place)
    check_points(points, source, place)
    distinct = tuple((float(x), float(y)) for (x, y), _ in groupby(points))
    if len(distinct) < 2:
        raise BadInputError(source, "needs at least two different points", place)
    return Line(distinct)


def outline_of(points: Sequence[Point], source: object, place: str = "") -> RepairedOutline:
    """A closed run of points as valid shapes, with a warning if it had to be repaired.

    One that crosses itself becomes its lobes, filled by the even-odd rule as Tiled shows them.
    Whatever encloses no area becomes a Line. A single spot is refused.
    """
    ring = line_through(points, source, place).points
    if ring[0] == ring[-1]:
        ring = ring[:-1]
    if len(ring) > 2 and shapely.Polygon(ring).is_valid:
        return RepairedOutline((Polygon(ring),))
    subject = f"{place}: the outline" if place else "An outline"
    hull = shapely.LineString(ring).convex_hull
    if hull.area == 0:
        warning = f"{subject} encloses no area, so it counts as a line."
        return RepairedOutline(from_shapely(hull), (warning,))
    _check_crossings(ring, source, place)
    lobes = from_shapely(shapely.make_valid(shapely.Polygon(ring)))
    return RepairedOutline(lobes, (f"{subject} crosses itself, and was repaired.",))


def _check_crossings(ring: tuple[Point, ...], source: object, place: str) -> None:
    """Refuses an outline with too many crossings, each of which would become a vertex."""
    sides = shapely.linestrings(list(zip(ring, (*ring[1:], ring[0]), strict=True)))
    index = shapely.STRtree(sides)
    crossings = 0
    for side in sides:
        # Less itself and its neighbours. This is far quicker to ask than which it crosses.
        crossings += len(index.query(side, predicate="intersects")) - 3
        check_count(crossings, MAX_VERTICES, "vertices once it is repaired", source, place)


def check_shapes(terrain: Terrain, place: SourceLocation) -> None:
    """Refuses terrain that the game is said to have written, unless it needs no repair."""
    pieces = [(piece.shape, at) for piece, at in place.each("pieces", terrain.pieces)]
    for shape, at in (*pieces, *place.each("exits", terrain.exits)):
        if isinstance(shape, Line) and len(set(shape.points)) < 2:
            at.refuse("needs at least two different points")
        if isinstance(shape, Polygon):
            if any(len(set(loop)) < 3 for loop in (shape.points, *shape.holes)):
                at.refuse("needs at least three different points")
            if not to_shapely(shape).is_valid:
                at.refuse("must enclose an area, and not cross itself")


def from_shapely(geometry: BaseGeometry) -> tuple[Polygon | Line, ...]:
    """Returns the polygons and lines in a shapely geometry."""
    if isinstance(geometry, BaseMultipartGeometry):
        return tuple(shape for part in geometry.geoms for shape in from_shapely(part))
    if isinstance(geometry, shapely.Polygon) and not geometry.is_empty:
        holes = tuple(_points(hole.coords)[:-1] for hole in geometry.interiors)
        return (Polygon(_points(geometry.exterior.coords)[:-1], holes),)
    if isinstance(geometry, shapely.LineString) and not geometry.is_empty:
        return (Line(_points(geometry.coords)),)
    return ()


def _points(coordinates: Iterable[Sequence[float]]) -> tuple[Point, ...]:
    return tuple((point[0], point[1]) for point in coordinates)
