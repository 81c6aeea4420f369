"""Spot Weakness and Aid (A8, A12): Actions taken for the side's sake."""

from collections.abc import Iterator

from game.model.checks import Check, Sway
from game.model.commands import Aid, SpotWeakness
from game.model.effects import Mark
from game.model.events import ConditionCleared, Marked
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Action, Skill
from game.rules.actions.procedure import ActionProcedure, Refusal, target_objection
from game.rules.actions.recovery import ailments, condition_objection
from game.rules.checks import attempt, skill_check
from game.rules.frames import Play
from game.rules.sides import friends, hostiles, within
from game.rules.stats import defence


class SpottingWeakness(ActionProcedure[SpotWeakness]):
    order = SpotWeakness
    action = Action.SPOT_WEAKNESS
    rule = "A8"
    rng = 5
    summary = f"Its side has Advantage on Attacks at a Hostile within {rng}”, until the Round ends."
    base_ticks = 4

    def lack(self, table: Table, model: Model) -> Refusal | None:
        if any(self.choices(table, model)):
            return None
        return Refusal("no target", f"No Hostile is within {self.rng}” of {model.name}.")

    def choices(self, table: Table, model: Model) -> Iterator[SpotWeakness]:
        near = within(self.rng, model, hostiles(table, model))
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
                sway=Sway.ADVANTAGE,
                side=model.side,
                fleeting=True,
                rule="A8",
            )
            play.do(Marked(order.target, mark))


class Aiding(ActionProcedure[Aid]):
    order = Aid
    action = Action.AID
    rule = "A12"
    rng = 3
    summary = f"A Friend within {rng}” clears one Condition, with no Check or cost of its own."
    base_ticks = 2

    def lack(self, table: Table, model: Model) -> Refusal | None:
        if any(self.choices(table, model)):
            return None
        reason = f"No Friend within {self.rng}” of {model.name} has a Condition."
        return Refusal("nobody ails", reason)

    def choices(self, table: Table, model: Model) -> Iterator[Aid]:
        for friend in within(self.rng, model, friends(table, model)):
            yield from (Aid(model.id, friend.id, each) for each in ailments(friend))

    def objection(self, table: Table, model: Model, order: Aid) -> str | None:
        reason = target_objection(table, model, order.friend, friend=True, rng=self.rng)
        return reason or condition_objection(table.models[order.friend], order.condition)

    def check(self, table: Table, model: Model) -> Check:
        return skill_check(table, model, Skill.LEADERSHIP, 5)

    def perform(self, play: Play, model: Model, order: Aid) -> None:
        if attempt(play, self.check(play.table, model), "give aid"):
            play.do(ConditionCleared(order.friend, order.condition))
