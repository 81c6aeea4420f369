"""Reads a Tiled map: its table, terrain features and art, which `map_builder` finishes."""

from collections.abc import Iterator
from hashlib import sha256
from math import ceil, floor
from pathlib import Path

from msgspec.structs import replace

from game.content.io.names import printable, title_of
from game.content.io.size_limits import check_table
from game.content.io.warning_log import WarningLog
from game.content.map_builder import MapFeature, build_map
from game.content.tiled.art import read_art
from game.content.tiled.coordinates import DECIMAL_PLACES, MapGrid, read_grid
from game.content.tiled.layers import LayerReader, MapLayer
from game.content.tiled.nodes import TiledNode
from game.content.tiled.parser import parse_document, read_source
from game.content.tiled.shapes import shifted
from game.content.tiled.terrain_features import FeatureFinder
from game.geometry.regions import to_shapely
from game.geometry.terrain_pieces import Box
from game.model.maps import Map, MapLabel


def _fit_infinite_map(
    grid: MapGrid,
    layers: list[MapLayer],
    features: list[MapFeature],
    source: Path,
    warnings: WarningLog,
) -> tuple[MapGrid, list[MapFeature]]:
    """Grows the table to hold every tile and image, and any shape that would be wholly off it.

    The table's corner is always the origin (T1), so growing up or to the left moves everything.
    """
    table = _enclosing([grid.table, *_painted_bounds(grid, layers)])
    outside = (to_shapely(f.piece.shape).bounds for f in features if not f.is_within(table))
    whole_inches = ((floor(w), floor(n), ceil(e), ceil(s)) for w, n, e, s in outside)
    left, top, right, bottom = _enclosing([table, *whole_inches])
    width, height = round(right - left, DECIMAL_PLACES), round(bottom - top, DECIMAL_PLACES)
    check_table(width, height, source)
    if left or top:
        warnings.add(
            "the map",
            f"it reaches above or left of Tiled's origin, so everything is moved "
            f"{abs(left):g}” right and {abs(top):g}” down.",
        )
        pieces = (replace(f.piece, shape=shifted(f.piece.shape, -left, -top)) for f in features)
        features = [replace(f, piece=piece) for f, piece in zip(features, pieces, strict=True)]
    moved = replace(grid, inches=grid.inches.translated(-left, -top), table=(0, 0, width, height))
    return moved, features


def _painted_bounds(grid: MapGrid, layers: list[MapLayer]) -> Iterator[Box]:
    def in_inches(layer: MapLayer, left: int, top: int, right: int, bottom: int) -> Box:
        x, y = layer.offset
        return (*grid.inches.point(x + left, y + top), *grid.inches.point(x + right, y + bottom))

    width, height = grid.cell
    for layer in layers:
        if layer.cells and not layer.hidden:
            xs = [cell.column * width for cell in layer.cells]
            ys = [cell.row * height for cell in layer.cells]
            yield in_inches(layer, min(xs), min(ys), max(xs) + width, max(ys) + height)
        if layer.image:
            yield in_inches(layer, 0, 0, layer.image.width, layer.image.height)


def _enclosing(bounds: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*bounds, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


_NO_TERRAIN = (
    "The map has no terrain. To add some, draw a shape on an object layer in Tiled and set its "
    "Class to wall, rock, wood, water or another terrain class, or give a layer such a name."
)


def read_map(path: Path, source: str) -> Map:
    """The map in a .tmx or .tmj file. `source` is how a save will name it."""
    text = read_source(path, "map")
    document = parse_document(text, path, "map")
    grid = read_grid(document)
    warnings = WarningLog()
    reader = LayerReader(document, warnings)
    layers = reader.layers()
    features = FeatureFinder(document, grid, reader.collision_shapes, warnings).features(layers)
    if grid.infinite:
        grid, features = _fit_infinite_map(grid, layers, features, path, warnings)
    # The text is hashed, not the bytes, so that a change of line endings is no change of map.
    label = MapLabel(_title(document), source, sha256(text.encode()).hexdigest())
    art = read_art(document, layers, grid)
    built = build_map(label, grid.table[2:], features, art, path, warnings)
    advice = () if built.terrain.pieces else (_NO_TERRAIN,)
    return replace(built, warnings=advice + built.warnings, files=reader.files())


def _title(document: TiledNode) -> str:
    properties = document.properties
    return printable(properties.get("name") or properties.get("title") or title_of(document.file))
