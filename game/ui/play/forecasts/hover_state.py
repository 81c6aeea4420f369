"""The input to the forecasts: the move being planned, and the Models hovered or picked."""

from typing import NamedTuple

from msgspec.structs import replace

from game.model.model_state import Model
from game.model.table_state import Table
from game.rules.queries.attack_plan import AttackPlan
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.group import GroupPrompt
from game.ui.play.prompts.movement import PathPrompt
from game.ui.play.prompts.turn import OrdersPrompt, TurnPrompt
from game.ui.table.camera_input import TablePointer


class HoverState(NamedTuple):
    """What the player is pointing at and planning in this frame."""

    table: Table
    subject: Model | None
    """Whose move is being chosen."""
    ghost: Model | None
    """The subject, standing where a click would take it."""
    pointed: Model | None
    """Under the pointer, or the target of the button that is."""
    picked: Model | None
    orders: OrdersPrompt | None
    plan: AttackPlan | None = None
    """The Attack that a click would make."""
    group_strike: bool = False
    """A click would send a group to strike."""

    @classmethod
    def of(cls, prompt: Prompt, pointer: TablePointer | None, picked: Model | None) -> "HoverState":
        step = prompt.step if isinstance(prompt, TurnPrompt) else prompt
        ghost, pointed = None, pointer.model if pointer else None
        if isinstance(step, PathPrompt):
            ghost = replace(step.model, at=step.planned.path[-1]) if step.planned.path else None
            pointed = pointed or step.planned.target
        orders = step if isinstance(step, OrdersPrompt) else None
        plan = step.planned.plan if isinstance(step, PathPrompt) else None
        picked = picked if picked and picked.on_table else None
        strikes = isinstance(step, GroupPrompt) and step.planned.target is not None
        return cls(prompt.table, prompt.subject, ghost, pointed, picked, orders, plan, strikes)

    @property
    def focus(self) -> Model | None:
        return self.pointed or self.picked
