"""The floor: everywhere that a base's centre could get to, given all the movement it wanted."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import compress

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.ground import HAIR, Ground
from game.geometry.regions import Geometries, nearest_in, table_of, widened
from game.geometry.room import Room
from game.geometry.shapes import Circle, Point
from game.geometry.terrain import Kind


def standing_room(room: Room, box: Box) -> BaseGeometry:
    """Where in a box the centre may be, friends aside. It errs a hair on the generous side."""
    terrain, radius = room.ground.terrain, max(room.radius - HAIR, room.radius / 2)
    walls = room.ground.footprints(box_round((box[:2], box[2:]), radius), (Kind.IMPASSABLE,))
    table = radius, radius, terrain.width - radius, terrain.height - radius
    return _without(_between_walls(table, box, tuple(walls), radius), room.obstacles, radius)


def floor_of(room: Room, start: Point, box: Box) -> BaseGeometry:
    """The part of the standing room within a box that joins a legal start."""
    return _part_at(shapely.get_parts(standing_room(room, box)), start)


def whole_floor(room: Room, start: Point) -> BaseGeometry:
    """The floor on the whole table. It is cached, as many Foes ask among the same obstacles."""
    return _part_at(_whole_floors(room.ground, room.radius, tuple(room.obstacles)), start)


def vacant(room: Room, region: BaseGeometry) -> BaseGeometry:
    """The part of a region where the base is on no friend."""
    return _without(region, room.friends, room.core)


def nearest_on_floor(room: Room, start: Point, target: Point) -> Point:
    """About the nearest that the base can stand to a point."""
    floor = whole_floor(room, start)
    if not floor.is_empty and room.friend_at(nearest_in(floor, target)):
        floor = vacant(room, floor)
    return start if floor.is_empty else nearest_in(floor, target)


def on_floor(room: Room, start: Point, points: Sequence[Point]) -> tuple[Point, ...]:
    """Those of some points that the base may be able to get to."""
    floor, places = whole_floor(room, start), table_of(points, 2)
    return tuple(compress(points, shapely.intersects_xy(floor, places)))


@lru_cache(maxsize=8)
def _whole_floors(ground: Ground, radius: float, obstacles: tuple[Circle, ...]) -> Geometries:
    table = 0.0, 0.0, ground.terrain.width, ground.terrain.height
    parts = np.asarray(shapely.get_parts(standing_room(Room(ground, radius, obstacles), table)))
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
    return within.difference(_widened_walls(walls, radius))


def _without(region: BaseGeometry, bases: Sequence[Circle], radius: float) -> BaseGeometry:
    left, top, right, bottom = region.bounds
    discs = [
        widened(base, radius)
        for base in bases
        if left - radius - base.radius < base.centre[0] < right + radius + base.radius
        and top - radius - base.radius < base.centre[1] < bottom + radius + base.radius
    ]
    return region.difference(shapely.union_all(discs)) if discs else region


@lru_cache(maxsize=32)
def _widened_walls(walls: tuple[Footprint, ...], radius: float) -> BaseGeometry:
    return shapely.disjoint_subset_union_all([widened(wall.piece.shape, radius) for wall in walls])
