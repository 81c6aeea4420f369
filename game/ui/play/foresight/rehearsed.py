"""An overlay that is too dear to draw in the frame that first wants it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.ui.pen import Pen
from game.ui.play.foresight.chores import Chore
from game.ui.tracing import Given, Tracing


class Rehearsed:
    """Each change is first drawn unseen, as a chore. Until that is done, the last one shows."""

    def __init__(self) -> None:
        self.chore: Chore[tuple[Any, ...]] = Chore()
        self._tracing = Tracing(keeps=2)

    def draw(self, pen: Pen, draw: Callable[[Pen, *Given], object], *given: *Given) -> None:
        """As for a `Tracing`, and always with the same `draw`."""
        if self.chore.wants(given):
            self.chore.ask(given, partial(_rehearse, self._tracing, pen.unseen(), draw, given))
        if self.chore.answer:
            self._tracing.draw(pen, draw, *self.chore.answer)


def _rehearse(
    tracing: Tracing, pen: Pen, draw: Callable[..., object], given: tuple[Any, ...]
) -> tuple[Any, ...]:
    tracing.draw(pen, draw, *given)
    return given
