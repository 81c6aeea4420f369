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
        self._tried: set[Path] = set()
        self._barriers: dict[Barrier, None] = {}
        self._slow: dict[Footprint, None] = {}

    def run(self) -> Path:
        margin = 0.1
        self._learn([self._best], margin)
        while True:
            slow = sorted(self._slow, key=lambda each: each.order)
            chart = Chart(self._room, list(self._barriers), tuple(s.piece.shape for s in slow))
            rough = self._through(chart, self._far_and_wide(chart), [self._best], _REBATE)
            if not self._learn(rough, margin):
                hints = [*rough, self._best]
                fine = self._through(chart, self._close_to(chart, hints), hints, rebate=0)
                if not self._learn(fine, margin):
                    return self._best
            margin += 0.5

    def _learn(self, paths: list[Path], margin: float) -> bool:
        """Keeps any path that is the best yet. True if one met something new."""
        room, known = self._room, len(self._barriers) + len(self._slow)
        for path in paths:
            if path in self._tried:
                continue
            self._tried.add(path)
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
        for a, b in pairwise(paths[0]):
            self._barriers |= dict.fromkeys(room.barriers(a, b, margin))
        return True

    def _far_and_wide(self, chart: Chart) -> Floats:
        """Gates are closer near the ends, where one a little out of place costs the most."""
        mire = chart.mire
        inches = distances(mire.gates, np.array((self._start, self._best[-1]))).min(axis=1)
        gates = mire.gates[mire.ranks >= np.minimum(0.4 * np.sqrt(inches), _WIDEST)]
        return np.vstack((gates, chart.bends))

    def _close_to(self, chart: Chart, hints: list[Path]) -> Floats:
        """The waypoints near those of some paths, with gates ever closer towards them."""
        waypoints = np.vstack((chart.mire.gates, chart.bends))
        ranks = np.append(chart.mire.ranks, np.full(len(chart.bends), np.inf))
        inches = distances(waypoints, np.array([*dict.fromkeys(chain(*hints))])).min(axis=1)
        close: Floats = waypoints[(inches < _WIDEST) & (ranks >= inches / 2)]
        return close

    def _ends(self, chart: Chart, hints: list[Path]) -> Floats:
        """Places to end, closest together where paths that are thought good would."""
        region, spots = self._goal.region, table_of(self._goal.spots, 2)
        if not region.radius:
            return spots
        count = ceil(tau * sqrt(region.radius) / 0.3)
        headings = [tau * at / count for at in range(count)]
        for hint in hints:
            headings += [bearing(region.centre, point) for point in hint[-3:]]
            headings += [headings[-1] + tau * share / count for share in (-0.6, -0.3, 0.3, 0.6)]
        rim = table_of((ahead(region.centre, heading, region.radius) for heading in headings), 2)
        return np.vstack((spots, rim[chart.is_vacant(rim)]))

    def _through(self, chart: Chart, bends: Floats, hints: list[Path], rebate: float) -> list[Path]:
        """The cheapest path by some waypoints, and any other that the rebate makes cheaper."""
        ends = self._ends(chart, hints)
        waypoints = np.vstack((waypoints_at(ends), bends))
        web = Web(chart, self._start, waypoints, self._goal.region, self._price + _ROUGH, rebate)
        finishes = np.flatnonzero(
            (web.given >= 0) & (web.given < len(ends)) & np.isfinite(web.costs)
        )
        if not len(finishes):
            return []
        plain = web.path_to(finishes[web.costs[finishes].round(7).argmin()])
        web.grant_rebates()
        rebated = web.path_to(finishes[web.costs[finishes].round(7).argmin()])
        return list(dict.fromkeys((plain, rebated)))
