"""Runs one input through one reader under a time limit, and names any fault."""

import re
import signal
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from game.model.errors import BadInputError
from tools.fuzz.targets import FuzzTarget

READING_SECONDS = 2
_USING_SECONDS = 10


class FuzzResult(NamedTuple):
    """Whether an input was accepted, and the fault that it caused, if any."""

    accepted: bool
    fault: str | None = None
    """The same for every file that fails in the same way, and fit to be a file's name."""
    details: str = ""


class _Timeout(BaseException):
    """A time limit has passed. It is not an Exception, so that the game cannot catch it."""


def attempt(target: FuzzTarget, data: bytes, folder: Path, timeout_scale: float = 1) -> FuzzResult:
    """Reads and uses one input. `timeout_scale` scales the time allowed; 0 means no limit."""
    accepted = False
    try:
        with time_limit(READING_SECONDS * timeout_scale):
            value = target.read(data, folder)
        accepted = True
        with time_limit(_USING_SECONDS * timeout_scale):
            target.use(value)
    except (Exception, _Timeout) as fault:
        if accepted or not isinstance(fault, BadInputError):
            name = f"{'use' if accepted else 'read'}-{_signature(fault)}"
            return FuzzResult(accepted, name, traceback.format_exc())
    return FuzzResult(accepted)


def _signature(fault: BaseException) -> str:
    frames = traceback.extract_tb(fault.__traceback__)
    ours = [frame for frame in frames if "game" in Path(frame.filename).parts] or list(frames)
    if isinstance(fault, BadInputError):
        where = re.sub(r"\d|“.*”|\(.*", "", f"{fault.place[-30:]}-{fault.cause}")[:60]
    else:
        frame = ours[min(3, len(ours) - 1)] if isinstance(fault, _Timeout) else ours[-1]
        where = f"{Path(frame.filename).stem}-{frame.name}"
    return re.sub(r"[^A-Za-z0-9_]+", "-", f"{type(fault).__name__}-{where}")


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Limits processor time, so that a busy machine finds no more faults than an idle one."""
    if sys.platform == "win32":  # It has no such timer.
        yield
        return

    def interrupt(*_: object) -> None:
        raise _Timeout

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
