"""What stands on the table before any Model does (T3, T9)."""

from enum import StrEnum

from msgspec import Struct

from game.geometry.shapes import Line, Shape


class Kind(StrEnum):
    """T3: what a piece of terrain does."""

    BLOCKING = "blocking"
    DANGEROUS = "dangerous"
    DIFFICULT = "difficult"
    IMPASSABLE = "impassable"
    OBSCURING = "obscuring"


SLOWING = (Kind.DIFFICULT, Kind.DANGEROUS)
"""T3: each inch in these costs two."""

BLOCKING, IMPASSABLE = (Kind.BLOCKING,), (Kind.IMPASSABLE,)


class Edge(StrEnum):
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
    """The map's own art shows it already."""


class Terrain(Struct, frozen=True, weakref=True, dict=True):
    """A table's size and its fixed pieces. Queries find their index by this object's identity."""

    width: float
    height: float
    pieces: tuple[Piece, ...] = ()
    exits: tuple[Line, ...] = ()
    """T9: stretches of the edge. With none, every edge is an Exit."""
