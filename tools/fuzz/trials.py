"""Tries one file on one reader, and names the fault if there is one."""

import re
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from game.model.errors import BadInputError
from tools.fuzz.readers import Reader

READING_SECONDS = 2
_USING_SECONDS = 10


class Verdict(NamedTuple):
    accepted: bool
    fault: str | None = None
    """The same for every file that fails in the same way, and fit to be a file's name."""
    details: str = ""


class _TooSlow(BaseException):
    """No Exception, so that nothing on the way can catch it."""


def attempt(reader: Reader, data: bytes, folder: Path, patience: float = 1) -> Verdict:
    """`patience` scales the time allowed. With 0, there is no limit."""
    accepted = False
    try:
        with within(READING_SECONDS * patience):
            thing = reader.read(data, folder)
        accepted = True
        with within(_USING_SECONDS * patience):
            reader.use(thing)
    except (Exception, _TooSlow) as fault:
        if accepted or not isinstance(fault, BadInputError):
            name = f"{'use' if accepted else 'read'}-{_signature(fault)}"
            return Verdict(accepted, name, traceback.format_exc())
    return Verdict(accepted)


def _signature(fault: BaseException) -> str:
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [frame for frame in frames if "game" in Path(frame.filename).parts] or list(frames)
    if isinstance(fault, BadInputError):
        where = re.sub(r"\d|“.*”|\(.*", "", f"{fault.place[-30:]}-{fault.cause}")[:60]
    else:
        frame = ours[min(3, len(ours) - 1)] if isinstance(fault, _TooSlow) else ours[-1]
        where = f"{Path(frame.filename).stem}-{frame.name}"
    return re.sub(r"[^A-Za-z0-9_]+", "-", f"{type(fault).__name__}-{where}")


@contextmanager
def within(seconds: float) -> Iterator[None]:
    """Of the processor's time, so that a busy machine finds no more faults than an idle one."""
    if sys.platform == "win32":  # It has no such timer.
        yield
        return

    def interrupt(*_: object) -> None:
        raise _TooSlow

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
