"""The base class of every screen."""

from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar

import pygame

from game.render.playback.sound_effects import SoundEffect
from game.render.theme import Pixel
from game.ui.widgets.context import UiContext

if TYPE_CHECKING:
    from game.ui.app import App

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_KEY_ALIASES = {pygame.K_KP_ENTER: pygame.K_RETURN}


def key_of(press: pygame.Event) -> int:
    """The key that was pressed, or the one that it stands for."""
    key: int = press.key
    return _KEY_ALIASES.get(key, key)


class Screen:
    """One screen on the App's stack, which handles input, updates and draws on each frame."""

    modal: ClassVar[bool] = False
    """Whether it is drawn over a dimmed picture of the screen below, which is paused."""
    reserved_keys: ClassVar[Collection[int]] = ARROWS
    """Which of Tab and the arrows its `handle` uses. The others call up the focus ring."""
    focus_starts_near: Pixel | None = None
    """Unless it is given, the focus ring starts on the first control."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, event: pygame.Event) -> None:
        """Handles input that none of the screen's hit regions took."""

    def before_callback(self) -> None:
        """Called before a hit region's callback runs, since `handle` never sees that event."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, ui: UiContext) -> None:
        """Draws the screen. Unless modal, it paints every pixel: the last frame is not cleared."""
        raise NotImplementedError

    def rule_pointed_at(self) -> str | None:
        """The rule for F1 to open, when the pointer is on no hit region that names one."""
        return None

    def take_sounds(self) -> list[SoundEffect]:
        """Returns the sounds to play in this frame."""
        return []

    def run_idle_work(self) -> None:
        """Precomputes for later frames, in the time left once this one is drawn."""

    def close(self) -> None:
        """Called when the screen leaves the stack, or the window closes."""
