"""The search box. It always has the keyboard, so a player just types."""

import re

import pygame
from pygame import Rect

from game.records.rulebook.book import Book, Text
from game.records.rulebook.search import Found, search
from game.render import strokes, theme
from game.ui.clipboard import paste_text
from game.ui.sheet import Sheet, Tip

_LONGEST = 40
_HOW = Tip("Search", "Just type a word, or a rule’s id such as T4. Enter goes to the next match.")
_CONTROL = pygame.KMOD_CTRL | pygame.KMOD_GUI


class Finder:
    def __init__(self, book: Book) -> None:
        self._book = book
        self.query = ""
        self.found: list[Found] = []
        self.marks: dict[Text, list[Found]] = {}
        self.current: Found | None = None
        self._listening = False
        """Not until a key is pressed here: the one that opened the book may have been a letter."""

    def edited(self, event: pygame.Event) -> str:
        """The query as an event would leave it."""
        query = self.query
        if event.type == pygame.KEYDOWN:
            self._listening = True
            if event.key == pygame.K_BACKSPACE:
                query = re.sub(r"\S*\s*$", "", query) if event.mod & _CONTROL else query[:-1]
            elif event.key == pygame.K_v and event.mod & _CONTROL:
                query += " ".join(paste_text().split())
        elif event.type == pygame.TEXTINPUT and self._listening:
            query += event.text
        return query.lstrip()[:_LONGEST]

    def seek(self, query: str) -> None:
        self.query, self.found, self.marks = query, search(self._book, query), {}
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
        typed = sheet.write(self.query, left, 17, anchor="midleft", width=room)
        sheet.fill(Rect(typed.right + 1, box.y + 9, 1, box.height - 18), theme.GOLD)
        if not self.query:
            hint, at = "Type to search, by word or rule id", (left[0] + 6, left[1])
            sheet.write(hint, at, 15, theme.INK_DISABLED, anchor="midleft")
        sheet.spot(box, "Search", tip=_HOW)
