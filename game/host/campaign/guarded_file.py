"""A file that is replaced only if no other program has written it since (compare and swap)."""

from collections.abc import Callable
from itertools import count
from pathlib import Path

from game.content.io.files import read_bytes, write_atomically
from game.host.saves.named_saves import backup_path
from game.host.user_data import data_folder
from game.model.errors import BadInputError, TooNewError


class WriteConflictError(Exception):
    """Another copy of the program has written the file."""


class GuardedFile:
    """A file, with a backup of the one before it. Hold its folder's lock to write it."""

    def __init__(self, path: Path, parse: Callable[[bytes, Path], object]) -> None:
        """`parse` raises BadInputError for a file that is damaged."""
        self.path, self._parse = path, parse
        self.data: bytes | None = None
        """The file's contents when it was last read or written."""

    def read(self) -> bytes:
        self.data = read_bytes(self.path)
        return self.data

    def check(self) -> bool:
        """Whether a damaged file is there. Raises WriteConflictError for another's sound one."""
        try:
            if not self.path.exists() or (found := read_bytes(self.path)) == self.data:
                return False
            self._parse(found, self.path)
        except TooNewError:
            raise WriteConflictError from None
        except BadInputError:
            return True
        raise WriteConflictError

    def write(self, data: bytes) -> None:
        """Replaces the file, or raises OSError or WriteConflictError. A damaged one is kept."""
        if self.check():
            self._set_aside()
        elif self.path.exists():
            if data == self.data:
                return
            self.back_up()
        write_atomically(data, self.path)
        self.data = data
        data_folder.fsync_folder(self.path.parent)

    def back_up(self) -> None:
        """Copies the file as it was last read or written. A link would share any damage."""
        if self.data:
            write_atomically(self.data, backup_path(self.path))

    def _set_aside(self) -> None:
        """Keeps a copy. Moving it would leave a moment with no file to list."""
        folder = self.path.parent / "damaged"
        names = (folder / f"{self.path.stem}-{number}.json" for number in count(1))
        data_folder.link_or_copy(self.path, next(name for name in names if not name.exists()))
