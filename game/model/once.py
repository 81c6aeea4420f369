"""A property that a frozen value works out once."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")
Owner = TypeVar("Owner")


class once(Generic[Owner, T]):  # noqa: N801 - it is used as `property` is
    """`functools.cached_property` without the lock, which in Python 3.11 trebles its cost.

    Every event makes a new table and often a new Model, so most reads are first reads.
    """

    def __init__(self, work_out: Callable[[Owner], T]) -> None:
        self._work_out, self._name, self.__doc__ = work_out, work_out.__name__, work_out.__doc__

    def __get__(self, owner: Owner, _: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._work_out(owner)
        return value
