"""Names from files and players: comparing them, spelling them as ids, and suggesting one."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from string import capwords

from game.model.user_text import register_user_text


def fold(name: str) -> str:
    """Normalises a name for comparison: case, accents' encoding and outer spaces."""
    return unicodedata.normalize("NFC", name.strip().casefold())


def as_id(name: str) -> str:
    """A name spelt as ids are: "Deep Water" and "deep_water" are both `deep-water`."""
    return "-".join(fold(name).replace("_", " ").split())


def nearest_name(name: str, known: Iterable[str], cutoff: float = 0.5) -> str | None:
    """Returns the most similar known name, if its similarity (0 to 1) reaches `cutoff`."""
    by_fold = {fold(candidate): candidate for candidate in sorted(known)}
    matches = get_close_matches(fold(name)[:100], by_fold, n=1, cutoff=cutoff)
    return by_fold[matches[0]] if matches else None


def printable(text: str) -> str:
    """Text from a file as one short line, safe to print and to draw."""
    line = " ".join(text[:1000].split())[:200]
    line = line if line.isprintable() else "".join(filter(str.isprintable, line))
    register_user_text(line)
    return line


def title_of(path: Path) -> str:
    """A title made from a file's name: `old_mill.tmx` is "Old Mill"."""
    return printable(capwords(path.stem.replace("-", " ").replace("_", " ")))
