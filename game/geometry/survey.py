"""Divides a region by the answer to a question that can only be asked of one point at a time.

A coarse net finds where the answer changes, and each border is then followed, square by square.
"""

from collections.abc import Callable, Generator, Hashable, Iterator
from functools import cache
from itertools import pairwise
from math import ceil, floor
from statistics import fmean

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry.measure import between
from game.geometry.shapes import Point

_SQUARE = 0.125
"""A border is right to half of this at a sharp corner, and far nearer elsewhere."""
_NET = 3
"""Squares to a side of the coarse net."""
_HALVINGS = 3

_Node = tuple[int, int]


def borders(
    region: BaseGeometry, ask: Callable[[Point], Hashable]
) -> Generator[None, None, BaseGeometry]:
    """The lines on which the answer changes. They run on a little beyond the region."""
    if region.is_empty:
        return shapely.MultiLineString()

    @cache
    def answer(node: _Node) -> Hashable:
        return ask(_place(node))

    @cache
    def crossing(one: _Node, other: _Node) -> Point:
        near, far = _place(one), _place(other)
        for _ in range(_HALVINGS):
            middle = between(near, far, 0.5)
            near, far = (middle, far) if ask(middle) == answer(one) else (near, middle)
        return between(near, far, 0.5)

    squares = _squares(region, 1.5 * _SQUARE)
    found: list[_Node] = []
    for strand in _net(squares):
        yield
        if answer(strand[0]) != answer(strand[-1]):
            changes = (side for side in pairwise(strand) if answer(side[0]) != answer(side[1]))
            found += (square for side in changes for square in _beside(*side))
    lines = []
    for square in found:
        if square in squares:
            yield
            squares.remove(square)
            changes = (side for side in _sides(square) if answer(side[0]) != answer(side[1]))
            ends = []
            for side in changes:
                found += _beside(*side)
                ends.append(crossing(*side))
            hub = fmean(x for x, _ in ends), fmean(y for _, y in ends)
            lines += [ends] if len(ends) == 2 else [[end, hub] for end in ends]
    return shapely.line_merge(shapely.MultiLineString(lines)).simplify(0.01)


def _place(node: _Node) -> Point:
    return node[0] * _SQUARE, node[1] * _SQUARE


def _squares(region: BaseGeometry, margin: float) -> set[_Node]:
    """Those about a region, each known by its top left corner."""
    wider = region.buffer(margin, 2)
    left, top, right, bottom = (each / _SQUARE for each in wider.bounds)
    x, y = np.mgrid[floor(left) : ceil(right), floor(top) : ceil(bottom)]
    inside = shapely.contains_xy(wider, (x + 0.5) * _SQUARE, (y + 0.5) * _SQUARE)
    return set(zip(x[inside].tolist(), y[inside].tolist(), strict=True))


def _net(squares: set[_Node]) -> Iterator[list[_Node]]:
    """The nodes along each side of each mesh that holds any of the squares."""
    meshes = sorted({(x // _NET, y // _NET) for x, y in squares})
    for (x, y), (to_x, to_y) in dict.fromkeys(side for mesh in meshes for side in _sides(mesh)):
        yield [(x * _NET + n * (to_x - x), y * _NET + n * (to_y - y)) for n in range(_NET + 1)]


def _sides(square: _Node) -> list[tuple[_Node, _Node]]:
    x, y = square
    east, south, far = (x + 1, y), (x, y + 1), (x + 1, y + 1)
    return [(square, east), (square, south), (east, far), (south, far)]


def _beside(start: _Node, end: _Node) -> tuple[_Node, _Node]:
    """The two squares that share a side."""
    x, y = start
    return start, ((x, y - 1) if y == end[1] else (x - 1, y))
