"""What the data folder needs of the file system, where Windows and the rest differ."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.content.files import delete_file

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl

Stamp = tuple[int, int, int]
"""It changes whenever a file is written or replaced."""


def stamp(path: Path) -> Stamp | None:
    """None if there is no such file. The first part is the time of writing."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Other copies of the program wait their turn. The system unlocks it if this one dies."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".lock").open("ab") as file:
        with suppress(OSError):  # Some network drives have no locks, and must still take saves.
            if sys.platform == "win32":
                msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
            else:
                fcntl.flock(file, fcntl.LOCK_EX)
        yield


def duplicate(original: Path, copy: Path) -> None:
    """With the original's date. It takes no room, on a disk that has hard links."""
    copy.parent.mkdir(exist_ok=True)
    delete_file(copy)
    try:
        copy.hardlink_to(original)
    except OSError:
        shutil.copy2(original, copy)


def settle(folder: Path) -> None:
    """Makes the names in a folder outlast a power cut, where the system has a way to ask."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
