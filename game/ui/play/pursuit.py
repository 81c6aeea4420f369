"""Keeps a prompt up with the pointer, without letting a hard route hold up the frame."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.geometry.pauses import Pausable
from game.ui.pen import Pen
from game.ui.play.plotter import Aim
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.viewer import Pointer


class _Chase(NamedTuple):
    shown: Aim
    """As it began. If a click or a key has since had the prompt look again, it is out of date."""
    pointer: Pointer
    work: Pausable[None]


class Pursuit:
    """A prompt is told of a place once the way there is known; until then its last answer stands.

    A click does not come this way, so it never acts on an old answer.
    """

    def __init__(self, unseen: Callable[[], Pen]) -> None:
        """`unseen` gives a pen with which to draw an answer before it is shown."""
        self._unseen = unseen
        self.lags = False
        """Whether the prompt has yet to be told where the pointer is."""
        self._chase: _Chase | None = None
        self._last: Pointer | None = None

    def lead(self, prompt: Prompt | None, pointer: Pointer | None, seconds: float) -> None:
        """Call it on every frame, with how long it may spend."""
        rests, self._last = pointer == self._last, pointer
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        chase, self._chase, told = self._chase, None, pointer
        if prompt and pointer and pointer != prompt.pointer and isinstance(step, PlottingPrompt):
            # While the pointer moves, a route once begun is finished, so that answers keep coming.
            if not chase or chase.shown is not step.aim or (rests and chase.pointer != pointer):
                work = Pausable(partial(_look_ahead, step, pointer, self._unseen()))
                chase = _Chase(step.aim, pointer, work)
            if chase.work.run(seconds):
                told = chase.pointer
            else:
                told, self._chase = prompt.pointer, chase
        if prompt:
            prompt.point(told)
        self.lags = told != pointer

    def work_ahead(self, seconds: float) -> None:
        if self._chase:
            self._chase.work.run(seconds)


def _look_ahead(step: PlottingPrompt, pointer: Pointer, pen: Pen) -> None:
    with pen.on_the_table():
        step.look_ahead(pointer, pen)
    pen.stage.plates.prepare(pen.camera.viewport, pen.scale)
