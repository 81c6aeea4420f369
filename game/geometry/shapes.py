"""Plain shapes, in inches. The origin is top left and y runs down (T1)."""

from msgspec import Struct

Point = tuple[float, float]

Path = tuple[Point, ...]
"""Where a base's centre goes: straight legs from its first point to its last."""


class Circle(Struct, frozen=True, tag="circle"):
    """A base, a token, an Area or a round piece of terrain."""

    centre: Point
    radius: float


class Polygon(Struct, frozen=True, tag="polygon", omit_defaults=True):
    """A simple outline, concave or not, whose first point is not repeated at the end."""

    points: tuple[Point, ...]
    holes: tuple[tuple[Point, ...], ...] = ()


class Line(Struct, frozen=True, tag="line"):
    """A run of segments with no thickness."""

    points: tuple[Point, ...]


Shape = Circle | Polygon | Line
