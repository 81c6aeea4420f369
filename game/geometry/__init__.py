"""Distance, contact, sight, routes and regions. The only user of pymunk."""

from game.geometry.ground import Ground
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
from game.geometry.mover import Mover, Route
from game.geometry.shapes import Circle, Line, Path, Point, Polygon, Shape
from game.geometry.sight import Sight
from game.geometry.spans import spans_within
from game.geometry.terrain import Edge, Kind, Piece, Terrain

__all__ = [
    "TOLERANCE",
    "Circle",
    "Edge",
    "Ground",
    "Kind",
    "Line",
    "Mover",
    "Path",
    "Piece",
    "Point",
    "Polygon",
    "Route",
    "Shape",
    "Sight",
    "Terrain",
    "ahead",
    "at_least",
    "at_most",
    "bearing",
    "between",
    "gap",
    "length",
    "overlapping",
    "spans_within",
    "split",
    "touching",
]
