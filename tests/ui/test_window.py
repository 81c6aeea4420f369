"""Opening the window, and what is remembered when it closes."""

import json

import pygame
import pytest

from game.host.user_data.settings import Settings
from game.model.errors import BadInputError
from game.ui.app import App
from game.ui.window import Window, opening_size, run


@pytest.mark.parametrize(
    ("remembered", "desktop", "size"),
    [
        (None, (1920, 1080), (1632, 918)),
        (None, (1366, 768), (1161, 653)),
        ((1280, 720), (1366, 768), (1280, 653)),
        (None, (5120, 1440), (2176, 1224)),
        ((1500, 900), (1920, 1080), (1500, 900)),
        ((3000, 2000), (1920, 1080), (1920, 918)),
        ((10, 10), (1920, 1080), (1024, 576)),
    ],
)
def test_the_window_suits_the_desktop(remembered, desktop, size):
    assert opening_size(remembered, desktop) == size


@pytest.mark.parametrize(
    ("desktop", "taskbar"), [((1366, 768), 48), ((1280, 720), 48), ((1920, 1080), 72)]
)
@pytest.mark.parametrize("remembered", [None, (1280, 720), (4000, 4000)])
def test_a_centred_window_clears_the_taskbar(remembered, desktop, taskbar):
    assert (desktop[1] - opening_size(remembered, desktop)[1]) / 2 >= taskbar


def test_on_a_retina_display_the_pointer_is_in_pixels_and_text_keeps_its_size(monkeypatch):
    window = Window(Settings(window=(1024, 576)))
    monkeypatch.setattr(Window, "surface", pygame.Surface((2048, 1152)))
    pygame.event.post(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 40), button=1))

    clicks = [each.pos for each in window.events() if each.type == pygame.MOUSEBUTTONDOWN]
    app = App(pygame.Surface((2560, 1440)), Settings())
    app.density = window.density

    assert clicks == [(200, 80)]
    assert app.scale == 2


def test_an_input_method_is_on_only_while_there_is_somewhere_to_type(monkeypatch):
    states, frame, keys = [], App.frame, [None, pygame.K_F1, None, pygame.K_ESCAPE, None]
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: states.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: states.append("off"))

    def scripted(app, events, seconds):
        if not keys:
            return app.quit()
        key = keys.pop(0)
        return frame(app, [pygame.Event(pygame.KEYDOWN, key=key, mod=0)] if key else [], seconds)

    monkeypatch.setattr(App, "frame", scripted)
    run()

    assert states == ["off", "on", "off"]


@pytest.fixture
def first_words(monkeypatch):
    """What the window shows on its first frame, after which the player closes it."""
    words, frame = [], App.frame

    def one_frame(app, events, seconds):
        frame(app, events, seconds)
        words.extend(app.ui.words)
        pygame.event.post(pygame.Event(pygame.QUIT))

    monkeypatch.setattr(App, "frame", one_frame)
    return words


def test_it_opens_on_the_title_in_silence_and_remembers_its_size(first_words, home, capfd):
    run()

    assert "Hunt Now" in first_words
    assert json.loads((home / "settings.json").read_text())["window"] == [1024, 576]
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
