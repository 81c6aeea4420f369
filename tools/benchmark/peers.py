"""Sight and routes beside other libraries, in one process and on the same tables.

The two sides of a row take turns, so that a busy machine slows both alike.
"""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from math import dist
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from game.content.maps import load_map
from game.geometry import Circle, Ground, Mover, Point, Route, Terrain, ahead
from game.host.scenes import scene_on
from tools import tables
from tools.benchmark import rivals
from tools.benchmark.meters import Aim, Clock, Job, compare, in_turns, show
from tools.benchmark.rules import MAZES

_QUICK = perf_counter
"""The clock for sight. Reading the processor's takes a good part of a query's time."""

_BASES = 25


class _Layout(NamedTuple):
    """A table with bases on it, and pairs of places for two more, 12” apart."""

    ground: Ground
    others: list[Circle]
    pairs: list[tuple[Point, Point]]

    @classmethod
    def on(cls, terrain: Terrain, pairs: int, seed: int = 1) -> "_Layout":
        rng = Random(seed)
        others = tables.bases(terrain, _BASES, rng)
        return cls(Ground(terrain), others, tables.pairs(terrain, others, pairs, rng))

    def ends(self) -> list[tuple[Circle, Circle]]:
        return [(Circle(a, 0.5), Circle(b, 0.5)) for a, b in self.pairs]

    def looks(self) -> list[Job]:
        return [partial(self.ground.sight, *ends, self.others) for ends in self.ends()]

    def routes(self) -> list[Job]:
        return [partial(self.route, *pair) for pair in self.pairs]

    def route(self, start: Point, goal: Point) -> Route | None:
        return Mover(self.ground, 0.5, self.others).route(start, goal)


def compare_all() -> None:
    typical = scene_on(load_map("greywater-vale")).table.terrain
    sight("typical table", typical, most=6)
    sight("dense table", tables.dense(), most=20)
    long_routes("maze-16", load_map(MAZES["maze-16"]).terrain, pairs=40)
    scale("typical table", typical)


def sight(name: str, terrain: Terrain, most: float, pairs: int = 1000) -> None:
    layout = _Layout.on(terrain, pairs)
    rays = rivals.Rays(terrain, layout.others)
    ours, one, many = _medians(
        layout.looks(),
        [partial(rays.one, *pair) for pair in layout.pairs],
        [partial(rays.all, rivals.samples(a), rivals.samples(b)) for a, b in layout.ends()],
        clock=_QUICK,
    )
    compare(f"Sight, {name}", ours, "one pymunk segment query", one, Aim(most, is_speed=False))
    compare(f"Sight, {name}", ours, "81 sampled rays", many, Aim(3, is_speed=True))


def long_routes(name: str, terrain: Terrain, pairs: int) -> None:
    """From one side of a table to the other. Both sides have prepared their graphs beforehand.

    There are no other bases, and Difficult ground is ignored, as the peer knows of neither.
    """
    if not _has("extremitypathfinder"):
        return
    mover, rng = Mover(Ground(terrain), 0.5, wades=False), Random(1)
    wider = Mover(mover.ground, 0.51)  # From an end that grazes a wall, the peer goes through it.
    ends: list[tuple[Point, Point]] = []
    while len(ends) < pairs:
        start, goal = (each.centre for each in tables.bases(terrain, 2, rng))
        is_long = dist(start, goal) > terrain.width / 2
        if is_long and wider.fits(start) and wider.fits(goal) and mover.route(start, goal):
            ends.append((start, goal))
    theirs = rivals.Extremities(rivals.floor_for(terrain, [], 0.5, ends[0][0]))
    our_time, their_time = _medians(
        [partial(mover.route, *pair) for pair in ends],
        [partial(theirs.inches, *pair) for pair in ends],
        clock=process_time,
    )
    peer = "extremitypathfinder, already prepared"
    compare(f"A long route, {name}", our_time, peer, their_time, Aim(1, is_speed=True))
    costs = [(route.cost, theirs.inches(*pair)) for pair in ends if (route := mover.route(*pair))]
    usual, widest = median(a for a, _ in costs), max(abs(a - b) / a for a, b in costs)
    print(f"    The median route is {usual:.0f}”. The two lengths differ by {widest:.1%} at most.")


def scale(name: str, terrain: Terrain, pairs: int = 300) -> None:
    """The same questions, asked on one of ten copies of the table."""
    usual = _Layout.on(terrain, pairs)
    wide, east = tables.repeated(terrain, 5, 2), 2 * terrain.width
    larger = _Layout(
        Ground(wide),
        [Circle(ahead(each.centre, 0, east), each.radius) for each in usual.others],
        [(ahead(a, 0, east), ahead(b, 0, east)) for a, b in usual.pairs],
    )
    twice = Aim(2, is_speed=False)
    ours, theirs = _medians(larger.looks(), usual.looks(), clock=_QUICK)
    compare("Sight, ten times the terrain", ours, f"the {name}", theirs, twice)
    ours, theirs = _medians(larger.routes(), usual.routes(), clock=process_time)
    compare("Route of 12”, ten times the terrain", ours, f"the {name}", theirs, twice)


def _medians(*sides: Sequence[Job], clock: Clock) -> list[float]:
    return [median(times) for times in in_turns(*sides, clock=clock)]


def _has(peer: str) -> bool:
    found = find_spec(peer) is not None
    if not found:
        show(peer, "is not installed, so it is left out: see docs/geometry.md")
    return found
