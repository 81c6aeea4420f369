"""The window on the desktop, kept as the settings describe it."""

import os
import sys
from contextlib import suppress

import pygame

from game.host.settings import Settings
from game.model.errors import BadInputError
from game.render.miniatures import window_icon
from game.ui.sheet import SMALLEST

_DESKTOPS = ("DISPLAY", "WAYLAND_DISPLAY")
_UNSEEN_DRIVERS = ("offscreen", "dummy", "evdev")
_SHARE_OF_DESKTOP = 0.85
"""Of its height. A centred window then clears the taskbar, whose size pygame cannot ask for."""
_MINIMUM_SIZE = 1024, 576
"""Screens are drawn smaller to fit a window that is under `SMALLEST`."""


class Window:
    def __init__(self, settings: Settings) -> None:
        """Opens it, or raises BadInputError if there is no display."""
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
        """A box of the system's own, for when nothing can be drawn. It waits to be dismissed."""
        if pygame.display.get_driver() not in _UNSEEN_DRIVERS:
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
    """The size it had last, or else most of the desktop, in the shape of the smallest window."""
    scale = _SHARE_OF_DESKTOP * min(desktop[0] / SMALLEST[0], desktop[1] / SMALLEST[1])
    width, height = remembered or (round(SMALLEST[0] * scale), round(SMALLEST[1] * scale))
    width, height = min(width, desktop[0]), min(height, round(_SHARE_OF_DESKTOP * desktop[1]))
    return max(width, _MINIMUM_SIZE[0]), max(height, _MINIMUM_SIZE[1])


def _start_display() -> None:
    """Only the display, since `pygame.init()` complains aloud where there is no sound device."""
    refusal = BadInputError("no display", "this command needs a window")
    chosen = os.environ.get("SDL_VIDEODRIVER")
    # With no desktop SDL would try Wayland, which prints an error of its own.
    if sys.platform == "linux" and not (chosen or any(map(os.environ.get, _DESKTOPS))):
        raise refusal
    # Otherwise Windows stretches the picture on a scaled desktop, and blurs it.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_IME_SHOW_UI", "1")  # An input method's list of candidates.
    try:
        pygame.display.init()
    except pygame.error as error:
        raise BadInputError("no display", f"a window cannot be opened ({error})") from None
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not chosen:
        pygame.display.quit()
        raise refusal
