"""The tagged subclasses of a struct, listed or as a union type."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=Struct)


def leaf_classes(base: type[S]) -> Iterator[type[S]]:
    """The leaf subclasses of a base class. The classes above them only share code."""
    for child in base.__subclasses__():
        yield from leaf_classes(child) if child.__subclasses__() else (child,)


def union_of(base: type[Struct]) -> Any:  # noqa: ANN401 - a type made at run time
    return reduce(or_, leaf_classes(base))
