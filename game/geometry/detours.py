"""The shortest legal path, whatever the ground costs.

A taut path is tangents and arcs round corners. This is A* over those, which starts out knowing no
corners and learns a barrier's when a leg runs into it. Nothing is prepared, so any size of base,
and bases that have just moved, cost nothing extra.
"""

from heapq import heappop, heappush
from itertools import count, pairwise
from math import ceil, cos, dist, pi, sqrt, tau
from typing import NamedTuple

from game.geometry.curves import contact, foot, tangent
from game.geometry.footprints import Corner
from game.geometry.measure import TOLERANCE, ahead
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point

_BULGE = 0.004
"""How far the straight legs that stand for an arc stray outside it, where there is room."""


class Goal(NamedTuple):
    """Where a move may end: anywhere in `region` that the base fits.

    A shortest path heads straight for the centre until it meets the rim, or else ends at one of
    `spots`, the places where the base only just fits.
    """

    region: Circle
    spots: tuple[Point, ...]


class _Pivot:
    """A circle that the centre can swing round: clockwise, if its radius is positive."""

    __slots__ = ("arrivals", "centre", "corner", "legs", "radius")

    def __init__(self, corner: Corner, radius: float) -> None:
        self.corner = corner
        self.centre = corner.centre
        self.radius = radius
        self.arrivals: list[_Arrival] = []
        self.legs: list[_Leg] = []


class _Leg:
    """A tangent from one pivot to another, or to the goal if `to` is None."""

    __slots__ = ("end", "heading", "inches", "settled", "start", "to")

    def __init__(self, start: Point, end: Point, heading: float, to: _Pivot | None) -> None:
        self.start = start
        self.end = end
        self.heading = heading
        self.to = to
        self.inches = dist(start, end)
        self.settled = False


class _Arrival(NamedTuple):
    pivot: _Pivot
    heading: float
    inches: float
    path: Path


def shortest(room: Room, start: Point, goal: Goal) -> Path | None:
    """The shortest legal path from a legal start, or None if the goal is walled off."""
    return _Search(room, goal).run(start)


def corners_of(barrier: Barrier) -> list[Corner]:
    if isinstance(barrier, Circle):
        return [Corner(barrier.centre, barrier.radius)]
    return barrier.corners


class _Search:
    def __init__(self, room: Room, goal: Goal) -> None:
        self._room = room
        self._goal = goal
        self._met: set[Barrier] = set()
        self._pivots: list[_Pivot] = []
        self._reached: list[_Pivot] = []
        self._queue: list[tuple[float, int, float, float, _Arrival, _Leg]] = []
        self._tickets = count()

    def run(self, start: Point) -> Path | None:
        self._arrive(_Arrival(_Pivot(Corner(start, 0.0), 0.0), 0.0, 0.0, (start,)))
        while self._queue:
            _, _, inches, turn, arrival, leg = heappop(self._queue)
            if leg.settled:
                continue
            if not self._is_open((leg.start, leg.end)) or not (leg.to or self._room.fits(leg.end)):
                leg.settled = True
                continue
            arc = self._arc(arrival, turn, leg)
            if arc is None:
                continue
            leg.settled = True
            path = (*arrival.path, *arc, leg.end)
            if leg.to is None:
                return _tidied(path)
            self._arrive(_Arrival(leg.to, leg.heading, inches, path))
        return None

    def _arrive(self, arrival: _Arrival) -> None:
        pivot = arrival.pivot
        if not pivot.arrivals:
            self._reached.append(pivot)
            pivot.legs = self._legs_home(pivot) + _legs_between(pivot, self._pivots)
        pivot.arrivals.append(arrival)
        self._offer(arrival, pivot.legs)

    def _offer(self, arrival: _Arrival, legs: list[_Leg]) -> None:
        pivot, region = arrival.pivot, self._goal.region
        for leg in legs:
            if leg.settled:
                continue
            turn = (leg.heading - arrival.heading) * (1 if pivot.radius > 0 else -1)
            turn = max(0.0, (turn + 1e-6) % tau - 1e-6)
            if pivot.corner.sides and turn > pi + 0.2:
                continue
            inches = arrival.inches + turn * abs(pivot.radius) + leg.inches
            estimate = inches + max(0.0, dist(leg.end, region.centre) - region.radius)
            entry = round(estimate, 9), next(self._tickets), inches, turn, arrival, leg
            heappush(self._queue, entry)

    def _legs_home(self, pivot: _Pivot) -> list[_Leg]:
        region = self._goal.region
        targets = [(spot, 0.0) for spot in self._goal.spots]
        if region.radius:
            targets.append((region.centre, region.radius))
        legs = []
        for target, short in targets:
            heading = tangent(pivot.centre, pivot.radius, target, 0.0)
            if heading is not None and pivot.corner.faces(heading, pivot.radius):
                start = contact(pivot.centre, pivot.radius, heading)
                if dist(start, target) >= short:
                    legs.append(_Leg(start, ahead(target, heading, -short), heading, None))
        return legs

    def _is_open(self, path: Path) -> bool:
        """Whether the base can follow a path. If not, it learns the corners of what is there."""
        for a, b in pairwise(path):
            if not self._room.on_table(b):
                return False
            if barriers := self._room.barriers(a, b):
                for barrier in barriers:
                    self._learn(barrier)
                return False
        return True

    def _learn(self, barrier: Barrier) -> None:
        if barrier in self._met:
            return
        self._met.add(barrier)
        pivots = [
            _Pivot(corner, way * (corner.radius + self._room.radius))
            for corner in corners_of(barrier)
            for way in (1, -1)
        ]
        self._pivots += pivots
        for pivot in self._reached:
            legs = _legs_between(pivot, pivots)
            pivot.legs += legs
            for arrival in pivot.arrivals:
                self._offer(arrival, legs)

    def _arc(self, arrival: _Arrival, turn: float, leg: _Leg) -> Path | None:
        """Straight legs round the outside of an arc, up to the next leg; None if it is shut."""
        pivot = arrival.pivot
        if not pivot.radius:
            return ()
        for bulge in (_BULGE, TOLERANCE / 4):  # The second squeezes through a gap of its own width.
            steps = max(1, ceil(turn / sqrt(8 * bulge / abs(pivot.radius))))
            step = turn / steps * (1 if pivot.radius > 0 else -1)
            radius = pivot.radius / cos(step / 2)
            arc = [
                contact(pivot.centre, radius, arrival.heading + step * (at + 0.5))
                for at in range(steps)
            ]
            if self._is_open((arrival.path[-1], *arc, leg.start)):
                return (*arc, leg.start)
        return None


def _legs_between(origin: _Pivot, pivots: list[_Pivot]) -> list[_Leg]:
    legs = []
    for pivot in pivots:
        heading = tangent(origin.centre, origin.radius, pivot.centre, pivot.radius)
        if (
            heading is not None
            and pivot.corner.faces(heading, pivot.radius)
            and origin.corner.faces(heading, origin.radius)
        ):
            start = contact(origin.centre, origin.radius, heading)
            legs.append(_Leg(start, contact(pivot.centre, pivot.radius, heading), heading, pivot))
    return legs


def _tidied(path: Path) -> Path:
    """Without the points that lie on the way between their neighbours."""
    kept = [path[0]]
    for point, after in pairwise(path[1:]):
        if dist(point, foot(point, kept[-1], after)) > 1e-11:
            kept.append(point)
    return (*kept, path[-1])
