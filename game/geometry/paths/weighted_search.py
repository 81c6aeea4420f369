"""Weighted-region pathfinding: the cheapest path where Difficult ground slows the shortest one.

Such a path goes round a region's convex corners, or refracts where it crosses the border. The
border points searched are widely spaced, so the crossings found are refined afterwards.
"""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from math import inf, sqrt

from game.geometry.collision import Barrier, Collider, bounding_circle
from game.geometry.intersect import inches_in
from game.geometry.measure import TOLERANCE
from game.geometry.paths import difficult_region, visibility_graph_search
from game.geometry.paths.astar import COST_MARGIN, AStarSearch, PathGoal
from game.geometry.paths.difficult_region import BorderPointRanker, DifficultRegion, Ranking
from game.geometry.paths.refine_crossings import refine_crossings
from game.geometry.paths.tangent_graph import (
    ANY_GROUND,
    EASY,
    SLOW,
    DifficultCorner,
    GroundMask,
    Pivot,
)
from game.geometry.paths.visibility_graph import VisibilityGraph
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import Box, Footprint
from game.timeslice import may_pause


class CornerSearch(AStarSearch):
    """A quick search over Difficult ground that bends only at corners, as a player would.

    It may go straight through a region, but bends on a border only to leave or reach an end of the
    move by the nearest side. It starts out knowing the regions that `first_try` crosses.
    """

    slack = 0.5

    def __init__(self, collider: Collider, first_try: Path, goal: PathGoal, limit: float) -> None:
        super().__init__(collider, first_try[0], goal, limit)
        self.slow: set[Footprint] = set()
        regions, region = self._new_regions(collider.slow_spans(first_try)), goal.region
        for difficult in regions:
            self.start_depth = max(self.start_depth, difficult.depth(self.start))
            self.goal_depth = max(self.goal_depth, difficult.depth(region.centre) - region.radius)
        for difficult in regions:
            self.add_region(difficult)

    def extra_cost(self, path: Path) -> float:
        """What the ground adds to a path's length. Adds any Difficult region that is new."""
        visits = self.collider.slow_spans(path)
        if not visits:
            return 0.0
        if not visits.keys() <= self.slow:
            for difficult in self._new_regions(visits):
                self.add_region(difficult)
        return inches_in(chain(*visits.values()))

    def add_region(self, difficult: DifficultRegion) -> None:
        """Adds the pivots that a Difficult region calls for."""
        may_pause()
        region = self.goal.region
        self.add([DifficultCorner(corner, 0.0, cone) for corner, cone in difficult.convex_corners])
        crossings = difficult.crossings(region) if region.radius else []
        self.add_ends([Pivot(crossing) for crossing in crossings if self.collider.fits(crossing)])
        may_pause()
        self.add_ways_across(difficult, is_by_the_goal=bool(crossings))

    def add_ways_across(self, difficult: DifficultRegion, is_by_the_goal: bool) -> None:
        ends = self.start, self.goal.region.centre
        self.add([Pivot(difficult.nearest_on_border(end)) for end in ends if difficult.covers(end)])

    def _new_regions(self, visited: Iterable[Footprint]) -> list[DifficultRegion]:
        regions = []
        for footprint in visited:
            if footprint in self.slow:
                continue
            may_pause()
            pieces = difficult_region.adjoining_pieces(self.collider, footprint)
            self.slow.update(pieces or [footprint])
            if pieces:
                regions.append(difficult_region.merge_pieces(pieces))
            else:
                self.gave_up = True
        return [each for each in regions if each.segments]  # A mere point has no border.


_Rank = Callable[[BorderPointRanker], Ranking]

_MAX_STEPS = 3000
"""The steps after which it is quicker to search a visibility graph."""

_BATCH_WIDTH = 0.25
"""The inches within which border points' lower bounds must lie to be joined in one step."""

_BORDER_MARGIN = 0.05
"""The distance from a border within which a leg may be on either ground."""


def cheapest(collider: Collider, first_try: Path, goal: PathGoal, budget: float) -> Path | None:
    """The cheapest legal path to a goal, or perhaps None if that is over the budget.

    `first_try` is any path to the goal that crosses Difficult ground. It need not be legal.
    """
    start = first_try[0]
    to_beat = _cost_if_legal(collider, first_try)
    search = _WeightedSearch(collider, first_try, goal, min(to_beat, budget) + COST_MARGIN)
    path = search.run(_MAX_STEPS)
    if path is None and to_beat == inf:
        if (shortest := AStarSearch(collider, start, goal, budget + COST_MARGIN).run()) is None:
            return None
        first_try, to_beat = shortest, collider.path_cost(shortest)
        search.gave_up |= to_beat <= budget  # It has missed a way that there plainly is.
    if search.gave_up:
        limit = min(to_beat, budget) + COST_MARGIN
        graph = VisibilityGraph.of(collider, _box_within(collider, start, goal.region, limit))
        path = visibility_graph_search.cheapest(graph, collider, start, goal, limit) or first_try
    else:
        path = refine_crossings(collider, path or first_try, goal.region)
    return path if collider.path_cost(path) < to_beat - TOLERANCE else first_try


def nearly_cheapest(
    collider: Collider, first_try: Path, goal: PathGoal, budget: float
) -> Path | None:
    """A path that is seldom an inch dearer than `cheapest` finds, in a third of the time."""
    to_beat = _cost_if_legal(collider, first_try)
    search = CornerSearch(collider, first_try, goal, min(to_beat - CornerSearch.slack, budget))
    if path := search.run(_MAX_STEPS):
        return path
    if to_beat < inf and not search.gave_up:
        return first_try
    return cheapest(collider, first_try, goal, budget)


