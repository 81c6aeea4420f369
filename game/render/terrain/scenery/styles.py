"""Chooses each terrain piece's scenery style; the plain style shows an icon for each kind."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely import LineString, Polygon, affinity
from shapely.geometry.base import BaseGeometry

from game.geometry import Kind, Line, Piece, Point
from game.model.maps import ScenerySet
from game.render.terrain.canvas import Fill, Masked, Paintable, Scenery
from game.render.terrain.lighting import SHADE
from game.render.terrain.scenery import (
    raised_and_sunken,
    rocks_and_buildings,
    sand_and_snow,
    vegetation,
    water_and_chasms,
)
from game.render.terrain.scenery.placement import SceneryPlacer
from game.render.theme import Colour, mix

_SIGN, _SMALLEST_SIGN = 0.62, 0.4
"""Radii, in inches."""
_SPACING, _MOST_SIGNS = 1.75, 120
_ROW = math.sqrt(3) / 2
"""The gap between staggered rows, as a share of that between signs."""
_CHALK = (238, 232, 214)


class KindIcon(NamedTuple):
    """The colour and icon of one kind of terrain."""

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


KIND_ICONS = {
    Kind.IMPASSABLE: KindIcon((38, 36, 38), _no_entry()),
    Kind.BLOCKING: KindIcon((82, 84, 108), _struck_eye()),
    Kind.DANGEROUS: KindIcon((120, 64, 52), _warning()),
    Kind.DIFFICULT: KindIcon((134, 110, 68), _hourglass()),
    Kind.OBSCURING: KindIcon((84, 122, 120), _shield()),
}
"""The gravest first: a piece of several kinds takes that one's colour."""


def plain_scenery(icons: Sequence[KindIcon], placer: SceneryPlacer) -> Scenery:
    """A flat fill with the icons in turn. One too big for its piece, as on a line, is on a disc."""
    colour = icons[0].colour
    ink = mix(colour, _CHALK, 0.72)
    parts = shapely.get_parts(placer.region)
    places = [at for part in parts for at in _icon_places(part, len(icons))]
    backings = shapely.union_all([_disc(1.1 * radius, x, y) for x, y, radius in places])
    signs = [
        affinity.affine_transform(icons[n % len(icons)].sign, (radius, 0, 0, radius, x, y))
        for n, (x, y, radius) in enumerate(places)
    ]
    shapes: list[Paintable] = [
        Fill(placer.region.buffer(0.03), SHADE, 0.6),
        Fill(placer.region, colour),
        placer.edging(0.06, ink),
        Fill(backings, colour),
        Fill(shapely.union_all(signs), ink),
    ]
    return Scenery(floor=shapes)


def _icon_places(region: Polygon, least: int) -> list[tuple[float, float, float]]:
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


class SceneryStyle(NamedTuple):
    """How to build one style of terrain's scenery."""

    build: Callable[[SceneryPlacer], Scenery]
    colour: Colour
    """Its flat colour, from too far away to see its detail."""
    canopied: bool = False

    def scenery(self, placer: SceneryPlacer) -> Scenery:
        """A piece's scenery in this style, with the shading of any height that it has."""
        built, height, region = self.build(placer), placer.height, placer.region
        if height is None:
            return built
        if not height.is_solid:
            return replace(built, body=[*height.shadow(region), *built.body])
        # All of a solid is body, so that it is painted over whatever is lower.
        top = Masked(height.uncovered(region), [*built.floor, *built.body, *height.edges(region)])
        return replace(built, floor=(), body=[*height.shadow(region), top])


PAINTED = SceneryStyle(lambda _: Scenery(), SHADE)
"""The style of a piece that the map's art shows. Only its height is drawn."""


