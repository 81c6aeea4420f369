"""The benchmark's questions, put to other libraries as their own users would put them."""

from collections.abc import Sequence
from math import inf, tau
from random import Random

import numpy as np
import pymunk
import shapely

from game.geometry import Circle, Kind, Point, Terrain, ahead
from game.geometry.footprints import Footprint
from game.geometry.regions import region_of

_EVERYTHING = pymunk.ShapeFilter()


class Rays:
    """Sight by pymunk alone, with the bases already in its space."""

    def __init__(self, terrain: Terrain, bases: Sequence[Circle]) -> None:
        self._space = pymunk.Space()
        body = self._space.static_body
        shapes: list[pymunk.Shape] = [pymunk.Circle(body, b.radius, b.centre) for b in bases]
        for order, piece in enumerate(terrain.pieces):
            if Kind.BLOCKING in piece.kinds:
                shapes += [
                    pymunk.Circle(body, radius, a) if a == b else pymunk.Segment(body, a, b, 0)
                    for a, b, radius in Footprint(piece, order).strokes
                ]
        Random(0).shuffle(shapes)  # As ours are, for a balanced tree.
        self._space.add(*shapes)

    def one(self, a: Point, b: Point) -> bool:
        return not self._space.segment_query(a, b, 0, _EVERYTHING)

    def all(self, starts: Sequence[Point], ends: Sequence[Point]) -> int:
        """How many of the rays are clear. Each stops at the first thing that it hits."""
        cast = self._space.segment_query_first
        return sum(cast(a, b, 0, _EVERYTHING) is None for a in starts for b in ends)


def samples(base: Circle) -> list[Point]:
    """Its centre and eight points of its rim."""
    return [base.centre, *(ahead(base.centre, tau * at / 8, base.radius) for at in range(8))]


def floor_for(
    terrain: Terrain, bases: Sequence[Circle], radius: float, start: Point
) -> shapely.Polygon:
    """Where a centre can go from a start, with obstacles grown by its radius and merged.

    A base becomes a twelve-sided polygon, and a blunt corner of a rock two or three points: about
    the fewest that keep a path near the truth. Drawing this is not counted as their time.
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


class Extremities:
    """Shortest paths by extremitypathfinder, whose graph is prepared once."""

    def __init__(self, floor: shapely.Polygon) -> None:
        from extremitypathfinder import PolygonEnvironment

        # It misses edges between corners that are exactly in line, and so finds no way in a maze.
        rng = np.random.default_rng(0)
        rings = [np.array(ring.coords[:-1]) for ring in shapely.get_rings(floor.simplify(1e-6))]
        outline, *holes = (ring + rng.uniform(-1e-4, 1e-4, ring.shape) for ring in rings)
        self._environment = PolygonEnvironment()
        self._environment.store(outline, holes)

    def inches(self, start: Point, goal: Point) -> float:
        """The ends are known to be on the floor, so it is spared checking that."""
        _, inches = self._environment.find_shortest_path(start, goal, verify=False)
        return inf if inches is None else float(inches)
