"""The weather on the table: what a game has, where its indicators go, and its overlay (L4, V1)."""

from enum import StrEnum
from itertools import compress
from math import inf

from pygame import Rect

from game.geometry import Base, Circle
from game.model.table_state import Table
from game.model.terms import ModelId
from game.render.surface_cache import clipped
from game.render.table.daylight import daylight
from game.render.table.fog import draw_fog, mist_colour
from game.render.table.wind import gale_blits
from game.render.theme import INK, Colour
from game.rules.queries.line_of_sight import sight_limit
from game.rules.queries.stalking import carries_scent
from game.ui.table.overlay_painter import CachedOverlay, OverlayPainter

_INSET, _GAP, _WIDTH = 28, 6, 132


class Weather(StrEnum):
    """A kind of weather, by its word in the glossary."""

    FOG = "fog"
    GALE = "gale"
    WIND = "wind"


_HEIGHTS = {Weather.FOG: 64, Weather.GALE: 82, Weather.WIND: 64}


def weather_boxes(view: Rect, table: Table) -> dict[Weather, Rect]:
    """The place of each indicator in a view, which other panels keep off. All are in points."""
    present = sight_limit(table) < inf, not carries_scent(table), table.wind
    boxes, top = {}, view.top + _INSET
    for weather in compress(Weather, present):
        boxes[weather] = Rect(view.left + _INSET, top, _WIDTH, _HEIGHTS[weather])
        top = boxes[weather].bottom + _GAP
    return boxes


class WeatherOverlay:
    """Draws fog or a gale on the ground. It is still, and cached between moves."""

    def __init__(self) -> None:
        self._fog, self._gale = CachedOverlay(), CachedOverlay()

    def draw(self, painter: OverlayPainter, table: Table, acting: ModelId | None) -> None:
        """Fog is clear as far as the acting Model sees."""
        if (limit := sight_limit(table)) < inf:
            viewer = table.models.get(acting) if acting else None
            base = viewer.outline if viewer and viewer.on_table else None
            colour = mist_colour(painter.renderer.scenery, daylight(table))
            self._fog.draw(painter, _draw_fog, base, limit, colour)
        if not carries_scent(table):
            self._gale.draw(painter, _draw_gale)


def _draw_fog(painter: OverlayPainter, base: Base | None, limit: float, colour: Colour) -> None:
    camera = painter.camera
    clearing = Circle(base.centre, base.radius + limit) if base else None
    with clipped(painter.surface, camera.table_rect.clip(camera.viewport)):
        draw_fog(painter.surface, camera, clearing, colour)
        if base:
            painter.ring_round(base, limit, INK, 1.5, dashed=True)


def _draw_gale(painter: OverlayPainter) -> None:
    camera = painter.camera
    with clipped(painter.surface, camera.table_rect.clip(camera.viewport)):
        painter.surface.fblits(gale_blits(camera))
