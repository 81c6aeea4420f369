"""What every order has in common: whether it is open, what it costs, and carrying it out."""

from collections.abc import Iterable
from functools import cache
from math import inf
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from game.geometry import at_most
from game.model.checks import Check
from game.model.commands import Order
from game.model.errors import IllegalCommandError
from game.model.events import ActionTaken
from game.model.models import Model
from game.model.table import Table, Turn
from game.model.terms import Action, ModelId
from game.rules.frames import Frame, Play
from game.rules.hooks import Hook, TableRule, borne, forbidden, table_rules
from game.rules.sides import distance, friends, hostiles

OrderT = TypeVar("OrderT", bound=Order)


class Refusal(Struct, frozen=True):
    brief: str
    """Two or three words, for a button or a label."""
    reason: str
    cure: Order | None = None
    """An order that would put it right."""


class Procedure(Generic[OrderT]):
    order: ClassVar[type[Order]]
    title: str
    rule: ClassVar[str]
    summary: ClassVar[str]
    """What it does, for a player who has not read the rules."""
    base_ticks: ClassVar[int] = 0
    rng: ClassVar[int] = 0
    """How near the Model that it is aimed at must be, if it has a range of its own."""

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        """Why the Model cannot do this now in any form."""
        return None

    def choices(self, table: Table, model: Model) -> Iterable[OrderT]:
        """Its legal forms, given that there is no refusal."""
        raise NotImplementedError

    def objection(self, table: Table, model: Model, order: OrderT) -> str | None:
        """What is wrong with this form of it, given that there is no refusal."""
        if order in self.choices(table, model):
            return None
        return f"{model.name} cannot {self.title} in that way."

    def why_not(self, table: Table, model: Model, order: OrderT) -> str | None:
        """The most useful reason to refuse this order, if there is any."""
        refusal = self.refusal(table, model)
        return refusal.reason if refusal else self.objection(table, model, order)

    def ticks(self, table: Table, model: Model, order: OrderT | None) -> int:
        """What it costs, or with no order what it usually does."""
        return self.base_ticks

    def check(self, table: Table, model: Model) -> Check | None:
        """What it rolls, if that is the same in every form."""
        return None

    def check_for(self, table: Table, model: Model, order: OrderT) -> Check | None:
        return self.check(table, model)

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        raise NotImplementedError


class ActionProcedure(Procedure[OrderT]):
    """An order that is the Turn's one Action."""

    action: ClassVar[Action]

    def __init__(self) -> None:
        self.title = self.action.label

    def refusal(self, table: Table, model: Model) -> Refusal | None:
        return cannot_act(table, model, self.action) or self.lack(table, model)

    def lack(self, table: Table, model: Model) -> Refusal | None:
        """What this Action needs that the Model has not got."""
        return None

    def carry_out(self, play: Play, model: Model, order: OrderT) -> None:
        pay(play, model.id, self.action, self.ticks(play.table, model, order))
        self.perform(play, model, order)
        play.do(ActionOver(model.id, self.action))

    def perform(self, play: Play, model: Model, order: OrderT) -> None:
        raise NotImplementedError


def procedures(table: Table) -> tuple[Procedure[Any], ...]:
    return _procedures(table_rules(table))


@cache
def _procedures(rules: tuple[TableRule, ...]) -> tuple[Procedure[Any], ...]:
    return tuple(each for rule in rules for each in rule.procedures)


def procedure_for(table: Table, order: Order) -> Procedure[Any]:
    for procedure in procedures(table):
        if isinstance(order, procedure.order):
            return procedure
    raise IllegalCommandError(f"{table.scenario.name} has no such order.")


def objection(table: Table, order: Order) -> str | None:
    """Why an order would be refused if it were its Model's Turn."""
    return procedure_for(table, order).why_not(table, table.models[order.model], order)


def turn_of(table: Table, model: Model) -> Turn:
    """The Model's Turn so far, or a fresh one if it has not begun."""
    return (
        table.turn
        if table.turn and table.turn.model == model.id
        else Turn(model.id, moved=model.owes_move)
    )


def hindrance(table: Table, model: Model, action: Action) -> Refusal | None:
    if state := forbidden(table, model, action):
        return Refusal(state, f"{model.name} is {state}, and cannot {action.label}.")
    return None


def handless(model: Model, action: Action) -> Refusal | None:
    """H1: some Actions are for Characters alone."""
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
    if not at_most(distance(model, other), rng):
        return f"{other.name} is out of range: it must be within {rng:g}” of {model.name}."
    return None


def cannot_act(table: Table, model: Model, action: Action) -> Refusal | None:
    if turn_of(table, model).acted:
        return Refusal("has acted", f"{model.name} has taken this Turn’s Action.")
    return hindrance(table, model, action)


def pay(play: Play, model: ModelId, action: Action, ticks: int) -> None:
    """R1: Ticks are paid before any roll."""
    play.do(ActionTaken(model, action, ticks, play.table.models[model].due + ticks))


class ActionOver(Frame, frozen=True, tag="action_over"):
    model: ModelId
    action: Action

    def run(self, play: Play) -> None:
        model = play.table.models[self.model]
        if model.on_table:
            for hook in borne(play.table, model, Hook.after_action):
                play.do(*hook.after_action(play.table, model, self.action))
