"""T4: everywhere that a base sees.

A line from a seen point to the base can be turned towards the centre until it gets there or grazes
a corner. So the area is what the centre sees, and a thin fan behind each corner on the skyline.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import cos, pi, tau

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.measure import TOLERANCE, bearing
from game.geometry.regions import (
    Floats,
    Places,
    polygons_of,
    region_of,
    sides_for,
    spread,
    table_of,
)
from game.geometry.shapes import Circle, Polygon, Shape
from game.geometry.sight import BERTH

Geometries = NDArray[np.object_]

_SCREEN_SIDES = 16
_OVERLAP = 1e-6
"""How far a fan is turned and drawn back into its neighbours, so that no crack is left between."""


def picture(area: BaseGeometry, table: Box, base: Circle, radius: float | None) -> list[Polygon]:
    """The part of an area on the table, and within `radius` of a base, with few corners."""
    limit = shapely.box(*table)
    if radius is not None:
        limit = limit.intersection(region_of(Circle(base.centre, base.radius + radius)))
    return polygons_of(shapely.simplify(area.intersection(limit), 2 * TOLERANCE))


def seen_from(
    base: Circle, blockers: Sequence[Footprint], screens: Sequence[Circle], box: Box
) -> BaseGeometry:
    """What a base sees past some blockers and screens, as far as a box and somewhat beyond."""
    solids = np.append(
        solids_of(tuple(each.piece.shape for each in blockers)), _drawn(screens, base)
    )
    # Sight starts at the rim, so whatever lies within it stops nothing. What touches it does.
    hollow = max(base.radius - 2 * TOLERANCE, TOLERANCE)
    overlap = shapely.dwithin(solids, shapely.Point(base.centre), hollow)
    solids[overlap] = shapely.difference(solids[overlap], shapely.Point(base.centre).buffer(hollow))
    eye = Circle(base.centre, hollow * cos(pi / 64))

    bounds = shapely.total_bounds([shapely.box(*box), *solids])
    left, top, right, bottom = box_round((bounds[:2], bounds[2:], base.centre), base.radius + 1)
    frame = table_of([(left, top), (left, bottom), (right, bottom), (right, top), (left, top)], 2)
    starts, ends, following = _sides(solids)
    fans = _Fans(eye, starts, ends, ends[following])
    starts, ends = np.vstack((starts, frame[:-1])), np.vstack((ends, frame[1:]))
    facing = _cross(ends - starts, eye.centre - starts) < eye.radius * _norm(ends - starts)
    return shapely.union_all(fans.polygons(starts[facing], ends[facing]))


@lru_cache(maxsize=16)
def solids_of(shapes: tuple[Shape, ...]) -> Geometries:
    """Shapes merged into polygons, a hair wide so that lines have sides and seams are shut."""
    regions = [
        shapely.Polygon(_round(shape, 4 * sides_for(shape.radius + TOLERANCE, pi), 0))
        if isinstance(shape, Circle)
        else region_of(shape)
        for shape in shapes
    ]
    grown = shapely.buffer(
        np.array(regions, dtype=object), BERTH, cap_style="square", join_style="mitre"
    )
    return np.asarray(shapely.get_parts(shapely.disjoint_subset_union_all(grown)))


def _drawn(screens: Sequence[Circle], base: Circle) -> Geometries:
    """Each turns a flat side to the base and to either hand, where being true matters most."""
    rings = [_round(each, _SCREEN_SIDES, bearing(base.centre, each.centre)) for each in screens]
    return np.asarray(shapely.polygons(np.reshape(rings, (-1, _SCREEN_SIDES, 2))))


def _round(circle: Circle, sides: int, heading: float) -> Floats:
    """The corners of a polygon that holds a circle, with a side square to a heading."""
    spokes = _units(heading + (np.arange(sides) + 0.5) * (tau / sides))
    corners: Floats = circle.centre + spokes * ((circle.radius + BERTH) / cos(pi / sides))
    return corners


def _sides(solids: Geometries) -> tuple[Floats, Floats, Places]:
    """The start and end of each side, with the solid on its right, and which side comes next."""
    rings = shapely.get_rings(shapely.get_parts(shapely.orient_polygons(solids)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    sides = np.flatnonzero(ring[:-1] == ring[1:])
    ring = ring[sides]
    following = np.where(
        ring == np.append(ring[1:], -1), np.arange(len(ring)) + 1, np.searchsorted(ring, ring)
    )
    return points[sides], points[sides + 1], following


class _Fans:
    """Lines of sight through hubs: the four quarters of the centre, then the skyline's corners."""

    def __init__(self, eye: Circle, before: Floats, corners: Floats, after: Floats) -> None:
        jutting = _cross(corners - before, after - corners) > 0
        before, corners, after = before[jutting], corners[jutting], after[jutting]
        out = corners - eye.centre
        widest = np.arcsin((eye.radius / _norm(out)).clip(0, 1))
        bearings = np.arctan2(out[:, 1], out[:, 0])
        hubs, middles, halves = (
            [np.tile(eye.centre, (4, 1))],
            [np.arange(4) * pi / 2],
            [[pi / 4] * 4],
        )
        for way, leading, trailing in ((1, after, before), (-1, before, after)):
            # A line turns into the corner's shadow, from where it clears one side to the other.
            most = _turn(out, leading - corners) * way
            least = most + np.abs(_turn(leading - corners, trailing - corners)) - pi
            least, most = np.maximum(least, 0), np.minimum(most, widest)
            kept = most > least + _OVERLAP
            hubs.append(corners[kept])
            middles.append((bearings + way * (least + most) / 2)[kept])
            halves.append(((most - least) / 2)[kept])
        self._eye = eye
        self._hubs: Floats = np.vstack(hubs)
        self._middles: Floats = np.concatenate(middles)
        self._halves: Floats = np.concatenate(halves)

    def polygons(self, starts: Floats, ends: Floats) -> Geometries:
        """The parts of the fans that reach back to the eye, each as far as the sides let it."""
        hub, side, low, high = self._spanned(starts, ends)
        # Every fan is cut into slices at the ends of its sides. Fans are laid 4 radians apart.
        cuts, place = np.unique(np.append(low, high) + np.tile(hub, 2) * 4, return_inverse=True)
        first, last = place[: len(hub)], place[len(hub) :]
        pair, nth = spread(last - first)
        slice_, side = first[pair] + nth, side[pair]
        owner = np.rint(cuts / 4).astype(np.intp)
        origins, headings = self._hubs[owner], cuts - 4 * owner + self._middles[owner]

        units = _units((headings[:-1] + headings[1:]) / 2)
        inches = _meeting(origins[slice_], units[slice_], starts[side], ends[side])
        back = ((self._eye.centre - origins[:-1]) * units).sum(axis=1)
        nearest = np.full(len(units), np.inf)
        # A side between the hub and the eye is the nearest of all, at a distance below zero.
        inches[inches < back[slice_]] = np.inf
        np.minimum.at(nearest, slice_, inches)
        stop = np.full(len(units) + 2, -1)
        won = (inches == nearest[slice_]) & (inches > 0) & (inches < np.inf)
        stop[slice_[won] + 1] = side[won]
        return _outlined(origins, headings, stop, starts, ends)

    def _spanned(self, starts: Floats, ends: Floats) -> tuple[Places, Places, Floats, Floats]:
        """Each hub and side that its lines meet, between what turns from the fan's middle."""
        hands = []
        points = np.vstack((starts, ends)).T
        for way in (-1, 1):
            normals = _units(self._middles + way * (self._halves + _OVERLAP) + pi / 2)
            hand = normals @ points > (normals * self._hubs).sum(axis=1)[:, None]
            hands += [hand[:, : len(starts)], hand[:, len(starts) :]]
        met = (hands[0] != hands[1]) | (hands[1] != hands[2]) | (hands[2] != hands[3])
        hub, side = np.divmod(np.flatnonzero(met), len(starts))
        a, b = starts[side] - self._hubs[hub], ends[side] - self._hubs[hub]
        real = np.abs(_cross(a, b)) > 1e-13
        hub, side, a, b = hub[real], side[real], a[real], b[real]

        one, other = (
            (np.arctan2(end[:, 1], end[:, 0]) - self._middles[hub] + pi / 2) % pi - pi / 2
            for end in (a, b)
        )
        rising = _cross(a, b) > 0
        low, high = np.where(rising, one, other), np.where(rising, other, one)
        # A line is the same after half a turn, so a side that runs off one end comes in the other.
        wraps = np.flatnonzero(high < low - 1e-9)
        hub, side = np.append(hub, hub[wraps]), np.append(side, side[wraps])
        low, high = np.append(low, np.full(len(wraps), -pi)), np.append(high, high[wraps])
        high[wraps] = pi
        half = self._halves[hub]
        low, high = np.maximum(low, -half).round(9), np.minimum(high, half).round(9)
        kept = low < high
        return hub[kept], side[kept], low[kept], high[kept]


