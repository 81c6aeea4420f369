"""One Turn, an order at a time: see to yourself, work, and never waste the free Move."""

from collections.abc import Sequence

from game.bots.greedy.battle import battle_order
from game.bots.greedy.danger import first_aid
from game.bots.greedy.hauling import unload
from game.bots.greedy.hunt import hunt_order
from game.bots.greedy.mule import lead
from game.bots.greedy.treading import has_free_move
from game.model.commands import EndTurn, Order
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.hooks import table_rules
from game.rules.scenarios.adversary_hunt import AdversaryHunt


def next_order(table: Table, due: Sequence[Model]) -> Order:
    """The Mule goes first, to be at hand when the hunters end their Turns."""
    model = min(due, key=lambda each: each.role is not Role.PACK_ANIMAL)
    order = first_aid(table, model) or _work(table, model)
    return order or unload(table, model) or EndTurn(model.id)


def _work(table: Table, model: Model) -> Order | None:
    if model.role is Role.PACK_ANIMAL:
        return lead(table, model) if has_free_move(table, model) else None
    if any(isinstance(rule, AdversaryHunt) for rule in table_rules(table)):
        return battle_order(table, model)
    return hunt_order(table, model)
