"""A cache of one value, which is computed again only when its key changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class LastValueCache(Generic[T]):
    """The most recent value and its key.

    Keys are compared by equality. They hold tables, lists and Rects, which cannot be hashed as
    `functools` and `cachetools` require.
    """

    def __init__(self) -> None:
        self._entry: tuple[object, T] | None = None

    def get(self, key: object, make: Callable[[], T]) -> T:
        """Returns the value for `key`. `make` depends only on `key`, which is not mutated."""
        if self._entry is None or self._entry[0] != key:
            self._entry = key, make()
        return self._entry[1]
