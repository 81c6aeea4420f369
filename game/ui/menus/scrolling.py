"""Dialogs that hold more rows than fit: `Scrolling` for any rows, and `Reader` for text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import text, theme
from game.render.theme import Colour
from game.ui.app import App
from game.ui.menus.dialog import BUTTON, Dialog, heading
from game.ui.menus.lists import draw_scroll_bar
from game.ui.sheet import Sheet

Row = Callable[[Sheet, Rect], object]
"""Draws itself in the place that it is given."""

_SIZE, _PITCH, _INDENT = 15, 23, 18


class Scrolling(Dialog):
    """The wheel, the arrows, Page Up, Page Down, Home and End move through its rows."""

    keeps = pygame.K_UP, pygame.K_DOWN

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._top, self._room, self._count = 0, 1, 0

    def handle(self, event: pygame.Event) -> None:
        strides = {
            pygame.K_DOWN: 1,
            pygame.K_UP: -1,
            pygame.K_PAGEDOWN: self._room,
            pygame.K_PAGEUP: -self._room,
            pygame.K_END: self._count,
            pygame.K_HOME: -self._count,
        }
        if event.type == pygame.MOUSEWHEEL:
            self._top -= event.y * max(1, self._room // 6)
        elif event.type == pygame.KEYDOWN:
            self._top += strides.get(event.key, 0)

    def draw_rows(self, sheet: Sheet, inside: Rect, rows: Sequence[Row], pitch: int) -> None:
        """Fills the dialog with those that are in view, above a Back button."""
        box = inside.move_to(height=inside.height - BUTTON - 8)
        self._room, self._count = box.height // pitch, len(rows)
        self._top = max(0, min(self._top, len(rows) - self._room))
        shown = range(self._top, min(len(rows), self._top + self._room))
        for line, number in enumerate(shown):
            rows[number](sheet, Rect(box.x, box.y + line * pitch, box.width, pitch))
        track = Rect(box.right + 4, box.y, 16, box.height)
        draw_scroll_bar(sheet, track, shown, len(rows), partial(setattr, self, "_top"))
        self.back_button(sheet, inside)


class Passage(NamedTuple):
    words: str
    ink: Colour = theme.INK
    is_heading: bool = False


class Reader(Scrolling):
    def __init__(self, app: App, title: str, aside: str, passages: Sequence[Passage]) -> None:
        super().__init__(app)
        self._title, self._aside, self._passages = title, aside, passages
        self._wrapped: tuple[float, list[Row]] | None = None
        """Its lines, and the scale at which they were broken."""

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, (1000, 684), self._title, self._aside)
        if self._wrapped is None or self._wrapped[0] != sheet.scale:
            size, width = sheet.px(_SIZE), sheet.px(inside.width - _INDENT)
            self._wrapped = (
                sheet.scale,
                [
                    partial(_draw_line, passage._replace(words=line))
                    for passage in self._passages
                    for line in text.wrap(passage.words, size, width) or [""]
                ],
            )
        self.draw_rows(sheet, inside, self._wrapped[1], _PITCH)


def _draw_line(line: Passage, sheet: Sheet, row: Rect) -> None:
    if line.is_heading:
        heading(sheet, line.words, row.topleft)
    else:
        sheet.write(line.words, (row.x + _INDENT, row.y + 2), _SIZE, line.ink)
