"""What the words of the game mean. The text is in `assets/glossary.toml`."""

from enum import Enum
from functools import cache

import msgspec
from msgspec import Struct

from game.model.shipped import ASSETS


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    text: str
    """One or two sentences."""
    rule: str
    also: tuple[str, ...] = ()
    """Other spellings that find it."""


def explain(term: str) -> Entry | None:
    """The entry for a member of one of the game's enums, or for a word, singular or plural.

    Some words have two meanings, and a member is the way to say which: `Tier.CRITICAL` is a
    wound, where "Critical" is a die.
    """
    if isinstance(term, Enum) and (family := _families().get(type(term).__name__.lower())):
        return family.get(term)
    word, words = _spelling(term), _words()
    return (
        words.get(word) or words.get(word.removesuffix("s")) or words.get(word.removesuffix("es"))
    )


@cache
def _families() -> dict[str, dict[str, Entry]]:
    text = (ASSETS / "glossary.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, dict[str, Entry]])


@cache
def _words() -> dict[str, Entry]:
    words: dict[str, Entry] = {}
    for family in _families().values():
        for key, entry in family.items():
            for word in (key, entry.title, *entry.also):
                words.setdefault(_spelling(word), entry)
    return words


def _spelling(word: str) -> str:
    return " ".join(word.casefold().replace("-", " ").split())
