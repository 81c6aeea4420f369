"""Debouncing: ignores a click or key that comes too soon after a new question."""

import pygame

_DEBOUNCE_SECONDS = 0.3
"""Seconds for which a new Turn ignores input, so that a double click cannot spend two."""
_HANDOVER_SECONDS = 0.6
"""Seconds without a press that a new seat waits for: longer than a key takes to repeat."""


class InputDebouncer:
    """Keeps input that was meant for one decision from answering the next."""

    def __init__(self) -> None:
        self.stale = False
        """The latest click, or press of Enter, came too early, however late it is released."""
        self.changing_seats = False
        self._seconds_left = 0.0

    @property
    def blocking(self) -> bool:
        return self._seconds_left > 0

    def debounce(self) -> None:
        """Blocks input briefly, for a new question to the same person."""
        self._seconds_left, self.stale = max(self._seconds_left, _DEBOUNCE_SECONDS), True

    def change_seats(self) -> None:
        """Blocks input until the last player has stopped pressing."""
        self._seconds_left, self.changing_seats, self.stale = _HANDOVER_SECONDS, True, True

    def extend(self) -> None:
        if self.changing_seats:
            self._seconds_left = _HANDOVER_SECONDS

    def handle(self, event: pygame.Event) -> None:
        clicked = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT
        keyed = event.type == pygame.KEYDOWN
        if clicked or (keyed and event.key == pygame.K_RETURN):
            self.stale = self.blocking
        if clicked or keyed:
            self.extend()

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        self.changing_seats = self.changing_seats and self.blocking
