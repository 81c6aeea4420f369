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
from game.render.display_list import Box, Target, drawn
from game.render.theme import Colour


class Lifted:
    """It is painted once, as it was when picked up."""

    def __init__(self, piece: Piece) -> None:
        self._piece = piece
        self._painted: Canvas | None = None

    def draw_slid(self, surface: Target, camera: Camera, by: Point) -> None:
        if self._painted is None or self._painted.scale != camera.scale:
            self._painted = self._paint(camera)
        left, top = camera.to_screen(by)
        place = self._painted.rect.move(round(left), round(top))
        surface.blit(self._painted.surface, place, special_flags=pygame.BLEND_PREMULTIPLIED)

    def draw_reshaped(self, surface: Target, camera: Camera, shape: Shape) -> None:
        """In flat colour, since scenery takes too long to build on every frame."""
        view, colour = camera.viewport.clip(surface.get_clip()), style_of(self._piece).colour
        drawn(surface, view, _fill, (*view,), camera.origin, camera.scale, shape, colour)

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


def _fill(
    surface: pygame.Surface,
    view: Box,
    origin: tuple[int, int],
    scale: float,
    shape: Shape,
    colour: Colour,
) -> None:
    patch = pygame.Rect(view).move(-origin[0], -origin[1])
    canvas = Canvas(surface.subsurface(view), patch, scale, Shelf(0))
    Fill(footprint(shape), colour, 0.85).paint(canvas)
