"""Paints any patch of a table at any scale: ground, terrain, traced outlines and Exits."""

from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from msgspec import Struct
from msgspec.structs import astuple
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Kind, Piece, Terrain
from game.geometry.regions import to_shapely
from game.injectables import injectable
from game.model.maps import MapArt, ScenerySet
from game.render import theme
from game.render.surface_cache import MEGABYTE, SurfaceCache
from game.render.terrain.canvas import Bounds, Canvas, Fill, Masked, Paintable, Scenery
from game.render.terrain.ground import GroundPainter
from game.render.terrain.lighting import SHADE
from game.render.terrain.scenery.height_shading import PieceHeight, Solid, shadow_length
from game.render.terrain.scenery.placement import SceneryPlacer, footprint
from game.render.terrain.scenery.styles import PAINTED, SceneryStyle, style_of
from game.render.theme import Colour
from game.timeslice import may_pause

_CHEVRON = np.array([(-0.26, 0.7), (0, 0.42), (0.26, 0.7)])
"""Inches along the edge, and in from it."""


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


_OPEN_DOORWAY, _SHUT_DOORWAY = (150, 235, 225), (176, 112, 52)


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


OVERHANG = 1.4
"""How far a piece's shadow or shore may reach beyond its footprint, unless it is tall."""
_MAX_DETAILED_PIECES = 150
"""A table with more pieces than this shows them in flat colour from afar."""
_MIN_DETAIL_SCALE = 32
"""Pixels an inch."""


def overhang(piece: Piece) -> float:
    """How far a piece's scenery and shadow may reach beyond its footprint, in inches."""
    return max(OVERHANG, shadow_length(piece.height or 0))


class _StyledRegion(NamedTuple):
    """All that a piece's scenery is built from."""

    style: SceneryStyle
    region: BaseGeometry
    height: PieceHeight | None
    under: tuple[BaseGeometry, ...] = ()
    """The solids that cover some of it."""

    @property
    def reach(self) -> BaseGeometry:
        """The region, grown by as much as its shadow is longer than `OVERHANG`."""
        extra = shadow_length(self.height.top) - OVERHANG if self.height else 0
        return _around(self.region.bounds, extra) if extra > 0 else self.region


