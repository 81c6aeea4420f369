"""Darkens all of a box but some regions, quickly enough for them to change on every frame."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pygame
import pygame.gfxdraw
import shapely

from game.render.display_list import DrawTarget, draw_custom
from game.render.surface_cache import clipped
from game.render.theme import Colour, Pixel

_DARK, _ALPHA = (10, 10, 22), 140
_OUTER_MARGIN = 4
"""Pixels outside the box, where an edge that is not the regions' own can run unseen."""
_FURTHEST = 2000
"""Pixels outside the box. Every row of a polygon is visited, so a longer one is cut first."""

_Loop = list[tuple[int, int]]


def dim_outside(
    surface: DrawTarget, box: pygame.Rect, loops: Iterable[Sequence[Pixel]], edge: Colour
) -> None:
    """Darkens `box` but for some regions, whose outlines and holes, `loops`, may not cross."""
    with clipped(surface, box):
        draw_custom(surface, box, _darken, tuple(map(tuple, loops)), edge)


def _darken(surface: pygame.Surface, loops: Iterable[Sequence[Pixel]], edge: Colour) -> None:
    if not (box := surface.get_clip()):
        return
    outer = box.inflate(2 * _OUTER_MARGIN, 2 * _OUTER_MARGIN)
    outlines = [outline for loop in loops for outline in _clipped_loops(loop, outer)]
    # One polygon, filled by the even-odd rule, touches only the dark pixels and each only once.
    # It reaches each loop by a level cut from the left, which crosses no row and so leaves no seam.
    dark = [outer.topleft, outer.topright, outer.bottomright, outer.bottomleft]
    for outline in outlines:
        entry = outer.left, outline[0][1]
        dark += [entry, *outline, outline[0], entry]
    pygame.gfxdraw.textured_polygon(surface, dark, _dark_strip(surface.width), 0, 0)
    for outline in outlines:
        pygame.gfxdraw.aapolygon(surface, outline, edge)


def _clipped_loops(loop: Sequence[Pixel], outer: pygame.Rect) -> Iterator[_Loop]:
    parts = [loop]
    xs, ys = zip(*loop, strict=True)
    if max(max(xs), max(ys), -min(xs), -min(ys)) > max(outer.bottomright) + _FURTHEST:
        region = shapely.make_valid(shapely.Polygon(loop), method="structure")
        cut = region & shapely.box(*outer.topleft, *outer.bottomright)
        rings = shapely.get_rings(shapely.get_parts(cut))
        parts = [shapely.get_coordinates(ring).tolist() for ring in rings]
    return ([(int(x), int(y)) for x, y in part] for part in parts if len(part) > 2)


@lru_cache(maxsize=1)
def _dark_strip(width: int) -> pygame.Surface:
    strip = pygame.Surface((width, 1), depth=32)
    strip.fill(_DARK)
    strip.set_alpha(_ALPHA)
    return strip
