"""Translates, rotates and resizes a terrain piece's shape."""

from collections.abc import Callable
from math import cos, radians, sin

from game.content.io.size_limits import vertices
from game.geometry import Circle, Line, Point, Polygon, Shape, between

MIN_THICKNESS = 0.1
"""Inches. Nothing is stretched to be thinner."""


def bounding_box(shape: Shape) -> tuple[Point, Point]:
    """Returns the top left and bottom right of a shape's bounding box."""
    out = shape.radius if isinstance(shape, Circle) else 0
    xs, ys = zip(*vertices(shape), strict=True)
    return (min(xs) - out, min(ys) - out), (max(xs) + out, max(ys) + out)


def middle(shape: Shape) -> Point:
    return between(*bounding_box(shape), 0.5)


def size(shape: Shape) -> tuple[float, float]:
    (left, top), (right, bottom) = bounding_box(shape)
    return right - left, bottom - top


def pivot(shape: Shape) -> Point:
    """Returns a shape's centre of rotation, which unlike its box's middle stays put."""
    xs, ys = zip(*vertices(shape), strict=True)
    return sum(xs) / len(xs), sum(ys) / len(ys)


def box(a: Point, b: Point) -> Polygon:
    return Polygon((a, (b[0], a[1]), b, (a[0], b[1])))


def translated(shape: Shape, by: Point) -> Shape:
    return _mapped(shape, lambda x, y: (x + by[0], y + by[1]))


def rotated(shape: Shape, degrees: float, about: Point | None = None) -> Shape:
    """Rotates a shape clockwise about a point, or else about its pivot."""
    (ox, oy), c, s = about or pivot(shape), cos(radians(degrees)), sin(radians(degrees))
    return _mapped(
        shape, lambda x, y: (ox + (x - ox) * c - (y - oy) * s, oy + (x - ox) * s + (y - oy) * c)
    )


def resized(shape: Shape, to: tuple[float, float], about: Point) -> Shape:
    """Resizes a shape. A circle takes the width, and a straight line stays flat."""
    across, down = (
        max(new, min(old, MIN_THICKNESS)) / old if old > 1e-6 else 1
        for new, old in zip(to, size(shape), strict=True)
    )
    if isinstance(shape, Circle):
        shape, down = Circle(shape.centre, round(shape.radius * across, 6)), across
    ox, oy = about
    return _mapped(shape, lambda x, y: (ox + (x - ox) * across, oy + (y - oy) * down))


def _mapped(shape: Shape, move: Callable[[float, float], Point]) -> Shape:
    def moved(*points: Point) -> tuple[Point, ...]:
        # Rounded, so that ten nudges of 0.1 come to 1, and a scene's code stays short.
        return tuple((round(x, 6), round(y, 6)) for x, y in (move(*point) for point in points))

    if isinstance(shape, Circle):
        return Circle(moved(shape.centre)[0], shape.radius)
    if isinstance(shape, Line):
        return Line(moved(*shape.points))
    return Polygon(moved(*shape.points), tuple(moved(*hole) for hole in shape.holes))
