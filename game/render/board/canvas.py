"""A patch of the table at one scale, and how pictures are laid on it."""

import math
import weakref

import numpy as np
import pygame

from game.geometry import Point
from game.render.board.pigment import Array
from game.render.board.shelf import Shelf

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in inches."""

_LARGEST_KEPT = 640
"""Pixels a side. Of a picture that comes out larger, only the part in view is scaled."""
_STEEPEST_ENLARGEMENT = 200


class Canvas:
    """`rect` is the patch, in pixels from the table's top left corner."""

    def __init__(
        self, surface: pygame.Surface, rect: pygame.Rect, scale: float, shelf: Shelf
    ) -> None:
        self.surface = surface
        self.rect = rect
        self.scale = scale
        self.shelf = shelf
        self.bounds = bounds_of(rect, scale)

    def pixels(self, points: Array) -> Array:
        return np.asarray(points * self.scale - self.rect.topleft)

    def sheet(self, bounds: Bounds, fineness: int = 1) -> "Canvas | None":
        """A clear sheet over the part of the patch within the bounds, if any part is."""
        rect = self.rect.clip(rect_of(bounds, self.scale))
        if not rect:
            return None
        fine = pygame.Rect([side * fineness for side in rect])
        surface = pygame.Surface(fine.size, pygame.SRCALPHA)
        return Canvas(surface, fine, self.scale * fineness, self.shelf)

    def merge(self, sheet: "Canvas", blend: int = pygame.BLEND_PREMULTIPLIED) -> None:
        """Put a sheet down. Shrinking a fine one is what smooths its edges."""
        fineness = round(sheet.scale / self.scale)
        rect = pygame.Rect([side // fineness for side in sheet.rect])
        picture = _scaled(sheet.surface, rect.size)
        self.surface.blit(picture, rect.move(-self.rect.x, -self.rect.y), None, blend)

    def lay(
        self, picture: pygame.Surface, centre: Point, size: Point, rotation: float = 0.0
    ) -> None:
        """Lay a picture of that size in inches, turned clockwise. Neighbours meet exactly."""
        x, y, scale = centre[0], centre[1], self.scale
        left, top = _whole((x - size[0] / 2) * scale), _whole((y - size[1] / 2) * scale)
        width = max(1, _whole((x + size[0] / 2) * scale) - left)
        height = max(1, _whole((y + size[1] / 2) * scale) - top)
        place = pygame.Rect(left - self.rect.x, top - self.rect.y, width, height)
        if not rotation and not place.colliderect(self.surface.get_rect()):
            return
        if max(width, height) <= _LARGEST_KEPT:
            ready = self._kept(picture, place.size, rotation)
            self._blit(ready, ready.get_rect(center=place.center).topleft)
        elif rotation or max(width / picture.width, height / picture.height) > (
            _STEEPEST_ENLARGEMENT
        ):
            self._lay_by_sampling(picture, place, rotation)
        else:
            self._lay_in_part(picture, place)

    def _kept(
        self, picture: pygame.Surface, size: tuple[int, int], rotation: float
    ) -> pygame.Surface:
        def prepare() -> pygame.Surface:
            scaled = _scaled(picture, size)
            return pygame.transform.rotozoom(scaled, -rotation, 1) if rotation else scaled

        # A weak reference, so that the shelf does not keep a large original alive.
        return self.shelf.fetch((weakref.ref(picture), size, rotation), prepare)

    def _lay_in_part(self, picture: pygame.Surface, place: pygame.Rect) -> None:
        x, columns, left, width = _span(picture.width, place.x, place.width, self.rect.width)
        y, rows, top, height = _span(picture.height, place.y, place.height, self.rect.height)
        self._blit(_scaled(picture.subsurface(x, y, columns, rows), (width, height)), (left, top))

    def _lay_by_sampling(
        self, picture: pygame.Surface, place: pygame.Rect, rotation: float
    ) -> None:
        """The slow way, which copes with any angle and any enlargement."""
        size = min(place.width, 2 * _LARGEST_KEPT), min(place.height, 2 * _LARGEST_KEPT)
        source = pygame.surfarray.pixels2d(self._kept(picture, size, 0.0))
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        x = np.arange(self.rect.width, dtype=np.float32)[:, None] - place.centerx
        y = np.arange(self.rect.height, dtype=np.float32) - place.centery
        across = (x * cos + y * sin) / place.width + 0.5
        down = (y * cos - x * sin) / place.height + 0.5
        on = (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
        columns, rows = (across[on] * size[0]).astype(int), (down[on] * size[1]).astype(int)
        sampled = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        pygame.surfarray.pixels2d(sampled)[on] = source[columns % size[0], rows % size[1]]
        self._blit(sampled, (0, 0))

    def _blit(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(picture, corner, None, pygame.BLEND_PREMULTIPLIED)


def bounds_of(rect: pygame.Rect, scale: float) -> Bounds:
    return rect.left / scale, rect.top / scale, rect.right / scale, rect.bottom / scale


def rect_of(bounds: Bounds, scale: float) -> pygame.Rect:
    """The whole pixels that hold the bounds."""
    left, top, right, bottom = (math.floor(side * scale) for side in bounds)
    return pygame.Rect(left, top, right - left + 1, bottom - top + 1)


def _whole(pixels: float) -> int:
    """Rounds off the half, where two tiles' sums for their shared edge might fall either way."""
    return math.floor(pixels + 0.4993)


def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    if picture.size == size:
        return picture
    smooth = min(picture.size) > 1
    return (pygame.transform.smoothscale if smooth else pygame.transform.scale)(picture, size)


def _span(cells: int, start: int, length: int, view: int) -> tuple[int, int, int, int]:
    """Along one axis: the first cell in view, how many are, and the pixels that they cover."""
    # Enlarging runs from the first cell's centre to the last's; shrinking, from edge to edge.
    spare = 1 if length > cells else 0
    step = length / (cells - spare)
    first = max(0, math.floor(-start / step))
    last = min(cells - spare, math.ceil((view - start) / step))
    left, right = round(first * step), round(last * step)
    return first, last - first + spare, start + left, max(1, right - left)
