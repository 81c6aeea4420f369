"""Opening the window, and what is remembered when it closes."""

import json

import pygame
import pytest

from game.model.errors import BadInputError
from game.ui.app import App
from game.ui.loop import run
from game.ui.window import opening_size


@pytest.mark.parametrize(
    ("remembered", "desktop", "size"),
    [
        (None, (1920, 1080), (1632, 918)),
        (None, (1366, 768), (1280, 720)),
        (None, (5120, 1440), (2176, 1224)),
        ((1500, 1000), (1920, 1080), (1500, 1000)),
        ((3000, 2000), (1920, 1080), (1920, 1080)),
        ((10, 10), (1920, 1080), (1280, 720)),
    ],
)
def test_the_window_suits_the_desktop(remembered, desktop, size):
    assert opening_size(remembered, desktop) == size


@pytest.fixture
def first_words(monkeypatch):
    """What the window shows on its first frame, after which the player closes it."""
    words, frame = [], App.frame

    def one_frame(app, events, seconds):
        frame(app, events, seconds)
        words.extend(app.sheet.words)
        pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(App, "frame", one_frame)
    return words


def test_it_opens_on_the_title_in_silence_and_remembers_its_size(first_words, home, capfd):
    run()

    assert "Hunt Now" in first_words
    assert json.loads((home / "settings.json").read_text())["window"] == [1280, 720]
    assert capfd.readouterr() == ("", "")


def test_damaged_settings_are_named_in_a_toast_and_kept(first_words, home):
    home.mkdir()
    (home / "settings.json").write_text('{"speed": ')

    run()

    assert any("settings.json" in words for words in first_words)
    assert (home / "settings-damaged-1.json").read_text() == '{"speed": '


@pytest.mark.parametrize("display", ["", ":gone"])
def test_a_window_that_nobody_could_see_is_refused(monkeypatch, display):
    pygame.display.init()  # with the unseen driver, as if SDL had fallen back on it
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("SDL_VIDEODRIVER")

    with pytest.raises(BadInputError, match="needs a window"):
        run()


def test_a_driver_that_does_not_exist_is_refused(monkeypatch):
    pygame.display.quit()
    monkeypatch.setenv("SDL_VIDEODRIVER", "papyrus")

    with pytest.raises(BadInputError, match="papyrus"):
        run()
