"""Keeps input that was meant for one decision from answering the next."""

import pygame

from game.ui.screen import key_of

_SETTLING = 0.3
"""Seconds for which a new Turn ignores input, so that a double click cannot spend two."""
_STILLNESS = 0.6
"""Seconds without a press that a new seat waits for: longer than a key takes to repeat."""


class Latch:
    def __init__(self) -> None:
        self.stale = False
        """The latest click, or press of Enter, came too early, however late it is released."""
        self.changing_seats = False
        self._seconds_left = 0.0

    @property
    def shut(self) -> bool:
        return self._seconds_left > 0

    def settle(self) -> None:
        """For a new question to the same person."""
        self._seconds_left, self.stale = max(self._seconds_left, _SETTLING), True

    def change_seats(self) -> None:
        """It stays shut until the last person's hands are still."""
        self._seconds_left, self.changing_seats, self.stale = _STILLNESS, True, True

    def knock(self) -> None:
        if self.changing_seats:
            self._seconds_left = _STILLNESS

    def hear(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        keyed = event.type == pygame.KEYDOWN
        if clicked or (keyed and key_of(event) == pygame.K_RETURN):
            self.stale = self.shut
        if clicked or keyed:
            self.knock()

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        self.changing_seats = self.changing_seats and self.shut
