import pygame

from game.render.surface_cache import MEGABYTE, SurfaceCache


def test_a_full_cache_drops_the_picture_unused_longest():
    cache = SurfaceCache(MEGABYTE)

    for name in ("wood", "mere", "wood", "rock"):
        cache.get_or_make(name, lambda: pygame.Surface((100, 1000), depth=32))

    assert [name for name in ("wood", "mere", "rock") if cache.get(name)] == ["wood", "rock"]


def test_a_picture_over_the_budget_is_kept_alone():
    cache = SurfaceCache(MEGABYTE)

    cache.get_or_make("small", lambda: pygame.Surface((10, 10), depth=32))
    large = cache.get_or_make("large", lambda: pygame.Surface((1000, 1000), depth=32))

    assert dict(cache) == {"large": large}
