"""The rulebook screen: the contents, the open chapter, the search and their keys."""

from functools import partial

import pygame
from pygame import Rect

from game.host.rulebook import rulebook
from game.records.rulebook.document import BookLocation
from game.records.rulebook.search import SearchHit
from game.render import theme
from game.ui.keyboard import ALT_NAME, ARROWS, CONTROL, CONTROL_NAME, KeyRepeat
from game.ui.rulebook.chapter_view import ChapterView, ScrollPosition
from game.ui.rulebook.contents_and_search import (
    ContentsSidebar,
    SearchBox,
    chapter_rows,
    result_rows,
)
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import Callback, Tip, UiContext
from game.ui.widgets.scrolling import draw_scroll_bar

COLUMN = 780
"""The width of the page's text."""

_BAR, _FOOT, _SIDE, _MARGIN = 60, 30, 300, 60
_LINE, _WHEEL_STEP = 44, 90
_REPEATING = (pygame.K_UP, pygame.K_DOWN, pygame.K_PAGEUP, pygame.K_PAGEDOWN, pygame.K_BACKSPACE)
_KEYS = (
    f"Up, Down, Space: scroll    ·    {CONTROL_NAME}+Up, {CONTROL_NAME}+Down: rule    ·    "
    f"Left, Right: chapter    ·    Tab, then Enter: follow a link    ·    {ALT_NAME}+Left: back"
)
_SEARCH_KEYS = "Enter: next match    ·    Shift+Enter: the one before    ·    Esc: end the search"


