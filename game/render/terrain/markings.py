"""Markings that tell a rule and are not scenery: Exits, doorways and traced outlines."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.geometry import Kind, Piece, Terrain
from game.geometry.regions import to_shapely
from game.render import theme
from game.render.terrain.canvas import Canvas, Fill, Paintable
from game.render.terrain.lighting import SHADE
from game.render.theme import Colour

_CHEVRON = np.array([(-0.26, 0.7), (0, 0.42), (0.26, 0.7)])
"""Inches along the edge, and in from it."""
_OPEN_DOORWAY, _SHUT_DOORWAY = (150, 235, 225), (176, 112, 52)
OUTLINE_COLOURS: dict[Kind, Colour] = {
    Kind.BLOCKING: (250, 246, 236),
    Kind.IMPASSABLE: (196, 150, 255),
    Kind.DANGEROUS: (255, 110, 90),
    Kind.OBSCURING: (130, 235, 150),
    Kind.DIFFICULT: (120, 200, 255),
}
"""A piece of several kinds takes the colour of the first."""
_LINE, _EDGE = 0.8, 1.7
"""Half the width in pixels of the line, and of the dark edge that shows it on pale art."""
_TINT = 0.14


def exit_shapes(terrain: Terrain) -> list[Paintable]:
    """T9: a stripe along each Exit, and a row of chevrons that point off the table."""
    middle = np.array([terrain.width, terrain.height]) / 2
    shapes: list[Paintable] = []
    for start, end in (np.array(side) for each in terrain.exits for side in pairwise(each.points)):
        if (start == end).all():
            continue
        stripe = shapely.LineString([start, end])
        along = (end - start) / stripe.length
        across = np.array([-along[1], along[0]])
        chevron = _CHEVRON @ [along, across * np.copysign(1, across @ (middle - start))]
        count = max(1, round(stripe.length))
        places = start + np.outer((np.arange(count) + 0.5) / count, end - start)
        chevrons = shapely.MultiLineString([place + chevron for place in places])
        paint = stripe.buffer(0.16, cap_style="flat") | chevrons.buffer(0.05, quad_segs=2)
        shapes += Fill(paint.buffer(0.04, quad_segs=2), SHADE, 0.6), Fill(paint, theme.INK)
    return shapes


def doorway_shapes(pieces: Sequence[Piece]) -> list[Paintable]:
    """T7: a wooden bar across each shut doorway, and a pale threshold in each open one."""
    shapes: list[Paintable] = []
    for piece in (each for each in pieces if each.is_doorway):
        bar = to_shapely(piece.shape).buffer(0.14, cap_style="flat")
        if piece.kinds:
            shapes += Fill(bar.buffer(0.05, quad_segs=2), SHADE), Fill(bar, _SHUT_DOORWAY)
        else:
            shapes.append(Fill(bar, _OPEN_DOORWAY, 0.6))
    return shapes


class TerrainOutline(Struct, frozen=True):
    """The outline of `painted` terrain: a line as wide at any zoom, and a faint tint within."""

    region: BaseGeometry
    colour: Colour

    def paint(self, canvas: Canvas) -> None:
        left, top, right, bottom = canvas.bounds
        pixel = 1 / canvas.scale
        room = 2 * _EDGE * pixel
        view = shapely.box(left - room, top - room, right + room, bottom + room)
        line = self.region.boundary & view
        Fill(self.region, self.colour, _TINT).paint(canvas)
        Fill(line.buffer(_EDGE * pixel, quad_segs=2), SHADE, 0.7).paint(canvas)
        Fill(line.buffer(_LINE * pixel, quad_segs=2), self.colour).paint(canvas)


def outline_colour(piece: Piece) -> Colour:
    return next(colour for kind, colour in OUTLINE_COLOURS.items() if kind in piece.kinds)
