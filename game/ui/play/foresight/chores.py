"""Sums that are too long for one frame, done a little in each."""

from collections import deque
from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, Generic, TypeVar

from game.rules.piecemeal import Work

T = TypeVar("T")

_NOTHING = object()


class Chore(Generic[T]):
    """One question, asked of a subject that keeps changing. The last answer stands meanwhile.

    Work once begun is finished, so that answers keep coming while the pointer moves.
    """

    def __init__(self) -> None:
        self.answer: T | None = None
        self._subject: object = _NOTHING
        self._work: Work[T] | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def ask(self, subject: object, begin: Callable[[], Work[T]]) -> None:
        """Call it on every frame."""
        if self._work is None and subject != self._subject:
            self._subject, self._work = subject, begin()

    def step(self) -> None:
        assert self._work
        try:
            next(self._work)
        except StopIteration as done:
            self.answer, self._work = done.value, None


def work_on(chores: Iterable[Chore[Any]], seconds: float) -> None:
    """Takes a step of each in turn, until they are done or the time is up."""
    until, busy = perf_counter() + seconds, deque(each for each in chores if each.busy)
    while busy and perf_counter() < until:
        chore = busy.popleft()
        chore.step()
        if chore.busy:
            busy.append(chore)
