"""The reachable area: everywhere that a base can get to within a budget.

The last leg of any move is straight and starts at a waypoint. So a fan from each waypoint, as wide
as what is left of the budget there, covers a part of the area, and together they cover it all.
"""

from collections.abc import Iterator, Sequence
from math import hypot, tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import regions
from game.geometry.collision import Barrier, Collider
from game.geometry.free_space import connected_space_in, vacant
from game.geometry.measure import gap
from game.geometry.paths.edge_costs import EdgeCosts
from game.geometry.paths.waypoints import on_straight_border, plausible_pairs, waypoints_at
from game.geometry.regions import Floats, Geometries, Indices, Mask, distances, point_of
from game.geometry.shapes import Circle, Path, Point, Polygon
from game.geometry.terrain_pieces import IMPASSABLE, bounding_box
from game.timeslice import may_pause

_MIN_SAVING = 1e-7
"""A way must be cheaper by this much to replace another, so that rounding decides nothing."""


class _Legs(NamedTuple):
    tails: Indices
    heads: Indices
    costs: Floats


class ShortestPathTree:
    """The cheapest paths within a budget from a start, which is waypoint 0, to some waypoints."""

    def __init__(self, edge_costs: EdgeCosts, start: Point, others: Floats, budget: float) -> None:
        self._edge_costs = edge_costs
        rows = np.vstack((waypoints_at([start]), others))
        least = edge_costs.difficult.lower_bounds(Circle(start, 0.0), rows)
        most = budget - edge_costs.difficult.lower_bounds(Circle(start, budget), rows)
        kept = np.flatnonzero(least[1:] <= most[1:]) + 1
        kept = np.append(0, kept[edge_costs.is_open(rows[kept, :2])])

        self.given: Indices = kept - 1
        """Each waypoint's index among those given; -1 for the start."""
        self.points: Floats = rows[kept, :2]
        self.slow: Mask = edge_costs.difficult.holds(self.points)
        self.costs: Floats = np.full(len(kept), np.inf)
        self.costs[0] = 0
        self._parents: Indices = np.zeros(len(kept), dtype=np.intp)
        may_pause()
        self._relax(self._useful_legs(rows[kept], least[kept], most[kept]))

    def path_to(self, waypoint: int) -> Path:
        trail = [waypoint]
        while trail[-1]:
            trail.append(int(self._parents[trail[-1]]))
        return tuple(point_of(self.points[at]) for at in reversed(trail))

    def _useful_legs(self, rows: Floats, least: Floats, most: Floats) -> _Legs:
        """Costs the legs from the start, and then every leg that could still save something."""
        apart = distances(self.points, self.points)
        real = apart > _MIN_SAVING
        easy, slow = plausible_pairs(rows, apart)
        may_pause()
        on_border = on_straight_border(rows)
        direct = np.flatnonzero(real[0])
        self.costs[direct] = self._leg_costs(np.zeros_like(direct), direct)
        worth = np.minimum(self.costs - _MIN_SAVING, most)

        may_pause()
        doubled = np.where(slow & real, 2 * apart, np.inf)
        slow_costs = least[:, None] + doubled
        # An easy leg leaves a straight border only after a slow leg, and reaches one only before.
        leaving = np.where(on_border, np.minimum(self.costs, slow_costs.min(axis=0)), least)
        arriving = np.where(on_border, np.minimum(worth, (worth - doubled).max(axis=1)), worth)
        walking = easy & real & (leaving[:, None] + apart < arriving)
        pairs = np.flatnonzero(walking | (slow_costs < worth))
        tails = pairs // len(rows)
        heads = pairs - tails * len(rows)
        costs = self._leg_costs(tails, heads)
        useful = least[tails] + costs < worth[heads]
        return _Legs(tails[useful], heads[useful], costs[useful])

    def _leg_costs(self, tails: Indices, heads: Indices) -> Floats:
        starts, ends = self.points.take(tails, 0), self.points.take(heads, 0)
        return self._edge_costs.costs(starts, ends, self.slow[heads])

    def _relax(self, legs: _Legs) -> None:
        """Runs Bellman-Ford, a whole round of legs at a time."""
        tails, heads, costs = legs
        while True:
            may_pause()
            offers = self.costs[tails] + costs
            (better,) = (offers < (self.costs - _MIN_SAVING)[heads]).nonzero()
            if not len(better):
                return
            offers, improved = offers[better], heads[better]
            np.minimum.at(self.costs, improved, offers)
            won = better[offers < self.costs[improved] + _MIN_SAVING / 2]
            self._parents[heads[won]] = tails[won]


_MIN_GAIN = 0.03
"""The least that a fan must add to the area, or it is left out."""


def reachable_polygons(collider: Collider, start: Point, budget: float) -> list[Polygon]:
    """The polygons in which the centre can end, from a legal start."""
    reach = _Reach(collider, start, budget, spacing=0.25)
    covered: BaseGeometry = shapely.Polygon()
    # The widest-spaced waypoints go first, so that most of those between them add nothing.
    for rank in np.unique(reach.ranks)[::-1]:
        fans = _Fans(reach, reach.origins[reach.ranks == rank])
        inches = np.minimum(fans.affordable, fans.penetrating)
        shapely.prepare(covered)
        new = ~shapely.covers(covered, fans.polygons(np.maximum(inches - _MIN_GAIN, inches / 2)))
        if new.any():
            covered = shapely.union_all([covered, *fans.polygons(inches)[new]])
    parts = shapely.get_parts(covered.intersection(reach.space))
    joined = shapely.intersects(parts, shapely.multipoints(reach.tree.points[reach.origins]))
    return regions.polygons_of(vacant(collider, shapely.GeometryCollection(list(parts[joined]))))


