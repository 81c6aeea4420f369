"""The cheapest path where Difficult ground makes the shortest one dear.

Such a path skirts a mire's capes, or bends where it crosses the shore, as light does. This is the
search for detours with pivots for both, learnt when a leg first gets wet. The gates on the shore
are widely spaced, so the crossings of the path that it finds are then slid to their best places.
"""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain

from game.geometry.detours import Goal, Search, corners_of
from game.geometry.footprints import Footprint
from game.geometry.gates import Gates
from game.geometry.measure import TOLERANCE
from game.geometry.mire import Mire, mire_among, neighbourhood
from game.geometry.pivots import ANY, SLOW, Cape, Going, Pivot
from game.geometry.refraction import refracted
from game.geometry.regions import Floats
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.spans import inches_in
from game.geometry.trawl import trawl

_PATIENCE = 200
"""The steps after which it is quicker to price every leg at once."""

_ROUGH = 0.1
"""The most that widely spaced gates are taken to add to a price."""


def cheapest(room: Room, shortest: Path, goal: Goal) -> Path:
    """The cheapest legal path to a goal, given the shortest."""
    search = _Wading(room, shortest, goal)
    path = search.run(_PATIENCE)
    if search.gave_up:
        path = trawl(room, search.start, goal, search.limit, search.met, search.slow)
    path = refracted(room, path or shortest, goal.region)
    return path if room.price(path) < search.to_beat - TOLERANCE else shortest


class _Wading(Search):
    """It starts out knowing the mires that the shortest path wades through."""

    def __init__(self, room: Room, shortest: Path, goal: Goal) -> None:
        self.to_beat = room.price(shortest)
        super().__init__(room, shortest[0], goal, limit=self.to_beat + _ROUGH)
        self._mires: list[Mire] = []
        self._gates: dict[Mire, Gates] = {}
        self.slow: set[Footprint] = set()
        mires, region = self._new_mires(room.wading(shortest)), goal.region
        for mire in mires:
            self.start_depth = max(self.start_depth, mire.depth(self.start))
            self.goal_depth = max(self.goal_depth, mire.depth(region.centre) - region.radius)
        for mire in mires:
            self._survey(mire)

    def going_at(self, point: Point) -> Going:
        depth = self.start_depth if point == self.start else self.goal_depth
        return SLOW if depth > 0.05 else ANY

    def toll(self, path: Path) -> float:
        """It learns any mire that is new."""
        visits = self.room.wading(path)
        if not visits:
            return 0.0
        for mire in self._new_mires(visits):
            self._survey(mire)
        return inches_in(chain(*visits.values()))

    def learn(self, barrier: Barrier) -> None:
        super().learn(barrier)
        for mire in self._mires:
            self._add_ways_round(barrier, mire)

    def _new_mires(self, visited: Iterable[Footprint]) -> list[Mire]:
        mires = []
        for footprint in visited:
            if footprint in self.slow:
                continue
            pieces = neighbourhood(self.room, footprint)
            self.slow.update(pieces or [footprint])
            if pieces:
                mires.append(mire_among(pieces))
            else:
                self.gave_up = True
        return [mire for mire in mires if mire.banks]  # A mere point has no shore.

    def _survey(self, mire: Mire) -> None:
        """Adds the pivots that a mire calls for."""
        region = self.goal.region
        self._mires.append(mire)
        for corner, outward, sine in mire.capes:
            if self.least_to(corner) + self.least_from(corner) < self.limit:
                self.add(Cape(corner, outward, sine))
        landings = mire.crossings(region) if region.radius else []
        for landing in landings:
            self.add(Pivot(landing, is_end=True))
        crossing = partial(self._open, mire, Gates.across)
        self.queue(self.least_from(self.start) + mire.narrowest, crossing)
        if mire.covers(self.start):
            self._open(mire, Gates.from_start)
        if landings or mire.covers(region.centre):
            self._open(mire, Gates.to_goal)
        for nook in mire.leaves(self.room.bounds):
            self._add_nooks(mire, [nook], Circle(nook, 0.0))
        for barrier in self.met:
            self._add_ways_round(barrier, mire)

    def _add_ways_round(self, barrier: Barrier, mire: Mire) -> None:
        """A barrier in a mire, or on its shore, can make it worth wading to a corner or a nook."""
        bound, radius = barrier if isinstance(barrier, Circle) else barrier.bound, self.room.radius
        nooks = mire.nooks(barrier, radius)
        if nooks or mire.covers(corners_of(barrier)[0].centre):
            self._add_nooks(mire, nooks, Circle(bound.centre, bound.radius + radius))

    def _add_nooks(self, mire: Mire, nooks: list[Point], about: Circle) -> None:
        for nook in nooks:
            self.add(Pivot(nook))
        self._open(mire, lambda gates: gates.past(about))

    def _open(self, mire: Mire, least_prices: Callable[[Gates], Floats]) -> None:
        if mire not in self._gates:
            depths = self.start_depth, self.goal_depth
            self._gates[mire] = Gates(mire, self.start, self.goal.region, depths)
        gates = self._gates[mire]
        prices = least_prices(gates)
        for at in (prices < self.limit).nonzero()[0].tolist():
            self.queue(prices.item(at), partial(self._join_gate, gates, at))

    def _join_gate(self, gates: Gates, at: int) -> None:
        if gate := gates.take(at):
            self.join(gate)
