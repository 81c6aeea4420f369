"""A* pathfinding: the shortest legal path, ignoring what the ground costs.

A shortest path is tangents and arcs round corners. The search starts out knowing no corners, and
adds a barrier's when a leg runs into it. Nothing is precomputed, so any size of base, and bases
that have just moved, cost nothing extra.

It works back from the goal, which is where the crowd usually is: a goal that is hemmed in is then
found to be so at once.
"""

from bisect import bisect
from collections.abc import Callable, Iterable
from functools import partial
from heapq import heappop, heappush
from itertools import count, pairwise
from math import dist, inf
from operator import itemgetter
from typing import ClassVar

from msgspec import Struct

from game.geometry.collision import Barrier, Collider
from game.geometry.intersect import ROUNDING, nearest_on_segment
from game.geometry.measure import TOLERANCE
from game.geometry.paths.tangent_graph import (
    ANY_GROUND,
    SLOW,
    BlockingDisc,
    GroundMask,
    PartialPath,
    Pivot,
    TangentLeg,
    arc_between,
    crosses_disc,
    legs_from,
    pivots_round,
)
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import Footprint
from game.timeslice import may_pause

COST_MARGIN = 0.1
"""The most by which a search may overestimate a path's cost, before its crossings are refined."""

_BATCH_WIDTH = 1.0
"""The inches within which pivots' lower bounds must lie to be joined in one step."""


_MOST_CORNERS, _MOST_CORNERS_IF_WALLED = 120, 24
"""The corners of walls that a search may add: on an open table, and on one that `is_walled`."""


class TooManyWallsError(Exception):
    """Raised when a search has met so many walls that the visibility graph would be quicker."""


class PathGoal(Struct, frozen=True):
    """Where a move may end: anywhere in `region` that the base fits.

    A shortest path heads straight for the centre until it meets the rim, or else ends at one of
    `spots`, the places where the base only just fits.
    """

    region: Circle
    spots: tuple[Point, ...]


Ranked = list[tuple[float, Pivot]]
"""Pivots, each with the least that a whole path by way of it could cost."""


