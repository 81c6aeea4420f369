"""What the player is weighing up."""

from typing import NamedTuple

from msgspec.structs import replace

from game.model.models import Model
from game.model.table import Table
from game.ui.play.prompts.moving import PlottingPrompt
from game.ui.play.prompts.ordering import OrdersPrompt
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.viewer import Pointer


class Moment(NamedTuple):
    table: Table
    subject: Model | None
    """Whose move is being chosen."""
    ghost: Model | None
    """The subject, standing where a click would take it."""
    pointed: Model | None
    """Under the pointer, or the target of the button that is."""
    picked: Model | None
    orders: OrdersPrompt | None

    @classmethod
    def of(cls, prompt: Prompt, pointer: Pointer | None, picked: Model | None) -> "Moment":
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        ghost, pointed = None, pointer.model if pointer else None
        if isinstance(step, PlottingPrompt):
            ghost = replace(step.model, at=step.aim.path[-1]) if step.aim.path else None
            pointed = pointed or step.aim.target
        orders = step if isinstance(step, OrdersPrompt) else None
        picked = picked if picked and picked.on_table else None
        return cls(prompt.table, prompt.subject, ghost, pointed, picked, orders)

    @property
    def focus(self) -> Model | None:
        return self.pointed or self.picked
