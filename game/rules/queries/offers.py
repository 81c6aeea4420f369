"""The orders that a Model is offered, each with its cost, Check, legal forms or refusal."""

from functools import cache
from math import dist
from typing import Any

from game.geometry import Point
from game.model.checks import Check
from game.model.commands import Order
from game.model.errors import IllegalCommandError
from game.model.model_state import Model
from game.model.table_state import Table, Turn
from game.model.terms import Action
from game.rules.engine.hooks import TableRule, forbidden, table_rules
from game.rules.engine.procedure import Offer, OrderPlace, OrderT, Procedure, Refusal
from game.rules.queries.standings import goal_of

PASS_TICKS = 1
MOVE_TICKS = 2
"""A1: the cost of a second Move."""


def offers(table: Table, model: Model) -> list[Offer]:
    """What a Model may do in its Turn, and why it may not do the rest."""
    offered = {each.order: each.offer(table, model) for each in procedures(table)}
    rules = table_rules(table)
    extra = (each for rule in rules for each in rule.extra_offers(table, model, offered))
    return [*offered.values(), *extra]


def order_kinds(table: Table) -> list[type[Order]]:
    """The kinds of order that this game has."""
    return [each.order for each in procedures(table)]


def refusal_of(table: Table, model: Model, kind: type[Order]) -> Refusal | None:
    """Why a Model cannot give one of this game's kinds of order in any form."""
    return _procedure_of(table, kind).refusal(table, model)


def base_ticks(table: Table, kind: type[Order]) -> int:
    """The Ticks that a kind of order costs before any weapon's own."""
    return _procedure_of(table, kind).base_ticks


def choices(table: Table, model: Model, order: type[OrderT]) -> list[OrderT]:
    """The legal forms of one kind of order."""
    for each in procedures(table):
        if each.order is order and not each.refusal(table, model):
            return list(each.choices(table, model))
    return []


def ticks_for(table: Table, order: Order) -> int:
    return procedure_for(table, order).ticks(table, table.models[order.model], order)


def check_for(table: Table, order: Order) -> Check | None:
    """What a legal order rolls. An Attack has a whole plan instead."""
    return procedure_for(table, order).check_for(table, table.models[order.model], order)


def procedures(table: Table) -> tuple[Procedure[Any], ...]:
    return _procedures(table_rules(table))


@cache
def _procedures(rules: tuple[TableRule, ...]) -> tuple[Procedure[Any], ...]:
    return tuple(each for rule in rules for each in rule.procedures)


def procedure_for(table: Table, order: Order) -> Procedure[Any]:
    return _procedure_of(table, type(order))


def _procedure_of(table: Table, kind: type[Order]) -> Procedure[Any]:
    for procedure in procedures(table):
        if procedure.order is kind:
            return procedure
    raise IllegalCommandError(f"{table.scenario.name} has no such order.")


def objection(table: Table, order: Order) -> str | None:
    """Why an order would be refused if it were its Model's Turn."""
    return procedure_for(table, order).why_not(table, table.models[order.model], order)


def turn_of(table: Table, model: Model) -> Turn:
    """The Model's Turn so far, or a fresh one if it has not begun."""
    if table.turn and table.turn.model == model.id:
        return table.turn
    return Turn(model.id, moved=model.owes_move)


def forbidden_refusal(table: Table, model: Model, action: Action) -> Refusal | None:
    if state := forbidden(table, model, action):
        return Refusal(state, f"{model.name} is {state}, and cannot {action.label}.")
    return None


def cannot_act(table: Table, model: Model, action: Action) -> Refusal | None:
    if turn_of(table, model).acted:
        return Refusal("has acted", f"{model.name} has taken this Turn’s Action.")
    return forbidden_refusal(table, model, action)


def cannot_move(table: Table, model: Model) -> Refusal | None:
    turn = turn_of(table, model)
    if turn.moved and turn.acted:
        return Refusal("has moved", f"{model.name} has used its free Move and its Action.")
    return forbidden_refusal(table, model, Action.MOVE)


def due(table: Table) -> list[Model]:
    """Returns the Models whose Turn has come. Animals (H10) and inert Models take none."""
    return [m for m in table.standing if m.due <= table.clock.now and not (m.is_animal or m.inert)]


def has_free_move(table: Table, model: Model) -> bool:
    return not turn_of(table, model).moved and not cannot_move(table, model)


def place_at(table: Table, model: Model, at: Point) -> OrderPlace | None:
    """Returns the place of a goal's order that covers a point: of several, the nearest."""
    own = goal_of(table.scenario).procedures
    places = (place for each in own for place in each.places(table, model))
    covering = (each for each in places if dist(at, each.circle.centre) <= each.circle.radius)
    return min(covering, key=lambda each: dist(at, each.circle.centre), default=None)


def order_at(table: Table, model: Model, place: OrderPlace) -> Order | Refusal:
    """Returns a place's order for a Model that is there, or the one that must come before it."""
    refusal = procedure_for(table, place.order).refusal(table, model)
    return (refusal.cure or refusal) if refusal else place.order
