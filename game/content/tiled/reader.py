"""Puts the parts of a Tiled map together."""

from hashlib import sha256
from pathlib import Path
from string import capwords

from game.content.limits import check_terrain
from game.content.tiled.art import read_art
from game.content.tiled.documents import parse_document, read_source
from game.content.tiled.exits import exits_marked
from game.content.tiled.gaps import close_gaps
from game.content.tiled.grid import Grid, read_grid
from game.content.tiled.layers import LayerReader
from game.content.tiled.nodes import Node, printable
from game.content.tiled.pieces import Feature, Survey
from game.content.tiled.table import fit_infinite_map, on_the_table
from game.geometry import Terrain
from game.model.maps import Map, MapLabel

_MOST_WARNINGS = 100
_NO_TERRAIN = (
    "The map has no terrain. To add some, draw a shape on an object layer in Tiled and set its "
    "Class to wall, rock, wood, water or another terrain class, or give a layer such a name."
)


def read_map(path: Path, source: str) -> Map:
    """The map in a .tmx or .tmj file. `source` is how a save will name it."""
    text = read_source(path)
    document = parse_document(text, path, "map")
    grid = read_grid(document)
    warnings: list[str] = []
    reader = LayerReader(document, warnings)
    layers = reader.layers()
    features = Survey(document, grid, reader.collision_shapes, warnings).features(layers)
    if grid.infinite:
        grid, features = fit_infinite_map(grid, layers, features, path, warnings)
    terrain = _terrain(features, grid, path, warnings)
    # The text is hashed, not the bytes, so that a change of line endings is not a change of map.
    label = MapLabel(_title(document), source, sha256(text.encode()).hexdigest())
    return Map(label, terrain, read_art(document, layers, grid), _tidied(warnings), reader.files())


def _terrain(features: list[Feature], grid: Grid, path: Path, warnings: list[str]) -> Terrain:
    _, _, width, height = grid.table
    features = close_gaps(on_the_table(features, grid.table, warnings), path, warnings)
    pieces = tuple(feature.piece for feature in features if feature.meaning.kinds)
    marks = [feature for feature in features if feature.meaning.is_exit]
    terrain = Terrain(width, height, pieces, exits_marked(marks, width, height, warnings))
    check_terrain(terrain, path)
    if not pieces:
        warnings.insert(0, _NO_TERRAIN)
    return terrain


def _title(document: Node) -> str:
    properties = document.properties
    stem = capwords(document.file.stem.replace("-", " ").replace("_", " "))
    return printable(properties.get("name") or properties.get("title") or stem)


def _tidied(warnings: list[str]) -> tuple[str, ...]:
    distinct = [warning[0].upper() + warning[1:] for warning in dict.fromkeys(warnings)]
    if len(distinct) > _MOST_WARNINGS:
        distinct[_MOST_WARNINGS:] = [f"Warnings not shown: {len(distinct) - _MOST_WARNINGS:,}."]
    return tuple(distinct)
