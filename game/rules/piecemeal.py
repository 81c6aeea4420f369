"""Long computations written as generators, so that a window can spread them over its frames."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from game.timeslice import may_pause

T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]
"""Yields wherever it may be left for a while, and returns its answer."""


def finish(work: Work[T]) -> T:
    """Runs the work to its end and returns the result. It pauses only within a time slice."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            answer: T = done.value
            return answer
        may_pause()
