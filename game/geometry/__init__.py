"""Distance, contact, sight, routes and regions. The only user of pymunk."""

from game.geometry.measure import (
    TOLERANCE,
    ahead,
    at_least,
    at_most,
    bearing,
    between,
    gap,
    length,
    overlapping,
    split,
    touching,
)
from game.geometry.shapes import Circle, Line, Path, Point, Polygon, Shape
from game.geometry.terrain import Edge, Kind, Piece, Terrain

__all__ = [
    "TOLERANCE",
    "Circle",
    "Edge",
    "Kind",
    "Line",
    "Path",
    "Piece",
    "Point",
    "Polygon",
    "Shape",
    "Terrain",
    "ahead",
    "at_least",
    "at_most",
    "bearing",
    "between",
    "gap",
    "length",
    "overlapping",
    "split",
    "touching",
]
