"""Fades tree canopies round Models, so that the Models under them can be seen."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

import numpy as np
import pygame

from game.geometry import Circle, Piece
from game.render.camera import Camera
from game.render.display_list import DrawTarget
from game.render.terrain.chunk_cache import ChunkCache, draw_stretched
from game.render.terrain.patch_painter import TerrainPainter

_REACH = 0.95
"""How far beyond a base the leaves begin to thin, in inches."""


class _Cutout(NamedTuple):
    """A soft-edged picture of what is under the leaves."""

    picture: pygame.Surface
    corner: tuple[int, int]
    scale: float

    def box(self, camera: Camera) -> pygame.Rect:
        return self.picture.get_rect(topleft=self.corner).move(camera.origin)


class CanopyFade:
    """Draws a cutout in the canopy round each base. One that stands still stays cached."""

    def __init__(self, painter: TerrainPainter, chunks: ChunkCache, synchronous: bool) -> None:
        self.settled = True
        self._synchronous = synchronous
        self._cutout_circle = lru_cache(1024)(partial(_cutout_circle, painter))
        self._chunks = chunks
        self._cutouts: dict[tuple[Circle, tuple[Piece, ...]], _Cutout] = {}

    def update(self, camera: Camera, bases: Sequence[Circle], areas: Sequence[Piece]) -> None:
        """Adds and removes cutouts to match the bases."""
        earlier, self._cutouts = self._cutouts, {}
        # After a zoom the old cutouts are stretched, and made afresh one a frame.
        spare = self._chunks.settled
        for base in dict.fromkeys(bases):
            circle = self._cutout_circle(base)
            if not (circle and camera.shows(circle.centre, -circle.radius)):
                continue
            key = circle, tuple(areas)
            cutout = earlier.get(key)
            if cutout is None:
                if self._synchronous or self._chunks.scale_stable or self._chunks.settled:
                    cutout = self._make_cutout(circle, camera.scale)
            elif cutout.scale != camera.scale and (spare or self._synchronous):
                cutout, spare = self._make_cutout(circle, camera.scale), False
            if cutout is not None:
                self._cutouts[key] = cutout
        self.settled = all(cutout.scale == camera.scale for cutout in self._cutouts.values())

    def prewarm(self, camera: Camera, bases: Sequence[Circle]) -> None:
        """Caches the ground under the cutouts that are within half a viewport of the view."""
        nearby = min(camera.viewport.size) / 2 / camera.scale
        for circle in filter(None, map(self._cutout_circle, bases)):
            if camera.shows(circle.centre, -nearby) and not camera.shows(circle.centre):
                self._make_cutout(circle, camera.scale)

    def draw(self, surface: DrawTarget, camera: Camera) -> None:
        for cutout in self._cutouts.values():
            if cutout.scale == camera.scale:
                surface.blit(cutout.picture, cutout.box(camera))
            else:
                draw_stretched(surface, camera, *cutout)

    def _make_cutout(self, circle: Circle, scale: float) -> _Cutout:
        (x, y), radius = circle.centre, circle.radius
        side = max(1, round(2 * radius * scale))
        rect = pygame.Rect(round((x - radius) * scale), round((y - radius) * scale), side, side)
        picture = self._chunks.patch_without_canopies(rect, scale)
        picture.blit(_fade(side), special_flags=pygame.BLEND_RGBA_MULT)
        return _Cutout(picture, rect.topleft, scale)


def _cutout_circle(painter: TerrainPainter, base: Circle) -> Circle | None:
    circle = Circle(base.centre, base.radius + _REACH)
    return circle if painter.under_canopy(circle) else None


@lru_cache(maxsize=4)
def _fade(side: int) -> pygame.Surface:
    return pygame.transform.smoothscale(_small_fade(), (side, side))


@cache
def _small_fade() -> pygame.Surface:
    """The cutout's mask: white, and nearly opaque until halfway out, so the leaves show faintly."""
    out = np.linalg.norm(np.mgrid[-1:1:64j, -1:1:64j], axis=0)
    share = np.clip((1 - out) / 0.48, 0, 1)
    fade = pygame.Surface(out.shape, pygame.SRCALPHA)
    fade.fill("white")
    pygame.surfarray.pixels_alpha(fade)[:] = 228 * share**2 * (3 - 2 * share)
    return fade
