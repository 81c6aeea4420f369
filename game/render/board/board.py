"""The table as the screen shows it."""

from collections.abc import Sequence

import pygame

from game.geometry import Circle, Piece, Terrain
from game.model.maps import MapArt
from game.render.camera import Camera

_NO_ART = MapArt()


class Board:
    def __init__(self, terrain: Terrain, art: MapArt = _NO_ART, *, patient: bool = False) -> None:
        self.terrain = terrain
        self.settled = True

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        clearings: Sequence[Circle] = (),
        areas: Sequence[Piece] = (),
        grid: bool = False,
    ) -> None:
        clip = surface.get_clip()
        surface.set_clip(camera.viewport)
        surface.fill((22, 21, 19))
        surface.fill((92, 108, 64), camera.table_rect.clip(camera.viewport))
        for piece in (*self.terrain.pieces, *areas):
            shape = piece.shape
            if isinstance(shape, Circle):
                centre = camera.to_screen(shape.centre)
                pygame.draw.circle(surface, (50, 64, 44), centre, camera.pixels(shape.radius))
            else:
                points = [camera.to_screen(point) for point in shape.points]
                pygame.draw.polygon(surface, (50, 64, 44), points + points[:1])
        surface.set_clip(clip)

    def draw_rim(self, surface: pygame.Surface, camera: Camera, ui_scale: float) -> None:
        pass

    def picture(self, size: tuple[int, int]) -> pygame.Surface:
        surface = pygame.Surface(size)
        self.draw(surface, Camera(surface.get_rect(), (self.terrain.width, self.terrain.height)))
        return surface
