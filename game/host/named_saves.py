"""The saves in the data folder, as a player sees them: listed, named, renamed and deleted.

A named save is a file in `saves/named/`, whose name spells out whatever a file's name cannot hold.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from enum import Enum
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple
from urllib.parse import unquote

from game.content.files import delete_file, fold, move_file, read_bytes, write_whole
from game.host.data_folder import home
from game.host.match import Match
from game.model.errors import BadInputError

LONGEST_NAME = 48

_UNSAFE = re.compile(r'[<>:"/\\|?*%]|^\.|^(?=(con|prn|aux|nul|com.|lpt.) *(\.|$)).', re.IGNORECASE)
"""What some system refuses in a name, hides, or takes for a device."""


class Shelf(Enum):
    """Each one's folder, within `saves/`."""

    NAMED = "named"
    AUTOSAVES = ""
    FINISHED = "finished"

    @property
    def folder(self) -> Path:
        return home() / "saves" / self.value


class Filed(NamedTuple):
    """What is known of a save without reading it."""

    path: Path
    shelf: Shelf | None
    """None for a file from elsewhere."""
    written: datetime

    @property
    def name(self) -> str:
        return unquote(self.path.stem) if self.shelf is Shelf.NAMED else self.path.name


def filed(path: Path, shelf: Shelf | None = None) -> Filed:
    with _refusing(path, "read"):
        return Filed(path, shelf, datetime.fromtimestamp(max(path.stat().st_mtime, 0)))


def listed(*shelves: Shelf) -> list[Filed]:
    """The newest first."""
    found = []
    for shelf in shelves:
        for path in shelf.folder.glob("*.json"):
            with suppress(BadInputError):  # Another copy of the program may just have moved it.
                found.append(filed(path, shelf))
    return sorted(found, key=lambda each: (each.written, each.path), reverse=True)


def before(path: Path) -> Path:
    """Where the save that this one replaced is kept, if there was one."""
    return path.parent / "previous" / path.name


def called(name: str) -> Filed | None:
    """The named save that this name would replace. Case does not tell names apart."""
    wanted = fold(_tidied(name))
    return next((each for each in listed(Shelf.NAMED) if fold(each.name) == wanted), None)


def save_as(match: Match, name: str) -> Path:
    """Saves a copy of the game, which autosaves never change."""
    path = _path_for(name)
    with _refusing(path, "written"):
        if old := called(name):
            write_whole(read_bytes(old.path), before(path))
            _rename_file(old.path, path)
        match.write(path)
    return path


def rename(save: Filed, name: str) -> Path:
    """Makes it a named save, unless another has that name."""
    path, other = _path_for(name), called(name)
    if other and other.path != save.path:
        raise BadInputError("", f"There is already a save called “{other.name}”.")
    with _refusing(save.path, "renamed"):
        before(path).parent.mkdir(parents=True, exist_ok=True)
        _rename_file(save.path, path)
        if before(save.path).exists():
            move_file(before(save.path), before(path))
    return path


def delete(save: Filed) -> None:
    """The save before it goes too, or Continue would bring the game back."""
    with _refusing(save.path, "deleted"):
        delete_file(before(save.path))
        delete_file(save.path)


def passed_over(opened: Path | None) -> BadInputError | None:
    """What is wrong with the latest autosave, if Continue opens something else, or nothing."""
    for latest in listed(Shelf.AUTOSAVES)[:1]:
        try:
            if latest.path != opened:
                Match.load(latest.path)
        except BadInputError as error:
            return error
    return None


def _rename_file(old: Path, new: Path) -> None:
    """Some file systems ignore a rename that changes only case, so that goes by a third name."""
    if old.name != new.name and fold(old.name) == fold(new.name):
        between = old.with_name(f"{token_hex(4)}.json")
        move_file(old, between)
        old = between
    move_file(old, new)


def _tidied(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(printable.split())[:LONGEST_NAME].rstrip()


def _path_for(name: str) -> Path:
    if not (name := _tidied(name)):
        raise BadInputError("", "A save needs a name.")
    stem = _UNSAFE.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", name)
    return Shelf.NAMED.folder / f"{stem}.json"


@contextmanager
def _refusing(path: Path, done: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(path, f"cannot be {done} ({error.strerror})") from None
