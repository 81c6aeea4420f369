"""The cheapest path where Difficult ground makes the shortest one dear.

Such a path bends where it crosses a border, as light does. It is sought through gates along the
borders: first widely spaced, then closely round those that it used. Like the search for detours,
this one starts with little of the table and adds what each answer runs into.
"""

from itertools import chain, pairwise
from math import ceil, inf, sqrt, tau

import numpy as np

from game.geometry.chart import Chart
from game.geometry.detours import Goal
from game.geometry.footprints import Footprint
from game.geometry.measure import TOLERANCE, ahead, bearing, length
from game.geometry.regions import Floats, distances, table_of
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Path
from game.geometry.spans import merged
from game.geometry.waypoints import waypoints_at
from game.geometry.web import Web

_WIDEST = 1.0
"""The spacing of gates far from both ends of a move."""

_REBATE = 0.06
"""What a widely spaced gate is let off for being out of place, so its way gets a closer look."""

_ROUGH = 0.3
"""The most that widely spaced gates are taken to add to a price."""


def cheapest(room: Room, shortest: Path, goal: Goal) -> Path:
    """The cheapest legal path to a goal, given the shortest."""
    return _Search(room, shortest, goal).run()


class _Search:
    def __init__(self, room: Room, shortest: Path, goal: Goal) -> None:
        self._room = room
        self._goal = goal
        self._start = shortest[0]
        self._best, self._price = shortest, inf
        self._barriers: dict[Barrier, None] = {}
        self._slow: dict[Footprint, None] = {}

    def run(self) -> Path:
        path: Path | None = self._best
        margin = 0.1
        self._learn(self._best, margin)
        while path:
            slow = sorted(self._slow, key=lambda each: each.order)
            chart = Chart(self._room, list(self._barriers), tuple(s.piece.shape for s in slow))
            path = self._through(chart, self._far_and_wide(chart), self._best, _REBATE)
            if path and not self._learn(path, margin):
                path = self._through(chart, self._close_to(chart, path), path, rebate=0)
                if not (path and self._learn(path, margin)):
                    break
            margin += 0.5
        return self._best

    def _learn(self, path: Path, margin: float) -> bool:
        """Keeps a path if it is the best yet. True if it met something new."""
        room, known = self._room, len(self._barriers) + len(self._slow)
        met = [barrier for a, b in pairwise(path) for barrier in room.barriers(a, b)]
        visits = room.ground.visits(path, room.slowed_by)
        price = length(path) + sum(high - low for low, high in merged(chain(*visits.values())))
        if not met and price < self._price - TOLERANCE:
            self._best, self._price = path, price
        self._barriers |= dict.fromkeys(met)
        self._slow |= dict.fromkeys(visits)
        if len(self._barriers) + len(self._slow) == known:
            return False
        # What is near this path is likely to be in the way of the next.
        for a, b in pairwise(path):
            self._barriers |= dict.fromkeys(room.barriers(a, b, margin))
        return True

    def _far_and_wide(self, chart: Chart) -> Floats:
        """Gates are closer near the ends, where one a little out of place costs the most."""
        mire = chart.mire
        inches = distances(mire.gates, np.array((self._start, self._best[-1]))).min(axis=1)
        gates = mire.gates[mire.ranks >= np.minimum(0.4 * np.sqrt(inches), _WIDEST)]
        return np.vstack((gates, chart.bends))

    def _close_to(self, chart: Chart, path: Path) -> Floats:
        """The waypoints near a path's own, with gates ever closer towards them."""
        waypoints = np.vstack((chart.mire.gates, chart.bends))
        ranks = np.append(chart.mire.ranks, np.full(len(chart.bends), np.inf))
        inches = distances(waypoints, np.array(path + self._best)).min(axis=1)
        close: Floats = waypoints[(inches < _WIDEST) & (ranks >= inches / 2)]
        return close

    def _ends(self, chart: Chart, hint: Path) -> Floats:
        """Places to end, among them the nearest to each point of a path that is thought good."""
        region = self._goal.region
        if not region.radius:
            return table_of(self._goal.spots, 2)
        count = ceil(tau * sqrt(region.radius) / 0.3)
        headings = [tau * at / count for at in range(count)]
        headings += [bearing(region.centre, point) for point in hint[-3:]]
        rim = table_of((ahead(region.centre, heading, region.radius) for heading in headings), 2)
        return np.vstack((table_of(self._goal.spots, 2), rim[chart.is_vacant(rim)]))

    def _through(self, chart: Chart, bends: Floats, hint: Path, rebate: float) -> Path | None:
        ends = self._ends(chart, hint)
        waypoints = np.vstack((waypoints_at(ends), bends))
        web = Web(chart, self._start, waypoints, self._goal.region, self._price + _ROUGH, rebate)
        costs = np.where((web.given >= 0) & (web.given < len(ends)), web.costs, np.inf)
        end = int(costs.round(7).argmin())
        return web.path_to(end) if np.isfinite(costs[end]) else None
