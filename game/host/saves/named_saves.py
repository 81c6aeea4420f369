"""The saves in the data folder, as a player sees them: listed, named, renamed and deleted.

A named save is a file in `saves/named/`, whose name spells out whatever a file's name cannot hold.
"""

import re
from contextlib import suppress
from datetime import datetime
from enum import Enum
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from game.content.io import files
from game.content.io.files import move_file, wrap_os_errors
from game.content.io.names import fold
from game.host.match import Match
from game.host.user_data.data_folder import data_folder_path
from game.injectables import token_hex
from game.model.errors import BadInputError
from game.model.user_text import register_user_text

LONGEST_NAME = 48

_UNSAFE = re.compile(r'[<>:"/\\|?*%]|^\.|^(?=(con|prn|aux|nul|com.|lpt.) *(\.|$)).', re.IGNORECASE)
"""What some system refuses in a name, hides, or takes for a device."""


class SaveFolder(Enum):
    """A folder of saves, within `saves/`."""

    NAMED = "named"
    AUTOSAVES = ""
    FINISHED = "finished"

    @property
    def path(self) -> Path:
        return data_folder_path() / "saves" / self.value


class SaveFileInfo(NamedTuple):
    """A save's path, folder and date, known without reading it."""

    path: Path
    folder: SaveFolder | None
    """None for a file from elsewhere."""
    written: datetime

    @property
    def name(self) -> str:
        return unquote(self.path.stem) if self.folder is SaveFolder.NAMED else self.path.name


def file_info(path: Path, folder: SaveFolder | None = None) -> SaveFileInfo:
    with wrap_os_errors(path, "cannot be read"):
        info = SaveFileInfo(path, folder, datetime.fromtimestamp(max(path.stat().st_mtime, 0)))
    register_user_text(info.name)
    return info


def list_saves(*folders: SaveFolder) -> list[SaveFileInfo]:
    """Lists the saves in these folders, the newest first."""
    found = []
    for folder in folders:
        for path in folder.path.glob("*.json"):
            with suppress(BadInputError):  # Another copy of the program may just have moved it.
                found.append(file_info(path, folder))
    return sorted(found, key=lambda each: (each.written, each.path), reverse=True)


def backup_path(path: Path) -> Path:
    """Where the save that this one replaced is kept, if there was one."""
    return path.parent / "previous" / path.name


def find_by_name(name: str) -> SaveFileInfo | None:
    """The named save that this name would replace. Case does not tell names apart."""
    wanted = fold(_clean_name(name))
    return next((each for each in list_saves(SaveFolder.NAMED) if fold(each.name) == wanted), None)


def save_as(match: Match, name: str) -> Path:
    """Saves a copy of the game, which autosaves never change."""
    match.check_can_be_copied()
    path = _path_for(name)
    with wrap_os_errors(path, "cannot be written"):
        if old := find_by_name(name):
            files.write_atomically(files.read_bytes(old.path), backup_path(path))
            _rename_file(old.path, path)
        match.write(path)
    return path


def rename(save: SaveFileInfo, name: str) -> Path:
    """Gives a save a name, making it a named save, unless another has that name."""
    path, other = _path_for(name), find_by_name(name)
    if other and other.path != save.path:
        raise BadInputError("", f"There is already a save called “{other.name}”.")
    with wrap_os_errors(save.path, "cannot be renamed"):
        backup_path(path).parent.mkdir(parents=True, exist_ok=True)
        _rename_file(save.path, path)
        if backup_path(save.path).exists():
            move_file(backup_path(save.path), backup_path(path))
    return path


def delete(save: SaveFileInfo) -> None:
    """Deletes a save and its backup, from which Continue would bring the game back."""
    with wrap_os_errors(save.path, "cannot be deleted"):
        files.delete_file(backup_path(save.path))
        files.delete_file(save.path)


def skipped_autosave_error(opened: Path | None) -> BadInputError | None:
    """What is wrong with the latest autosave, if Continue opens something else, or nothing."""
    for latest in list_saves(SaveFolder.AUTOSAVES)[:1]:
        try:
            if latest.path != opened:
                Match.load(latest.path)
        except BadInputError as error:
            return error
    return None


def _rename_file(old: Path, new: Path) -> None:
    """Renames a file, by way of a third name if only case changes, which some systems ignore."""
    if old.name != new.name and fold(old.name) == fold(new.name):
        between = old.with_name(f"{token_hex(4)}.json")
        move_file(old, between)
        old = between
    move_file(old, new)


def _clean_name(name: str) -> str:
    printable = "".join(letter if letter.isprintable() else " " for letter in name)
    return " ".join(printable.split())[:LONGEST_NAME].rstrip()


def _path_for(name: str) -> Path:
    if not (name := _clean_name(name)):
        raise BadInputError("", "A save needs a name.")
    stem = _UNSAFE.sub(lambda unsafe: f"%{ord(unsafe[0]):02X}", name)
    return SaveFolder.NAMED.path / f"{stem}.json"
