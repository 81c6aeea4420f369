"""The process that is to be killed."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import get_context
from multiprocessing.connection import Connection

IDLE_SECONDS = 60
"""How long a process that has nothing left to do waits to be killed."""

# A fork has the game imported already, which makes a kill ten times as cheap.
if sys.platform == "linux":
    _PROCESSES = get_context("fork")
else:
    _PROCESSES = get_context("spawn")


@contextmanager
def killed_after(work: Callable[..., None], *arguments: object) -> Iterator[Connection]:
    """Runs `work`, with a pipe's end as its last argument, until the block ends.

    Yields the other end, which the caller closes.
    """
    receiver, sender = _PROCESSES.Pipe(duplex=False)
    process = _PROCESSES.Process(target=work, args=(*arguments, sender))
    process.start()
    sender.close()
    try:
        yield receiver
    finally:
        process.kill()
        process.join()
