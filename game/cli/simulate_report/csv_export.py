"""A batch as CSV, with a row for each crew in each game."""

import csv
import os
import re
from collections.abc import Iterator
from io import StringIO
from pathlib import Path

from msgspec.structs import astuple

from game.host.batch.runner import FAILED
from game.host.batch.stats import BatchStats
from game.host.user_data.path_redaction import without_folders

Cell = str | int | None

_COLUMNS = (
    *("scenario", "difficulty", "map", "seed", "outcome", "rounds", "turns"),
    *("crew", "pack", "bot", "stance", "score", "won", "serious", "critical", "killed"),
    *("save", "error"),
)
_NOT_TAKEN_AS_TEXT = re.compile(
    r"[-=+@'#\s\uff1d\uff0b\uff0d\uff20]|[($£€.]?\d|(true|false)$", re.IGNORECASE
)
"""How a formula, an error, a number, a date or a truth value begins."""
_EXACT_DIGITS = 15
"""A spreadsheet rounds a longer number, and a rounded seed is another game."""


def csv_bytes(stats: BatchStats) -> bytes:
    text = StringIO(newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_escaped, row) for row in _rows(stats))
    # Without the byte-order mark, Excel reads accents in the system's own code page.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _rows(stats: BatchStats) -> Iterator[tuple[Cell, ...]]:
    setup = stats.setup
    hunt = setup.scenario.name, setup.scenario.difficulty, setup.map.name
    for game in stats.games:
        for entrant, crew in zip(setup.crews, game.crews, strict=True):
            won = None if game.outcome == FAILED else int(crew.won)
            yield (
                *hunt,
                *(game.seed, game.outcome, game.rounds, game.turns),
                *(crew.name, entrant.pack.name, crew.bot, crew.stance.value, crew.score, won),
                *(astuple(crew.casualties) if crew.casualties else (None, None, None)),
                *(game.save and _shareable(game.save), game.error and without_folders(game.error)),
            )


def _shareable(save: str) -> str:
    """A save's path from the working folder if it is in there, and otherwise only its name."""
    path, here = Path(os.path.abspath(save)), Path.cwd()  # noqa: PTH100
    # From above the home folder, the way down would spell out the user's name.
    private = here in Path(os.path.expanduser("~")).parents  # noqa: PTH111
    return str(path.relative_to(here)) if here in path.parents and not private else path.name


def _escaped(cell: Cell) -> Cell:
    """A cell, with an apostrophe before it if a spreadsheet would otherwise reinterpret it."""
    if isinstance(cell, int):
        return f"'{cell}" if abs(cell) >= 10**_EXACT_DIGITS else cell
    return f"'{cell}" if cell and _NOT_TAKEN_AS_TEXT.match(cell) else cell
