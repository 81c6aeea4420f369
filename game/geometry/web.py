"""The cheapest way from a start to each of many waypoints, by straight legs priced exactly."""

from collections.abc import Callable

import numpy as np

from game.geometry.chart import Chart, Mask, Places
from game.geometry.regions import Floats, distances, point_of
from game.geometry.shapes import Path, Point

_SAVING = 1e-7
"""A way must be cheaper by this much to replace another, so that rounding decides nothing."""


class Web:
    """The start is waypoint 0. Then come the stops, then the chart's bends that are of any use.

    `onward` gives, for each of some points, a price that the rest of the move cannot beat. No way
    is followed once that and its own cost pass `limit`.
    """

    def __init__(
        self,
        chart: Chart,
        start: Point,
        stops: Floats,
        onward: Callable[[Floats], Floats],
        limit: float,
    ) -> None:
        self._chart = chart
        rows = np.zeros((1 + len(stops), 4))
        rows[0, :2], rows[1:, :2] = start, stops
        rows = np.vstack((rows, chart.bends))
        least = least_prices(chart, start, rows[:, :2])
        allowed = limit - onward(rows[:, :2])
        kept = np.flatnonzero(least[1:] <= allowed[1:]) + 1
        kept = np.append(0, kept[chart.is_open(rows[kept, :2])])

        self.given: Places = kept - 1
        """For each waypoint, its place among the stops; past their end for a bend."""
        self.points: Floats = rows[kept, :2]
        self.slow: Mask = chart.is_slow(self.points)
        self.costs: Floats = np.full(len(kept), np.inf)
        self.costs[0] = 0
        self._before: Places = np.zeros(len(kept), dtype=np.intp)
        self._spin(rows[kept, 2:], least[kept], allowed[kept])

    def path_to(self, waypoint: int) -> Path:
        trail = [waypoint]
        while trail[-1]:
            trail.append(int(self._before[trail[-1]]))
        return tuple(point_of(self.points[at]) for at in reversed(trail))

    def _spin(self, normals: Floats, least: Floats, allowed: Floats) -> None:
        """Tries the legs from the start, and then every leg that could still save something."""
        apart = distances(self.points, self.points)
        direct = np.flatnonzero(apart[0] > _SAVING)
        self.costs[direct] = self._prices(np.zeros_like(direct), direct)
        worth = np.minimum(self.costs - _SAVING, allowed)
        tails, heads = np.nonzero((least[:, None] + apart < worth) & (apart > _SAVING))
        # A taut path only brushes a bend. Short legs are spared, for they may begin inside its arc.
        x, y = (self.points[heads] - self.points[tails]).T
        slack = 0.35 * apart[tails, heads] + 0.15
        taut = (np.abs(normals[tails, 0] * x + normals[tails, 1] * y) < slack) & (
            np.abs(normals[heads, 0] * x + normals[heads, 1] * y) < slack
        )
        tails, heads = tails[taut], heads[taut]
        prices = self._prices(tails, heads)
        useful = least[tails] + prices < worth[heads]
        self._relax(tails[useful], heads[useful], prices[useful])

    def _prices(self, tails: Places, heads: Places) -> Floats:
        return self._chart.prices(self.points[tails], self.points[heads], self.slow[heads])

    def _relax(self, tails: Places, heads: Places, prices: Floats) -> None:
        """Bellman-Ford, a whole round of legs at a time."""
        while True:
            offers = self.costs[tails] + prices
            better = np.flatnonzero(offers < self.costs[heads] - _SAVING)
            if not len(better):
                return
            offers, improved = offers[better], heads[better]
            np.minimum.at(self.costs, improved, offers)
            won = better[offers < self.costs[improved] + _SAVING / 2]
            self._before[heads[won]] = tails[won]


def least_prices(chart: Chart, origin: Point, points: Floats) -> Floats:
    """What no move between one point and each of some others can cost less than."""
    inches = distances(points, np.array([origin]))[:, 0]
    return inches + np.minimum(inches, chart.depth(origin))
