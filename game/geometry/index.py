"""Finds the terrain near a place. Its pymunk spaces are only ever queried, never stepped."""

from collections.abc import Iterable
from functools import cached_property
from random import Random
from typing import Generic, TypeVar

import pymunk

from game.geometry.curves import Stroke
from game.geometry.footprints import Box, Footprint
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Point
from game.geometry.terrain import Kind, Terrain

T = TypeVar("T")

Wall = tuple[Footprint, Stroke]
"""One stroke of a piece that stops sight or movement."""

_EVERYTHING = pymunk.ShapeFilter()


class Tree(Generic[T]):
    """Things filed by where a stroke is. Answers keep the order in which they were given."""

    def __init__(self, entries: Iterable[tuple[Stroke, T]]) -> None:
        self._space = pymunk.Space()
        self._things: list[T] = []
        self._places: dict[pymunk.Shape | None, int] = {}
        body = self._space.static_body
        shapes: list[pymunk.Shape] = []
        for (a, b, radius), thing in entries:
            shape = pymunk.Circle(body, radius, a) if a == b else pymunk.Segment(body, a, b, radius)
            self._places[shape] = len(shapes)
            self._things.append(thing)
            shapes.append(shape)
        # pymunk never rebalances its tree, and rows of tiles added in order make a very deep one.
        Random(0).shuffle(shapes)
        self._space.add(*shapes)

    def in_box(self, box: Box) -> list[T]:
        """Those whose bounding boxes meet this one."""
        shapes = self._space.bb_query(pymunk.BB(*box), _EVERYTHING)
        return [self._things[at] for at in sorted([self._places[shape] for shape in shapes])]

    def along(self, a: Point, b: Point, radius: float) -> list[T]:
        """Those within `radius` of a segment."""
        hits = self._space.segment_query(a, b, radius, _EVERYTHING)
        if radius > TOLERANCE:
            # pymunk misses a sweep that meets a segment's round end while heading for its flat
            # side. Going the other way, the sweep starts inside it or meets that side first.
            hits += self._space.segment_query(b, a, radius, _EVERYTHING)
        if not hits:
            return []
        return [self._things[at] for at in sorted({self._places[hit.shape] for hit in hits})]


class Index:
    """One terrain's trees, each built when it is first asked for."""

    def __init__(self, terrain: Terrain) -> None:
        self.footprints = [Footprint(piece, order) for order, piece in enumerate(terrain.pieces)]

    @staticmethod
    def of(terrain: Terrain) -> "Index":
        """Kept on the terrain itself, since hashing a terrain costs more than a query."""
        kept = vars(terrain)
        if "index" not in kept:
            kept["index"] = Index(terrain)
        index: Index = kept["index"]
        return index

    @cached_property
    def boxes(self) -> Tree[Footprint]:
        """Every piece, filed by the diagonal of its bounding box."""
        return Tree((Stroke(each.box[:2], each.box[2:], 0.0), each) for each in self.footprints)

    @cached_property
    def blocking(self) -> Tree[Wall]:
        return self._walls(Kind.BLOCKING)

    @cached_property
    def impassable(self) -> Tree[Wall]:
        return self._walls(Kind.IMPASSABLE)

    def _walls(self, kind: Kind) -> Tree[Wall]:
        return Tree(
            (stroke, (footprint, stroke))
            for footprint in self.footprints
            if kind in footprint.piece.kinds
            for stroke in footprint.strokes
        )
