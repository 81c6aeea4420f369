"""The base class of the play screen's layers, and the status bar that shows their buttons."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.render import theme
from game.ui.play.hud.top_bar import ToolButton
from game.ui.table.overlay_painter import OverlayPainter
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import ButtonStyle, UiContext

STATUS_BAR_HEIGHT = 30
"""The height of the bar under the table."""


class ScreenLayer:
    """Something drawn on the table, in `Interaction.layers`. Each method is an optional hook."""

    @property
    def tools(self) -> Sequence[ToolButton]:
        """The layer's buttons, in the status bar."""
        return ()

    @property
    def hint(self) -> str:
        """A line to show in place of the prompt's."""
        return ""

    def update(self, seconds: float) -> None:
        """Called once a frame, after the prompt has been told where the pointer is."""

    def cancel(self) -> bool:
        """Takes one step back, if there is one to take."""
        return False

    def draw_under(self, painter: OverlayPainter) -> None:
        """Draws on the ground, below the Models."""

    def draw_over(self, painter: OverlayPainter) -> None:
        pass

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        """Floats panels over the view of the table. Returns what labels should keep off."""
        return ()


class StatusBar:
    """The bar under the table: the layers' buttons at the left, then the hint."""

    def __init__(self) -> None:
        self._tools, self._hint = CachedPanel(), CachedPanel()

    def draw(self, ui: UiContext, strip: Rect, hint: str, layers: Sequence[ScreenLayer]) -> None:
        tools = [tool for layer in layers for tool in layer.tools]
        left = self._tools.draw(ui, strip, tools, partial(_draw_tools, ui, strip, tools))
        room = Rect(left, strip.top, strip.right - left, strip.height)
        self._hint.draw(ui, room, hint, partial(_write_hint, ui, room, hint))


def _draw_tools(ui: UiContext, strip: Rect, tools: Sequence[ToolButton]) -> int:
    """Returns how far across they reach."""
    ui.fill(strip, theme.BACKDROP)
    left = strip.left + 6
    for label, callback, key, on, tooltip in tools:
        width = ui.width_of(label, 13, bold=True) + (20 if key is None else 40)
        box = Rect(left, strip.top + 3, width, STATUS_BAR_HEIGHT - 6)
        style = ButtonStyle.CHOSEN if on else ButtonStyle.PLAIN
        ui.button(box, label, callback, key=key, tip=tooltip, style=style, size=13)
        left = box.right + 4
    return left


def _write_hint(ui: UiContext, room: Rect, hint: str) -> None:
    width, middle = room.width - 8, ((room.left + room.right) / 2, room.centery)
    size = next((size for size in (14, 13, 12) if ui.width_of(hint, size) <= width), 11)
    ui.write(hint, middle, size, anchor="center", width=width)
