"""Difficult pieces merged into one region, and the gates where a path may bend on its border."""

from functools import lru_cache
from math import pi, tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.ground import HAIR
from game.geometry.measure import TOLERANCE
from game.geometry.regions import (
    BULGE,
    Floats,
    Mask,
    distances,
    region_of,
    rings_of,
    sides_for,
    sides_of,
    spread,
)
from game.geometry.shapes import Circle, Point, Shape
from game.geometry.waypoints import gates_at, waypoints_at

_FINEST = 1 / 16
"""The least spacing of gates."""


class Mire(NamedTuple):
    region: BaseGeometry
    sides: Floats
    shore: BaseGeometry
    """The line a hair outside the border, along which the going is easy."""
    gates: Floats
    """Waypoints along the shore."""
    ranks: Floats
    """For each gate, the widest spacing that keeps it. Corners are always kept."""

    def holds(self, points: Floats) -> Mask:
        inside: Mask = shapely.contains_xy(self.region, points[:, 0], points[:, 1])
        return inside

    def least_prices(self, region: Circle, points: Floats) -> Floats:
        """What no move between a round region and each of some points can cost less than."""
        inches = (distances(points, np.array([region.centre]))[:, 0] - region.radius).clip(0)
        slow = max(0.0, self._depth(region.centre) - region.radius)
        prices: Floats = inches + np.minimum(inches, slow)
        return prices

    def _depth(self, point: Point) -> float:
        if not shapely.contains_xy(self.region, *point):
            return 0.0
        return self.shore.distance(shapely.Point(point)) - 2 * HAIR


@lru_cache(maxsize=128)
def mire_of(shapes: tuple[Shape, ...]) -> Mire:
    regions = [_smoothed(region_of(shape)) for shape in shapes]
    merged = shapely.union_all(
        [
            _rounded(shape, regions[:at] + regions[at + 1 :])
            if isinstance(shape, Circle)
            else region
            for at, (shape, region) in enumerate(zip(shapes, regions, strict=True))
        ]
    )
    # The outline itself is Difficult. The odd width keeps round numbers off the new one.
    region = merged.buffer(TOLERANCE / pi, join_style="mitre")
    rings = rings_of(merged.buffer(HAIR, join_style="mitre"))
    shore = shapely.MultiLineString(rings)
    shapely.prepare([region, shore])
    gates, ranks = zip((waypoints_at([]), np.empty(0)), *map(_gates_round, rings), strict=True)
    return Mire(region, sides_of(region), shore, np.vstack(gates), np.concatenate(ranks))


def _smoothed(region: BaseGeometry) -> BaseGeometry:
    """A finely traced outline, drawn a little wide with far fewer corners."""
    if shapely.get_num_coordinates(region) < 150:
        return region
    return region.buffer(BULGE / 2, join_style="mitre").simplify(BULGE / 2)


def _rounded(circle: Circle, others: list[BaseGeometry]) -> BaseGeometry:
    """A polygon round a circle, finest beside other pieces, so that it shuts no lane between."""
    count = 8 * sides_for(circle.radius + TOLERANCE, tau)
    headings = np.arange(count) * tau / count
    rim = circle.centre + circle.radius * np.column_stack((np.cos(headings), np.sin(headings)))
    kept = np.arange(count) % 8 == 0
    for other in others:
        if shapely.dwithin(other, shapely.Point(circle.centre), circle.radius + 0.05):
            kept |= shapely.dwithin(other, shapely.points(rim), 0.05) & ~shapely.contains_xy(
                other, rim
            )
    halves = np.diff(headings[kept], append=tau) / 2
    middles = headings[kept] + halves
    spokes = np.column_stack((np.cos(middles), np.sin(middles))) / np.cos(halves)[:, None]
    return shapely.Polygon(circle.centre + circle.radius * spokes)


def _gates_round(ring: Floats) -> tuple[Floats, Floats]:
    banks = np.diff(ring, axis=0)
    headings = np.arctan2(banks[:, 1], banks[:, 0])
    turns = (headings - np.roll(headings, 1) + pi) % tau - pi
    counts = np.ceil(np.sqrt((banks * banks).sum(axis=1)) / _FINEST).astype(np.intp)
    bank, step = spread(counts)
    points = ring[bank] + banks[bank] * (step / counts[bank])[:, None]
    halves = np.where(step, 0, turns[bank] / 2)
    gates = gates_at(points, headings[bank] - halves - pi / 2, np.abs(halves))
    # Short banks belong to small features, where a gate out of place costs more.
    spacings = np.where(counts * _FINEST < 2.5, 2 * _FINEST, _FINEST)
    return gates, np.where(step, (step & -step) * spacings[bank], np.inf)
