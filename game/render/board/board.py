"""The table as the screen shows it."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame

from game.geometry import Circle, Piece, Terrain
from game.model.maps import MapArt
from game.render import theme
from game.render.board.clearings import Clearings
from game.render.board.landscape import OVERHANG, Landscape
from game.render.board.mosaic import Mosaic
from game.render.board.plot import footprint
from game.render.board.rim import draw_rim
from game.render.camera import Camera
from game.render.display_list import Kept, Target
from game.render.pictures import clipped

_NO_ART = MapArt()
_GRID_SQUARE = 6
"""Inches between the grid's stronger lines."""


class Board:
    """One table's ground and terrain, in under 100 MB however it is viewed. It needs no window.

    After a zoom it shows a stretched picture and sharpens it over the next frames. A `patient`
    board takes as long as it needs instead, and every frame is sharp.
    """

    def __init__(self, terrain: Terrain, art: MapArt = _NO_ART, *, patient: bool = False) -> None:
        self.terrain = terrain
        self._patient = patient
        self._landscape = Landscape(terrain, art)
        self._mosaic = Mosaic(self._landscape, patient)
        self._clearings = Clearings(self._landscape, self._mosaic, patient)
        self._rim: Kept[None] = Kept()

    @property
    def settled(self) -> bool:
        """Whether the last frame was sharp all over."""
        return self._mosaic.settled and self._clearings.settled

    def revise(self, terrain: Terrain) -> None:
        """Shows other pieces on the same table, and repaints only round those that differ."""
        changed = set(terrain.pieces) ^ set(self.terrain.pieces)
        self.terrain = terrain
        if changed:
            self._landscape.lay(terrain.pieces)
            self._mosaic.repaint([footprint(p.shape).buffer(OVERHANG).bounds for p in changed])
            self._clearings = Clearings(self._landscape, self._mosaic, self._patient)

    def draw(
        self,
        surface: Target,
        camera: Camera,
        clearings: Sequence[Circle] = (),
        areas: Sequence[Piece] = (),
        grid: bool = False,
        outlines: bool = True,
    ) -> None:
        """Fill the camera's viewport. Canopies fade round the `clearings`, the Models' bases.

        `outlines` shows the traced edges of terrain that the map's own art depicts.
        """
        if outlines != self._landscape.outlines:
            self._landscape.outlines = outlines
            self._mosaic = Mosaic(self._landscape, self._patient)
            self._clearings = Clearings(self._landscape, self._mosaic, self._patient)
        with clipped(surface, camera.viewport):
            _draw_surround(surface, camera.table_rect)
            with clipped(surface, camera.table_rect):
                self._mosaic.draw(surface, camera, areas)
                self._clearings.follow(camera, clearings, areas)
                self._clearings.draw(surface, camera)
                if grid:
                    _draw_grid(surface, camera)

    def draw_rim(self, surface: Target, camera: Camera, ui_scale: float) -> None:
        """Draw the rim and its inch marks. Do it after the Models, which pass under it."""

        def draw() -> None:
            with clipped(surface, camera.viewport):
                draw_rim(surface, camera, ui_scale)

        self._rim.draw(surface, (camera.view, ui_scale), draw)

    def paint_ahead(self, camera: Camera, clearings: Sequence[Circle]) -> None:
        """The ground just out of view, so that a pan finds it ready. It often `may_pause`."""
        self._mosaic.paint_round(camera)
        self._clearings.paint_ahead(camera, clearings)

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        """The whole table, as large as fits, in the middle of a surface that is otherwise clear."""
        width, height = self.terrain.width, self.terrain.height
        scale = max(min(size[0] / width, size[1] / height), 0.01)
        # A thumbnail is painted large and shrunk, or its small things would be drawn too bold.
        painted = max(scale, min(2 * scale, 12))
        whole = pygame.Rect(0, 0, math.ceil(width * painted), math.ceil(height * painted))
        table = pygame.transform.smoothscale(
            self._landscape.paint(whole, painted), (round(width * scale), round(height * scale))
        )
        picture = pygame.Surface(size, pygame.SRCALPHA)
        picture.blit(table, table.get_rect(center=picture.get_rect().center))
        return picture


def _draw_surround(surface: Target, table: pygame.Rect) -> None:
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


def _draw_grid(surface: Target, camera: Camera) -> None:
    view = surface.get_clip()
    step = 1 if camera.scale >= 8 else _GRID_SQUARE
    for axis, size in enumerate(((1, view.height), (view.width, 1))):
        for inches in range(step, math.ceil(camera.table_size[axis]), step):
            corner = list(view.topleft)
            corner[axis] = round(camera.to_screen((inches, inches))[axis])
            surface.blit(_grid_line(size, 30 if inches % _GRID_SQUARE else 78), corner)


@lru_cache(maxsize=4)
def _grid_line(size: tuple[int, int], alpha: int) -> pygame.Surface:
    line = pygame.Surface(size, pygame.SRCALPHA)
    line.fill((*theme.INK, alpha))
    return line