def escape_paths(
    collider: Collider, start: Point, budget: float, threats: Sequence[Circle]
) -> Iterator[Path]:
    """Moves that end far from the nearest threat, furthest first. A last leg may graze a wall."""
    reach = _Reach(collider, start, budget, spacing=1)
    fans = _Fans(reach, reach.origins)
    inches = np.minimum(fans.affordable, fans.clear)
    # Among threats on every side, the best place is short of the full move.
    ends = np.vstack([fans.tips(inches * share) for share in (1, 0.75, 0.5, 0.25)])
    circles = regions.array_of(((*threat.centre, threat.radius) for threat in threats), 3)
    threat_gaps = (distances(ends, circles) - circles[:, 2]).min(axis=1)
    for end in np.argsort(-threat_gaps.round(6), kind="stable"):
        if collider.friend_at(point_of(ends[end])) is None:
            origin = reach.origins[fans.owners[end % len(inches)]]
            yield (*reach.tree.path_to(origin), point_of(ends[end]))


class _Reach:
    """The waypoints that a base can afford. Border points are at most `spacing` apart."""

    def __init__(self, collider: Collider, start: Point, budget: float, spacing: float) -> None:
        ground, base = collider.ground, Circle(start, collider.radius)
        box = bounding_box((start,), budget + collider.radius)
        barriers: list[Barrier] = [
            *ground.footprints(box, IMPASSABLE),
            *(obstacle for obstacle in collider.obstacles if gap(obstacle, base) < budget),
        ]
        slow = tuple(each.piece.shape for each in ground.footprints(box, collider.slowed_by))
        edge_costs = EdgeCosts(collider, barriers, slow)
        difficult = edge_costs.difficult
        apart = distances(difficult.border_points, np.array([start]))[:, 0]
        kept = difficult.ranks >= np.minimum(spacing, apart / 2)

        waypoints = np.vstack((difficult.border_points[kept], edge_costs.bends))
        self.tree = ShortestPathTree(edge_costs, start, waypoints, budget)
        self.origins: Indices = np.flatnonzero(self.tree.costs < budget - _MIN_GAIN / 10)
        bend_ranks = np.full(len(edge_costs.bends), 4)
        ranks = np.concatenate((difficult.ranks[kept].clip(0.25, 2), bend_ranks, [8]))
        self.ranks: Floats = ranks[self.tree.given[self.origins]]
        """How much each fan is likely to add: most for the start, then bends, then the border."""
        widest = 2 * hypot(ground.terrain.width, ground.terrain.height)
        self.left: Floats = np.minimum(budget - self.tree.costs, widest)
        self.space = connected_space_in(collider, start, box)
        self.walls = regions.sides_of(self.space)
        self.borders = difficult.sides


class _Fans:
    """Evenly spaced rays from each of some origins, all in one list."""

    def __init__(self, reach: _Reach, origins: Indices) -> None:
        self._points, self._left = reach.tree.points[origins], reach.left[origins]
        self._counts = 4 * np.ceil(self._left * 4 + 2).clip(4, 64).astype(np.intp)
        self.owners, ray = regions.expand_counts(self._counts)
        self._units = regions.units_at(ray * tau / self._counts[self.owners])

        left = self._left[self.owners]
        stopped, through = self._cast(reach.walls)
        self.clear = stopped
        """How long each ray is before something stops it."""
        self.penetrating: Floats = np.where(through < left, 0.1 * stopped + 0.9 * through, left)
        """The same, but on nearly through that thing, so no recess between rays is missed."""
        # A ray that meets Difficult ground stays slow: the far border's points take over.
        easy = np.where(reach.tree.slow[origins][self.owners], 0, self._cast(reach.borders)[1])
        self.affordable: Floats = (left + easy) / 2
        """How long each ray is before the budget runs out."""

    def tips(self, inches: Floats) -> Floats:
        tips: Floats = self._points[self.owners] + self._units * inches[:, None]
        return tips

    def polygons(self, inches: Floats) -> Geometries:
        rings = shapely.linearrings(self.tips(inches), indices=self.owners)
        return np.asarray(shapely.polygons(rings))

    def _cast(self, sides: Floats) -> tuple[Floats, Floats]:
        """How far each ray goes before it first leaves a region, and before it first enters it.

        Each of the region's sides tries only the rays that it spans.
        """
        middles = (sides[:, :2] + sides[:, 2:]) / 2
        halves = np.sqrt(((sides[:, :2] - middles) ** 2).sum(axis=1))
        origin, side = np.nonzero(distances(self._points, middles) - halves < self._left[:, None])
        (ax, ay), (bx, by) = ((sides[side, at : at + 2] - self._points[origin]).T for at in (0, 2))
        area = ax * by - ay * bx
        turn = np.arctan2(area, ax * bx + ay * by)
        step = tau / self._counts[origin]
        low = (np.arctan2(ay, ax) + np.minimum(turn, 0)) / step
        first, last = np.ceil(low - 1e-9), np.floor(low + np.abs(turn) / step + 1e-9)
        counts = np.where(np.abs(area) > 1e-12, last - first + 1, 0)
        pair, nth = regions.expand_counts(counts.astype(np.intp))

        offsets = (np.cumsum(self._counts) - self._counts)[origin[pair]]
        ray = offsets + (first[pair].astype(np.intp) + nth) % self._counts[origin[pair]]
        ux, uy = self._units[ray].T
        inches = np.abs(area[pair] / (ux * (by - ay)[pair] - uy * (bx - ax)[pair]))
        leaving = area[pair] > 0
        leaves, enters = self._left[self.owners], self._left[self.owners]
        np.minimum.at(leaves, ray[leaving], inches[leaving])
        np.minimum.at(enters, ray[~leaving], inches[~leaving])
        return leaves, enters
