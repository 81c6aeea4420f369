"""Time-sliced background tasks, and an overlay that is rendered by one."""

from collections import deque
from collections.abc import Callable, Iterable
from functools import partial
from time import perf_counter
from typing import Any, Generic, TypeVar

from game.timeslice import Pausable
from game.ui.table.overlay_painter import Args, CachedOverlay, OverlayPainter

T = TypeVar("T")

_NOTHING = object()
_SLICE_SECONDS = 0.0005
"""Seconds for which one task runs before the next."""


class BackgroundTask(Generic[T]):
    """A time-sliced computation for a changing key. The last result stands until the next.

    Work once begun is finished, so that results keep coming while the pointer moves.
    """

    def __init__(self) -> None:
        self.result: T | None = None
        self.last_run = 0.0
        """When the task last ran, so that in busy frames each still gets its turn."""
        self._key: object = _NOTHING
        self._work: Pausable[T] | None = None

    @property
    def busy(self) -> bool:
        return self._work is not None

    def would_start(self, key: object) -> bool:
        """Whether `request` would begin any work."""
        return self._work is None and key != self._key

    def request(self, key: object, compute: Callable[[], T]) -> None:
        """Starts `compute` if idle and the key is new. It must not refer to the task's owner."""
        if self.would_start(key):
            self._key, self._work = key, Pausable(compute)

    def run(self, seconds: float) -> None:
        self.last_run = perf_counter()
        if self._work and self._work.run(seconds):
            self.result, self._work = self._work.answer, None


def run_round_robin(tasks: Iterable[BackgroundTask[Any]], seconds: float) -> None:
    """Runs tasks in turn, until they are done or the time is up."""
    until = perf_counter() + seconds
    busy = deque(sorted((each for each in tasks if each.busy), key=lambda each: each.last_run))
    while busy and (left := until - perf_counter()) > 0:
        task = busy.popleft()
        task.run(min(left, _SLICE_SECONDS) if busy else left)
        if task.busy:
            busy.append(task)


class PrerenderedOverlay:
    """An overlay that renders each change off screen first, and shows the last until then."""

    def __init__(self) -> None:
        self.task: BackgroundTask[tuple[Any, ...]] = BackgroundTask()
        self._overlay = CachedOverlay(capacity=2)

    def draw(
        self, painter: OverlayPainter, draw: Callable[[OverlayPainter, *Args], object], *args: *Args
    ) -> None:
        """Draws as a cached overlay does. Always pass the same `draw`."""
        if self.task.would_start(args):
            self.task.request(
                args, partial(_prerender, self._overlay, painter.offscreen(), draw, args)
            )
        if self.task.result:
            self._overlay.draw(painter, draw, *self.task.result)


def _prerender(
    overlay: CachedOverlay,
    painter: OverlayPainter,
    draw: Callable[..., object],
    args: tuple[Any, ...],
) -> tuple[Any, ...]:
    overlay.draw(painter, draw, *args)
    return args
