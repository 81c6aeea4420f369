"""An overlay that is drawn again only when what it shows, or the view, has changed."""

from collections.abc import Callable
from typing import TypeVarTuple

from game.render.display_list import Kept
from game.render.plates import Label
from game.ui.pen import Pen

Given = TypeVarTuple("Given")


class Tracing:
    """It keeps the overlay's labels as well as its marks."""

    def __init__(self, keeps: int = 1) -> None:
        """It `keeps` two if the next is to be drawn unseen while the last is still showing."""
        self._kept: Kept[list[Label]] = Kept(keeps)

    def draw(self, pen: Pen, draw: Callable[[Pen, *Given], object], *given: *Given) -> None:
        """`draw` depends on nothing but what it is `given`, which nothing will change in place."""
        labels = pen.stage.plates.labels
        first = len(labels)

        def noted() -> list[Label]:
            draw(pen, *given)
            return labels[first:]

        labels[first:] = self._kept.draw(pen.surface, (draw, given, pen.view), noted)
