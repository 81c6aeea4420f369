"""The render loop: an App in a Window, from its opening to its closing."""

import pygame

from game.host.data_folder import home
from game.host.match import Match
from game.host.settings import load_settings
from game.model.errors import BadInputError
from game.model.scenes import Scene
from game.records.saves import Save
from game.ui.app import App
from game.ui.heap import set_aside_what_is_loaded
from game.ui.window import Window

_FRAMES_A_SECOND = 60
_LONGEST_FRAME = 0.1
"""In seconds. After a hitch, animations and toasts carry on from where they were."""


def run(match: Match | None = None, scene: Scene | None = None, replay: Save | None = None) -> None:
    """Opens the window on a game, a scene, a replay or the title, and returns when it is closed.

    Raises BadInputError if there is no display.
    """
    warnings: list[str] = []
    settings = load_settings(warnings.append)
    window = Window(settings)
    app = App(window.surface, settings)
    app.density = window.density
    try:
        _open(app, match, scene, replay)
        for warning in warnings:
            app.notify(warning)
        clock, loaded = pygame.Clock(), None
        while app.screens:
            seconds = min(clock.tick(_FRAMES_A_SECOND) / 1000, _LONGEST_FRAME)
            events = window.events()
            # After the events, one of which may have resized it.
            app.surface, app.density = window.surface, window.density
            app.guarded_frame(events, seconds)
            window.set_text_input(app.sheet.text_input)
            window.show()
            if app.screens and app.screens[0] is not loaded:
                loaded = app.screens[0]
                set_aside_what_is_loaded()
    except BadInputError:
        raise
    except Exception:  # Not even the screen that tells of errors can be shown.
        window.alert(f"Huntfield has met an error, and must close. Its reports are in {home()}.")
        raise
    finally:
        app.quit()
        app.remember_settings()
        pygame.quit()


def _open(app: App, match: Match | None, scene: Scene | None, replay: Save | None) -> None:
    try:
        if match:
            app.play(match)
        elif scene:
            app.sandbox(scene)
        elif replay:
            app.replay(replay)
        else:
            app.title()
    except BadInputError:
        raise
    except Exception as error:
        app.recover(error)
