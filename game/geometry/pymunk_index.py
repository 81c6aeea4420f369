"""The spatial index: a pymunk space of pieces, which is only ever queried, never stepped.

pymunk has no concave shapes, so a piece is in the space as its sides and as its convex hull. The
sides say what touches it, and the hull says what may be inside it.
"""

import atexit
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from math import dist, tau
from random import Random
from weakref import WeakSet

import pymunk

from game.geometry.intersect import ROUNDING, Capsule, Span, legs, merged, spans_through
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Circle, Line, Path, Point
from game.geometry.terrain_pieces import Box, Footprint, Kind, Kinds, Piece, bounding_box

Wall = tuple[Footprint, Capsule]
"""One side of a piece, or all of a round one."""

PieceSpans = Mapping[Footprint, Sequence[Span]]
"""The spans of a path in each piece that it meets."""

_CACHE_SIZE = 4096

_SIDES, _HULLS = 1, 1 << (len(Kind) + 1)
"""The first category bits of sides and of hulls: one that all have, and then one for each kind."""


@cache
def _filter(kinds: Kinds | None, parts: int) -> pymunk.ShapeFilter:
    """A query's filter for the sides, hulls or both of pieces of those kinds, or else of all."""
    return pymunk.ShapeFilter(mask=parts * (1 if kinds is None else _kind_bits(kinds)))


@cache
def _kind_bits(kinds: Kinds) -> int:
    return sum(2 << at for at, kind in enumerate(Kind) if kind in kinds)


class SpatialIndex:
    """Some pieces, numbered from `first`, in a pymunk space. Results are in the pieces' order.

    A query takes the pieces of any of some `kinds`, and `None` stands for all pieces.
    """

    def __init__(self, pieces: Sequence[Piece], first: int = 0) -> None:
        self.footprints = [Footprint(piece, order) for order, piece in enumerate(pieces, first)]
        self._walls: list[Wall] = []
        self._numbers: dict[pymunk.Shape | None, int] = {}
        """Each shape's index in `_walls`. A hull has that of its piece's first side."""
        self.cached_walls = lru_cache(maxsize=_CACHE_SIZE)(self.walls)
        """The same as `walls`, for routes, which try the same legs again and again."""
        self.visits = lru_cache(maxsize=_CACHE_SIZE)(self._visits)
        """Where a path is in pieces of some kinds. Legs between corners recur from game to game."""

    @cached_property
    def impassable_outline(self) -> float:
        """The inches of Impassable outline. A line counts for both its sides."""
        return sum(
            dist(a, b) * (2 if isinstance(each.piece.shape, Line) else 1) + tau * radius
            for each in self.footprints
            if Kind.IMPASSABLE in each.piece.kinds
            for a, b, radius in each.capsules
        )

    def in_box(self, box: Box, kinds: Kinds | None) -> list[Footprint]:
        """The pieces whose bounding boxes meet a box."""
        shapes = self._space.bb_query(pymunk.BB(*box), _filter(kinds, _HULLS))
        return [each for each in self._owners(shapes) if each.meets(box)] if shapes else []

    def near(self, point: Point, inches: float, kinds: Kinds | None) -> list[Footprint]:
        """The pieces that hold a point, or are less than so many inches from it."""
        hits = self._space.point_query(point, inches, _filter(kinds, _SIDES | _HULLS))
        if not hits:
            return []
        return self._owners(
            hit.shape
            for hit in hits
            if not isinstance(hit.shape, pymunk.Poly)
            or (hit.distance <= 0 and self._walls[self._numbers[hit.shape]][0].encloses(point))
        )

    def walls(self, a: Point, b: Point, radius: float, kinds: Kinds | None) -> tuple[Wall, ...]:
        """The sides that are within `radius` of a segment."""
        sides = _filter(kinds, _SIDES)
        hits = self._space.segment_query(a, b, radius, sides)
        if radius > TOLERANCE and a != b:
            # pymunk misses a sweep that meets a segment's round end while heading for its flat
            # side. Going the other way, the sweep starts inside it or meets that side first.
            hits += self._space.segment_query(b, a, radius, sides)
        if not hits:
            return ()
        return tuple([self._walls[at] for at in sorted({self._numbers[hit.shape] for hit in hits})])

    def _visits(self, path: Path, kinds: Kinds) -> PieceSpans:
        if len(path) == 2:
            hits = self._space.segment_query(path[0], path[1], TOLERANCE, _filter(kinds, _HULLS))
            nearby = self._owners([hit.shape for hit in hits]) if hits else []
        else:
            nearby = self.in_box(bounding_box(path, ROUNDING), kinds)
        parts = legs(path) if nearby else []
        found: dict[Footprint, Sequence[Span]] = {}
        for footprint in nearby:
            spans = []
            for leg in parts:
                if len(parts) == 1 or leg.may_meet(footprint.bounding_circle):
                    spans += leg.clip(spans_through(footprint.piece.shape, leg.start, leg.unit))
            if spans:
                found[footprint] = merged(spans) if len(spans) > 1 else spans
        return found

    def _owners(self, shapes: Iterable[pymunk.Shape | None]) -> list[Footprint]:
        numbers = sorted([self._numbers[shape] for shape in shapes])
        return [*dict.fromkeys([self._walls[at][0] for at in numbers])]

    @cached_property
    def _space(self) -> pymunk.Space:
        space, shapes = pymunk.Space(), list[pymunk.Shape]()
        body = space.static_body

        def add(shape: pymunk.Shape, piece: Piece, parts: int) -> None:
            bits = 1 | _kind_bits(tuple(piece.kinds))
            shape.filter = pymunk.ShapeFilter(categories=parts * bits)
            self._numbers[shape] = len(self._walls)
            shapes.append(shape)

        for footprint in self.footprints:
            piece, parts = footprint.piece, _SIDES
            if isinstance(piece.shape, Circle):
                parts |= _HULLS
            else:
                # Two more corners give a straight line some area, without which a `Poly` is wrong.
                x, y = piece.shape.points[0]
                corners = [*piece.shape.points, (x + TOLERANCE, y), (x, y + TOLERANCE)]
                add(pymunk.Poly(body, corners), piece, _HULLS)
            for capsule in footprint.capsules:
                a, b, radius = capsule
                side = pymunk.Circle(body, radius, a) if a == b else pymunk.Segment(body, a, b, 0)
                add(side, piece, parts)
                self._walls.append((footprint, capsule))
        # pymunk never rebalances its tree, and rows of tiles added in order make a very deep one.
        Random(0).shuffle(shapes)
        space.add(*shapes)
        _with_spaces.add(self)
        return space


_with_spaces: WeakSet[SpatialIndex] = WeakSet()


@atexit.register
def _free_spaces() -> None:
    """Frees every space in good time: pymunk crashes if one outlives its Python callbacks."""
    for index in list(_with_spaces):
        vars(index).pop("_space", None)
