"""Antialiased drawing: `line`, `polyline`, `dashed`, `arrow`, `ring`, `disc`, `panel`, `shade`.

Everything is in pixels, keeps within the surface's clip, and costs only what is visible, however
far the shape runs off the screen. `edged=True` lays a dark edge under a stroke, so that it shows
on any ground.
"""

from game.render.strokes.dots import dot
from game.render.strokes.lines import arrow, dashed, line, polyline
from game.render.strokes.rounds import disc, ring
from game.render.strokes.shading import Outlines, shade
from game.render.strokes.slabs import frame, panel

__all__ = [
    "Outlines",
    "arrow",
    "dashed",
    "disc",
    "dot",
    "frame",
    "line",
    "panel",
    "polyline",
    "ring",
    "shade",
]
