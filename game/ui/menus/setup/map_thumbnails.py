"""A map's thumbnail and its size in words, for the set-up screen and the map dialogs."""

from cachetools import LRUCache
from pygame import Rect

from game.model.maps import Map, MapLabel
from game.records.text_format import inches
from game.records.units import Unit, display_unit, length_number, length_text
from game.render import theme
from game.render.terrain.thumbnail import Thumbnail
from game.ui.widgets.context import UiContext

thumbnail_cache = LRUCache[tuple[MapLabel, tuple[int, int]], Thumbnail](12)


def size_of(field: Map) -> str:
    width, height = field.terrain.width, field.terrain.height
    if display_unit() is Unit.CENTIMETRES:
        return f"{length_number(width, 0)} × {length_text(height, 0)}"
    return f"{inches(width)} × {inches(height)}"


def draw_thumbnail(
    ui: UiContext, frame: Rect, field: Map, waiting: str = "Painting the map…"
) -> Thumbnail:
    """Draws the map's picture if it is ready. Until then, `paint` the result on each frame."""
    size = ui.pixels(frame).size
    if (field.label, size) not in thumbnail_cache:
        thumbnail_cache[field.label, size] = Thumbnail(field, size)
    thumbnail = thumbnail_cache[field.label, size]
    if thumbnail.picture:
        ui.picture(thumbnail.picture, frame.center)
    else:
        ui.write(waiting, frame.center, 14, theme.INK_DIM, anchor="center")
    return thumbnail
