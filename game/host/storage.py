"""The autosaves in the player's data folder.

A game in progress is one file in `saves/`, with the save before it in `saves/previous/`.
When it ends it moves to `saves/finished/`.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from time import time

from game.content.files import delete_file, write_whole
from game.host import disk, trophies
from game.host.data_folder import home
from game.host.match import Match
from game.host.save_files import encode_save
from game.model.errors import BadInputError

KEPT = 50
"""How many unfinished games are kept, and how many finished ones."""

_OUR_NAMES = "????-??-??-????-??????.json"
_DAY = 24 * 60 * 60


def autosave(match: Match) -> str | None:
    """Saves a game to a file of its own, at once. Returns any warning for the player."""
    warning, over = keep_prize(match), match.table.outcome is not None
    return store(match, encode_save(match.to_save()), over, home()) or warning


def keep_prize(match: Match) -> str | None:
    """W6: a prize is kept with the save, as the window may close before the result is shown."""
    won = match.played_by_hand and any(crew.prize for crew in match.table.crews.values())
    return trophies.claim(match.table) if won else None


def store(match: Match, save: bytes, over: bool, home: Path) -> str | None:
    """Writes an encoded autosave. Of the match it uses only `path` and `stamp`, on any thread."""
    playing, previous, finished = _folders(home)
    try:
        with disk.locked(playing):
            old = _own_file(match, home)
            name = old.name if old and old.parent != previous else _fresh_name()
            path = (finished if over else playing) / name
            replacing = old == path and not over
            changed = not replacing or path.read_bytes() != save
            if not changed and _newest_first(playing.glob("*.json"))[0] == path:
                return None  # Left as it is, it still suits whoever else has just opened it.
            try:
                if replacing and changed:
                    disk.duplicate(path, previous / name)
                write_whole(save, path)
            except PermissionError:  # On Windows, another program may be holding the file open.
                path = path.with_name(_fresh_name())
                write_whole(save, path)
            disk.settle(path.parent)
            match.path, match.stamp = path, disk.stamp(path)
            if old != path:
                with suppress(OSError):  # The game is saved, whatever cannot be tidied away.
                    if old:
                        delete_file(old)
                    delete_file(previous / name)
                    return _make_room(home, over)
            return None
    except OSError as error:
        return f"The game could not be saved in {playing}: {error.strerror}. You can play on."


def unfinished() -> Path | None:
    """What Continue opens: the latest autosave that is sound, of a game that is not over."""
    playing, previous, _ = _folders(home())
    # A coarse clock may date both saves of a game alike, and the sort keeps ties in this order.
    for path in _newest_first([*playing.glob("*.json"), *previous.glob("*.json")]):
        with suppress(BadInputError):
            if Match.load(path).decision:
                return path
    return None


def _own_file(match: Match, home: Path) -> Path | None:
    """The autosave that the game may replace.

    A file from any other folder is not ours to change. Nor is one that has changed since the game
    last read or wrote it: it is damaged, or another copy of the program is playing on in it.
    """
    path = match.path
    ours = path and path.parent in _folders(home) and disk.stamp(path) == match.stamp
    return path if ours and match.stamp else None


def _make_room(home: Path, over: bool) -> str | None:
    """The player is told before an unfinished game is deleted, and again when it is."""
    playing, previous, finished = _folders(home)
    for draft in playing.glob(".*.tmp"):  # A program that was killed as it wrote leaves one.
        if draft.stat().st_mtime < time() - _DAY:
            draft.unlink()
    games = _newest_first((finished if over else playing).glob(_OUR_NAMES))
    for path in games[KEPT:]:
        delete_file(path)
        delete_file(previous / path.name)
    if over or len(games) < KEPT:
        return None
    gone = f" The oldest, from {games[KEPT].name[:10]}, has been deleted." if games[KEPT:] else ""
    return (
        f"Huntfield keeps {KEPT} unfinished games.{gone} The next new one replaces "
        f"{games[KEPT - 1]}; move that file elsewhere to keep it."
    )


def _folders(home: Path) -> tuple[Path, Path, Path]:
    playing = home / "saves"
    return playing, playing / "previous", playing / "finished"


def _fresh_name() -> str:
    return f"{datetime.now():%Y-%m-%d-%H%M}-{token_hex(3)}.json"


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=lambda path: (disk.stamp(path) or (0,))[0], reverse=True)
