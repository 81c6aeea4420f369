"""The table's wooden rim, which is also its ruler."""

import math
from functools import cache, lru_cache

import numpy as np
import pygame

from game.records.units import Unit, display_unit
from game.render import theme
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.surface_cache import clipped
from game.render.terrain.lighting import SHADE, Array, noise, picture_of, ramp_colour, transposed

_WIDTH = 22
_WALNUT = ((48, 31, 21), (80, 53, 33), (108, 75, 47))
_INLAY = (226, 204, 160)
_PLANK = 1024
_STEPS: dict[Unit, tuple[tuple[float, ...], tuple[float, ...]]] = {
    Unit.INCHES: ((1, 2, 3, 6, 12, 24), (0.25, 0.5, 1, 3, 6)),
    Unit.CENTIMETRES: ((1, 5, 10, 20, 50, 100), (0.5, 1, 5, 10)),
}
"""The steps that there may be between numbers, and between ticks."""


def draw_rim(surface: DrawTarget, camera: Camera, ui_scale: float) -> None:
    """Frame the table. The top and left rails stay in view when their edges have left it."""
    inside, width = _opening(camera, ui_scale)
    for upright in (False, True):
        for far in (True, False):
            _draw_rail(surface, camera, inside, width, upright, far)
    for x in (inside.left - width, inside.right):
        for y in (inside.top - width, inside.bottom):
            surface.blit(_corner(width), (x, y))


def rim_rects(camera: Camera, ui_scale: float) -> list[pygame.Rect]:
    """The four rectangles in which `draw_rim` draws."""
    inside, width = _opening(camera, ui_scale)
    outer = inside.inflate(2 * width, 2 * width)
    level, upright = outer.move_to(height=width), outer.move_to(width=width)
    return [level, upright, level.move_to(top=inside.bottom), upright.move_to(left=inside.right)]


def _opening(camera: Camera, ui_scale: float) -> tuple[pygame.Rect, int]:
    """The rectangle inside the rim, and the rim's width."""
    width = max(4, round(_WIDTH * ui_scale))
    table, view = camera.table_rect, camera.viewport
    left, top = max(table.left, view.left + width), max(table.top, view.top + width)
    return pygame.Rect(left, top, table.right - left, table.bottom - top), width


def _draw_rail(
    surface: DrawTarget,
    camera: Camera,
    inside: pygame.Rect,
    width: int,
    upright: bool,
    far: bool,
) -> None:
    """One side: `far` is the bottom or the right. Places are (along, across) until turned."""
    along, across = (1, 0) if upright else (0, 1)
    view = camera.viewport

    def turned(first: int, second: int) -> tuple[int, int]:
        return (second, first) if upright else (first, second)

    start = inside.topleft[along]
    end = min(inside.bottomright[along], view.bottomright[along])
    side = inside.bottomright[across] if far else inside.topleft[across] - width
    if side >= view.bottomright[across] or end <= start:
        return
    zero = camera.origin[along]
    # In whole planks, and cut to length as it is drawn, so that a pan seldom needs a new one.
    first, last = start - zero - (start - zero) % _PLANK, end - zero + (zero - end) % _PLANK
    last = min(last, inside.bottomright[along] - zero)
    rail = _rail(first, last, camera.scale, display_unit(), width, upright, far)
    with clipped(surface, pygame.Rect(turned(start, side), turned(end - start, width))):
        surface.blit(rail, turned(zero + first, side))
    if not far:
        surface.blit(_shadow(end - start, width // 2, upright), turned(start, side + width))


@lru_cache(maxsize=8)
def _rail(
    start: int, end: int, scale: float, unit: Unit, width: int, upright: bool, far: bool
) -> pygame.Surface:
    """The stretch between two distances from the table's corner, in pixels. A plank begins it."""
    rail = pygame.Surface((end - start, width), depth=32)
    for x in range(0, rail.width, _PLANK):
        rail.blit(_plank(width), (x, 0))
    scale, (numbered, ticked) = scale / unit.per_inch, _STEPS[unit]
    every = next((step for step in numbered if step * scale >= 2.6 * width), numbered[-1])
    finest = next((step for step in ticked if step * scale >= 0.36 * width), ticked[-1])
    thickness = max(1, width // 20)
    numbers = []
    for count in range(math.ceil(start / scale / finest), math.ceil(end / scale / finest)):
        mark = count * finest
        x = round(mark * scale) - start
        share = 0.08 if mark % 1 else 0.15 if mark % every else 0.22
        length = round(width * share) + 1
        colour = _tick_colour(share)
        rail.fill(colour, (x - thickness // 2, 0 if far else width - length, thickness, length))
        if mark % every == 0 and 0.3 * width < x < rail.width - 0.3 * width:
            numbers.append((round(mark), x))
    if upright:
        rail = transposed(rail)
    middle = width * (0.62 if far else 0.37)
    for mark, x in numbers:
        label = _number(mark, round(width * (0.38 if upright and mark > 99 else 0.5)))
        rail.blit(label, label.get_rect(center=(middle, x) if upright else (x, middle)))
    return rail


@cache
def _tick_colour(share: float) -> theme.Colour:
    """The colour of a tick that crosses this share of the rim. A longer one is brighter."""
    return theme.mix(_WALNUT[1], _INLAY, min(1, 0.25 + 3.5 * share))


@lru_cache(maxsize=256)
def _number(mark: int, size: int) -> pygame.Surface:
    return theme.font(size, bold=True).render(str(mark), True, _INLAY)


@lru_cache(maxsize=2)
def _plank(width: int) -> pygame.Surface:
    """Long grain, with a bevel that catches the light."""
    light = 0.52 + 0.13 * _grain()[:, np.arange(width) % _grain().shape[1]]
    light += np.linspace(0.1, -0.1, width)
    bevel = max(1, width // 16)
    light[:, :bevel] += 0.45
    light[:, -bevel:] -= 0.5
    return pygame.surfarray.make_surface(ramp_colour(_WALNUT, light).astype(np.uint8))


@cache
def _grain() -> Array:
    coarse = noise(np.random.default_rng(3), (32, 64), 3, 1.1)
    along = np.arange(_PLANK) * len(coarse) / _PLANK
    fibres = [np.interp(along, range(len(coarse)), row, period=len(coarse)) for row in coarse.T]
    return np.transpose(fibres)


@lru_cache(maxsize=2)
def _corner(width: int) -> pygame.Surface:
    """A block with a brass stud."""
    block = pygame.Surface((width, width), depth=32)
    block.fill(_WALNUT[0])
    block.fill(theme.mix(_WALNUT[0], _WALNUT[1], 0.6), block.get_rect().inflate(-2, -2))
    for colour, radius, lift in (
        ((30, 21, 15), 0.22, -0.03),
        ((150, 116, 58), 0.18, 0.0),
        ((222, 190, 120), 0.07, 0.05),
    ):
        middle = width * (0.5 - lift) - 0.5
        pygame.draw.aacircle(block, colour, (middle, middle), width * radius)
    return block


@lru_cache(maxsize=4)
def _shadow(length: int, depth: int, upright: bool) -> pygame.Surface:
    """What the top or left rail casts on the table."""
    edge = picture_of(SHADE, 0.5 * np.linspace(1, 0, depth)[None] ** 2)
    strip = pygame.transform.scale(edge, (length, depth))
    return transposed(strip) if upright else strip
