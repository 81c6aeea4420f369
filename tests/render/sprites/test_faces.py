from itertools import combinations

import numpy as np
import pygame
import pytest

from game.render.sprites import face
from game.render.sprites.faces import features_of
from game.render.table import portrait
from game.render.table.model_pictures import personal_colour
from tests.tabletop import Tabletop


def share_that_differs(one, other):
    first, second = (pygame.surfarray.array3d(each).astype(int) for each in (one, other))
    return (np.abs(first - second).sum(axis=2) > 60).mean()


@pytest.mark.parametrize("pixels", [24, 96])
def test_hunters_of_one_crew_and_one_profile_look_different(pixels):
    tabletop = Tabletop()
    ids = [tabletop.add("stalker", (3 + 2 * n, 5)) for n in range(6)]
    table = tabletop.state
    pictures = [portrait(table, table.models[id], pixels) for id in ids]

    assert len({personal_colour(table, table.models[id]) for id in ids}) == 6
    assert all(picture.size == (pixels, pixels) for picture in pictures)
    assert min(share_that_differs(*pair) for pair in combinations(pictures, 2)) > 0.1


def test_a_seed_always_gives_the_same_face_and_other_seeds_give_others():
    assert features_of(7) == features_of(7)
    looks = {features_of(seed)[:3] for seed in range(40)}
    assert len(looks) > 30
    assert face(7, 300, livery=(9, 9, 200), backdrop=(200, 200, 9)).size == (300, 300)
