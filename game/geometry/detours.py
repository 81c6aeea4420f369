"""The shortest legal path, whatever the ground costs.

A taut path is tangents and arcs round corners. This is A* over those, which starts out knowing no
corners and learns a barrier's when a leg runs into it. Nothing is prepared, so any size of base,
and bases that have just moved, cost nothing extra.

It works back from the goal, which is where the crowd usually is: one that is hemmed in is then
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

from game.geometry.arcs import arc_between
from game.geometry.curves import foot
from game.geometry.footprints import Footprint
from game.geometry.measure import TOLERANCE
from game.geometry.pauses import may_pause
from game.geometry.pivots import ANY, SLOW, Arrival, Going, Leg, Pivot, pivots_round
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.spans import ROUNDING
from game.geometry.tangents import Blot, is_blotted, legs_from

ROUGH = 0.1
"""The most by which a search may overprice a path, before its crossings are put right."""

_TOGETHER = 1.0
"""Pivots whose least prices are within so many inches are joined in one step."""


_MOST_CORNERS, _MOST_CORNERS_IF_WALLED = 120, 24
"""The corners of walls that a search may learn: on an open table, and on one that `is_walled`."""


class TooManyWallsError(Exception):
    """A search has met so many walls that the terrain's visibility graph would be quicker."""


def check_walls(room: Room, barriers: Iterable[Barrier]) -> None:
    """Raises `TooManyWallsError` if they have too many corners to learn one by one."""
    most = _MOST_CORNERS_IF_WALLED if room.ground.index.is_walled else _MOST_CORNERS
    if sum([len(each.corners) for each in barriers if isinstance(each, Footprint)]) > most:
        raise TooManyWallsError


class Goal(Struct, frozen=True):
    """Where a move may end: anywhere in `region` that the base fits.

    A shortest path heads straight for the centre until it meets the rim, or else ends at one of
    `spots`, the places where the base only just fits.
    """

    region: Circle
    spots: tuple[Point, ...]


Ranked = list[tuple[float, Pivot]]
"""Pivots, each with the least that a whole path by way of it could cost."""


