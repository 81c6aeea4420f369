"""Finds legal spots on the table for the things that the rules place by themselves."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from game.geometry import Circle, Mover, Point, Terrain
from game.geometry.connectivity import Region, inner_room, main_region, region_at
from game.geometry.heights.relief import Relief
from game.geometry.regions import point_of
from game.geometry.terrain_pieces import Box
from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.queries.paths import placer

Array = NDArray[np.float64]

CUT_OFF = "That ground is cut off from the rest of the table."

_PITCH = 0.25


def whole_table(terrain: Terrain) -> Box:
    return 0, 0, terrain.width, terrain.height


@lru_cache(maxsize=16)
def grid_spots(box: Box, radius: float, pitch: float = 2 * _PITCH) -> Array:
    """Evenly spread centres for a base that lies wholly in a box, its sides and corners too."""
    left, top, right, bottom = box
    xs = _spread(left + radius, right - radius, pitch)
    ys = _spread(top + radius, bottom - radius, pitch)
    spots = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    spots.flags.writeable = False
    return spots


@lru_cache(maxsize=64)
def main_spots(terrain: Terrain, box: Box, radius: float, pitch: float = 2 * _PITCH) -> Array:
    """The centres of a lattice that are on the main ground for that base (T7)."""
    spots = grid_spots(box, radius, pitch)
    spots = spots[main_region(terrain, radius).mask(spots)]
    spots.flags.writeable = False
    return spots


def edge_spots(box: Box, radius: float) -> Array:
    """Centres for a base that touches a side of the box from within."""
    left, top, right, bottom = box
    across = 2 * radius
    strips = [
        (left, top, right, top + across),
        (right - across, top, right, bottom),
        (left, bottom - across, right, bottom),
        (left, top, left + across, bottom),
    ]
    return np.concatenate([grid_spots(strip, radius, _PITCH) for strip in strips])


def gaps(spots: Array, radius: float, bases: Iterable[Circle]) -> Array:
    """Returns, for a base at each spot, the gap to the nearest of some others."""
    least, (xs, ys) = np.full(len(spots), np.inf), np.ascontiguousarray(spots.T)
    for base in bases:
        x, y = base.centre
        apart = np.sqrt((xs - x) ** 2 + (ys - y) ** 2)
        least = np.minimum(least, apart - radius - base.radius)
    # The last bits differ between processors, and must not decide a tie.
    return least.round(6)


def cheapest_first(spots: Array, costs: Array) -> Iterator[Point]:
    """Yields spots in order of cost. The first usually does, so the rest are sorted lazily."""
    if len(spots):
        yield point_of(spots[costs.argmin()])
        yield from (point_of(spots[index]) for index in np.argsort(costs, kind="stable")[1:])


def best_fit(mover: Mover, spots: Array, costs: Array) -> Point | None:
    return next((spot for spot in cheapest_first(spots, costs) if mover.fits(spot)), None)


def placement_regions(table: Table, model: Model) -> list[Region]:
    """T7: where a Model may be set down: the main ground, and any other on which it stands.

    A Foe that is too wide to enter a dungeon may also start in its largest room.
    E3: one that can climb stands on all the ground that it could climb to.
    """
    main = main_region(table.terrain, model.radius)
    if model.on_table and model.can_climb and table.terrain.has_heights:
        levelled = Relief.of(table.terrain, model.radius).levelled
        return [main, region_at(levelled, model.radius, model.at)]
    if model.is_foe and not model.on_table and (room := inner_room(table.terrain, model.radius)):
        return [main, room]
    if not model.on_table or main.contains(model.at):
        return [main]
    return [main, region_at(table.terrain, model.radius, model.at)]


def first_legal_spot(
    table: Table, model: Model, mover: Mover, spots: Iterable[Point]
) -> Point | None:
    """T7: the first of some spots at which a Model fits and is not cut off."""
    allowed = placement_regions(table, model)
    fitting = filter(mover.fits, spots)
    return next((at for at in fitting if any(each.contains(at) for each in allowed)), None)


def nearest_legal_spot(table: Table, model: Model, point: Point) -> Point | None:
    """T7: the nearest spot to a point at which a Model fits and is not cut off, if there is any."""
    mover = placer(table, model)
    allowed = [each for each in placement_regions(table, model) if not each.is_empty]
    if not allowed:
        return None
    region = min(allowed, key=lambda each: each.distance(point))
    for origin in point, region.nearest(point):
        if (spot := mover.nearest_fit(origin)) is None:
            return None
        if any(each.contains(spot) for each in allowed):
            return spot
    spots = grid_spots(whole_table(table.terrain), model.radius, _PITCH)
    spots = spots[region.mask(spots)]
    return best_fit(mover, spots, gaps(spots, 0, [Circle(point, 0)]))


def _spread(low: float, high: float, pitch: float) -> Array:
    steps = round((high - low) / pitch, 6)
    return np.linspace(low, high, ceil(steps) + 1 if steps >= 0 else 0).round(6)
