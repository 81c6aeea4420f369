"""Recover (A11)."""

from collections.abc import Iterator

from game.model.checks import Check
from game.model.commands import Recover
from game.model.events import ConditionCleared
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Condition, Skill
from game.rules.actions.procedure import ActionProcedure, Refusal
from game.rules.checks import attempt, skill_check
from game.rules.frames import Play


def ailments(model: Model) -> list[Condition]:
    """The Conditions that last until Recovered: all but Hidden."""
    return [each for each in model.conditions if each is not Condition.HIDDEN]


def condition_objection(model: Model, condition: Condition) -> str | None:
    """Why that Condition cannot be cleared from the Model."""
    if condition not in model.conditions:
        return f"{model.name} is not {condition.label}."
    return None if condition in ailments(model) else f"{condition.label} cannot be cleared."


class Recovering(ActionProcedure[Recover]):
    order = Recover
    action = Action.RECOVER
    rule = "A11"
    summary = "Clears one Condition. It heals nothing."
    base_ticks = 2

    def lack(self, table: Table, model: Model) -> Refusal | None:
        if ailments(model):
            return None
        return Refusal("no Condition", f"{model.name} has no Condition to clear.")

    def choices(self, table: Table, model: Model) -> Iterator[Recover]:
        return (Recover(model.id, condition) for condition in ailments(model))

    def objection(self, table: Table, model: Model, order: Recover) -> str | None:
        return condition_objection(model, order.condition)

    def check(self, table: Table, model: Model) -> Check:
        return skill_check(table, model, Skill.FORTITUDE, 5)

    def perform(self, play: Play, model: Model, order: Recover) -> None:
        if attempt(play, self.check(play.table, model), "recover"):
            play.do(ConditionCleared(model.id, order.condition))
