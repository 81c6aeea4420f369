"""Looking at a board. Nothing in the scenery is magenta, so bare ground is easy to tell."""

import pygame

from game.model.maps import MapArt
from game.render.camera import Camera

MAGENTA = (255, 0, 255)
PLAIN = MapArt(background=MAGENTA)

pixels = pygame.surfarray.array3d


def view(board, size=(420, 420), zoom=1, **options):
    surface = pygame.Surface(size)
    camera = Camera(surface.get_rect(), (board.terrain.width, board.terrain.height))
    camera.zoom_at(surface.get_rect().center, zoom)
    board.draw(surface, camera, **options)
    return surface, camera


def colour_at(surface, camera, point):
    x, y = camera.to_screen(point)
    return tuple(surface.get_at((round(x), round(y))))[:3]
