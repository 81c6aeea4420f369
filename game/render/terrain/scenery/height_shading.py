"""The shading that shows any piece's height (E1): its shadow, and its lit and shaded edges."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import Piece
from game.geometry.collision import FREE_STEP
from game.geometry.intersect import ROUNDING
from game.render.terrain.canvas import Fill, Paintable
from game.render.terrain.lighting import SHADE, SUN, Array

_SUNLIGHT = (255, 248, 220)
_SHADOW_LIMIT, _HALF_LIMIT_RISE = 3.4, 6.5
"""Shadows grow ever more slowly, so that a tower's does not cross the table."""
_PENUMBRA = ((1.0, 0.1), (0.92, 0.12), (0.84, 0.14), (0.76, 0.14), (0.3, 0.16))
"""The share of a shadow's length, and the opacity, of each of its layers."""


class Solid(NamedTuple):
    """A solid's footprint and height."""

    region: BaseGeometry
    top: float


class PieceHeight(NamedTuple):
    """A piece's height, and the other solids that it stands on or that its shadow may reach."""

    top: float
    is_solid: bool
    neighbours: tuple[Solid, ...] = ()

    @classmethod
    def of(cls, piece: Piece, neighbours: Sequence[Solid] = ()) -> "PieceHeight | None":
        if piece.height is None:
            return None
        return cls(piece.height, piece.is_solid, tuple(neighbours))

    def cliffs(self, region: BaseGeometry) -> BaseGeometry:
        """The lines round the piece where the rise onto it is not free (E3)."""
        lowest = self.top - FREE_STEP - ROUNDING
        if lowest <= 0:
            return shapely.Polygon()
        steps = [each.region.buffer(0.02) for each in self.neighbours if each.top >= lowest]
        return region.buffer(0.04, quad_segs=2).boundary - shapely.union_all([region, *steps])

    def uncovered(self, region: BaseGeometry) -> BaseGeometry:
        """The piece's surroundings, less what taller solids hide."""
        taller = [each.region for each in self.neighbours if each.top > self.top]
        return region.envelope.buffer(1, join_style="mitre") - shapely.union_all(
            [shapely.Polygon(), *taller]
        )

    def shadow(self, region: BaseGeometry) -> list[Paintable]:
        """The piece's shadow, which is shorter where it falls on another solid."""
        strength = 1.0 if self.is_solid else 0.6
        levels = self._lower_levels(region)
        return [
            Fill(_swept(region, share * shadow_offset(rise)) & level, SHADE, opacity * strength)
            for level, rise in levels
            for share, opacity in _PENUMBRA
        ]

    def edges(self, region: BaseGeometry) -> list[Paintable]:
        """A solid's outline: bright towards the sun and dark away from it."""
        if not self.is_solid:
            return []
        step = SUN[:2] * min(0.05 + 0.02 * self.top, 0.12)
        level = [each.region.buffer(0.02) for each in self.neighbours if each.top == self.top]
        whole = shapely.union_all([region, *level])
        return [
            Fill(region - _moved(whole, step), SHADE, 0.55),
            Fill(region - _moved(whole, -step), _SUNLIGHT, 0.6),
            Fill(region - whole.buffer(-0.022), SHADE, 0.6),
        ]

    def _lower_levels(self, region: BaseGeometry) -> list[tuple[BaseGeometry, float]]:
        """Each level round the piece that is below its top, and how far below."""
        rest = region.envelope.buffer(shadow_length(self.top), join_style="mitre") - region
        levels = []
        for top in sorted({each.top for each in self.neighbours}, reverse=True):
            level = shapely.union_all([each.region for each in self.neighbours if each.top == top])
            levels.append((rest & level, self.top - top))
            rest -= level
        return [(level, rise) for level, rise in (*levels, (rest, self.top)) if rise > 0]


def shadow_offset(rise: float) -> Array:
    """From a point that far above a surface to its shadow, in inches."""
    return np.asarray(-SUN[:2] / SUN[2] * _SHADOW_LIMIT * rise / (rise + _HALF_LIMIT_RISE))


def shadow_length(rise: float) -> float:
    return float(np.linalg.norm(shadow_offset(rise)))


def _moved(region: BaseGeometry, by: Array) -> BaseGeometry:
    return shapely.transform(region, lambda points: points + by)


def _swept(region: BaseGeometry, by: Array) -> BaseGeometry:
    """All that a region passes over as it moves."""
    rings = shapely.get_rings(shapely.get_parts(region.simplify(0.01)))
    corners = [shapely.get_coordinates(ring) for ring in rings]
    sides = [np.stack([at[:-1], at[1:], at[1:] + by, at[:-1] + by], 1) for at in corners]
    strips = shapely.convex_hull(shapely.multipoints(np.concatenate(sides)))
    return shapely.union_all([region, *shapely.get_parts(strips)], grid_size=1e-4).buffer(0)
