"""A part of the window that is drawn again only when what it shows has changed."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import pygame
from pygame import Rect

from game.ui.sheet import Sheet, Spot


class _Print(NamedTuple):
    subject: object
    picture: pygame.Surface
    spots: list[Spot]
    words: list[str]


class Retained:
    def __init__(self, keeps: int = 1) -> None:
        """It `keeps` more pictures than one for a part that goes back and forth among a few."""
        self._prints: deque[_Print] = deque(maxlen=keeps)

    def draw(self, sheet: Sheet, rect: Rect, subject: object, paint: Callable[[], object]) -> None:
        """`paint` stays within `rect`, and depends on nothing but `subject` and the pointer."""
        box = sheet.pixels(rect).clip(sheet.surface.get_rect())
        subject, hovered = (subject, box, sheet.scale), sheet.hovers(rect)
        if not hovered and (kept := next((p for p in self._prints if p.subject == subject), None)):
            sheet.surface.blit(kept.picture, box)
            sheet.spots += kept.spots
            sheet.words += kept.words
            return
        spots, words = len(sheet.spots), len(sheet.words)
        paint()
        if hovered:
            self._prints.clear()
        elif box:
            picture = sheet.surface.subsurface(box).copy()
            self._prints.appendleft(
                _Print(subject, picture, sheet.spots[spots:], sheet.words[words:])
            )


class Standing:
    """A part that nothing is drawn over, so that on an `intact` sheet it can be left as it is."""

    def __init__(self) -> None:
        self._left: tuple[object, list[Spot], list[str]] | None = None

    def draw(self, sheet: Sheet, subject: object, paint: Callable[[], object]) -> None:
        """Call it on every frame. A `subject` of None says that what it shows is not known."""
        if sheet.intact and subject is not None and self._left and self._left[0] == subject:
            sheet.spots += self._left[1]
            sheet.words += self._left[2]
            return
        spots, words = len(sheet.spots), len(sheet.words)
        paint()
        self._left = subject, sheet.spots[spots:], sheet.words[words:]
