"""The ground under the terrain: a map's own art, or a meadow where it has none."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pygame

from game.model.maps import MapArt, Stamp
from game.render.board.canvas import Canvas
from game.render.board.marks import Decal
from game.render.board.pigment import headings, transposed
from game.render.board.turf import GRASS, meadow


class Ground:
    """Art that cannot be read is left out."""

    def __init__(self, art: MapArt, width: float, height: float) -> None:
        self._decals = list(_decals(art.stamps))
        self.has_art = bool(self._decals)
        if not self._decals and art.background is None:
            self._decals = meadow(width, height)
        self._colour = art.background or GRASS[2]
        centres = np.array([decal.centre for decal in self._decals]).reshape(-1, 2)
        sizes = np.array([decal.size for decal in self._decals]).reshape(-1, 2)
        turns = np.abs(headings(np.radians([decal.rotation for decal in self._decals])))
        reaches = (sizes * turns[:, :1] + sizes[:, ::-1] * turns[:, 1:]) / 2
        self._lows, self._highs = centres - reaches, centres + reaches

    def paint(self, canvas: Canvas) -> None:
        canvas.surface.fill(self._colour)
        seen = (self._highs > canvas.bounds[:2]) & (self._lows < canvas.bounds[2:])
        for index in np.flatnonzero(seen.all(1)).tolist():
            self._decals[index].paint(canvas)


def _decals(stamps: tuple[Stamp, ...]) -> Iterator[Decal]:
    """Stamps that differ only in their place share one picture."""
    read = cache(_read)
    pictures: dict[object, pygame.Surface] = {}
    for stamp in stamps:
        look = stamp.image, stamp.crop, stamp.flips, stamp.opacity, stamp.tint, stamp.transparent
        if look not in pictures:
            pictures[look] = _cut(read(stamp.image), stamp)
        if pictures[look].get_rect():
            yield Decal(pictures[look], stamp.centre, stamp.size, stamp.rotation % 360)


def _read(path: str) -> pygame.Surface:
    """The image with 32-bit pixels, whatever its format. With no image, it is empty."""
    try:
        image = pygame.image.load(path)
    except (pygame.error, OSError, ValueError):
        return pygame.Surface((0, 0), pygame.SRCALPHA)
    # Surface.convert_alpha would need a window.
    pixels = pygame.Surface(image.size, pygame.SRCALPHA)
    pixels.blit(image)
    return pixels


def _cut(image: pygame.Surface, stamp: Stamp) -> pygame.Surface:
    crop = image.get_rect().clip(stamp.crop or image.get_rect())
    if not crop:
        return pygame.Surface((0, 0))
    picture = image.subsurface(crop).copy()
    if stamp.transparent is not None:
        keyed = (pygame.surfarray.array3d(picture) == stamp.transparent).all(-1)
        pygame.surfarray.pixels_alpha(picture)[keyed] = 0
    diagonal, horizontal, vertical = stamp.flips
    if diagonal:
        picture = transposed(picture)
    picture = pygame.transform.flip(picture, horizontal, vertical)
    alpha = round(255 * min(max(stamp.opacity, 0), 1))
    picture.fill((*(stamp.tint or (255, 255, 255)), alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return picture.premul_alpha()
