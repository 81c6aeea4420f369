"""C10."""

from functools import cache

from game.geometry import at_most
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.hooks import TableRule, table_rules
from game.rules.sides import distance, friends, hostile
from game.rules.sight import sees
from game.rules.stats import melee_reach


def neighbours(table: Table, model: Model) -> tuple[list[Model], list[Model]]:
    """The Hostiles, and the Friends, who see it and have it within their melee reach."""
    return _against(table, model), _close(table, model, friends(table, model))


def is_surrounded(table: Table, model: Model) -> bool:
    if model.role is Role.ADVERSARY:
        return False
    excess = len(_against(table, model)) - _extra_friends(table_rules(table))
    return excess > 0 and excess > len(_close(table, model, friends(table, model)))


@cache
def _extra_friends(rules: tuple[TableRule, ...]) -> int:
    return sum(rule.extra_friends for rule in rules)


def _against(table: Table, model: Model) -> list[Model]:
    return _close(
        table, model, [m for m in table.standing if not m.is_animal and hostile(model, m)]
    )


def _close(table: Table, model: Model, among: list[Model]) -> list[Model]:
    return [
        other
        for other in among
        if at_most(distance(other, model), melee_reach(table, other)) and sees(table, other, model)
    ]
