"""The desktop window, and the main loop that runs an App in it."""

import gc
import os
import sys
from contextlib import suppress

import pygame

from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.user_data.data_folder import data_folder_path
from game.host.user_data.settings import Settings, load_settings
from game.injectables import injectable
from game.model.errors import BadInputError
from game.model.scene_questions import Scene
from game.records.save_format import Save
from game.render.sprites import window_icon
from game.ui.app import App
from game.ui.campaign.start import StartCampaignDialog
from game.ui.widgets.context import MIN_LAYOUT_SIZE


def freeze_loaded_objects() -> None:
    """Hides all live objects from the garbage collector, whose full scan takes four frames.

    Objects that were frozen before, and have since been dropped, are collected first.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY")
_HEADLESS_DRIVERS = ("offscreen", "dummy", "evdev")
_SHARE_OF_DESKTOP = 0.85
"""Of its height. A centred window then clears the taskbar, whose size pygame cannot ask for."""
_MINIMUM_SIZE = 1024, 576
"""Screens are drawn smaller to fit a window that is under `MIN_LAYOUT_SIZE`."""


class Window:
    """The desktop window, kept as the settings describe it."""

    def __init__(self, settings: Settings) -> None:
        """Opens the window, or raises BadInputError if there is no display."""
        _start_display()
        size = opening_size(settings.window, pygame.display.get_desktop_sizes()[0])
        self._window = pygame.Window(
            "Huntfield", size, resizable=True, hidden=True, allow_high_dpi=True
        )
        self._window.minimum_size = _MINIMUM_SIZE
        self._window.set_icon(window_icon())
        # SDL may replace the window to give it a surface, which would flicker if it were showing.
        self._window.get_surface()
        self._window.show()
        self._settings, self._fullscreen = settings, False
        self._text_input: pygame.Rect | None = None
        pygame.key.stop_text_input()

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def density(self) -> float:
        """The surface's pixels to each of the desktop's points."""
        return self.surface.width / self._window.size[0]

    def events(self) -> list[pygame.Event]:
        """The input since the last call, with the pointer's positions in the surface's pixels."""
        events, density = pygame.event.get(), self.density
        for event in events:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                event.pos = round(event.pos[0] * density), round(event.pos[1] * density)
        return events

    def set_text_input(self, pixels: pygame.Rect | None) -> None:
        """Turns on typing, and any input method, for a place. With none, keys are only hotkeys."""
        if pixels == self._text_input:
            return
        self._text_input = pixels
        if pixels is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect(pygame.Rect([each / self.density for each in pixels]))
            pygame.key.start_text_input()

    def alert(self, words: str) -> None:
        """Shows a system message box until it is dismissed, for when nothing can be drawn."""
        if pygame.display.get_driver() not in _HEADLESS_DRIVERS:
            with suppress(pygame.error):
                pygame.display.message_box("Huntfield", words, message_type="error")

    def show(self) -> None:
        """Shows what has been drawn, then fills the desktop or stops, as the settings say."""
        self._window.flip()
        if self._settings.fullscreen and not self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        elif self._fullscreen and not self._settings.fullscreen:
            self._window.set_windowed()
        elif not self._fullscreen:
            self._settings.window = self._window.size
        self._fullscreen = self._settings.fullscreen


def opening_size(remembered: tuple[int, int] | None, desktop: tuple[int, int]) -> tuple[int, int]:
    """The window's last size, or else most of the desktop, in the minimum size's shape."""
    wide, tall = MIN_LAYOUT_SIZE
    scale = _SHARE_OF_DESKTOP * min(desktop[0] / wide, desktop[1] / tall)
    width, height = remembered or (round(wide * scale), round(tall * scale))
    width, height = min(width, desktop[0]), min(height, round(_SHARE_OF_DESKTOP * desktop[1]))
    return max(width, _MINIMUM_SIZE[0]), max(height, _MINIMUM_SIZE[1])


def _start_display() -> None:
    """Starts only the display: `pygame.init()` complains where there is no sound device."""
    refusal = BadInputError("no display", "this command needs a window")
    chosen = os.environ.get("SDL_VIDEODRIVER")
    # With no desktop SDL would try Wayland, which prints an error of its own.
    if sys.platform == "linux" and not (chosen or any(map(os.environ.get, _DISPLAY_VARIABLES))):
        raise refusal
    # Otherwise Windows stretches the picture on a scaled desktop, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # An input method's list of candidates.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInputError("no display", f"a window cannot be opened ({error})") from None
    if pygame.display.get_driver() in _HEADLESS_DRIVERS and not chosen:
        pygame.display.quit()
        raise refusal


_FPS = 60
_MAX_FRAME_SECONDS = 0.1
"""In seconds. After a hitch, animations and toasts carry on from where they were."""


@injectable
def run(
    match: Match | None = None,
    scene: Scene | None = None,
    replay: Save | None = None,
    campaign: CampaignSession | bool = False,
) -> None:
    """Opens the window on a game, a scene, a replay or the title, and returns when it is closed.

    `campaign` is one to open, or True for the dialog that starts one. Raises BadInputError if
    there is no display.
    """
    warnings: list[str] = []
    settings = load_settings(warnings.append)
    window = Window(settings)
    app = App(window.surface, settings)
    app.density = window.density
    try:
        _open_first_screen(app, match, scene, replay, campaign)
        for warning in warnings:
            app.notify(warning)
        clock, loaded = pygame.Clock(), None
        while app.screens:
            seconds = min(clock.tick(_FPS) / 1000, _MAX_FRAME_SECONDS)
            events = window.events()
            # After the events, one of which may have resized it.
            app.surface, app.density = window.surface, window.density
            app.guarded_frame(events, seconds)
            window.set_text_input(app.ui.text_input)
            window.show()
            if app.screens and app.screens[0] is not loaded:
                loaded = app.screens[0]
                freeze_loaded_objects()
    except BadInputError:
        raise
    except Exception:  # Not even the screen that tells of errors can be shown.
        folder = data_folder_path()
        window.alert(f"Huntfield has met an error, and must close. Its reports are in {folder}.")
        raise
    finally:
        app.quit()
        app.remember_settings()
        pygame.quit()


def _open_first_screen(
    app: App,
    match: Match | None,
    scene: Scene | None,
    replay: Save | None,
    campaign: CampaignSession | bool,
) -> None:
    try:
        if match:
            app.navigator.play(match)
        elif scene:
            app.navigator.sandbox(scene)
        elif replay:
            app.navigator.replay(replay)
        elif isinstance(campaign, CampaignSession):
            app.navigator.campaign(campaign)
        else:
            app.navigator.title()
            if campaign:
                app.push(StartCampaignDialog(app))
    except BadInputError:
        raise
    except Exception as error:
        app.recover(error)
