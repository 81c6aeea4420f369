"""Seeded random terrain and base positions for the benchmark."""

from itertools import product
from math import tau
from pathlib import Path
from random import Random
from xml.etree.ElementTree import Element, ElementTree, SubElement

from msgspec.structs import replace

from game.content.maps import shipped_maps
from game.geometry import (
    Circle,
    Ground,
    Kind,
    Mover,
    Piece,
    Point,
    Polygon,
    Terrain,
    ahead,
)
from game.host.scene_editor.shape_transforms import translated

_PIXELS_PER_INCH = 96
"""As in the shipped tiles."""

_WALL = (Kind.BLOCKING, Kind.IMPASSABLE)
_MIX = (_WALL, _WALL, _WALL, (Kind.DIFFICULT, Kind.OBSCURING), (Kind.BLOCKING, Kind.DIFFICULT))


def scattered(width: float, height: float, pieces: int, rng: Random) -> Terrain:
    """Returns a table of ten-sided rocks, woods and thickets, 1" to 4" across."""

    def piece(number: int) -> Piece:
        centre, size = (rng.uniform(0, width), rng.uniform(0, height)), rng.uniform(0.7, 2)
        corners = (ahead(centre, tau * n / 10, size * rng.uniform(0.7, 1)) for n in range(10))
        return Piece(f"Piece {number}", _MIX[number % len(_MIX)], Polygon(tuple(corners)))

    return Terrain(width, height, tuple(map(piece, range(pieces))))


def dense() -> Terrain:
    return scattered(72, 48, 150, Random(1))


def tiled_copies(terrain: Terrain, across: int, down: int) -> Terrain:
    """Returns copies of a table, laid edge to edge."""
    corners = product(range(across), range(down))
    pieces = [
        replace(piece, shape=translated(piece.shape, (x * terrain.width, y * terrain.height)))
        for x, y in corners
        for piece in terrain.pieces
    ]
    return Terrain(across * terrain.width, down * terrain.height, tuple(pieces))


def write_tiled(terrain: Terrain, path: Path) -> None:
    """Writes a scattered table as a Tiled map, with a shipped tile of turf on every inch."""
    columns, rows = round(terrain.width), round(terrain.height)
    size = {"width": str(columns), "height": str(rows)}
    tile = {"tilewidth": str(_PIXELS_PER_INCH), "tileheight": str(_PIXELS_PER_INCH)}
    root = Element("map", size | tile, version="1.8", orientation="orthogonal")
    meadow = shipped_maps()["greywater-vale"].parent / "tiles" / "meadow.tsx"
    SubElement(root, "tileset", firstgid="1", source=str(meadow))
    turf = SubElement(SubElement(root, "layer", size, name="Turf"), "data", encoding="csv")
    turf.text = ",".join(str(1 + y % 6 * 6 + x % 6) for y in range(rows) for x in range(columns))
    group = SubElement(root, "objectgroup", name="Terrain")
    for number, piece in enumerate(terrain.pieces, start=1):
        assert isinstance(piece.shape, Polygon)
        thing = SubElement(group, "object", id=str(number), name=piece.name, x="0", y="0")
        kinds = ", ".join(piece.kinds)
        SubElement(SubElement(thing, "properties"), "property", name="kinds", value=kinds)
        points = (
            f"{x * _PIXELS_PER_INCH:.1f},{y * _PIXELS_PER_INCH:.1f}" for x, y in piece.shape.points
        )
        SubElement(thing, "polygon", points=" ".join(points))
    ElementTree(root).write(path, encoding="utf-8")


def bases(terrain: Terrain, count: int, rng: Random) -> list[Circle]:
    """Legal places for so many 1" bases."""
    placed: list[Circle] = []
    while len(placed) < count:
        at = rng.uniform(0, terrain.width), rng.uniform(0, terrain.height)
        if Mover(Ground(terrain), 0.5, placed).fits(at):
            placed.append(Circle(at, 0.5))
    return placed


def pairs(
    terrain: Terrain, others: list[Circle], count: int, rng: Random
) -> list[tuple[Point, Point]]:
    """Legal places for two more bases, 12" apart."""
    mover = Mover(Ground(terrain), 0.5, others)
    found: list[tuple[Point, Point]] = []
    while len(found) < count:
        start = rng.uniform(0, terrain.width), rng.uniform(0, terrain.height)
        goal = ahead(start, rng.uniform(0, tau), 12)
        if mover.fits(start) and mover.fits(goal):
            found.append((start, goal))
    return found
