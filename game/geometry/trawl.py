"""The cheapest path where there are too many ways to try one at a time.

All the legs between the gates and bends of a part of the table are priced together. Like the search
for detours, this starts with little of the table and adds what each answer runs into.
"""

from collections.abc import Iterable
from itertools import pairwise
from math import ceil, sqrt, tau

import numpy as np

from game.geometry.chart import Chart
from game.geometry.detours import Goal, check_walls
from game.geometry.footprints import Footprint
from game.geometry.gates import spaced
from game.geometry.measure import ahead, bearing
from game.geometry.pauses import may_pause
from game.geometry.regions import Floats, table_of
from game.geometry.room import Barrier, Room
from game.geometry.shapes import Path, Point
from game.geometry.waypoints import waypoints_at
from game.geometry.web import Web


def trawl(
    room: Room,
    start: Point,
    goal: Goal,
    limit: float,
    known_barriers: Iterable[Barrier],
    known_slow: Iterable[Footprint],
) -> Path | None:
    """The cheapest legal path, if it is under a limit."""
    barriers, slow, margin = dict.fromkeys(known_barriers), set(known_slow), 0.1
    while True:
        check_walls(room, barriers)
        shapes = tuple(each.piece.shape for each in sorted(slow, key=lambda each: each.order))
        path = _through(Chart(room, list(barriers), shapes), start, goal, limit)
        if path is None:
            return None
        met = {barrier for leg in pairwise(path) for barrier, _ in room.barriers(*leg)}
        visited = room.wading(path).keys()
        if met <= barriers.keys() and visited <= slow:
            return None if met else path
        slow |= visited
        # What is near this path is likely to be in the way of the next.
        for a, b in pairwise(path):
            barriers |= dict.fromkeys(barrier for barrier, _ in room.barriers(a, b, margin))
        margin += 0.5


def _through(chart: Chart, start: Point, goal: Goal, limit: float) -> Path | None:
    may_pause()
    ends, mire = _ends(chart, start, goal), chart.mire
    gates = mire.gates[spaced(mire, start, goal.region)]
    web = Web(chart, start, np.vstack((waypoints_at(ends), gates, chart.bends)), goal.region, limit)
    (finishes,) = ((web.given >= 0) & (web.given < len(ends)) & np.isfinite(web.costs)).nonzero()
    return web.path_to(finishes[web.costs[finishes].round(7).argmin()]) if len(finishes) else None


def _ends(chart: Chart, start: Point, goal: Goal) -> Floats:
    region, spots = goal.region, table_of(goal.spots, 2)
    if not region.radius:
        return spots
    count, first = ceil(tau * sqrt(region.radius) / 0.2), bearing(region.centre, start)
    around = [ahead(region.centre, first + tau * at / count, region.radius) for at in range(count)]
    rim = table_of([*around, *chart.mire.crossings(region)], 2)
    return np.vstack((spots, rim[chart.is_vacant(rim)]))
