import numpy as np
import pygame
import pytest

from game.render.dim_overlay import dim_outside
from game.render.theme import GOLD, WHITE

BOX = pygame.Rect(10, 10, 180, 180)


def square(low, high):
    return [(low, low), (high, low), (high, high), (low, high)]


def dimmed(*loops):
    page = pygame.Surface((200, 200), depth=32)
    page.fill(WHITE)
    dim_outside(page, BOX, loops, GOLD)
    return pygame.surfarray.array_red(page)


def test_a_hole_is_dark_and_an_island_in_it_is_light():
    red = dimmed(square(90, 110), square(30, 170), square(60, 140))

    assert [bool(red[x, 100] > 200) for x in (5, 20, 45, 75, 100)] == [1, 0, 1, 0, 1]


def test_the_dark_is_even_and_has_no_seams():
    red = dimmed(square(150, 170), [(160, 40), (180, 60), (150, 70)])

    assert len(np.unique(red[10:140, 10:190])) == 1


@pytest.mark.parametrize("far", [300, 100_000])
def test_a_region_may_run_any_distance_out_of_view(far):
    red = dimmed([(-far, -far), (far, far), (-far, far)])

    assert red[40, 160] == red[160, 5] > 200 > red[160, 40]
