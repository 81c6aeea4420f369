"""The visibility polygon: everywhere that a base sees (T4).

A line from a seen point to the base can be turned towards the centre until it gets there or grazes
a corner. So the area is what the centre sees, and a thin fan behind each silhouette corner. Points
are complex numbers here: one multiplication rotates, and another gives dot and cross products.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, pi, tau
from typing import Any, NamedTuple, cast

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry import regions
from game.geometry.measure import TOLERANCE
from game.geometry.regions import Floats, Geometries, Indices, Mask, polygons_of, region_of
from game.geometry.shapes import Circle, Polygon, Shape
from game.geometry.sight.line_of_sight import LINE_CLEARANCE
from game.geometry.terrain_pieces import Box, Footprint, bounding_box, box_outline


def _screen_polygons(screens: Sequence[Circle], base: Circle, sides: int) -> Geometries:
    """Polygons that hold the screens, each with a side along either edge of its true shadow."""
    if not screens:
        return np.empty(0, dtype=object)
    half = sides // 2
    circles = regions.array_of(((*each.centre, each.radius) for each in screens), 3)
    out, radii = circles[:, :2] - base.centre, circles[:, 2:]
    apart = regions.lengths(out)[:, None].clip(TOLERANCE)
    far = np.arccos(((base.radius - radii) / apart).clip(-0.7, 0.7))
    shares = (np.arange(half) + 0.5) / half
    headings = np.hstack((far * (2 * shares - 1), far + 2 * (pi - far) * shares))
    headings += np.arctan2(out[:, 1:], out[:, :1])
    halves = np.repeat(np.hstack((far, pi - far)), half, axis=1) / half
    spokes = regions.units_at(headings) * ((radii + LINE_CLEARANCE) / np.cos(halves))[..., None]
    return np.asarray(shapely.polygons(circles[:, None, :2] + spokes))


@lru_cache(maxsize=8192)
def _blocker_polygon(shape: Shape) -> BaseGeometry:
    """A shape as a polygon, slightly wide so that lines have sides and seams are shut."""
    if not isinstance(shape, Circle):
        return region_of(shape).buffer(LINE_CLEARANCE, cap_style="square", join_style="mitre")
    quarter = regions.sides_for(shape.radius + TOLERANCE, pi)
    radius = (shape.radius + LINE_CLEARANCE) / cos(pi / 4 / quarter)
    return shapely.Point(shape.centre).buffer(radius, quarter)


Vectors = NDArray[np.complex128]
"""Points or directions, as complex numbers."""


class RingSides(NamedTuple):
    """The sides of some polygons as arrays, ring after ring, with the solid on the right."""

    starts: Vectors
    ends: Vectors
    after: Vectors
    """Where the next side of the ring ends."""
    is_first: Mask
    """Whether each side is the first of its ring."""
    solid: Indices

    @classmethod
    def of(cls, solids: Geometries) -> "RingSides":
        rings, owner = shapely.get_rings(shapely.orient_polygons(solids), return_index=True)
        coordinates, ring = shapely.get_coordinates(rings, return_index=True)
        points, sides = coordinates.view(np.complex128)[:, 0], np.flatnonzero(ring[:-1] == ring[1:])
        starts, ends, ring = points[sides], points[sides + 1], ring[sides]
        first, places = np.searchsorted(ring, ring), np.arange(len(ring))
        after = ends[np.where(ring != np.append(ring[1:], -1), first, places + 1)]
        return cls(starts, ends, after, first == places, owner[ring])

    def only(self, kept: Mask) -> "RingSides":
        columns: tuple[NDArray[Any], ...] = self
        return RingSides(*(column[kept] for column in columns))

    def joined(self, more: "RingSides") -> "RingSides":
        pairs: Iterable[tuple[NDArray[Any], ...]] = zip(self, more, strict=True)
        return RingSides(*(np.concatenate(pair) for pair in pairs))


def _xy_rows(points: Vectors) -> Floats:
    """Complex points as rows of x and y."""
    return points.ravel().view(np.float64).reshape(-1, 2)


def _complex_units(headings: Floats) -> Vectors:
    units: Vectors = np.exp(1j * headings)
    return units


def bearings(vectors: Vectors) -> Floats:
    angles: Floats = np.arctan2(vectors.imag, vectors.real)
    return angles


def cross_products(a: Vectors, b: Vectors) -> Floats:
    return (a.conj() * b).imag


def _origin_distances(starts: Vectors, ends: Vectors) -> Floats:
    """The distance from the origin to each side."""
    along = ends - starts
    share = -(starts * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-18)
    inches: Floats = np.abs(starts + along * np.minimum(np.maximum(share, 0), 1))
    return inches


def _angles_between(a: Vectors, b: Vectors) -> Floats:
    """The clockwise angle from each of some vectors to each of some others."""
    return bearings(a.conj() * b)


_OVERLAP = 1e-6
"""How far a fan is turned and drawn back into its neighbours, so that no crack is left between."""

_Steps = NDArray[np.uint16]
_STEPS = 2**16
_QUARTERS = np.arange(4) * pi / 2
_WAYS = np.array([[1], [-1]])


class SightFans:
    """Fans of sight lines through apexes: the centre's four quarters, then silhouette corners."""

    def __init__(self, eye: Circle, sides: RingSides) -> None:
        self._centre, self._radius = complex(*eye.centre), eye.radius
        corners = sides.ends
        legs = np.array([sides.after, sides.starts]) - corners
        out, bend = corners - self._centre, _angles_between(legs[0], legs[1])
        widest = np.arcsin(np.minimum(eye.radius / np.abs(out), 1))
        # A line turns into a corner's shadow, from where it clears one side to the other.
        most = _angles_between(out, legs) * _WAYS
        least, most = np.maximum(most + bend - pi, 0), np.minimum(most, widest)
        kept = (bend > 0) & (most > least + _OVERLAP)
        corner = kept.nonzero()[1]
        middles = bearings(out[corner]) + (_WAYS * (least + most))[kept] / 2
        self._apexes: Vectors = np.concatenate(([self._centre] * 4, corners[corner]))
        self._middles: Floats = np.concatenate((_QUARTERS, middles))
        self._halves: Floats = np.concatenate(([pi / 4] * 4, (most - least)[kept] / 2))

    def polygons(self, starts: Vectors, ends: Vectors) -> Geometries:
        """The parts of the fans that reach back to the eye, each as far as the sides let it."""
        apex, side, limits = self._spanned(starts, ends)
        # Every fan is cut into slices at the ends of its sides. Fans are laid 4 radians apart.
        cuts, place = np.unique((limits + apex * 4).ravel(), return_inverse=True)
        first, last = place[: len(apex)], place[len(apex) :]
        pair, nth = regions.expand_counts(last - first)
        slice_ = first[pair] + nth
        owner = np.rint(cuts / 4).astype(np.intp)
        origins, headings = self._apexes[owner], cuts - 4 * owner + self._middles[owner]

        units, along = _complex_units((headings[:-1] + headings[1:]) / 2), (ends - starts)[side]
        areas = cross_products(starts[side] - self._apexes[apex], along)
        inches = _hit_distances(areas[pair], units[slice_], along[pair])
        back = ((self._centre - origins[:-1]) * units.conj()).real
        nearest = np.full(len(units), np.inf)
        # A side between the apex and the eye is the nearest of all, at a distance below zero.
        inches[inches < back[slice_]] = np.inf
        np.minimum.at(nearest, slice_, inches)
        stop = np.full(len(units) + 2, -1)
        won = ((inches == nearest[slice_]) & (inches > 0) & (inches < np.inf)).nonzero()
        stop[slice_[won] + 1] = side[pair[won]]
        return _slice_polygons(origins, headings, stop, starts, ends)

    def _candidate_pairs(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices]:
        """Each apex and side whose bearings from the eye are near enough for them to meet."""
        starts, ends = starts - self._centre, ends - self._centre
        first, swept = bearings(starts), _angles_between(starts, ends)
        near = np.maximum(_origin_distances(starts, ends), self._radius)
        parallax = np.arcsin(self._radius / near)
        least = first + np.minimum(swept, 0) - parallax
        sides, across = _quantised_arcs(least, first + np.maximum(swept, 0) + parallax)
        fans, spans = _quantised_arcs(self._middles - self._halves, self._middles + self._halves)
        apart = fans[:, None] - sides
        met = (apart <= across) | (-apart <= spans[:, None])
        return np.divmod(met.ravel().nonzero()[0], len(starts))

    def _spanned(self, starts: Vectors, ends: Vectors) -> tuple[Indices, Indices, Floats]:
        """Each apex and side that its lines meet, with the least and most angle from its middle."""
        apex, side = self._candidate_pairs(starts, ends)
        # From here each side is as its apex sees it, with the fan's middle to the east.
        tips = np.array([starts[side], ends[side]]) - self._apexes[apex]
        tips *= _complex_units(-self._middles)[apex]
        area = cross_products(tips[0], tips[1])
        real = np.abs(area) > 1e-13
        apex, side = apex[real], side[real]
        limits = (bearings(tips[:, real]) + pi / 2) % pi - pi / 2
        limits = np.where(area[real] > 0, limits, limits[::-1])
        # A line is the same after half a turn, so a side that runs off one end comes in the other.
        wraps = (limits[1] < limits[0] - 1e-9).nonzero()[0]
        again = limits[:, wraps]
        again[0], limits[1, wraps] = -pi, pi
        apex, side = np.concatenate((apex, apex[wraps])), np.concatenate((side, side[wraps]))
        limits, half = np.concatenate((limits, again), axis=1), self._halves[apex]
        limits = np.minimum(np.maximum(limits, -half), half).round(9)
        kept = limits[0] < limits[1]
        return apex[kept], side[kept], limits[:, kept]


