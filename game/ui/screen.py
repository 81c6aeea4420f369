"""What the window asks of a screen."""

from collections.abc import Collection
from typing import TYPE_CHECKING, ClassVar

import pygame

from game.render.playback.noises import Noise
from game.render.theme import Pixel
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.ui.app import App

ARROWS = {
    pygame.K_LEFT: (-1, 0),
    pygame.K_RIGHT: (1, 0),
    pygame.K_UP: (0, -1),
    pygame.K_DOWN: (0, 1),
}
_TWINS = {pygame.K_KP_ENTER: pygame.K_RETURN}


def key_of(press: pygame.Event) -> int:
    """The key that was pressed, or the one that it stands for."""
    key: int = press.key
    return _TWINS.get(key, key)


class Screen:
    floats: ClassVar[bool] = False
    """It is drawn over a dimmed picture of the screen below, which waits."""
    keeps: ClassVar[Collection[int]] = ARROWS
    """Which of Tab and the arrows its `handle` uses. The others call up the focus ring."""
    ring_starts_near: Pixel | None = None
    """Unless it is given, the focus ring starts on the first control."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, event: pygame.Event) -> None:
        """Input that none of the screen's spots took."""

    def note_press(self) -> None:
        """One of its spots is about to do its deed, of which `handle` hears nothing."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, sheet: Sheet) -> None:
        """Unless it floats, it paints every pixel: the last frame is not cleared for it."""
        raise NotImplementedError

    def rule_pointed_at(self) -> str | None:
        """For F1, when the pointer is on no spot that names one."""
        return None

    def take_noises(self) -> list[Noise]:
        """What is to be heard in this frame."""
        return []

    def work_ahead(self) -> None:
        """Once the frame is drawn: sums for later ones, in the time that it has left."""

    def close(self) -> None:
        """The screen is leaving the stack, or the window is closing."""
