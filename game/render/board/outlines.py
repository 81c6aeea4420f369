"""The traced outlines of `painted` terrain, drawn over the art that shows it."""

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.geometry import Kind, Piece
from game.render.board.canvas import Canvas
from game.render.board.marks import Fill
from game.render.board.pigment import SHADE
from game.render.theme import Colour

COLOURS: dict[Kind, Colour] = {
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


class Outline(Struct, frozen=True):
    """A line round a region, as wide at any zoom, and a faint tint within it."""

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
    return next(colour for kind, colour in COLOURS.items() if kind in piece.kinds)
