"""Which gates on a shore are worth trying for one move, and how soon.

A path that uses a gate wades straight from it to something: the start, the goal, another shore or a
barrier. Each gives a least price for the whole path, and Snell's law rules out most gates for each.
"""

import numpy as np

from game.geometry.mire import Mire
from game.geometry.pivots import Gate, Pivot
from game.geometry.regions import Floats, Places
from game.geometry.shapes import Circle, Point
from game.geometry.waypoints import wade_to

Ranking = tuple[Places, Floats]
"""Some gates, and the least price of a path by each. Infinity rules a gate out."""

_WIDEST = 1.0
"""The spacing of gates far from both ends of a move, and from what a path wades to."""


def gate_spacing(inches: Floats) -> Floats:
    """Gates are closer near the end of a leg, where one out of place costs the most."""
    spacing: Floats = np.minimum(0.4 * np.sqrt(np.abs(inches)), _WIDEST)
    return spacing


class Gates:
    """One mire's gates. Each ranking is for one thing that a path may wade to.

    `depths` are the least wading at the start of the move, and at its end.
    """

    def __init__(self, mire: Mire, start: Point, goal: Circle, depths: tuple[float, float]) -> None:
        self._start, self._goal = start, goal
        before, after = mire.inches_to(start), mire.inches_to(goal.centre) - goal.radius
        self._mire = mire
        self._is_coarse = mire.ranks >= gate_spacing(np.minimum(before, np.abs(after)))
        self._before, self._after = before, np.maximum(after, 0)
        self._least_to = self._before + np.minimum(self._before, depths[0])
        self._least_from = self._after + np.minimum(self._after, depths[1])
        self._taken: set[int] = set()

    def across(self) -> Ranking:
        (kept,) = (
            self._is_coarse | (self._mire.ranks >= gate_spacing(self._mire.widths / 2))
        ).nonzero()
        return kept, self._least_to[kept] + self._mire.widths[kept] + self._least_from[kept]

    def from_start(self) -> Ranking:
        (kept,) = self._is_coarse.nonzero()
        return kept, 2 * self._wade(kept, Circle(self._start, 0.0)) + self._least_from[kept]

    def to_goal(self) -> Ranking:
        """For paths that wade straight at the middle of the goal."""
        (kept,) = self._is_coarse.nonzero()
        inches = self._wade(kept, Circle(self._goal.centre, 0.0)) - self._goal.radius
        return kept, np.where(inches > 0, self._least_to[kept] + 2 * inches, np.inf)

    def past(self, circle: Circle, least_to: float, least_from: float) -> Ranking:
        """For paths that wade to a circle's rim or from it, given the least prices to and fro."""
        apart = self._mire.inches_to(circle.centre)
        tangents = np.sqrt(np.abs(apart * apart - circle.radius**2))
        (kept,) = (self._is_coarse | (self._mire.ranks >= gate_spacing(tangents))).nonzero()
        dry = np.minimum(self._least_to[kept] + least_from, least_to + self._least_from[kept])
        return kept, dry + 2 * self._wade(kept, circle)

    def take(self, places: list[int]) -> list[Pivot]:
        """Those of some gates that have not been taken before."""
        places = [at for at in places if at not in self._taken]
        self._taken.update(places)
        return [Gate.of(row) for row in self._mire.gates.take(places, 0).tolist()] if places else []

    def _wade(self, kept: Places, circle: Circle) -> Floats:
        return wade_to(self._mire.gates.take(kept, 0), circle)
