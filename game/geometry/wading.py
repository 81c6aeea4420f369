"""The cheapest path where Difficult ground makes the shortest one dear.

Such a path skirts a mire's capes, or bends where it crosses the shore, as light does. This is the
search that skirts, with gates on the shore as well. They are widely spaced, so the crossings of the
path that it finds are then slid to their best places.
"""

from bisect import bisect
from collections.abc import Callable
from functools import partial
from math import inf, sqrt

from game.geometry import graph_search
from game.geometry.detours import ROUGH, Goal, Search
from game.geometry.footprints import Box
from game.geometry.gates import Gates, Ranking
from game.geometry.measure import TOLERANCE
from game.geometry.mire import Mire
from game.geometry.pauses import may_pause
from game.geometry.pivots import ANY, EASY, SLOW, Going, Pivot
from game.geometry.refraction import refracted
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.skirting import Skirting
from game.geometry.visibility_graph import VisibilityGraph

_PATIENCE = 3000
"""The steps after which it is quicker to search a visibility graph."""

_TOGETHER = 0.25
"""Gates whose least prices are within so many inches are joined in one step."""

_AWASH = 0.05
"""Within so many inches of a shore, a leg may be on either ground."""


def cheapest(room: Room, first_try: Path, goal: Goal, budget: float) -> Path | None:
    """The cheapest legal path to a goal, or perhaps None if that is over the budget.

    `first_try` is any path to the goal that wades. It need not be legal.
    """
    start = first_try[0]
    to_beat = _price_if_legal(room, first_try)
    search = _Wading(room, first_try, goal, min(to_beat, budget) + ROUGH)
    path = search.run(_PATIENCE)
    if path is None and to_beat == inf:
        if (shortest := Search(room, start, goal, budget + ROUGH).run()) is None:
            return None
        first_try, to_beat = shortest, room.price(shortest)
        search.gave_up |= to_beat <= budget  # It has missed a way that there plainly is.
    if search.gave_up:
        limit = min(to_beat, budget) + ROUGH
        graph = VisibilityGraph.of(room, _box_within(room, start, goal.region, limit))
        path = graph_search.cheapest(graph, room, start, goal, limit) or first_try
    else:
        path = refracted(room, path or first_try, goal.region)
    return path if room.price(path) < to_beat - TOLERANCE else first_try


def good_enough(room: Room, first_try: Path, goal: Goal, budget: float) -> Path | None:
    """As `cheapest`, in a third of the time. It is seldom an inch dearer."""
    to_beat = _price_if_legal(room, first_try)
    search = Skirting(room, first_try, goal, min(to_beat - Skirting.slack, budget))
    if path := search.run(_PATIENCE):
        return path
    if to_beat < inf and not search.gave_up:
        return first_try
    return cheapest(room, first_try, goal, budget)


def _box_within(room: Room, start: Point, goal: Circle, limit: float) -> Box:
    """A box that holds the base on every path to a goal that costs less than `limit`."""
    (x, y), (to_x, to_y), longest = start, goal.centre, limit + goal.radius
    # Such paths lie in an ellipse, whose foci are the two ends.
    half_width, half_height = (
        sqrt(max(longest**2 - apart**2, 0)) / 2 + room.radius for apart in (to_y - y, to_x - x)
    )
    x, y = (x + to_x) / 2, (y + to_y) / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


def _price_if_legal(room: Room, path: Path) -> float:
    return room.price(path) if room.fits(path[-1]) and not room.obstruction(path) else inf


class _Wading(Skirting):
    """With gates, no leg need be part wet and part dry, so most of those are never looked at."""

    slack = 0.0

    def __init__(self, room: Room, first_try: Path, goal: Goal, limit: float) -> None:
        self._gates: dict[Mire, Gates | None] = {}
        super().__init__(room, first_try, goal, limit)

    def going_at(self, point: Point) -> Going:
        if (self.start_depth if point == self.start else self.goal_depth) > _AWASH:
            return SLOW
        return self._going_within(point, 0.0)

    def going_round(self, barrier: Barrier) -> Going:
        bound = barrier if isinstance(barrier, Circle) else barrier.bound
        return self._going_within(bound.centre, bound.radius + self.room.radius)

    def learn(self, barrier: Barrier) -> None:
        super().learn(barrier)
        for mire in self._gates:
            self._add_ways_round(barrier, mire)

    def add_ways_across(self, mire: Mire, is_by_the_goal: bool) -> None:
        region = self.goal.region
        self._gates[mire] = None
        self.blots += [(*each.centre, each.radius, SLOW) for each in mire.hearts]
        self._open(mire, self.least_from(self.start) + mire.narrowest, Gates.across)
        if mire.covers(self.start):
            self._open(mire, 0.0, Gates.from_start)
        if is_by_the_goal or mire.covers(region.centre):
            self._open(mire, 0.0, Gates.to_goal)
            for spot in filter(mire.covers, self.goal.spots if region.radius else ()):
                self._open_past(mire, Circle(spot, 0.0))
        self.add([Pivot(joint) for joint in mire.joints])
        self._add_nooks(mire, mire.leaves(self.room.bounds))
        for barrier in self.met:
            self._add_ways_round(barrier, mire)

    def _going_within(self, point: Point, inches: float) -> Going:
        is_near = self.room.ground.is_near(point, inches + _AWASH, self.room.slowed_by)
        return ANY if is_near else EASY

    def _add_ways_round(self, barrier: Barrier, mire: Mire) -> None:
        """A barrier in a mire, or on its shore, can make it worth wading to a corner or a nook."""
        bound, radius = barrier if isinstance(barrier, Circle) else barrier.bound, self.room.radius
        if mire.is_near(bound.centre, bound.radius + radius + _AWASH):
            may_pause()
            self._add_nooks(mire, mire.nooks(barrier, radius))
            for corner in mire.wet_corners(barrier, radius):
                self._open_past(mire, corner)

    def _add_nooks(self, mire: Mire, nooks: list[Point]) -> None:
        self.add([Pivot(nook) for nook in nooks])
        for nook in nooks:
            self._open_past(mire, Circle(nook, 0.0))

    def _open_past(self, mire: Mire, circle: Circle) -> None:
        there = circle.centre, circle.radius
        before, after = self.least_to(*there), self.least_from(*there)
        self._open(mire, before + after, lambda gates: gates.past(circle, before, after))

    def _open(self, mire: Mire, least: float, least_prices: Callable[[Gates], Ranking]) -> None:
        """Ranks a mire's gates for one purpose, once a path that dear could be the best."""
        self.queue(least, partial(self._rank, mire, least_prices))

    def _rank(self, mire: Mire, least_prices: Callable[[Gates], Ranking]) -> None:
        depths = self.start_depth, self.goal_depth
        gates = self._gates[mire] or Gates(mire, self.start, self.goal.region, depths)
        self._gates[mire], (places, prices) = gates, least_prices(gates)
        order = prices.argsort(kind="stable")
        self._add_gates(gates, prices[order].tolist(), places[order].tolist())

    def _add_gates(self, gates: Gates, prices: list[float], places: list[int]) -> None:
        if prices:
            self.queue(prices[0], partial(self._join_gates, gates, prices, places))

    def _join_gates(self, gates: Gates, prices: list[float], places: list[int]) -> None:
        due = bisect(prices, prices[0] + _TOGETHER)
        if taken := gates.take(places[:due]):
            self.join(taken)
        self._add_gates(gates, prices[due:], places[due:])
