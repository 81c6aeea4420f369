"""The scrolling list in which a Pack's members, and the Packs themselves, are shown."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.model.model_state import Model
from game.model.table import Table
from game.render import theme
from game.render.table import portrait
from game.ui.dialogs.base import draw_scroll_bar
from game.ui.widgets.context import UiContext


class ScrollList:
    """Rows of one height, which scroll when there are more than fit."""

    def __init__(self, pitch: int) -> None:
        self._pitch, self._top, self._visible_rows = pitch, 0, 1

    def scroll(self, rows: int) -> None:
        self._top += rows

    def reveal(self, row: int) -> None:
        self._top = max(row - self._visible_rows + 1, min(self._top, row))

    def draw(
        self, ui: UiContext, box: Rect, count: int, draw_row: Callable[[Rect, int], object]
    ) -> None:
        self._visible_rows = box.height // self._pitch
        self._top = max(0, min(self._top, count - self._visible_rows))
        shown = range(self._top, min(count, self._top + self._visible_rows))
        for line, row in enumerate(shown):
            draw_row(Rect(box.x, box.y + line * self._pitch, box.width, self._pitch - 5), row)
        track = Rect(box.right, box.y, 14, box.height)
        draw_scroll_bar(ui, track, shown, count, partial(setattr, self, "_top"))


def draw_row_background(ui: UiContext, row: Rect, chosen: bool) -> None:
    ground = theme.PANEL_RAISED if chosen or ui.hovers(row) else theme.PANEL
    ui.panel(row, ground, theme.GOLD if chosen else None)


def draw_member(ui: UiContext, row: Rect, table: Table, model: Model, detail: str) -> None:
    ui.picture(portrait(table, model, ui.px(row.h)), (row.x + row.h / 2 + 3, row.centery))
    left, room = row.x + row.h + 8, row.width - row.h - 14
    ui.write(model.name, (left, row.centery), 15, bold=True, anchor="bottomleft", width=room)
    ui.write(detail, (left, row.centery + 2), 13, theme.INK_DIM, width=room)
