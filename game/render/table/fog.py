"""Draws fog (L4): mist over the ground, with a clearing as far as one Model sees."""

from functools import lru_cache
from math import hypot

import numpy as np
import pygame

from game.geometry import Circle
from game.model.maps import ScenerySet
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import cached_surface, css, from_svg, grid_cells
from game.render.terrain.lighting import noise
from game.render.theme import WHITE, Colour

_PALE_MIST, _DARK_MIST = (212, 220, 228), (92, 104, 128)
_TILE = 128
"""Pixels a side. Tiles survive a pan, and only those at the clearing's edge are made for it."""
_PATTERN = 8 * _TILE
"""Pixels after which the mist repeats. It keeps its size at any zoom, so a zoom reuses it."""
_MASK_STEP = 4
"""Pixels between the samples of the clearing's edge."""
_OPACITY, _OPACITY_SPREAD = 0.42, 0.075
_THIN_INCHES, _THIN_SHARE = 1.5, 0.4
"""How far thin mist reaches into the clearing, and its share of the full mist at the edge."""


def mist_colour(scenery: ScenerySet, light: Colour) -> Colour:
    """The mist's colour in some daylight. It is dark over snow, where a pale one would not show."""
    by_day = _DARK_MIST if scenery is ScenerySet.SNOW else _PALE_MIST
    red, green, blue = (own * lit // 255 for own, lit in zip(by_day, light, strict=True))
    return red, green, blue


def draw_fog(surface: DrawTarget, camera: Camera, clearing: Circle | None, colour: Colour) -> None:
    """Covers the surface's clip with mist of a colour, but for the clearing."""
    (left, top), thin = camera.origin, camera.pixels(_THIN_INCHES)
    for cell in grid_cells(surface.get_clip().move(-left, -top), _TILE):
        tile = _mist_tile(cell.x % _PATTERN, cell.y % _PATTERN, colour)
        if clearing:
            x, y, radius = map(camera.pixels, (*clearing.centre, clearing.radius))
            x, y = x - cell.centerx, y - cell.centery
            if hypot(abs(x) + _TILE / 2, abs(y) + _TILE / 2) < radius - thin:
                continue
            if hypot(max(abs(x) - _TILE / 2, 0), max(abs(y) - _TILE / 2, 0)) < radius:
                tile = _cleared(tile, x, y, radius, thin)
        surface.blit(tile, cell.move(left, top))


@cached_surface(megabytes=1)
def fog_icon(size: int) -> pygame.Surface:
    """Three bands of mist, `size` pixels square."""
    bands = "".join(
        f"M{x} {y}q10-9 19 0t19 0 19 0 19 0" for x, y in ((-34, -22), (-42, 0), (-34, 22))
    )
    look = f'fill="none" stroke="{css(WHITE)}" stroke-width="7"'
    return from_svg(f'<path d="{bands}" {look}/>', (size, size))


@lru_cache(maxsize=1)
def _mist_pattern(colour: Colour) -> pygame.Surface:
    """Seamless wisps, twice as wide as they are tall."""
    clouds = noise(np.random.default_rng(3), (64, 128), 26, 2.1)
    clouds = np.pad(clouds, (0, 1), "wrap")  # Enlarging runs from the first cell to the last.
    small = pygame.Surface(clouds.shape, pygame.SRCALPHA)
    small.fill(colour)
    pygame.surfarray.pixels_alpha(small)[:] = 255 * np.clip(
        _OPACITY + _OPACITY_SPREAD * clouds, 0, 1
    )
    return pygame.transform.smoothscale(small, (_PATTERN, _PATTERN))


@cached_surface(megabytes=5)
def _mist_tile(left: int, top: int, colour: Colour) -> pygame.Surface:
    return _mist_pattern(colour).subsurface(left, top, _TILE, _TILE).copy()


@cached_surface(megabytes=6)
def _cleared(
    tile: pygame.Surface, x: float, y: float, radius: float, thin: float
) -> pygame.Surface:
    """A tile less a clearing, which is given in pixels from the tile's middle."""
    samples = np.arange(-_TILE / 2, _TILE / 2 + 1, _MASK_STEP)
    beyond = np.hypot(samples[:, None] - x, samples - y) - radius
    share = np.interp(beyond, (-thin - _MASK_STEP, -_MASK_STEP, 0), (0, _THIN_SHARE, 1))
    mask = pygame.Surface(share.shape, pygame.SRCALPHA)
    mask.fill(WHITE)
    pygame.surfarray.pixels_alpha(mask)[:] = 255 * share
    cleared = pygame.transform.smoothscale(mask, tile.size)
    cleared.blit(tile, special_flags=pygame.BLEND_RGBA_MULT)
    return cleared