def _box_within(collider: Collider, start: Point, goal: Circle, limit: float) -> Box:
    """A box that holds the base on every path to a goal that costs less than `limit`."""
    (x, y), (to_x, to_y), longest = start, goal.centre, limit + goal.radius
    # Such paths lie in an ellipse, whose foci are the two ends.
    half_width, half_height = (
        sqrt(max(longest**2 - apart**2, 0)) / 2 + collider.radius for apart in (to_y - y, to_x - x)
    )
    x, y = (x + to_x) / 2, (y + to_y) / 2
    return x - half_width, y - half_height, x + half_width, y + half_height


def _cost_if_legal(collider: Collider, path: Path) -> float:
    is_legal = collider.fits(path[-1]) and not collider.obstruction(path)
    return collider.path_cost(path) if is_legal else inf


class _WeightedSearch(CornerSearch):
    """A search with border points too. No leg need mix kinds of ground, so most are never tried."""

    slack = 0.0

    def __init__(self, collider: Collider, first_try: Path, goal: PathGoal, limit: float) -> None:
        self._rankers: dict[DifficultRegion, BorderPointRanker | None] = {}
        super().__init__(collider, first_try, goal, limit)

    def ground_mask_at(self, point: Point) -> GroundMask:
        if (self.start_depth if point == self.start else self.goal_depth) > _BORDER_MARGIN:
            return SLOW
        return self._ground_mask_within(point, 0.0)

    def ground_mask_round(self, barrier: Barrier) -> GroundMask:
        bound = bounding_circle(barrier)
        return self._ground_mask_within(bound.centre, bound.radius + self.collider.radius)

    def add_barrier(self, barrier: Barrier) -> None:
        super().add_barrier(barrier)
        for difficult in self._rankers:
            self._add_ways_round(barrier, difficult)

    def add_ways_across(self, difficult: DifficultRegion, is_by_the_goal: bool) -> None:
        region = self.goal.region
        self._rankers[difficult] = None
        self.discs += [(*each.centre, each.radius, SLOW) for each in difficult.inner_circles]
        least = self.heuristic_from(self.start) + difficult.narrowest
        self._queue_ranking(difficult, least, BorderPointRanker.across)
        if difficult.covers(self.start):
            self._queue_ranking(difficult, 0.0, BorderPointRanker.from_start)
        if is_by_the_goal or difficult.covers(region.centre):
            self._queue_ranking(difficult, 0.0, BorderPointRanker.to_goal)
            for spot in filter(difficult.covers, self.goal.spots if region.radius else ()):
                self._queue_ranking_past(difficult, Circle(spot, 0.0))
        self.add([Pivot(joint) for joint in difficult.concave_corners])
        self._add_contacts(difficult, difficult.box_crossings(self.collider.bounds))
        for barrier in self.met:
            self._add_ways_round(barrier, difficult)

    def _ground_mask_within(self, point: Point, inches: float) -> GroundMask:
        ground, kinds = self.collider.ground, self.collider.slowed_by
        return ANY_GROUND if ground.is_near(point, inches + _BORDER_MARGIN, kinds) else EASY

    def _add_ways_round(self, barrier: Barrier, difficult: DifficultRegion) -> None:
        """Adds the corners and contact points of a barrier that is in or beside a region."""
        radius = self.collider.radius
        if difficult.is_near_barrier(barrier, radius + _BORDER_MARGIN):
            may_pause()
            self._add_contacts(difficult, difficult.barrier_contacts(barrier, radius))
            for corner in difficult.slow_corners(barrier, radius):
                self._queue_ranking_past(difficult, corner)

    def _add_contacts(self, difficult: DifficultRegion, contacts: list[Point]) -> None:
        self.add([Pivot(contact) for contact in contacts])
        for contact in contacts:
            self._queue_ranking_past(difficult, Circle(contact, 0.0))

    def _queue_ranking_past(self, difficult: DifficultRegion, circle: Circle) -> None:
        there = circle.centre, circle.radius
        before, after = self.heuristic_to(*there), self.heuristic_from(*there)
        self._queue_ranking(
            difficult, before + after, lambda ranker: ranker.past(circle, before, after)
        )

    def _queue_ranking(self, difficult: DifficultRegion, least: float, rank: _Rank) -> None:
        """Ranks a region's border points, once a path that costs `least` could be the best."""
        self.queue(least, partial(self._rank, difficult, rank))

    def _rank(self, difficult: DifficultRegion, rank: _Rank) -> None:
        ends, depths = (self.start, self.goal.region), (self.start_depth, self.goal_depth)
        ranker = self._rankers[difficult] or BorderPointRanker(difficult, *ends, depths)
        self._rankers[difficult], (indices, costs) = ranker, rank(ranker)
        order = costs.argsort(kind="stable")
        self._queue_batch(ranker, costs[order].tolist(), indices[order].tolist())

    def _queue_batch(
        self, ranker: BorderPointRanker, costs: list[float], indices: list[int]
    ) -> None:
        if costs:
            self.queue(costs[0], partial(self._join_batch, ranker, costs, indices))

    def _join_batch(
        self, ranker: BorderPointRanker, costs: list[float], indices: list[int]
    ) -> None:
        due = bisect(costs, costs[0] + _BATCH_WIDTH)
        if taken := ranker.take(indices[:due]):
            self.join(taken)
        self._queue_batch(ranker, costs[due:], indices[due:])
