"""The game log panel, newest at the bottom, with a link beside each line that a rule explains."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from game.records.log_text import LogLine, LogTone
from game.render import theme
from game.render.theme import Pixel
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import Tip, UiContext
from game.ui.widgets.tooltips import rule_link

_INKS = {
    LogTone.HEADING: theme.GOLD,
    LogTone.PLAIN: theme.INK,
    LogTone.QUIET: theme.INK_DIM,
    LogTone.GOOD: theme.GOOD,
    LogTone.BAD: theme.DANGER,
}
_SIZE = 13
_LEAST_ENTRIES = 3
"""So many of the newest entries are shown in part, if they do not fit whole."""
_MARGIN = 34
"""At the right, for the ids of rules."""


class LogPanel:
    """The scrolling panel of log lines."""

    def __init__(self, show: Callable[[LogLine], None]) -> None:
        self.show = show
        """Called with a line that is clicked."""
        self._last: int | None = None
        """How many lines the player has scrolled back to, or None to keep up with the game."""
        self._count = 0
        self.rect = Rect()
        """Where it was last drawn, in pixels."""
        self._page = CachedPanel(capacity=4)
        self._lines: defaultdict[int, CachedPanel] = defaultdict(CachedPanel)
        """Indexed from the bottom, so that they stay valid when the room above them changes."""

    def handle(self, event: pygame.Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self.rect.collidepoint(pointer):
            last = max((self._last or self._count) - 2 * event.y, 1)
            self._last = last if last < self._count else None

    def draw(self, ui: UiContext, rect: Rect, lines: Sequence[LogLine]) -> None:
        self._count, self.rect = len(lines), ui.pixels(rect)
        if self._last and self._last >= len(lines):
            self._scroll_to_newest()
        if rect.height > 0:
            write = partial(self._write, ui, rect, lines)
            self._page.draw(ui, rect, (tuple(lines), self._last), write)

    def _write(self, ui: UiContext, rect: Rect, lines: Sequence[LogLine]) -> None:
        bottom = rect.bottom
        if self._last:
            newest = Rect(rect.x, bottom - 20, rect.width, 20)
            ui.button(newest, "Back to the newest", self._scroll_to_newest, size=12)
            bottom = newest.top - 2
        count = self._last or len(lines)
        for place in reversed(range(count)):
            line = lines[place]
            if place >= count - _LEAST_ENTRIES:
                line = _last_words(ui, line, rect.width - _MARGIN, bottom - rect.top)
            height = ui.height_of(line.text, rect.width - _MARGIN, _SIZE)
            box = Rect(rect.x, bottom - height, rect.width - _MARGIN, height)
            if box.top < rect.top:
                break
            row = box.inflate(8, 2).move_to(width=rect.width + 8)
            write = partial(self._write_line, ui, box, line)
            self._lines[count - place].draw(ui, row, line, write)
            bottom = box.top - 3

    def _write_line(self, ui: UiContext, box: Rect, line: LogLine) -> None:
        if line.models and ui.hovers(box):
            ui.panel(box.inflate(8, 2))
        ui.paragraph(line.text, Rect(box.topleft, (box.w, 0)), _SIZE, _INKS[line.tone])
        show = partial(self.show, line) if line.models else None
        ui.region(box, line.text if show else "", show, tip=rule_link(line.rule))
        _draw_link(ui, Rect(box.right + 4, box.y, _MARGIN - 4, box.height), line.rule)

    def _scroll_to_newest(self) -> None:
        self._last = None


def _last_words(ui: UiContext, line: LogLine, width: int, height: int) -> LogLine:
    """The line, less as many of its first words as must go for it to fit."""
    words = line.text.split(" ")
    for first in range(len(words)) if height >= ui.height_of("…", width, _SIZE) else ():
        text = "… " * bool(first) + " ".join(words[first:])
        if ui.height_of(text, width, _SIZE) <= height:
            return replace(line, text=text)
    return line


def _draw_link(ui: UiContext, box: Rect, rule: str) -> None:
    if not (rule and ui.open_rule):
        return
    ink = theme.ARCANE if ui.hovers(box) else theme.mix(theme.BACKDROP, theme.ARCANE, 0.62)
    # The section sign keeps the rules F1 to F6 from reading as keys.
    used = ui.write(f"§{rule}", (box.right, box.y + 1), 11, ink, anchor="topright")
    ui.divider(used.left, used.right, used.bottom - 1, ink)
    tooltip = Tip("Why?", "Click to read the rule behind this line.", rule)
    ui.region(box, f"Rule {rule}", partial(ui.open_rule, rule), tip=tooltip)
