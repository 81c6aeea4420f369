"""What the Actions share: their base class, their Ticks, and the start and end of a Turn."""

from collections.abc import Iterator
from math import inf
from typing import ClassVar

from game.geometry import at_most
from game.model.commands import EndHunt, EndTurn
from game.model.events import ActionTaken, EndAgreed, TurnBegan, TurnEnded
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, ModelId
from game.rules.engine.hooks import Hook, TableRule, hooks_of, table_rules
from game.rules.engine.procedure import OrderT, Procedure, Refusal
from game.rules.engine.tasks import Play, Task
from game.rules.queries.offers import PASS_TICKS, cannot_act, turn_of
from game.rules.queries.sides import distance, friends, hostiles


class ActionProcedure(Procedure[OrderT]):
    """An order that is the Turn's one Action."""

    action: ClassVar[Action]

    def __init__(self) -> None:
        self.title = self.action.label

    def summary_on(self, table: Table) -> str:
        summary = self.summary
        for rule in table_rules(table, TableRule.amend_summary):
            summary = rule.amend_summary(self.action, summary)
        return summary

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        return cannot_act(table, model, self.action) or self.unmet_requirement(table, model)

    def unmet_requirement(self, table: Table, model: Model) -> Refusal | None:
        """What this Action needs that the Model has not got."""
        return None

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        pay_ticks(play, model.id, self.action, self.ticks(play.table, model, order))
        self.perform(play, model, order)
        play.do(ActionOver(model.id, self.action))

    def perform(self, play: Play, model: Model, order: OrderT) -> None:
        raise NotImplementedError


def characters_only(model: Model, action: Action) -> Refusal | None:
    """H1: refuses an Action that is for Characters alone to any other Model."""
    if model.is_character:
        return None
    kind = model.role.label.lower()
    return Refusal(kind, f"{model.name} is a {kind}, and only a Character can {action.label}.")


def target_objection(
    table: Table, model: Model, target: ModelId, *, friend: bool = False, rng: float = inf
) -> str | None:
    """Why a Model is not a Hostile, or else a Friend, on the table and within `rng` inches."""
    other = table.models.get(target)
    if other is None:
        return "There is no such Model."
    if not other.on_table:
        return f"{other.name} is not on the table."
    if other not in (friends if friend else hostiles)(table, model):
        return f"{other.name} is {'no Friend of' if friend else 'not Hostile to'} {model.name}."
    if not at_most(distance(table, model, other), rng):
        return f"{other.name} is out of range: it must be within {rng:g}” of {model.name}."
    return None


def pay_ticks(play: Play, model: ModelId, action: Action, ticks: int) -> None:
    """Pays an Action's Ticks. R1: that comes before any roll."""
    play.do(ActionTaken(model, action, ticks, play.table.models[model].due + ticks))


class ActionOver(Task, frozen=True, tag="action_over"):
    """Calls the hooks that follow an Action."""

    model: ModelId
    action: Action

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table:
            for hook in hooks_of(play.table, model, Hook.after_action):
                play.do(*hook.after_action(play.table, model, self.action))


def begin_turn(play: Play, id: ModelId) -> None:
    play.do(TurnBegan(id))
    model = play.table.models[id]
    for hook in hooks_of(play.table, model, Hook.at_turn_start):
        play.do(*hook.at_turn_start(play.table, model))


def end_turn(play: Play, id: ModelId) -> None:
    """Ends a Model's Turn. R2, A16: taking no Action is a Pass."""
    model = play.table.models[id]
    if model.on_table and not turn_of(play.table, model).acted:
        pay_ticks(play, id, Action.PASS, PASS_TICKS)
        play.do(ActionOver(id, Action.PASS))
    play.do(CloseTurn(id))


class CloseTurn(Task, frozen=True, tag="close_turn"):
    """Records the end of a Turn."""

    model: ModelId

    def run(self, play: Play) -> None:
        play.do(TurnEnded(self.model))


class EndTurnProcedure(Procedure[EndTurn]):
    """End Turn (A16)."""

    order = EndTurn
    title = "End Turn"
    rule = "A16"
    summary = "Ends the Turn. With no Action taken, that is a Pass."

    def choices(self, table: Table, model: Model) -> Iterator[EndTurn]:
        yield EndTurn(model.id)

    def ticks(self, table: Table, model: Model, order: EndTurn | None) -> int:
        return 0 if turn_of(table, model).acted else PASS_TICKS

    def carry_out(self, play: Play, model: Model, order: EndTurn) -> None:
        end_turn(play, model.id)


class EndHuntProcedure(Procedure[EndHunt]):
    """End the Hunt, between Turns. Each goal that offers it says when it may be given."""

    order = EndHunt
    title = "End the Hunt"

    def unmet_requirement(self, table: Table) -> Refusal | None:
        """Why the Hunt must go on."""
        raise NotImplementedError

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        if refusal := self.unmet_requirement(table):
            return refusal
        return Refusal("mid-Turn", "Finish this Turn first.") if table.turn else None

    def choices(self, table: Table, model: Model) -> Iterator[EndHunt]:
        yield EndHunt(model.id)

    def carry_out(self, play: Play, model: Model, order: EndHunt) -> None:
        play.do(EndAgreed())
        end_turn(play, model.id)
