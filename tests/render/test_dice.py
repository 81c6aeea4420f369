import math
from itertools import combinations

import numpy as np
import pygame
import pytest

from game.render.dice import DieState, card, d6, d10
from tests.marks import rule


def greys(picture):
    page = pygame.Surface(picture.size)
    page.blit(picture)
    return pygame.surfarray.array_red(pygame.transform.grayscale(page)).astype(int)


@pytest.mark.parametrize(("one", "other"), list(combinations(DieState, 2)))
def test_what_a_die_counts_for_shows_without_colour(one, other):
    difference = np.abs(greys(d10(10, one, 32)) - greys(d10(10, other, 32)))

    assert (difference > 50).mean() > 0.1


@rule("H11")
@pytest.mark.parametrize("heading", [0, 1, math.pi, -2])
def test_the_herds_die_shows_its_heading(heading):
    red = pygame.mask.from_threshold(d6(4, heading, 96), (176, 48, 44), (20, 20, 20, 255))
    x, y = red.centroid()

    assert math.remainder(math.atan2(y - 47.5, x - 47.5) - heading, math.tau) == pytest.approx(
        0, abs=0.06
    )


def test_no_two_of_the_fifty_two_cards_look_alike():
    ranks = [*map(str, range(2, 11)), *"JQKA"]
    suits = ["spades", "hearts", "diamonds", "clubs"]

    assert len({greys(card(rank, suit, 56)).tobytes() for rank in ranks for suit in suits}) == 52
