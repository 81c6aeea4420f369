"""Antialiased drawing: `line`, `polyline`, `dashed`, `arrow`, `ring`, `disc`, `panel`, `shade`.

Everything is in pixels, keeps within the surface's clip, and costs only what is visible, however
far the shape runs off the screen. `edged=True` lays a dark edge under a stroke, so that it shows on
any ground.
"""

from game.render.strokes.lines import arrow, dashed, dot, line, polyline
from game.render.strokes.shapes import PreparedRegions, disc, panel, rect_outline, ring, shade

__all__ = [
    "PreparedRegions",
    "arrow",
    "dashed",
    "disc",
    "dot",
    "line",
    "panel",
    "polyline",
    "rect_outline",
    "ring",
    "shade",
]
