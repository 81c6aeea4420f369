"""Connected regions: the parts into which Impassable terrain cuts a table, for one size of base.

Among heights, a solid with a cliff cuts it as a wall does. Other solids, and gaps, do not.
"""

from collections.abc import Iterator
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from math import sqrt

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.geometry.heights.relief import Relief
from game.geometry.measure import TOLERANCE
from game.geometry.regions import nearest_in, polygons_of, region_of, to_shapely
from game.geometry.shapes import Circle, Point, Polygon, Shape
from game.geometry.terrain_pieces import Kind, Terrain, box_outline

STANDARD_RADIUS = 0.5
"""The radius of a 1" base, which most Models have."""

_MARGIN = 0.02
"""How far outside a region's polygon a point still counts as in it, since its arcs are chords."""


class Region:
    """The centres between which a base of one radius can walk, Models aside.

    It is slightly too large, so it only tells regions apart; `Mover.fits` says where a base fits.
    """

    def __init__(self, centres: BaseGeometry, radius: float) -> None:
        self.centres = centres
        self.radius = radius

    @property
    def is_empty(self) -> bool:
        return bool(self.centres.is_empty)

    @cached_property
    def covered(self) -> BaseGeometry:
        """The ground that the base can cover."""
        return self.centres.buffer(self.radius, quad_segs=4)

    @cached_property
    def area(self) -> float:
        """The square inches that the base can cover."""
        return round(float(self.covered.area), 3)

    def contains(self, point: Point) -> bool:
        return bool(shapely.contains_xy(self._padded, *point))

    def mask(self, points: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Which of some points, one to a row, the region contains."""
        return np.asarray(shapely.contains_xy(self._padded, points[:, 0], points[:, 1]))

    def nearest(self, point: Point) -> Point:
        """The region's nearest point to another. The region must not be empty."""
        x, y = nearest_in(self.centres, point)
        return round(x, 6), round(y, 6)

    def distance(self, *line: Point) -> float:
        """The inches to a point, or to the line through several. Infinite for an empty region."""
        other = shapely.LineString(line) if len(line) > 1 else shapely.Point(line[0])
        return np.inf if self.is_empty else round(float(self.centres.distance(other)), 6)

    @cached_property
    def outlines(self) -> list[Polygon]:
        """A picture of the ground that the base can cover."""
        return polygons_of(self.covered)

    @cached_property
    def _padded(self) -> BaseGeometry:
        padded = self.centres.buffer(_MARGIN, quad_segs=2)
        shapely.prepare(padded)
        return padded


@lru_cache(maxsize=64)
def regions(terrain: Terrain, radius: float) -> tuple[Region, ...]:
    """Every connected region, the largest first. Of equals, the northmost and then the westmost."""
    core = max(radius - 1.1 * TOLERANCE, radius / 2)
    if min(terrain.width, terrain.height) <= 2 * core:
        return ()
    table = shapely.box(core, core, terrain.width - core, terrain.height - core)
    flat = Relief.of(terrain, radius).walled if terrain.has_heights else terrain
    walls = [_grown(each.shape, core) for each in flat.pieces if Kind.IMPASSABLE in each.kinds]
    parts = shapely.get_parts(table.difference(shapely.disjoint_subset_union_all(walls)))
    found = [Region(part, radius) for part in parts if not part.is_empty]
    if len(found) > 1:
        found.sort(key=lambda each: (-each.area, each.centres.bounds[1], each.centres.bounds[0]))
    return tuple(found)


@lru_cache(maxsize=64)
def main_region(terrain: Terrain, radius: float = STANDARD_RADIUS) -> Region:
    """T7: the main ground, on which the game is played. It is empty if the base has no room there.

    For a 1" base it is the largest region, of those that an Exit inside the table or a doorway
    marks as in use. For a wider one it is the largest that lies within that, and for a narrower
    one it is the ground that a 1" base can cover.
    """
    nowhere = Region(shapely.Polygon(), radius)
    if radius == STANDARD_RADIUS:
        return max(regions(terrain, radius), key=partial(signs_of_use, terrain), default=nowhere)
    standard = main_region(terrain)
    if radius < STANDARD_RADIUS:
        return Region(standard.centres.buffer(STANDARD_RADIUS - radius), radius)
    return next(_regions_within(standard, terrain, radius), nowhere)


def _regions_within(main: Region, terrain: Terrain, radius: float) -> Iterator[Region]:
    return (each for each in regions(terrain, radius) if main.contains(each.nearest((0, 0))))


def inner_room(terrain: Terrain, radius: float) -> Region | None:
    """T7: the largest room for a base whose own main ground is outside a dungeon, if it is."""
    if not (terrain.doorways and _is_outside_dungeon(terrain, main_region(terrain, radius))):
        return None
    rooms = _regions_within(main_region(terrain), terrain, radius)
    return next((each for each in rooms if not _meets_edge(terrain, each)), None)


def _is_outside_dungeon(terrain: Terrain, region: Region) -> bool:
    """T7: whether a region is at the edge, through no doorway, and under half the main ground."""
    return (
        _meets_edge(terrain, region)
        and not any(region.centres.intersects(to_shapely(each.shape)) for each in terrain.doorways)
        and region.area < main_region(terrain).area / 2
    )


def _meets_edge(terrain: Terrain, region: Region) -> bool:
    edge = box_outline((0.0, 0.0, terrain.width, terrain.height))
    return region.distance(*edge) <= region.radius + _MARGIN


def signs_of_use(terrain: Terrain, region: Region) -> tuple[bool, bool, bool]:
    """T7: whether a region has an Exit inside the table, runs through a doorway, and meets one."""
    exits = (to_shapely(each) for each in terrain.exits if terrain.is_inside(each))
    doorways = [to_shapely(each.shape) for each in terrain.doorways]
    centres, reach = region.centres, region.radius + _MARGIN
    return (
        any(centres.dwithin(each, region.radius / 2) for each in exits),
        any(centres.intersects(each) for each in doorways),
        any(centres.dwithin(each.centroid, reach + sqrt(each.area) / 2) for each in doorways),
    )


def region_at(terrain: Terrain, radius: float, point: Point) -> Region:
    """The region that holds a point, or else the nearest to it. Empty if there is none."""
    found = regions(terrain, radius)
    holding = next((each for each in found if each.contains(point)), None)
    nowhere = Region(shapely.Polygon(), radius)
    return holding or min(found, key=lambda each: each.distance(point), default=nowhere)


@lru_cache(maxsize=16)
def cut_off(terrain: Terrain, radius: float = STANDARD_RADIUS) -> tuple[Region, ...]:
    """The regions that are not the main ground."""
    main = main_region(terrain, radius)
    found = regions(terrain, radius)
    return tuple(each for each in found if not each.centres.intersects(main.centres))


@lru_cache(maxsize=16)
def open_edges(terrain: Terrain) -> tuple[tuple[Point, Point], ...]:
    """The stretches of the table's edge that a 1" base on the main ground can touch."""
    reached = main_region(terrain).centres.buffer(STANDARD_RADIUS + _MARGIN, join_style="mitre")
    sides = pairwise(box_outline((0.0, 0.0, terrain.width, terrain.height)))
    parts = shapely.get_parts([shapely.LineString(side) & reached for side in sides])
    boxes = (np.round(part.bounds, 6).tolist() for part in parts if part.length > _MARGIN)
    return tuple(((left, top), (right, bottom)) for left, top, right, bottom in boxes)


def _grown(shape: Shape, inches: float) -> BaseGeometry:
    if isinstance(shape, Circle):
        return shapely.Point(shape.centre).buffer(shape.radius + inches, quad_segs=32)
    return region_of(shape).buffer(inches, quad_segs=16)
