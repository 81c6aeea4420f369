"""The search box. It always has the keyboard, so a player just types."""

import re

import pygame
from pygame import Rect

from game.records.rulebook.book import Book, Text
from game.records.rulebook.search import Found, search
from game.render import strokes, theme
from game.ui.clipboard import paste_text
from game.ui.keyboard import CONTROL
from game.ui.sheet import Sheet, Tip

_LONGEST = 40
_HOW = Tip("Search", "Just type a word, or a rule’s id such as T4. Enter goes to the next match.")
_SELECTED = theme.mix(theme.PLATE, theme.GOLD, 0.4)


class Finder:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.query = ""
        self._composition = ""
        """What an input method has put together, and has yet to enter."""
        self.found: list[Found] = []
        self.marks: dict[Text, list[Found]] = {}
        self.current: Found | None = None
        self._selected = False
        """Whether Ctrl+A has selected the query, for the next edit to replace."""
        self._listening = False
        """Not until a key is pressed here: the one that opened the book may have been a letter."""

    def edited(self, event: pygame.Event) -> str:
        """The query as an event would leave it."""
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
        return query.lstrip()[:_LONGEST]

    def seek(self, query: str) -> None:
        self.query, self.found, self.marks = query, search(self._book, query), {}
        self._selected = False
        self.current = next(iter(self.found), None)
        for each in self.found:
            self.marks.setdefault(each.text, []).append(each)

    def next(self, step: int) -> Found | None:
        """The match after the current one, or before it, going round at either end."""
        if self.current is None:
            return None
        return self.found[(self.found.index(self.current) + step) % len(self.found)]

    def draw(self, sheet: Sheet, box: Rect) -> None:
        sheet.panel(box, theme.PLATE, theme.GOLD if self.query else theme.BORDER)
        x, y, scale = sheet.px(box.x + 19), sheet.px(box.centery - 1), sheet.scale
        strokes.ring(sheet.surface, (x, y), 6 * scale, theme.INK_DIM, 1.6 * scale)
        handle = ((x + out * scale, y + out * scale) for out in (4.5, 9))
        strokes.polyline(sheet.surface, list(handle), theme.INK_DIM, 1.8 * scale)
        tally = "No match" if self.query else ""
        if self.current:
            tally = f"{self.found.index(self.current) + 1} of {len(self.found)}"
        at, left = (box.right - 12, box.centery), (box.x + 38, box.centery)
        room = sheet.write(tally, at, 13, theme.INK_DIM, anchor="midright").left - left[0] - 10
        if self._selected:
            width = min(sheet.width_of(self.query, 17), room)
            sheet.fill(Rect(left[0], box.y + 8, width, box.height - 16), _SELECTED)
        typed = sheet.write(self.query + self._composition, left, 17, anchor="midleft", width=room)
        sheet.fill(Rect(typed.right + 1, box.y + 9, 1, box.height - 18), theme.GOLD)
        sheet.text_input = sheet.pixels(box)
        if not (self.query or self._composition):
            hint, at = "Type to search, by word or rule id", (left[0] + 6, left[1])
            sheet.write(hint, at, 15, theme.INK_DISABLED, anchor="midleft")
        sheet.spot(box, "Search", tip=_HOW)
