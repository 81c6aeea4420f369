"""Dashes stamped from small pictures, since a long line of them is slow to draw one by one."""

import math
from collections.abc import Iterable

import pygame
from pygame import Vector2

from game.render.display_list import Target
from game.render.pictures import css, from_svg, kept
from game.render.theme import PLATE, Colour

_DEGREES, _PHASES = 3, 4
"""There is a picture for every so many degrees, and for so many places within a pixel."""


def stamp_dashes(
    surface: Target,
    dashes: Iterable[tuple[Vector2, Vector2]],
    length: float,
    colour: Colour,
    width: float,
    edged: bool,
) -> None:
    """Each dash is its middle and the way that it runs.

    It may slip half a pixel along its line, which no eye notices, but only an eighth across it.
    """
    length = round(length * 2) / 2
    half, blits = math.ceil((length + width) / 2) + 2, []
    for (x, y), (run, rise) in dashes:
        if steep := abs(rise) > abs(run):
            x, y, run, rise = y, x, rise, run
        slope, along = rise / run, round(x)
        across, phase = divmod(round((y + (along - x) * slope) * _PHASES), _PHASES)
        tilt = round(math.degrees(math.atan(slope)) / _DEGREES)
        picture = _dash(steep, tilt, phase, half, length, colour, width, edged)
        corner = along - half, across - half
        blits.append((picture, corner[::-1] if steep else corner))
    surface.fblits(blits)


@kept(megabytes=4)
def _dash(
    steep: bool,
    tilt: int,
    phase: int,
    half: int,
    length: float,
    colour: Colour,
    width: float,
    edged: bool,
) -> pygame.Surface:
    tip, middle = Vector2(length / 2, 0).rotate(tilt * _DEGREES), Vector2(0, phase / _PHASES)
    a, b = (end.yx if steep else end for end in (middle - tip, middle + tip))
    coats = [(PLATE, width + 2), (colour, width)] if edged else [(colour, width)]
    shapes = "".join(
        f'<path d="M{a.x:.2f} {a.y:.2f}L{b.x:.2f} {b.y:.2f}" fill="none" stroke="{css(paint)}" '
        f'stroke-width="{thick}" stroke-linecap="{"round" if thick >= 3 else "butt"}"/>'
        for paint, thick in coats
    )
    return from_svg(shapes, (2 * half, 2 * half), f"{-half} {-half} {2 * half} {2 * half}")
