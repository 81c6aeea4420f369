import pygame

from game.render.board.shelf import MEGABYTE, Shelf


def test_a_full_shelf_drops_the_picture_unused_longest():
    shelf = Shelf(MEGABYTE)

    for name in ("wood", "mere", "wood", "rock"):
        shelf.fetch(name, lambda: pygame.Surface((100, 1000), depth=32))

    assert [name for name in ("wood", "mere", "rock") if shelf.find(name)] == ["wood", "rock"]
