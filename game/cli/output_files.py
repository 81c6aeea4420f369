"""Checks and writes the files and folders that a command is asked to produce."""

import errno
import os
from contextlib import suppress
from pathlib import Path
from secrets import token_hex

from game.content.io.files import delete_file, inputs, wrap_os_errors, write_atomically
from game.model.errors import BadInputError
from game.model.scene_questions import Scene


def check_file(path: Path, flag: str) -> None:
    """Refuses a path that cannot be written, or that the command has read. Changes nothing."""
    for source in inputs():
        with suppress(OSError):
            if path.samefile(source):
                raise BadInputError(path, f"is the file being read; give {flag} another name")
    with wrap_os_errors(path, "cannot be written"):
        if _is_stream(path):
            if not os.access(path, os.W_OK):  # Opening a pipe would end its reader's wait.
                raise OSError(errno.EACCES, os.strerror(errno.EACCES))
            return
        target = Path(os.path.realpath(path))
        if os.path.lexists(target):
            target.open("ab").close()
            _try_creating(_temp_name(target.parent))
        else:
            _try_creating(target)


def check_folder(folder: Path) -> None:
    """Makes a folder for saves if need be, or refuses it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _try_creating(_temp_name(folder))
    except FileExistsError:
        raise BadInputError(folder, "is a file, not a folder") from None
    except OSError as error:
        raise BadInputError(folder, f"saves cannot be written here ({error.strerror})") from None


def write(data: bytes, path: Path, flag: str) -> None:
    """Writes an output whole or not at all, and never over an input."""
    check_file(path, flag)
    with wrap_os_errors(path, "cannot be written"):
        if _is_stream(path):
            path.write_bytes(data)
        else:
            write_atomically(data, Path(os.path.realpath(path)))


def _is_stream(path: Path) -> bool:
    """Whether a path is a pipe or a device, which is written to and not replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


def _temp_name(folder: Path) -> Path:
    """A temporary file's path. `tempfile` retries for ever in a read-only folder on Windows."""
    return folder / f".{token_hex(4)}.tmp"


def _try_creating(path: Path) -> None:
    path.touch(exist_ok=False)
    delete_file(path)


def write_proof_card(scene: Scene, path: Path) -> None:
    # Only now, since pygame is slow to import.
    from game.ui.proofs import proof_png

    write(proof_png(scene), path, "--png")
