"""The cheapest path where Difficult ground makes the shortest one dear.

Such a path skirts a mire's capes, or bends where it crosses the shore, as light does. This is the
search for detours with pivots for both, learnt when a leg first gets wet. The gates on the shore
are widely spaced, so the crossings of the path that it finds are then slid to their best places.
"""

from collections.abc import Iterable
from itertools import chain
from math import dist

from game.geometry.detours import Goal, Search, corners_of
from game.geometry.footprints import Footprint
from game.geometry.gates import Gates
from game.geometry.measure import TOLERANCE, length
from game.geometry.mire import Mire, mire_of, neighbourhood
from game.geometry.pivots import ANY, SLOW, Cape, Going, Pivot
from game.geometry.refraction import refracted
from game.geometry.regions import Floats
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.spans import inches_in

_ROUGH = 0.1
"""The most that widely spaced gates are taken to add to a price."""


def cheapest(room: Room, shortest: Path, goal: Goal) -> Path:
    """The cheapest legal path to a goal, given the shortest."""
    search = _Wading(room, shortest, goal)
    path = refracted(room, search.run() or shortest, goal.region, list(search.mires))
    return path if room.price(path) < search.to_beat - TOLERANCE else shortest


class _Wading(Search):
    def __init__(self, room: Room, shortest: Path, goal: Goal) -> None:
        super().__init__(room, shortest[0], goal)
        visits = room.ground.visits(shortest, room.slowed_by)
        self.to_beat = length(shortest) + inches_in(chain(*visits.values()))
        self.limit = self.to_beat + _ROUGH
        self.mires: dict[Mire, Gates] = {}
        self._slow: set[Footprint] = set()
        mires = self._new_mires(visits)
        self._start_depth = max(mire.depth(self.start) for mire in mires)
        self._goal_depth = max(
            0.0, max(mire.depth(goal.region.centre) for mire in mires) - goal.region.radius
        )
        self._depths = self._start_depth, self._goal_depth
        for mire in mires:
            self._survey(mire)

    def going_at(self, point: Point) -> Going:
        depth = self._start_depth if point == self.start else self._goal_depth
        return SLOW if depth > 0.05 else ANY

    def toll(self, path: Path) -> float:
        visits = self.room.ground.visits(path, self.room.slowed_by)
        if not visits:
            return 0.0
        for mire in self._new_mires(visits):
            self._survey(mire)
        return inches_in(chain(*visits.values()))

    def least_to(self, point: Point) -> float:
        inches = dist(self.start, point)
        return inches + min(inches, self._start_depth)

    def least_from(self, point: Point) -> float:
        region = self.goal.region
        inches = dist(point, region.centre) - region.radius
        return inches + min(inches, self._goal_depth) if inches > 0 else 0.0

    def learn(self, barrier: Barrier) -> None:
        super().learn(barrier)
        for mire, gates in self.mires.items():
            self._add_ways_round(barrier, mire, gates)

    def _new_mires(self, visits: Iterable[Footprint]) -> list[Mire]:
        mires = []
        for footprint in visits:
            if footprint not in self._slow:
                pieces = neighbourhood(self.room, footprint)
                self._slow.update(pieces)
                mires.append(mire_of(tuple(each.piece.shape for each in pieces)))
        return mires

    def _survey(self, mire: Mire) -> None:
        """Adds the pivots that a mire calls for."""
        region = self.goal.region
        gates = self.mires[mire] = Gates(mire, self.start, region, self._depths)
        for cape in mire.capes:
            self.add(Cape(*cape))
        landings = mire.crossings(region) if region.radius else []
        for landing in landings:
            self.add(Pivot(landing, is_end=True))
        self._open(gates, gates.across())
        if mire.covers(self.start):
            self._open(gates, gates.from_start())
        if landings or mire.covers(region.centre):
            self._open(gates, gates.to_goal())
        for nook in mire.leaves(self.room.bounds):
            self.add(Pivot(nook))
            self._open(gates, gates.past(Circle(nook, 0.0)))
        for barrier in self.met:
            self._add_ways_round(barrier, mire, gates)

    def _add_ways_round(self, barrier: Barrier, mire: Mire, gates: Gates) -> None:
        """A barrier in a mire, or on its shore, can make it worth wading to a corner or a nook."""
        bound = barrier if isinstance(barrier, Circle) else barrier.bound
        nooks = mire.nooks(barrier, self.room.radius)
        for nook in nooks:
            self.add(Pivot(nook))
        if nooks or mire.covers(corners_of(barrier)[0].centre):
            self._open(gates, gates.past(Circle(bound.centre, bound.radius + self.room.radius)))

    def _open(self, gates: Gates, least: Floats) -> None:
        for cost, gate in gates.under(least, self.limit):
            self.queue(cost, gate)
