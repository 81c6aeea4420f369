"""One Turn, an order at a time: see to yourself, work, and never waste the free Move."""

from collections.abc import Sequence

from game.bots.greedy.battle import battle_order
from game.bots.greedy.danger import first_aid
from game.bots.greedy.hauling import unload
from game.bots.greedy.hunt import hunt_order
from game.bots.greedy.mule import mule_order
from game.model.commands import EndTurn, Order
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role, Skill
from game.rules.hooks import table_rules
from game.rules.scenarios.adversary_hunt import AdversaryHunt
from game.rules.stats import pool


def next_order(table: Table, due: Sequence[Model]) -> Order:
    model = min(due, key=lambda each: _precedence(table, each))
    order = first_aid(table, model) or _work(table, model)
    return order or unload(table, model) or EndTurn(model.id)


def _precedence(table: Table, model: Model) -> tuple[bool, float, int]:
    """The Mule goes first, to be at hand when the hunters end their Turns; then a wide base, while
    there is room for it; and in a battle the weakest arm, which may Spot a Weakness for the rest.
    """
    arm = 0 if table.scenario.is_herd_hunt else pool(table, model, Skill.MELEE)
    return model.role is not Role.PACK_ANIMAL, -model.radius, arm


def _work(table: Table, model: Model) -> Order | None:
    if model.role is Role.PACK_ANIMAL:
        return mule_order(table, model)
    if any(isinstance(rule, AdversaryHunt) for rule in table_rules(table)):
        return battle_order(table, model)
    return hunt_order(table, model)
