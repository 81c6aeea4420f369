"""Puts the parts of a Tiled map together."""

from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from string import capwords

from game.content.gaps import close_gaps
from game.content.limits import check_terrain
from game.content.tiled.art import read_art
from game.content.tiled.documents import parse_document, read_source
from game.content.tiled.exits import exits_marked
from game.content.tiled.grid import Grid, read_grid
from game.content.tiled.layers import LayerReader
from game.content.tiled.nodes import Node, printable
from game.content.tiled.pieces import Feature, Survey
from game.content.tiled.table import fit_infinite_map, on_the_table
from game.content.warning_log import WarningLog
from game.geometry import Kind, Terrain
from game.model.maps import Map, MapLabel, TerrainLayer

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
    features = Survey(document, grid, reader.collision_shapes, warnings).features(layers)
    if grid.infinite:
        grid, features = fit_infinite_map(grid, layers, features, path, warnings)
    features = on_the_table(features, grid.table, warnings)
    terrain = _terrain(features, grid, path, warnings)
    return Map(
        # The text is hashed, not the bytes, so that a change of line endings is no change of map.
        label=MapLabel(_title(document), source, sha256(text.encode()).hexdigest()),
        terrain=terrain,
        art=read_art(document, layers, grid),
        warnings=(() if terrain.pieces else (_NO_TERRAIN,)) + warnings.sentences(),
        files=reader.files(),
        layers=_terrain_layers(features),
    )


def _terrain(features: list[Feature], grid: Grid, path: Path, warnings: WarningLog) -> Terrain:
    _, _, width, height = grid.table
    solid = [feature for feature in features if feature.meaning.kinds]
    labels = [feature.label for feature in solid]
    pieces = close_gaps([feature.piece for feature in solid], labels, path, warnings)
    marks = [feature for feature in features if feature.meaning.is_exit]
    terrain = Terrain(width, height, pieces, exits_marked(marks, width, height, warnings))
    check_terrain(terrain, path)
    return terrain


def _terrain_layers(features: list[Feature]) -> tuple[TerrainLayer, ...]:
    kinds: defaultdict[str, set[Kind]] = defaultdict(set)
    for feature in features:
        for name in feature.layers:
            kinds[name].update(feature.meaning.kinds)
    return tuple(TerrainLayer(name, tuple(sorted(each))) for name, each in kinds.items() if each)


def _title(document: Node) -> str:
    properties = document.properties
    stem = capwords(document.file.stem.replace("-", " ").replace("_", " "))
    return printable(properties.get("name") or properties.get("title") or stem)
