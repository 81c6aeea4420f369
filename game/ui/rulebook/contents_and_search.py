"""The rulebook's search box, and the sidebar that lists the contents or the search results."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.records.rulebook.document import Book, BookLocation, RichText
from game.records.rulebook.search import SearchHit, search
from game.render import strokes, theme
from game.ui.clipboard import paste_text
from game.ui.keyboard import CONTROL
from game.ui.widgets.context import Callback, Tip, UiContext
from game.ui.widgets.scrolling import Scroller

_PITCH = 26


class SidebarRow(NamedTuple):
    """One entry in the sidebar."""

    label: str
    note: str
    callback: Callback
    chosen: bool
    is_chapter: bool = False


def chapter_rows(
    book: Book, here: BookLocation, go: Callable[[BookLocation], object]
) -> Iterator[SidebarRow]:
    """Yields a row for each chapter, and for each section of the open one."""
    for chapter in book.chapters:
        for heading in chapter.title, *(chapter.sections if chapter is here.chapter else ()):
            callback, chosen = partial(go, BookLocation(chapter, heading)), heading is here.heading
            is_chapter = heading is chapter.title
            yield SidebarRow(heading.text.plain, heading.rule, callback, chosen, is_chapter)


def result_rows(
    found: Sequence[SearchHit], current: SearchHit | None, go: Callable[[SearchHit], object]
) -> Iterator[SidebarRow]:
    tally = Counter(each.place.heading.text for each in found)
    for each in found:
        heading = each.place.heading
        if matches := tally.pop(heading.text, 0):
            label = heading.text.plain + f" ({matches})" * (matches > 1)
            chosen = current is not None and current.place.heading is heading
            yield SidebarRow(label, heading.rule, partial(go, each), chosen)


class ContentsSidebar:
    """A list that scrolls by the wheel, and keeps the chosen row in view."""

    def __init__(self) -> None:
        self._scroller = Scroller()
        self._chosen: object = None
        self._pixels = Rect()

    def handle(self, event: pygame.Event, pointer: theme.Pixel) -> bool:
        if taken := event.type == pygame.MOUSEWHEEL and self._pixels.collidepoint(pointer):
            self._scroller.top -= 2 * event.y
        return taken

    def draw(self, ui: UiContext, rect: Rect, rows: Sequence[SidebarRow]) -> None:
        self._pixels, room = ui.pixels(rect), rect.height // _PITCH
        chosen = next((number for number, row in enumerate(rows) if row.chosen), 0)
        if (chosen, len(rows)) != self._chosen:
            self._chosen = chosen, len(rows)
            self._scroller.top = min(max(self._scroller.top, chosen + 4 - room), chosen - 2)
        indent = 14 * any(row.is_chapter for row in rows)
        for box, index in self._scroller.rows(rect.move_to(w=rect.w - 14), len(rows), _PITCH):
            _draw_row(ui, box, rows[index], indent)
        self._scroller.draw_bar(ui, Rect(rect.right - 14, rect.y, 14, room * _PITCH))


def _draw_row(ui: UiContext, box: Rect, row: SidebarRow, indent: int) -> None:
    if row.chosen or ui.hovers(box):
        ui.panel(box, theme.PANEL_RAISED, theme.GOLD if row.chosen else None)
    at = box.right - 9, box.centery
    note = ui.write(row.note, at, 12, theme.INK_DIM, anchor="midright")
    ink = theme.GOLD if row.chosen else theme.INK if row.is_chapter else theme.INK_DIM
    at, size = (box.x + 10 + indent * (not row.is_chapter), box.centery), 14 + row.is_chapter
    width = note.left - at[0] - 4
    ui.write(row.label, at, size, ink, bold=row.is_chapter, anchor="midleft", width=width)
    ui.region(box, f"Contents: {row.label}", row.callback)


_MAX_QUERY_LENGTH = 40
_SEARCH_TIP = Tip(
    "Search", "Just type a word, or a rule’s id such as T4. Enter goes to the next match."
)
_SELECTED = theme.mix(theme.PLATE, theme.GOLD, 0.4)


class SearchBox:
    """The search box. It always has keyboard focus, so a player just types."""

    def __init__(self, book: Book) -> None:
        self._book = book
        self.query = ""
        self._composition = ""
        """The input method's uncommitted text."""
        self.found: list[SearchHit] = []
        self.highlights: dict[RichText, list[SearchHit]] = {}
        self.current: SearchHit | None = None
        self._selected = False
        """Whether Ctrl+A has selected the query, for the next edit to replace."""
        self._listening = False
        """False until a key is pressed here, as the book may have been opened by a letter."""

    def query_after(self, event: pygame.Event) -> str:
        """Returns the query as an event would leave it."""
        key = event.key if event.type == pygame.KEYDOWN else None
        control = key is not None and event.mod & CONTROL
        self._listening |= event.type in (pygame.KEYDOWN, pygame.TEXTEDITING)
        if event.type in (pygame.TEXTEDITING, pygame.TEXTINPUT):
            self._composition = event.text if event.type == pygame.TEXTEDITING else ""
        query = "" if self._selected else self.query
        if key == pygame.K_BACKSPACE:
            query = re.sub(r"\S*\s*$", "", query) if control else query[:-1]
        elif key == pygame.K_v and control:
            query += " ".join(paste_text().split())
        elif event.type == pygame.TEXTINPUT and self._listening:
            query += event.text
        else:
            self._selected |= bool(key == pygame.K_a and control and self.query)
            return self.query
        self._selected = False
        return query.lstrip()[:_MAX_QUERY_LENGTH]

    def set_query(self, query: str) -> None:
        self.query, self.found, self.highlights = query, search(self._book, query), {}
        self._selected = False
        self.current = next(iter(self.found), None)
        for each in self.found:
            self.highlights.setdefault(each.text, []).append(each)

    def next(self, step: int) -> SearchHit | None:
        """Returns the match after the current one, or before it, wrapping at either end."""
        if self.current is None:
            return None
        return self.found[(self.found.index(self.current) + step) % len(self.found)]

    def draw(self, ui: UiContext, box: Rect) -> None:
        ui.panel(box, theme.PLATE, theme.GOLD if self.query else theme.BORDER)
        x, y, scale = ui.px(box.x + 19), ui.px(box.centery - 1), ui.scale
        strokes.ring(ui.surface, (x, y), 6 * scale, theme.INK_DIM, 1.6 * scale)
        handle = ((x + out * scale, y + out * scale) for out in (4.5, 9))
        strokes.polyline(ui.surface, list(handle), theme.INK_DIM, 1.8 * scale)
        tally = "No match" if self.query else ""
        if self.current:
            tally = f"{self.found.index(self.current) + 1} of {len(self.found)}"
        at, left = (box.right - 12, box.centery), (box.x + 38, box.centery)
        room = ui.write(tally, at, 13, theme.INK_DIM, anchor="midright").left - left[0] - 10
        if self._selected:
            width = min(ui.width_of(self.query, 17), room)
            ui.fill(Rect(left[0], box.y + 8, width, box.height - 16), _SELECTED)
        typed = ui.write(self.query + self._composition, left, 17, anchor="midleft", width=room)
        ui.fill(Rect(typed.right + 1, box.y + 9, 1, box.height - 18), theme.GOLD)
        ui.text_input = ui.pixels(box)
        if not (self.query or self._composition):
            hint, at = "Type to search, by word or rule id", (left[0] + 6, left[1])
            ui.write(hint, at, 15, theme.INK_DISABLED, anchor="midleft")
        ui.region(box, "Search", tip=_SEARCH_TIP)
