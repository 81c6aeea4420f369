"""Turns flat drawings into figures that look moulded, painted and lit from the upper left.

Each part of a drawing is puffed up from its outline, and darkens what lies under its edge, as a
painter's wash would. That is done once. The light is added afterwards for each heading, so it
falls the same way on every Model however the Model is turned.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.sprites.svg_art import drawing_parts
from game.render.surface_cache import blank, blit_centred, cached_surface, from_svg
from game.render.theme import Colour

_Field = NDArray[np.float32]

_VIEW = "-75 -75 150 150"
_SPAN = 1.5  # of a drawing, in bases
_HEADINGS = 48
_COARSE, _FINE = 144, 300  # pixels across a relief, for normal play and for close up
_TO_THE_LIGHT = math.radians(-135)
_WASH = (18, 12, 10)


class _Relief(NamedTuple):
    """Arrays indexed [x, y], after the channel or axis where there is one."""

    paint: _Field  # red, green and blue, multiplied by cover
    cover: _Field
    slope: _Field  # the x and y of the surface's normal
    height: _Field  # in parts piled up


def sprite_size(diameter: int) -> int:
    """The side of the picture that holds a figure on a base of `diameter`. It is even."""
    return 2 * math.ceil(diameter * _SPAN / 2)


def relief_sprite(
    drawings: tuple[str, ...], colour: Colour, diameter: int, heading: float = -math.pi / 2
) -> pygame.Surface:
    """A new picture of `drawings` piled up in order, with their shadow, for a base's `diameter`."""
    side = sprite_size(diameter)
    detail = _COARSE if side <= 108 else _FINE
    step = round((heading + math.pi / 2) / math.tau * _HEADINGS) % _HEADINGS
    picture = pygame.transform.smoothscale(_lit(drawings, colour, detail, step), (side, side))
    if detail == _COARSE:
        _sharpen(picture)
    return picture


def _sharpen(picture: pygame.Surface) -> None:
    """Give back the contrast that shrinking averaged away."""
    pixels = pygame.surfarray.pixels3d(picture)
    flat = pixels.astype(np.int16)
    middle = flat[1:-1, 1:-1]
    around = flat[:-2, 1:-1] + flat[2:, 1:-1] + flat[1:-1, :-2] + flat[1:-1, 2:]
    pixels[1:-1, 1:-1] = np.clip(middle + (4 * middle - around) // 8, 0, 255)


@cached_surface(megabytes=16)
def _lit(drawings: tuple[str, ...], colour: Colour, side: int, step: int) -> pygame.Surface:
    relief = _RELIEFS[side](drawings, colour, side)
    turn = math.tau * step / _HEADINGS
    x, y = math.cos(_TO_THE_LIGHT - turn), math.sin(_TO_THE_LIGHT - turn)
    facing = relief.slope[0] * x + relief.slope[1] * y
    reach = side / 50
    sunward = np.roll(relief.height, (-round(x * reach), -round(y * reach)), (0, 1))
    sunlit = 1 - 0.26 * np.clip(sunward - relief.height - 0.3, 0, 1)
    highlight = 55 * np.clip(facing, 0, 1) ** 2 * relief.cover
    shaded = (relief.paint * (1.03 + 0.45 * facing) + highlight) * sunlit

    figure = blank((side, side))
    straight = shaded / np.maximum(relief.cover, 1e-3)
    pygame.surfarray.pixels3d(figure)[...] = np.moveaxis(np.clip(straight, 0, 255), 0, -1)
    pygame.surfarray.pixels_alpha(figure)[...] = relief.cover * 255
    figure = pygame.transform.rotozoom(figure, -math.degrees(turn), 1)

    shadow = pygame.transform.smoothscale(figure, (30, 30))
    shadow.fill((0, 0, 0, 130), special_flags=pygame.BLEND_RGBA_MULT)
    picture = blank((side, side))
    blurred = pygame.transform.smoothscale(shadow, figure.size)
    blit_centred(picture, blurred, (side * 0.535, side * 0.54))
    blit_centred(picture, figure, (side / 2, side / 2))
    return picture


def _relief(drawings: tuple[str, ...], colour: Colour, side: int) -> _Relief:
    unit = side / 150
    whole = _Relief(*(np.zeros((*depth, side, side), np.float32) for depth in ((3,), (), (2,), ())))
    for part in (part for drawing in drawings for part in drawing_parts(drawing, colour)):
        picture = from_svg(part, (side, side), _VIEW)
        box = picture.get_bounding_rect().inflate(12 * unit, 12 * unit).clip(picture.get_rect())
        under = (field[..., box.left : box.right, box.top : box.bottom] for field in whole)
        _add_part(picture.subsurface(box), _Relief(*under), unit, flat='class="flat"' in part)
    return whole


_RELIEFS = {_COARSE: lru_cache(24)(_relief), _FINE: lru_cache(10)(_relief)}  # 14 and 25 MB


def _add_part(part: pygame.Surface, under: _Relief, unit: float, *, flat: bool) -> None:
    """Add one part to the relief `under` it. A `unit` is a hundredth of the base, in pixels."""
    paint = np.moveaxis(pygame.surfarray.array3d(part), -1, 0).astype(np.float32)
    cover = np.divide(pygame.surfarray.array_alpha(part), 255, dtype=np.float32)
    if not flat:
        _raise_dome(cover, under, unit)
    under.paint[...] += (paint - under.paint) * cover
    under.cover[...] += (1 - under.cover) * cover


def _raise_dome(cover: _Field, under: _Relief, unit: float) -> None:
    """Raise a dome over `cover`, with a dark wash round its foot."""
    # Area over perimeter is half the radius of a ball: blurred by that, an outline is a dome.
    perimeter = float(np.hypot(*np.gradient(cover)).sum())
    girth = max(1.0, float(cover.sum()) / max(perimeter, 1))
    slope = np.array(np.gradient(_blurred(cover, girth))) * (-2.6 * girth)

    wash = np.clip(1.25 * _blurred(cover, 1.6 * unit), 0, 0.8)
    under.paint[...] += (np.reshape(_WASH, (3, 1, 1)) - under.paint) * wash
    under.cover[...] += (1 - under.cover) * wash
    under.slope[...] += (slope - under.slope) * cover
    under.height[...] += cover


def _blurred(field: _Field, spread: float) -> _Field:
    """Nearly a Gaussian blur: a moving average, twice along each axis."""
    reach = max(1, round(1.22 * spread - 0.5))
    window = 2 * reach + 1
    for _ in range(2):
        padded = np.zeros((field.shape[0] + 2 * window, field.shape[1]), np.float32)
        padded[window + 1 : -window + 1] = field
        for _ in range(2):
            running = padded.cumsum(axis=0)
            padded = (running[window:] - running[:-window]) / window
        field = padded.T
    return field
