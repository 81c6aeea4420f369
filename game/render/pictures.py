"""Making and keeping small pictures: a cache with a budget, and SVG turned into surfaces.

A picture that comes from a cache is shared. Blit it; `copy()` it before changing it.
"""

import io
from collections import OrderedDict
from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager
from functools import wraps
from typing import ParamSpec

import pygame

from game.geometry.pauses import may_pause
from game.render.display_list import Target
from game.render.theme import Colour, Pixel

_P = ParamSpec("_P")
_BOOKKEEPING = 512  # bytes a picture, so that a flood of tiny ones is bounded too


def kept(
    megabytes: float,
) -> Callable[[Callable[_P, pygame.Surface]], Callable[_P, pygame.Surface]]:
    """Remember a function's pictures by its arguments, dropping the stalest past the budget."""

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
            room -= _weight(picture)
            while room < 0 and len(pictures) > 1:
                room += _weight(pictures.popitem(last=False)[1])
            return picture

        return recall

    return keep


def _weight(picture: pygame.Surface) -> int:
    return picture.get_pitch() * picture.height + _BOOKKEEPING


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


def stamp(surface: Target, picture: pygame.Surface, centre: Pixel) -> pygame.Rect:
    """Blit `picture` with its middle on `centre`, and return where it went."""
    place = picture.get_rect(
        left=round(centre[0] - picture.width / 2), top=round(centre[1] - picture.height / 2)
    )
    surface.blit(picture, place)
    return place


def faded(picture: pygame.Surface, opacity: float) -> pygame.Surface:
    """`picture` at an opacity from 0 to 1. A shared picture is left as it was."""
    return picture if opacity >= 1 else _ghost(picture, round(255 * max(opacity, 0)))


@kept(megabytes=2)
def _ghost(picture: pygame.Surface, alpha: int) -> pygame.Surface:
    ghost = picture.copy()
    ghost.fill((255, 255, 255, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    return ghost


def window_on(box: pygame.Rect, clip: pygame.Rect) -> pygame.Rect:
    """How much of a picture to paint. All, if it is not vast, so that it outlasts a pan."""
    vast = box.width * box.height > clip.width * clip.height
    return box.clip(clip) if vast or not box.colliderect(clip) else box


class _Clip(AbstractContextManager[None]):
    """Not a generator, which takes three times as long, and a frame has a dozen of these."""

    def __init__(self, surface: Target, rect: pygame.Rect) -> None:
        self._surface, self._before = surface, surface.get_clip()
        self._within = self._before.clip(rect)

    def __enter__(self) -> None:
        self._surface.set_clip(self._within)

    def __exit__(self, *error: object) -> None:
        self._surface.set_clip(self._before)


def clipped(surface: Target, rect: pygame.Rect) -> AbstractContextManager[None]:
    """Keep drawing within `rect`, as well as within any clip that the surface has."""
    return _Clip(surface, rect)
