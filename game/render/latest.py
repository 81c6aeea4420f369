"""What was worked out for the last frame, and will do for this one if nothing has changed."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def of(self, subject: object, make: Callable[[], T]) -> T:
        """`make` depends on nothing but `subject`, which nothing will change in place."""
        if self._kept is None or self._kept[0] != subject:
            self._kept = subject, make()
        return self._kept[1]