def _quantised_arcs(least: Floats, most: Floats) -> tuple[_Steps, _Steps]:
    """Arcs as a start and a width, rounded outwards, in numbers that wrap round as angles do."""
    first, last = np.floor(least * (_STEPS / tau)) - 1, np.ceil(most * (_STEPS / tau)) + 1
    width = np.minimum(last - first, _STEPS - 1)
    return first.astype(np.intp).astype(np.uint16), width.astype(np.uint16)


def _slice_polygons(
    origins: Vectors, headings: Floats, stop: Indices, starts: Vectors, ends: Vectors
) -> Geometries:
    """A polygon for each run of open slices. `stop` is their sides, -1 if shut and at each end."""
    cut = (stop[:-1] != stop[1:]).nonzero()[0]
    sides = stop[cut + np.array([[0], [1]])]
    origins, units, shut = origins[cut], _complex_units(headings[cut]), sides < 0
    along = (ends - starts)[sides]
    inches = _hit_distances(cross_products(starts[sides] - origins, along), units, along)
    inches[shut] = -_OVERLAP
    points = origins + units * (inches + 1j * _OVERLAP * shut[1] - 1j * _OVERLAP * shut[0])
    rings = shapely.linearrings(_xy_rows(points.T), indices=(shut[0].cumsum() - 1).repeat(2))
    polygons = np.asarray(shapely.polygons(rings))
    if (twisted := ~shapely.is_valid(polygons)).any():
        polygons[twisted] = shapely.make_valid(
            polygons[twisted], method="structure", keep_collapsed=False
        )
    return polygons


