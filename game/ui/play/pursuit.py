"""Keeps a prompt up with the pointer, without letting a hard route hold up the frame."""

from functools import partial
from typing import NamedTuple

from game.geometry.pauses import Pausable
from game.ui.play.allowance import URGENT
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

    def __init__(self) -> None:
        self.lags = False
        """Whether the prompt has yet to be told where the pointer is."""
        self._chase: _Chase | None = None
        self._last: Pointer | None = None

    def lead(self, prompt: Prompt | None, pointer: Pointer | None) -> None:
        """Call it on every frame."""
        rests, self._last = pointer == self._last, pointer
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        chase, self._chase, told = self._chase, None, pointer
        if prompt and pointer and pointer != prompt.pointer and isinstance(step, PlottingPrompt):
            # While the pointer moves, a route once begun is finished, so that answers keep coming.
            if not chase or chase.shown is not step.aim or (rests and chase.pointer != pointer):
                chase = _Chase(step.aim, pointer, Pausable(partial(step.look_ahead, pointer)))
            if chase.work.run(URGENT):
                told = chase.pointer
            else:
                told, self._chase = prompt.pointer, chase
        if prompt:
            prompt.point(told)
        self.lags = told != pointer

    def work_ahead(self, seconds: float) -> None:
        if self._chase:
            self._chase.work.run(seconds)
