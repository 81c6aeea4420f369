"""C10."""

from game.geometry import at_most
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.hooks import table_rules
from game.rules.sides import distance, friends, hostiles
from game.rules.sight import sees
from game.rules.stats import melee_reach


def neighbours(table: Table, model: Model) -> tuple[list[Model], list[Model]]:
    """The Hostiles, and the Friends, who see it and have it within their melee reach."""
    return _against(table, model), _close(table, model, friends(table, model))


def is_surrounded(table: Table, model: Model) -> bool:
    if model.role is Role.ADVERSARY:
        return False
    excess = len(_against(table, model)) - sum(rule.extra_friends for rule in table_rules(table))
    return excess > 0 and excess > len(_close(table, model, friends(table, model)))


def _against(table: Table, model: Model) -> list[Model]:
    return _close(table, model, [each for each in hostiles(table, model) if not each.is_animal])


def _close(table: Table, model: Model, among: list[Model]) -> list[Model]:
    return [
        other
        for other in among
        if at_most(distance(other, model), melee_reach(table, other)) and sees(table, other, model)
    ]
