"""A Pack's members, in a column."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from game.model.models import Model
from game.model.table import Table
from game.render import theme
from game.render.stage import portrait
from game.ui.menus.lists import draw_scroll_bar
from game.ui.sheet import Sheet


class Column:
    """Rows of one height, which scroll when there are more than fit."""

    def __init__(self, pitch: int) -> None:
        self._pitch, self._top, self._room = pitch, 0, 1

    def scroll(self, rows: int) -> None:
        self._top += rows

    def reveal(self, row: int) -> None:
        self._top = max(row - self._room + 1, min(self._top, row))

    def draw(
        self, sheet: Sheet, box: Rect, count: int, draw_row: Callable[[Rect, int], object]
    ) -> None:
        self._room = box.height // self._pitch
        self._top = max(0, min(self._top, count - self._room))
        shown = range(self._top, min(count, self._top + self._room))
        for line, row in enumerate(shown):
            draw_row(Rect(box.x, box.y + line * self._pitch, box.width, self._pitch - 5), row)
        track = Rect(box.right, box.y, 14, box.height)
        draw_scroll_bar(sheet, track, shown, count, partial(setattr, self, "_top"))


def draw_ground(sheet: Sheet, row: Rect, chosen: bool) -> None:
    ground = theme.PANEL_RAISED if chosen or sheet.hovers(row) else theme.PANEL
    sheet.panel(row, ground, theme.GOLD if chosen else None)


def draw_member(sheet: Sheet, row: Rect, table: Table, model: Model, detail: str) -> None:
    sheet.picture(portrait(table, model, sheet.px(row.h)), (row.x + row.h / 2 + 3, row.centery))
    left, room = row.x + row.h + 8, row.width - row.h - 14
    sheet.write(model.name, (left, row.centery), 15, bold=True, anchor="bottomleft", width=room)
    sheet.write(detail, (left, row.centery + 2), 13, theme.INK_DIM, width=room)
