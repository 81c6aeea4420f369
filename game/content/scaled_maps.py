"""Scaled maps: names that end in a scale, as `tomb.dd2vtt@2` does, and enlarging a Tiled map."""

import re
from hashlib import sha256

from msgspec.structs import replace

from game.content.io.size_limits import check_terrain
from game.geometry import Circle, Line, Point, Polygon, Terrain
from game.geometry.shapes import Shape
from game.model.maps import Map

_SCALED_NAME = re.compile(
    r"(.+\.(?:dd2vtt|df2vtt|uvtt|tmx|tmj))(?:@(\d{1,9}(?:\.\d{1,20})?))?", re.I | re.S
)
_DECIMALS = 8


def split_scale(name: str) -> tuple[str, float] | None:
    """The file and the scale in the name of a Universal VTT or Tiled file. None for other maps."""
    found = _SCALED_NAME.fullmatch(name.strip())
    return (found[1], float(found[2] or 1)) if found else None


def scaled_name(file: str, scale: float) -> str:
    """The name that opens a map's file at a scale."""
    return file if scale == 1 else f"{file}@{scale:.6f}".rstrip("0").removesuffix(".")


def scaled_map(map: Map, scale: float) -> Map:
    """A map with every length on the ground multiplied by `scale`. Heights stay as they are."""
    if scale == 1:
        return map

    def point(at: Point) -> Point:
        return round(at[0] * scale, _DECIMALS), round(at[1] * scale, _DECIMALS)

    def points(run: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(point(each) for each in run)

    def shape(old: Shape) -> Shape:
        if isinstance(old, Circle):
            return Circle(point(old.centre), old.radius * scale)
        if isinstance(old, Line):
            return Line(points(old.points))
        return Polygon(points(old.points), tuple(points(hole) for hole in old.holes))

    old, source = map.terrain, scaled_name(map.label.source, scale)
    terrain = Terrain(
        *point((old.width, old.height)),
        tuple(replace(piece, shape=shape(piece.shape)) for piece in old.pieces),
        tuple(Line(points(line.points)) for line in old.exits),
    )
    check_terrain(terrain, source)
    stamps = (replace(s, centre=point(s.centre), size=point(s.size)) for s in map.art.stamps)
    digest = sha256(f"{scale:.6f} {map.label.digest}".encode()).hexdigest()
    label = replace(map.label, source=source, digest=digest)
    return replace(map, label=label, terrain=terrain, art=replace(map.art, stamps=tuple(stamps)))
