"""Paints any patch of a table at any scale: ground, terrain, traced outlines and Exits."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame
import shapely
from msgspec.structs import astuple
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Kind, Piece, Terrain
from game.injectables import injectable
from game.model.maps import MapArt, ScenerySet
from game.render.surface_cache import MEGABYTE, SurfaceCache
from game.render.terrain.canvas import Bounds, Canvas, Fill, Masked, Scenery
from game.render.terrain.ground import GroundPainter
from game.render.terrain.markings import TerrainOutline, doorway_shapes, exit_shapes, outline_colour
from game.render.terrain.scenery.height_shading import PieceHeight, Solid, shadow_length
from game.render.terrain.scenery.placement import SceneryPlacer, footprint
from game.render.terrain.scenery.styles import PAINTED, SceneryStyle, style_of
from game.timeslice import may_pause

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
        self._scenery = lru_cache(_MAX_DETAILED_PIECES + 50)(partial(_build, art.scenery))
        self._scenery_set = art.scenery
        self.set_terrain(terrain)

    def set_terrain(self, terrain: Terrain) -> None:
        """Replaces the pieces and Exits, keeping the ground and the scenery already built."""
        self._exits, self._doorways = exit_shapes(terrain), doorway_shapes(terrain.pieces)
        pieces = [piece for piece in terrain.pieces if not piece.is_doorway]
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
