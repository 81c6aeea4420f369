import pygame

from game.render.surfaces import MEGABYTE, SurfaceCache


def test_a_full_cache_drops_the_picture_unused_longest():
    cache = SurfaceCache(MEGABYTE)

    for name in ("wood", "mere", "wood", "rock"):
        cache.get_or_make(name, lambda: pygame.Surface((100, 1000), depth=32))

    assert [name for name in ("wood", "mere", "rock") if cache.find(name)] == ["wood", "rock"]
