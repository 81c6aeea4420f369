"""Helpers for pygame surfaces: LRU caches with a memory budget, SVG rasterising, and blitting.

A surface that comes from a cache is shared. Blit it; `copy()` it before changing it.
"""

import io
from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec

import pygame
from cachetools import LRUCache, cached

from game.injectables import injectable
from game.render.display_list import DrawTarget
from game.render.theme import Colour, Pixel
from game.timeslice import may_pause

Blit = tuple[pygame.Surface, pygame.Rect]
"""A picture and its place."""

_P = ParamSpec("_P")
MEGABYTE = 2**20
_ENTRY_OVERHEAD = 512
"""Bytes counted for each surface, so that the number of tiny ones is bounded too."""


class SurfaceCache(LRUCache[Hashable, pygame.Surface]):
    """An LRU cache of surfaces with a budget in bytes. One that is over budget is kept alone."""

    def __init__(self, budget: int) -> None:
        budget = max(budget, 1)
        super().__init__(budget, lambda surface: min(_bytes_used(surface), budget))

    def get_or_make(self, key: Hashable, make: Callable[[], pygame.Surface]) -> pygame.Surface:
        """Returns the surface cached under the key, making it first if there is none."""
        surface = self.get(key)
        return self.setdefault(key, make()) if surface is None else surface


def _bytes_used(surface: pygame.Surface) -> int:
    return surface.width * surface.height * surface.get_bytesize() + _ENTRY_OVERHEAD


def cached_surface(
    megabytes: int,
) -> Callable[[Callable[_P, pygame.Surface]], Callable[_P, pygame.Surface]]:
    """Caches a function's surfaces by its arguments. A time slice may end before each miss."""

    def decorate(paint: Callable[_P, pygame.Surface]) -> Callable[_P, pygame.Surface]:
        @wraps(paint)
        def pause_and_paint(*args: _P.args, **kwargs: _P.kwargs) -> pygame.Surface:
            may_pause()
            return paint(*args, **kwargs)

        return cached(SurfaceCache(megabytes * MEGABYTE))(pause_and_paint)

    return decorate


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


def centred(picture: pygame.Surface, centre: Pixel) -> Blit:
    """The blit that puts the middle of `picture` on `centre`."""
    left, top = centre[0] - picture.width / 2, centre[1] - picture.height / 2
    return picture, picture.get_rect(left=round(left), top=round(top))


def blit_centred(surface: DrawTarget, picture: pygame.Surface, centre: Pixel) -> pygame.Rect:
    """Blit `picture` with its middle on `centre`, and return where it went."""
    _, place = centred(picture, centre)
    surface.blit(picture, place)
    return place


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    """`picture` at an opacity from 0 to 1. A shared picture is left as it was."""
    return picture if opacity >= 1 else _with_alpha(picture, round(255 * max(opacity, 0)))


@cached_surface(megabytes=2)
def _with_alpha(picture: pygame.Surface, alpha: int) -> pygame.Surface:
    copy = picture.copy()
    copy.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return copy


def area_to_paint(box: pygame.Rect, clip: pygame.Rect) -> pygame.Rect:
    """Returns the part of `box` to paint: all, unless it is huge, so that it survives a pan."""
    huge = box.width * box.height > clip.width * clip.height
    return box.clip(clip) if huge or not box.colliderect(clip) else box


def grid_cells(rect: pygame.Rect, side: int) -> Iterator[pygame.Rect]:
    """Yields the squares that touch `rect`, of a grid that has a corner at (0, 0)."""
    for top in range(rect.top // side * side, rect.bottom, side):
        for left in range(rect.left // side * side, rect.right, side):
            yield pygame.Rect(left, top, side, side)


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


@injectable
def blurred(picture: pygame.Surface, radius: int) -> pygame.Surface:
    """A blurred copy. It is slow, so tests and tools may replace it."""
    return pygame.transform.gaussian_blur(picture, radius)
