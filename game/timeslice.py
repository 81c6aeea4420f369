"""Time slicing: runs a long computation incrementally, a slice in each of a window's frames.

The computation is written as if it ran straight through, and only marks where it may pause. There
is no thread: it runs only when it is told to.
"""

from collections.abc import Callable
from typing import Generic, TypeVar

from greenlet import getcurrent, greenlet

from game.injectables import monotonic

T = TypeVar("T")


class Deadline:
    """A moment so many seconds from now."""

    def __init__(self, seconds: float) -> None:
        self._end = monotonic() + seconds

    @property
    def left(self) -> float:
        """The seconds until then, or 0 once it has passed."""
        return max(self._end - monotonic(), 0)


_deadlines: list[Deadline] = []
"""The deadline of the running computation, if there is one."""


def may_pause() -> None:
    """Pauses the running `Pausable` if its time is up. Outside one it does nothing.

    Call it only where no state shared with other computations is half updated.
    """
    # A computation in another thread has no caller to switch to, and so runs on.
    if _deadlines and not _deadlines[-1].left and (caller := getcurrent().parent):
        caller.switch()


class Pausable(Generic[T]):
    """Runs a function in a greenlet, one time slice at a time. Drop the reference to cancel it.

    The function must not refer to whatever holds the `Pausable`.
    """

    answer: T

    def __init__(self, compute: Callable[[], T]) -> None:
        self._greenlet = greenlet(compute)

    def run(self, seconds: float) -> bool:
        """Runs to the first pause after so many seconds. Returns whether `answer` is ready."""
        if not self._greenlet.dead:
            _deadlines.append(Deadline(seconds))
            try:
                result = self._greenlet.switch()
            finally:
                _deadlines.pop()
            if self._greenlet.dead:
                self.answer = result
        return self._greenlet.dead
