"""A heat map over a table. Each band is lighter than the last, so it reads without its colours."""

from collections.abc import Mapping

import numpy as np
import pygame
from numpy.typing import NDArray

from game.geometry import Point
from game.render.surface_cache import blank
from game.render.text import write
from game.render.theme import INK_DIM, Colour

_RAMP: tuple[Colour, ...] = (
    (74, 22, 110),
    (150, 36, 112),
    (214, 66, 70),
    (246, 134, 30),
    (250, 206, 70),
    (255, 250, 206),
)
_BANDS = 8
_BLUR = 1 / 56
"""How far a kill is spread, as a share of the table's longer side."""
_FAINTEST = 0.04
"""Below this share of the peak, the table is left bare."""
_DIMMING = 185, 185, 192

DensityGrid = NDArray[np.float64]


def density(
    kills: Mapping[Point, int], table: tuple[float, float], size: tuple[int, int]
) -> DensityGrid:
    """Kills to the square inch at each pixel of a picture of the table, by x and then y."""
    if not kills:
        return np.zeros(size)
    blur = max(table) * _BLUR
    axes = np.array(list(kills)).T
    (xs, columns), (ys, rows) = (np.unique(axis, return_inverse=True) for axis in axes)
    grid = np.zeros((len(xs), len(ys)))
    grid[columns, rows] = list(kills.values())

    def bells(axis: int, spots: DensityGrid) -> DensityGrid:
        """Each has an area of 1 on the table, so that a kill at the edge counts in full."""
        pixel = table[axis] / size[axis]
        away = (np.arange(size[axis])[:, None] + 0.5) * pixel - spots.clip(0, table[axis])
        bell: DensityGrid = np.exp(-((away / blur) ** 2) / 2)
        return np.asarray(bell / (bell.sum(axis=0) * pixel))

    return bells(0, xs) @ grid @ bells(1, ys).T


def draw_heat(surface: pygame.Surface, rect: pygame.Rect, field: DensityGrid) -> None:
    """Dims the table that is drawn there, and lays bands on it up to the field's own peak."""
    surface.fill(_DIMMING, rect, pygame.BLEND_RGB_MULT)
    if field.any():
        surface.blit(pygame.transform.smoothscale(_bands(field / field.max()), rect.size), rect)


def draw_legend(
    surface: pygame.Surface, bar: pygame.Rect, peak: float, ground: pygame.Surface
) -> None:
    """The bands in a bar, over the colour of the ground, with their values below it."""
    surface.fill(pygame.transform.average_color(ground)[:3], bar)
    draw_heat(surface, bar, np.linspace(0, 1, bar.width)[:, None].repeat(bar.height, axis=1))
    for edge in range(0, _BANDS + 1, 2):
        value = np.format_float_positional(peak * edge / _BANDS, 2, fractional=False, trim="-")
        at = bar.left + bar.width * edge / _BANDS, bar.bottom + 5
        write(surface, value, at, 14, INK_DIM, anchor="midtop")


def _bands(shares: DensityGrid) -> pygame.Surface:
    """The bands as a picture. The lower ones are nearly clear, so the terrain shows through."""
    level = np.floor(shares * _BANDS).clip(0, _BANDS - 1) / (_BANDS - 1)
    picture, stops = blank((shares.shape[0], shares.shape[1])), np.linspace(0, 1, len(_RAMP))
    channels = [np.interp(level, stops, channel) for channel in zip(*_RAMP, strict=True)]
    pygame.surfarray.pixels3d(picture)[:] = np.dstack(channels)
    pygame.surfarray.pixels_alpha(picture)[:] = np.where(shares < _FAINTEST, 0, 85 + 140 * level)
    return picture
