"""What `simulate` and `campaign --bot` share: their limits, Ctrl-C and the exit status."""

import signal
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from game.cli import INTERRUPTED, console
from game.host.process_pool import cores
from game.injectables import monotonic

MOST_GAMES = 100_000
_FORCE_QUIT_DELAY = 2.0
"""Seconds after which Ctrl-C is pressed again on purpose."""


def job_count(asked: int | None) -> int:
    """Returns how many processes to use: as many as are asked for, but at most one a core."""
    return min(asked or cores(), cores())


@contextmanager
def deferred_interrupt() -> Iterator[Callable[[], bool]]:
    """Yields a function that says whether Ctrl-C was pressed. Only a later second press raises.

    An exception could land in one of pymunk's callbacks, which would swallow it and play on.
    """
    presses: list[float] = []

    def note(*_: object) -> None:
        presses.append(monotonic())
        if presses[-1] - presses[0] > _FORCE_QUIT_DELAY:
            presses[0] = presses[-1]
            raise KeyboardInterrupt

    before = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, before if before is signal.SIG_IGN else note)
    try:
        yield lambda: bool(presses)
    finally:
        signal.signal(signal.SIGINT, before)


def exit_status(noun: str, errors: Mapping[int, object], played: int, asked: int) -> int:
    """Prints the errors, which are by seed, and any interruption. Returns the exit status."""
    for seed, error in errors.items():
        console.print_error(f"the {noun} with seed {seed} failed: {error}")
    if played < asked:
        console.print_error(f"interrupted after {played} of {asked} {noun}s")
        return INTERRUPTED
    return 1 if errors else 0
