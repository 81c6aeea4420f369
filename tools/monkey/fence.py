"""The last defence of the files outside a folder, whatever the game is made to do."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from unittest.mock import patch

_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CHANGES = {
    **dict.fromkeys(("open", "os.remove", "os.mkdir", "os.rmdir", "os.truncate"), 1),
    **dict.fromkeys(("os.chmod", "os.utime"), 1),
    **dict.fromkeys(("os.rename", "os.link", "os.symlink"), 2),
}
"""Python's audit events that change files, and how many of their arguments are paths."""


class Fence:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.resolve()
        self.trespasses: list[str] = []
        """What has been refused. The game would only take a refusal for a read-only disk."""

    def holds(self, path: str | Path) -> bool:
        try:
            return Path(os.path.realpath(path)).is_relative_to(self.folder)
        except ValueError:
            return False

    @contextmanager
    def standing(self) -> Iterator["Fence"]:
        """Meanwhile, changing a file outside the folder raises PermissionError, on any thread."""
        _listen()
        _STANDING.append(self)
        try:
            with patch.object(sys, "dont_write_bytecode", True):
                yield self
        finally:
            _STANDING.remove(self)


_STANDING: list[Fence] = []


@cache
def _listen() -> None:
    """Once, since an audit hook cannot be taken away."""
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _CHANGES or not _STANDING or (event == "open" and not arguments[2] & _WRITING):
        return
    fence = _STANDING[-1]
    for path in arguments[: _CHANGES[event]]:
        if not (isinstance(path, int) or path == os.devnull or fence.holds(os.fsdecode(path))):
            fence.trespasses.append(f"{event} of {path}")
            raise PermissionError(errno.EACCES, "outside the monkey’s folder", path)
