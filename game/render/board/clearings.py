"""Where canopies fade, so that the Models under them can be seen."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from game.geometry import Circle, Piece
from game.render.board.landscape import Landscape
from game.render.board.mosaic import Mosaic, stretch
from game.render.camera import Camera
from game.render.display_list import Target

_REACH = 0.95
"""How far beyond a base the leaves begin to thin, in inches."""


class _Glade(NamedTuple):
    """A soft-edged picture of what is under the leaves."""

    picture: pygame.Surface
    corner: tuple[int, int]
    scale: float

    def box(self, camera: Camera) -> pygame.Rect:
        return self.picture.get_rect(topleft=self.corner).move(camera.origin)


class Clearings:
    """A Model that stands still keeps its glade from frame to frame."""

    def __init__(self, landscape: Landscape, mosaic: Mosaic, patient: bool) -> None:
        self.settled = True
        self._patient = patient
        self._glade_round = lru_cache(1024)(partial(_glade_round, landscape))
        self._mosaic = mosaic
        self._glades: dict[tuple[Circle, tuple[Piece, ...]], _Glade] = {}

    def follow(self, camera: Camera, bases: Sequence[Circle], areas: Sequence[Piece]) -> None:
        """Opens and closes glades to suit the bases."""
        earlier, self._glades = self._glades, {}
        # After a zoom the old glades are stretched, and made afresh one a frame.
        spare = self._mosaic.settled
        for base in dict.fromkeys(bases):
            circle = self._glade_round(base)
            if not (circle and camera.shows(circle.centre, -circle.radius)):
                continue
            key = circle, tuple(areas)
            glade = earlier.get(key)
            if glade is None:
                if self._patient or self._mosaic.resting or self._mosaic.settled:
                    glade = self._open(circle, camera.scale)
            elif glade.scale != camera.scale and (spare or self._patient):
                glade, spare = self._open(circle, camera.scale), False
            if glade is not None:
                self._glades[key] = glade
        self.settled = all(glade.scale == camera.scale for glade in self._glades.values())

    def paint_ahead(self, camera: Camera, bases: Sequence[Circle]) -> None:
        """The ground under the glades that are within half a view of this one."""
        nearby = min(camera.viewport.size) / 2 / camera.scale
        for circle in filter(None, map(self._glade_round, bases)):
            if camera.shows(circle.centre, -nearby) and not camera.shows(circle.centre):
                self._open(circle, camera.scale)

    def draw(self, surface: Target, camera: Camera) -> None:
        for glade in self._glades.values():
            if glade.scale == camera.scale:
                surface.blit(glade.picture, glade.box(camera))
            else:
                stretch(surface, camera, *glade)

    def _open(self, circle: Circle, scale: float) -> _Glade:
        (x, y), radius = circle.centre, circle.radius
        side = max(1, round(2 * radius * scale))
        rect = pygame.Rect(round((x - radius) * scale), round((y - radius) * scale), side, side)
        picture = self._mosaic.bare_patch(rect, scale)
        picture.blit(_fade(side), special_flags=pygame.BLEND_RGBA_MULT)
        return _Glade(picture, rect.topleft, scale)


def _glade_round(landscape: Landscape, base: Circle) -> Circle | None:
    circle = Circle(base.centre, base.radius + _REACH)
    return circle if landscape.under_canopy(circle) else None


@lru_cache(maxsize=4)
def _fade(side: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_small_fade(), (side, side))


@cache
def _small_fade() -> pygame.Surface:
    """White, and nearly opaque until halfway out: a ghost of the leaves remains."""
    out = np.linalg.norm(np.mgrid[-1:1:64j, -1:1:64j], axis=0)
    share = np.clip((1 - out) / 0.48, 0, 1)
    fade = pygame.Surface(out.shape, pygame.SRCALPHA)
    fade.fill("white")
    pygame.surfarray.pixels_alpha(fade)[:] = 228 * share**2 * (3 - 2 * share)
    return fade
