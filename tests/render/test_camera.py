import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.render.camera import Camera

VIEWPORT = pygame.Rect(40, 60, 960, 660)
CORNERS = [(0, 0), (48, 0), (0, 36), (48, 36)]


def fitted():
    return Camera(VIEWPORT, (48, 36))


def test_a_new_camera_shows_the_whole_table_in_the_middle():
    camera = fitted()

    assert all(camera.shows(corner, margin_inches=1) for corner in CORNERS)
    assert camera.to_screen((24, 18)) == pytest.approx(VIEWPORT.center, abs=0.5)


def test_a_click_finds_the_point_that_was_drawn_there():
    camera = fitted()
    camera.zoom_at((300, 200), 2.7)

    assert camera.to_table(camera.to_screen((12.3, 4.5))) == pytest.approx((12.3, 4.5))


def test_zooming_keeps_what_is_under_the_pointer_there():
    camera = fitted()
    deer = camera.to_table((400, 300))
    inch = camera.pixels(1)

    for _ in range(10):
        camera.zoom_at((400, 300), 1.1)

    assert camera.pixels(1) == pytest.approx(inch * 1.1**10)
    assert camera.to_screen(deer) == pytest.approx((400, 300), abs=1.5)


def test_zooming_past_the_limit_moves_nothing():
    camera = fitted()
    camera.zoom_at((400, 300), 1000)
    closest = camera.scale, camera.origin

    camera.zoom_at((900, 100), 2)

    assert (camera.scale, camera.origin) == closest


def test_the_table_follows_a_drag():
    camera = fitted()
    x, y = camera.to_screen((10, 10))

    camera.pan(30, -20)

    assert camera.to_screen((10, 10)) == pytest.approx((x + 30, y - 20))


@given(st.lists(st.tuples(st.floats(-5000, 5000), st.floats(-5000, 5000), st.floats(0.01, 100))))
def test_the_table_cannot_be_lost(gestures):
    camera = fitted()

    for x, y, factor in gestures:
        camera.pan(x, y)
        camera.zoom_at((x, y), factor)

    assert min(camera.table_rect.clip(VIEWPORT).size) > 200


def test_framing_shows_the_points_with_room_round_them():
    camera = fitted()

    camera.frame([(10, 10), (22, 14)], margin_inches=3)

    assert camera.shows((10, 10), margin_inches=3)
    assert camera.shows((22, 14), margin_inches=3)
    assert not camera.shows((40, 30))


def test_framing_one_point_centres_it_and_framing_none_fits_the_table():
    camera = fitted()

    camera.frame([(5, 7)], margin_inches=0)
    assert camera.centre == (5, 7)

    camera.frame([], margin_inches=2)
    assert (camera.scale, camera.centre) == (fitted().scale, fitted().centre)


def test_a_fitted_table_stays_fitted_when_the_window_grows():
    camera = fitted()
    larger = pygame.Rect(0, 100, 3200, 2000)

    camera.resize(larger)

    assert camera.scale == pytest.approx(Camera(larger, (48, 36)).scale)
