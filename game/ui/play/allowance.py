"""How much of a frame may go on sums that can wait for the next."""

from collections import deque
from itertools import islice
from time import perf_counter

_SHORTEST, _LONGEST = 0.0055, 0.0115
"""Seconds that a whole frame may take, on a quick machine and on a slow one."""
_STRETCH = 4
"""Between those, a frame may take so many times as long as the lightest took to draw."""
_RECALLED, _LATELY = 120, 4
"""Frames."""
_URGENT = 0.0005
"""Seconds that the pointer's route may have, however long the drawing takes."""
_LEAST = 0.0003
"""The fewest seconds that are worth starting on."""
_MOST_MISSED = 1
"""Frames running with no time for sums, after which one has some, however long it has taken."""
_LATE, _SHARE, _MOST = 1 / 45, 0.25, 0.025
"""Frames that are so many seconds apart give sums that share of the time, up to that much."""


class Allowance:
    """The pointer's route has its share before the frame is drawn, and other sums after it."""

    def __init__(self) -> None:
        self._until = self._drawing_began = self._owed = 0.0
        self._missed = 0
        self._drawings: deque[float] = deque(maxlen=_RECALLED)

    @property
    def left(self) -> float:
        """Seconds, once the frame is drawn."""
        return max(self._until - perf_counter(), 0)

    @property
    def urgent(self) -> float:
        """Seconds before it is drawn, which may well take longer than it has of late."""
        lately = max(islice(reversed(self._drawings), _LATELY), default=0)
        return max(self.left - 1.2 * lately, _URGENT)

    def start_frame(self, seconds: float) -> None:
        """With the time since the last. Few frames a second must not mean few answers as well."""
        length = min(max(_STRETCH * min(self._drawings, default=0), _SHORTEST), _LONGEST)
        self._until = perf_counter() + length
        self._owed = min(_SHARE * seconds, _MOST) if seconds > _LATE else 0

    def start_drawing(self) -> None:
        self._drawing_began = perf_counter()

    def finish_drawing(self) -> bool:
        """Returns whether any time is left."""
        now = perf_counter()
        self._drawings.append(now - self._drawing_began)
        spare = max(self._until - now, self._owed)
        misses = spare < _LEAST and self._missed < _MOST_MISSED
        self._missed, self._until = misses * (self._missed + 1), now + max(spare, _LEAST)
        return not misses
