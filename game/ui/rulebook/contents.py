"""The list beside the page: the book's contents, or the sections that a search has found."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.records.rulebook.book import Book, Place
from game.records.rulebook.search import Found
from game.render import theme
from game.ui.menus.lists import draw_scroll_bar
from game.ui.sheet import Deed, Sheet

_PITCH = 26


class Row(NamedTuple):
    label: str
    note: str
    deed: Deed
    chosen: bool
    is_chapter: bool = False


def chapters(book: Book, here: Place, go: Callable[[Place], object]) -> Iterator[Row]:
    """The open chapter lists its sections."""
    for chapter in book.chapters:
        for heading in chapter.title, *(chapter.sections if chapter is here.chapter else ()):
            deed, chosen = partial(go, Place(chapter, heading)), heading is here.heading
            yield Row(heading.text.plain, heading.rule, deed, chosen, heading is chapter.title)


def results(
    found: Sequence[Found], current: Found | None, go: Callable[[Found], object]
) -> Iterator[Row]:
    tally = Counter(each.place.heading.text for each in found)
    for each in found:
        heading = each.place.heading
        if matches := tally.pop(heading.text, 0):
            label = heading.text.plain + f" ({matches})" * (matches > 1)
            chosen = current is not None and current.place.heading is heading
            yield Row(label, heading.rule, partial(go, each), chosen)


class Contents:
    """It keeps the chosen row in view, and the wheel scrolls it."""

    def __init__(self) -> None:
        self._top = 0
        self._chosen: object = None
        self._pixels = Rect()

    def takes(self, event: pygame.Event, pointer: theme.Pixel) -> bool:
        if taken := event.type == pygame.MOUSEWHEEL and self._pixels.collidepoint(pointer):
            self._top -= 2 * event.y
        return taken

    def draw(self, sheet: Sheet, rect: Rect, rows: Sequence[Row]) -> None:
        self._pixels, room = sheet.pixels(rect), rect.height // _PITCH
        chosen = next((number for number, row in enumerate(rows) if row.chosen), 0)
        if (chosen, len(rows)) != self._chosen:
            self._chosen = chosen, len(rows)
            self._top = min(max(self._top, chosen + 4 - room), chosen - 2)
        self._top = max(0, min(self._top, len(rows) - room))
        shown = range(self._top, min(len(rows), self._top + room))
        indent = 14 * any(row.is_chapter for row in rows)
        for line, number in enumerate(shown):
            box = Rect(rect.x, rect.y + line * _PITCH, rect.width - 14, _PITCH)
            _draw_row(sheet, box, rows[number], indent)
        track = Rect(rect.right - 14, rect.y, 14, room * _PITCH)
        draw_scroll_bar(sheet, track, shown, len(rows), partial(setattr, self, "_top"))


def _draw_row(sheet: Sheet, box: Rect, row: Row, indent: int) -> None:
    if row.chosen or sheet.hovers(box):
        sheet.panel(box, theme.PANEL_RAISED, theme.GOLD if row.chosen else None)
    at = box.right - 9, box.centery
    note = sheet.write(row.note, at, 12, theme.INK_DIM, anchor="midright")
    ink = theme.GOLD if row.chosen else theme.INK if row.is_chapter else theme.INK_DIM
    at, size = (box.x + 10 + indent * (not row.is_chapter), box.centery), 14 + row.is_chapter
    width = note.left - at[0] - 4
    sheet.write(row.label, at, size, ink, bold=row.is_chapter, anchor="midleft", width=width)
    sheet.spot(box, f"Contents: {row.label}", row.deed)
