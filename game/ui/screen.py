"""What the window asks of a screen."""

from typing import TYPE_CHECKING, ClassVar

import pygame

from game.render.playback.noises import Noise
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    floats: ClassVar[bool] = False
    """It is drawn over a dimmed picture of the screen below, which waits."""

    def __init__(self, app: "App") -> None:
        self.app = app

    def handle(self, event: pygame.Event) -> None:
        """Input that none of the screen's spots took."""

    def update(self, seconds: float) -> None:
        pass

    def draw(self, sheet: Sheet) -> None:
        """Unless it floats, it paints every pixel: the last frame is not cleared for it."""
        raise NotImplementedError

    def take_noises(self) -> list[Noise]:
        """What is to be heard in this frame."""
        return []

    def close(self) -> None:
        """The screen is leaving the stack, or the window is closing."""
