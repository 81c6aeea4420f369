"""Terrain that is nothing but its kinds: a flat slab, stamped with a road sign for each."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from game.geometry import Kind, Point
from game.render.board.marks import Fill, Mark, Scenery
from game.render.board.pigment import SHADE
from game.render.board.plot import Plot
from game.render.theme import Colour, mix

_SIGN, _SMALLEST_SIGN = 0.62, 0.4
"""Radii, in inches."""
_SPACING, _MOST_SIGNS = 1.75, 120
_ROW = math.sqrt(3) / 2
"""The gap between staggered rows, as a share of that between signs."""
_CHALK = (238, 232, 214)


class Signage(NamedTuple):
    colour: Colour
    sign: BaseGeometry
    """Within the unit circle."""


def _stroke(*points: Point, width: float = 0.2) -> BaseGeometry:
    return LineString(points).buffer(width / 2, quad_segs=3)


def _disc(radius: float, x: float = 0, y: float = 0) -> BaseGeometry:
    return shapely.Point(x, y).buffer(radius, quad_segs=6)


def _struck_eye() -> BaseGeometry:
    lids = _disc(1.13, 0, 0.57) & _disc(1.13, 0, -0.57)
    eye = lids - _disc(0.4) | _disc(0.22)
    ends = (-0.62, 0.62), (0.62, -0.62)
    return eye - _stroke(*ends, width=0.42) | _stroke(*ends)


def _no_entry() -> BaseGeometry:
    return _disc(0.8) - shapely.box(-0.56, -0.16, 0.56, 0.16)


def _warning() -> BaseGeometry:
    triangle = Polygon(((0, -0.85), (0.72, 0.5), (-0.72, 0.5))).buffer(0.1, quad_segs=2)
    return triangle - _stroke((0, -0.4), (0, 0.02)) - _disc(0.12, 0, 0.33)


def _hourglass() -> BaseGeometry:
    bulb = Polygon(((-0.42, 0.62), (0.42, 0.62), (0, -0.1)))
    half = bulb | _stroke((-0.5, 0.7), (0.5, 0.7), width=0.18)
    return half | affinity.scale(half - bulb.buffer(-0.13), 1, -1, origin=(0, 0))


def _shield() -> BaseGeometry:
    point = _disc(1.1, 0.48, -0.15) & _disc(1.1, -0.48, -0.15) & shapely.box(-1, -0.15, 1, 1)
    whole = Polygon(((-0.62, -0.1), (-0.62, -0.6), (0, -0.8), (0.62, -0.6), (0.62, -0.1))) | point
    return whole - (whole.buffer(-0.15) & shapely.box(0, -1, 1, 1))


SIGNAGE = {
    Kind.IMPASSABLE: Signage((38, 36, 38), _no_entry()),
    Kind.BLOCKING: Signage((82, 84, 108), _struck_eye()),
    Kind.DANGEROUS: Signage((120, 64, 52), _warning()),
    Kind.DIFFICULT: Signage((134, 110, 68), _hourglass()),
    Kind.OBSCURING: Signage((84, 122, 120), _shield()),
}
"""The gravest first: a piece of several kinds takes that one's colour."""


def slab(signage: Sequence[Signage], plot: Plot) -> Scenery:
    """The signs take turns. One too big for its piece, as on a line, stands on a plate."""
    colour = signage[0].colour
    ink = mix(colour, _CHALK, 0.72)
    places = [at for part in shapely.get_parts(plot.region) for at in _places(part, len(signage))]
    plates = shapely.union_all([_disc(1.1 * radius, x, y) for x, y, radius in places])
    signs = [
        affinity.affine_transform(signage[n % len(signage)].sign, (radius, 0, 0, radius, x, y))
        for n, (x, y, radius) in enumerate(places)
    ]
    marks: list[Mark] = [
        Fill(plot.region.buffer(0.03), SHADE, 0.6),
        Fill(plot.region, colour),
        plot.edging(0.06, ink),
        Fill(plates, colour),
        Fill(shapely.union_all(signs), ink),
    ]
    return Scenery(floor=marks)


def _places(region: Polygon, least: int) -> list[tuple[float, float, float]]:
    """Centres and radii: staggered rows about its widest part, or else one row there."""
    spoke = shapely.maximum_inscribed_circle(region, 0.02)
    x, y = spoke.coords[0]
    left, top, right, bottom = region.bounds
    pitch = max(_SPACING, math.sqrt((right - left) * (bottom - top) / _MOST_SIGNS))
    across, down = (math.ceil(side / pitch / _ROW) for side in (right - left, bottom - top))
    rows, files = np.mgrid[-down : down + 1, -across : across + 1].reshape(2, -1)
    xs, ys = x + (files + rows % 2 / 2) * pitch, y + rows * pitch * _ROW
    inside = shapely.contains_xy(region.buffer(-1.2 * _SIGN), xs, ys)
    if inside.sum() >= least:
        return [(*at, _SIGN) for at in zip(xs[inside].tolist(), ys[inside].tolist(), strict=True)]
    radius = max(min(_SIGN, 0.8 * spoke.length / least), _SMALLEST_SIGN / math.sqrt(least))
    return [(x + (2 * n + 1 - least) * radius, y, radius) for n in range(least)]
