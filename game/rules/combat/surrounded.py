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

    def close(among: list[Model]) -> list[Model]:
        reaching = (m for m in among if at_most(distance(m, model), melee_reach(table, m)))
        return [other for other in reaching if sees(table, other, model)]

    threats = [other for other in hostiles(table, model) if not other.is_animal]
    return close(threats), close(friends(table, model))


def is_surrounded(table: Table, model: Model) -> bool:
    if model.role is Role.ADVERSARY:
        return False
    against, beside = neighbours(table, model)
    return len(against) > len(beside) + sum(rule.extra_friends for rule in table_rules(table))
