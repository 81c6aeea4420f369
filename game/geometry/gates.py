"""Which gates on a shore are worth trying for one move, and how soon.

A path that uses a gate wades straight from it to something: the start, the goal, another shore or a
barrier. Each gives a least price for the whole path, and Snell's law rules out most gates for each.
"""

import numpy as np

from game.geometry.mire import Mire
from game.geometry.pivots import Gate
from game.geometry.regions import Floats, Places
from game.geometry.shapes import Circle, Point
from game.geometry.waypoints import wade_to

_WIDEST = 1.0
"""The spacing of gates far from both ends of a move."""


def spaced(mire: Mire, start: Point, goal: Circle) -> Places:
    """The gates to use. They are closer near the ends, where one out of place costs the most."""
    return _spaced(mire, mire.inches_to(start), mire.inches_to(goal.centre) - goal.radius)


def _spaced(mire: Mire, before: Floats, after: Floats) -> Places:
    inches = np.minimum(before, np.abs(after))
    return (mire.ranks >= np.minimum(0.4 * np.sqrt(inches), _WIDEST)).nonzero()[0]


class Gates:
    """One mire's gates. Each method gives a least price for every gate; infinity rules it out.

    `depths` are the least wading at the start of the move, and at its end.
    """

    def __init__(self, mire: Mire, start: Point, goal: Circle, depths: tuple[float, float]) -> None:
        self._start, self._goal = start, goal
        before, after = mire.inches_to(start), mire.inches_to(goal.centre) - goal.radius
        kept = _spaced(mire, before, after)
        self._rows, self._widths = mire.gates.take(kept, 0), mire.widths[kept]
        self._before, self._after = before[kept], np.maximum(after[kept], 0)
        self._least_to = self._before + np.minimum(self._before, depths[0])
        self._least_from = self._after + np.minimum(self._after, depths[1])
        self._taken: set[int] = set()

    def across(self) -> Floats:
        least: Floats = self._least_to + self._widths + self._least_from
        return least

    def from_start(self) -> Floats:
        return self._wading_to(Circle(self._start, 0.0), 2 * self._before + self._least_from)

    def to_goal(self) -> Floats:
        return self._wading_to(self._goal, self._least_to + 2 * self._after)

    def past(self, circle: Circle) -> Floats:
        """For paths that wade to somewhere in a circle."""
        x, y = circle.centre
        wading = np.hypot(self._rows[:, 0] - x, self._rows[:, 1] - y) - circle.radius
        least = np.maximum(self._before + wading + self._after, self._least_to + self._least_from)
        return self._wading_to(circle, least)

    def take(self, at: int) -> Gate | None:
        """None if it has been taken before."""
        if at in self._taken:
            return None
        self._taken.add(at)
        return Gate(self._rows[at].tolist())

    def _wading_to(self, circle: Circle, least: Floats) -> Floats:
        return np.where(wade_to(self._rows, circle), least, np.inf)
