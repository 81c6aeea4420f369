"""The shortest legal path, whatever the ground costs.

A taut path is tangents and arcs round corners. This is A* over those, which starts out knowing no
corners and learns a barrier's when a leg runs into it. Nothing is prepared, so any size of base,
and bases that have just moved, cost nothing extra.
"""

from heapq import heappop, heappush
from itertools import count, pairwise
from math import atan2, cos, dist, inf, pi, tau
from typing import NamedTuple

from game.geometry.curves import foot
from game.geometry.footprints import Corner
from game.geometry.measure import TOLERANCE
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


_Offer = tuple[Arrival, float, Leg]
"""A way to go on, which may not be legal: a turn of so many radians, and then a leg."""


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
        self.met: dict[Barrier, None] = {}
        self._pivots: dict[Pivot, None] = {}
        self._reached: list[Pivot] = []
        self._home = Pivot(goal.region.centre, is_end=True)
        self._queue: list[tuple[float, int, Pivot | Arrival | _Offer]] = []
        self._tickets = count()

    def run(self) -> Path | None:
        """None if the goal is walled off, or dearer than the limit."""
        start = self.start
        for spot in self.goal.spots:
            self.add(Pivot(spot, going=self.going_at(spot), is_end=True))
        origin = Pivot(start, going=self.going_at(start))
        self._arrive(Arrival(Leg(start, start, (1, 0), origin, ANY), 0.0, (start,)))
        while self._queue:
            work = heappop(self._queue)[2]
            if isinstance(work, Pivot):
                self._join(work)
            elif not isinstance(work, Arrival):
                self._try(*work)
            elif work.leg.to.is_end:
                return tidied(work.path)
            elif not (work.leg.is_settled or work.leg.to.is_spent):
                self._arrive(work)
        return None

    def going_at(self, point: Point) -> Going:
        return ANY

    def toll(self, path: Path) -> float:
        """What the ground adds to the length of a legal path."""
        return 0.0

    def least_to(self, point: Point) -> float:
        """What no way from the start to a point can cost less than."""
        return dist(self.start, point)

    def least_from(self, point: Point) -> float:
        """What no way from a point to the goal can cost less than."""
        region = self.goal.region
        return max(0.0, dist(point, region.centre) - region.radius)

    def add(self, pivot: Pivot) -> None:
        least = self.least_to(pivot.centre) + self.least_from(pivot.centre)
        self.queue(least - 4 * abs(pivot.radius) if pivot.radius else least, pivot)

    def queue(self, least: float, work: Pivot | Arrival | _Offer) -> None:
        if least < self.limit:
            # Rounded, so that of two mirrored ways it is the first found that is taken.
            heappush(self._queue, (least + 1e6 - 1e6, next(self._tickets), work))

    def learn(self, barrier: Barrier) -> None:
        self.met[barrier] = None
        for centre, radius, sides in corners_of(barrier):
            for way in (radius + self.room.radius, -radius - self.room.radius):
                self.add(Swing(centre, way, sides) if sides else Pivot(centre, way))

    def _join(self, pivot: Pivot) -> None:
        if pivot in self._pivots:
            return
        self._pivots[pivot] = None
        for origin in self._reached:
            if leg := leg_between(origin, pivot):
                origin.legs.append(leg)
                for arrival in origin.arrivals:
                    self._offer(arrival, leg)

    def _arrive(self, arrival: Arrival) -> None:
        arrival.leg.is_settled = True
        pivot, short = arrival.leg.to, self.goal.region.radius
        pivot.reached(arrival)
        if len(pivot.arrivals) == 1:
            self._reached.append(pivot)
            legs = [leg_between(pivot, self._home, short)] if short else []
            legs += [leg_between(pivot, to) for to in self._pivots if not to.is_spent]
            pivot.legs = [leg for leg in legs if leg]
        for leg in pivot.legs:
            if not leg.is_settled:
                self._offer(arrival, leg)

    def _offer(self, arrival: Arrival, leg: Leg) -> None:
        pivot, turn = arrival.leg.to, 0.0
        if pivot.radius:
            (ax, ay), (bx, by) = arrival.leg.unit, leg.unit
            turn = atan2(ax * by - ay * bx, ax * bx + ay * by) * (1 if pivot.radius > 0 else -1)
            turn = max(0.0, (turn + 1e-6) % tau - 1e-6)
            if turn > pi + 0.2 and isinstance(pivot, Swing):
                return
        cost = arrival.cost + turn * abs(pivot.radius) + leg.guess
        self.queue(cost + self.least_from(leg.end), (arrival, turn, leg))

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
        self.queue(cost + self.least_from(leg.end), Arrival(leg, cost, (*path, leg.end)))

    def _is_screened(self, origin: Pivot, leg: Leg) -> bool:
        """Whether a leg is stopped by something that has stopped another at either end."""
        start, end, core = leg.start, leg.end, self.room.core - ROUNDING
        for screen in (*leg.to.screens, *origin.screens):
            if screen.is_near(start, end, core):
                return True
        return False

    def _is_open(self, origin: Pivot, leg: Leg) -> bool:
        room, to = self.room, leg.to
        if not (room.on_table(leg.start) and room.on_table(leg.end)):
            return False
        hits = room.barriers(leg.start, leg.end)
        for barrier, stroke in hits:
            self._meet(barrier)
            if not to.radius and to is not self._home and stroke.distance(leg.end) < room.core:
                to.is_spent = True
        if hits:
            origin.screens.append(hits[0][1])
            to.screens.append(hits[-1][1])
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
