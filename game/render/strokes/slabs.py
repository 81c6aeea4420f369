"""Rounded panels and frames."""

import pygame

from game.render.display_list import Target, drawn
from game.render.pictures import blank, css, from_svg, kept
from game.render.theme import Colour


def panel(
    surface: Target,
    rect: pygame.Rect,
    colour: Colour,
    *,
    radius: int = 8,
    border: Colour | None = None,
    border_width: int = 1,
    alpha: int = 255,
) -> None:
    """A rounded rectangle. Its border lies inside `rect`, and is opaque whatever `alpha` is."""
    if rect.width > 0 and rect.height > 0:
        surface.blit(_slab(rect.size, colour, radius, border, border_width, alpha), rect)


def frame(surface: Target, rect: pygame.Rect, colour: Colour, width: int, radius: int = 0) -> None:
    """A hard-edged outline that lies inside `rect`."""
    if radius:
        drawn(surface, rect, pygame.draw.rect, colour, (*rect,), width, radius)
        return
    # As four fills, since it then costs nothing when only what it encloses is repainted.
    level, upright = rect.move_to(height=width), rect.move_to(width=width)
    for side in (
        level,
        upright,
        level.move_to(bottom=rect.bottom),
        upright.move_to(right=rect.right),
    ):
        surface.fill(colour, side.clip(surface.get_clip()))


@kept(megabytes=16)
def _slab(
    size: tuple[int, int],
    colour: Colour,
    radius: int,
    border: Colour | None,
    border_width: int,
    alpha: int,
) -> pygame.Surface:
    """A panel made by stretching the middle of the smallest one, since SVG is slow when large."""
    half = max(radius, border_width) + 1
    width, height = min(size[0], 2 * half + 1), min(size[1], 2 * half + 1)
    smallest = _smallest((width, height), colour, radius, border, border_width, alpha)
    stretched = blank(size)
    for x, wide, to_x, to_wide in _thirds(width, size[0]):
        for y, tall, to_y, to_tall in _thirds(height, size[1]):
            part = pygame.transform.scale(smallest.subsurface(x, y, wide, tall), (to_wide, to_tall))
            stretched.blit(part, (to_x, to_y), special_flags=pygame.BLEND_RGBA_MAX)
    return stretched


@kept(megabytes=1)
def _smallest(
    size: tuple[int, int],
    colour: Colour,
    radius: int,
    border: Colour | None,
    border_width: int,
    alpha: int,
) -> pygame.Surface:
    (width, height), inset = size, border_width / 2 if border else 0
    edge = f'stroke="{css(border)}" stroke-width="{border_width}"' if border else ""
    return from_svg(
        f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" '
        f'rx="{max(0, min(radius, width / 2, height / 2) - inset)}" fill="{css(colour)}" '
        f'fill-opacity="{alpha / 255:.3f}" {edge}/>',
        size,
        f"0 0 {width} {height}",
    )


def _thirds(length: int, stretched: int) -> list[tuple[int, int, int, int]]:
    """Start and length of two ends and a middle, before and after the middle is stretched."""
    if length == stretched:
        return [(0, length, 0, length)]
    end = length // 2
    return [
        (0, end, 0, end),
        (end, 1, end, stretched - 2 * end),
        (end + 1, end, stretched - end, end),
    ]