def _hit_distances(areas: Floats, units: Vectors, along: Vectors) -> Floats:
    """How far from an apex each line meets that of a side, given the area that the side spans."""
    closing = cross_products(units, along)
    closing[closing == 0] = np.inf
    return areas / closing


_SECTORS = 720
"""How finely the view is divided for occlusion culling."""


def clipped_polygons(
    area: BaseGeometry, table: Box, base: Circle, radius: float | None
) -> list[Polygon]:
    """The part of an area on the table, and within `radius` of a base, with few corners."""
    limit: BaseGeometry = shapely.box(*table)
    if radius is not None:
        limit = limit.intersection(region_of(Circle(base.centre, base.radius + radius)))
    return polygons_of(area.simplify(2 * TOLERANCE, preserve_topology=False).intersection(limit))


def seen_from(
    base: Circle, blockers: Sequence[Footprint], screens: Sequence[Circle], box: Box, sides: int
) -> BaseGeometry:
    """What a base sees, as far as a box and somewhat beyond. Each screen gets so many sides.

    The latest results are cached, since a drag moves one base and leaves the view from the others.
    """
    return _seen_from(base, tuple(blockers), tuple(screens), box, sides)


@lru_cache(maxsize=64)
def _seen_from(
    base: Circle, blockers: tuple[Footprint, ...], screens: tuple[Circle, ...], box: Box, count: int
) -> BaseGeometry:
    inner_radius = max(base.radius - 2 * TOLERANCE, TOLERANCE)
    eye, centre = Circle(base.centre, inner_radius * cos(pi / 64)), complex(*base.centre)
    discs = _screen_polygons(screens, base, count)
    sides = _walls_of(blockers).about(Circle(base.centre, inner_radius), discs)

    corners = np.concatenate((sides.starts, (centre, complex(*box[:2]), complex(*box[2:]))))
    xs, ys = _xy_rows(corners).T
    around = (xs.min(), ys.min()), (xs.max(), ys.max())
    outline = box_outline(bounding_box(around, base.radius + 1))
    bounds = np.array([complex(*corner) for corner in reversed(outline)])
    sides = sides.only(~_occluded(sides, centre, eye.radius))
    along = sides.ends - sides.starts
    facing = cross_products(along, centre - sides.starts) < eye.radius * np.abs(along)
    fans = SightFans(eye, sides).polygons(
        np.concatenate((sides.starts[facing], bounds[:-1])),
        np.concatenate((sides.ends[facing], bounds[1:])),
    )
    # This joins them three times as fast as a union does.
    return shapely.buffer(cast(BaseGeometry, shapely.geometrycollections(fans)), 0)


