"""Draws the wind (V1) as faint arrows on the ground."""

from collections.abc import Iterator
from math import degrees

import pygame

from game.model.stalking import CompassPoint
from game.model.table_state import Table
from game.render.camera import Camera
from game.render.surface_cache import cached_surface, css, from_svg
from game.render.table.model_sprites import Blit, centred
from game.render.theme import WHITE

_SPACING, _LENGTH = 8, 2.4
"""Inches between two arrows, and along one."""
_MAX_LENGTH = 96
"""Pixels."""
_STREAKS = "M-44 0H40M28-9 40 0 28 9M-30-14H8M-38 14H-4"


def wind_blits(camera: Camera, table: Table) -> Iterator[Blit]:
    """Yields the arrows in view. Every other row is offset, so that they do not read as a grid."""
    if table.wind is None:
        return
    arrow = wind_arrow(table.wind, min(max(round(camera.pixels(_LENGTH)), 1), _MAX_LENGTH), 0.36)
    for row, y in enumerate(range(_SPACING // 2, int(table.terrain.height), _SPACING)):
        for x in range(_SPACING // 4 * (1 + 2 * (row % 2)), int(table.terrain.width), _SPACING):
            if camera.shows((x, y), -_LENGTH):
                yield centred(arrow, camera.to_screen((x, y)))


@cached_surface(megabytes=1)
def wind_arrow(
    toward: CompassPoint, size: int, opacity: float = 1, stroke: float = 3
) -> pygame.Surface:
    """A streaked arrow, `size` pixels square, that points the way the wind blows."""
    look = f'fill="none" stroke="{css(WHITE)}" stroke-width="{stroke}" stroke-linecap="round"'
    turn = f'transform="rotate({degrees(toward.heading)})"'
    return from_svg(f'<path d="{_STREAKS}" {look} opacity="{opacity}" {turn}/>', (size, size))
