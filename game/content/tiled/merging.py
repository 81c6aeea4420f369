"""Joins the shapes of adjacent tiles, so that a painted wood is one wood."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.content.limits import MAX_PIECES, MAX_TILES, check_count, vertices
from game.content.outlines import figure_of, shapes_of
from game.content.tiled.figures import shifted
from game.content.tiled.placement import PLACES
from game.geometry import Circle, Line, Point, Polygon, Shape

_SEAM_PLACES = PLACES - 3
"""Coarser than a single shape's rounding, so that two tiles agree on the edge they share."""
_MOST_VERTICES = 2 * MAX_TILES


class Mosaic:
    """Shapes of one sort of terrain, each repeated in some cells of a grid."""

    def __init__(self, step: Point, source: Path) -> None:
        self._step = step
        self._source = source
        self._cells: dict[Shape, list[tuple[int, int]]] = {}

    def add(self, shape: Shape, cells: Sequence[tuple[int, int]]) -> None:
        """`shape` is as it would lie in the cell at the origin; `cells` are columns and rows."""
        self._cells.setdefault(shape, []).extend(cells)

    def merged(self) -> list[Shape]:
        """Areas that share an edge become one, and so do lines that meet. Circles stay exact."""
        circles: list[Shape] = []
        areas: list[BaseGeometry] = []
        lines: list[BaseGeometry] = []
        total = 0
        for shape, on_every_layer in self._cells.items():
            cells = list(dict.fromkeys(on_every_layer))
            if isinstance(shape, Circle):
                check_count(len(circles) + len(cells), MAX_PIECES, "terrain pieces", self._source)
                circles += (shifted(shape, x * self._step[0], y * self._step[1]) for x, y in cells)
            elif isinstance(shape, Polygon) and self._spans_its_cell(shape):
                areas += self._bars(shape, cells)
            else:
                total += len(vertices(shape)) * len(cells)
                check_count(total, _MOST_VERTICES, "vertices in its tiles", self._source)
                (lines if isinstance(shape, Line) else areas).extend(self._copies(shape, cells))
        check_count(_fewest_pieces(areas), MAX_PIECES, "terrain pieces", self._source)
        whole_areas = shapely.union_all(shapely.make_valid(areas))
        whole_lines = shapely.line_merge(shapely.union_all(lines))
        # Simplifying by nothing drops the vertices left along a straight edge.
        return [*shapes_of(whole_areas.simplify(0)), *shapes_of(whole_lines.simplify(0)), *circles]

    def _spans_its_cell(self, shape: Polygon) -> bool:
        figure = figure_of(shape)
        left, _, right, _ = figure.bounds
        return right - left > self._step[0] - 10**-_SEAM_PLACES and figure.equals(figure.envelope)

    def _bars(self, shape: Polygon, cells: list[tuple[int, int]]) -> list[BaseGeometry]:
        """One rectangle for each run along a row, which leaves the union far less to do."""
        left, top, right, bottom = figure_of(shape).bounds
        first, last, row = np.array(list(_runs(cells))).T
        across, down = self._step
        sides = left + first * across, top + row * down, right + last * across, bottom + row * down
        return list(shapely.box(*np.round(sides, _SEAM_PLACES)))

    def _copies(self, shape: Shape, cells: list[tuple[int, int]]) -> list[BaseGeometry]:
        figure = figure_of(shape)
        each = shapely.get_num_coordinates(figure)
        offsets = np.repeat(np.array(cells) * self._step, each, axis=0)
        copies = np.full(len(cells), figure)
        return list(shapely.transform(copies, lambda xy: np.round(xy + offsets, _SEAM_PLACES)))


def _fewest_pieces(areas: list[BaseGeometry]) -> int:
    """A floor on what merging will leave, to refuse a chequerboard without merging it first.

    Each pair whose bounds share more than a corner can save one piece at most.
    """
    if len(areas) <= MAX_PIECES:
        return 0
    bounds = shapely.bounds(areas)
    a, b = bounds[shapely.STRtree(areas).query(areas)]
    shared = np.minimum(a[:, 2:], b[:, 2:]) - np.maximum(a[:, :2], b[:, :2])
    pairs = (np.count_nonzero(shared.any(axis=1)) - len(areas)) // 2
    return len(areas) - int(pairs)


def _runs(cells: list[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """The first column, the last column and the row of each unbroken run of cells."""
    filled = set(cells)
    for first, row in cells:
        if (first - 1, row) not in filled:
            last = first
            while (last + 1, row) in filled:
                last += 1
            yield first, last, row
