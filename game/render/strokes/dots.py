"""The pictures of small discs and rings. Each is shared."""

import math

import pygame

from game.render.pictures import css, from_svg, kept
from game.render.theme import PLATE, Colour


def dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    """The shared picture of a small `disc`."""
    return exact_dot(round(radius * 4) / 4, colour, alpha)


def _round_picture(shapes: str, radius: float) -> pygame.Surface:
    half = math.ceil(radius) + 1
    return from_svg(shapes, (2 * half, 2 * half), f"{-half} {-half} {2 * half} {2 * half}")


@kept(megabytes=4)
def hoop(radius: float, colour: Colour, width: float, dashes: int, edged: bool) -> pygame.Surface:
    pattern = f'stroke-dasharray="{math.pi * radius / dashes:.3f}"' if dashes else ""
    coats = [(PLATE, width + 2), (colour, width)] if edged else [(colour, width)]
    shapes = "".join(
        f'<circle r="{radius}" fill="none" stroke="{css(paint)}" stroke-width="{thick}" {pattern}/>'
        for paint, thick in coats
    )
    return _round_picture(shapes, radius + width / 2 + 1)


@kept(megabytes=4)
def exact_dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    shapes = f'<circle r="{radius}" fill="{css(colour)}" opacity="{alpha / 255:.3f}"/>'
    return _round_picture(shapes, radius)
