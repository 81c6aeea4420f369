import pygame
import pytest

from game.render.charts import damage_chart, wounds_bar
from game.render.surface_cache import blank
from game.render.theme import GOLD, WOUNDS

BOX = pygame.Rect(10, 10, 300, 120)


def blocks(page, colour, at_least):
    """The solid patches of a colour, from left to right."""
    seen = pygame.Surface(page.size)
    seen.blit(page)
    mask = pygame.mask.from_threshold(seen, colour, (2, 2, 2, 255))
    patches = [part.get_bounding_rects()[0] for part in mask.connected_components(at_least)]
    return sorted(patches, key=lambda patch: patch.x)


def test_the_bars_that_kill_are_gold_and_as_tall_as_their_chances():
    page = blank((320, 140))

    damage_chart(page, BOX, [0.3, 0.1, 0.4, 0.2], kills_at=2)

    two, three = blocks(page, GOLD, at_least=100)
    assert two.height == pytest.approx(2 * three.height, abs=3)


def test_twenty_bars_stay_apart_in_300_pixels():
    page = blank((320, 140))

    damage_chart(page, BOX, [0.05] * 20, kills_at=1)

    assert len(blocks(page, GOLD, at_least=100)) == 19
    assert BOX.contains(page.get_bounding_rect())


@pytest.mark.parametrize(("left", "full", "pips"), [(10, 12, 10), (29, 30, 29), (-2, 4, 0)])
def test_each_wound_left_is_a_pip(left, full, pips):
    page = blank((320, 40))

    wounds_bar(page, pygame.Rect(10, 10, 240, 10), left, full)

    assert len(blocks(page, WOUNDS, at_least=10)) == pips
