"""A time-sliced query about a scene's table, for answers too slow for one frame of a drag."""

from collections.abc import Callable
from functools import partial
from math import inf
from typing import Generic, TypeVar, cast

from game.host.scene_editor.edits import close_wall_gaps
from game.model.table_state import Table
from game.scheduler import BackgroundTask

T = TypeVar("T")
_Inputs = tuple[Table, tuple[object, ...]]


class SlicedQuery(Generic[T]):
    """Keeps the answer to `question(table, *about)`, and the task that brings it up to date."""

    def __init__(self, question: Callable[..., T]) -> None:
        self._question = question
        self._inputs: _Inputs | None = None
        self.task: BackgroundTask[T] = BackgroundTask()

    def latest(self, table: Table, about: tuple[object, ...], may_lag: bool, seconds: float) -> T:
        """Returns the newest answer, after so many seconds of any work that it starts.

        With `may_lag`, that can be the answer for an earlier position of the same Models.
        """
        last, self._inputs = self._inputs, (table, about)
        if last != self._inputs and not (may_lag and last and _is_alike(last, self._inputs)):
            self.task, seconds = BackgroundTask(), inf
        if self._start(table, about):
            self.task.run(seconds)
        return cast("T", self.task.result)

    def when_ready(self, table: Table, about: tuple[object, ...]) -> T | None:
        """Returns the answer for just these inputs, or None until the task has found it."""
        if self._inputs != (table, about):
            self._inputs, self.task = (table, about), BackgroundTask()
            self._start(table, about)
        return self.task.result

    def _start(self, table: Table, about: tuple[object, ...]) -> bool:
        if starts := self.task.would_start((table, about)):
            compute = partial(self._question, close_wall_gaps(table), *about)
            self.task.request((table, about), compute)
        return starts


def _is_alike(one: _Inputs, other: _Inputs) -> bool:
    return one[1] == other[1] and one[0].models.keys() == other[0].models.keys()
