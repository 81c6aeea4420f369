"""Geometry: distance, contact, line of sight, pathfinding and regions. The only user of pymunk."""

from game.geometry.ground import Ground
from game.geometry.intersect import (
    Span,
    part_of,
    point_along,
    spans_both,
    spans_either,
    spans_within,
    spans_without,
)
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
from game.geometry.paths.mover import ApproximateMover, Mover, Route
from game.geometry.shapes import Circle, Line, Path, Point, Polygon, Shape
from game.geometry.sight.line_of_sight import Sight, hull
from game.geometry.terrain_pieces import SLOWING, Edge, Kind, Piece, Terrain

__all__ = [
    "SLOWING",
    "TOLERANCE",
    "ApproximateMover",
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
    "Span",
    "Terrain",
    "ahead",
    "at_least",
    "at_most",
    "bearing",
    "between",
    "gap",
    "hull",
    "length",
    "overlapping",
    "part_of",
    "point_along",
    "spans_both",
    "spans_either",
    "spans_within",
    "spans_without",
    "split",
    "touching",
]
