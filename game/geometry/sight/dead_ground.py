"""The seen area of a column, for drawing: where a target of some height is in sight (E5, E9).

The target's top is level over the ground and over each height of solid. On each such plane, dead
ground is what lies in a shadow from every one of some eyes round the viewer's top.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot, inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.bases import Base, Column, ShapedBase, grown, rim_points
from game.geometry.ground import NUDGE, Ground
from game.geometry.regions import Floats, Geometries, polygons_of, region_of, sides_of
from game.geometry.shapes import Circle, Polygon, Shape
from game.geometry.sight.between_columns import is_within
from game.geometry.sight.visibility_polygon import seen_from
from game.geometry.terrain_pieces import BLOCKING, Terrain
from game.timeslice import may_pause

_EYE_ERROR = 0.02
"""How far inside the viewer's rim the polygon of its eyes may be."""
_ROUND_ERROR = 0.01
_FAR = 1e4
"""A scale that throws any shadow off the table."""

_Prism = tuple[Base | Shape, float]
"""Something that casts a shadow, and the height of its top."""


def column_seen_area(
    ground: Ground, viewer: Column, target_height: float, screens: Sequence[Column] = ()
) -> list[Polygon]:
    """Where the top of a target that tall would be seen. A screen reaches down to the ground."""
    pieces = [e for e in ground.footprints(ground.box, BLOCKING) if not is_within(e, viewer)]
    others = [each for each in screens if each != viewer]
    seen = []
    for elevation, floor in _floors(ground.terrain):
        may_pause()
        level, area = elevation + target_height, floor
        prisms: list[_Prism] = [(each.piece.shape, each.piece.top) for each in pieces]
        prisms += [(each.base, each.top) for each in others]
        if isinstance(viewer.base, Circle):  # What no line clears casts its flat shadow.
            tall = max(level, viewer.top)
            walls = [each for each in pieces if each.piece.top >= tall]
            discs = [e.base for e in others if e.top >= tall and isinstance(e.base, Circle)]
            area = area.intersection(seen_from(viewer.base, walls, discs, ground.box, 16))
            may_pause()
            prisms = [p for p in prisms if p[1] < tall or isinstance(p[0], ShapedBase)]
        prisms = [each for each in prisms if each[1] >= min(level, viewer.top)]
        seen.append(area.difference(_dead(viewer, level, prisms, area)) if prisms else area)
    may_pause()
    whole = shapely.union_all(seen)
    may_pause()
    return polygons_of(whole.buffer(0).simplify(NUDGE))


@lru_cache(maxsize=8)
def _floors(terrain: Terrain) -> list[tuple[float, BaseGeometry]]:
    """Each elevation, and the part of the table that is at it."""
    solids = [piece for piece in terrain.pieces if piece.is_solid]
    left: BaseGeometry = shapely.box(0, 0, terrain.width, terrain.height)
    floors = []
    for top in sorted({piece.top for piece in solids}, reverse=True):
        tops = shapely.union_all([region_of(p.shape).buffer(0) for p in solids if p.top == top])
        floors.append((top, left.intersection(tops)))
        left = left.difference(tops)
    return [(top, floor) for top, floor in (*floors, (0.0, left)) if floor.area]


def _dead(viewer: Column, level: float, prisms: list[_Prism], area: BaseGeometry) -> BaseGeometry:
    """The part of an area, on a level plane, that some prisms hide from every eye."""
    dead = area
    for eye in rim_points(grown(viewer.base, -NUDGE), _EYE_ERROR):
        may_pause()
        shadows = np.concatenate([*_shadows(np.array(eye), viewer.top, level, prisms)])
        may_pause()
        shapely.prepare(dead)
        dead = dead.intersection(shapely.union_all(shadows[shapely.intersects(dead, shadows)]))
        if not (dead := dead.buffer(0)).area:
            break
    return dead


def _shadows(
    eye: Floats, height: float, level: float, prisms: list[_Prism]
) -> Iterator[Geometries]:
    """The shadow of each convex part: the part, scaled about the eye through a range of sizes."""
    yield np.empty(0, dtype=object)
    for shape, top in prisms:
        near = (level - height) / (top - height) if height < top < level else 1.0
        far = (height - level) / (height - top) if level <= top < height else inf
        if top <= height < level or near > _FAR:
            continue
        out = _convex_parts(shape) - eye
        # A far corner for each end and one between them keep a wide shadow's rim off the table.
        tips = np.concatenate((out, out.mean(axis=1, keepdims=True)), axis=1)
        if far == inf:
            units = tips / np.maximum(np.hypot(tips[..., :1], tips[..., 1:]), 1e-9)
            units[:, -1] = units[:, :-1].mean(axis=1)
            units[:, -1] /= np.maximum(np.hypot(units[:, -1, :1], units[:, -1, 1:]), 1e-9)
            tips = units * (_FAR + near * hypot(*np.abs(out).max(axis=(0, 1))))
        else:
            tips = tips * min(far, _FAR)
        hulls = shapely.convex_hull(shapely.linestrings(np.hstack((out * near, tips)) + eye))
        yield np.asarray(hulls)[shapely.area(hulls) > 0]


@lru_cache(maxsize=4096)
def _convex_parts(shape: Base | Shape) -> Floats:
    """The corners of each convex part of a shape, a part to a row: itself, sides or triangles."""
    if isinstance(shape, Circle | ShapedBase):
        return np.array([rim_points(shape, _ROUND_ERROR)])
    region = region_of(shape)
    if not region.area:
        return np.array([shape.points[:-1], shape.points[1:]]).transpose(1, 0, 2)
    if region.convex_hull.area - region.area < 1e-9:
        return np.array([shape.points])
    triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(region))
    return np.array([sides_of(each)[:, :2] for each in triangles])
