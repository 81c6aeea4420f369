"""Lets a window leave a long sum in the middle, and take it up again in its next frame.

The sum is written as if it ran straight through, and only says where it may be left. There is no
thread: it runs when it is told to, and at no other time.
"""

from collections.abc import Callable
from time import perf_counter
from typing import Generic, TypeVar

from greenlet import getcurrent, greenlet

T = TypeVar("T")


class _Stint(greenlet):
    until = 0.0


def may_pause() -> None:
    """Call it only where nothing that other sums share is half made.

    Outside a `Pausable` it does nothing.
    """
    stint = getcurrent()
    if isinstance(stint, _Stint) and perf_counter() >= stint.until and stint.parent:
        caller = stint.parent
        del stint  # Or it would hold itself, and never be freed if it were abandoned.
        caller.switch()


class Pausable(Generic[T]):
    """To abandon it, let go of it. The sum must not refer to whatever holds it."""

    answer: T

    def __init__(self, work_out: Callable[[], T]) -> None:
        self._stint = _Stint(work_out)

    def run(self, seconds: float) -> bool:
        """Goes on to the first pause after that long. Returns whether it has its `answer`."""
        if not self._stint.dead:
            self._stint.until = perf_counter() + seconds
            given = self._stint.switch()
            if self._stint.dead:
                self.answer = given
        return self._stint.dead