class RulebookScreen(Screen):
    """The screen on which the rulebook is read and searched."""

    reserved_keys = (*ARROWS, pygame.K_TAB)

    def __init__(self, app: ScreenHost, rule: str | None = None) -> None:
        """Opens at the rule with that id, or else at the front."""
        super().__init__(app)
        self.book = rulebook()
        self.page = ChapterView(self.book.chapters[0], self._follow, app.navigator.sandbox)
        self.search_box = SearchBox(self.book)
        self._contents = ContentsSidebar()
        self._history: list[tuple[ScrollPosition, str]] = []
        """Where the player has jumped from, and what each place is called."""
        self._repeat = KeyRepeat()
        self._dragging = False
        self._lay_out(UiContext(app.surface, app.scale, app.pointer))
        if place := self.book.places.get(rule or ""):
            self.page.show(place.chapter, place.heading.text)

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN:
            self._repeat.release()
            if event.key in _REPEATING:
                self._repeat.hold(event)
        elif event.type in (pygame.KEYUP, pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self._repeat.release()
            self._dragging = False
        self._dispatch(event)

    def update(self, seconds: float) -> None:
        if press := self._repeat.update(seconds):
            self._dispatch(press)
        if self._dragging:
            (shown, count), view = self.page.extent, self.page.viewport
            share = (self.app.pointer[1] - view.top) / view.height
            self.page.scroll_to(share * count - len(shown) / 2)
        if self.app.settings.reduced_motion:
            self.page.finish_scrolling()
        self.page.update(seconds)

    def draw(self, ui: UiContext) -> None:
        column, search_box = self._lay_out(ui), self.search_box
        side = Rect(column.x - _MARGIN - _SIDE, _BAR + 12, _SIDE - 6, column.height - 18)
        ui.surface.fill(theme.BACKDROP)
        ui.fill(Rect(0, 0, column.x - _MARGIN, ui.rect.height + 1), theme.PANEL)
        self.page.draw(ui, search_box.highlights, search_box.current)
        track = Rect(column.right + 28, column.y + 8, 22, column.height - 16)
        draw_scroll_bar(ui, track, *self.page.extent, self._start_drag)
        if search_box.query:
            rows = result_rows(search_box.found, search_box.current, self._show_match)
        else:
            rows = chapter_rows(self.book, self._here, self._jump)
        self._contents.draw(ui, side, list(rows))
        if search_box.query and not search_box.found:
            advice = f"Nothing in the rulebook matches “{search_box.query}”. Try fewer letters."
            ui.paragraph(advice, side.inflate(-24, -8), 15, theme.INK_DIM)
        self._draw_bar(ui, side, column)
        foot = Rect(0, column.bottom, ui.rect.width + 1, _FOOT + 1)
        ui.fill(foot, theme.PLATE)
        keys = _SEARCH_KEYS if search_box.query else _KEYS
        ui.write(keys, foot.center, 13, theme.INK_DIM, anchor="center")

    @property
    def _here(self) -> BookLocation:
        return BookLocation(self.page.chapter, self.page.section)

    def _lay_out(self, ui: UiContext) -> Rect:
        left = (ui.rect.width - COLUMN + _SIDE) // 2
        column = Rect(left, _BAR, COLUMN, ui.rect.height - _BAR - _FOOT)
        self.page.set_viewport(ui.pixels(column), ui.scale)
        return column

    def _draw_bar(self, ui: UiContext, side: Rect, column: Rect) -> None:
        ui.fill(Rect(0, 0, ui.rect.width + 1, _BAR), theme.PLATE)
        ui.divider(0, ui.rect.width + 1, _BAR - 1, theme.mix(theme.PLATE, theme.GOLD, 0.35))
        at = side.x + 10, _BAR // 2
        ui.write("The rulebook", at, 28, theme.GOLD, title=True, anchor="midleft")
        row = Rect(column.x, 11, 400, _BAR - 22)
        self.search_box.draw(ui, row)
        close = row.move_to(width=120, right=column.right + 44)
        note = "" if self.search_box.query else "Esc"
        ui.button(close, "Close", self.app.navigator.leave, note=note)
        if self._history:
            back = Rect(row.right + 12, row.y, close.left - row.right - 24, row.height)
            tooltip = Tip("Back", f"To where you were reading. {ALT_NAME}+Left does the same.")
            label = f"Back to {self._history[-1][1]}"
            ui.button(back, label, self._go_back, tip=tooltip, size=14, region_label="Back")

    def _dispatch(self, event: pygame.Event) -> None:
        if (query := self.search_box.query_after(event)) != self.search_box.query:
            self._search(query)
        elif event.type == pygame.KEYDOWN and (callback := self._shortcut_for(event)):
            callback()
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_X1:
            self._go_back()
        elif event.type == pygame.MOUSEWHEEL and not self._contents.handle(event, self.app.pointer):
            self.page.scroll_by(-event.y * _WHEEL_STEP * self.app.scale)

    def _shortcut_for(self, press: pygame.Event) -> Callback | None:
        page, step = self.page, -1 if press.mod & pygame.KMOD_SHIFT else 1
        line, page_step = _LINE * self.app.scale, page.viewport.height * 0.85
        escape = partial(self._search, "") if self.search_box.query else self.app.navigator.leave
        callbacks: dict[int, Callback] = {
            pygame.K_UP: partial(page.scroll_by, -line),
            pygame.K_DOWN: partial(page.scroll_by, line),
            pygame.K_PAGEUP: partial(page.scroll_by, -page_step),
            pygame.K_PAGEDOWN: partial(page.scroll_by, page_step),
            pygame.K_HOME: partial(page.scroll_to, 0),
            pygame.K_END: partial(page.scroll_to, page.extent[1]),
            pygame.K_LEFT: partial(self._step_chapter, -1),
            pygame.K_RIGHT: partial(self._step_chapter, 1),
            pygame.K_TAB: partial(page.move_focus, step),
            pygame.K_RETURN: partial(self._enter, step),
            pygame.K_ESCAPE: escape,
        }
        if not self.search_box.query:
            callbacks[pygame.K_SPACE] = partial(page.scroll_by, page_step * step)
        if press.mod & pygame.KMOD_ALT:
            callbacks = {pygame.K_LEFT: self._go_back}
        elif press.mod & CONTROL:
            callbacks[pygame.K_UP] = partial(self._step_section, -1)
            callbacks[pygame.K_DOWN] = partial(self._step_section, 1)
        return callbacks.get(press.key)

    def _enter(self, step: int) -> None:
        if self.page.focus:
            self.page.focus.callback()
        else:
            self._show_match(self.search_box.next(step))

    def _search(self, query: str) -> None:
        if not self.search_box.query:
            self._push_history()
        self.search_box.set_query(query)
        self._show_match(self.search_box.current)

    def _show_match(self, found: SearchHit | None) -> None:
        """Shows a match, unless a letter typed in the same frame has made it stale."""
        if found and found in self.search_box.found:
            self.search_box.current = found
            self.page.reveal(found)

    def _follow(self, link: str) -> None:
        self._jump(self.book.places[link])

    def _jump(self, place: BookLocation) -> None:
        self._push_history()
        self.page.show(place.chapter, place.heading.text)

    def _push_history(self) -> None:
        here = self.page.position, self.page.section.text.plain
        if self._history[-1:] != [here]:
            self._history.append(here)

    def _go_back(self) -> None:
        if self._history:
            self.page.restore(self._history.pop()[0])

    def _step_chapter(self, step: int) -> None:
        chapters = self.book.chapters
        chapter = chapters[(chapters.index(self.page.chapter) + step) % len(chapters)]
        self.page.show(chapter, chapter.title.text)

    def _step_section(self, step: int) -> None:
        chapters = self.book.chapters
        places = [BookLocation(c, each) for c in chapters for each in (c.title, *c.sections)]
        chapter, heading = places[(places.index(self._here) + step) % len(places)]
        self.page.show(chapter, heading.text)

    def _start_drag(self, top: int) -> None:
        self._dragging = True
        self.page.scroll_to(top)
