"""Blockers drawn as polygons that are never too small, for pictures of sight."""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.measure import TOLERANCE
from game.geometry.regions import Geometries, region_of, sides_for, table_of
from game.geometry.shapes import Circle, Shape
from game.geometry.sight import BERTH
from game.geometry.vectors import lengths, units_at


@lru_cache(maxsize=16)
def solids_of(shapes: tuple[Shape, ...]) -> Geometries:
    """Shapes merged into polygons, a hair wide so that lines have sides and seams are shut."""
    merged = shapely.disjoint_subset_union_all([_solid(shape) for shape in shapes])
    return np.asarray(shapely.get_parts(merged))


def solids_round(screens: Sequence[Circle], base: Circle, sides: int) -> Geometries:
    """Polygons that hold the screens, each with a side along either edge of its true shadow."""
    if not screens:
        return np.empty(0, dtype=object)
    half = sides // 2
    circles = table_of(((*each.centre, each.radius) for each in screens), 3)
    out, radii = circles[:, :2] - base.centre, circles[:, 2:]
    apart = lengths(out)[:, None].clip(TOLERANCE)
    far = np.arccos(((base.radius - radii) / apart).clip(-0.7, 0.7))
    shares = (np.arange(half) + 0.5) / half
    headings = np.hstack((far * (2 * shares - 1), far + 2 * (pi - far) * shares))
    headings += np.arctan2(out[:, 1:], out[:, :1])
    halves = np.repeat(np.hstack((far, pi - far)), half, axis=1) / half
    spokes = units_at(headings) * ((radii + BERTH) / np.cos(halves))[..., None]
    return np.asarray(shapely.polygons(circles[:, None, :2] + spokes))


@lru_cache(maxsize=8192)
def _solid(shape: Shape) -> BaseGeometry:
    if not isinstance(shape, Circle):
        return region_of(shape).buffer(BERTH, cap_style="square", join_style="mitre")
    quarter = sides_for(shape.radius + TOLERANCE, pi)
    return shapely.Point(shape.centre).buffer(
        (shape.radius + BERTH) / cos(pi / 4 / quarter), quarter
    )
