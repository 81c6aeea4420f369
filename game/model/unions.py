"""Lets a family of tagged structs be decoded without a second list of its members."""

from collections.abc import Iterator
from functools import reduce
from operator import or_
from typing import Any, TypeVar

from msgspec import Struct

S = TypeVar("S", bound=Struct)


def members(family: type[S]) -> Iterator[type[S]]:
    """The leaves of a family. The classes above them only share code."""
    for child in family.__subclasses__():
        yield from members(child) if child.__subclasses__() else (child,)


def union_of(family: type[Struct]) -> Any:  # noqa: ANN401 - a type made at run time
    return reduce(or_, members(family))