def _outlined(
    origins: Floats, headings: Floats, stop: Places, starts: Floats, ends: Floats
) -> Geometries:
    """A polygon for each run of open slices. `stop` is their sides, -1 if shut and at each end."""
    cut = np.flatnonzero(stop[:-1] != stop[1:])
    sides = np.column_stack((stop[cut], stop[cut + 1])).ravel()
    opens, shuts = np.repeat(stop[cut] < 0, 2), np.repeat(stop[cut + 1] < 0, 2)
    cut = np.repeat(cut, 2)
    origins, units = origins[cut], _units(headings[cut])
    inches = np.where(sides < 0, 0, _meeting(origins, units, starts[sides], ends[sides]))
    across = _units(headings[cut] + pi / 2) * (shuts.astype(float) - opens)[:, None]
    points = origins + units * (inches - _OVERLAP * (sides < 0))[:, None] + across * _OVERLAP
    rings = shapely.linearrings(points, indices=np.cumsum(opens & (sides < 0)) - 1)
    polygons = np.asarray(shapely.polygons(rings))
    twisted = ~shapely.is_valid(polygons)
    polygons[twisted] = shapely.make_valid(
        polygons[twisted], method="structure", keep_collapsed=False
    )
    return polygons


def _meeting(origins: Floats, units: Floats, starts: Floats, ends: Floats) -> Floats:
    """How far along each line it meets the line of a side."""
    along = ends - starts
    closing = _cross(units, along)
    inches: Floats = _cross(starts - origins, along) / np.where(closing, closing, np.inf)
    return inches


def _units(headings: Floats) -> Floats:
    return np.column_stack((np.cos(headings), np.sin(headings)))


def _cross(a: Floats, b: Floats) -> Floats:
    return a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]


def _norm(vectors: Floats) -> Floats:
    inches: Floats = np.sqrt((vectors * vectors).sum(axis=1))
    return inches


def _turn(a: Floats, b: Floats) -> Floats:
    """The clockwise angle from each of some vectors to each of some others."""
    turns: Floats = np.arctan2(_cross(a, b), (a * b).sum(axis=1))
    return turns
