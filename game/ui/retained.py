"""A part of the window that is drawn again only when what it shows has changed."""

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
    def __init__(self) -> None:
        self._print: _Print | None = None

    def draw(self, sheet: Sheet, rect: Rect, subject: object, paint: Callable[[], object]) -> None:
        """`paint` stays within `rect`, and depends on nothing but `subject` and the pointer."""
        box = sheet.pixels(rect).clip(sheet.surface.get_rect())
        subject, hovered = (subject, box, sheet.scale), sheet.hovers(rect)
        if self._print and self._print.subject == subject and not hovered:
            sheet.surface.blit(self._print.picture, box)
            sheet.spots += self._print.spots
            sheet.words += self._print.words
            return
        spots, words = len(sheet.spots), len(sheet.words)
        paint()
        self._print = None
        if box and not hovered:
            picture = sheet.surface.subsurface(box).copy()
            self._print = _Print(subject, picture, sheet.spots[spots:], sheet.words[words:])
