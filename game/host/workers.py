"""Shares numbered tasks among processes, and outlives any of them."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_PROCESSES = 61
"""Windows can wait on no more."""
_TRIES = 3
"""A task that so many processes die of is given up. One death may be no fault of the task's."""
_GLANCE, _GRACE = 0.1, 2.0
"""Seconds between asking whether to stop, and for a process to end once it is told to."""


def cores() -> int:
    """How many processes can be at work at once, on the processors that this one may use."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_PROCESSES)


def shared_out(
    work: Callable[[int], T], numbers: range, processes: int, stop: Callable[[], bool]
) -> Generator[T | None, None, None]:
    """`work` done for each number, in order, with None for one that kills whatever does it.

    `work` is pickled, once for each process. A process has one number at a time. All of them
    are ended when the numbers run out, when `stop` says so, or when this is closed.
    """
    waiting, done = iter(numbers), dict[int, T | None]()
    workers: list[_Worker[T]] = []
    try:
        workers.extend(_Worker(work) for _ in numbers[:processes])
        for due in numbers:
            while due not in done:
                if stop():
                    return
                idle = [worker for worker in workers if worker.number is None]
                for worker, number in zip(idle, islice(waiting, len(idle)), strict=False):
                    worker.give(number)
                busy = [worker for worker in workers if worker.number is not None]
                ready = wait([worker.line for worker in busy], _GLANCE)
                for worker in busy:
                    if worker.line in ready:
                        done |= worker.collect()
            yield done.pop(due)
    finally:
        for worker in workers:
            worker.end()


def spawn(serve: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    """Starts a process that runs `serve` on the far end of the line returned."""
    context = get_context("spawn")  # So that every platform behaves as Windows must.
    line, far_end = context.Pipe()
    process = context.Process(target=serve, args=(far_end,), daemon=True)
    with far_end, _deaf_to_ctrl_c():
        process.start()
    return process, line


class _Worker(Generic[T]):
    def __init__(self, work: Callable[[int], T]) -> None:
        self._work, self._tries = work, 0
        self.number: int | None = None
        self._briefed = False
        self._start()

    def give(self, number: int, tries: int = 1) -> None:
        self.number, self._tries = number, tries
        with suppress(OSError):  # It has died, which `collect` finds out.
            if not self._briefed:
                self.line.send(self._work)
            self.line.send(number)
        self._briefed = True

    def collect(self) -> dict[int, T | None]:
        """Its answer, by number. There is none yet if its process has died and been replaced."""
        number, self.number = self.number, None
        assert number is not None
        try:
            return {number: self.line.recv()}
        except (EOFError, OSError):
            self.end()
            self._start()
        if self._tries == _TRIES:
            return {number: None}
        self.give(number, self._tries + 1)
        return {}

    def end(self) -> None:
        self._process.terminate()
        self._process.join(_GRACE)
        self._process.kill()
        self._process.join()
        self.line.close()

    def _start(self) -> None:
        self._process, self.line = spawn(_serve)
        self._briefed = False


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """Ctrl-C reaches every process, and only the parent should answer. Workers inherit this."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # So a half-written file is cleared away.
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        work = line.recv()
        while True:
            line.send(work(line.recv()))
