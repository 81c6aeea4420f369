"""A batch as CSV, with a row for each crew in each game."""

import csv
import re
from collections.abc import Iterator
from io import StringIO

from msgspec.structs import astuple

from game.host.batch import FAILED
from game.host.findings import Findings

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


def csv_bytes(findings: Findings) -> bytes:
    text = StringIO(newline="")
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_kept_as_it_is, row) for row in _rows(findings))
    # Without the byte-order mark, Excel reads accents in the system's own code page.
    return text.getvalue().encode("utf-8-sig", "backslashreplace")


def _rows(findings: Findings) -> Iterator[tuple[Cell, ...]]:
    setup = findings.setup
    hunt = setup.scenario.name, setup.scenario.difficulty, setup.map.name
    for game in findings.games:
        for entrant, crew in zip(setup.crews, game.crews, strict=True):
            won = None if game.outcome == FAILED else int(crew.won)
            yield (
                *hunt,
                *(game.seed, game.outcome, game.rounds, game.turns),
                *(crew.name, entrant.pack.name, crew.bot, crew.stance.value, crew.score, won),
                *(astuple(crew.casualties) if crew.casualties else (None, None, None)),
                *(game.save, game.error),
            )


def _kept_as_it_is(cell: Cell) -> Cell:
    """An apostrophe tells a spreadsheet that what follows is text."""
    if isinstance(cell, int):
        return f"'{cell}" if abs(cell) >= 10**_EXACT_DIGITS else cell
    return f"'{cell}" if cell and _NOT_TAKEN_AS_TEXT.match(cell) else cell
