"""A small picture of a whole table, painted a little on each frame."""

import math
from functools import partial
from itertools import product

import pygame

from game.geometry import Terrain
from game.model.maps import Map, MapArt
from game.render.terrain.patch_painter import TerrainPainter
from game.scheduler import AwaitedWork, time_slice
from game.timeslice import Pausable, may_pause

_PATCH = 128
_COARSEST = 12
"""Pixels an inch. Below this it is painted large and shrunk, or small things look too bold."""


class Thumbnail:
    """A map's picture, as large as fits in `size`. `picture` is None until it is finished."""

    def __init__(self, field: Map, size: tuple[int, int]) -> None:
        self.picture: pygame.Surface | None = None
        self._work = Pausable(partial(paint_thumbnail, field.terrain, field.art, size))

    def paint(self) -> None:
        """Does one frame's share of the painting."""
        if self._work.run(time_slice(AwaitedWork.THUMBNAIL)):
            self.picture = self._work.answer


def paint_thumbnail(terrain: Terrain, art: MapArt, size: tuple[int, int]) -> pygame.Surface:
    """Returns a picture of the whole table, as large as fits in `size`."""
    inches = terrain.width, terrain.height
    scale = min(size[0] / inches[0], size[1] / inches[1])
    painted = max(scale, min(2 * scale, _COARSEST))
    whole = pygame.Surface([math.ceil(side * painted) for side in inches], depth=32)
    painter = TerrainPainter(terrain, art)
    for corner in product(range(0, whole.width, _PATCH), range(0, whole.height, _PATCH)):
        may_pause()
        patch = pygame.Rect(corner, (_PATCH, _PATCH)).clip(whole.get_rect())
        whole.blit(painter.paint(patch, painted), patch)
    return pygame.transform.smoothscale(whole, [round(side * scale) for side in inches])
