"""A terrain piece that is being dragged, drawn apart from the board so that it moves freely."""

import pygame

from game.geometry import Piece, Point, Shape
from game.render.camera import Camera
from game.render.display_list import Box, DrawTarget, draw_custom
from game.render.surface_cache import MEGABYTE, SurfaceCache
from game.render.terrain.canvas import Canvas, Fill, rect_of
from game.render.terrain.patch_painter import overhang
from game.render.terrain.scenery.height_shading import PieceHeight
from game.render.terrain.scenery.placement import SceneryPlacer, footprint
from game.render.terrain.scenery.styles import style_of
from game.render.theme import Colour


class DraggedPiece:
    """Draws a dragged piece, from a picture painted once when it was picked up."""

    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        self._painted: Canvas | None = None

    def draw_moved(self, surface: DrawTarget, camera: Camera, by: Point) -> None:
        if self._painted is None or self._painted.scale != camera.scale:
            self._painted = self._paint(camera)
        left, top = camera.to_screen(by)
        place = self._painted.rect.move(round(left), round(top))
        surface.blit(self._painted.surface, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def draw_reshaped(self, surface: DrawTarget, camera: Camera, shape: Shape) -> None:
        """Draws a new shape in flat colour, since scenery is too slow to build on every frame."""
        view, colour = camera.viewport.clip(surface.get_clip()), style_of(self._piece).colour
        draw_custom(surface, view, _fill, (*view,), camera.origin, camera.scale, shape, colour)

    def _paint(self, camera: Camera) -> Canvas:
        region = footprint(self._piece.shape)
        view = camera.viewport.move(-camera.origin[0], -camera.origin[1])
        within_a_drag = view.inflate(view.size)
        reach = region.buffer(overhang(self._piece)).bounds
        patch = rect_of(reach, camera.scale).clip(within_a_drag)
        picture = pygame.Surface(patch.size, pygame.SRCALPHA)
        canvas = Canvas(picture, patch, camera.scale, SurfaceCache(8 * MEGABYTE))
        scenery = style_of(self._piece).scenery(
            SceneryPlacer(region, height=PieceHeight.of(self._piece))
        )
        for part in (*scenery.floor, *scenery.body, *scenery.canopy):
            part.paint(canvas)
        return canvas


def _fill(
    surface: pygame.Surface,
    view: Box,
    origin: tuple[int, int],
    scale: float,
    shape: Shape,
    colour: Colour,
) -> None:
    patch = pygame.Rect(view).move(-origin[0], -origin[1])
    canvas = Canvas(surface.subsurface(view), patch, scale, SurfaceCache(0))
    Fill(footprint(shape), colour, 0.85).paint(canvas)
