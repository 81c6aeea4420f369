"""How much of a frame may go on sums that can wait for the next."""

from time import perf_counter

from game.render.theme import Pixel

URGENT = 0.002
"""Seconds for the pointer's route, before the frame is drawn."""
_FRAME, _SUMS, _LEAST = 0.0115, 0.0045, 0.001
"""In seconds: all of a frame; all of its sums; and the fewest that are worth starting on."""
_MOST_MISSED = 2
"""Frames running with no time for sums, after which one has some, however long it has taken."""
_RESTED = 6
"""Frames of a still pointer, after which answers matter more than a slow machine's frame rate."""


class Allowance:
    """Most sums wait until the frame is drawn, when it is known how long that took."""

    def __init__(self) -> None:
        self._began = self._until = self._spent = 0.0
        self._missed = self._still = 0
        self._pointer: Pixel | None = None

    @property
    def left(self) -> float:
        """Seconds, once the frame is drawn."""
        return max(self._until - perf_counter(), 0)

    def start_frame(self) -> None:
        self._began = perf_counter()

    def start_drawing(self) -> None:
        self._spent = perf_counter() - self._began

    def finish_drawing(self, pointer: Pixel) -> bool:
        """Returns whether any time is left."""
        now = perf_counter()
        spare = min(self._began + _FRAME - now, _SUMS - self._spent)
        self._still, self._pointer = (self._still + 1) * (pointer == self._pointer), pointer
        if self._still >= _RESTED:
            spare = max(_SUMS, (now - self._began) / 2)
        misses = spare < _LEAST and self._missed < _MOST_MISSED
        self._missed, self._until = misses * (self._missed + 1), now + max(spare, _LEAST)
        return not misses
