"""Sums that are too long for one frame, done a little in each."""

from collections import deque
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, Generic, TypeVar

from game.geometry.pauses import Pausable

T = TypeVar("T")

_NOTHING = object()
_TURN = 0.0005
"""Seconds for which one chore runs before the next."""


class Chore(Generic[T]):
    """One question, asked of a subject that keeps changing. The last answer stands meanwhile.

    Work once begun is finished, so that answers keep coming while the pointer moves.
    """

    def __init__(self) -> None:
        self.answer: T | None = None
        self.last_run = 0.0
        """When, so that in frames with little to spare each still gets its turn."""
        self._subject: object = _NOTHING
        self._work: Pausable[T] | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def wants(self, subject: object) -> bool:
        """Whether `ask` would begin any work."""
        return self._work is None and subject != self._subject

    def ask(self, subject: object, work_out: Callable[[], T]) -> None:
        """Call it on every frame. `work_out` must not refer to whatever holds the chore."""
        if self.wants(subject):
            self._subject, self._work = subject, Pausable(work_out)

    def run(self, seconds: float) -> None:
        self.last_run = perf_counter()
        if self._work and self._work.run(seconds):
            self.answer, self._work = self._work.answer, None


def work_on(chores: Iterable[Chore[Any]], seconds: float) -> None:
    """Runs each in turn, until they are done or the time is up."""
    until = perf_counter() + seconds
    busy = deque(sorted((each for each in chores if each.busy), key=lambda each: each.last_run))
    while busy and (left := until - perf_counter()) > 0:
        chore = busy.popleft()
        chore.run(min(left, _TURN) if busy else left)
        if chore.busy:
            busy.append(chore)
