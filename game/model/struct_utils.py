"""Helpers for frozen structs: a cached property, and the union of a base class's tagged
subclasses.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import or_
from typing import Any, Generic, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=Struct)


def leaf_classes(base: type[S]) -> Iterator[type[S]]:
    """The leaf subclasses of a base class. The classes above them only share code."""
    for child in base.__subclasses__():
        yield from leaf_classes(child) if child.__subclasses__() else (child,)


def union_of(base: type[Struct]) -> Any:  # noqa: ANN401 - a type made at run time
    return reduce(or_, leaf_classes(base))


T = TypeVar("T")
Owner = TypeVar("Owner")


class lazy_property(Generic[Owner, T]):  # noqa: N801 - it is used as `property` is
    """`functools.cached_property` without the lock, which in Python 3.11 trebles its cost.

    Every event makes a new table and often a new Model, so most reads are first reads.
    """

    def __init__(self, compute: Callable[[Owner], T]) -> None:
        self._compute, self._name, self.__doc__ = compute, compute.__name__, compute.__doc__

    def __get__(self, owner: Owner, _: object = None) -> T:
        if owner is None:
            return self  # type: ignore[return-value]
        value = owner.__dict__[self._name] = self._compute(owner)
        return value
