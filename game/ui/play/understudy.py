"""Paints, while nothing moves, what would hold up the frame that first wanted it."""

from collections.abc import Callable
from functools import partial

from game.geometry.pauses import Pausable, may_pause
from game.model.models import Model
from game.model.table import Table
from game.render.camera import Camera
from game.render.stage import every_heading
from game.ui.pen import Pen
from game.ui.play.side_panel import SidePanel


class Understudy:
    def __init__(self, camera: Camera, unseen: Callable[[], Pen]) -> None:
        self._camera, self._unseen = camera, unseen
        self._part: object = None
        self._work: Pausable[None] | None = None

    def work_ahead(self, table: Table, subject: Model, side: SidePanel, seconds: float) -> None:
        if (part := (table, subject, side, self._camera.view)) != self._part:
            self._part, self._work = part, None
            return
        self._work = self._work or Pausable(partial(_study, self._unseen(), table, subject, side))
        self._work.run(seconds)

    def give_up(self) -> None:
        """Its work refers to the screen, which could not be freed while that was paused."""
        self._part = self._work = None


def _study(pen: Pen, table: Table, subject: Model, side: SidePanel) -> None:
    """The ghost base at each heading, everybody's card, and what is just out of view."""
    every_heading(pen.camera, table, subject)
    for model in table.standing:
        may_pause()
        side.rehearse_card(pen.sheet, model)
    pen.stage.paint_ahead(side.playback, pen.scale)
