"""A grid of buttons in the side panel, with as many pages as it needs."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import theme
from game.ui.forecast import Outlook
from game.ui.play.plotter import Aim
from game.ui.retained import Retained
from game.ui.sheet import Deed, Look, Sheet, Tip, columns
from game.ui.tips import link

_PITCH, _GAP = 35, 4
_SIZE, _NOTE_SIZE = 14, 12
_KEY_AND_MARGINS, _MARGIN, _KEY = 38, 8, 16
_FEW, _WIDE_PAGE, _PAIRED_PAGE, _KEYED_PAGE = 4, 6, 8, 12


class Button(NamedTuple):
    label: str
    deed: Deed | None
    key: int | None = None
    note: str = ""
    look: Look = Look.PLAIN
    outlook: Outlook | None = None
    aim: Aim | None = None
    """The outlook and the aim are shown while the pointer is on the button."""
    why_not: str = ""
    rule: str = ""


def back_button(leave: Deed) -> Button:
    return Button("Back", leave, pygame.K_ESCAPE)


class Menu:
    """Its footer is on every page. Unless it is `keyed`, a page's lines get the number keys."""

    def __init__(
        self, lines: Sequence[Button], footer: Sequence[Button] = (), keyed: bool = False
    ) -> None:
        self.lines, self.footer, self.keyed = lines, footer, keyed
        self.hovered: Button | None = None
        self._page = 0
        self._laid: tuple[object, list[Rect], list[Button]] = (None, [], [])
        self._grid = Retained()

    def draw(self, sheet: Sheet, room: Rect) -> Rect:
        """Returns the room that is left below."""
        if self._laid[0] != (place := (room.topleft, room.width, self._page)):
            self._laid = place, *self._lay_out(sheet, room)
        _, boxes, shown = self._laid
        grid = boxes[0].unionall(boxes)
        self._grid.draw(sheet, grid, place, partial(_draw_buttons, sheet, boxes, shown))
        under = (each for box, each in zip(boxes, shown, strict=True) if sheet.hovers(box))
        self.hovered = next(under, None)
        return below(room, grid.bottom)

    def _lay_out(self, sheet: Sheet, room: Rect) -> tuple[list[Rect], list[Button]]:
        """Two to a row, unless there are few or they would not fit."""
        half, lines = (room.width - _GAP) // 2, self.lines
        paired = len(lines) > _FEW and all(_width(sheet, each) <= half for each in lines)
        size = _KEYED_PAGE if self.keyed else _PAIRED_PAGE if paired else _WIDE_PAGE
        pages = -(-len(lines) // size)
        page, footer = self._page % max(pages, 1), [*self.footer]
        shown = [*lines[page * size : (page + 1) * size]]
        if not self.keyed:
            shown = [each._replace(key=pygame.K_1 + n) for n, each in enumerate(shown)]
        if pages > 1:
            footer.append(Button("Next page", self._turn, pygame.K_0, f"{page + 1} of {pages}"))
        across = 2 if paired or self.keyed else 1
        boxes = _places(room, len(shown), across)
        rows = -(-min(size, len(lines)) // across)
        boxes += _places(room.move(0, _PITCH * rows), len(footer), min(len(footer), 2) or 1)
        return boxes, shown + footer

    def _turn(self) -> None:
        self._page += 1


def below(room: Rect, bottom: int) -> Rect:
    """What is left of a room under something that reaches so far down."""
    return Rect(room.x, bottom + 8, room.width, room.bottom - bottom - 8)


def _places(room: Rect, count: int, across: int) -> list[Rect]:
    rows = (
        Rect(room.x, room.y + _PITCH * n, room.width, _PITCH - _GAP)
        for n in range(-(-count // across))
    )
    return [box for row in rows for box in columns(row, across, _GAP)][:count]


def _width(sheet: Sheet, button: Button, size: int = _SIZE) -> int:
    words = sheet.width_of(button.label, size, bold=True) + sheet.width_of(button.note, _NOTE_SIZE)
    return words + _KEY_AND_MARGINS


def _draw_buttons(sheet: Sheet, boxes: Sequence[Rect], buttons: Sequence[Button]) -> None:
    """A label shrinks a little for its note.

    A note that still does not fit is left to the forecast, but a refusal goes under the label.
    """
    for box, each in zip(boxes, buttons, strict=True):
        sizes = range(_SIZE, _NOTE_SIZE - 1, -1)
        size = next((size for size in sizes if _width(sheet, each, size) <= box.width), None)
        stacked = bool(each.why_not and not size)
        sheet.button(
            box,
            "" if stacked else each.label,
            each.deed,
            key=each.key,
            note=each.note if size else "",
            look=each.look,
            tip=Tip(each.label, each.why_not, each.rule) if each.why_not else link(each.rule),
            size=size or _SIZE,
            called=each.label,
        )
        if stacked:
            _write_in_two_lines(sheet, box, each)


def _write_in_two_lines(sheet: Sheet, box: Rect, button: Button) -> None:
    left = box.x + _MARGIN + _KEY * (button.key is not None)
    ink, room = theme.INK if button.deed else theme.INK_DISABLED, box.right - left - 2
    sheet.write(button.label, (left, box.y + 9), 13, ink, bold=True, anchor="midleft", width=room)
    sheet.write(button.note, (left, box.bottom - 8), _NOTE_SIZE, ink, anchor="midleft", width=room)
