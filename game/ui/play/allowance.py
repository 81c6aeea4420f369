"""How much of a frame may go on sums that can wait for the next."""

from time import perf_counter

URGENT = 0.002
"""Seconds for the pointer's route, before the frame is drawn."""
_FRAME, _SUMS, _LEAST = 0.0115, 0.0045, 0.001
"""In seconds: all of a frame; all of its sums; and the fewest that are worth starting on."""
_MOST_MISSED = 2
"""Frames running with no time for sums, after which one has some, however long it has taken."""


class Allowance:
    """Most sums wait until the frame is drawn, when it is known how long that took."""

    def __init__(self) -> None:
        self._began = self._until = self._spent = 0.0
        self._missed = 0

    @property
    def left(self) -> float:
        """Seconds, once the frame is drawn."""
        return max(self._until - perf_counter(), 0)

    def start_frame(self) -> None:
        self._began = perf_counter()

    def start_drawing(self) -> None:
        self._spent = perf_counter() - self._began

    def finish_drawing(self) -> bool:
        """Returns whether any time is left."""
        now = perf_counter()
        spare = min(self._began + _FRAME - now, _SUMS - self._spent)
        misses = spare < _LEAST and self._missed < _MOST_MISSED
        self._missed, self._until = misses * (self._missed + 1), now + max(spare, _LEAST)
        return not misses
