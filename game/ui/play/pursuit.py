"""Keeps a prompt up with the pointer, without letting a hard route hold up the frame."""

from functools import partial
from time import perf_counter
from typing import NamedTuple

from game.geometry.pauses import Pausable
from game.ui.play.plotter import Aim
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.viewer import Pointer

_SHARE = 0.004
"""Seconds of each frame for sums. The pointer's route has first call on them."""


class _Chase(NamedTuple):
    shown: Aim
    """As it began. If a click or a key has since had the prompt look again, it is out of date."""
    pointer: Pointer
    work: Pausable[Aim]


class Pursuit:
    """A prompt is told of a place once the way there is known; until then its last answer stands.

    A click does not come this way, so it never acts on an old answer.
    """

    def __init__(self) -> None:
        self.lags = False
        """Whether the prompt has yet to be told where the pointer is."""
        self.spare = _SHARE
        """The seconds that it has left over in this frame."""
        self._chase: _Chase | None = None
        self._last: Pointer | None = None

    def lead(self, prompt: Prompt | None, pointer: Pointer | None) -> None:
        """Call it on every frame."""
        began, rests, self._last = perf_counter(), pointer == self._last, pointer
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        told = pointer
        if prompt and pointer and pointer != prompt.pointer and isinstance(step, PlottingPrompt):
            chase = self._chase
            # While the pointer moves, a route once begun is finished, so that answers keep coming.
            if not chase or chase.shown is not step.aim or (rests and chase.pointer != pointer):
                chase = _Chase(step.aim, pointer, Pausable(partial(step.aim_at, pointer)))
            done = chase.work.run(_SHARE)  # The plotter remembers the answer.
            told, self._chase = (chase.pointer, None) if done else (prompt.pointer, chase)
        else:
            self._chase = None
        if prompt:
            prompt.point(told)
        self.lags, self.spare = told != pointer, max(0, _SHARE - (perf_counter() - began))
