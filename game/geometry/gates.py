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

_WIDEST = 1.0
"""The spacing of gates far from both ends of a move."""


def spaced(mire: Mire, start: Point, goal: Circle) -> Places:
    """The gates to use. They are closer near the ends, where one out of place costs the most."""
    after = mire.inches_to(goal.centre) - goal.radius
    return _spaced(mire, mire.inches_to(start), after)


def _spaced(mire: Mire, before: Floats, after: Floats) -> Places:
    inches = np.minimum(before, np.abs(after))
    return (mire.ranks >= np.minimum(0.4 * np.sqrt(inches), _WIDEST)).nonzero()[0]


class Gates:
    """One mire's gates. Each method gives a least price for every gate; infinity rules it out.

    `depths` are the least wading at the start of the move, and at its end.
    """

    def __init__(self, mire: Mire, start: Point, goal: Circle, depths: tuple[float, float]) -> None:
        self._start, self._goal = start, goal
        before, after = mire.inches_to(start), mire.inches_to(self._goal.centre) - self._goal.radius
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
        least: Floats = 2 * wade_to(self._rows, Circle(self._start, 0.0)) + self._least_from
        return least

    def to_goal(self) -> Floats:
        """For paths that wade straight at the middle of the goal."""
        inches = wade_to(self._rows, Circle(self._goal.centre, 0.0)) - self._goal.radius
        return np.where(inches > 0, self._least_to + 2 * inches, np.inf)

    def past(self, circle: Circle, least_to: float, least_from: float) -> Floats:
        """For paths that wade to a circle's rim or from it, given the least prices to and fro."""
        dry = np.minimum(self._least_to + least_from, least_to + self._least_from)
        least: Floats = dry + 2 * wade_to(self._rows, circle)
        return least

    def take(self, places: list[int]) -> list[Pivot]:
        """Those of some gates that have not been taken before."""
        places = [at for at in places if at not in self._taken]
        self._taken.update(places)
        return [Gate.of(row) for row in self._rows.take(places, 0).tolist()] if places else []
