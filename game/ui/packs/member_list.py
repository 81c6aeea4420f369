"""The scrolling list in which a Pack's members, and the Packs themselves, are shown."""

from collections.abc import Callable

from pygame import Rect

from game.model.model_state import Model
from game.model.table_state import Table
from game.render import theme
from game.render.table import portrait
from game.ui.widgets.context import UiContext
from game.ui.widgets.scrolling import Scroller


class ScrollList(Scroller):
    """Rows of one height, which scroll when there are more than fit."""

    def draw(
        self, ui: UiContext, box: Rect, count: int, pitch: int, draw: Callable[[Rect, int], object]
    ) -> None:
        for row, index in self.rows(box, count, pitch, gap=5):
            draw(row, index)
        self.draw_bar(ui, Rect(box.right, box.y, 14, box.height))


def draw_row_background(ui: UiContext, row: Rect, chosen: bool) -> None:
    background = theme.PANEL_RAISED if chosen or ui.hovers(row) else theme.PANEL
    ui.panel(row, background, theme.GOLD if chosen else None)


def draw_member(ui: UiContext, row: Rect, table: Table, model: Model, detail: str) -> None:
    ui.picture(portrait(table, model, ui.px(row.h)), (row.x + row.h / 2 + 3, row.centery))
    left, room = row.x + row.h + 8, row.width - row.h - 14
    ui.write(model.name, (left, row.centery), 15, bold=True, anchor="bottomleft", width=room)
    ui.write(detail, (left, row.centery + 2), 13, theme.INK_DIM, width=room)
