"""Free space: everywhere that a base's centre could get to, with no limit on its movement."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.collision import Collider
from game.geometry.ground import NUDGE, Ground
from game.geometry.regions import Geometries, array_of, buffered, nearest_in
from game.geometry.shapes import Circle, Point
from game.geometry.terrain_pieces import IMPASSABLE, Box, Footprint, bounding_box


def free_space_in(collider: Collider, box: Box) -> BaseGeometry:
    """Where in a box the centre may be, friends aside. The result is very slightly too large."""
    terrain, radius = collider.ground.terrain, max(collider.radius - NUDGE, collider.radius / 2)
    walls = collider.ground.footprints(bounding_box((box[:2], box[2:]), radius), IMPASSABLE)
    table = radius, radius, terrain.width - radius, terrain.height - radius
    return _without(_between_walls(table, box, tuple(walls), radius), collider.obstacles, radius)


def connected_space_in(collider: Collider, start: Point, box: Box) -> BaseGeometry:
    """The part of the free space within a box that joins a legal start."""
    return _part_at(shapely.get_parts(free_space_in(collider, box)), start)


def connected_space(collider: Collider, start: Point) -> BaseGeometry:
    """The free space that joins a start. Cached, as many Foes ask among the same obstacles."""
    parts = _free_space_parts(collider.ground, collider.radius, tuple(collider.obstacles))
    return _part_at(parts, start)


def vacant(collider: Collider, region: BaseGeometry) -> BaseGeometry:
    """The part of a region where the base is on no friend."""
    return _without(region, collider.friends, collider.core_radius)


def nearest_reachable(collider: Collider, start: Point, target: Point) -> Point:
    """Roughly the nearest place to a target where the base can stand."""
    space = connected_space(collider, start)
    if not space.is_empty and collider.friend_at(nearest_in(space, target)):
        space = vacant(collider, space)
    return start if space.is_empty else nearest_in(space, target)


def reachable_points(
    collider: Collider, start: Point, points: Sequence[Point]
) -> tuple[Point, ...]:
    """The points, of those given, that the base may be able to get to."""
    space, places = connected_space(collider, start), array_of(points, 2)
    return tuple(compress(points, shapely.intersects_xy(space, places)))


@lru_cache(maxsize=8)
def _free_space_parts(ground: Ground, radius: float, obstacles: tuple[Circle, ...]) -> Geometries:
    space = free_space_in(Collider(ground, radius, obstacles), ground.box)
    parts = np.asarray(shapely.get_parts(space))
    shapely.prepare(parts)
    return parts


def _part_at(parts: Geometries, point: Point) -> BaseGeometry:
    if not len(parts):
        return shapely.Polygon()
    holds = shapely.intersects_xy(parts, *point)
    at = holds.argmax() if holds.any() else shapely.distance(parts, shapely.Point(point)).argmin()
    part: BaseGeometry = parts[at]
    return part


@lru_cache(maxsize=16)
def _between_walls(
    table: Box, box: Box, walls: tuple[Footprint, ...], radius: float
) -> BaseGeometry:
    within = shapely.box(*table).intersection(shapely.box(*box))
    return within.difference(_buffered_walls(walls, radius))


def _without(region: BaseGeometry, bases: Sequence[Circle], radius: float) -> BaseGeometry:
    left, top, right, bottom = region.bounds
    discs = [
        buffered(base, radius)
        for base in bases
        if left - radius - base.radius < base.centre[0] < right + radius + base.radius
        and top - radius - base.radius < base.centre[1] < bottom + radius + base.radius
    ]
    return region.difference(shapely.union_all(discs)) if discs else region


@lru_cache(maxsize=32)
def _buffered_walls(walls: tuple[Footprint, ...], radius: float) -> BaseGeometry:
    return shapely.disjoint_subset_union_all([buffered(wall.piece.shape, radius) for wall in walls])
