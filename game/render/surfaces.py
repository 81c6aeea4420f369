"""Helpers for pygame surfaces: LRU caches with a memory budget, SVG rasterising, and blitting.

A surface that comes from a cache is shared. Blit it; `copy()` it before changing it.
"""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec

import pygame

from game.render.display_list import DrawTarget
from game.render.theme import Colour, Pixel
from game.timeslice import may_pause

_P = ParamSpec("_P")
_ENTRY_OVERHEAD = 512  # bytes a picture, so that a flood of tiny ones is bounded too


def cached_surface(
    megabytes: float,
) -> Callable[[Callable[_P, pygame.Surface]], Callable[_P, pygame.Surface]]:
    """Caches a function's surfaces by its arguments, in an LRU cache with a memory budget."""

    def keep(paint: Callable[_P, pygame.Surface]) -> Callable[_P, pygame.Surface]:
        pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        room = megabytes * 2**20

        @wraps(paint)
        def recall(*args: _P.args, **kwargs: _P.kwargs) -> pygame.Surface:
            nonlocal room
            key = (args, *kwargs.items())
            if key in pictures:
                pictures.move_to_end(key)
                return pictures[key]
            may_pause()
            picture = paint(*args, **kwargs)
            if key in pictures:  # It was wanted, and painted, while this painting was paused.
                return pictures[key]
            pictures[key] = picture
            room -= _entry_bytes(picture)
            while room < 0 and len(pictures) > 1:
                room += _entry_bytes(pictures.popitem(last=False)[1])
            return picture

        return recall

    return keep


def _entry_bytes(picture: pygame.Surface) -> int:
    return picture.get_pitch() * picture.height + _ENTRY_OVERHEAD


def blank(size: tuple[int, int], colour: Colour = (0, 0, 0)) -> pygame.Surface:
    """A wholly transparent picture. Soft edges drawn on it in `colour` get no dark fringe."""
    picture = pygame.Surface(size, pygame.SRCALPHA)
    picture.fill((*colour, 0))
    return picture


def from_svg(shapes: str, size: tuple[int, int], view: str = "-50 -50 100 100") -> pygame.Surface:
    """SVG elements as a picture of `size` that shows the box `view`, which has the same shape."""
    width, height = max(1, size[0]), max(1, size[1])
    document = (
        f'<svg width="{width}" height="{height}" viewBox="{view}">'
        f'<g stroke-linejoin="round" stroke-linecap="round">{shapes}</g></svg>'
    )
    loaded = pygame.image.load(io.BytesIO(document.encode()), "picture.svg")
    # SVG loads with its channels in another order than the screen's, which blits 30 times slower.
    return pygame.image.frombytes(pygame.image.tobytes(loaded, "BGRA"), loaded.size, "BGRA")


def css(colour: Colour) -> str:
    """A colour as SVG writes it."""
    return "#{:02x}{:02x}{:02x}".format(*colour)


def blit_centred(surface: DrawTarget, picture: pygame.Surface, centre: Pixel) -> pygame.Rect:
    """Blit `picture` with its middle on `centre`, and return where it went."""
    place = picture.get_rect(
        left=round(centre[0] - picture.width / 2), top=round(centre[1] - picture.height / 2)
    )
    surface.blit(picture, place)
    return place


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    """`picture` at an opacity from 0 to 1. A shared picture is left as it was."""
    return picture if opacity >= 1 else _with_alpha(picture, round(255 * max(opacity, 0)))


@cached_surface(megabytes=2)
def _with_alpha(picture: pygame.Surface, alpha: int) -> pygame.Surface:
    ghost = picture.copy()
    ghost.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost


def area_to_paint(box: pygame.Rect, clip: pygame.Rect) -> pygame.Rect:
    """Returns the part of `box` to paint: all, unless it is huge, so that it survives a pan."""
    vast = box.width * box.height > clip.width * clip.height
    return box.clip(clip) if vast or not box.colliderect(clip) else box


class _Clip(AbstractContextManager[None]):
    """A clipping context. A generator takes three times as long, and a frame has a dozen."""

    def __init__(self, surface: DrawTarget, rect: pygame.Rect) -> None:
        self._surface, self._before = surface, surface.get_clip()
        self._within = self._before.clip(rect)

    def __enter__(self) -> None:
        self._surface.set_clip(self._within)

    def __exit__(self, *error: object) -> None:
        self._surface.set_clip(self._before)


def clipped(surface: DrawTarget, rect: pygame.Rect) -> AbstractContextManager[None]:
    """Keep drawing within `rect`, as well as within any clip that the surface has."""
    return _Clip(surface, rect)


MEGABYTE = 1_000_000
_SURFACE_OVERHEAD = 400
"""Bytes that even the smallest picture costs."""


class SurfaceCache:
    """An LRU cache of surfaces with a memory budget."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        """In bytes."""
        self._bytes_used = 0
        self._pictures: OrderedDict[Hashable, pygame.Surface] = OrderedDict()

    def find(self, key: Hashable) -> pygame.Surface | None:
        picture = self._pictures.get(key)
        if picture is not None:
            self._pictures.move_to_end(key)
        return picture

    def get_or_make(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Returns the surface cached under the key, making it first if there is none."""
        picture = self.find(key)
        if picture is None:
            picture = make()
            if key in self._pictures:  # It was wanted, and made, while `make` was paused.
                return self._pictures[key]
            self._pictures[key] = picture
            self._bytes_used += _surface_bytes(picture)
            while self._bytes_used > self.budget:
                self._bytes_used -= _surface_bytes(self._pictures.popitem(last=False)[1])
        return picture


def _surface_bytes(picture: pygame.Surface) -> int:
    return picture.width * picture.height * picture.get_bytesize() + _SURFACE_OVERHEAD
