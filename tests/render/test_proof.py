from pathlib import Path

import pygame
import pytest

from game.content.scenes.reader import scene_from
from game.render.camera import Camera
from game.render.proof.table_close_up import scale_bar_rect
from game.render.proof.verdict_overlay import BLOCKED, CLEAR
from game.ui.proofs import proof_picture

ROCK = {"name": "Rock", "kinds": ["blocking", "impassable"], "circle": [12, 10, 1.5]}
SIGHT = {"sight": ["a", "b"], "range": 12}


def card(deer=(17, 10), ask=(SIGHT,), name="Archer"):
    models = [
        {"id": "a", "name": name, "side": "red", "at": [7, 10], "profile": "stalker"},
        {"id": "b", "name": name, "side": "herd", "at": list(deer), "profile": "deer"},
    ]
    data = {"table": [24, 24], "terrain": [ROCK | {"name": name}], "models": models, "ask": [*ask]}
    return proof_picture(scene_from(data, "test", Path()))


def painted(picture, colour):
    """Pixels of that colour, in the part of a card that is always table."""
    table = picture.subsurface(0, 300, picture.width, 400)
    return pygame.mask.from_threshold(table, colour, (3, 3, 3)).count()


def pixels(picture):
    return pygame.image.tobytes(picture, "RGB")


def test_a_card_shows_the_clear_line_or_else_the_blocker():
    clear, blocked = card(deer=(15, 15)), card()

    assert painted(clear, CLEAR) > 500 > painted(clear, BLOCKED)
    assert painted(blocked, BLOCKED) > 500


def test_a_card_is_about_the_first_sight_question_wherever_that_comes():
    others = {"terrain": [1, 1]}, {"attack": ["a", "b"]}, SIGHT, {"sight": ["b", "a"]}

    assert pixels(card(ask=others)) == pixels(card())


@pytest.mark.parametrize(
    ("deer", "ask", "name"),
    [
        ((17, 10), [SIGHT], "W" * 200),
        ((7, 10), [SIGHT], "<img src=x> {0} %s 猎人"),
        ((-90_000, 10), [SIGHT], "Stray"),
        ((17, 10), [{"attack": ["a", "b"]}], "Archer"),
        ((17, 10), [{"route": "a", "to": [15, 11]}], "Archer"),
        ((17, 10), [{"route": "a", "to": [12, 10]}], "Archer"),
        ((17, 10), [{"terrain": [12, 10]}], "Archer"),
        ((17, 10), [], "Archer"),
    ],
)
def test_no_name_place_or_question_puts_a_card_out_of_shape(deer, ask, name):
    picture = card(deer, ask, name)

    assert picture.width == 1000
    assert 700 < picture.height < 1600


@pytest.mark.parametrize("size", [(72, 4), (72, 24), (72, 34), (48, 24), (24, 24), (12, 72)])
def test_the_scale_keeps_off_the_rim(size):
    camera = Camera(pygame.Rect(0, 0, 1000, 560), size)
    camera.zoom_at(camera.viewport.center, 0.95)

    place = scale_bar_rect(camera, (280, 40))

    assert camera.viewport.contains(place)
    assert camera.table_rect.contains(place) or not place.colliderect(
        camera.table_rect.inflate(80, 80)
    )
