"""Saves a game as it is played, without holding up whoever is drawing it."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Raw
from msgspec.structs import replace

from game.host import map_locations, storage
from game.host.data_folder import home
from game.host.match import Match
from game.records import saves
from game.records.saves import Save


class Autosaver:
    """Encodes and writes on a thread of its own.

    What goes wrong there comes back to the caller's thread: a warning through `warn`, once
    however often it recurs, and an internal error by being raised.
    """

    def __init__(self, match: Match, warn: Callable[[str], None]) -> None:
        self._match, self._warn = match, warn
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[str | None] | None = None
        self._warning: str | None = None
        self._events, self._commands = _Encoded(), _Encoded()

    def save(self) -> None:
        """Begins to save the game as it stands.

        The save before is finished first, as it nearly always is, so that the disk is never more
        than one save behind.
        """
        self.wait()
        if warning := storage.keep_prize(self._match):
            self._warn(warning)
        map_locations.remember(self._match.setup)
        over = self._match.table.outcome is not None
        self._writing = self._thread.submit(self._write, self._match.to_save(), over, home())

    def poll(self) -> None:
        """Passes on the news of a save that has finished."""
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
        return Raw(msgspec.json.encode(map_locations.without_folder(self._match.setup)))

    def _write(self, save: Save, over: bool, folder: Path) -> str | None:
        encoded = replace(
            save,
            setup=self._setup,
            events=self._events.of(save.events),
            commands=self._commands.of(save.commands),
        )
        return storage.store(self._match, saves.encode(encoded), over, folder)


class _Encoded:
    """The JSON of each value in a list that changes only towards its end."""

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
