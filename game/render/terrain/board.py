"""The board: draws a table's ground, terrain and grid through a camera."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.geometry import Circle, Piece, Terrain
from game.injectables import injectable
from game.model.maps import MapArt
from game.records.units import Unit, display_unit
from game.render import theme
from game.render.camera import Camera
from game.render.display_list import DrawCache, DrawTarget
from game.render.surface_cache import clipped
from game.render.terrain.canopy_fade import CanopyFade
from game.render.terrain.chunk_cache import ChunkCache
from game.render.terrain.patch_painter import OVERHANG, TerrainPainter, overhang
from game.render.terrain.rim_ruler import draw_rim
from game.render.terrain.scenery.placement import footprint

_NO_ART = MapArt()
_GRID_STEPS = {Unit.INCHES: (1, 6), Unit.CENTIMETRES: (2, 10)}
"""The steps between the grid's lines, and between its stronger ones."""


class Board:
    """Draws one table's ground and terrain, in under 100 MB however it is viewed.

    After a zoom it shows a stretched picture and sharpens it over the next frames. A `synchronous`
    board takes as long as it needs instead, and every frame is sharp. It needs no window.
    """

    def __init__(
        self, terrain: Terrain, art: MapArt = _NO_ART, *, synchronous: bool = False
    ) -> None:
        self.terrain = terrain
        self._synchronous = synchronous
        self._painter = TerrainPainter(terrain, art)
        self._chunks = ChunkCache(self._painter, synchronous)
        self._canopy_fade = CanopyFade(self._painter, self._chunks, synchronous)
        self._rim: DrawCache[None] = DrawCache()

    @property
    def settled(self) -> bool:
        """Whether the last frame was sharp all over."""
        return self._chunks.settled and self._canopy_fade.settled

    def set_terrain(self, terrain: Terrain) -> None:
        """Shows other pieces on the same table, and repaints only round those that differ."""
        changed = [(p.shape, overhang(p)) for p in set(terrain.pieces) ^ set(self.terrain.pieces)]
        changed += [(line, OVERHANG) for line in set(terrain.exits) ^ set(self.terrain.exits)]
        self.terrain = terrain
        if changed:
            self._painter.set_terrain(terrain)
            self._chunks.invalidate([footprint(at).buffer(by).bounds for at, by in changed])
            self._canopy_fade = CanopyFade(self._painter, self._chunks, self._synchronous)

    def draw(
        self,
        surface: DrawTarget,
        camera: Camera,
        uncovered: Sequence[Circle] = (),
        areas: Sequence[Piece] = (),
        grid: bool = False,
        outlines: bool = True,
    ) -> None:
        """Fills the camera's viewport. Canopies fade round the `uncovered` circles, such as bases.

        `outlines` shows the traced edges of terrain that the map's own art depicts.
        """
        if outlines != self._painter.outlines:
            self._painter.outlines = outlines
            self._chunks = ChunkCache(self._painter, self._synchronous)
            self._canopy_fade = CanopyFade(self._painter, self._chunks, self._synchronous)
        with clipped(surface, camera.viewport):
            _draw_surround(surface, camera.table_rect)
            with clipped(surface, camera.table_rect):
                self._chunks.draw(surface, camera, areas)
                self._canopy_fade.update(camera, uncovered, areas)
                self._canopy_fade.draw(surface, camera)
                if grid:
                    _draw_grid(surface, camera)

    @injectable
    def draw_rim(self, surface: DrawTarget, camera: Camera, ui_scale: float) -> None:
        """Draw the rim and its inch marks. Do it after the Models, which pass under it."""

        def draw() -> None:
            with clipped(surface, camera.viewport):
                draw_rim(surface, camera, ui_scale)

        self._rim.draw(surface, (camera.view, ui_scale), draw)

    def prewarm(self, camera: Camera, uncovered: Sequence[Circle]) -> None:
        """Caches the ground just out of view, ready for a pan. It often calls `may_pause`."""
        self._chunks.prewarm(camera)
        self._canopy_fade.prewarm(camera, uncovered)


def _draw_surround(surface: DrawTarget, table: pygame.Rect) -> None:
    view = surface.get_clip()
    table = table.clip(view)
    for strip in (
        (view.left, view.top, view.width, table.top - view.top),
        (view.left, table.bottom, view.width, view.bottom - table.bottom),
        (view.left, table.top, table.left - view.left, table.height),
        (table.right, table.top, view.right - table.right, table.height),
    ):
        if min(strip[2:]) > 0:
            surface.fill(theme.PLATE, strip)


def _draw_grid(surface: DrawTarget, camera: Camera) -> None:
    view = surface.get_clip()
    (fine, square), per_inch = _GRID_STEPS[display_unit()], display_unit().per_inch
    step = fine if camera.scale >= 8 else square
    for axis, size in enumerate(((1, view.height), (view.width, 1))):
        for mark in range(step, math.ceil(camera.table_size[axis] * per_inch), step):
            corner = list(view.topleft)
            corner[axis] = round(camera.to_screen((mark / per_inch, mark / per_inch))[axis])
            surface.blit(_grid_line(size, 30 if mark % square else 78), corner)


@lru_cache(maxsize=4)
def _grid_line(size: tuple[int, int], alpha: int) -> pygame.Surface:
    line = pygame.Surface(size, pygame.SRCALPHA)
    line.fill((*theme.INK, alpha))
    return line
