"""Where something lies: the moves, turns and stretches from its own pixels to the table."""

from collections.abc import Iterable
from math import cos, radians, sin

from msgspec import Struct

from game.geometry import Point

Flips = tuple[bool, bool, bool]
"""Diagonal, horizontal and vertical, applied in that order."""

PLACES = 9
"""Positions are rounded so that shapes drawn edge to edge stay so after being turned or scaled."""


class Placement(Struct, frozen=True):
    """An affine map, built up in the order that things happen to a point."""

    across: Point = (1.0, 0.0)
    """Where a step of one to the right goes."""
    down: Point = (0.0, 1.0)
    origin: Point = (0.0, 0.0)

    def point(self, x: float, y: float) -> Point:
        dx, dy = self._step(x, y)
        return round(self.origin[0] + dx, PLACES) + 0.0, round(self.origin[1] + dy, PLACES) + 0.0

    def points(self, points: Iterable[Point]) -> tuple[Point, ...]:
        return tuple(self.point(x, y) for x, y in points)

    def then(self, outer: "Placement") -> "Placement":
        dx, dy = outer._step(*self.origin)
        origin = outer.origin[0] + dx, outer.origin[1] + dy
        return Placement(outer._step(*self.across), outer._step(*self.down), origin)

    def moved(self, x: float, y: float) -> "Placement":
        return Placement(self.across, self.down, (self.origin[0] + x, self.origin[1] + y))

    def scaled(self, x: float, y: float) -> "Placement":
        return self.then(Placement((x, 0.0), (0.0, y)))

    def turned(self, degrees: float) -> "Placement":
        """Clockwise about the origin."""
        c, s = cos(radians(degrees)), sin(radians(degrees))
        return self.then(Placement((c, s), (-s, c)))

    def flipped(self, flips: Flips) -> "Placement":
        diagonal, horizontal, vertical = flips
        swapped = self.then(Placement((0.0, 1.0), (1.0, 0.0))) if diagonal else self
        return swapped.scaled(-1 if horizontal else 1, -1 if vertical else 1)

    def _step(self, x: float, y: float) -> Point:
        return x * self.across[0] + y * self.down[0], x * self.across[1] + y * self.down[1]
