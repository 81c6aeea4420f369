"""The wind indicator, in a corner of the table's view, with the key to the stalking overlay."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.model.stalking import CompassPoint
from game.render import strokes, theme
from game.render.table.wind import wind_arrow
from game.ui.play.director import Director
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.panel_placement import wind_box
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import UiContext
from game.ui.widgets.tooltips import tip

_ARROW = 36


class WindIndicator(ScreenLayer):
    """Shows which way the wind blows, in a game that has one (V1)."""

    def __init__(self, director: Director) -> None:
        self._director, self._panel = director, CachedPanel()

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        if (wind := self._director.playback.table.wind) is None:
            return ()
        box = wind_box(view)
        self._panel.draw(ui, box, wind, partial(_draw, ui, box, wind))
        if ui.hovers(box):
            ui.region(box, "Wind", tip=tip("wind"))
        return (box,)


def _draw(ui: UiContext, box: Rect, wind: CompassPoint) -> None:
    strokes.panel(ui.surface, ui.pixels(box), theme.PLATE, radius=ui.px(6), border=theme.BORDER)
    ui.picture(wind_arrow(wind, ui.px(_ARROW), stroke=7), (box.left + 6 + _ARROW / 2, box.top + 22))
    left = box.left + _ARROW + 14
    ui.write("Wind blows", (left, box.top + 4), 13, theme.INK_DIM)
    ui.write(wind, (left, box.top + 20), 14, bold=True)
    for x, word, colour in (10, "Seen", theme.ALERT), (68, "Smelt", theme.SCENT):
        ui.fill(Rect(box.left + x, box.top + 46, 10, 10), colour)
        ui.write(word, (box.left + x + 14, box.top + 51), 13, theme.INK_DIM, anchor="midleft")
