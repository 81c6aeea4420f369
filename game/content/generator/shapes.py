"""Seeded random numbers, and shapes that come out the same on every machine.

Angles are whole degrees, whose sines are rounded, and points are rounded to a hundredth of an inch.
"""

import math
import random
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from game.geometry import Line, Point, Polygon

T = TypeVar("T")

_SINES = tuple(round(math.sin(math.radians(degrees)), 6) for degrees in range(360))


def sine(degrees: int) -> float:
    return _SINES[degrees % 360]


def cosine(degrees: int) -> float:
    return sine(degrees + 90)


class Rng:
    """A random number generator built on `random()`, the one method that Python keeps stable."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def uniform(self, least: float, most: float) -> float:
        return least + (most - least) * self._random()

    def integer(self, least: int, most: int) -> int:
        """A whole number from `least` to `most`, both included."""
        return least + int((most - least + 1) * self._random())

    def chance(self, probability: float) -> bool:
        return self._random() < probability

    def choice(self, options: Sequence[T]) -> T:
        return options[self.integer(0, len(options) - 1)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return sorted(options, key=lambda _: self._random())

    def angle(self) -> int:
        return self.integer(0, 359)

    def sign(self) -> int:
        return self.choice((-1, 1))


class Pose(NamedTuple):
    """A position and a heading, in degrees clockwise from east: a feature's local coordinates."""

    x: float
    y: float
    heading: int = 0

    def point(self, ahead: float = 0, right: float = 0) -> Point:
        cos, sin = cosine(self.heading), sine(self.heading)
        x, y = self.x + ahead * cos - right * sin, self.y + ahead * sin + right * cos
        return round(x, 2) + 0.0, round(y, 2) + 0.0

    def moved(self, ahead: float = 0, right: float = 0, turn: int = 0) -> "Pose":
        return Pose(*self.point(ahead, right), (self.heading + turn) % 360)

    def turned(self, degrees: int) -> "Pose":
        return self.moved(turn=degrees)

    def on_ellipse(self, degrees: int, length: float, width: float) -> "Pose":
        """A pose on the ellipse with these two radii, heading clockwise round it."""
        return self.moved(length * cosine(degrees), width * sine(degrees), degrees + 90)

    def polygon(self, *corners: Point) -> Polygon:
        return Polygon(tuple(self.point(*corner) for corner in corners))

    def line(self, *corners: Point) -> Line:
        return Line(tuple(self.point(*corner) for corner in corners))

    def rectangle(self, length: float, width: float) -> Polygon:
        x, y = length / 2, width / 2
        return self.polygon((-x, -y), (x, -y), (x, y), (-x, y))


def blob(rng: Rng, at: Pose, length: float, width: float, lobes: float = 0.13) -> Polygon:
    """A rounded, uneven outline about the ellipse with these two radii."""
    count = min(8 + int(1.1 * (length + width)), 18)
    second, third = rng.angle(), rng.angle()
    corners = []
    for degrees in (360 * number // count for number in range(count)):
        swell = 1 + lobes * (0.6 * sine(2 * degrees + second) + sine(3 * degrees + third))
        corners.append((length * swell * cosine(degrees), width * swell * sine(degrees)))
    return at.polygon(*corners)


def jagged(rng: Rng, at: Pose, length: float, width: float) -> Polygon:
    """An angular outline about the ellipse with these two radii."""
    count = min(6 + int(0.6 * (length + width)), 10)
    corners = []
    for number in range(count):
        degrees, swell = 360 * number // count + rng.integer(-11, 11), rng.uniform(0.88, 1.12)
        corners.append((length * swell * cosine(degrees), width * swell * sine(degrees)))
    return at.polygon(*corners)


def crescent(at: Pose, length: float, width: float, bend: float) -> Polygon:
    """An outline with these two radii, whose tips are swept `bend` inches to the right."""
    side = (-1, 0), (-0.85, -0.52), (-0.5, -0.88), (0, -1), (0.5, -0.88), (0.85, -0.52)
    outline = (*side, *((-x, -y) for x, y in side))
    corners = ((x * length, y * width + bend * x * x) for x, y in outline)
    return at.polygon(*corners)


def arc(at: Pose, radius: float, thickness: float, start: int, end: int) -> Polygon:
    """Part of a ring, between two angles."""
    steps = max(2, (end - start) // 28)
    angles = [start + (end - start) * step // steps for step in range(steps + 1)]
    outer = [at.turned(angle).point(radius + thickness / 2) for angle in angles]
    inner = [at.turned(angle).point(radius - thickness / 2) for angle in reversed(angles)]
    return Polygon((*outer, *inner))


def band(poses: Sequence[Pose], widths: Sequence[float]) -> Polygon:
    """The outline of a strip that follows a curve, with a width at each pose."""
    pairs = list(zip(poses, widths, strict=True))
    left = [pose.point(0, -width / 2) for pose, width in pairs]
    right = [pose.point(0, width / 2) for pose, width in reversed(pairs)]
    return Polygon((*left, *right))
