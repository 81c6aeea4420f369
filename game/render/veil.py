"""Darkens all of a box but some regions, quickly enough for them to change on every frame."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import pygame
import pygame.gfxdraw
import shapely

from game.render.display_list import Target, drawn
from game.render.pictures import clipped
from game.render.theme import Colour, Pixel

_DARK, _ALPHA = (10, 10, 22), 140
_SPILL = 4
"""Pixels outside the box, where an edge that is not the regions' own can run unseen."""
_FURTHEST = 2000
"""Pixels outside the box. Every row of a polygon is visited, so a longer one is cut first."""

_Loop = list[tuple[int, int]]


def veil(surface: Target, box: pygame.Rect, loops: Iterable[Sequence[Pixel]], edge: Colour) -> None:
    """`loops` are the regions' outlines and holes, in any order. None may cross another."""
    with clipped(surface, box):
        drawn(surface, box, _darken, tuple(map(tuple, loops)), edge)


def _darken(surface: pygame.Surface, loops: Iterable[Sequence[Pixel]], edge: Colour) -> None:
    if not (box := surface.get_clip()):
        return
    frame = box.inflate(2 * _SPILL, 2 * _SPILL)
    rims = [rim for loop in loops for rim in _near(loop, frame)]
    # One polygon, filled by the even-odd rule, touches only the dark pixels and each only once.
    # It reaches each loop by a level cut from the left, which crosses no row and so leaves no seam.
    dark = [frame.topleft, frame.topright, frame.bottomright, frame.bottomleft]
    for rim in rims:
        door = frame.left, rim[0][1]
        dark += [door, *rim, rim[0], door]
    pygame.gfxdraw.textured_polygon(surface, dark, _film(surface.width), 0, 0)
    for rim in rims:
        pygame.gfxdraw.aapolygon(surface, rim, edge)


def _near(loop: Sequence[Pixel], frame: pygame.Rect) -> Iterator[_Loop]:
    parts = [loop]
    xs, ys = zip(*loop, strict=True)
    if max(max(xs), max(ys), -min(xs), -min(ys)) > max(frame.bottomright) + _FURTHEST:
        region = shapely.make_valid(shapely.Polygon(loop), method="structure")
        cut = region & shapely.box(*frame.topleft, *frame.bottomright)
        rings = shapely.get_rings(shapely.get_parts(cut))
        parts = [shapely.get_coordinates(ring).tolist() for ring in rings]
    return ([(int(x), int(y)) for x, y in part] for part in parts if len(part) > 2)


@lru_cache(maxsize=1)
def _film(width: int) -> pygame.Surface:
    film = pygame.Surface((width, 1), depth=32)
    film.fill(_DARK)
    film.set_alpha(_ALPHA)
    return film
