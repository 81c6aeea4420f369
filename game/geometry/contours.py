"""Marching squares: traces the borders on which a function of a point changes its value.

A coarse grid finds where the value changes, and each border is then followed, square by square.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import pairwise
from math import ceil, floor
from statistics import fmean

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.measure import between
from game.geometry.shapes import Point
from game.timeslice import may_pause

_SQUARE = 0.125
"""A square's side. A border is right to half of it at a sharp corner, and far nearer elsewhere."""
_COARSE = 3
"""Squares to a side of a coarse cell."""
_BISECTIONS = 3

_Node = tuple[int, int]


def borders(region: BaseGeometry, classify: Callable[[Point], Hashable]) -> BaseGeometry:
    """The lines on which the value of `classify` changes. They run a little beyond the region."""
    if region.is_empty:
        return shapely.MultiLineString()

    @cache
    def answer(node: _Node) -> Hashable:
        return classify(_point_at(node))

    @cache
    def crossing(one: _Node, other: _Node) -> Point:
        near, far = _point_at(one), _point_at(other)
        for _ in range(_BISECTIONS):
            middle = between(near, far, 0.5)
            near, far = (middle, far) if classify(middle) == answer(one) else (near, middle)
        return between(near, far, 0.5)

    squares = _squares(region, 1.5 * _SQUARE)
    found: list[_Node] = []
    for grid_line in _coarse_lines(squares):
        may_pause()
        if answer(grid_line[0]) != answer(grid_line[-1]):
            changes = (side for side in pairwise(grid_line) if answer(side[0]) != answer(side[1]))
            found += (square for side in changes for square in _beside(*side))
    lines = []
    for square in found:
        if square in squares:
            may_pause()
            squares.remove(square)
            changes = (side for side in _sides(square) if answer(side[0]) != answer(side[1]))
            ends = []
            for side in changes:
                found += _beside(*side)
                ends.append(crossing(*side))
            centre = fmean(x for x, _ in ends), fmean(y for _, y in ends)
            lines += [ends] if len(ends) == 2 else [[end, centre] for end in ends]
    return shapely.line_merge(shapely.MultiLineString(lines)).simplify(0.01)


def _point_at(node: _Node) -> Point:
    return node[0] * _SQUARE, node[1] * _SQUARE


def _squares(region: BaseGeometry, margin: float) -> set[_Node]:
    """The squares about a region, each known by its top left corner."""
    wider = region.buffer(margin, 2)
    left, top, right, bottom = (each / _SQUARE for each in wider.bounds)
    x, y = np.mgrid[floor(left) : ceil(right), floor(top) : ceil(bottom)]
    inside = shapely.contains_xy(wider, (x + 0.5) * _SQUARE, (y + 0.5) * _SQUARE)
    return set(zip(x[inside].tolist(), y[inside].tolist(), strict=True))


def _coarse_lines(squares: set[_Node]) -> Iterator[list[_Node]]:
    """The nodes along each side of each coarse cell that holds any of the squares."""
    cells = sorted({(x // _COARSE, y // _COARSE) for x, y in squares})
    for (x, y), (to_x, to_y) in dict.fromkeys(side for cell in cells for side in _sides(cell)):
        left, top = x * _COARSE, y * _COARSE
        yield [(left + n * (to_x - x), top + n * (to_y - y)) for n in range(_COARSE + 1)]


def _sides(square: _Node) -> list[tuple[_Node, _Node]]:
    x, y = square
    east, south, far = (x + 1, y), (x, y + 1), (x + 1, y + 1)
    return [(square, east), (square, south), (east, far), (south, far)]


def _beside(start: _Node, end: _Node) -> tuple[_Node, _Node]:
    """The two squares that share a side."""
    x, y = start
    return start, ((x, y - 1) if y == end[1] else (x - 1, y))
