"""A good path over Difficult ground, found quickly: it bends only at corners, as a player's would.

It may wade straight through a mire, but never bends on a shore except to leave or reach the end of
the move by the nearest bank. `wading` adds the rest of what a cheapest path may do.
"""

from collections.abc import Iterable
from itertools import chain

from game.geometry.detours import Goal, Search
from game.geometry.footprints import Footprint
from game.geometry.mire import Mire, mire_among, neighbourhood
from game.geometry.pauses import may_pause
from game.geometry.pivots import Cape, Pivot
from game.geometry.room import Room
from game.geometry.shapes import Path
from game.geometry.spans import inches_in


class Skirting(Search):
    """It starts out knowing the mires that a first try wades through."""

    slack = 0.5

    def __init__(self, room: Room, first_try: Path, goal: Goal, limit: float) -> None:
        super().__init__(room, first_try[0], goal, limit)
        self.slow: set[Footprint] = set()
        mires, region = self._new_mires(room.wading(first_try)), goal.region
        for mire in mires:
            self.start_depth = max(self.start_depth, mire.depth(self.start))
            self.goal_depth = max(self.goal_depth, mire.depth(region.centre) - region.radius)
        for mire in mires:
            self.survey(mire)

    def toll(self, path: Path) -> float:
        """It learns any mire that is new."""
        visits = self.room.wading(path)
        if not visits:
            return 0.0
        if not visits.keys() <= self.slow:
            for mire in self._new_mires(visits):
                self.survey(mire)
        return inches_in(chain(*visits.values()))

    def survey(self, mire: Mire) -> None:
        """Adds the pivots that a mire calls for."""
        may_pause()
        region = self.goal.region
        self.add([Cape(corner, 0.0, inlet) for corner, inlet in mire.capes])
        landings = mire.crossings(region) if region.radius else []
        self.add_ends([Pivot(landing) for landing in landings if self.room.fits(landing)])
        may_pause()
        self.add_ways_across(mire, is_by_the_goal=bool(landings))

    def add_ways_across(self, mire: Mire, is_by_the_goal: bool) -> None:
        ends = self.start, self.goal.region.centre
        self.add([Pivot(mire.nearest_bank(end)) for end in ends if mire.covers(end)])

    def _new_mires(self, visited: Iterable[Footprint]) -> list[Mire]:
        mires = []
        for footprint in visited:
            if footprint in self.slow:
                continue
            may_pause()
            pieces = neighbourhood(self.room, footprint)
            self.slow.update(pieces or [footprint])
            if pieces:
                mires.append(mire_among(pieces))
            else:
                self.gave_up = True
        return [mire for mire in mires if mire.banks]  # A mere point has no shore.
