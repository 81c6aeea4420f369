"""T9: what shows a player the stretches of edge that a map marks as Exits."""

import numpy as np
import shapely

from game.geometry import Terrain
from game.render import theme
from game.render.board.marks import Fill, Mark
from game.render.board.pigment import SHADE

_CHEVRON = np.array([(-0.26, 0.7), (0, 0.42), (0.26, 0.7)])
"""Inches along the edge, and in from it."""


def exit_marks(terrain: Terrain) -> list[Mark]:
    """A stripe along each Exit, and a row of chevrons that point off the table."""
    middle = np.array([terrain.width, terrain.height]) / 2
    marks: list[Mark] = []
    for stretch in terrain.exits:
        start, end = np.array(stretch.points)[[0, -1]]
        stripe = shapely.LineString([start, end])
        along = (end - start) / stripe.length
        across = np.array([-along[1], along[0]])
        chevron = _CHEVRON @ [along, across * np.sign(across @ (middle - start))]
        count = max(1, round(stripe.length))
        places = start + np.outer((np.arange(count) + 0.5) / count, end - start)
        chevrons = shapely.MultiLineString([place + chevron for place in places])
        paint = stripe.buffer(0.16, cap_style="flat") | chevrons.buffer(0.05, quad_segs=2)
        marks += Fill(paint.buffer(0.04, quad_segs=2), SHADE, 0.6), Fill(paint, theme.INK)
    return marks
