"""How much of a frame may go on sums that can wait for the next."""

from time import perf_counter

_FRAME, _SUMS, _URGENT, _LEAST = 0.012, 0.0045, 0.002, 0.0005
"""In seconds: all of a frame; its sums; those before it is drawn; and those of the busiest."""


class Allowance:
    """Most sums wait until the frame is drawn, when it is known how long that took."""

    def __init__(self) -> None:
        self._began = self._until = self._spent = 0.0

    @property
    def before_drawing(self) -> float:
        return _URGENT

    @property
    def left(self) -> float:
        """Once it is drawn. There is always a little, so that every answer comes in the end."""
        return max(self._until - perf_counter(), _LEAST)

    def start_frame(self) -> None:
        self._began = perf_counter()

    def start_drawing(self) -> None:
        self._spent = perf_counter() - self._began

    def finish_drawing(self) -> None:
        self._until = min(self._began + _FRAME, perf_counter() + _SUMS - self._spent)