class Search:
    """One hunt for the best path from a legal start, among those that cost less than `limit`.

    All its work waits in one queue, by the least that a whole path could cost which needs it. So a
    pivot is not joined to the others, nor a leg looked at, until nothing more promising is left.
    """

    slack: ClassVar[float] = 0.0
    """It settles for a path that is within so many inches of the best that it could find."""

    def __init__(self, room: Room, start: Point, goal: Goal, limit: float = inf) -> None:
        self.room = room
        self.start = start
        self.goal = goal
        self.limit = limit
        self.start_depth = self.goal_depth = 0.0
        """The least Difficult ground that a path must cross at each end."""
        self.gave_up = False
        self.met: dict[Barrier, None] = {}
        self._home = Pivot(goal.region.centre, head_start=goal.region.radius)
        self._last = Pivot(start)
        self._pivots = [self._last]
        self._reached: list[Pivot] = []
        self.blots: list[Blot] = []
        """The thick of each thing that it knows to be in the way."""
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._tickets = count()
        self._found: Path | None = None

    def run(self, patience: float = inf) -> Path | None:
        """None if the goal is walled off or dearer than the limit, or it `gave_up` first."""
        self._last.going = self.going_at(self.start)
        self.add_ends([self._home] if self._home.head_start else [])
        self.add_ends([Pivot(spot, going=self.going_at(spot)) for spot in self.goal.spots])
        try:
            while self._queue and not (self._found or self.gave_up):
                may_pause()
                patience -= 1
                if patience < 0:
                    self.gave_up = True
                else:
                    heappop(self._queue)[2]()
        finally:  # Also when it is abandoned at a pause.
            self._queue.clear()
            for pivot in self._reached:
                del pivot.legs[:], pivot.arrivals[:]
        return self._found

    def going_at(self, point: Point) -> Going:
        """The ground that a leg must be on, to leave the start or to reach one of the spots."""
        return ANY

    def going_round(self, barrier: Barrier) -> Going:
        """The ground that a leg must be on, to brush a barrier."""
        return ANY

    def toll(self, path: Path) -> float:
        """What the ground adds to the length of a legal path."""
        return 0.0

    def least_to(self, point: Point, spread: float = 0.0) -> float:
        """What no way from the start to so near a point can cost less than."""
        inches, depth = dist(self.start, point) - spread, self.start_depth
        return inches + depth if inches > depth else 2 * inches if inches > 0 else 0.0

    def least_from(self, point: Point, spread: float = 0.0) -> float:
        """What no way to the goal from so near a point can cost less than."""
        home, depth = self._home, self.goal_depth
        inches = dist(point, home.centre) - home.head_start - spread
        return inches + depth if inches > depth else 2 * inches if inches > 0 else 0.0

    def queue(self, least: float, work: Callable[[], None]) -> None:
        if least < self.limit:
            # Rounded (cheaply), so that of two mirrored ways the first found is taken.
            heappush(self._queue, (least + 1e6 - 1e6, next(self._tickets), work))

    def add(self, pivots: list[Pivot]) -> None:
        """Each is joined to the others only when a path by way of it could be about the best."""
        if pivots:
            ranked = [(self._least_by(each), each) for each in pivots]
            self._add_ranked(sorted(ranked, key=itemgetter(0)))

    def add_ends(self, ends: list[Pivot]) -> None:
        """Places where the base fits, and the move may end."""
        for end in ends:
            self.queue(self.least_to(end.centre, end.head_start), partial(self._set_out, end))

    def learn(self, barrier: Barrier) -> None:
        self.met[barrier] = None
        if isinstance(barrier, Footprint):
            check_walls(self.room, self.met)
        heart = barrier if isinstance(barrier, Circle) else barrier.heart
        self.blots.append((*heart.centre, heart.radius + self.room.core - 10 * ROUNDING, 0))
        self.add(pivots_round(barrier, self.room.radius, self.going_round(barrier)))

    def join(self, pivots: list[Pivot]) -> None:
        """Offers the legs to new pivots from all that have been reached."""
        self._pivots += pivots
        for origin in self._reached:
            may_pause()
            if legs := self._legs(origin, pivots):
                origin.legs += legs
                for arrival in origin.arrivals:
                    self._offer(arrival, legs)

    def _least_by(self, pivot: Pivot) -> float:
        centre, spread = pivot.centre, abs(pivot.radius)
        return self.least_to(centre, spread) + self.least_from(centre, spread)

    def _add_ranked(self, ranked: Ranked) -> None:
        if ranked:
            self.queue(ranked[0][0], partial(self._join_first, ranked))

    def _join_first(self, ranked: Ranked) -> None:
        due = bisect(ranked, ranked[0][0] + _TOGETHER, key=itemgetter(0))
        self.join([pivot for _, pivot in ranked[:due]])
        self._add_ranked(ranked[due:])

    def _set_out(self, end: Pivot) -> None:
        path = () if end.head_start else (end.centre,)
        self._arrive(Arrival(Leg(end.centre, end.centre, (1, 0), end), 0.0, path))

    def _arrive(self, arrival: Arrival) -> None:
        pivot = arrival.leg.to
        if pivot is self._last:
            self._found = tidied(arrival.path[::-1])
        if self._found or pivot.is_spent or arrival.leg.is_settled:
            return
        arrival.leg.is_settled = True
        pivot.reached(arrival)
        if len(pivot.arrivals) == 1:
            self._reached.append(pivot)
            pivot.legs = self._legs(pivot, self._pivots)
        self._offer(arrival, pivot.legs)

    def _legs(self, origin: Pivot, pivots: list[Pivot]) -> list[Leg]:
        legs = legs_from(origin, pivots, self.blots)
        for leg in legs:
            leg.onward = leg.inches * (2 if leg.going == SLOW else 1) + self._beyond(leg)
        return legs

    def _beyond(self, leg: Leg) -> float:
        """The least that a path costs after a leg. One that ends there jumps the queue."""
        return -self.slack if leg.to is self._last else self.least_to(leg.end)

    def _offer(self, arrival: Arrival, legs: Iterable[Leg]) -> None:
        pivot, turn = arrival.leg.to, 0.0
        radius = abs(pivot.radius)
        for leg in legs:
            if radius:
                turn = pivot.turn(arrival.leg.unit, leg.unit)
            if turn < arrival.shut_at and not leg.is_settled:
                least = arrival.cost + turn * radius + leg.onward
                self.queue(least, partial(self._try, arrival, turn, leg))

    def _try(self, arrival: Arrival, turn: float, leg: Leg) -> None:
        """Puts an offer to ever dearer tests, and queues its arrival if it passes them all."""
        origin = arrival.leg.to
        if leg.is_settled or leg.to.is_spent or turn >= arrival.shut_at:
            return
        if leg.toll is None:
            if self._is_screened(origin, leg):
                leg.is_settled = True
                return
            guess, leg.toll = leg.onward, self.toll((leg.start, leg.end))
            leg.onward = leg.inches + leg.toll + self._beyond(leg)
            if leg.onward > guess + TOLERANCE:
                self._offer(arrival, (leg,))
                return
        if not self._is_open(origin, leg):
            leg.is_settled = True
            return
        cost, path = arrival.cost + leg.inches + leg.toll, arrival.path or (leg.start,)
        if origin.radius:
            arc, met = arc_between(self.room, arrival.leg, turn, leg)
            for barrier in met:
                self._meet(barrier)
            if arc is None:
                arrival.shut_at = turn
                return
            cost += turn * abs(origin.radius) + (self.toll(arc) if origin.going & SLOW else 0.0)
            path += arc[1:]
        onward = Arrival(leg, cost, (*path, leg.end))
        self.queue(cost + self._beyond(leg), partial(self._arrive, onward))

    def _is_screened(self, origin: Pivot, leg: Leg) -> bool:
        """Whether a leg is stopped by something that has stopped another at either end."""
        start, end, core = leg.start, leg.end, self.room.core - ROUNDING
        if is_blotted(start, *leg.unit, leg.inches, self.blots[leg.blots :], leg.going):
            return True
        screens = leg.to.screens + origin.screens
        return bool(screens) and any(each.is_near(start, end, core) for each in screens)

    def _is_open(self, origin: Pivot, leg: Leg) -> bool:
        room, to = self.room, leg.to
        if not (room.on_table(leg.start) and room.on_table(leg.end)):
            return False
        hits = room.barriers(leg.start, leg.end)
        for barrier, stroke in hits:
            self._meet(barrier)
            if not to.radius and stroke.distance(leg.end) < room.core:
                to.is_spent = True  # The base cannot be there at all.
        if hits and isinstance(hits[0][0], Footprint):
            origin.screens.append(hits[0][1])
            to.screens.append(hits[-1][1])
        return not hits and (origin is not self._home or room.fits(leg.start))

    def _meet(self, barrier: Barrier) -> None:
        if barrier not in self.met:
            self.learn(barrier)


def tidied(path: Path) -> Path:
    """Without the points that lie on the way between their neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if dist(point, foot(point, kept[-1], after)) > 1e-11:
            kept.append(point)
    return (*kept, path[-1])
