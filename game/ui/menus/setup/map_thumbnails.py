"""A map as the set-up screen and the map dialogs show it: thumbnail, size and suitability."""

from cachetools import LRUCache
from pygame import Rect

from game.model.maps import Map, MapLabel
from game.model.setup import Scenario
from game.records.text_format import inches
from game.records.units import Unit, display_unit, length_number, length_text
from game.render import theme
from game.render.terrain.thumbnail import Thumbnail
from game.rules import map_problem
from game.ui.widgets.context import UiContext

thumbnail_cache = LRUCache[tuple[MapLabel, tuple[int, int]], Thumbnail](12)


def size_of(map: Map) -> str:
    width, height = map.terrain.width, map.terrain.height
    if display_unit() is Unit.CENTIMETRES:
        return f"{length_number(width, 0)} × {length_text(height, 0)}"
    return f"{inches(width)} × {inches(height)}"


def why_unsuitable(scenario: Scenario | None, map: Map) -> str:
    """A sentence on why a map does not suit a scenario, or "" if it does or there is none."""
    if scenario and (reason := map_problem(scenario, map.terrain)):
        return f"This map does not suit {scenario.name}: {reason}."
    return ""


def draw_thumbnail(
    ui: UiContext, frame: Rect, map: Map, waiting: str = "Painting the map…"
) -> Thumbnail:
    """Draws the map's picture if it is ready. Until then, `paint` the result on each frame."""
    size = ui.pixels(frame).size
    if (map.label, size) not in thumbnail_cache:
        thumbnail_cache[map.label, size] = Thumbnail(map, size)
    thumbnail = thumbnail_cache[map.label, size]
    if thumbnail.picture:
        ui.picture(thumbnail.picture, frame.center)
    else:
        ui.write(waiting, frame.center, 14, theme.INK_DIM, anchor="center")
    return thumbnail
