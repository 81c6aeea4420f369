"""Distances and their tolerance (T2), and arithmetic on points and paths."""

from itertools import pairwise
from math import atan2, cos, dist, sin

from game.geometry.shapes import Circle, Path, Point

TOLERANCE = 0.001
"""The distance within which a measurement counts as being at a limit (T2)."""


def gap(a: Circle, b: Circle) -> float:
    """T2: the distance between the nearest points of two circles, or 0 if they overlap."""
    inches = dist(a.centre, b.centre) - a.radius - b.radius
    return inches if inches > 0 else 0.0


def at_most(distance: float, limit: float) -> bool:
    # The last term keeps a distance of exactly limit + TOLERANCE inside, whatever its last bit.
    return distance <= limit + TOLERANCE + 1e-9


def at_least(distance: float, limit: float) -> bool:
    return limit <= distance + TOLERANCE + 1e-9


def touching(a: Circle, b: Circle) -> bool:
    """Whether two bases are in contact: at distance 0 (T2)."""
    return at_most(gap(a, b), 0)


def overlapping(a: Circle, b: Circle) -> bool:
    """Whether two circles share more than their rims."""
    return a.radius + b.radius > dist(a.centre, b.centre) + TOLERANCE + 1e-9


def bearing(origin: Point, to: Point) -> float:
    """The heading from one point to another, in radians clockwise from east."""
    return atan2(to[1] - origin[1], to[0] - origin[0])


def ahead(origin: Point, heading: float, inches: float) -> Point:
    return origin[0] + inches * cos(heading), origin[1] + inches * sin(heading)


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def length(path: Path) -> float:
    return sum(map(dist, path, path[1:]))


def split(path: Path, inches: float) -> tuple[Path, Path]:
    """Splits a path at so many inches along it. Both parts hold the point of the split."""
    for index, (a, b) in enumerate(pairwise(path), start=1):
        if inches <= 0:
            return path[:index], path[index - 1 :]
        leg = dist(a, b)
        if inches < leg:
            point = between(a, b, inches / leg)
            return (*path[:index], point), (point, *path[index:])
        inches -= leg
    return path, path[-1:]
