"""Lighting, colour ramps and noise for painting scenery.

Every picture with transparency in this package has its alpha premultiplied, so that shrinking it
leaves no fringe.
"""

from functools import cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import ArrayLike, NDArray

from game.render.theme import Colour

Array = NDArray[np.floating[Any]]
Rng = np.random.Generator

Ramp = tuple[Colour, ...]
"""One material, from its deepest shade to its brightest light."""

SUN = np.array([-0.5, -0.56, 0.66])
"""Towards the one light: left, up the table, and above it."""
SHADE: Colour = (12, 18, 16)


def ramp_colour(ramp: Ramp, light: ArrayLike) -> Array:
    """The ramp's colour at each amount of light, from 0 to 1, along a new last axis."""
    steps = (np.asarray(light) * 255).astype(int)
    return np.asarray(_shades(ramp).take(steps, axis=0, mode="clip"))


@cache
def _shades(ramp: Ramp) -> Array:
    stops = np.linspace(0, 255, len(ramp))
    channels = [np.interp(range(256), stops, channel) for channel in np.transpose(ramp)]
    return np.stack(channels, -1, dtype=np.float32)


def sunlight(slopes: Array) -> Array:
    """How squarely the sun strikes a dome at points of the unit disc: up to 1."""
    rise = np.sqrt(np.clip(1 - (slopes**2).sum(-1), 0, 1))
    return np.asarray(slopes @ SUN[:2] + rise * SUN[2])


def unit_vectors(angles: ArrayLike) -> Array:
    """Unit vectors at those angles, along a new last axis."""
    return np.stack([np.cos(angles), np.sin(angles)], -1)


def noise(rng: Rng, shape: tuple[int, ...], grain: float, smoothness: float = 1.6) -> Array:
    """Clouds about `grain` cells across, with mean 0 and deviation 1. They tile seamlessly."""
    across, down = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])
    weights = (1 + (across**2 + down**2) * (2 * grain) ** 2) ** (-smoothness / 2)
    weights[0, 0] = 0
    spectrum = np.fft.rfft2(rng.standard_normal(shape)) * weights
    clouds = np.fft.irfft2(spectrum, shape)
    return np.asarray(clouds / (clouds.std() or 1))


def picture_of(colours: ArrayLike, alpha: Array) -> pygame.Surface:
    """A picture from a colour, or one for each pixel, and opacities indexed by x then y."""
    picture = pygame.Surface(alpha.shape, pygame.SRCALPHA)
    alpha = np.clip(alpha, 0, 1)
    pygame.surfarray.pixels3d(picture)[:] = np.clip(colours, 0, 255) * alpha[..., None]
    pygame.surfarray.pixels_alpha(picture)[:] = alpha * 255
    return picture


def transposed(picture: pygame.Surface) -> pygame.Surface:
    """Flipped about the diagonal that runs down from the top left corner."""
    return pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
