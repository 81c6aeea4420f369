import pygame

from game.render.surfaces import MEGABYTE, SurfaceCache


def test_a_full_shelf_drops_the_picture_unused_longest():
    shelf = SurfaceCache(MEGABYTE)

    for name in ("wood", "mere", "wood", "rock"):
        shelf.get_or_make(name, lambda: pygame.Surface((100, 1000), depth=32))

    assert [name for name in ("wood", "mere", "rock") if shelf.find(name)] == ["wood", "rock"]
