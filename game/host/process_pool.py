"""A process pool that runs numbered tasks in order, and replaces workers that die."""

import os
import signal
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from traceback import walk_stack
from types import FrameType
from typing import Generic, TypeVar

T = TypeVar("T")

_MOST_PROCESSES = 61
"""Windows can wait on no more."""
_TRIES = 3
"""A task that so many processes die of is given up. One death may be no fault of the task's."""
_POLL_INTERVAL, _EXIT_TIMEOUT = 0.1, 2.0
"""Seconds between asking whether to stop, and for a process to end once it is told to."""


def cores() -> int:
    """How many processes can be at work at once, on the processors that this one may use."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(allowed or 1, _MOST_PROCESSES)


def never_stop() -> bool:
    """The default `stop` callback, for work that always runs to its end."""
    return False


def parallel_map(
    work: Callable[[int], T], numbers: range, processes: int, stop: Callable[[], bool] = never_stop
) -> Generator[T | None, None, None]:
    """Yields `work` of each number, in order, or None if it crashes every worker given it.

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
                    worker.assign(number)
                busy = [worker for worker in workers if worker.number is not None]
                ready = wait([worker.connection for worker in busy], _POLL_INTERVAL)
                for worker in busy:
                    if worker.connection in ready:
                        done |= worker.collect()
            yield done.pop(due)
    finally:
        for worker in workers:
            worker.end()


def spawn(serve: Callable[[Connection], None]) -> tuple[BaseProcess, Connection]:
    """Starts a process that runs `serve` on the far end of the returned connection."""
    context = get_context("spawn")  # So that every platform behaves as Windows must.
    connection, far_end = context.Pipe()
    process = context.Process(target=serve, args=(far_end,), daemon=True)
    with far_end, _ignore_sigint():
        process.start()
    return process, connection


class _Worker(Generic[T]):
    def __init__(self, work: Callable[[int], T]) -> None:
        self._work, self._tries = work, 0
        self.number: int | None = None
        self._work_sent = False
        self._start()

    def assign(self, number: int, tries: int = 1) -> None:
        self.number, self._tries = number, tries
        with suppress(OSError):  # It has died, which `collect` finds out.
            if not self._work_sent:
                self.connection.send(self._work)
            self.connection.send(number)
        self._work_sent = True

    def collect(self) -> dict[int, T | None]:
        """The worker's answer, by number. It is empty if the process died and was replaced."""
        number, self.number = self.number, None
        assert number is not None
        try:
            return {number: self.connection.recv()}
        except (EOFError, OSError):
            self.end()
            self._start()
        if self._tries == _TRIES:
            return {number: None}
        self.assign(number, self._tries + 1)
        return {}

    def end(self) -> None:
        self._process.terminate()
        self._process.join(_EXIT_TIMEOUT)
        self._process.kill()
        self._process.join()
        self.connection.close()

    def _start(self) -> None:
        self._process, self.connection = spawn(_serve)
        self._work_sent = False


@contextmanager
def _ignore_sigint() -> Iterator[None]:
    """Ignores Ctrl-C while a worker starts, so that only the parent answers it."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _exit_worker(number: int, frame: FrameType | None) -> None:
    """Exits by an exception, so that a half-written file is cleared away.

    pymunk's callbacks would swallow one and play on, so in them it exits at once.
    """
    modules = (each.f_globals.get("__name__", "") for each, _ in walk_stack(frame))
    if any(name.startswith("pymunk") for name in modules):
        os._exit(0)
    sys.exit()


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # On Windows it is not inherited.
    signal.signal(signal.SIGTERM, _exit_worker)
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        work = connection.recv()
        while True:
            connection.send(work(connection.recv()))
