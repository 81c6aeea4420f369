"""The spatial index of terrain. Its pymunk spaces are only ever queried, never stepped."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import dist, tau
from operator import or_
from random import Random
from typing import Generic, TypeVar

import pymunk

from game.geometry.intersect import ROUNDING, Capsule, Span, legs, merged, spans_through
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Line, Path, Point
from game.geometry.terrain import IMPASSABLE, Box, Footprint, Kind, Terrain, bounding_box

T = TypeVar("T")

Wall = tuple[Footprint, Capsule]
"""One capsule of a piece that stops sight or movement."""

PieceSpans = Mapping[Footprint, Sequence[Span]]
"""The spans of a path in each piece that it meets."""

_EVERYTHING = pymunk.ShapeFilter()
_CACHE_SIZE = 4096
_WALLED_DENSITY = 0.3
"""Inches of Impassable outline to each square inch of table. A line counts for both its sides."""


class CapsuleTree(Generic[T]):
    """A spatial index of values by their capsules. Results keep the order of insertion."""

    def __init__(self, entries: Iterable[tuple[Capsule, T]]) -> None:
        self._space = pymunk.Space()
        self._values: list[T] = []
        self._indices: dict[pymunk.Shape | None, int] = {}
        body = self._space.static_body
        shapes: list[pymunk.Shape] = []
        for (a, b, radius), value in entries:
            shape = pymunk.Circle(body, radius, a) if a == b else pymunk.Segment(body, a, b, radius)
            self._indices[shape] = len(shapes)
            self._values.append(value)
            shapes.append(shape)
        # pymunk never rebalances its tree, and rows of tiles added in order make a very deep one.
        Random(0).shuffle(shapes)
        self._space.add(*shapes)

    def along(self, a: Point, b: Point, radius: float) -> list[T]:
        """The values whose capsules are within `radius` of a segment."""
        hits = self._space.segment_query(a, b, radius, _EVERYTHING)
        if radius > TOLERANCE:
            # pymunk misses a sweep that meets a segment's round end while heading for its flat
            # side. Going the other way, the sweep starts inside it or meets that side first.
            hits += self._space.segment_query(b, a, radius, _EVERYTHING)
        if not hits:
            return []
        return [self._values[at] for at in sorted({self._indices[hit.shape] for hit in hits})]


class BoxIndex:
    """A spatial index of pieces by their bounding boxes.

    A set of pieces is a bitset. For each side of the boxes it keeps the set that have that side
    short of any given coordinate, so a query is four look-ups.
    """

    def __init__(self, footprints: Sequence[Footprint]) -> None:
        self._footprints = footprints
        self._lefts, self._tops, self._rights, self._bottoms = (
            _prefix_sets([each.box[side] for each in footprints]) for side in range(4)
        )

    def along(self, a: Point, b: Point, radius: float) -> list[Footprint]:
        """The pieces that may be within `radius` of a segment, in order."""
        (ax, ay), (bx, by) = a, b
        left, right = (ax, bx) if ax < bx else (bx, ax)
        top, bottom = (ay, by) if ay < by else (by, ay)
        found = self.in_box((left - radius, top - radius, right + radius, bottom + radius))
        if not found:
            return found
        run, rise, inches, near = bx - ax, by - ay, dist(a, b), []
        for each in found:
            bound = each.bounding_circle
            x, y = bound.centre
            if abs(run * (y - ay) - rise * (x - ax)) <= (bound.radius + radius) * inches:
                near.append(each)
        return near

    def in_box(self, box: Box) -> list[Footprint]:
        """The pieces whose bounding boxes meet a box, in order."""
        left, top, right, bottom = box
        lefts, tops, rights, bottoms = self._lefts, self._tops, self._rights, self._bottoms
        begun = lefts[1][bisect_right(lefts[0], right)] & tops[1][bisect_right(tops[0], bottom)]
        over = rights[1][bisect_left(rights[0], left)] | bottoms[1][bisect_left(bottoms[0], top)]
        bits, found = begun & ~over, []
        while bits:
            lowest = bits & -bits
            found.append(self._footprints[lowest.bit_length() - 1])
            bits ^= lowest
        return found


def _prefix_sets(coordinates: list[float]) -> tuple[list[float], list[int]]:
    """The sorted coordinates, and the bitsets of the first none, one, two and so on."""
    order = sorted(range(len(coordinates)), key=coordinates.__getitem__)
    return sorted(coordinates), list(accumulate((1 << at for at in order), or_, initial=0))


def spans_by_piece(footprints: Sequence[Footprint], path: Path) -> PieceSpans:
    found: dict[Footprint, Sequence[Span]] = {}
    if not footprints:
        return found
    parts = legs(path)
    for footprint in footprints:
        spans = []
        for leg in parts:
            if len(parts) == 1 or leg.may_meet(footprint.bounding_circle):
                spans += leg.clip(spans_through(footprint.piece.shape, leg.start, leg.unit))
        if spans:
            found[footprint] = merged(spans) if len(spans) > 1 else spans
    return found


class TerrainIndex:
    """One terrain's spatial indexes, each built when it is first asked for."""

    def __init__(self, terrain: Terrain) -> None:
        self.footprints = [Footprint(piece, order) for order, piece in enumerate(terrain.pieces)]
        self._area = terrain.width * terrain.height
        self.swept = lru_cache(maxsize=_CACHE_SIZE)(self._swept)
        """The Impassable capsules near a leg. Routes try the same legs again and again."""
        self.visits = lru_cache(maxsize=_CACHE_SIZE)(self._visits)
        """Where a path is in pieces of some kinds. Legs between corners recur from game to game."""
        self._box_indexes: dict[tuple[Kind, ...] | None, BoxIndex] = {}

    @staticmethod
    def of(terrain: Terrain) -> "TerrainIndex":
        """The terrain's index, cached on the terrain, since hashing one costs more than a query."""
        attributes = vars(terrain)
        if "index" not in attributes:
            attributes["index"] = TerrainIndex(terrain)
        index: TerrainIndex = attributes["index"]
        return index

    def boxes(self, kinds: tuple[Kind, ...] | None) -> BoxIndex:
        """The index of the pieces of any of those kinds, or else of all."""
        if kinds not in self._box_indexes:
            self._box_indexes[kinds] = BoxIndex(
                [each for each in self.footprints if each.is_any(kinds)]
            )
        return self._box_indexes[kinds]

    @cached_property
    def blocking(self) -> CapsuleTree[Wall]:
        return self._walls(Kind.BLOCKING)

    @cached_property
    def impassable(self) -> CapsuleTree[Wall]:
        return self._walls(Kind.IMPASSABLE)

    @cached_property
    def is_walled(self) -> bool:
        """Whether Impassable pieces lie as close as in a maze or a building."""
        outline = sum(
            dist(a, b) * (2 if isinstance(each.piece.shape, Line) else 1) + tau * radius
            for each in self.footprints
            if each.is_any(IMPASSABLE)
            for a, b, radius in each.capsules
        )
        return outline > _WALLED_DENSITY * self._area

    def _swept(self, a: Point, b: Point, radius: float) -> tuple[Wall, ...]:
        if not self.boxes(IMPASSABLE).along(a, b, radius + ROUNDING):
            return ()
        return tuple(self.impassable.along(a, b, radius))

    def _visits(self, path: Path, kinds: tuple[Kind, ...]) -> PieceSpans:
        boxes = self.boxes(kinds)
        if len(path) == 2:
            return spans_by_piece(boxes.along(path[0], path[1], TOLERANCE), path)
        return spans_by_piece(boxes.in_box(bounding_box(path, ROUNDING)), path)

    def _walls(self, kind: Kind) -> CapsuleTree[Wall]:
        return CapsuleTree(
            (capsule, (footprint, capsule))
            for footprint in self.footprints
            if kind in footprint.piece.kinds
            for capsule in footprint.capsules
        )
