"""Long sums that pause often, so that a window can spread them over its frames."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

from game.geometry.pauses import may_pause

T = TypeVar("T")

Work: TypeAlias = Generator[None, None, T]
"""Yields wherever it may be left for a while, and returns its answer."""


def finish(work: Work[T]) -> T:
    """The answer, all at once unless it is asked for within a `Pausable`."""
    while True:
        try:
            next(work)
        except StopIteration as done:
            answer: T = done.value
            return answer
        may_pause()