class _Walls:
    """Some blockers, merged and split into sides once for every viewer that looks at them."""

    def __init__(self, blockers: tuple[Footprint, ...]) -> None:
        polygons = [_blocker_polygon(each.piece.shape) for each in blockers]
        self._solids = np.asarray(shapely.get_parts(shapely.disjoint_subset_union_all(polygons)))
        self._sides = RingSides.of(self._solids)

    def about(self, base: Circle, screens: Geometries) -> RingSides:
        """The sides that can stop a base's sight: not those within its rim, where sight starts."""
        centre, sides = shapely.Point(base.centre), self._sides
        within = np.flatnonzero(shapely.dwithin(self._solids, centre, base.radius))
        if not len(within) and not len(screens):
            return sides
        overlap = shapely.dwithin(screens, centre, base.radius)
        if len(overlapped := np.concatenate((self._solids[within], screens[overlap]))):
            rest = shapely.union_all(overlapped).difference(centre.buffer(base.radius))
            screens = np.concatenate((screens[~overlap], shapely.get_parts(rest)))
            sides = sides.only((sides.solid != within[:, None]).all(axis=0))
        return sides.joined(RingSides.of(screens))


_walls_of = lru_cache(maxsize=32)(_Walls)


def _occluded(sides: RingSides, centre: complex, radius: float) -> Mask:
    """Which sides lie wholly in the full shadows of whole rings."""
    starts, ends = sides.starts - centre, sides.ends - centre
    near = _origin_distances(starts, ends)
    scale = _SECTORS / tau  # Angles are counted in sectors.
    swept, first = _angles_between(starts, ends) * scale, bearings(starts) * scale

    rings, wound = sides.is_first.nonzero()[0], swept.cumsum() - swept
    offset = (first - wound)[rings]
    parallax = np.arcsin(np.minimum(radius / np.minimum.reduceat(near, rings), 1)) * scale
    low = np.ceil(np.minimum.reduceat(wound, rings) + offset + parallax).astype(np.intp)
    high = np.floor(np.maximum.reduceat(wound, rings) + offset - parallax).astype(np.intp)
    owner, nth = regions.expand_counts(np.maximum(high - low, 0))
    depths, furthest = np.full(_SECTORS, np.inf), np.maximum.reduceat(np.abs(starts), rings)
    np.minimum.at(depths, (low[owner] + nth) % _SECTORS, furthest[owner])

    # The depths are laid out three times over, so that no side's sectors run off either end.
    spans = np.empty((len(near), 2), dtype=np.intp)
    spans[:, 0] = first + np.minimum(swept, 0) + _SECTORS
    spans[:, 1] = first + np.maximum(swept, 0) + (_SECTORS + 1)
    deepest = np.maximum.reduceat(np.concatenate((depths, depths, depths)), spans.ravel())[::2]
    hidden: Mask = near > deepest
    return hidden
