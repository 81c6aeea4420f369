"""Compares sight and pathfinding with other libraries, in one process and on the same tables.

The two sides of a row take turns, so that a busy machine slows both alike.
"""

from collections.abc import Sequence
from functools import partial
from importlib.util import find_spec
from math import dist, inf, tau
from random import Random
from statistics import median
from time import perf_counter, process_time
from typing import NamedTuple

import numpy as np
import pymunk
import shapely

from game.content.maps import load_map
from game.geometry import Circle, Ground, Kind, Mover, Point, Route, Terrain, ahead
from game.geometry.regions import region_of
from game.geometry.terrain_pieces import Footprint
from tools.benchmark import random_terrain
from tools.benchmark.queries_and_games import MAZES
from tools.benchmark.timing import ClockFunction, RatioTarget, TimedJob, compare, interleaved, show

_EVERYTHING = pymunk.ShapeFilter()


class PymunkSight:
    """Sight by pymunk alone, with the bases already in its space."""

    def __init__(self, terrain: Terrain, bases: Sequence[Circle]) -> None:
        self._space = pymunk.Space()
        body = self._space.static_body
        shapes: list[pymunk.Shape] = [pymunk.Circle(body, b.radius, b.centre) for b in bases]
        for order, piece in enumerate(terrain.pieces):
            if Kind.BLOCKING in piece.kinds:
                shapes += [
                    pymunk.Circle(body, radius, a) if a == b else pymunk.Segment(body, a, b, 0)
                    for a, b, radius in Footprint(piece, order).capsules
                ]
        Random(0).shuffle(shapes)  # As ours are, for a balanced tree.
        self._space.add(*shapes)

    def one(self, a: Point, b: Point) -> bool:
        return not self._space.segment_query(a, b, 0, _EVERYTHING)

    def all(self, starts: Sequence[Point], ends: Sequence[Point]) -> int:
        """Counts the clear rays. Each stops at the first thing that it hits."""
        cast = self._space.segment_query_first
        return sum(cast(a, b, 0, _EVERYTHING) is None for a in starts for b in ends)


def sample_points(base: Circle) -> list[Point]:
    """Returns a base's centre and eight points of its rim."""
    return [base.centre, *(ahead(base.centre, tau * at / 8, base.radius) for at in range(8))]


def free_space(
    terrain: Terrain, bases: Sequence[Circle], radius: float, start: Point
) -> shapely.Polygon:
    """Returns where a centre can go from a start, with obstacles grown by its radius and merged.

    A base becomes a twelve-sided polygon, and a blunt corner of a rock two or three points: about
    the fewest that keep a path near the truth. This is not counted in the peer's time.
    """
    walls = [piece.shape for piece in terrain.pieces if Kind.IMPASSABLE in piece.kinds]
    grown = [
        shapely.Point(shape.centre).buffer(shape.radius + radius, 3)
        if isinstance(shape, Circle)
        else region_of(shape).buffer(radius, 3).simplify(0.02)
        for shape in (*walls, *bases)
    ]
    table = shapely.box(radius, radius, terrain.width - radius, terrain.height - radius)
    parts = shapely.get_parts(shapely.orient_polygons(table - shapely.union_all(grown)))
    floor: shapely.Polygon = min(parts, key=shapely.Point(start).distance)
    return floor


class ExtremityPathfinder:
    """Shortest paths by extremitypathfinder, whose graph is prepared once."""

    def __init__(self, floor: shapely.Polygon) -> None:
        from extremitypathfinder import PolygonEnvironment

        # It misses edges between corners that are exactly in line, and so finds no way in a maze.
        rng = np.random.default_rng(0)
        rings = [np.array(ring.coords[:-1]) for ring in shapely.get_rings(floor.simplify(1e-6))]
        outline, *holes = (ring + rng.uniform(-1e-4, 1e-4, ring.shape) for ring in rings)
        self._environment = PolygonEnvironment()
        self._environment.store(outline, holes)

    def path_length(self, start: Point, goal: Point) -> float:
        """Returns the shortest path's length. The ends are known to be free, so are not checked."""
        _, inches = self._environment.find_shortest_path(start, goal, verify=False)
        return inf if inches is None else float(inches)


