"""T4: everywhere that a base sees.

A line from a seen point to the base can be turned towards the centre until it gets there or grazes
a corner. So the area is what the centre sees, and a thin fan behind each corner on the skyline.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, tau
from typing import cast

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.fans import Fans
from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.measure import TOLERANCE
from game.geometry.regions import Geometries, Mask, polygons_of, region_of, spread
from game.geometry.rings import Sides, bearings, crossed, gaps, rows, turns
from game.geometry.shapes import Circle, Polygon
from game.geometry.solids import solids_of, solids_round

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
    """What a base sees, as far as a box and somewhat beyond. Each screen gets so many sides.

    The latest are remembered, since a drag moves one base and leaves the view from the others.
    """
    return _seen_from(base, tuple(blockers), tuple(screens), box, sides)


@lru_cache(maxsize=64)
def _seen_from(
    base: Circle, blockers: tuple[Footprint, ...], screens: tuple[Circle, ...], box: Box, count: int
) -> BaseGeometry:
    hollow = max(base.radius - 2 * TOLERANCE, TOLERANCE)
    eye, centre = Circle(base.centre, hollow * cos(pi / 64)), complex(*base.centre)
    sides = _walls_of(blockers).about(
        Circle(base.centre, hollow), solids_round(screens, base, count)
    )

    corners = np.concatenate((sides.starts, (centre, complex(*box[:2]), complex(*box[2:]))))
    xs, ys = rows(corners).T
    around = (xs.min(), ys.min()), (xs.max(), ys.max())
    left, top, right, bottom = box_round(around, base.radius + 1)
    frame = np.array([left, left, right, right, left]) + 1j * np.array(
        [top, bottom, bottom, top, top]
    )
    sides = sides.only(~_plainly_hidden(sides, centre, eye.radius))
    along = sides.ends - sides.starts
    facing = crossed(along, centre - sides.starts) < eye.radius * np.abs(along)
    fans = Fans(eye, sides).polygons(
        np.concatenate((sides.starts[facing], frame[:-1])),
        np.concatenate((sides.ends[facing], frame[1:])),
    )
    # This joins them three times as fast as a union does.
    return shapely.buffer(cast(BaseGeometry, shapely.geometrycollections(fans)), 0)


class _Walls:
    """Some blockers, merged and taken apart into sides once for every eye that looks at them."""

    def __init__(self, blockers: tuple[Footprint, ...]) -> None:
        self._solids = solids_of(tuple(each.piece.shape for each in blockers))
        self._sides = Sides.of(self._solids)
        self._tree = shapely.STRtree(self._solids)

    def about(self, base: Circle, screens: Geometries) -> Sides:
        """Sight starts at the rim, so what lies within it stops nothing. What touches it does."""
        centre, sides = shapely.Point(base.centre), self._sides
        within = self._tree.query(centre, "dwithin", base.radius)
        if not len(within) and not len(screens):
            return sides
        overlap = shapely.dwithin(screens, centre, base.radius)
        if len(bitten := np.concatenate((self._solids[np.sort(within)], screens[overlap]))):
            rest = shapely.union_all(bitten).difference(centre.buffer(base.radius))
            screens = np.concatenate((screens[~overlap], shapely.get_parts(rest)))
            sides = sides.only((sides.solid != within[:, None]).all(axis=0))
        return sides.joined(Sides.of(screens))


_walls_of = lru_cache(maxsize=32)(_Walls)


def _plainly_hidden(sides: Sides, centre: complex, radius: float) -> Mask:
    """Which sides are all in the full shadows of whole rings."""
    starts, ends = sides.starts - centre, sides.ends - centre
    near = gaps(starts, ends)
    # Angles are counted in sectors.
    swept, first = turns(starts, ends) * (_SECTORS / tau), bearings(starts) * (_SECTORS / tau)

    rings, wound = sides.opens.nonzero()[0], swept.cumsum() - swept
    offset = (first - wound)[rings]
    peek = np.arcsin(np.minimum(radius / np.minimum.reduceat(near, rings), 1)) * (_SECTORS / tau)
    low = np.ceil(np.minimum.reduceat(wound, rings) + offset + peek).astype(np.intp)
    high = np.floor(np.maximum.reduceat(wound, rings) + offset - peek).astype(np.intp)
    owner, nth = spread(np.maximum(high - low, 0))
    depths, furthest = np.full(_SECTORS, np.inf), np.maximum.reduceat(np.abs(starts), rings)
    np.minimum.at(depths, (low[owner] + nth) % _SECTORS, furthest[owner])

    # The depths are laid out three times over, so that no side's sectors run off either end.
    spans = np.empty((len(near), 2), dtype=np.intp)
    spans[:, 0] = first + np.minimum(swept, 0) + _SECTORS
    spans[:, 1] = first + np.maximum(swept, 0) + (_SECTORS + 1)
    deepest = np.maximum.reduceat(np.concatenate((depths, depths, depths)), spans.ravel())[::2]
    hidden: Mask = near > deepest
    return hidden
