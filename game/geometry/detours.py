"""The shortest legal path, whatever the ground costs.

A taut path is tangents and arcs round corners. This is A* over those, which starts out knowing no
corners and learns a barrier's when a leg runs into it. Nothing is prepared, so any size of base,
and bases that have just moved, cost nothing extra.
"""

from collections.abc import Callable
from functools import partial
from heapq import heappop, heappush
from itertools import count, pairwise
from math import cos, dist, inf
from typing import NamedTuple

from game.geometry.curves import foot
from game.geometry.footprints import Corner
from game.geometry.measure import TOLERANCE
from game.geometry.pauses import may_pause
from game.geometry.pivots import ANY, Arrival, Going, Leg, Pivot, Swing, leg_between
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.spans import ROUNDING

_BULGE = 0.004
"""How far the straight legs that stand for an arc stray outside it, where there is room."""


class Goal(NamedTuple):
    """Where a move may end: anywhere in `region` that the base fits.

    A shortest path heads straight for the centre until it meets the rim, or else ends at one of
    `spots`, the places where the base only just fits.
    """

    region: Circle
    spots: tuple[Point, ...]


def corners_of(barrier: Barrier) -> list[Corner]:
    if isinstance(barrier, Circle):
        return [Corner(barrier.centre, barrier.radius)]
    return barrier.corners