_SIGHT_CLOCK = perf_counter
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
        others = random_terrain.bases(terrain, _BASES, rng)
        return cls(Ground(terrain), others, random_terrain.pairs(terrain, others, pairs, rng))

    def ends(self) -> list[tuple[Circle, Circle]]:
        return [(Circle(a, 0.5), Circle(b, 0.5)) for a, b in self.pairs]

    def sight_queries(self) -> list[TimedJob]:
        return [partial(self.ground.sight, *ends, self.others) for ends in self.ends()]

    def routes(self) -> list[TimedJob]:
        return [partial(self.route, *pair) for pair in self.pairs]

    def route(self, start: Point, goal: Point) -> Route | None:
        return Mover(self.ground, 0.5, self.others).route(start, goal)


def compare_all() -> None:
    typical = load_map("greywater-vale").terrain
    sight("typical table", typical, most=6)
    sight("dense table", random_terrain.dense(), most=20)
    long_routes("maze-16", load_map(MAZES["maze-16"]).terrain, pairs=40)
    scale("typical table", typical)


def sight(name: str, terrain: Terrain, most: float, pairs: int = 1000) -> None:
    layout = _Layout.on(terrain, pairs)
    rays = PymunkSight(terrain, layout.others)
    ours, one, many = _medians(
        layout.sight_queries(),
        [partial(rays.one, *pair) for pair in layout.pairs],
        [partial(rays.all, sample_points(a), sample_points(b)) for a, b in layout.ends()],
        clock=_SIGHT_CLOCK,
    )
    compare(
        f"Sight, {name}", ours, "one pymunk segment query", one, RatioTarget(most, is_speed=False)
    )
    compare(f"Sight, {name}", ours, "81 sampled rays", many, RatioTarget(3, is_speed=True))


def long_routes(name: str, terrain: Terrain, pairs: int) -> None:
    """Times routes across a table, with both sides' graphs prepared beforehand.

    There are no other bases, and Difficult ground is ignored, as the peer knows of neither.
    """
    if not _has("extremitypathfinder"):
        return
    mover, rng = Mover(Ground(terrain), 0.5, is_slowed=False), Random(1)
    wider = Mover(mover.ground, 0.51)  # From an end that grazes a wall, the peer goes through it.
    ends: list[tuple[Point, Point]] = []
    while len(ends) < pairs:
        start, goal = (each.centre for each in random_terrain.bases(terrain, 2, rng))
        is_long = dist(start, goal) > terrain.width / 2
        if is_long and wider.fits(start) and wider.fits(goal) and mover.route(start, goal):
            ends.append((start, goal))
    theirs = ExtremityPathfinder(free_space(terrain, [], 0.5, ends[0][0]))
    our_time, their_time = _medians(
        [partial(mover.route, *pair) for pair in ends],
        [partial(theirs.path_length, *pair) for pair in ends],
        clock=process_time,
    )
    peer = "extremitypathfinder, already prepared"
    compare(f"A long route, {name}", our_time, peer, their_time, RatioTarget(1, is_speed=True))
    costs = [
        (route.cost, theirs.path_length(*pair)) for pair in ends if (route := mover.route(*pair))
    ]
    usual, widest = median(a for a, _ in costs), max(abs(a - b) / a for a, b in costs)
    print(f"    The median route is {usual:.0f}”. The two lengths differ by {widest:.1%} at most.")


def scale(name: str, terrain: Terrain, pairs: int = 300) -> None:
    """Times the same queries on a table made of ten copies of this one."""
    usual = _Layout.on(terrain, pairs)
    wide, east = random_terrain.tiled_copies(terrain, 5, 2), 2 * terrain.width
    larger = _Layout(
        Ground(wide),
        [Circle(ahead(each.centre, 0, east), each.radius) for each in usual.others],
        [(ahead(a, 0, east), ahead(b, 0, east)) for a, b in usual.pairs],
    )
    twice = RatioTarget(2, is_speed=False)
    ours, theirs = _medians(larger.sight_queries(), usual.sight_queries(), clock=_SIGHT_CLOCK)
    compare("Sight, ten times the terrain", ours, f"the {name}", theirs, twice)
    ours, theirs = _medians(larger.routes(), usual.routes(), clock=process_time)
    compare("Route of 12”, ten times the terrain", ours, f"the {name}", theirs, twice)


def _medians(*sides: Sequence[TimedJob], clock: ClockFunction) -> list[float]:
    return [median(times) for times in interleaved(*sides, clock=clock)]


def _has(peer: str) -> bool:
    found = find_spec(peer) is not None
    if not found:
        show(peer, "is not installed, so it is left out: see docs/geometry.md")
    return found
