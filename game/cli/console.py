"""Console output that survives a limited encoding or a closed pipe."""

import ctypes
import errno
import json
import os
import sys
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import TextIOWrapper
from typing import TextIO

import msgspec

from game.model.errors import BadInputError

_ASCII_FALLBACKS = str.maketrans(
    {"“": '"', "”": '"', "’": "'", "−": "-", "–": "-", "×": "x", "…": "..."}
)
_UNPRINTABLE = ("Cc", "Cs", "Zl", "Zp")
_BIDI_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def match_pipe_encoding() -> None:
    """On Windows, writes pipes in the console's code page, in which a shell reads them.

    Python would use the ANSI code page, and PowerShell would then show ” as ö.
    """
    if sys.platform == "win32" and not (sys.flags.utf8_mode or os.getenv("PYTHONIOENCODING")):
        kernel = ctypes.windll.kernel32
        encoding = f"cp{kernel.GetConsoleOutputCP() or kernel.GetOEMCP()}"
        for stream in (sys.__stdout__, sys.__stderr__):
            if isinstance(stream, TextIOWrapper) and not stream.isatty():
                with suppress(LookupError):
                    stream.reconfigure(encoding=encoding, errors="backslashreplace")


def print_line(line: str = "") -> None:
    """Prints one line of a report."""
    with _standard_output():
        print(_sanitised(line, sys.stdout))


def print_json(value: object) -> None:
    """Prints one line of JSON. It is all ASCII, so that it is the same on any console."""
    with _standard_output():
        print(json.dumps(msgspec.to_builtins(value)))


def flush() -> None:
    with _standard_output():
        print(end="", flush=True)


def print_error(message: str) -> None:
    if sys.stderr:  # Without one, `print` would fall back on standard output.
        print(_sanitised(f"huntfield: {message}", sys.stderr), file=sys.stderr)


def warn(message: str) -> None:
    print_error(f"warning: {message}")


def _sanitised(line: str, stream: TextIO) -> str:
    """A line with control characters escaped, since names come from files, and made encodable."""
    if not line.isprintable():
        line = "".join(ascii(each)[1:-1] if _is_control(each) else each for each in line)
    encoding = getattr(stream, "encoding", None) or "utf-8"
    try:
        line.encode(encoding)
    except UnicodeEncodeError:
        plain = line.translate(_ASCII_FALLBACKS)
        return plain.encode(encoding, "backslashreplace").decode(encoding)
    return line


def _is_control(character: str) -> bool:
    category, direction = unicodedata.category(character), unicodedata.bidirectional(character)
    return category in _UNPRINTABLE or direction in _BIDI_CONTROLS


@contextmanager
def _standard_output() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # Python flushes once more as it exits, and would report that failure too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is how Windows says it.
            raise BrokenPipeError from None
        raise BadInputError("standard output", f"cannot be written ({error.strerror})") from None
