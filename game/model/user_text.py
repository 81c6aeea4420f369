"""A registry of the names and descriptions in which users have written a length, such as 6”.

Sentences are plain strings, so this is how `records/units.py` tells a user's 6” from the game's.
Whatever reads a user's text, from a file or a text field, registers it.
"""

import re

USER_TEXT_FIELDS = frozenset({"name", "description", "id", "side"})
"""The fields of files and stored values that hold a user's own words."""

_contexts: set[tuple[str, str]] = set()
"""Each text, split after an inch mark."""


def register_user_text(text: str) -> None:
    """Registers a text. If it is only a length, the game's own equal one is then kept as well."""
    if "”" in text:
        text = " ".join(text.split())
        _contexts.update((text[: at.end()], text[at.end() :]) for at in re.finditer("”", text))


def is_user_text(line: str, start: int, end: int) -> bool:
    """Whether the length from index `start` to `end` is in a user's text, whole or cut short."""
    rest, cut, _ = line[end:].partition("…")
    return any(
        line.endswith(before, 0, end)
        and (after or len(before) >= end - start)  # The name 6” is no part of 16” or 3–6”.
        and (line.startswith(after, end) or (cut and after.startswith(rest)))
        for before, after in _contexts.copy()  # Another thread may add to it.
    )
