"""A piece of terrain in the player's hand, drawn apart from the board so that it moves freely."""

import pygame

from game.geometry import Piece, Point, Shape
from game.render.board.canvas import Canvas, rect_of
from game.render.board.landscape import OVERHANG
from game.render.board.marks import Fill
from game.render.board.plot import Plot, footprint
from game.render.board.shelf import MEGABYTE, Shelf
from game.render.board.styles import style_of
from game.render.camera import Camera


class Lifted:
    """It is painted once, as it was when picked up."""

    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        self._painted: Canvas | None = None

    def draw_slid(self, surface: pygame.Surface, camera: Camera, by: Point) -> None:
        if self._painted is None or self._painted.scale != camera.scale:
            self._painted = self._paint(camera)
        left, top = camera.to_screen(by)
        place = self._painted.rect.move(round(left), round(top))
        surface.blit(self._painted.surface, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def draw_reshaped(self, surface: pygame.Surface, camera: Camera, shape: Shape) -> None:
        """In flat colour, since scenery takes too long to build on every frame."""
        view = camera.viewport.clip(surface.get_rect())
        patch = view.move(-camera.origin[0], -camera.origin[1])
        canvas = Canvas(surface.subsurface(view), patch, camera.scale, Shelf(0))
        Fill(footprint(shape), style_of(self._piece).colour, 0.85).paint(canvas)

    def _paint(self, camera: Camera) -> Canvas:
        region = footprint(self._piece.shape)
        view = camera.viewport.move(-camera.origin[0], -camera.origin[1])
        within_a_drag = view.inflate(view.size)
        patch = rect_of(region.buffer(OVERHANG).bounds, camera.scale).clip(within_a_drag)
        picture = pygame.Surface(patch.size, pygame.SRCALPHA)
        canvas = Canvas(picture, patch, camera.scale, Shelf(8 * MEGABYTE))
        scenery = style_of(self._piece).build(Plot(region))
        for mark in (*scenery.floor, *scenery.body, *scenery.canopy):
            mark.paint(canvas)
        return canvas
