"""Draws the wind on the ground: faint arrows for a breeze (V1), and gusts for a gale (L4)."""

from collections.abc import Iterator
from math import degrees

import pygame

from game.geometry import Point
from game.model.stalking import CompassPoint
from game.model.table_state import Table
from game.render.camera import Camera
from game.render.surface_cache import Blit, cached_surface, centred, css, from_svg
from game.render.theme import WHITE, Colour

_ARROW_SPACING, _ARROW_LENGTH = 8, 2.4
_GUST_SPACING, _GUST_LENGTH = 7, 5.5
"""Inches between two, and along one."""
_LONGEST_ARROW, _LONGEST_GUST = 96, 200
"""Pixels."""
_STREAKS = "M-44 0H40M28-9 40 0 28 9M-30-14H8M-38 14H-4"
_GUSTS = (
    "M-47 5C-25 9 0 3 24 1C38 0 38-14 29-14C23-14 22-7 27-6"
    "M-36-3C-22-1-10-3 6-6M-20 13C0 12 20 7 44 9",
    "M-46-4C-24-8-2-1 20 1C33 2 33 14 25 14C20 14 19 9 23 8"
    "M-28-12C-8-13 16-5 46-7M-38 4C-26 2-14 4-2 7",
    "M-18-8C-8-8 0-6 12-7C21-8 21-17 15-17C11-17 10-13 13-12"
    "M-47 2C-20-6 10 6 47-3M-34 9C-18 6-4 10 12 10",
)
_GUST_ICON = "M-42-14H8A13 13 0 1 0-4-31M-42 3H28A13 13 0 1 0 17-16M-42 20H6A11 11 0 1 1-4 35"
_SHADOW = 40, 60, 96
"""Under a gust, so that it shows on snow."""
_LEAVES = (-8, -19, 30, "#d9a441"), (38, 17, -40, "#b8642e"), (-33, 17, 75, "#c9b458")
"""The place, tilt and colour of each leaf that a gust carries."""


def wind_blits(camera: Camera, table: Table) -> Iterator[Blit]:
    """Yields the wind's arrows that are in view."""
    if table.wind is None:
        return
    size = min(max(round(camera.pixels(_ARROW_LENGTH)), 1), _LONGEST_ARROW)
    arrow = wind_arrow(table.wind, size, 0.36)
    for at in _staggered_points(camera, _ARROW_SPACING, _ARROW_LENGTH):
        yield centred(arrow, camera.to_screen(at))


def gale_blits(camera: Camera) -> Iterator[Blit]:
    """Yields a gale's gusts that are in view. They have no heads, as its direction is no rule."""
    size = min(max(round(camera.pixels(_GUST_LENGTH)), 1), _LONGEST_GUST)
    for x, y in _staggered_points(camera, _GUST_SPACING, _GUST_LENGTH):
        variety = int(x // _GUST_SPACING + 2 * (y // _GUST_SPACING)) % len(_GUSTS)
        yield centred(_gust(variety, size), camera.to_screen((x, y + variety - 1)))


@cached_surface(megabytes=1)
def wind_arrow(
    toward: CompassPoint, size: int, opacity: float = 1, stroke: float = 3
) -> pygame.Surface:
    """A streaked arrow, `size` pixels square, that points the way the wind blows."""
    arrow = _lines(_STREAKS, stroke, opacity)
    return from_svg(f'<g transform="rotate({degrees(toward.heading)})">{arrow}</g>', (size, size))


@cached_surface(megabytes=1)
def gale_icon(size: int) -> pygame.Surface:
    """Three curling gusts, `size` pixels square."""
    return from_svg(_lines(_GUST_ICON, 7, 1), (size, size))


@cached_surface(megabytes=2)
def _gust(variety: int, size: int) -> pygame.Surface:
    x, y, tilt, colour = _LEAVES[variety]
    place = f"translate({x} {y}) rotate({tilt})"
    leaf = f'<path d="M-4 0Q0-3.4 4 0Q0 3.4-4 0" transform="{place}" fill="{colour}" opacity=".8"/>'
    shadow = f'<g transform="translate(.5 1)">{_lines(_GUSTS[variety], 1.1, 0.3, _SHADOW)}</g>'
    gust = f'<g transform="rotate(8)">{shadow}{_lines(_GUSTS[variety], 1.1, 0.36)}{leaf}</g>'
    return from_svg(gust, (size, round(size * 0.56)), "-50 -28 100 56")


def _lines(path: str, width: float, opacity: float, colour: Colour = WHITE) -> str:
    look = f'fill="none" stroke="{css(colour)}" stroke-width="{width}" opacity="{opacity}"'
    return f'<path d="{path}" {look}/>'


def _staggered_points(camera: Camera, spacing: int, margin: float) -> Iterator[Point]:
    """Yields points near the view. Every other row is offset, so as not to look like a grid."""
    width, height = map(int, camera.table_size)
    for row, y in enumerate(range(spacing // 2, height, spacing)):
        for x in range(spacing * (1 + 2 * (row % 2)) // 4, width, spacing):
            if camera.shows((x, y), -margin):
                yield x, y
