"""Validates one of a player's choices against what is available."""

from collections.abc import Collection, Sequence
from typing import TypeVar

from game.content.io.names import as_id, nearest_name
from game.model.errors import BadInputError
from game.records.text_format import count, listed

T = TypeVar("T")


def match_choice(kind: str, name: str, known: Collection[str]) -> str:
    """Returns the known id that a name spells, or raises BadInputError with the nearest."""
    if as_id(name) in known:
        return as_id(name)
    cause = f"there is no such {kind}"
    if nearest := nearest_name(name, known):
        cause += f"; the nearest is “{nearest}”"
    elif known:
        cause += f"; choose {listed((f'“{each}”' for each in known), 'or')}"
    raise BadInputError(name.strip() or kind, cause)


def for_each_crew(kind: str, given: Sequence[T], crews: int) -> list[T]:
    """Returns one value for each crew, repeating the last. Too many is an error."""
    if len(given) > crews:
        raise BadInputError(f"{kind}s", f"{len(given)} are given for {count(crews, 'crew')}")
    return [*given, *[given[-1]] * (crews - len(given))]


def check_range(name: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise BadInputError(name, f"must be from {least} to {most:,}, not {value}")
