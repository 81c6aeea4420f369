"""The cheapest way from a start to each of many waypoints, by straight legs priced exactly."""

from typing import NamedTuple

import numpy as np

from game.geometry.chart import Chart
from game.geometry.pauses import may_pause
from game.geometry.regions import Floats, Mask, Places, distances, point_of
from game.geometry.shapes import Circle, Path, Point
from game.geometry.waypoints import are_fords, plausible, waypoints_at

_SAVING = 1e-7
"""A way must be cheaper by this much to replace another, so that rounding decides nothing."""


class _Legs(NamedTuple):
    tails: Places
    heads: Places
    prices: Floats


class Web:
    """Waypoint 0 is the start, and the rest are those of `waypoints` that are of any use.

    A way is followed no further once it cannot be within `limit` by the time it is in `goal`.
    """

    def __init__(
        self, chart: Chart, start: Point, waypoints: Floats, goal: Circle, limit: float
    ) -> None:
        self._chart = chart
        rows = np.vstack((waypoints_at([start]), waypoints))
        least = chart.mire.least_prices(Circle(start, 0.0), rows)
        most = limit - chart.mire.least_prices(goal, rows)
        kept = np.flatnonzero(least[1:] <= most[1:]) + 1
        kept = np.append(0, kept[chart.is_open(rows[kept, :2])])

        self.given: Places = kept - 1
        """Each waypoint's place among those given; -1 for the start."""
        self.points: Floats = rows[kept, :2]
        self.slow: Mask = chart.mire.holds(self.points)
        self.costs: Floats = np.full(len(kept), np.inf)
        self.costs[0] = 0
        self._before: Places = np.zeros(len(kept), dtype=np.intp)
        may_pause()
        self._relax(self._spin(rows[kept], least[kept], most[kept]))

    def path_to(self, waypoint: int) -> Path:
        trail = [waypoint]
        while trail[-1]:
            trail.append(int(self._before[trail[-1]]))
        return tuple(point_of(self.points[at]) for at in reversed(trail))

    def _spin(self, rows: Floats, least: Floats, most: Floats) -> _Legs:
        """Prices the legs from the start, and then every leg that could still save something."""
        apart = distances(self.points, self.points)
        real = apart > _SAVING
        easy, slow = plausible(rows, apart)
        may_pause()
        fords = are_fords(rows)
        direct = np.flatnonzero(real[0])
        self.costs[direct] = self._prices(np.zeros_like(direct), direct)
        worth = np.minimum(self.costs - _SAVING, most)

        may_pause()
        doubled = np.where(slow & real, 2 * apart, np.inf)
        wading = least[:, None] + doubled
        # An easy leg leaves a ford only after wading to it, and goes to one only to wade on.
        leaving = np.where(fords, np.minimum(self.costs, wading.min(axis=0)), least)
        arriving = np.where(fords, np.minimum(worth, (worth - doubled).max(axis=1)), worth)
        walking = easy & real & (leaving[:, None] + apart < arriving)
        pairs = np.flatnonzero(walking | (wading < worth))
        tails = pairs // len(rows)
        heads = pairs - tails * len(rows)
        prices = self._prices(tails, heads)
        useful = least[tails] + prices < worth[heads]
        return _Legs(tails[useful], heads[useful], prices[useful])

    def _prices(self, tails: Places, heads: Places) -> Floats:
        return self._chart.prices(
            self.points.take(tails, 0), self.points.take(heads, 0), self.slow[heads]
        )

    def _relax(self, legs: _Legs) -> None:
        """Bellman-Ford, a whole round of legs at a time."""
        tails, heads, prices = legs
        while True:
            may_pause()
            offers = self.costs[tails] + prices
            (better,) = (offers < (self.costs - _SAVING)[heads]).nonzero()
            if not len(better):
                return
            offers, improved = offers[better], heads[better]
            np.minimum.at(self.costs, improved, offers)
            won = better[offers < self.costs[improved] + _SAVING / 2]
            self._before[heads[won]] = tails[won]
