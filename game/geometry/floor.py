"""The floor: everywhere that a base's centre could get to, given all the movement it wanted."""

from collections.abc import Sequence
from functools import lru_cache

import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.ground import HAIR
from game.geometry.regions import nearest_in, widened
from game.geometry.room import Room
from game.geometry.shapes import Circle, Point
from game.geometry.terrain import Kind


def standing_room(room: Room, box: Box) -> BaseGeometry:
    """Where in a box the centre may be, friends aside. It errs a hair on the generous side."""
    terrain, radius = room.ground.terrain, max(room.radius - HAIR, room.radius / 2)
    table = shapely.box(radius, radius, terrain.width - radius, terrain.height - radius)
    walls = room.ground.footprints(box_round((box[:2], box[2:]), radius), (Kind.IMPASSABLE,))
    floor = table.intersection(shapely.box(*box)).difference(_widened_walls(tuple(walls), radius))
    return _without(floor, room.obstacles, radius)


def floor_of(room: Room, start: Point, box: Box) -> BaseGeometry:
    """The part of the standing room within a box that joins a legal start."""
    parts = shapely.get_parts(standing_room(room, box))
    if not len(parts):
        return shapely.Polygon()
    home: BaseGeometry = parts[shapely.distance(parts, shapely.Point(start)).argmin()]
    return home


def vacant(room: Room, region: BaseGeometry) -> BaseGeometry:
    """The part of a region where the base is on no friend."""
    return _without(region, room.friends, room.core)


def nearest_on_floor(room: Room, start: Point, target: Point) -> Point:
    """About the nearest that the base can stand to a point."""
    table = 0.0, 0.0, room.ground.terrain.width, room.ground.terrain.height
    floor = vacant(room, floor_of(room, start, table))
    if floor.is_empty:
        return start
    return nearest_in(floor, target)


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
