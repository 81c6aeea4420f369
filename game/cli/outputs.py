"""The files and folders that a command is asked to write."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile

from game.model.errors import BadInputError


def check_file(path: Path, flag: str, sources: Iterable[str | Path]) -> None:
    """Refuses a path that cannot be written, and leaves it as it was.

    `sources` are the files being read, which a slip of the fingers must not replace.
    """
    for source in sources:
        with suppress(OSError):
            if path.samefile(source):
                raise BadInputError(path, f"is the file being read; give {flag} another name")
    with _blamed(path):
        if not path.exists():
            target = Path(os.path.realpath(path))
            target.touch(exist_ok=False)
            target.unlink()
        elif path.is_file() or path.is_dir():
            path.open("ab").close()
        elif not os.access(path, os.W_OK):  # Opening a pipe would end its reader's wait.
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def check_folder(folder: Path) -> None:
    """Makes it if need be, or refuses it."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise BadInputError(folder, "is a file, not a folder") from None
    except OSError as error:
        raise BadInputError(folder, f"saves cannot be written here ({error.strerror})") from None


def write(data: bytes, path: Path) -> None:
    with _blamed(path):
        path.write_bytes(data)


@contextmanager
def _blamed(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInputError(path, f"cannot be written ({error.strerror})") from None
