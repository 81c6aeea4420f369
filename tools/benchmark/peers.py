"""Sight, routes and games beside other libraries, in one process and on the same tables.

The two sides of a row take turns, so that a busy machine slows both alike.
"""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

from game.content.maps import load_map
from game.geometry import Circle, Ground, Mover, Point, Route, Terrain, ahead
from game.host.scenes import scene_on
from tools import tables
from tools.benchmark import rivals
from tools.benchmark.meters import Aim, Clock, Job, compare, in_turns, show, timed
from tools.benchmark.rules import play_wild_hunt

_QUICK = perf_counter
"""The clock for sight. Reading the processor's takes a good part of a query's time."""

_BASES = 25
_AGREED = 0.1
"""Inches by which a peer's path may differ from ours: its arcs are polygons."""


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

    def route(self, start: Point, goal: Point, wades: bool = True) -> Route | None:
        return Mover(self.ground, 0.5, self.others, wades=wades).route(start, goal)


def compare_all() -> None:
    typical = scene_on(load_map("greywater-vale")).table.terrain
    sight("typical table", typical, most=6)
    sight("dense table", tables.dense(), most=20)
    routes("typical table", typical, moves=5)
    games(20)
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


def routes(name: str, terrain: Terrain, moves: int) -> None:
    """Before each route all the bases move, so a peer must prepare its graph again."""
    finders = {peer: finder for peer, finder in rivals.FINDERS.items() if _has(peer)}
    if not finders:
        return
    ours: list[float] = []
    theirs: dict[str, list[float]] = {peer: [] for peer in finders}
    agreed = dict.fromkeys(finders, 0)
    for seed in range(moves):
        layout = _Layout.on(terrain, 40, seed)
        ours += in_turns(layout.routes())[0]
        # A straight line would show nothing about whether the paths agree.
        dry = ((pair, layout.route(*pair, wades=False)) for pair in layout.pairs)
        pair, route = next((pair, route) for pair, route in dry if route and len(route.path) > 2)
        floor = rivals.floor_for(terrain, layout.others, 0.5, pair[0])
        for peer, finder in finders.items():
            began = process_time()
            inches = finder(floor, *pair)
            theirs[peer].append(process_time() - began)
            agreed[peer] += abs(inches - route.cost) <= _AGREED
    for peer, times in theirs.items():
        what = f"Route of 12”, {name}"
        compare(what, median(ours), f"{peer}, prepared anew", median(times), Aim(30, is_speed=True))
        print(f"    {agreed[peer]} of its {moves} detours are within {_AGREED}” of our shortest.")
    print("    The peers ignore Difficult ground. Our time includes finding the best way over it.")


def games(count: int) -> None:
    if not _has("chess"):
        return
    hunts = [partial(play_wild_hunt, "greedy", seed) for seed in range(count)]
    chess = [partial(rivals.play_chess, seed) for seed in range(5 * count)]
    timed([partial(play_wild_hunt, "greedy", count), chess[0]])  # Imports and content load once.
    ours = theirs = 0.0
    for at, hunt in enumerate(hunts):
        ours += sum(timed([hunt], process_time)) / len(hunts)
        theirs += sum(timed(chess[at::count], process_time)) / len(chess)
    compare(
        "A whole greedy Wild Hunt", ours, "python-chess at random", theirs, Aim(0.15, is_speed=True)
    )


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
