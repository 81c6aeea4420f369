"""Everywhere that a base can get to within a budget.

The last leg of any move is straight and starts at a waypoint. So a fan from each waypoint, as wide
as what is left of the budget there, covers a part of the reach, and together they cover it all.
"""

from collections.abc import Iterator, Sequence
from math import hypot, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.chart import Chart
from game.geometry.floor import floor_of, vacant
from game.geometry.footprints import box_round
from game.geometry.measure import gap
from game.geometry.regions import (
    Floats,
    Geometries,
    Places,
    distances,
    point_of,
    polygons_of,
    sides_of,
    spread,
    table_of,
)
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point, Polygon
from game.geometry.terrain import Kind
from game.geometry.web import Web

_TRIFLE = 0.03
"""A fan that would add less than this to the picture is left out."""


def picture(room: Room, start: Point, budget: float) -> list[Polygon]:
    """Where the centre can end, from a legal start."""
    reach = _Reach(room, start, budget, spacing=0.25)
    covered: BaseGeometry = shapely.Polygon()
    # The widest-spaced waypoints go first, so that most of those between them add nothing.
    for rank in np.unique(reach.ranks)[::-1]:
        fans = _Fans(reach, reach.hubs[reach.ranks == rank])
        inches = np.minimum(fans.paid, fans.sunk)
        shapely.prepare(covered)
        new = ~shapely.covers(covered, fans.polygons(np.maximum(inches - _TRIFLE, inches / 2)))
        if new.any():
            covered = shapely.union_all([covered, *fans.polygons(inches)[new]])
    parts = shapely.get_parts(covered.intersection(reach.floor))
    joined = shapely.intersects(parts, shapely.multipoints(reach.web.points[reach.hubs]))
    return polygons_of(vacant(room, shapely.GeometryCollection(list(parts[joined]))))


def escapes(room: Room, start: Point, budget: float, threats: Sequence[Circle]) -> Iterator[Path]:
    """Moves that end far from the nearest threat, furthest first. A last leg may graze a wall."""
    reach = _Reach(room, start, budget, spacing=1)
    fans = _Fans(reach, reach.hubs)
    inches = np.minimum(fans.paid, fans.clear)
    # Among threats on every side, the best place is short of the full move.
    ends = np.vstack([fans.tips(inches * share) for share in (1, 0.75, 0.5, 0.25)])
    circles = table_of(((*threat.centre, threat.radius) for threat in threats), 3)
    safety = (distances(ends, circles) - circles[:, 2]).min(axis=1)
    for end in np.argsort(-safety.round(6), kind="stable"):
        if room.friend_at(point_of(ends[end])) is None:
            hub = reach.hubs[fans.owners[end % len(inches)]]
            yield (*reach.web.path_to(hub), point_of(ends[end]))


class _Reach:
    """The waypoints that a base can afford, called hubs. Gates are at most `spacing` apart."""

    def __init__(self, room: Room, start: Point, budget: float, spacing: float) -> None:
        ground, base = room.ground, Circle(start, room.radius)
        box = box_round((start,), budget + room.radius)
        barriers: list[Barrier] = [
            *ground.footprints(box, (Kind.IMPASSABLE,)),
            *(obstacle for obstacle in room.obstacles if gap(obstacle, base) < budget),
        ]
        slow = tuple(each.piece.shape for each in ground.footprints(box, room.slowed_by))
        chart = Chart(room, barriers, slow)
        mire = chart.mire
        kept = mire.ranks >= np.minimum(spacing, distances(mire.gates, np.array([start]))[:, 0] / 2)

        waypoints = np.vstack((mire.gates[kept], chart.bends))
        self.web = Web(chart, start, waypoints, goal=Circle(start, budget), limit=budget)
        self.hubs: Places = np.flatnonzero(self.web.costs < budget - _TRIFLE / 10)
        ranks = np.concatenate((mire.ranks[kept].clip(0.25, 2), np.full(len(chart.bends), 4), [8]))
        self.ranks: Floats = ranks[self.web.given[self.hubs]]
        """How much each hub's fan is likely to add: the start's most, then bends', then gates'."""
        widest = 2 * hypot(ground.terrain.width, ground.terrain.height)
        self.left: Floats = np.minimum(budget - self.web.costs, widest)
        self.floor = floor_of(room, start, box)
        self.walls = sides_of(self.floor)
        self.borders = mire.sides


class _Fans:
    """Evenly turned spokes from each of some hubs, all in one list."""

    def __init__(self, reach: _Reach, hubs: Places) -> None:
        self._points, self._left = reach.web.points[hubs], reach.left[hubs]
        self._counts = 4 * np.ceil(self._left * 4 + 2).clip(4, 64).astype(np.intp)
        self.owners, spoke = spread(self._counts)
        headings = spoke * tau / self._counts[self.owners]
        self._units = np.column_stack((np.cos(headings), np.sin(headings)))

        left = self._left[self.owners]
        stopped, through = self._cast(reach.walls)
        self.clear = stopped
        """How long each spoke is before something stops it."""
        self.sunk: Floats = np.where(through < left, 0.1 * stopped + 0.9 * through, left)
        """The same, but on nearly through that thing, so no nook between spokes is missed."""
        # A spoke that meets Difficult ground stays slow: the gates on the far side take over.
        dry = np.where(reach.web.slow[hubs][self.owners], 0, self._cast(reach.borders)[1])
        self.paid: Floats = (left + dry) / 2
        """How long each spoke is before the budget runs out."""

    def tips(self, inches: Floats) -> Floats:
        tips: Floats = self._points[self.owners] + self._units * inches[:, None]
        return tips

    def polygons(self, inches: Floats) -> Geometries:
        rings = shapely.linearrings(self.tips(inches), indices=self.owners)
        return np.asarray(shapely.polygons(rings))

    def _cast(self, sides: Floats) -> tuple[Floats, Floats]:
        """How far each spoke goes before it first leaves a region, and before it first enters it.

        Each of the region's sides tries only the spokes that it spans.
        """
        middles = (sides[:, :2] + sides[:, 2:]) / 2
        halves = np.sqrt(((sides[:, :2] - middles) ** 2).sum(axis=1))
        hub, side = np.nonzero(distances(self._points, middles) - halves < self._left[:, None])
        (ax, ay), (bx, by) = ((sides[side, at : at + 2] - self._points[hub]).T for at in (0, 2))
        area = ax * by - ay * bx
        turn = np.arctan2(area, ax * bx + ay * by)
        step = tau / self._counts[hub]
        low = (np.arctan2(ay, ax) + np.minimum(turn, 0)) / step
        first, last = np.ceil(low - 1e-9), np.floor(low + np.abs(turn) / step + 1e-9)
        pair, nth = spread(np.where(np.abs(area) > 1e-12, last - first + 1, 0).astype(np.intp))

        offsets = (np.cumsum(self._counts) - self._counts)[hub[pair]]
        spoke = offsets + (first[pair].astype(np.intp) + nth) % self._counts[hub[pair]]
        ux, uy = self._units[spoke].T
        inches = np.abs(area[pair] / (ux * (by - ay)[pair] - uy * (bx - ax)[pair]))
        leaving = area[pair] > 0
        leaves, enters = self._left[self.owners], self._left[self.owners]
        np.minimum.at(leaves, spoke[leaving], inches[leaving])
        np.minimum.at(enters, spoke[~leaving], inches[~leaving])
        return leaves, enters
