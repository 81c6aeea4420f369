"""Terrain (T3, T9): its kinds and pieces, and each piece's footprint of sides and corners."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import cached_property
from itertools import pairwise
from math import cos, dist, inf, sin
from typing import NamedTuple

from msgspec import Struct

from game.geometry.intersect import Capsule, direction, side
from game.geometry.measure import TOLERANCE, at_most, between
from game.geometry.shapes import Circle, Line, Path, Point, Polygon, Shape


class Kind(StrEnum):
    """What a piece of terrain does (T3)."""

    BLOCKING = "blocking"
    DANGEROUS = "dangerous"
    DIFFICULT = "difficult"
    IMPASSABLE = "impassable"
    OBSCURING = "obscuring"


Kinds = tuple[Kind, ...]

SLOWING = (Kind.DIFFICULT, Kind.DANGEROUS)
"""The kinds in which each inch costs two (T3)."""

BLOCKING, IMPASSABLE = (Kind.BLOCKING,), (Kind.IMPASSABLE,)

DOORWAY = "doorway"
"""The style of a doorway (T7). An open one has no kinds."""


class Edge(StrEnum):
    """One of the table's four edges."""

    NORTH = "north"
    EAST = "east"
    SOUTH = "south"
    WEST = "west"


class Piece(Struct, frozen=True, omit_defaults=True):
    """One piece of terrain, or an Area that counts as one (T8)."""

    name: str
    kinds: tuple[Kind, ...]
    shape: Shape
    style: str = ""
    """The class it is drawn as, such as `wood`. With none, its kinds decide."""
    painted: bool = False
    """Whether the map's own art already shows the piece."""
    height: float | None = None
    """E1: inches. With none it is endlessly tall, and is never stood on."""

    @property
    def top(self) -> float:
        return inf if self.height is None else self.height

    @property
    def is_doorway(self) -> bool:
        return self.style == DOORWAY

    @property
    def is_solid(self) -> bool:
        """E2: whether it is Impassable with a height above 0, so that it can be climbed."""
        return bool(self.height) and Kind.IMPASSABLE in self.kinds

    @property
    def is_gap(self) -> bool:
        """E4: whether it is Impassable with a height of 0, so that it can be leapt."""
        return self.height == 0 and Kind.IMPASSABLE in self.kinds


class Terrain(Struct, frozen=True, dict=True):
    """A table's size and its fixed pieces. Queries find their index by this object's identity."""

    width: float
    height: float
    pieces: tuple[Piece, ...] = ()
    exits: tuple[Line, ...] = ()
    """T9: stretches of the edge, or lines inside the table. With none, every edge is an Exit."""

    @cached_property
    def doorways(self) -> tuple[Piece, ...]:
        return tuple(piece for piece in self.pieces if piece.is_doorway)

    def is_inside(self, line: Line, margin: float = 0.02) -> bool:
        """Whether a line runs inside the table, and nowhere along its edge."""
        middles = (between(a, b, 0.5) for a, b in pairwise(line.points))
        return all(min(x, y, self.width - x, self.height - y) > margin for x, y in middles)

    @cached_property
    def has_heights(self) -> bool:
        return any(piece.height is not None for piece in self.pieces)


Box = tuple[float, float, float, float]
"""A bounding box: left, top, right and bottom."""


class Corner(NamedTuple):
    """A convex vertex or a whole circle, round which a shortest path can bend."""

    centre: Point
    radius: float
    sides: tuple[Point, ...] = ()
    """Unit vectors along the sides that meet here."""

    def faces(self, heading: float, way: float) -> bool:
        """Whether a line on that heading passes the corner without cutting into its sides.

        The corner is on the line's right if `way` is positive, and otherwise on its left.
        """
        if not self.sides:
            return True
        x, y = (sin(heading), -cos(heading)) if way > 0 else (-sin(heading), cos(heading))
        (ax, ay), (bx, by) = self.sides[0], self.sides[-1]
        # Some slack, for a base that starts or ends a hair inside the corner's arc.
        return x * ax + y * ay < 0.05 and x * bx + y * by < 0.05


