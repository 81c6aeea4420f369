"""The player's data folder, and the autosaves in it.

A game in progress is one file in `saves/`, with the save before it in `saves/previous/`.
When it ends it moves to `saves/finished/`.
"""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex

from game.host import trophies
from game.host.data_folder import home
from game.host.match import Match
from game.model.errors import BadInputError

__all__ = ["autosave", "home", "unfinished"]


def autosave(match: Match) -> str | None:
    """Saves a game to a file of its own. Returns a warning for the player if it cannot.

    W6: a prize is kept now, since the window may be closed before the result is shown.
    """
    warning = trophies.claim(match.table) if match.played_by_hand else None
    playing, previous, finished = _folders()
    folder = match.path.parent if match.path else None
    # Opened from anywhere else, it is a copy or a rescue, and must not replace the original.
    name = match.path.name if match.path and folder in (playing, finished) else _fresh_name()
    path = (finished if match.table.outcome else playing) / name
    try:
        if match.path and folder in (playing, previous) and match.path.exists():
            previous.mkdir(exist_ok=True)
            match.path = match.path.replace(previous / name)
        match.write(path)
        match.path = path
        if match.table.outcome:
            (previous / name).unlink(missing_ok=True)
    except OSError as error:
        return f"The game could not be saved in {playing}: {error.strerror}. You can play on."
    return warning


def unfinished() -> Path | None:
    """What Continue opens: the latest autosave that is sound, of a game that is not over."""
    playing, previous, _ = _folders()
    # A coarse clock may date both saves of a game alike, and the sort keeps ties in this order.
    candidates = [*playing.glob("*.json"), *previous.glob("*.json")]
    for path in sorted(candidates, key=_modified, reverse=True):
        with suppress(BadInputError):
            if Match.load(path).decision:
                return path
    return None


def _folders() -> tuple[Path, Path, Path]:
    saves = home() / "saves"
    return saves, saves / "previous", saves / "finished"


def _fresh_name() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M}-{token_hex(3)}.json"


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
