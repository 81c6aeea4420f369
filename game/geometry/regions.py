"""Conversions between shapes, shapely geometries and numpy arrays, and array arithmetic."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil, pi, sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.shapes import Circle, Line, Point, Polygon, Shape

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Geometries = NDArray[np.object_]

ARC_ERROR = 0.015
"""How far the straight sides that approximate an arc may stray from it."""


def sides_for(radius: float, turn: float) -> int:
    """How many straight sides approximate an arc."""
    return ceil(turn / min(sqrt(8 * ARC_ERROR / radius), pi / 4))


def to_shapely(shape: Shape, quad_segs: int = 32) -> BaseGeometry:
    """A shape as a shapely geometry, unrepaired. A circle becomes a polygon just inside it."""
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre).buffer(shape.radius, quad_segs)
    if isinstance(shape, Line):
        return shapely.LineString(shape.points)
    return shapely.Polygon(shape.points, shape.holes)


def region_of(shape: Shape) -> BaseGeometry:
    """A shape as a valid shapely geometry. A circle's arcs are cut a little short."""
    if isinstance(shape, Circle):
        return buffered(shape, 0)
    if isinstance(shape, Line) or len(shape.points) < 3:
        return shapely.LineString((shape.points[0], *shape.points))
    return shapely.make_valid(to_shapely(shape))


@lru_cache(maxsize=1024)
def buffered(shape: Shape, inches: float) -> BaseGeometry:
    """A shape grown by so many inches. Its arcs are cut short, never overshot."""
    if isinstance(shape, Circle):
        radius = shape.radius + inches
        return shapely.Point(shape.centre).buffer(radius, 1 + ceil(12 * sqrt(radius)))
    return region_of(shape).buffer(inches, 8)


def rings_of(region: BaseGeometry) -> list[Floats]:
    """A region's rings, each closed, and wound so that the inside is on its right."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(region)))
    return [shapely.get_coordinates(ring) for ring in rings if not ring.is_empty]


def sides_of(region: BaseGeometry) -> Floats:
    """A region's sides, one to a row: x and y of the start, then of the end."""
    sides = [np.hstack((ring[:-1], ring[1:])) for ring in rings_of(region)]
    return np.vstack([np.empty((0, 4)), *sides])


def polygons_of(region: BaseGeometry) -> list[Polygon]:
    """A region's polygons, wound as `rings_of` winds them."""
    parts = shapely.get_parts(shapely.orient_polygons(region))
    rings, owners = shapely.get_rings(parts, return_index=True)
    loops: dict[int, list[tuple[Point, ...]]] = {}
    for owner, ring in zip(owners.tolist(), rings, strict=True):
        if points := tuple(map(tuple, shapely.get_coordinates(ring)[:-1].tolist())):
            loops.setdefault(owner, []).append(points)
    return [Polygon(outline, tuple(holes)) for outline, *holes in loops.values()]


def nearest_in(region: BaseGeometry, point: Point) -> Point:
    return point_of(shapely.get_coordinates(shapely.shortest_line(region, shapely.Point(point)))[0])


def point_of(row: Floats) -> Point:
    return float(row[0]), float(row[1])


def array_of(rows: Iterable[tuple[float, ...]], columns: int) -> Floats:
    return np.array(list(rows), dtype=np.float64).reshape(-1, columns)


def distances(points: Floats, others: Floats) -> Floats:
    """The matrix of distances from each of some points to each of some others."""
    x, y = points[:, 0, None] - others[:, 0], points[:, 1, None] - others[:, 1]
    x *= x
    x += y * y
    inches: Floats = np.sqrt(x, out=x)
    return inches


def expand_counts(counts: Indices) -> tuple[Indices, Indices]:
    """Each item's group and its index there: for counts 2 and 3, (0 0 1 1 1) and (0 1 0 1 2)."""
    owner = np.arange(len(counts)).repeat(counts)
    return owner, np.arange(len(owner)) - (counts.cumsum() - counts)[owner]


def units_at(headings: Floats) -> Floats:
    return np.stack((np.cos(headings), np.sin(headings)), axis=-1)


def lengths(vectors: Floats) -> Floats:
    inches: Floats = np.sqrt((vectors * vectors).sum(axis=1))
    return inches
