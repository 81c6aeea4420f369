"""The log, newest at the bottom, with a link beside each line that a rule explains."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial

import pygame
from pygame import Rect

from game.records.wording import Line, Tone
from game.render import theme
from game.render.theme import Pixel
from game.ui.retained import Retained
from game.ui.sheet import Sheet, Tip
from game.ui.tips import link

_INKS = {
    Tone.HEADING: theme.GOLD,
    Tone.PLAIN: theme.INK,
    Tone.QUIET: theme.INK_DIM,
    Tone.GOOD: theme.GOOD,
    Tone.BAD: theme.DANGER,
}
_SIZE = 13
_MARGIN = 34
"""At the right, for the ids of rules."""


class Log:
    def __init__(self, show: Callable[[Line], None]) -> None:
        self.show = show
        """Called with a line that is clicked."""
        self._last: int | None = None
        """How many lines the player has scrolled back to, or None to keep up with the game."""
        self._count = 0
        self._pixels = Rect()
        self._page = Retained(keeps=4)
        self._lines: defaultdict[int, Retained] = defaultdict(Retained)
        """Counted from the foot, so that they stand when the room above them changes."""

    def handle(self, event: pygame.Event, pointer: Pixel) -> None:
        if event.type == pygame.MOUSEWHEEL and self._pixels.collidepoint(pointer):
            last = max((self._last or self._count) - 2 * event.y, 1)
            self._last = last if last < self._count else None

    def draw(self, sheet: Sheet, rect: Rect, lines: Sequence[Line]) -> None:
        self._count, self._pixels = len(lines), sheet.pixels(rect)
        if rect.height > 0:
            write = partial(self._write, sheet, rect, lines)
            self._page.draw(sheet, rect, (len(lines), self._last), write)

    def _write(self, sheet: Sheet, rect: Rect, lines: Sequence[Line]) -> None:
        bottom = rect.bottom
        if self._last:
            newest = Rect(rect.x, bottom - 20, rect.width, 20)
            sheet.button(newest, "Back to the newest", self._catch_up, size=12)
            bottom = newest.top - 2
        count = self._last or len(lines)
        for place in reversed(range(count)):
            line = lines[place]
            height = sheet.height_of(line.text, rect.width - _MARGIN, _SIZE)
            box = Rect(rect.x, bottom - height, rect.width - _MARGIN, height)
            if box.top < rect.top:
                break
            row = box.inflate(8, 2).move_to(width=rect.width + 8)
            write = partial(self._write_line, sheet, box, line)
            self._lines[count - place].draw(sheet, row, line, write)
            bottom = box.top - 3

    def _write_line(self, sheet: Sheet, box: Rect, line: Line) -> None:
        if line.models and sheet.hovers(box):
            sheet.panel(box.inflate(8, 2))
        sheet.paragraph(line.text, Rect(box.topleft, (box.w, 0)), _SIZE, _INKS[line.tone])
        show = partial(self.show, line) if line.models else None
        sheet.spot(box, line.text if show else "", show, tip=link(line.rule))
        _draw_link(sheet, Rect(box.right + 4, box.y, _MARGIN - 4, box.height), line.rule)

    def _catch_up(self) -> None:
        self._last = None


def _draw_link(sheet: Sheet, box: Rect, rule: str) -> None:
    if not (rule and sheet.open_rule):
        return
    ink = theme.ARCANE if sheet.hovers(box) else theme.mix(theme.BACKDROP, theme.ARCANE, 0.62)
    # The section sign keeps the rules F1 to F6 from reading as keys.
    used = sheet.write(f"§{rule}", (box.right, box.y + 1), 11, ink, anchor="topright")
    sheet.divider(used.left, used.right, used.bottom - 1, ink)
    told = Tip("Why?", "Click to read the rule behind this line.", rule)
    sheet.spot(box, f"Rule {rule}", partial(sheet.open_rule, rule), tip=told)
