"""Lets a window leave a long sum in the middle, and take it up again in its next frame.

The sum is written as if it ran straight through, and only says where it may be left. There is no
thread: it runs when it is told to, and at no other time.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


_deadlines: list[float] = []
"""That of the sum which is running, if one is."""


def may_pause() -> None:
    """Call it only where nothing that other sums share is half made.

    Outside a `Pausable` it does nothing.
    """
    # Another thread's sums have no caller to go back to, and so run on.
    if _deadlines and perf_counter() >= _deadlines[-1] and (caller := getcurrent().parent):
        caller.switch()


class Pausable(Generic[T]):
    """To abandon it, let go of it. The sum must not refer to whatever holds it."""

    answer: T

    def __init__(self, work_out: Callable[[], T]) -> None:
        self._stint = greenlet(work_out)

    def run(self, seconds: float) -> bool:
        """Goes on to the first pause after that long. Returns whether it has its `answer`."""
        if not self._stint.dead:
            _deadlines.append(perf_counter() + seconds)
            try:
                given = self._stint.switch()
            finally:
                _deadlines.pop()
            if self._stint.dead:
                self.answer = given
        return self._stint.dead
