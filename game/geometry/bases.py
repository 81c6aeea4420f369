"""Bases of any shape (E9), and the columns that Models are on a table with heights (E1)."""

from enum import StrEnum
from math import ceil, cos, hypot, inf, pi, radians, sin, sqrt, tau

from msgspec import Struct

from game.geometry.intersect import Span, chord
from game.geometry.shapes import Circle, Point


class BaseKind(StrEnum):
    """The outline of a base that is not round."""

    OVAL = "oval"
    RECTANGLE = "rectangle"


class BaseShape(Struct, frozen=True):
    """The outline and size of a base that is not round, in inches."""

    kind: BaseKind
    length: float
    width: float

    @property
    def radius(self) -> float:
        """The radius of the smallest circle that holds it."""
        sides = self.length, self.width
        return (max(sides) if self.kind is BaseKind.OVAL else hypot(*sides)) / 2


class ShapedBase(Struct, frozen=True):
    """An oval or rectangular base on the table."""

    centre: Point
    shape: BaseShape
    facing: float = 0
    """The way that its length points, in degrees clockwise from east."""

    @property
    def radius(self) -> float:
        return self.shape.radius

    @property
    def axis(self) -> Point:
        """The unit vector along its length."""
        return cos(radians(self.facing)), sin(radians(self.facing))

    def points_at(self, shares: list[Point]) -> tuple[Point, ...]:
        """The points that are such shares of its half length and half width from its centre."""
        (x, y), (ux, uy) = self.centre, self.axis
        offsets = ((u * self.shape.length / 2, v * self.shape.width / 2) for u, v in shares)
        return tuple([(x + u * ux - v * uy, y + u * uy + v * ux) for u, v in offsets])


Base = Circle | ShapedBase


class Column(Struct, frozen=True):
    """The upright prism that a Model fills: its base, from its elevation to its top (E1)."""

    base: Base
    bottom: float
    top: float


def bounds_of(base: Base) -> Circle:
    """The smallest circle that holds a base."""
    return base if isinstance(base, Circle) else Circle(base.centre, base.radius)


def inner_circle(base: Base) -> Circle:
    """The largest circle that a base holds."""
    if isinstance(base, Circle):
        return base
    return Circle(base.centre, min(base.shape.length, base.shape.width) / 2)


def as_shaped(base: Base) -> ShapedBase:
    """A base as a `ShapedBase`: a round one is an oval."""
    if isinstance(base, Circle):
        return ShapedBase(base.centre, BaseShape(BaseKind.OVAL, 2 * base.radius, 2 * base.radius))
    return base


def moved(base: Base, centre: Point) -> Base:
    if isinstance(base, Circle):
        return Circle(centre, base.radius)
    return ShapedBase(centre, base.shape, base.facing)


def grown(base: Base, inches: float) -> Base:
    """A base with so many inches added at each end and each side, or taken off if less than 0."""
    if isinstance(base, Circle):
        return Circle(base.centre, max(base.radius + inches, base.radius / 2))
    shape = base.shape
    length, width = (max(side + 2 * inches, side / 2) for side in (shape.length, shape.width))
    return ShapedBase(base.centre, BaseShape(shape.kind, length, width), base.facing)


def rim_points(base: Base, error: float = 0.0001) -> tuple[Point, ...]:
    """The corners, clockwise, of a polygon that is nowhere more than `error` inside a base."""
    base = as_shaped(base)
    if base.shape.kind is BaseKind.RECTANGLE:
        return base.points_at([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    count = 4 * max(2, ceil(pi * sqrt(base.radius / (2 * error)) / 4))
    return base.points_at([(cos(tau * n / count), sin(tau * n / count)) for n in range(count)])


def chord_of(base: Base, origin: Point, unit: Point) -> Span | None:
    """The span of the infinite line through `origin` that is on a base."""
    if isinstance(base, Circle):
        return chord(origin, unit, base.centre, base.radius)
    (ux, uy), shape = base.axis, base.shape
    (x, y), (run, rise) = (
        (2 * (east * ux + south * uy) / shape.length, 2 * (south * ux - east * uy) / shape.width)
        for east, south in ((origin[0] - base.centre[0], origin[1] - base.centre[1]), unit)
    )
    if shape.kind is BaseKind.OVAL:
        pace = hypot(run, rise)
        span = chord((x, y), (run / pace, rise / pace), (0, 0), 1)
        return span and (span[0] / pace, span[1] / pace)
    low, high = -inf, inf
    for at, pace in (x, run), (y, rise):
        if pace:
            first, last = sorted(((-1 - at) / pace, (1 - at) / pace))
            low, high = max(low, first), min(high, last)
        elif abs(at) > 1:
            return None
    return (low, high) if low <= high else None
