"""Finds the terrain near a place. Its pymunk spaces are only ever queried, never stepped."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate
from math import dist, tau
from operator import or_
from random import Random
from typing import Generic, TypeVar

import pymunk

from game.geometry.curves import Span, Stroke
from game.geometry.footprints import Box, Footprint, box_round
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Line, Path, Point
from game.geometry.spans import ROUNDING, legs, merged, spans_through
from game.geometry.terrain import IMPASSABLE, Kind, Terrain

T = TypeVar("T")

Wall = tuple[Footprint, Stroke]
"""One stroke of a piece that stops sight or movement."""

Visits = Mapping[Footprint, Sequence[Span]]
"""The spans of a path in each piece that it meets."""

_EVERYTHING = pymunk.ShapeFilter()
_REMEMBERED = 4096
_WALLED = 0.3
"""Inches of Impassable outline to each square inch of table. A line counts for both its sides."""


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


class Shelf:
    """Pieces filed by their bounding boxes.

    A set of pieces is an integer, with a bit for each. For each side of the boxes it keeps the set
    that have that side short of any given place, so a query is four look-ups.
    """

    def __init__(self, footprints: Sequence[Footprint]) -> None:
        self._footprints = footprints
        self._lefts, self._tops, self._rights, self._bottoms = (
            _filed([each.box[side] for each in footprints]) for side in range(4)
        )

    def along(self, a: Point, b: Point, radius: float) -> list[Footprint]:
        """Those that may be within `radius` of a segment, in order."""
        (ax, ay), (bx, by) = a, b
        left, right = (ax, bx) if ax < bx else (bx, ax)
        top, bottom = (ay, by) if ay < by else (by, ay)
        found = self.in_box((left - radius, top - radius, right + radius, bottom + radius))
        if not found:
            return found
        run, rise, inches, abreast = bx - ax, by - ay, dist(a, b), []
        for each in found:
            bound = each.bound
            x, y = bound.centre
            if abs(run * (y - ay) - rise * (x - ax)) <= (bound.radius + radius) * inches:
                abreast.append(each)
        return abreast

    def in_box(self, box: Box) -> list[Footprint]:
        """Those whose bounding boxes meet this one, in order."""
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


def _filed(places: list[float]) -> tuple[list[float], list[int]]:
    """The places in order, and the set of the first none, one, two and so on."""
    order = sorted(range(len(places)), key=places.__getitem__)
    return sorted(places), list(accumulate((1 << at for at in order), or_, initial=0))


def visits_to(footprints: Sequence[Footprint], path: Path) -> Visits:
    found: dict[Footprint, Sequence[Span]] = {}
    if not footprints:
        return found
    parts = legs(path)
    for footprint in footprints:
        spans = []
        for leg in parts:
            if len(parts) == 1 or leg.passes(footprint.bound):
                spans += leg.clip(spans_through(footprint.piece.shape, leg.start, leg.unit))
        if spans:
            found[footprint] = merged(spans) if len(spans) > 1 else spans
    return found


class Index:
    """One terrain's trees and shelves, each built when it is first asked for."""

    def __init__(self, terrain: Terrain) -> None:
        self.footprints = [Footprint(piece, order) for order, piece in enumerate(terrain.pieces)]
        self._area = terrain.width * terrain.height
        self.swept = lru_cache(maxsize=_REMEMBERED)(self._swept)
        """The Impassable strokes near a leg. Routes try the same legs again and again."""
        self.visits = lru_cache(maxsize=_REMEMBERED)(self._visits)
        """Where a path is in pieces of some kinds. Legs between corners recur from game to game."""
        self._shelves: dict[tuple[Kind, ...] | None, Shelf] = {}

    @staticmethod
    def of(terrain: Terrain) -> "Index":
        """Kept on the terrain itself, since hashing a terrain costs more than a query."""
        kept = vars(terrain)
        if "index" not in kept:
            kept["index"] = Index(terrain)
        index: Index = kept["index"]
        return index

    def shelf(self, kinds: tuple[Kind, ...] | None) -> Shelf:
        """The pieces of any of those kinds, or else all."""
        if kinds not in self._shelves:
            self._shelves[kinds] = Shelf([each for each in self.footprints if each.is_any(kinds)])
        return self._shelves[kinds]

    @cached_property
    def blocking(self) -> Tree[Wall]:
        return self._walls(Kind.BLOCKING)

    @cached_property
    def impassable(self) -> Tree[Wall]:
        return self._walls(Kind.IMPASSABLE)

    @cached_property
    def is_walled(self) -> bool:
        """Whether Impassable pieces lie as close as in a maze or a building."""
        outline = sum(
            dist(a, b) * (2 if isinstance(each.piece.shape, Line) else 1) + tau * radius
            for each in self.footprints
            if each.is_any(IMPASSABLE)
            for a, b, radius in each.strokes
        )
        return outline > _WALLED * self._area

    def _swept(self, a: Point, b: Point, radius: float) -> tuple[Wall, ...]:
        if not self.shelf(IMPASSABLE).along(a, b, radius + ROUNDING):
            return ()
        return tuple(self.impassable.along(a, b, radius))

    def _visits(self, path: Path, kinds: tuple[Kind, ...]) -> Visits:
        shelf = self.shelf(kinds)
        if len(path) == 2:
            return visits_to(shelf.along(path[0], path[1], TOLERANCE), path)
        return visits_to(shelf.in_box(box_round(path, ROUNDING)), path)

    def _walls(self, kind: Kind) -> Tree[Wall]:
        return Tree(
            (stroke, (footprint, stroke))
            for footprint in self.footprints
            if kind in footprint.piece.kinds
            for stroke in footprint.strokes
        )
