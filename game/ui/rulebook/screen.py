"""The rulebook's screen: the contents, the page and the search, and the keys that work them."""

from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.host.rulebook import rulebook
from game.records.rulebook.book import Place
from game.records.rulebook.search import Found
from game.render import theme
from game.ui.keyboard import ALT_NAME, CONTROL, CONTROL_NAME
from game.ui.menus.lists import draw_scroll_bar
from game.ui.rulebook import contents
from game.ui.rulebook.finder import Finder
from game.ui.rulebook.page import Bookmark, Page
from game.ui.screen import ARROWS, Screen
from game.ui.sheet import Deed, Sheet, Tip

if TYPE_CHECKING:
    from game.ui.app import App

COLUMN = 780
"""The width of the page's text."""

_BAR, _FOOT, _SIDE, _MARGIN = 60, 30, 300, 60
_LINE, _NOTCH = 44, 90
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.045
_REPEATING = (pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_BACKSPACE)
_KEYS = (
    f"Up, Down, Space: scroll    ·    {CONTROL_NAME}+Up, {CONTROL_NAME}+Down: rule    ·    "
    f"Left, Right: chapter    ·    Tab, then Enter: follow a link    ·    {ALT_NAME}+Left: back"
)
_SEARCH_KEYS = "Enter: next match    ·    Shift+Enter: the one before    ·    Esc: end the search"


