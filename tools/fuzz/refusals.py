"""Times the refusal of each oversized file, in a fresh process whose memory is capped."""

import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import TypeVar

from game.model.errors import BadInputError
from tools.fuzz.oversized import CASES
from tools.fuzz.trials import READING_SECONDS, within

T = TypeVar("T")

_ADDRESS_SPACE = 10**9


def time_refusals(containing: str) -> int:
    """Of the cases whose names contain that. Returns how many fell short."""
    names, faults = [name for name in CASES if containing in name], 0
    for name in names:
        with TemporaryDirectory() as folder:
            path = _apart(_write, name, Path(folder))
            seconds, said = _apart(_refusal, name, path)
        sound = seconds <= READING_SECONDS and CASES[name].words in said
        faults += not sound
        print(f"{'ok' if sound else 'FAULT':6}{seconds:5.2f} s  {name}: {said[:90]}", flush=True)
    print(f"{len(names) - faults} of {len(names)} refused in {READING_SECONDS} s and 1 GB")
    return faults


def _apart(work: Callable[[str, Path], T], name: str, path: Path) -> T:
    """In a process of its own, so that no case is charged for the memory of another."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(work, name, path).result()


def _write(name: str, folder: Path) -> Path:
    return CASES[name].write(folder)


def _refusal(name: str, path: Path) -> tuple[float, str]:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, _ADDRESS_SPACE))
    began = process_time()
    try:
        with within(2 * READING_SECONDS):
            CASES[name].read(path)
        said = "it was accepted"
    except BadInputError as refusal:
        said = refusal.cause
    except BaseException as fault:
        said = f"it raised {type(fault).__name__}"
    return process_time() - began, said