class AStarSearch:
    """One search for the best path from a legal start, among those that cost less than `limit`.

    All its work waits in one priority queue, keyed by a lower bound on the cost of a whole path. So
    a pivot is not joined to the others, nor a leg tested, until nothing more promising is left.
    """

    slack: ClassVar[float] = 0.0
    """The inches by which the result may cost more than the best path."""

    def __init__(
        self, collider: Collider, start: Point, goal: PathGoal, limit: float = inf
    ) -> None:
        self.collider = collider
        self.start = start
        self.goal = goal
        self.limit = limit
        self.start_depth = self.goal_depth = 0.0
        """The least Difficult ground that a path must cross at each end."""
        self.gave_up = False
        self.met: dict[Barrier, None] = {}
        self._goal_pivot = Pivot(goal.region.centre, start_offset=goal.region.radius)
        self._start_pivot = Pivot(start)
        self._pivots = [self._start_pivot]
        self._reached: list[Pivot] = []
        self.discs: list[BlockingDisc] = []
        """A disc inside each thing that is known to be in the way."""
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._tie_breakers = count()
        self._found: Path | None = None

    def run(self, max_steps: float = inf) -> Path | None:
        """The best path; None if the goal is walled off or over the limit, or if it `gave_up`."""
        self._start_pivot.ground_mask = self.ground_mask_at(self.start)
        self.add_ends([self._goal_pivot] if self._goal_pivot.start_offset else [])
        spots = self.goal.spots
        self.add_ends([Pivot(spot, ground_mask=self.ground_mask_at(spot)) for spot in spots])
        try:
            while self._queue and not (self._found or self.gave_up):
                may_pause()
                max_steps -= 1
                if max_steps < 0:
                    self.gave_up = True
                else:
                    heappop(self._queue)[2]()
        finally:  # Also when it is abandoned at a pause.
            self._queue.clear()
            for pivot in self._reached:
                del pivot.legs[:], pivot.arrivals[:]
        return self._found

    def ground_mask_at(self, point: Point) -> GroundMask:
        """The ground that a leg must be on, to leave the start or to reach one of the spots."""
        return ANY_GROUND

    def ground_mask_round(self, barrier: Barrier) -> GroundMask:
        """The ground that a leg must be on, to touch a barrier."""
        return ANY_GROUND

    def extra_cost(self, path: Path) -> float:
        """What the ground adds to the length of a legal path."""
        return 0.0

    def heuristic_to(self, point: Point, spread: float = 0.0) -> float:
        """A lower bound on the cost from the start to within `spread` of a point."""
        inches, depth = dist(self.start, point) - spread, self.start_depth
        return inches + depth if inches > depth else 2 * inches if inches > 0 else 0.0

    def heuristic_from(self, point: Point, spread: float = 0.0) -> float:
        """A lower bound on the cost to the goal from within `spread` of a point."""
        goal, depth = self._goal_pivot, self.goal_depth
        inches = dist(point, goal.centre) - goal.start_offset - spread
        return inches + depth if inches > depth else 2 * inches if inches > 0 else 0.0

    def queue(self, least: float, work: Callable[[], None]) -> None:
        if least < self.limit:
            # Rounded (cheaply), so that of two mirrored ways the first found is taken.
            heappush(self._queue, (least + 1e6 - 1e6, next(self._tie_breakers), work))

    def add(self, pivots: list[Pivot]) -> None:
        """Queues pivots, each to be joined once a path through it could be about the best."""
        if pivots:
            ranked = [(self._heuristic_via(each), each) for each in pivots]
            self._add_ranked(sorted(ranked, key=itemgetter(0)))

    def add_ends(self, ends: list[Pivot]) -> None:
        """Queues places where the base fits, and the move may end."""
        for end in ends:
            least = self.heuristic_to(end.centre, end.start_offset)
            self.queue(least, partial(self._start_from, end))

    def add_barrier(self, barrier: Barrier) -> None:
        self.met[barrier] = None
        if isinstance(barrier, Footprint):
            most = _MOST_CORNERS_IF_WALLED if self.collider.ground.is_walled else _MOST_CORNERS
            if sum([len(each.corners) for each in self.met if isinstance(each, Footprint)]) > most:
                raise TooManyWallsError
        inner = barrier if isinstance(barrier, Circle) else barrier.inner_circle
        reach = inner.radius + self.collider.core_radius - 10 * ROUNDING
        self.discs.append((*inner.centre, reach, 0))
        self.add(pivots_round(barrier, self.collider.radius, self.ground_mask_round(barrier)))

    def join(self, pivots: list[Pivot]) -> None:
        """Queues the legs to new pivots from all that have been reached."""
        self._pivots += pivots
        for origin in self._reached:
            may_pause()
            if legs := self._legs(origin, pivots):
                origin.legs += legs
                for arrival in origin.arrivals:
                    self._queue_legs(arrival, legs)

    def _heuristic_via(self, pivot: Pivot) -> float:
        centre, spread = pivot.centre, abs(pivot.radius)
        return self.heuristic_to(centre, spread) + self.heuristic_from(centre, spread)

    def _add_ranked(self, ranked: Ranked) -> None:
        if ranked:
            self.queue(ranked[0][0], partial(self._join_first, ranked))

    def _join_first(self, ranked: Ranked) -> None:
        due = bisect(ranked, ranked[0][0] + _BATCH_WIDTH, key=itemgetter(0))
        self.join([pivot for _, pivot in ranked[:due]])
        self._add_ranked(ranked[due:])

    def _start_from(self, end: Pivot) -> None:
        path = () if end.start_offset else (end.centre,)
        self._arrive(PartialPath(TangentLeg(end.centre, end.centre, (1, 0), end), 0.0, path))

    def _arrive(self, arrival: PartialPath) -> None:
        pivot = arrival.leg.to
        if pivot is self._start_pivot:
            self._found = simplified(arrival.path[::-1])
        if self._found or pivot.is_closed or arrival.leg.is_settled:
            return
        arrival.leg.is_settled = True
        pivot.reached(arrival)
        if len(pivot.arrivals) == 1:
            self._reached.append(pivot)
            pivot.legs = self._legs(pivot, self._pivots)
        self._queue_legs(arrival, pivot.legs)

    def _legs(self, origin: Pivot, pivots: list[Pivot]) -> list[TangentLeg]:
        legs = legs_from(origin, pivots, self.discs)
        for leg in legs:
            price = 2 if leg.ground_mask == SLOW else 1
            leg.estimate = leg.inches * price + self._heuristic_after(leg)
        return legs

    def _heuristic_after(self, leg: TangentLeg) -> float:
        """A lower bound on the cost after a leg. A leg that ends the path jumps the queue."""
        return -self.slack if leg.to is self._start_pivot else self.heuristic_to(leg.end)

    def _queue_legs(self, arrival: PartialPath, legs: Iterable[TangentLeg]) -> None:
        pivot, turn = arrival.leg.to, 0.0
        radius = abs(pivot.radius)
        for leg in legs:
            if radius:
                turn = pivot.turn(arrival.leg.unit, leg.unit)
            if turn < arrival.blocked_turn and not leg.is_settled:
                least = arrival.cost + turn * radius + leg.estimate
                self.queue(least, partial(self._try, arrival, turn, leg))

    def _try(self, arrival: PartialPath, turn: float, leg: TangentLeg) -> None:
        """Puts a leg to ever slower tests, and queues the longer path if it passes them all."""
        origin = arrival.leg.to
        if leg.is_settled or leg.to.is_closed or turn >= arrival.blocked_turn:
            return
        if leg.extra_cost is None:
            if self._hits_known_blocker(origin, leg):
                leg.is_settled = True
                return
            guess, leg.extra_cost = leg.estimate, self.extra_cost((leg.start, leg.end))
            leg.estimate = leg.inches + leg.extra_cost + self._heuristic_after(leg)
            if leg.estimate > guess + TOLERANCE:
                self._queue_legs(arrival, (leg,))
                return
        if not self._is_open(origin, leg):
            leg.is_settled = True
            return
        cost, path = arrival.cost + leg.inches + leg.extra_cost, arrival.path or (leg.start,)
        if origin.radius:
            arc, met = arc_between(self.collider, arrival.leg, turn, leg)
            for barrier in met:
                self._meet(barrier)
            if arc is None:
                arrival.blocked_turn = turn
                return
            extra = self.extra_cost(arc) if origin.ground_mask & SLOW else 0.0
            cost += turn * abs(origin.radius) + extra
            path += arc[1:]
        onward = PartialPath(leg, cost, (*path, leg.end))
        self.queue(cost + self._heuristic_after(leg), partial(self._arrive, onward))

    def _hits_known_blocker(self, origin: Pivot, leg: TangentLeg) -> bool:
        """Whether a leg is stopped by something that has stopped another at either end."""
        start, end, core = leg.start, leg.end, self.collider.core_radius - ROUNDING
        unchecked = self.discs[leg.discs_checked :]
        if crosses_disc(start, *leg.unit, leg.inches, unchecked, leg.ground_mask):
            return True
        blockers = leg.to.blockers + origin.blockers
        return bool(blockers) and any(each.is_near(start, end, core) for each in blockers)

    def _is_open(self, origin: Pivot, leg: TangentLeg) -> bool:
        collider, to = self.collider, leg.to
        if not (collider.on_table(leg.start) and collider.on_table(leg.end)):
            return False
        hits = collider.barriers(leg.start, leg.end)
        for barrier, capsule in hits:
            self._meet(barrier)
            if not to.radius and capsule.distance(leg.end) < collider.core_radius:
                to.is_closed = True  # The base cannot be there at all.
        if hits and isinstance(hits[0][0], Footprint):
            origin.blockers.append(hits[0][1])
            to.blockers.append(hits[-1][1])
        return not hits and (origin is not self._goal_pivot or collider.fits(leg.start))

    def _meet(self, barrier: Barrier) -> None:
        if barrier not in self.met:
            self.add_barrier(barrier)


def simplified(path: Path) -> Path:
    """A path without the points that lie on the way between their neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if dist(point, nearest_on_segment(point, kept[-1], after)) > 1e-11:
            kept.append(point)
    return (*kept, path[-1])
