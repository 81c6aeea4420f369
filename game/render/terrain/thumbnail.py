"""A small picture of a whole table, painted a little on each frame."""

import math
from collections.abc import Iterator
from itertools import product
from time import perf_counter

import pygame

from game.model.maps import Map
from game.render.terrain.patch_painter import TerrainPainter

_PATCH = 128
_SECONDS_A_FRAME = 0.012
_COARSEST = 12
"""Pixels an inch. Below this it is painted large and shrunk, or small things look too bold."""


class Thumbnail:
    """A map's picture, as large as fits in `size`. `picture` is None until it is finished."""

    def __init__(self, field: Map, size: tuple[int, int]) -> None:
        self.picture: pygame.Surface | None = None
        self._steps = self._paint(field, size)

    def paint(self) -> None:
        """Does one frame's share of the painting."""
        deadline = perf_counter() + _SECONDS_A_FRAME
        all(perf_counter() < deadline for _ in self._steps)

    def _paint(self, field: Map, size: tuple[int, int]) -> Iterator[None]:
        inches = field.terrain.width, field.terrain.height
        scale = min(size[0] / inches[0], size[1] / inches[1])
        painted = max(scale, min(2 * scale, _COARSEST))
        whole = pygame.Surface([math.ceil(side * painted) for side in inches], depth=32)
        painter = TerrainPainter(field.terrain, field.art)
        for corner in product(range(0, whole.width, _PATCH), range(0, whole.height, _PATCH)):
            yield
            patch = pygame.Rect(corner, (_PATCH, _PATCH)).clip(whole.get_rect())
            whole.blit(painter.paint(patch, painted), patch)
        self.picture = pygame.transform.smoothscale(whole, [round(side * scale) for side in inches])
