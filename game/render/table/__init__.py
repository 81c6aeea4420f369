"""Draws a game's table, with whatever a `Playback` is playing on it.

`renderer` orders the layers: `areas_and_tokens`, `model_sprites` among their `effects`, and
`popups`.
"""

from game.render.table.model_markers import marker_name
from game.render.table.model_pictures import initial, miniature_picture, portrait
from game.render.table.model_sprites import prewarm_headings
from game.render.table.renderer import TableRenderer

__all__ = [
    "TableRenderer",
    "initial",
    "marker_name",
    "miniature_picture",
    "portrait",
    "prewarm_headings",
]
