"""Autosaves: writes them in the background, finds the latest, and deletes the oldest.

A game in progress is one file in `saves/`, with the save before it in `saves/previous/`. When it
ends it moves to `saves/finished/`.
"""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from time import time

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from game.content.io.files import delete_file, write_atomically
from game.host.match import Match
from game.host.saves import files
from game.host.saves.files import encode_save
from game.host.user_data import data_folder, won_artifacts
from game.host.user_data.data_folder import data_folder_path
from game.injectables import background_thread, now, token_hex
from game.model.errors import BadInputError
from game.records import save_format
from game.records.save_format import Save

MAX_AUTOSAVES = 50
"""How many unfinished games are kept, and how many finished ones."""

_AUTOSAVE_GLOB = "????-??-??-????-??????.json"
_DAY = 24 * 60 * 60


def autosave(match: Match) -> str | None:
    """Saves a game to a file of its own, at once. Returns any warning for the player."""
    warning, over = store_prize(match), match.table.outcome is not None
    return write_autosave(match, encode_save(match.to_save()), over, data_folder_path()) or warning


def store_prize(match: Match) -> str | None:
    """Stores a won prize with the save, as the window may close before the result (W6)."""
    won = match.played_by_hand and any(crew.prize for crew in match.table.crews.values())
    return won_artifacts.record_prize(match.table) if won else None


def write_autosave(match: Match, save: bytes, over: bool, home: Path) -> str | None:
    """Writes an encoded autosave. Of the match it uses only where it is saved, on any thread."""
    if match.autosave_to:
        return match.autosave_to(save)
    if match.iron:
        return "An iron campaign has no second save, so this copy of its hunt is not saved."
    playing, previous, finished = _folders(home)
    try:
        with data_folder.locked(playing):
            old = _own_file(match, home)
            name = old.name if old and old.parent != previous else _fresh_name()
            path = (finished if over else playing) / name
            replacing = old == path and not over
            changed = not replacing or path.read_bytes() != save
            if not changed and _newest_first(playing.glob("*.json"))[0] == path:
                return None  # Left as it is, it still suits whoever else has just opened it.
            try:
                if replacing and changed:
                    data_folder.link_or_copy(path, previous / name)
                write_atomically(save, path)
            except PermissionError:  # On Windows, another program may be holding the file open.
                path = path.with_name(_fresh_name())
                write_atomically(save, path)
            data_folder.fsync_folder(path.parent)
            match.path, match.file_version = path, data_folder.file_version(path)
            if old != path:
                with suppress(OSError):  # The game is saved, whatever cannot be tidied away.
                    if old:
                        delete_file(old)
                    delete_file(previous / name)
                    return _prune(home, over)
            return None
    except OSError as error:
        return f"The game could not be saved in {playing}: {error.strerror}. You can play on."


def latest_unfinished() -> Path | None:
    """Returns what Continue opens: the latest valid autosave of a game that is not over."""
    playing, previous, _ = _folders(data_folder_path())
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
    if not (path and match.file_version and path.parent in _folders(home)):
        return None
    return path if data_folder.file_version(path) == match.file_version else None


def _prune(home: Path, over: bool) -> str | None:
    """Deletes the oldest saves, warning before an unfinished game goes and again when it does."""
    playing, previous, finished = _folders(home)
    for temp_file in playing.glob(".*.tmp"):  # A program that was killed as it wrote leaves one.
        if temp_file.stat().st_mtime < time() - _DAY:
            temp_file.unlink()
    games = _newest_first((finished if over else playing).glob(_AUTOSAVE_GLOB))
    for path in games[MAX_AUTOSAVES:]:
        delete_file(path)
        delete_file(previous / path.name)
    if over or len(games) < MAX_AUTOSAVES:
        return None
    deleted = games[MAX_AUTOSAVES:]
    gone = f" The oldest, from {deleted[0].name[:10]}, has been deleted." if deleted else ""
    return (
        f"Huntfield keeps {MAX_AUTOSAVES} unfinished games.{gone} The next new one replaces "
        f"{games[MAX_AUTOSAVES - 1]}; move that file elsewhere to keep it."
    )


def _folders(home: Path) -> tuple[Path, Path, Path]:
    playing = home / "saves"
    return playing, playing / "previous", playing / "finished"


def _fresh_name() -> str:
    return f"{now():%Y-%m-%d-%H%M}-{token_hex(3)}.json"


def _newest_first(paths: Iterable[Path]) -> list[Path]:
    return sorted(paths, key=data_folder.modified_ns, reverse=True)


class Autosaver:
    """Encodes and writes a match's autosaves on a background thread.

    What goes wrong there comes back to the caller's thread: a warning through `warn`, once
    however often it recurs, and an internal error by being raised.
    """

    def __init__(self, match: Match, warn: Callable[[str], None]) -> None:
        self._match, self._warn = match, warn
        self._thread = background_thread("autosave")
        self._writing: Future[str | None] | None = None
        self._warning: str | None = None
        self._events, self._commands = _JsonListCache(), _JsonListCache()

    def save(self) -> None:
        """Begins to save the game as it stands.

        The save before is finished first, as it nearly always is, so that the disk is never more
        than one save behind.
        """
        self.wait()
        if warning := store_prize(self._match):
            self._warn(warning)
        files.record_map_location(self._match.setup)
        save, over = self._match.to_save(), self._match.table.outcome is not None
        self._writing = self._thread.submit(self._write, save, over, data_folder_path())

    def poll(self) -> None:
        """Reports the warning or error of a save that has finished."""
        if self._writing and self._writing.done():
            self.wait()

    def wait(self) -> None:
        writing, self._writing = self._writing, None
        if writing:
            warning = writing.result()
            if warning and warning != self._warning:
                self._warn(warning)
            self._warning = warning

    def flush(self) -> None:
        """Returns once the game as it stands is on the disk."""
        self.save()
        self.wait()

    @cached_property
    def _setup(self) -> Raw:
        return Raw(msgspec.json.encode(files.without_map_folder(self._match.setup)))

    def _write(self, save: Save, over: bool, folder: Path) -> str | None:
        encoded = replace(
            save,
            setup=self._setup,
            events=self._events.of(save.events),
            commands=self._commands.of(save.commands),
        )
        return write_autosave(self._match, save_format.encode(encoded), over, folder)


class _JsonListCache:
    """Caches the JSON of each value in a list that changes only towards its end."""

    def __init__(self) -> None:
        self._values: Sequence[object] = ()
        self._json: list[Raw] = []

    def of(self, values: Sequence[object]) -> list[Raw]:
        pairs = enumerate(zip(self._values, values, strict=False))
        shared = min(len(self._values), len(values))
        kept = next((place for place, (old, new) in pairs if old is not new), shared)
        self._json[kept:] = [Raw(msgspec.json.encode(value)) for value in values[kept:]]
        self._values = values
        return self._json
