"""The glossary of game terms. The text is in `assets/glossary.toml`."""

from enum import Enum
from functools import cache

import msgspec
from msgspec import Struct

from game.model.asset_paths import ASSETS


class GlossaryEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """One term's definition."""

    title: str
    text: str
    """One or two sentences."""
    rule: str
    also: tuple[str, ...] = ()
    """Other spellings that find it."""


def explain(term: str) -> GlossaryEntry | None:
    """The entry for a member of one of the game's enums, or for a word, singular or plural.

    Some words have two meanings, and a member is the way to say which: `Tier.CRITICAL` is a
    wound, where "Critical" is a die.
    """
    if isinstance(term, Enum) and (section := _sections().get(type(term).__name__.lower())):
        return section.get(term)
    word, words = _normalised(term), _words()
    forms = word, word.removesuffix("s"), word.removesuffix("es")
    return next((words[form] for form in forms if form in words), None)


@cache
def _sections() -> dict[str, dict[str, GlossaryEntry]]:
    text = (ASSETS / "glossary.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, dict[str, GlossaryEntry]])


@cache
def _words() -> dict[str, GlossaryEntry]:
    words: dict[str, GlossaryEntry] = {}
    for section in _sections().values():
        for key, entry in section.items():
            for word in (key, entry.title, *entry.also):
                words.setdefault(_normalised(word), entry)
    return words


def _normalised(word: str) -> str:
    return " ".join(word.casefold().replace("-", " ").split())
