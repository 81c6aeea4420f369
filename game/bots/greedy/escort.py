"""W5: a tactic counts only leaders, so an escort is there to take the blows meant for them."""

from game.bots.greedy.danger import threats
from game.bots.greedy.treading import has_free_move, make_for
from game.model.commands import Defend, Order
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Role
from game.rules.actions.offers import choices
from game.rules.scenarios.guardian import leaders
from game.rules.sides import distance
from game.rules.stats import melee_reach, speed


def is_rearguard(table: Table, model: Model) -> bool:
    """In a withdrawal, an escort stays until every leader is clear."""
    if model.role is not Role.ESCORT:
        return False
    return any(each.on_table and threats(table, each) for each in leaders(table, model.side))


def hold_off(table: Table, model: Model, quarry: Model) -> Order | None:
    """Within its quarry's reach, so that the quarry stands and fights."""
    reach = melee_reach(table, quarry)
    apart = has_free_move(table, model) and distance(model, quarry) > reach
    move = make_for(table, model, quarry.base, speed(table, model), reach) if apart else None
    return move or next(iter(choices(table, model, Defend)), None)
