"""The outlines of solids as arrays, to be looked at all at once.

A point is a complex number here, so that one multiplication turns it, and another gives both
its dot product and its cross product.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from game.geometry.regions import Floats, Geometries, Mask, Places

Points = NDArray[np.complex128]


class Sides(NamedTuple):
    """Ring after ring, with the solid on the right."""

    starts: Points
    ends: Points
    after: Points
    """Where the next side of the ring ends."""
    opens: Mask
    """Whether it is the first of its ring."""
    solid: Places

    @classmethod
    def of(cls, solids: Geometries) -> "Sides":
        rings, owner = shapely.get_rings(shapely.orient_polygons(solids), return_index=True)
        coordinates, ring = shapely.get_coordinates(rings, return_index=True)
        points, sides = coordinates.view(np.complex128)[:, 0], np.flatnonzero(ring[:-1] == ring[1:])
        starts, ends, ring = points[sides], points[sides + 1], ring[sides]
        first, places = np.searchsorted(ring, ring), np.arange(len(ring))
        after = ends[np.where(ring != np.append(ring[1:], -1), first, places + 1)]
        return cls(starts, ends, after, first == places, owner[ring])

    def only(self, kept: Mask) -> "Sides":
        columns: tuple[NDArray[Any], ...] = self
        return Sides(*(column[kept] for column in columns))

    def joined(self, more: "Sides") -> "Sides":
        pairs: Iterable[tuple[NDArray[Any], ...]] = zip(self, more, strict=True)
        return Sides(*(np.concatenate(pair) for pair in pairs))


def rows(points: Points) -> Floats:
    """The x and y of each."""
    return points.ravel().view(np.float64).reshape(-1, 2)


def units_at(headings: Floats) -> Points:
    units: Points = np.exp(1j * headings)
    return units


def bearings(vectors: Points) -> Floats:
    angles: Floats = np.arctan2(vectors.imag, vectors.real)
    return angles


def crossed(a: Points, b: Points) -> Floats:
    return (a.conj() * b).imag


def gaps(starts: Points, ends: Points) -> Floats:
    """From the origin to each side."""
    along = ends - starts
    share = -(starts * along.conj()).real / np.maximum(np.abs(along) ** 2, 1e-18)
    inches: Floats = np.abs(starts + along * np.minimum(np.maximum(share, 0), 1))
    return inches


def turns(a: Points, b: Points) -> Floats:
    """The clockwise angle from each of some vectors to each of some others."""
    return bearings(a.conj() * b)