STYLES = {
    "wall": SceneryStyle(rocks_and_buildings.wall, (140, 134, 120)),
    "rock": SceneryStyle(rocks_and_buildings.rock, (122, 122, 118)),
    "building": SceneryStyle(rocks_and_buildings.building, (118, 80, 58)),
    "fence": SceneryStyle(rocks_and_buildings.fence, (110, 84, 56)),
    "rubble": SceneryStyle(rocks_and_buildings.rubble, (112, 106, 90)),
    "crag": SceneryStyle(rocks_and_buildings.crag, (84, 82, 80)),
    "wood": SceneryStyle(vegetation.wood, (54, 78, 42), canopied=True),
    "forest": SceneryStyle(vegetation.forest, (38, 64, 48), canopied=True),
    "thicket": SceneryStyle(vegetation.thicket, (38, 56, 40), canopied=True),
    "scrub": SceneryStyle(vegetation.scrub, (108, 108, 56), canopied=True),
    "bramble": SceneryStyle(vegetation.bramble, (78, 56, 48)),
    "water": SceneryStyle(water_and_chasms.water, (70, 104, 112)),
    "deep-water": SceneryStyle(water_and_chasms.deep_water, (30, 52, 76)),
    "marsh": SceneryStyle(water_and_chasms.marsh, (70, 88, 68)),
    "chasm": SceneryStyle(water_and_chasms.chasm, (18, 18, 20)),
    "hill": SceneryStyle(raised_and_sunken.hill, (138, 146, 88)),
    "low-wall": SceneryStyle(raised_and_sunken.low_wall, (184, 176, 156)),
    "roof": SceneryStyle(raised_and_sunken.roof, (164, 146, 112)),
    "ditch": SceneryStyle(raised_and_sunken.ditch, (72, 54, 38)),
}

_REPLACEMENTS = {
    ScenerySet.TEMPERATE: {},
    ScenerySet.SAND: {
        "wood": SceneryStyle(sand_and_snow.palms, (82, 112, 50), canopied=True),
        "scrub": SceneryStyle(sand_and_snow.dry_scrub, (126, 120, 80), canopied=True),
        "marsh": SceneryStyle(sand_and_snow.dune, (206, 180, 132)),
    },
    ScenerySet.SNOW: {
        "wood": SceneryStyle(sand_and_snow.snowy_pines, (76, 102, 100), canopied=True),
        "forest": SceneryStyle(sand_and_snow.snowy_pines, (76, 102, 100), canopied=True),
        "thicket": SceneryStyle(sand_and_snow.snowy_thicket, (58, 80, 76), canopied=True),
        "scrub": SceneryStyle(sand_and_snow.snowy_scrub, (116, 136, 144), canopied=True),
        "marsh": SceneryStyle(sand_and_snow.snowdrift, (232, 237, 243)),
        "water": SceneryStyle(sand_and_snow.icy_water, (120, 158, 186)),
    },
}
"""The styles that each scenery set draws in its own way. The rest only take its palette."""

_BY_KINDS = (
    ({Kind.BLOCKING, Kind.IMPASSABLE}, "rock"),
    ({Kind.BLOCKING}, "thicket"),
    ({Kind.IMPASSABLE}, "chasm"),
    ({Kind.DANGEROUS}, "crag"),
    ({Kind.OBSCURING, Kind.DIFFICULT}, "wood"),
    ({Kind.OBSCURING}, "scrub"),
)
_AS_A_LINE = {"rock": "wall", "thicket": "wall", "wood": "fence", "scrub": "fence"}
_WITH_A_HEIGHT = "hill", "low-wall", "roof", "ditch"
"""The styles that an endlessly tall piece is not drawn in."""
_IF_SOLID = dict.fromkeys(("chasm", "deep-water", "ditch"), "rock")
_IF_A_GAP = dict.fromkeys(("chasm", "hill"), "ditch")


def style_of(piece: Piece, scenery: ScenerySet = ScenerySet.TEMPERATE) -> SceneryStyle:
    """The piece's own style, or else the one that best tells a player its kinds."""
    styles = STYLES | _REPLACEMENTS[scenery]
    if piece.style in styles and not (piece.height is None and piece.style in _WITH_A_HEIGHT):
        return styles[_for_height(piece.style, piece)]
    if piece.style in KIND_ICONS and piece.kinds:
        return _plain(frozenset(piece.kinds))
    name = next((name for kinds, name in _BY_KINDS if kinds <= set(piece.kinds)), "rubble")
    name = _for_height(name, piece)
    return styles[_AS_A_LINE.get(name, name) if isinstance(piece.shape, Line) else name]


def _for_height(name: str, piece: Piece) -> str:
    """The style to use for one that would belie the piece's height."""
    return (_IF_SOLID if piece.is_solid else _IF_A_GAP if piece.is_gap else {}).get(name, name)


@cache
def _plain(kinds: frozenset[Kind]) -> SceneryStyle:
    """The style for a class named after a kind. It shows the kinds that the piece has in fact."""
    icons = [each for kind, each in KIND_ICONS.items() if kind in kinds]
    return SceneryStyle(partial(plain_scenery, icons), icons[0].colour)
