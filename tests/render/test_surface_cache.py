import pygame

from game.render.surface_cache import blank, cached_surface, from_svg


def test_a_full_cache_forgets_the_picture_least_lately_used():
    painted = []

    @cached_surface(megabytes=1)
    def square(name):
        painted.append(name)
        return blank((320, 320))  # two fit in a megabyte, and three do not

    for name in "abacab":
        square(name)

    assert painted == list("abcb")


def test_svg_keeps_its_colours_in_the_format_that_blits_fast():
    picture = from_svg('<circle r="40" fill="#ff8000"/>', (20, 20))

    assert picture.get_at((10, 10)) == (255, 128, 0, 255)
    assert picture.get_at((0, 0)).a == 0
    assert picture.get_masks() == pygame.Surface((1, 1), pygame.SRCALPHA).get_masks()
