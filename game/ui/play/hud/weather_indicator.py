"""The indicators of fog, a gale and the wind, in a corner of the table's view."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.model.stalking import CompassPoint
from game.model.table_state import Table
from game.records.text_format import inches
from game.render import strokes, theme
from game.render.camera import Camera
from game.render.table.fog import fog_icon
from game.render.table.wind import gale_icon, wind_arrow
from game.rules.queries.line_of_sight import sight_limit
from game.ui.play.director import Director
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.weather import Weather, weather_boxes
from game.ui.widgets.cached_panel import CachedPanel
from game.ui.widgets.context import UiContext
from game.ui.widgets.tooltips import tip

_ICON = 36


class WeatherIndicator(ScreenLayer):
    """Shows any fog or gale (L4), and which way any wind blows (V1).

    An indicator is left out while it would cover a hunter, as the view cannot pan past a corner.
    """

    def __init__(self, director: Director, camera: Camera) -> None:
        self._director, self._camera, self._panel = director, camera, CachedPanel()

    def draw_panels(self, ui: UiContext, view: Rect) -> Sequence[Rect]:
        table = self._director.playback.table
        crew = [ui.points(self._camera.box_of(e.base)) for e in table.standing if e.is_crew]
        usual = weather_boxes(view, table)
        boxes = {weather: box for weather, box in usual.items() if box.collidelist(crew) < 0}

        def paint() -> None:
            draw_fog_and_gale(ui, boxes, table)
            if table.wind and Weather.WIND in boxes:
                _draw_wind(ui, boxes[Weather.WIND], table.wind)

        self._panel.draw(ui, Rect(), (boxes, table.wind), paint)
        for weather, box in boxes.items():
            if ui.hovers(box):
                ui.region(box, weather.title(), tip=tip(weather))
        return [*boxes.values()]


def draw_fog_and_gale(ui: UiContext, boxes: dict[Weather, Rect], table: Table) -> None:
    """Draws their indicators alone, for a screen that has no stalking overlay."""
    if box := boxes.get(Weather.FOG):
        _draw_plate(ui, box, fog_icon(ui.px(_ICON)), "Weather", "Fog")
        _write_effects(ui, box, f"Sight ends at {inches(sight_limit(table))}")
    if box := boxes.get(Weather.GALE):
        _draw_plate(ui, box, gale_icon(ui.px(_ICON)), "Wind blows", "a gale")
        _write_effects(ui, box, "No scent; shots", "have Disadvantage")


def _write_effects(ui: UiContext, box: Rect, *lines: str) -> None:
    for row, words in enumerate(lines):
        ui.write(
            words, (box.left + 10, box.top + 51 + 17 * row), 13, theme.INK_DIM, anchor="midleft"
        )


def _draw_wind(ui: UiContext, box: Rect, wind: CompassPoint) -> None:
    _draw_plate(ui, box, wind_arrow(wind, ui.px(_ICON), stroke=7), "Wind blows", wind)
    for x, word, colour in (10, "Seen", theme.ALERT), (68, "Smelt", theme.SCENT):
        ui.fill(Rect(box.left + x, box.top + 46, 10, 10), colour)
        ui.write(word, (box.left + x + 14, box.top + 51), 13, theme.INK_DIM, anchor="midleft")


def _draw_plate(ui: UiContext, box: Rect, icon: pygame.Surface, caption: str, value: str) -> None:
    strokes.panel(ui.surface, ui.pixels(box), theme.PLATE, radius=ui.px(6), border=theme.BORDER)
    ui.picture(icon, (box.left + 6 + _ICON / 2, box.top + 22))
    left = box.left + _ICON + 14
    ui.write(caption, (left, box.top + 4), 13, theme.INK_DIM)
    ui.write(value, (left, box.top + 20), 14, bold=True)
