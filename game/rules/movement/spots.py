"""Choosing a good spot on the table, for things that the rules set down by themselves."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import ceil

import numpy as np
from numpy.typing import NDArray

from game.geometry import Circle, Mover, Point
from game.geometry.regions import point_of

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

Array = NDArray[np.float64]

_PITCH = 0.25


@lru_cache(maxsize=16)
def lattice(box: Box, radius: float, pitch: float = 2 * _PITCH) -> Array:
    """Evenly spread centres for a base that lies wholly in a box, its sides and corners too."""
    left, top, right, bottom = box
    xs, ys = (
        _spread(left + radius, right - radius, pitch),
        _spread(top + radius, bottom - radius, pitch),
    )
    spots = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    spots.flags.writeable = False
    return spots


def rim(box: Box, radius: float) -> Array:
    """Centres for a base that touches a side of the box from within."""
    left, top, right, bottom = box
    across = 2 * radius
    strips = [
        (left, top, right, top + across),
        (right - across, top, right, bottom),
        (left, bottom - across, right, bottom),
        (left, top, left + across, bottom),
    ]
    return np.concatenate([lattice(strip, radius, _PITCH) for strip in strips])


def gaps(spots: Array, radius: float, bases: Iterable[Circle]) -> Array:
    """For a base at each spot, the gap to the nearest of some others."""
    least, (xs, ys) = np.full(len(spots), np.inf), np.ascontiguousarray(spots.T)
    for base in bases:
        x, y = base.centre
        apart = np.sqrt((xs - x) ** 2 + (ys - y) ** 2)
        least = np.minimum(least, apart - radius - base.radius)
    # The last bits differ between processors, and must not decide a tie.
    return least.round(6)


def cheapest_first(spots: Array, costs: Array) -> Iterator[Point]:
    """The first usually does, so the rest are not sorted until they are wanted."""
    if len(spots):
        yield point_of(spots[costs.argmin()])
        yield from (point_of(spots[index]) for index in np.argsort(costs, kind="stable")[1:])


def best_fit(mover: Mover, spots: Array, costs: Array) -> Point | None:
    return next((spot for spot in cheapest_first(spots, costs) if mover.fits(spot)), None)


def _spread(low: float, high: float, pitch: float) -> Array:
    steps = round((high - low) / pitch, 6)
    return np.linspace(low, high, ceil(steps) + 1 if steps >= 0 else 0).round(6)
