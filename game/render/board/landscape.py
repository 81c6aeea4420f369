"""Paints any patch of a table, ground and terrain together, at any scale."""

from collections.abc import Sequence
from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.geometry import Circle, Piece, Terrain
from game.geometry.pauses import may_pause
from game.model.maps import MapArt
from game.render.board.canvas import Bounds, Canvas
from game.render.board.exits import exit_marks
from game.render.board.ground import Ground
from game.render.board.marks import Fill, Scenery
from game.render.board.outlines import Outline, outline_colour
from game.render.board.plot import Plot, footprint
from game.render.board.shelf import MEGABYTE, Shelf
from game.render.board.styles import Style, style_of

OVERHANG = 1.4
"""How far a piece's shadow or shore may reach beyond its footprint, in inches."""
_CROWD = 150
"""A table with more pieces than this shows them in flat colour from afar."""
_AFAR = 32
"""Pixels an inch."""


class Landscape:
    """A table's ground and terrain. A piece's scenery is built when it is first seen.

    A `painted` piece is left to the map's art, and outlined while `outlines` is set. If there is
    no art it is drawn like any other, so that no wall is invisible.
    """

    def __init__(self, terrain: Terrain, art: MapArt) -> None:
        self.outlines = True
        self._ground = Ground(art, terrain.width, terrain.height)
        self._shelf = Shelf(22 * MEGABYTE)
        self._surroundings = _around((0, 0, terrain.width, terrain.height), 2 * OVERHANG)
        self._exits = exit_marks(terrain)
        self._scenery = lru_cache(_CROWD + 50)(_build)
        self.lay(terrain.pieces)

    def lay(self, pieces: Sequence[Piece]) -> None:
        """Replaces the pieces, keeping the ground and the scenery already built."""
        self._plots = self._plots_of(pieces)
        self._index = shapely.STRtree([region for _, region in self._plots])
        self._canopies = shapely.STRtree([at for style, at in self._plots if style.canopied])
        self._outlines = [
            Outline(footprint(piece.shape), outline_colour(piece))
            for piece in pieces
            if piece.kinds and self._is_in_the_art(piece)
        ]
        self._outline_index = shapely.STRtree([outline.region for outline in self._outlines])

    def paint(
        self, rect: pygame.Rect, scale: float, areas: Sequence[Piece] = (), canopies: bool = True
    ) -> pygame.Surface:
        """The patch at `rect`, in pixels from the table's top left corner."""
        canvas = Canvas(pygame.Surface(rect.size, depth=32), rect, scale, self._shelf)
        self._ground.paint(canvas)
        reach = _around(canvas.bounds, OVERHANG)
        near = sorted(self._index.query(reach))
        build = _flat if len(self._plots) > _CROWD and scale < _AFAR else self._scenery
        pieces = [build(*self._plots[index]) for index in near]
        pieces += [self._scenery(*plot) for plot in self._plots_of(areas)]
        layers = [piece.shore for piece in pieces] + [piece.floor for piece in pieces]
        if self.outlines:
            layers.append([self._outlines[n] for n in sorted(self._outline_index.query(reach))])
        layers += [self._exits, *(piece.body for piece in pieces)]
        if canopies:
            layers += [piece.canopy for piece in pieces]
        for layer in layers:
            for mark in layer:
                may_pause()
                mark.paint(canvas)
        return canvas.surface

    def under_canopy(self, circle: Circle) -> bool:
        centre = shapely.Point(circle.centre)
        return len(self._canopies.query(centre, "dwithin", circle.radius)) > 0

    def _is_in_the_art(self, piece: Piece) -> bool:
        return piece.painted and self._ground.has_art

    def _plots_of(self, pieces: Sequence[Piece]) -> list[tuple[Style, BaseGeometry]]:
        plots = (
            (style_of(piece), (footprint(piece.shape) & self._surroundings).buffer(0))
            for piece in pieces
            if not self._is_in_the_art(piece)
        )
        return [(style, region) for style, region in plots if not region.is_empty]


def _build(style: Style, region: BaseGeometry) -> Scenery:
    return style.build(Plot(region))


def _flat(style: Style, region: BaseGeometry) -> Scenery:
    return Scenery(floor=[Fill(region, style.colour)])


def _around(bounds: Bounds, inches: float) -> BaseGeometry:
    left, top, right, bottom = bounds
    return shapely.box(left - inches, top - inches, right + inches, bottom + inches)
