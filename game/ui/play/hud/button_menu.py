"""A grid of buttons in the side panel, with as many pages as it needs."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import theme
from game.ui.panels.order_preview import OrderPreview
from game.ui.play.orders.click_to_order import PlannedOrder
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, Callback, Tip, UiContext, columns
from game.ui.widgets.tooltips import rule_link

_PITCH, _GAP = 35, 4
_SIZE, _NOTE_SIZE = 14, 12
_KEY_AND_MARGINS, _MARGIN, _KEY = 38, 8, 16
_FEW, _WIDE_PAGE, _PAIRED_PAGE, _KEYED_PAGE = 4, 6, 8, 12


class MenuButton(NamedTuple):
    """One button of a `ButtonMenu`."""

    label: str
    callback: Callback | None
    key: int | None = None
    note: str = ""
    look: ButtonStyle = ButtonStyle.PLAIN
    preview: OrderPreview | None = None
    planned: PlannedOrder | None = None
    """The preview and the planned order are shown while the pointer is on the button."""
    why_not: str = ""
    rule: str = ""


def back_button(leave: Callback) -> MenuButton:
    return MenuButton("Back", leave, pygame.K_ESCAPE)


class ButtonMenu:
    """A paged grid of buttons with a footer. Unless `keyed`, the lines get the number keys."""

    def __init__(
        self, lines: Sequence[MenuButton], footer: Sequence[MenuButton] = (), keyed: bool = False
    ) -> None:
        self.lines, self.footer, self.keyed = lines, footer, keyed
        self.hovered: MenuButton | None = None
        self._page = 0
        self._layout: tuple[object, list[Rect], list[MenuButton]] = (None, [], [])
        self._grid = CachedPanel()

    def draw(self, ui: UiContext, room: Rect) -> Rect:
        """Returns the room that is left below."""
        if self._layout[0] != (place := (room.topleft, room.width, self._page)):
            self._layout = place, *self._lay_out(ui, room)
        _, boxes, shown = self._layout
        grid = boxes[0].unionall(boxes)
        self._grid.draw(ui, grid, place, partial(_draw_buttons, ui, boxes, shown))
        under = (each for box, each in zip(boxes, shown, strict=True) if ui.hovers(box))
        self.hovered = next(under, None)
        return below(room, grid.bottom)

    def _lay_out(self, ui: UiContext, room: Rect) -> tuple[list[Rect], list[MenuButton]]:
        """Places the buttons two to a row, unless there are few or they would not fit."""
        half, lines = (room.width - _GAP) // 2, self.lines
        paired = len(lines) > _FEW and all(_width(ui, each) <= half for each in lines)
        size = _KEYED_PAGE if self.keyed else _PAIRED_PAGE if paired else _WIDE_PAGE
        pages = ceil(len(lines) / size)
        page, footer = self._page % max(pages, 1), [*self.footer]
        shown = [*lines[page * size : (page + 1) * size]]
        if not self.keyed:
            shown = [each._replace(key=pygame.K_1 + n) for n, each in enumerate(shown)]
        if pages > 1:
            note = f"{page + 1} of {pages}"
            footer.append(MenuButton("Next page", self._next_page, pygame.K_0, note))
        across = 2 if paired or self.keyed else 1
        boxes = _grid_cells(room, len(shown), across)
        rows = ceil(min(size, len(lines)) / across)
        boxes += _grid_cells(room.move(0, _PITCH * rows), len(footer), min(len(footer), 2) or 1)
        return boxes, shown + footer

    def _next_page(self) -> None:
        self._page += 1


def below(room: Rect, bottom: int) -> Rect:
    """Returns the part of `room` that is under `bottom`."""
    return Rect(room.x, bottom + 8, room.width, room.bottom - bottom - 8)


def _grid_cells(room: Rect, count: int, across: int) -> list[Rect]:
    tops = (room.y + _PITCH * n for n in range(ceil(count / across)))
    rows = (Rect(room.x, top, room.width, _PITCH - _GAP) for top in tops)
    return [box for row in rows for box in columns(row, across, _GAP)][:count]


def _width(ui: UiContext, button: MenuButton, size: int = _SIZE) -> int:
    words = ui.width_of(button.label, size, bold=True) + ui.width_of(button.note, _NOTE_SIZE)
    return words + _KEY_AND_MARGINS


def _draw_buttons(ui: UiContext, boxes: Sequence[Rect], buttons: Sequence[MenuButton]) -> None:
    """Draws buttons, shrinking a label a little to fit its note.

    A note that still does not fit is left to the preview, but a refusal goes under the label.
    """
    for box, each in zip(boxes, buttons, strict=True):
        sizes = range(_SIZE, _NOTE_SIZE - 1, -1)
        size = next((size for size in sizes if _width(ui, each, size) <= box.width), None)
        stacked = bool(each.why_not and not size)
        ui.button(
            box,
            "" if stacked else each.label,
            each.callback,
            key=each.key,
            note=each.note if size else "",
            style=each.look,
            tip=Tip(each.label, each.why_not, each.rule) if each.why_not else rule_link(each.rule),
            size=size or _SIZE,
            region_label=each.label,
        )
        if stacked:
            _write_in_two_lines(ui, box, each)


def _write_in_two_lines(ui: UiContext, box: Rect, button: MenuButton) -> None:
    left = box.x + _MARGIN + _KEY * (button.key is not None)
    ink, room = theme.INK if button.callback else theme.INK_DISABLED, box.right - left - 2
    ui.write(button.label, (left, box.y + 9), 13, ink, bold=True, anchor="midleft", width=room)
    ui.write(button.note, (left, box.bottom - 8), _NOTE_SIZE, ink, anchor="midleft", width=room)
