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
from game.render.pictures import clipped
from game.render.snapshot import Snapshot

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
        self._view: object = None
        self._bases: Sequence[Circle] = ()
        self._still: Snapshot | None = None
        """The last frame, once the view has come to rest and is sharp."""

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
            self._view = None

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        clearings: Sequence[Circle] = (),
        areas: Sequence[Piece] = (),
        grid: bool = False,
    ) -> None:
        """Fill the camera's viewport. Canopies fade round the `clearings`, the Models' bases."""
        with clipped(surface, camera.viewport):
            box = surface.get_clip()
            view = camera.origin, camera.scale, box, tuple(areas), grid
            resting, self._view = view == self._view, view
            if resting and self._still:
                if clearings != self._bases:
                    for changed in self._clearings.follow(camera, clearings, areas):
                        self._touch_up(self._still.picture, camera, changed.clip(box), grid)
                self._still.restore(surface)
            else:
                _draw_surround(surface, camera.table_rect)
                with clipped(surface, camera.table_rect):
                    self._mosaic.draw(surface, camera, areas)
                    self._clearings.follow(camera, clearings, areas)
                    self._draw_over_ground(surface, camera, grid)
                self._still = Snapshot(surface, box) if resting and self.settled else None
            self._bases = list(clearings)

    def draw_rim(self, surface: pygame.Surface, camera: Camera, ui_scale: float) -> None:
        """Draw the rim and its inch marks. Do it after the Models, which pass under it."""
        with clipped(surface, camera.viewport):
            draw_rim(surface, camera, ui_scale)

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

    def _touch_up(
        self, picture: pygame.Surface, camera: Camera, box: pygame.Rect, grid: bool
    ) -> None:
        with clipped(picture, box.clip(camera.table_rect)):
            self._mosaic.touch_up(picture, camera)
            self._draw_over_ground(picture, camera, grid)

    def _draw_over_ground(self, surface: pygame.Surface, camera: Camera, grid: bool) -> None:
        self._clearings.draw(surface, camera)
        if grid:
            _draw_grid(surface, camera)


def _draw_surround(surface: pygame.Surface, table: pygame.Rect) -> None:
    view = surface.get_clip()
    table = table.clip(view)
    for strip in (
        (view.left, view.top, view.width, table.top - view.top),
        (view.left, table.bottom, view.width, view.bottom - table.bottom),
        (view.left, table.top, table.left - view.left, table.height),
        (table.right, table.top, view.right - table.right, table.height),
    ):
        left, top, width, height = strip
        if width > 0 and height > 0:
            surface.blit(_darkness(view.size), (left, top), (0, 0, width, height))


@lru_cache(maxsize=1)
def _darkness(size: tuple[int, int]) -> pygame.Surface:
    """Copying from this is many times as fast as `fill`, on a tall strip."""
    picture = pygame.Surface(size, depth=32)
    picture.fill(theme.PLATE)
    return picture


def _draw_grid(surface: pygame.Surface, camera: Camera) -> None:
    view = surface.get_clip()
    step = 1 if camera.scale >= 8 else _GRID_SQUARE
    for axis, size in enumerate(((1, view.height), (view.width, 1))):
        line = pygame.Surface(size, pygame.SRCALPHA)
        line.fill(theme.INK)
        for inches in range(step, math.ceil(camera.table_size[axis]), step):
            corner = list(view.topleft)
            corner[axis] = round(camera.to_screen((inches, inches))[axis])
            line.set_alpha(30 if inches % _GRID_SQUARE else 78)
            surface.blit(line, corner)
