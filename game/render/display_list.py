"""A frame as a list of marks, so that it can be compared with the last before any is painted.

Whatever draws on a `Target` draws alike on a surface and on a `DisplayList`. Two marks are equal
if they would paint the same, and pictures are compared by identity. So **a picture must not be
changed once it has been blitted**, and one that is made afresh on each frame is painted on each.
"""

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any, Generic, TypeAlias, TypeVar, TypeVarTuple

from msgspec import Struct
from pygame import Rect, Surface
from pygame.typing import Point, RectLike

from game.render.theme import Colour

T = TypeVar("T")
_Given = TypeVarTuple("_Given")

Box = tuple[int, ...]
"""A rectangle that can be hashed."""

_BLIT = Surface.blit
_SWATCH = 32
"""Rows that are filled at a time."""


class Mark(Struct, frozen=True, cache_hash=True, gc=False):
    """`paint(surface, *given)` keeps within both `box` and the surface's clip."""

    box: Box
    paint: Callable[..., object]
    given: tuple[Hashable, ...]


class Group:
    """Marks that are passed over as one, for as long as they are kept together."""

    given = ()

    def __init__(self, marks: list["Mark | Group"]) -> None:
        self.marks = marks
        self._boxes = [Rect(mark.box) for mark in marks]
        self.box: Box = (*(self._boxes[0].unionall(self._boxes) if marks else Rect()),)

    def paint(self, surface: Surface) -> None:
        """Those that reach into the surface's clip."""
        blits: list[Any] = []  # Several at once take a third of the time.
        for place in surface.get_clip().collidelistall(self._boxes):
            mark = self.marks[place]
            if mark.paint is _BLIT:
                blits.append(mark.given)
                continue
            if blits:
                surface.fblits(blits)
                blits = []
            mark.paint(surface, *mark.given)
        surface.fblits(blits)


class DisplayList:
    """It has as much of a surface's interface as can be noted down for later."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = self.width, self.height = size
        self.marks: list[Mark | Group] = []
        self._clip = self.get_rect()

    def get_rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def get_clip(self) -> Rect:
        return self._clip.copy()

    def set_clip(self, rect: Rect) -> None:
        self._clip = rect.clip(0, 0, self.width, self.height)

    def blit(self, picture: Surface, at: Point | Rect = (0, 0), *, special_flags: int = 0) -> None:
        corner, size = (int(at[0]), int(at[1])), picture.size
        x, y, width, height = box = (*self._clip.clip(corner, size),)
        if (width, height) == size and not special_flags:
            self.marks.append(Mark(box, _BLIT, (picture, corner)))
        elif width and height:
            area = x - corner[0], y - corner[1], width, height
            self.marks.append(Mark(box, _blit_part, (picture, (x, y), area, special_flags)))

    def fblits(self, blits: Iterable[tuple[Surface, Point | Rect]]) -> None:
        for picture, at in blits:
            self.blit(picture, at)

    def fill(self, colour: Colour, rect: RectLike | None = None) -> None:
        if box := self._clip if rect is None else self._clip.clip(rect):
            self.marks.append(Mark((*box,), _fill, (colour, (*box,))))


Target: TypeAlias = Surface | DisplayList


def drawn(
    surface: Target, box: Rect, draw: Callable[[Surface, *_Given], object], *given: *_Given
) -> None:
    """For what is neither a blit nor a fill, and so needs a real surface.

    `draw` keeps within `box`, and depends on nothing but what it is `given`, which can be hashed.
    """
    if isinstance(surface, Surface):
        draw(surface, *given)
    elif box := box.clip(clip := surface.get_clip()):
        surface.marks.append(Mark((*box,), _draw_whole, ((*box,), (*clip,), draw, given)))


class Kept(Generic[T]):
    """Part of a frame whose marks are worked out again only when its subject has changed."""

    def __init__(self, keeps: int = 1) -> None:
        """It `keeps` more than one for a part that goes back and forth among a few subjects."""
        self._kept: deque[tuple[object, Group, T]] = deque(maxlen=keeps)

    def forget(self) -> None:
        self._kept.clear()

    def draw(self, surface: Target, subject: object, draw: Callable[[], T]) -> T:
        """`draw` depends on nothing but `subject`, which nothing will change in place."""
        if isinstance(surface, Surface):
            return draw()
        subject = subject, surface.get_clip()
        for place, (known, group, answer) in enumerate(self._kept):
            if known == subject:
                self._kept[place] = subject, group, answer  # The very same is quicker to compare.
                surface.marks.append(group)
                return answer
        first, answer = len(surface.marks), draw()
        group = Group(surface.marks[first:])
        surface.marks[first:] = [group]
        self._kept.appendleft((subject, group, answer))
        return answer


def _blit_part(surface: Surface, picture: Surface, at: Point, part: Box, flags: int) -> None:
    surface.blit(picture, at, part, flags)


def _fill(surface: Surface, colour: Colour, box: Box) -> None:
    """By copying, which is several times as fast as SDL's `fill` on a tall strip."""
    part, swatch = surface.get_clip().clip(box), _swatch(colour, surface.width)
    for top in range(part.top, part.bottom, _SWATCH):
        surface.blit(swatch, (part.left, top), (0, 0, part.width, min(_SWATCH, part.bottom - top)))


@lru_cache(maxsize=16)
def _swatch(colour: Colour, width: int) -> Surface:
    swatch = Surface((width, _SWATCH), depth=32)
    swatch.fill(colour)
    return swatch


def _draw_whole(
    surface: Surface, box: Box, clip: Box, draw: Callable[..., object], given: tuple[object, ...]
) -> None:
    """A smooth line shifts a little if it is cut short. So it is drawn whole, and then cut."""
    wanted = surface.get_clip()
    part = wanted.clip(box)
    page = surface if part == Rect(box) else _spare(surface.size)
    page.set_clip(clip)
    if page is surface:
        draw(page, *given)
        surface.set_clip(wanted)
    else:
        page.blit(surface, part, part)
        draw(page, *given)
        surface.blit(page, part, part)


@lru_cache(maxsize=1)
def _spare(size: tuple[int, int]) -> Surface:
    return Surface(size, depth=32)
