"""Which part of a map is the table."""

from collections.abc import Iterator
from math import ceil, floor
from pathlib import Path

import shapely
from msgspec.structs import replace

from game.content.gaps import SLIP
from game.content.limits import check_table
from game.content.outlines import figure_of
from game.content.tiled.figures import shifted
from game.content.tiled.grid import Bounds, Grid
from game.content.tiled.layers import Layer
from game.content.tiled.pieces import Feature
from game.content.tiled.placement import PLACES
from game.content.warning_log import WarningLog


def fit_infinite_map(
    grid: Grid, layers: list[Layer], features: list[Feature], source: Path, warnings: WarningLog
) -> tuple[Grid, list[Feature]]:
    """Grow the table to hold every tile and image, and any shape that would be wholly off it.

    The table's corner is always the origin (T1), so growing up or to the left moves everything.
    """
    table = _enclosing([grid.table, *_painted_bounds(grid, layers)])
    strays = (figure_of(each.shape).bounds for each in features if not _is_on(each, table))
    whole_inches = ((floor(w), floor(n), ceil(e), ceil(s)) for w, n, e, s in strays)
    left, top, right, bottom = _enclosing([table, *whole_inches])
    width, height = round(right - left, PLACES), round(bottom - top, PLACES)
    check_table(width, height, source)
    if left or top:
        warnings.add(
            "the map",
            f"it reaches above or left of Tiled's origin, so everything is moved "
            f"{abs(left):g}” right and {abs(top):g}” down.",
        )
        features = [replace(each, shape=shifted(each.shape, -left, -top)) for each in features]
    moved = replace(grid, inches=grid.inches.moved(-left, -top), table=(0, 0, width, height))
    return moved, features


def on_the_table(features: list[Feature], table: Bounds, warnings: WarningLog) -> list[Feature]:
    """A shape may overhang the edge, but one wholly past it is left out."""
    kept = []
    for feature in features:
        if _is_on(feature, table):
            kept.append(feature)
        else:
            warnings.add(feature.label, "it lies off the table, so it is left out.")
    return kept


def _is_on(feature: Feature, table: Bounds) -> bool:
    return shapely.box(*table).distance(figure_of(feature.shape)) <= SLIP


def _painted_bounds(grid: Grid, layers: list[Layer]) -> Iterator[Bounds]:
    def in_inches(layer: Layer, left: int, top: int, right: int, bottom: int) -> Bounds:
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
