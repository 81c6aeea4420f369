"""The play screen's view of the table: the stage, with every layer in its place on it."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import Rect

from game.render import theme
from game.render.pictures import clipped
from game.ui.pen import Pen
from game.ui.play import overlays
from game.ui.play.beacons import draw_beacons
from game.ui.retained import Retained
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class TableView:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self._beacons = Retained()
        self._panels: list[Rect] = []

    def draw(self, sheet: Sheet) -> None:
        screen, stage = self._screen, self._screen.stage
        camera, subject = stage.camera, screen.prompt.subject if screen.prompt else None
        with clipped(sheet.surface, camera.viewport):
            self._draw_stage(Pen(sheet, stage))
            # Panels go over the rim and the labels, which keep off where they were a frame ago.
            stage.draw_labels(sheet.surface, sheet.scale, [*map(sheet.pixels, self._panels)])
            beacons = partial(draw_beacons, sheet, camera, screen.table, screen.clicks.pick)
            signs = self._beacons.draw(sheet, Rect(), (screen.table, camera.view), beacons)
            view = sheet.points(camera.viewport)
            panels = (box for each in screen.layers for box in each.draw_panels(sheet, view))
            self._panels = [*signs, *panels]
            screen.usher.draw(sheet, screen.viewer, subject)

    def _draw_stage(self, pen: Pen) -> None:
        screen, stage, table = self._screen, pen.stage, self._screen.table
        prompt, ruler, pointer = screen.prompt, screen.ruler, screen.pointer
        layers = [prompt, *screen.layers] if prompt and not ruler else screen.layers
        settings = screen.app.settings
        stage.draw_ground(pen.surface, table, screen.playback, settings.grid, settings.outlines)
        with pen.on_the_table():
            for layer in layers:
                layer.draw_under(pen)
            overlays.draw_standing_orders(pen, table, screen.match.habits)
        stage.draw_models(pen.surface, table, screen.playback, pen.scale)
        with pen.on_the_table():
            for layer in layers:
                layer.draw_over(pen)
            if ruler:
                ruler.draw(pen, table, pointer)
            for each in screen.clicks.marked:
                pen.halo(table.models[each].base, theme.INK)
        if pointer and not pointer.model:
            overlays.name_terrain(pen, table, pointer.at)