class RulebookScreen(Screen):
    keeps = (*ARROWS, pygame.K_TAB)

    def __init__(self, app: "App", rule: str | None = None) -> None:
        """It opens at the rule of that id, or else at the front."""
        super().__init__(app)
        self.book = rulebook()
        self.page = Page(self.book.chapters[0], self._follow, app.sandbox)
        self.finder, self._contents = Finder(self.book), contents.Contents()
        self._trail: list[tuple[Bookmark, str]] = []
        """Where the player has jumped from, and what each place is called."""
        self._held: pygame.Event | None = None
        self._until_repeat = 0.0
        self._dragging = False
        self._place(Sheet(app.surface, app.scale, app.pointer))
        if place := self.book.places.get(rule or ""):
            self.page.show(place.chapter, place.heading.text)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._held = event if event.key in _REPEATING else None
            self._until_repeat = _REPEAT_AFTER
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._held, self._dragging = None, False
        self._act_on(event)

    def update(self, seconds: float) -> None:
        self._until_repeat -= seconds
        if self._held and self._until_repeat <= 0:
            self._until_repeat = _REPEAT_EVERY
            self._act_on(self._held)
        if self._dragging:
            (shown, count), view = self.page.extent, self.page.view
            share = (self.app.pointer[1] - view.top) / view.height
            self.page.scroll_to(share * count - len(shown) / 2)
        if self.app.settings.reduced_motion:
            self.page.settle()
        self.page.update(seconds)

    def draw(self, sheet: Sheet) -> None:
        column, finder = self._place(sheet), self.finder
        side = Rect(column.x - _MARGIN - _SIDE, _BAR + 12, _SIDE - 6, column.height - 18)
        sheet.surface.fill(theme.BACKDROP)
        sheet.fill(Rect(0, 0, column.x - _MARGIN, sheet.rect.height + 1), theme.PANEL)
        self.page.draw(sheet, finder.marks, finder.current)
        track = Rect(column.right + 28, column.y + 8, 22, column.height - 16)
        draw_scroll_bar(sheet, track, *self.page.extent, self._start_drag)
        if finder.query:
            rows = contents.results(finder.found, finder.current, self._show_match)
        else:
            rows = contents.chapters(self.book, self._here, self._jump)
        self._contents.draw(sheet, side, list(rows))
        if finder.query and not finder.found:
            advice = f"Nothing in the rulebook matches “{finder.query}”. Try fewer letters."
            sheet.paragraph(advice, side.inflate(-24, -8), 15, theme.INK_DIM)
        self._draw_bar(sheet, side, column)
        foot = Rect(0, column.bottom, sheet.rect.width + 1, _FOOT + 1)
        sheet.fill(foot, theme.PLATE)
        keys = _SEARCH_KEYS if finder.query else _KEYS
        sheet.write(keys, foot.center, 13, theme.INK_DIM, anchor="center")

    @property
    def _here(self) -> Place:
        return Place(self.page.chapter, self.page.section)

    def _place(self, sheet: Sheet) -> Rect:
        left = (sheet.rect.width - COLUMN + _SIDE) // 2
        column = Rect(left, _BAR, COLUMN, sheet.rect.height - _BAR - _FOOT)
        self.page.place(sheet.pixels(column), sheet.scale)
        return column

    def _draw_bar(self, sheet: Sheet, side: Rect, column: Rect) -> None:
        sheet.fill(Rect(0, 0, sheet.rect.width + 1, _BAR), theme.PLATE)
        sheet.divider(0, sheet.rect.width + 1, _BAR - 1, theme.mix(theme.PLATE, theme.GOLD, 0.35))
        at = side.x + 10, _BAR // 2
        sheet.write("The rulebook", at, 28, theme.GOLD, title=True, anchor="midleft")
        row = Rect(column.x, 11, 400, _BAR - 22)
        self.finder.draw(sheet, row)
        close = row.move_to(width=120, right=column.right + 44)
        sheet.button(close, "Close", self.app.leave, note="" if self.finder.query else "Esc")
        if self._trail:
            back = Rect(row.right + 12, row.y, close.left - row.right - 24, row.height)
            told = Tip("Back", f"To where you were reading. {ALT_NAME}+Left does the same.")
            label = f"Back to {self._trail[-1][1]}"
            sheet.button(back, label, self._go_back, tip=told, size=14, called="Back")

    def _act_on(self, event: pygame.Event) -> None:
        if (query := self.finder.edited(event)) != self.finder.query:
            self._search(query)
        elif event.type == pygame.KEYDOWN and (deed := self._deed_for(event)):
            deed()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_X1:
            self._go_back()
        elif event.type == pygame.MOUSEWHEEL and not self._contents.takes(event, self.app.pointer):
            self.page.scroll_by(-event.y * _NOTCH * self.app.scale)

    def _deed_for(self, press: pygame.Event) -> Deed | None:
        page, step = self.page, -1 if press.mod & pygame.KMOD_SHIFT else 1
        line, leaf = _LINE * self.app.scale, page.view.height * 0.85
        deeds: dict[int, Deed] = {
            pygame.K_UP: partial(page.scroll_by, -line),
            pygame.K_DOWN: partial(page.scroll_by, line),
            pygame.K_PAGEUP: partial(page.scroll_by, -leaf),
            pygame.K_PAGEDOWN: partial(page.scroll_by, leaf),
            pygame.K_HOME: partial(page.scroll_to, 0),
            pygame.K_END: partial(page.scroll_to, page.extent[1]),
            pygame.K_LEFT: partial(self._turn_chapter, -1),
            pygame.K_RIGHT: partial(self._turn_chapter, 1),
            pygame.K_TAB: partial(page.move_focus, step),
            pygame.K_RETURN: partial(self._enter, step),
            pygame.K_KP_ENTER: partial(self._enter, step),
            pygame.K_ESCAPE: partial(self._search, "") if self.finder.query else self.app.leave,
        }
        if not self.finder.query:
            deeds[pygame.K_SPACE] = partial(page.scroll_by, leaf * step)
        if press.mod & pygame.KMOD_ALT:
            deeds = {pygame.K_LEFT: self._go_back}
        elif press.mod & CONTROL:
            deeds[pygame.K_UP] = partial(self._turn_section, -1)
            deeds[pygame.K_DOWN] = partial(self._turn_section, 1)
        return deeds.get(press.key)

    def _enter(self, step: int) -> None:
        if self.page.focus:
            self.page.focus.deed()
        else:
            self._show_match(self.finder.next(step))

    def _search(self, query: str) -> None:
        if not self.finder.query:
            self._mark_the_place()
        self.finder.seek(query)
        self._show_match(self.finder.current)

    def _show_match(self, found: Found | None) -> None:
        """A click can come in the same frame as a letter, on a match that is one no longer."""
        if found and found in self.finder.found:
            self.finder.current = found
            self.page.reveal(found)

    def _follow(self, link: str) -> None:
        self._jump(self.book.places[link])

    def _jump(self, place: Place) -> None:
        self._mark_the_place()
        self.page.show(place.chapter, place.heading.text)

    def _mark_the_place(self) -> None:
        here = self.page.bookmark, self.page.section.text.plain
        if self._trail[-1:] != [here]:
            self._trail.append(here)

    def _go_back(self) -> None:
        if self._trail:
            self.page.restore(self._trail.pop()[0])

    def _turn_chapter(self, step: int) -> None:
        chapters = self.book.chapters
        chapter = chapters[(chapters.index(self.page.chapter) + step) % len(chapters)]
        self.page.show(chapter, chapter.title.text)

    def _turn_section(self, step: int) -> None:
        places = [Place(c, each) for c in self.book.chapters for each in (c.title, *c.sections)]
        chapter, heading = places[(places.index(self._here) + step) % len(places)]
        self.page.show(chapter, heading.text)

    def _start_drag(self, top: int) -> None:
        self._dragging = True
        self.page.scroll_to(top)