class TerrainPainter:
    """Paints a table's ground and terrain. A piece's scenery is built when it is first seen.

    A `painted` piece is left to the map's art, and outlined while `outlines` is set. If there is no
    art it is drawn like any other, so that no wall is invisible.
    """

    def __init__(self, terrain: Terrain, art: MapArt) -> None:
        self.outlines = True
        self._ground = GroundPainter(art, terrain.width, terrain.height)
        self._cache = SurfaceCache(22 * MEGABYTE)
        self._surroundings = _around((0, 0, terrain.width, terrain.height), 2 * OVERHANG)
        self._exits = exit_shapes(terrain)
        self._scenery = lru_cache(_MAX_DETAILED_PIECES + 50)(partial(_build, art.scenery))
        self._scenery_set = art.scenery
        self.set_pieces(terrain.pieces)

    def set_exits(self, terrain: Terrain) -> None:
        self._exits = exit_shapes(terrain)

    def set_pieces(self, pieces: Sequence[Piece]) -> None:
        """Replaces the pieces, keeping the ground and the scenery already built."""
        self._doorways = doorway_shapes(pieces)
        pieces = [piece for piece in pieces if not piece.is_doorway]
        self._regions = self._style_regions(pieces)
        self._index = shapely.STRtree([each.reach for each in self._regions])
        self._canopies = shapely.STRtree([at for style, at, *_ in self._regions if style.canopied])
        self._outlines = [
            TerrainOutline(footprint(piece.shape), outline_colour(piece))
            for piece in pieces
            if piece.kinds and self._is_in_the_art(piece)
        ]
        self._outline_index = shapely.STRtree([outline.region for outline in self._outlines])

    @injectable
    def paint(
        self, rect: pygame.Rect, scale: float, areas: Sequence[Piece] = (), canopies: bool = True
    ) -> pygame.Surface:
        """The patch at `rect`, in pixels from the table's top left corner."""
        canvas = Canvas(pygame.Surface(rect.size, depth=32), rect, scale, self._cache)
        self._ground.paint(canvas)
        reach = _around(canvas.bounds, OVERHANG)
        near = sorted(self._index.query(reach))
        flat = len(self._regions) > _MAX_DETAILED_PIECES and scale < _MIN_DETAIL_SCALE
        build = _flat if flat else self._scenery
        pieces = [build(self._regions[index]) for index in near]
        pieces += [self._scenery(styled) for styled in self._style_regions(areas)]
        layers = [piece.shore for piece in pieces] + [piece.floor for piece in pieces]
        if self.outlines:
            layers.append([self._outlines[n] for n in sorted(self._outline_index.query(reach))])
        layers += [self._exits, *(piece.body for piece in pieces), self._doorways]
        if canopies:
            layers += [piece.canopy for piece in pieces]
        for layer in layers:
            for shape in layer:
                may_pause()
                shape.paint(canvas)
        return canvas.surface

    def under_canopy(self, circle: Circle) -> bool:
        centre = shapely.Point(circle.centre)
        return len(self._canopies.query(centre, "dwithin", circle.radius)) > 0

    def _is_in_the_art(self, piece: Piece) -> bool:
        return piece.painted and self._ground.has_art

    def _style_regions(self, pieces: Sequence[Piece]) -> list[_StyledRegion]:
        """What there is to draw, from the lowest up."""
        drawn = [each for each in pieces if each.height or not self._is_in_the_art(each)]
        drawn.sort(key=lambda each: each.top)
        regions = [(footprint(each.shape) & self._surroundings).buffer(0) for each in drawn]
        index, styled = shapely.STRtree(regions), []
        for number, (piece, region) in enumerate(zip(drawn, regions, strict=True)):
            if region.is_empty:
                continue
            near = index.query(_around(region.bounds, overhang(piece))) if piece.height else ()
            others = [
                Solid(regions[n], drawn[n].top)
                for n in sorted(near)
                if n != number and drawn[n].is_solid
            ]
            style = PAINTED if self._is_in_the_art(piece) else style_of(piece, self._scenery_set)
            over = sorted(index.query(region, "intersects")) if _lies_flat(piece) else ()
            under = tuple(regions[n] for n in over if drawn[n].is_solid)
            styled.append(_StyledRegion(style, region, PieceHeight.of(piece, others), under))
        return styled


def _lies_flat(piece: Piece) -> bool:
    """E2: whether a piece is only a kind of ground, which does nothing on top of a solid."""
    return piece.is_gap or {*piece.kinds} <= {Kind.DIFFICULT, Kind.DANGEROUS}


def _build(scenery: ScenerySet, styled: _StyledRegion) -> Scenery:
    built = styled.style.scenery(SceneryPlacer(styled.region, scenery, styled.height))
    if not styled.under:
        return built
    # A hill's top is only a tint, so whatever was painted under it would show through.
    shown = _around(styled.region.bounds, OVERHANG) - shapely.union_all(styled.under)
    return Scenery(*([Masked(shown, layer)] if layer and shown else [] for layer in astuple(built)))


def _flat(styled: _StyledRegion) -> Scenery:
    style, region, height, under = styled
    shown = region - shapely.union_all(under) if under else region
    fill = [] if style is PAINTED else [Fill(shown, style.colour)]
    return Scenery(body=[*fill, *height.edges(region)]) if height else Scenery(floor=fill)


def _around(bounds: Bounds, inches: float) -> BaseGeometry:
    left, top, right, bottom = bounds
    return shapely.box(left - inches, top - inches, right + inches, bottom + inches)
