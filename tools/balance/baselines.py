"""Ways to play a Wild Hunt badly, which good play is measured against."""

from random import Random

from msgspec.structs import replace

from game.bots import greedy
from game.bots.greedy.carcass_hauling import haul, unload
from game.bots.greedy.retreat import retreat
from game.model.commands import Command, EndTurn
from game.model.decisions import Decision, TakeTurn
from game.model.table_state import Table
from game.rules.queries.offers import has_free_move
from game.rules.queries.stats import speed


def heedless(table: Table, decision: Decision, rng: Random) -> Command:
    """Plays as `greedy` plays the printed Herd Hunt: it walks straight at the nearest game."""
    rules = tuple(each for each in table.scenario.rules if each != "wary-herds")
    unwary = replace(table, wind=None, scenario=replace(table.scenario, rules=rules))
    return greedy.decide(unwary, decision, rng)


def one_carcass(table: Table, decision: Decision, rng: Random) -> Command:
    """Plays as `greedy` until the crew has a carcass. Then it secures that, and all Retreat."""
    crew = table.members(decision.crew)
    taken = table.crews[decision.crew].banked or any(each.load for each in crew)
    if not taken or not isinstance(decision, TakeTurn):
        return greedy.decide(table, decision, rng)
    model = table.models[decision.models[0]]
    if model.load and model.is_character:
        move = haul(table, model, speed(table, model)) if has_free_move(table, model) else None
        return unload(table, model) or move or EndTurn(model.id)
    return retreat(table, model) or EndTurn(model.id)
