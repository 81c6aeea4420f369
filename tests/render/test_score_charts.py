import pygame
import pytest

from game.render.charts import ScoreSeries, crew_line, score_chart
from game.render.theme import LIVERIES


def test_every_crew_colour_has_a_dash_of_its_own():
    def inked(livery):
        surface = pygame.Surface((200, 20))
        crew_line(surface, [(0, 10), (90, 10), (200, 10)], livery)
        return tuple(surface.get_at((x, 10)).grayscale().r > 60 for x in range(200))

    assert len({inked(livery) for livery in range(len(LIVERIES))}) == len(LIVERIES)


@pytest.mark.parametrize("scores", [(0,), (0, 0), (0, -75), (0, 10**6), tuple(range(101))])
def test_crews_that_are_level_each_keep_an_emblem_in_view(scores):
    surface = pygame.Surface((320, 400))

    score_chart(surface, surface.get_rect(), [ScoreSeries(n, scores) for n in range(len(LIVERIES))])

    margin = surface.subsurface((285, 0, 35, 400))
    for livery in LIVERIES:
        assert pygame.mask.from_threshold(margin, livery.colour, (8, 8, 8)).count() > 60
