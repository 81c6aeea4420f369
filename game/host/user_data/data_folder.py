"""The location of the player's data folder, and portable locking and syncing of its files."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path

from game.content.io.files import delete_file


def data_folder_path() -> Path:
    """Returns the folder of saves and settings. It may not exist yet."""
    chosen = os.environ.get("HUNTFIELD_HOME", "").strip()
    folder = Path(chosen).expanduser() if chosen else user_data_path("Huntfield", appauthor=False)
    return folder.resolve()


FileVersion = tuple[int, int, int]
"""A value that changes whenever a file is written or replaced."""


def file_version(path: Path) -> FileVersion | None:
    """Returns a file's time of writing, size and inode, or None if there is no such file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def modified_ns(path: Path) -> int:
    """Returns when a file was last written, in nanoseconds, or 0 if there is no such file."""
    version = file_version(path)
    return version[0] if version else 0


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Locks a folder against other copies of the program. The system unlocks it on a crash."""
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        with suppress(OSError):  # Some network drives have no locks, and must still take saves.
            held.enter_context(FileLock(folder / ".lock"))
        yield


def link_or_copy(original: Path, copy: Path) -> None:
    """Copies a file with its date, as a hard link where the disk has them."""
    copy.parent.mkdir(exist_ok=True)
    delete_file(copy)
    try:
        copy.hardlink_to(original)
    except OSError:
        shutil.copy2(original, copy)


def fsync_folder(folder: Path) -> None:
    """Makes the names in a folder outlast a power cut, where the system has a way to ask."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
