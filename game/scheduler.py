"""The scheduler: how much of each frame the window's long work gets, and in what turns.

Work that the player is waiting for has a fixed slice. The rest shares the frame's spare time.
"""

from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum, unique
from itertools import islice
from typing import Any, Generic, TypeVar

from game.injectables import injectable, monotonic
from game.timeslice import Deadline, Pausable

T = TypeVar("T")


@unique
class AwaitedWork(Enum):
    """A kind of work that the player is waiting for. Its value is its seconds in each frame."""

    VERDICT = 0.004
    """The verdict in Range & Sight, during a drag on a table with heights."""
    TERRAIN = 0.007
    THUMBNAIL = 0.012
    """A map's thumbnail, or the village's picture."""
    COMMAND = 0.02
    """A bot's decision, or the outcome of a command."""
    TITLE = 0.04


@injectable
def time_slice(work: AwaitedWork) -> float:
    """Returns the seconds of one frame that the work may take."""
    return work.value


_BUSY_FRAME = 0.0115
"""Seconds. It leaves a sixtieth of a second room for the last slice to overrun."""


def frame_deadline() -> Deadline:
    """Returns when background work must stop, for a frame that starts now and is slow to draw."""
    return Deadline(_BUSY_FRAME)


_SHORTEST_FRAME, _LONGEST_FRAME = 0.0055, 0.0115
"""Seconds that a whole frame may take, on a quick machine and on a slow one."""
_DRAW_TIME_FACTOR = 4
"""Between those, a frame may take so many times as long as the lightest took to draw."""
_HISTORY_FRAMES, _RECENT_FRAMES = 120, 4
_MIN_ROUTE_SECONDS = 0.0005
"""Seconds that the pointer's route may have, however long the drawing takes."""
_MIN_SLICE = 0.0003
"""The fewest seconds that are worth starting on."""
_MAX_SKIPPED_FRAMES = 1
"""Frames in a row with no background work, after which one has some, however slow it is."""
_SLOW_FRAME, _SLOW_SHARE, _SLOW_CAP = 1 / 45, 0.25, 0.025
"""Frames so many seconds apart give background work that share of the time, up to the cap."""
_TURN_SECONDS = 0.0005
"""Seconds for which one background task runs before the next."""
_NO_KEY = object()


class FrameBudget:
    """A frame's spare time: for the route preview before drawing, and for other work after."""

    def __init__(self) -> None:
        self._deadline = self._drawing_began = self._min_spare = 0.0
        self._missed = 0
        self._draw_times: deque[float] = deque(maxlen=_HISTORY_FRAMES)

    @property
    def left(self) -> float:
        """The seconds left, once the frame is drawn."""
        return max(self._deadline - monotonic(), 0)

    @property
    def before_draw(self) -> float:
        """The seconds to spare before drawing, which may take longer than it has of late."""
        lately = max(islice(reversed(self._draw_times), _RECENT_FRAMES), default=0)
        return max(self.left - 1.2 * lately, _MIN_ROUTE_SECONDS)

    def start_frame(self, seconds: float) -> None:
        """Starts a frame, `seconds` after the last. A low frame rate must not starve the work."""
        length = _DRAW_TIME_FACTOR * min(self._draw_times, default=0)
        self._deadline = monotonic() + min(max(length, _SHORTEST_FRAME), _LONGEST_FRAME)
        self._min_spare = min(_SLOW_SHARE * seconds, _SLOW_CAP) if seconds > _SLOW_FRAME else 0

    def start_drawing(self) -> None:
        self._drawing_began = monotonic()

    def finish_drawing(self) -> bool:
        """Returns whether any time is left."""
        now = monotonic()
        self._draw_times.append(now - self._drawing_began)
        spare = max(self._deadline - now, self._min_spare)
        misses = spare < _MIN_SLICE and self._missed < _MAX_SKIPPED_FRAMES
        self._missed, self._deadline = misses * (self._missed + 1), now + max(spare, _MIN_SLICE)
        return not misses


class BackgroundTask(Generic[T]):
    """A time-sliced computation for a changing key. The last result stands until the next.

    Work once begun is finished, so that results keep coming while the pointer moves.
    """

    def __init__(self) -> None:
        self.result: T | None = None
        self.last_run = 0.0
        """When the task last ran, so that in busy frames each still gets its turn."""
        self._key: object = _NO_KEY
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
        self.last_run = monotonic()
        if self._work and self._work.run(seconds):
            self.result, self._work = self._work.answer, None


def run_round_robin(tasks: Iterable[BackgroundTask[Any]], seconds: float) -> None:
    """Runs tasks in turn, until they are done or the time is up."""
    deadline = Deadline(seconds)
    busy = deque(sorted((each for each in tasks if each.busy), key=lambda each: each.last_run))
    while busy and (left := deadline.left):
        task = busy.popleft()
        task.run(min(left, _TURN_SECONDS) if busy else left)
        if task.busy:
            busy.append(task)
