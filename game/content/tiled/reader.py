"""Assembles a Map from a Tiled file: the table's bounds, terrain, Exits (T9) and art."""

from collections import defaultdict
from collections.abc import Iterator
from hashlib import sha256
from math import ceil, floor
from pathlib import Path
from string import capwords

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.content.io.size_limits import check_table, check_terrain
from game.content.io.warning_log import WarningLog
from game.content.tiled.art import read_art
from game.content.tiled.coordinates import DECIMAL_PLACES, Bounds, MapGrid, read_grid
from game.content.tiled.layers import LayerReader, MapLayer
from game.content.tiled.nodes import TiledNode, printable
from game.content.tiled.parser import parse_document, read_source
from game.content.tiled.shapes import shifted
from game.content.tiled.terrain_features import FeatureFinder, TerrainFeature
from game.content.validate.terrain_shapes import to_shapely
from game.content.validate.wall_gaps import GAP_TOLERANCE, close_gaps
from game.geometry import Kind, Line, Terrain
from game.model.maps import Map, MapLabel, TerrainLayer

Span = tuple[float, float]


def marked_exits(
    marks: list[TerrainFeature], width: float, height: float, warnings: WarningLog
) -> tuple[Line, ...]:
    """Returns the Exits, clockwise from the north edge. Marks that overlap make one (T9)."""
    # For each edge: the axis it runs along, its place on the other, and its length.
    edges = (0, 0.0, width), (1, width, height), (0, height, width), (1, 0.0, height)
    spans: list[list[Span]] = [[] for _ in edges]
    for mark in marks:
        figure = to_shapely(mark.shape)
        touched = [_touched(figure, *edge) for edge in edges]
        if not any(touched):
            warnings.add(mark.label, "an Exit must run along or across the table's edge.")
        for found, more in zip(spans, touched, strict=True):
            found += more
    return tuple(
        Line(tuple((end, level) if axis == 0 else (level, end) for end in span))
        for (axis, level, _), found in zip(edges, spans, strict=True)
        for span in _merge_spans(found)
    )


def _touched(figure: BaseGeometry, axis: int, level: float, side: float) -> list[Span]:
    """Returns where a shape meets an edge, or else misses it by less than the tolerance."""
    ends = [(0, level), (side, level)] if axis == 0 else [(level, 0), (level, side)]
    edge = shapely.LineString(ends)
    for reach in (edge, edge.buffer(GAP_TOLERANCE, cap_style="flat")):
        parts = shapely.get_parts(figure.intersection(reach))
        spans = [(part.bounds[axis], part.bounds[axis + 2]) for part in parts if not part.is_empty]
        if stretches := [
            (start, end) for start, end in _merge_spans(spans) if end - start > 2 * GAP_TOLERANCE
        ]:
            return stretches
    return []


def _merge_spans(spans: list[Span]) -> Iterator[Span]:
    run: Span | None = None
    for start, end in sorted(spans):
        if run and start <= run[1] + GAP_TOLERANCE:
            run = run[0], max(run[1], end)
            continue
        if run:
            yield run
        run = start, end
    if run:
        yield run


def fit_infinite_map(
    grid: MapGrid,
    layers: list[MapLayer],
    features: list[TerrainFeature],
    source: Path,
    warnings: WarningLog,
) -> tuple[MapGrid, list[TerrainFeature]]:
    """Grow the table to hold every tile and image, and any shape that would be wholly off it.

    The table's corner is always the origin (T1), so growing up or to the left moves everything.
    """
    table = _enclosing([grid.table, *_painted_bounds(grid, layers)])
    strays = (to_shapely(each.shape).bounds for each in features if not _is_on(each, table))
    whole_inches = ((floor(w), floor(n), ceil(e), ceil(s)) for w, n, e, s in strays)
    left, top, right, bottom = _enclosing([table, *whole_inches])
    width, height = round(right - left, DECIMAL_PLACES), round(bottom - top, DECIMAL_PLACES)
    check_table(width, height, source)
    if left or top:
        warnings.add(
            "the map",
            f"it reaches above or left of Tiled's origin, so everything is moved "
            f"{abs(left):g}” right and {abs(top):g}” down.",
        )
        features = [replace(each, shape=shifted(each.shape, -left, -top)) for each in features]
    moved = replace(grid, inches=grid.inches.translated(-left, -top), table=(0, 0, width, height))
    return moved, features


def drop_off_table(
    features: list[TerrainFeature], table: Bounds, warnings: WarningLog
) -> list[TerrainFeature]:
    """Leaves out features wholly off the table. One may overhang the edge."""
    kept = []
    for feature in features:
        if _is_on(feature, table):
            kept.append(feature)
        else:
            warnings.add(feature.label, "it lies off the table, so it is left out.")
    return kept


def _is_on(feature: TerrainFeature, table: Bounds) -> bool:
    return shapely.box(*table).distance(to_shapely(feature.shape)) <= GAP_TOLERANCE


def _painted_bounds(grid: MapGrid, layers: list[MapLayer]) -> Iterator[Bounds]:
    def in_inches(layer: MapLayer, left: int, top: int, right: int, bottom: int) -> Bounds:
        x, y = layer.offset
        return (*grid.inches.point(x + left, y + top), *grid.inches.point(x + right, y + bottom))

    width, height = grid.cell
    for layer in layers:
        if layer.cells and not layer.hidden:
            xs = [cell.column * width for cell, _ in layer.cells]
            ys = [cell.row * height for cell, _ in layer.cells]
            yield in_inches(layer, min(xs), min(ys), max(xs) + width, max(ys) + height)
        if layer.image:
            yield in_inches(layer, 0, 0, layer.image.width, layer.image.height)


def _enclosing(bounds: list[Bounds]) -> Bounds:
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
        grid, features = fit_infinite_map(grid, layers, features, path, warnings)
    features = drop_off_table(features, grid.table, warnings)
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


def _terrain(
    features: list[TerrainFeature], grid: MapGrid, path: Path, warnings: WarningLog
) -> Terrain:
    _, _, width, height = grid.table
    solid = [feature for feature in features if feature.terrain_type.kinds]
    labels = [feature.label for feature in solid]
    pieces = close_gaps([feature.piece for feature in solid], labels, path, warnings)
    marks = [feature for feature in features if feature.terrain_type.is_exit]
    terrain = Terrain(width, height, pieces, marked_exits(marks, width, height, warnings))
    check_terrain(terrain, path)
    return terrain


def _terrain_layers(features: list[TerrainFeature]) -> tuple[TerrainLayer, ...]:
    kinds: defaultdict[str, set[Kind]] = defaultdict(set)
    for feature in features:
        for name in feature.layers:
            kinds[name].update(feature.terrain_type.kinds)
    return tuple(TerrainLayer(name, tuple(sorted(each))) for name, each in kinds.items() if each)


def _title(document: TiledNode) -> str:
    properties = document.properties
    stem = capwords(document.file.stem.replace("-", " ").replace("_", " "))
    return printable(properties.get("name") or properties.get("title") or stem)
