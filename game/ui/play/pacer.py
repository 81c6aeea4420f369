"""Shares out each frame's time among the sums that can wait for the next."""

from typing import TYPE_CHECKING

from game.ui.pen import Pen
from game.ui.play.allowance import Allowance
from game.ui.play.pursuit import Pursuit
from game.ui.play.understudy import Understudy
from game.ui.viewer import Pointer

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class Pacer:
    """Overlays that wait to be shown; the pointer's route; Foresight; what may be wanted later."""

    def __init__(self, screen: "PlayScreen") -> None:
        self._screen = screen
        self.allowance, self.pursuit = Allowance(), Pursuit(self._unseen_pen)
        self._understudy = Understudy(screen.stage.camera, self._unseen_pen)
        self._pointer: object = None

    def lead(self, pointer: Pointer | None) -> None:
        """Before the frame is drawn. One with a new overlay to paint needs its time for that."""
        foresight, place = self._screen.foresight, (pointer, self._screen.app.pointer)
        foresight.resting, self._pointer = place == self._pointer, place
        seconds = 0 if foresight.unveils else self.allowance.urgent
        self.pursuit.lead(self._screen.prompt, pointer, seconds)

    def work_ahead(self) -> None:
        """After it is drawn."""
        screen, allowance = self._screen, self.allowance
        if not allowance.finish_drawing():
            return
        screen.foresight.rehearse(allowance.left)
        self.pursuit.work_ahead(allowance.left)
        screen.foresight.work_ahead(allowance.left)
        subject = screen.prompt.subject if screen.prompt else None
        if subject and screen.foresight.resting and not self._busy:
            self._understudy.work_ahead(screen.table, subject, screen.side, allowance.left)

    def close(self) -> None:
        self._understudy.give_up()

    @property
    def _busy(self) -> bool:
        return self.pursuit.lags or self._screen.playback.busy or self._screen.foresight.busy

    def _unseen_pen(self) -> Pen:
        return Pen(self._screen.app.sheet.unseen(), self._screen.stage.aside())