class Footprint:
    """The ground that one piece covers. `order` is the piece's index among the table's."""

    def __init__(self, piece: Piece, order: int) -> None:
        self.piece = piece
        self.order = order
        shape = piece.shape
        if isinstance(shape, Circle):
            self.box = bounding_box((shape.centre,), shape.radius)
        else:
            self.box = bounding_box(shape.points, 0)

    @cached_property
    def capsules(self) -> list[Capsule]:
        shape = self.piece.shape
        if isinstance(shape, Circle):
            return [Capsule.of(shape)]
        if isinstance(shape, Line):
            runs = [shape.points]
        else:
            runs = [(*ring, ring[0]) for ring in (shape.points, *shape.holes)]
        sides = [Capsule(a, b, 0.0) for run in runs for a, b in pairwise(run) if a != b]
        return sides or [Capsule(shape.points[0], shape.points[0], 0.0)]

    @cached_property
    def corners(self) -> list[Corner]:
        shape, first = self.piece.shape, self.capsules[0]
        if isinstance(shape, Circle) or first.a == first.b:
            return [Corner(first.a, first.radius)]
        if isinstance(shape, Line):
            points = [first.a, *(capsule.b for capsule in self.capsules)]
            return [
                _corner(point, *points[max(0, at - 1) : at], *points[at + 1 : at + 2])
                for at, point in enumerate(points)
            ]
        holes = (corner for hole in shape.holes for corner in _convex_corners(hole, outward=-1))
        return [*_convex_corners(shape.points, outward=1), *holes]

    @cached_property
    def bounding_circle(self) -> Circle:
        """A circle that contains the piece."""
        middle = between(self.box[:2], self.box[2:], 0.5)
        furthest = (dist(middle, end) + each.radius for each in self.capsules for end in each[:2])
        return Circle(middle, max(furthest))

    @cached_property
    def inner_circle(self) -> Circle:
        """A circle inside the piece: a point of its outline, if the piece is thin or hollow."""
        middle, first = self.bounding_circle.centre, self.capsules[0]
        if not self.encloses(middle):
            return Circle(first.a, first.radius)
        return Circle(middle, min(abs(each.distance(middle)) for each in self.capsules))

    def meets(self, box: Box) -> bool:
        """Whether the piece's bounding box meets a box."""
        left, top, right, bottom = self.box
        return left <= box[2] and box[0] <= right and top <= box[3] and box[1] <= bottom

    def encloses(self, point: Point) -> bool:
        """Whether the point is inside. On the outline the answer may go either way."""
        x, y = point
        if not self.meets((x, y, x, y)):
            return False
        if not isinstance(self.piece.shape, Polygon):
            return isinstance(self.piece.shape, Circle) and self.capsules[0].distance(point) < 0
        inside = False
        for (ax, ay), (bx, by), _ in self.capsules:
            if (ay > y) != (by > y) and x < ax + (bx - ax) * (y - ay) / (by - ay):
                inside = not inside
        return inside

    def within(self, point: Point, inches: float) -> bool:
        """Whether any of the piece is within so many inches of a point (T2)."""
        (x, y), margin = point, inches + 2 * TOLERANCE
        return self.meets((x - margin, y - margin, x + margin, y + margin)) and (
            self.encloses(point)
            or any(at_most(capsule.distance(point), inches) for capsule in self.capsules)
        )


def bounding_box(points: tuple[Point, ...], margin: float) -> Box:
    left, top = right, bottom = points[0]
    for x, y in points:  # Several times quicker than min and max, for the usual point or two.
        if x < left:
            left = x
        elif x > right:
            right = x
        if y < top:
            top = y
        elif y > bottom:
            bottom = y
    return left - margin, top - margin, right + margin, bottom + margin


def box_outline(box: Box) -> Path:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom), (left, top)


def circles_in(circles: Sequence[Circle], box: Box) -> list[Circle]:
    """The circles whose bounding boxes meet a box."""
    left, top, right, bottom = box
    return [
        each
        for each in circles
        if left - each.radius <= each.centre[0] <= right + each.radius
        and top - each.radius <= each.centre[1] <= bottom + each.radius
    ]


def _corner(point: Point, *neighbours: Point) -> Corner:
    return Corner(point, 0.0, tuple(direction(point, other) for other in neighbours))


def _convex_corners(ring: tuple[Point, ...], outward: int) -> Iterator[Corner]:
    points = [a for a, b in pairwise((*ring, ring[0])) if a != b]
    winding = outward * sum(side(ring[0], a, b) for a, b in pairwise(points))
    for at, point in enumerate(points):
        before, after = points[at - 1], points[(at + 1) % len(points)]
        if side(before, point, after) * winding >= 0:
            yield _corner(point, before, after)