class Search:
    """One hunt for the best path from a legal start, among those that cost less than `limit`.

    All its work waits in one queue, by the least that a whole path could cost which needs it. So a
    pivot is not joined to the others, nor a leg looked at, until nothing more promising is left.
    """

    def __init__(self, room: Room, start: Point, goal: Goal, limit: float = inf) -> None:
        self.room = room
        self.start = start
        self.goal = goal
        self.limit = limit
        self.start_depth = self.goal_depth = 0.0
        """The least Difficult ground that a path must cross at each end."""
        self.gave_up = False
        self.met: dict[Barrier, None] = {}
        self._pivots: list[Pivot] = []
        self._reached: list[Pivot] = []
        self._home = Pivot(goal.region.centre, is_end=True)
        self._short = goal.region.radius
        self._queue: list[tuple[float, int, Callable[[], None]]] = []
        self._tickets = count()
        self._found: Path | None = None

    def run(self, patience: float = inf) -> Path | None:
        """None if the goal is walled off or dearer than the limit, or it `gave_up` first."""
        start = self.start
        for spot in self.goal.spots:
            self.add(Pivot(spot, going=self.going_at(spot), is_end=True))
        origin = Pivot(start, going=self.going_at(start))
        self._arrive(Arrival(Leg(start, start, (1, 0), origin), 0.0, (start,)))
        while self._queue and not (self._found or self.gave_up):
            may_pause()
            patience -= 1
            if patience < 0:
                self.gave_up = True
            else:
                heappop(self._queue)[2]()
        # Pivots and legs refer to each other, and would otherwise wait for the cycle collector.
        self._queue.clear()
        for pivot in self._reached:
            del pivot.legs[:], pivot.arrivals[:]
        return self._found

    def going_at(self, point: Point) -> Going:
        """The ground that a leg must be on, to leave the start or to reach one of the spots."""
        return ANY

    def toll(self, path: Path) -> float:
        """What the ground adds to the length of a legal path."""
        return 0.0

    def least_to(self, point: Point, spread: float = 0.0) -> float:
        """What no way from the start to so near a point can cost less than."""
        inches = dist(self.start, point) - spread
        return inches + self.start_depth if inches > self.start_depth else max(0.0, 2 * inches)

    def least_from(self, point: Point, spread: float = 0.0) -> float:
        """What no way to the goal from so near a point can cost less than."""
        inches = dist(point, self._home.centre) - self._short - spread
        return inches + self.goal_depth if inches > self.goal_depth else max(0.0, 2 * inches)

    def queue(self, least: float, work: Callable[[], None]) -> None:
        if least < self.limit:
            # Rounded (cheaply), so that of two mirrored ways the first found is taken.
            heappush(self._queue, (least + 1e6 - 1e6, next(self._tickets), work))

    def add(self, pivot: Pivot) -> None:
        """It is joined to the others only when a path by way of it could be the best."""
        middle, spread = pivot.middle, pivot.spread
        least = self.least_to(middle, spread) + self.least_from(middle, spread)
        self.queue(least, partial(self.join, pivot))

    def learn(self, barrier: Barrier) -> None:
        self.met[barrier] = None
        for centre, radius, sides in corners_of(barrier):
            for way in (radius + self.room.radius, -radius - self.room.radius):
                self.add(Swing(centre, way, sides) if sides else Pivot(centre, way))

    def join(self, pivot: Pivot) -> None:
        """Offers the legs to a new pivot from all that have been reached."""
        self._pivots.append(pivot)
        size = abs(pivot.radius)
        pivot.least_onward = self.least_from(pivot.centre, size) - size
        for origin in self._reached:
            in_reach = dist(origin.centre, pivot.centre) + pivot.least_onward < origin.to_spend
            if in_reach and (leg := leg_between(origin, pivot)):
                origin.legs.append(leg)
                for arrival in origin.arrivals:
                    self._offer(arrival, leg)

    def _arrive(self, arrival: Arrival) -> None:
        pivot, short = arrival.leg.to, self._short
        if pivot.is_end:
            self._found = tidied(arrival.path)
        if pivot.is_end or pivot.is_spent or arrival.leg.is_settled:
            return
        arrival.leg.is_settled = True
        pivot.reached(arrival)
        if len(pivot.arrivals) == 1:
            self._reached.append(pivot)
            if not pivot.radius:
                pivot.to_spend = self.limit - arrival.cost + ROUNDING
            legs = [leg_between(pivot, self._home, short)] if short else []
            legs += [
                leg_between(pivot, to)
                for to in self._pivots
                if not to.is_spent
                and dist(pivot.centre, to.centre) + to.least_onward < pivot.to_spend
            ]
            pivot.legs = [leg for leg in legs if leg]
        for leg in pivot.legs:
            if not leg.is_settled:
                self._offer(arrival, leg)

    def _offer(self, arrival: Arrival, leg: Leg) -> None:
        pivot, turn, cost = arrival.leg.to, 0.0, arrival.cost
        if pivot.radius:
            turn = pivot.turn(arrival.leg.unit, leg.unit)
            cost += turn * abs(pivot.radius)
        if turn < arrival.shut_at:
            least = cost + leg.guess + self.least_from(leg.end)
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
            guess, leg.toll = leg.guess, self.toll((leg.start, leg.end))
            leg.guess = leg.inches + leg.toll
            if leg.guess > guess + TOLERANCE:
                self._offer(arrival, leg)
                return
        if not self._is_open(origin, leg):
            leg.is_settled = True
            return
        cost, path = arrival.cost + leg.guess, arrival.path
        if origin.radius:
            arc = self._arc(arrival, turn, leg)
            if arc is None:
                arrival.shut_at = turn
                return
            cost += turn * abs(origin.radius) + self.toll(arc)
            path += arc[1:]
        onward = Arrival(leg, cost, (*path, leg.end))
        self.queue(cost + self.least_from(leg.end), partial(self._arrive, onward))

    def _is_screened(self, origin: Pivot, leg: Leg) -> bool:
        """Whether a leg is stopped by something that has stopped another at either end."""
        screens, core = leg.to.screens | origin.screens, self.room.core - ROUNDING
        return bool(screens) and any(each.is_near(leg.start, leg.end, core) for each in screens)

    def _is_open(self, origin: Pivot, leg: Leg) -> bool:
        room, to = self.room, leg.to
        if not (room.on_table(leg.start) and room.on_table(leg.end)):
            return False
        hits = room.barriers(leg.start, leg.end)
        for barrier, stroke in hits:
            self._meet(barrier)
            if not to.radius and to is not self._home and stroke.distance(leg.end) < room.core:
                to.is_spent = True  # The base cannot be there at all.
        if hits:
            origin.screens[hits[0][1]] = None
            to.screens[hits[-1][1]] = None
        return not hits and (not to.is_end or room.fits(leg.end))

    def _meet(self, barrier: Barrier) -> None:
        if barrier not in self.met:
            self.learn(barrier)

    def _arc(self, arrival: Arrival, turn: float, leg: Leg) -> Path | None:
        """Straight legs round the outside of an arc, from one leg to the next; None if shut."""
        room, pivot, first, last = self.room, arrival.leg.to, arrival.leg.end, leg.start
        stray = abs(pivot.radius) * (1 - cos(turn / 2)) + 2 * _BULGE
        nearby = [
            (barrier, stroke)
            for barrier, stroke in room.barriers(first, last, stray)
            if not pivot.clears(stroke, room.core)
        ]
        for bulge in (_BULGE, TOLERANCE / 4):  # The second squeezes through a gap of its own width.
            arc = first, *pivot.bends(arrival.leg.unit, turn, bulge), last
            hits = (
                (barrier, stroke)
                for a, b in pairwise(arc)
                for barrier, stroke in nearby
                if stroke.is_near(a, b, room.core)
            )
            if hit := next(hits, None):
                self._meet(hit[0])
                if any(hit[1].distance(bend) < room.core - 2 * _BULGE for bend in arc):
                    return None
            elif all(map(room.on_table, arc)):
                return arc
        return None


def tidied(path: Path) -> Path:
    """Without the points that lie on the way between their neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if dist(point, foot(point, kept[-1], after)) > 1e-11:
            kept.append(point)
    return (*kept, path[-1])
