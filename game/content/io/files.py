"""Finds, reads and decodes input files, and writes files atomically."""

import codecs
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from secrets import token_hex

import webencodings

from game.content.io.names import fold
from game.content.io.size_limits import MAX_FILE_BYTES, TOO_LARGE
from game.injectables import sleep
from game.model.errors import BadInputError

NETWORK_PATH_REFUSED = "a network path inside a file is never opened; use a copy beside the file"

# Two slashes of either kind; the Windows kernel's own `\??\`; or a URL.
_NETWORK_PATH = re.compile(r"[\\/]{2}|[\\/]\?\?[\\/]|[a-z][-+.\w]+:[\\/]{2}", re.IGNORECASE)
_INVALID_NAME = 123
"""Windows' error code for a name that no file can have."""
_IN_USE = (5, 32, 33)
"""Windows' error codes for a file that another program has open."""
_RETRY_DELAYS = (0.01, 0.02, 0.05, 0.1, 0.3, 0.5)
_inputs: ContextVar[set[Path] | None] = ContextVar("inputs", default=None)


@contextmanager
def recording_inputs() -> Iterator[None]:
    """Records every file that is read or located within it, for `inputs`."""
    token = _inputs.set(set())
    try:
        yield
    finally:
        _inputs.reset(token)


def inputs() -> frozenset[Path]:
    """The files read or located so far within `recording_inputs`."""
    return frozenset(_inputs.get() or ())


def _record_input(path: Path) -> Path:
    if (recorded := _inputs.get()) is not None:
        recorded.add(path)
    return path


def is_network_path(text: str) -> bool:
    """Whether a path is a UNC path, a Windows device path or a URL, judged by its text alone.

    On Windows, even testing that such a path exists connects to its host and offers the user's
    credentials. So one that comes from inside a file must never reach the file system.
    """
    return _NETWORK_PATH.match(text.strip()) is not None


def read_bytes(path: Path) -> bytes:
    """Reads the whole of an ordinary file, within the size limit."""
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise BadInputError(path, "is a folder, not a file")
        if not stat.S_ISREG(mode):
            raise BadInputError(path, "is not an ordinary file")
        with _record_input(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)  # The size that a file reports may be untrue.
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise BadInputError(path, "there is no such file") from None
    except OSError as error:
        if getattr(error, "winerror", None) == _INVALID_NAME:
            raise BadInputError(path, "there is no such file") from None
        raise BadInputError(path, f"cannot be read ({error.strerror})") from None
    if len(data) > MAX_FILE_BYTES:
        raise BadInputError(path, TOO_LARGE)
    return data


@contextmanager
def wrap_os_errors(path: Path, cause: str) -> Iterator[None]:
    """Turns an OSError into a BadInputError: `cause`, and then the system's reason."""
    try:
        yield
    except OSError as error:
        raise BadInputError(path, f"{cause} ({error.strerror})") from None


def write_atomically(data: bytes, path: Path) -> None:
    """Writes a file atomically: `path` holds either what it held or all of `data`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{token_hex(4)}.tmp")
    try:
        with unfinished.open("wb") as file:
            with suppress(OSError):  # A private file stays private.
                unfinished.chmod(stat.S_IMODE(path.stat().st_mode) | stat.S_IWUSR)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move_file(unfinished, path)
    finally:
        delete_file(unfinished)


def move_file(path: Path, target: Path) -> None:
    """Renames a file, replacing any at `target`."""
    _retry_while_in_use(lambda: path.replace(target))


def delete_file(path: Path) -> None:
    """Deletes a file, if it exists."""
    _retry_while_in_use(lambda: path.unlink(missing_ok=True))


def _retry_while_in_use(action: Callable[[], object]) -> None:
    """Retries an action, as Windows will not move or delete a file that is being read."""
    for delay in _RETRY_DELAYS:
        try:
            action()
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in _IN_USE:
                raise
        sleep(delay)
    action()


def read_text(path: Path) -> str:
    """Reads a file's text, with no byte-order mark and with plain line feeds."""
    return decode_text(read_bytes(path), path)


def decode_text(data: bytes, source: object, default_encoding: str = "utf-8") -> str:
    """Decodes UTF-8 or UTF-16 by its byte-order mark, and text with none by the default."""
    default = webencodings.Encoding(default_encoding, codecs.lookup(default_encoding))
    try:
        text, _ = webencodings.decode(data, default, errors="strict")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding, "replace").count("\n") + 1
        name = default_encoding if error.encoding == "charmap" else error.encoding
        cause = f"is not {name.upper()} text; save it as UTF-8"
        raise BadInputError(source, cause, f"line {line}") from None
    if "\0" in text[:2]:  # Such as UTF-32, whose zeros are valid but would puzzle every parser.
        raise BadInputError(source, "is not UTF-8 text; save it as UTF-8", "line 1")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def locate(reference: str, beside: Path) -> Path | None:
    """The absolute path of the file meant by a reference, or None if there is none.

    `beside` is the file that holds the reference, or a folder to start from. Windows separators,
    letter case, Unicode normalisation and stray spaces are forgiven. An exact match wins; a
    reference that fits several files equally is refused.

    A network path is looked for only if the user gave it, which a `beside` of `Path()` means.
    """
    if is_network_path(reference) and beside != Path():
        return None
    try:
        folder = beside if beside.is_dir() else beside.parent
        if (folder / reference).is_file():
            return _record_input((folder / reference).resolve())
        wanted = Path(reference.strip().replace("\\", "/"))
        found = [folder / wanted.anchor]
        for name in wanted.parts[bool(wanted.anchor) :]:
            found = [entry for parent in found for entry in _entries_like(name, parent)]
        matches = sorted({path.resolve() for path in found if path.is_file()})
    except (OSError, ValueError):
        return None
    if len(matches) > 1:
        choices = " or ".join(str(path) for path in matches)
        raise BadInputError(beside, f"“{reference}” is ambiguous: it could mean {choices}")
    return _record_input(matches[0]) if matches else None


def _entries_like(name: str, folder: Path) -> list[Path]:
    if (folder / name).exists():
        return [folder / name]
    if not folder.is_dir():
        return []
    return [entry for entry in folder.iterdir() if fold(entry.name) == fold(name)]
