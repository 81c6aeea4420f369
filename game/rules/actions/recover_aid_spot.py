"""Spot Weakness, Recover and Aid (A8, A11, A12): the support Actions."""

from collections.abc import Iterator

from game.model.checks import Check, ModifierEffect
from game.model.commands import Aid, Recover, SpotWeakness
from game.model.effects import Mark
from game.model.events import ConditionCleared, Marked
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Skill
from game.rules.actions.procedure import ActionProcedure, target_objection
from game.rules.checks import attempt
from game.rules.engine.procedure import Refusal, TargetKind
from game.rules.engine.tasks import Play
from game.rules.queries.odds import skill_check
from game.rules.queries.sides import friends, hostiles, within
from game.rules.queries.stats import defence


def recoverable_conditions(model: Model) -> list[Condition]:
    """The Conditions that last until Recovered: all but Hidden."""
    return [each for each in model.conditions if each is not Condition.HIDDEN]


def condition_objection(model: Model, condition: Condition) -> str | None:
    """Why that Condition cannot be cleared from the Model."""
    if condition not in model.conditions:
        return f"{model.name} is not {condition.label}."
    recoverable = condition in recoverable_conditions(model)
    return None if recoverable else f"{condition.label} cannot be cleared."


class RecoverProcedure(ActionProcedure[Recover]):
    """Recover (A11)."""

    order = Recover
    action = Action.RECOVER
    rule = "A11"
    summary = "Clears one Condition. It heals nothing."
    base_ticks = 2

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if recoverable_conditions(model):
            return None
        return Refusal("no Condition", f"{model.name} has no Condition to clear.")

    def choices(self, table: Table, model: Model) -> Iterator[Recover]:
        return (Recover(model.id, condition) for condition in recoverable_conditions(model))

    def objection(self, table: Table, model: Model, order: Recover) -> str | None:
        return condition_objection(model, order.condition)

    def check(self, table: Table, model: Model) -> Check:
        return skill_check(table, model, Skill.FORTITUDE, 5)

    def perform(self, play: Play, model: Model, order: Recover) -> None:
        if attempt(play, self.check(play.table, model), "recover"):
            play.do(ConditionCleared(model.id, order.condition))


class SpotWeaknessProcedure(ActionProcedure[SpotWeakness]):
    """Spot Weakness (A8)."""

    order = SpotWeakness
    target = TargetKind.MODEL
    action = Action.SPOT_WEAKNESS
    rule = "A8"
    rng = 5
    summary = f"Its side has Advantage on Attacks at a Hostile within {rng}”, until the Round ends."
    base_ticks = 4

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if any(self.choices(table, model)):
            return None
        return Refusal("no target", f"No Hostile is within {self.rng}” of {model.name}.")

    def choices(self, table: Table, model: Model) -> Iterator[SpotWeakness]:
        near = within(table, self.rng, model, hostiles(table, model))
        return (SpotWeakness(model.id, each.id) for each in near)

    def objection(self, table: Table, model: Model, order: SpotWeakness) -> str | None:
        return target_objection(table, model, order.target, rng=self.rng)

    def check_for(self, table: Table, model: Model, order: SpotWeakness) -> Check:
        dt = defence(table, table.models[order.target], Skill.MELEE)
        return skill_check(table, model, Skill.HUNT, dt)

    def perform(self, play: Play, model: Model, order: SpotWeakness) -> None:
        if attempt(play, self.check_for(play.table, model, order), "spot a weakness"):
            mark = Mark(
                name="Weakness spotted",
                sway=ModifierEffect.ADVANTAGE,
                side=model.side,
                fleeting=True,
                rule="A8",
            )
            play.do(Marked(order.target, mark))


class AidProcedure(ActionProcedure[Aid]):
    """Aid (A12)."""

    order = Aid
    target = TargetKind.MODEL
    action = Action.AID
    rule = "A12"
    rng = 3
    summary = f"A Friend within {rng}” clears one Condition, with no Check or cost of its own."
    base_ticks = 2

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        if any(self.choices(table, model)):
            return None
        reason = f"No Friend within {self.rng}” of {model.name} has a Condition."
        return Refusal("nobody ails", reason)

    def choices(self, table: Table, model: Model) -> Iterator[Aid]:
        for friend in within(table, self.rng, model, friends(table, model)):
            yield from (Aid(model.id, friend.id, each) for each in recoverable_conditions(friend))

    def objection(self, table: Table, model: Model, order: Aid) -> str | None:
        reason = target_objection(table, model, order.friend, friend=True, rng=self.rng)
        return reason or condition_objection(table.models[order.friend], order.condition)

    def check(self, table: Table, model: Model) -> Check:
        return skill_check(table, model, Skill.LEADERSHIP, 5)

    def perform(self, play: Play, model: Model, order: Aid) -> None:
        if attempt(play, self.check(play.table, model), "give aid"):
            play.do(ConditionCleared(order.friend, order.condition))
