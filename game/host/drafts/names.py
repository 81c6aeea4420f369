"""Names for the things that a player adds."""

import re
from collections.abc import Iterable
from itertools import count

from game.content.files import fold


def unused(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else the first of "Rock 2", "Rock 3"... that is free."""
    folded = set(map(fold, taken))
    if fold(name) not in folded:
        return name
    stem = re.sub(r" \d+$", "", name)
    return next(each for n in count(2) if fold(each := f"{stem} {n}") not in folded)
