"""T4: everywhere that a base sees.

A line from a seen point to the base can be turned towards the centre until it gets there or grazes
a corner. So the area is what the centre sees, and a thin fan behind each corner on the skyline.
"""

from collections.abc import Sequence
from math import cos, pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.fans import Fans
from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.measure import TOLERANCE
from game.geometry.regions import (
    Floats,
    Geometries,
    Mask,
    Places,
    polygons_of,
    region_of,
    spread,
    table_of,
)
from game.geometry.shapes import Circle, Polygon
from game.geometry.solids import solids_of, solids_round
from game.geometry.vectors import cross, lengths, turns

_SECTORS = 720
"""How finely the view is divided to find what is plainly hidden."""


def picture(area: BaseGeometry, table: Box, base: Circle, radius: float | None) -> list[Polygon]:
    """The part of an area on the table, and within `radius` of a base, with few corners."""
    limit: BaseGeometry = shapely.box(*table)
    if radius is not None:
        limit = limit.intersection(region_of(Circle(base.centre, base.radius + radius)))
    return polygons_of(area.simplify(2 * TOLERANCE, preserve_topology=False).intersection(limit))


def seen_from(
    base: Circle, blockers: Sequence[Footprint], screens: Sequence[Circle], box: Box, sides: int
) -> BaseGeometry:
    """What a base sees, as far as a box and somewhat beyond. Each screen gets so many sides."""
    shapes = tuple(each.piece.shape for each in blockers)
    solids = np.append(solids_of(shapes), solids_round(screens, base, sides))
    # Sight starts at the rim, so whatever lies within it stops nothing. What touches it does.
    centre, hollow = shapely.Point(base.centre), max(base.radius - 2 * TOLERANCE, TOLERANCE)
    if (overlap := shapely.dwithin(solids, centre, hollow)).any():
        bitten = shapely.union_all(solids[overlap]).difference(centre.buffer(hollow))
        solids = np.append(solids[~overlap], shapely.get_parts(bitten))
    eye = Circle(base.centre, hollow * cos(pi / 64))

    around = shapely.GeometryCollection([*solids, shapely.box(*box), centre]).bounds
    left, top, right, bottom = box_round((around[:2], around[2:]), base.radius + 1)
    frame = table_of([(left, top), (left, bottom), (right, bottom), (right, top), (left, top)], 2)
    starts, ends, after = _sides(solids, eye)
    facing = cross(ends - starts, eye.centre - starts) < eye.radius * lengths(ends - starts)
    fans = Fans(eye, starts, ends, after).polygons(
        np.vstack((starts[facing], frame[:-1])), np.vstack((ends[facing], frame[1:]))
    )
    # This joins them three times as fast as a union does.
    return shapely.GeometryCollection(list(fans)).buffer(0)


def _sides(solids: Geometries, eye: Circle) -> tuple[Floats, Floats, Floats]:
    """Each side that may be seen, with the solid on its right: start, end and the next's end."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(solids)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    sides = np.flatnonzero(ring[:-1] == ring[1:])
    starts, ends, ring = points[sides], points[sides + 1], ring[sides]
    last = ring != np.append(ring[1:], -1)
    after = ends[np.where(last, np.searchsorted(ring, ring), np.arange(len(ring)) + 1)]
    shown = ~_plainly_hidden(starts - eye.centre, ends - eye.centre, ring, eye.radius)
    return starts[shown], ends[shown], after[shown]


def _plainly_hidden(starts: Floats, ends: Floats, ring: Places, radius: float) -> Mask:
    """Which sides are all in the full shadows of whole rings, for an eye at the origin."""
    along = ends - starts
    share = (-(starts * along).sum(axis=1) / (along * along).sum(axis=1).clip(1e-18)).clip(0, 1)
    near, swept = lengths(starts + along * share[:, None]), turns(starts, ends)
    bearings = np.arctan2(starts[:, 1], starts[:, 0])

    firsts = np.flatnonzero(np.diff(ring, prepend=-1))
    wound = np.cumsum(swept) - swept
    unwound = (bearings - wound)[firsts][ring] + wound
    peek = np.arcsin((radius / np.minimum.reduceat(near, firsts)).clip(0, 1))
    low = np.ceil((np.minimum.reduceat(unwound, firsts) + peek) * _SECTORS / tau)
    high = np.floor((np.maximum.reduceat(unwound, firsts) - peek) * _SECTORS / tau)
    owner, sector = _sectors(low, high)
    depths = np.full(_SECTORS, np.inf)
    np.minimum.at(depths, sector, np.maximum.reduceat(lengths(starts), firsts)[owner])

    low = np.floor((bearings + np.minimum(swept, 0)) * _SECTORS / tau)
    high = np.floor((bearings + np.maximum(swept, 0)) * _SECTORS / tau) + 1
    side, sector = _sectors(low, high)
    hidden: Mask = np.bincount(side, near[side] <= depths[sector], minlength=len(near)) == 0
    return hidden


def _sectors(low: Floats, high: Floats) -> tuple[Places, Places]:
    """Every sector of some ranges of them, each after the place of its range."""
    owner, nth = spread((high - low).clip(0).astype(np.intp))
    return owner, (low.astype(np.intp)[owner] + nth) % _SECTORS
