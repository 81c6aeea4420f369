"""The `greedy` bot: whatever pays best for the Ticks it takes, with no thought of the reply."""

from random import Random

from game.bots.greedy.attacks import snap_shot
from game.bots.greedy.carcass_hauling import cover_ground_move
from game.bots.greedy.deployment import set_up
from game.bots.greedy.special_actions import new_condition_cost
from game.bots.greedy.threats import run_away
from game.bots.greedy.turn import next_order
from game.bots.movement import stay
from game.model import decisions
from game.model.commands import ChooseFirst, Command, FireCrits, ShiftLocations
from game.model.decisions import Decision
from game.model.table_state import Table
from game.rules.queries.adversaries import struck_locations


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    """Returns the greedy answer to a decision. The same table always gets the same answer."""
    match decision:
        case decisions.PickHerdSite() | decisions.PickEdge() | decisions.PlaceCrew():
            return set_up(table, decision)
        case decisions.PickFirst():
            return ChooseFirst(crews=True)
        case decisions.PickCrits(target=target, abilities=abilities, count=count):
            victim = table.models[target]
            worst = sorted(abilities, key=lambda each: -new_condition_cost(victim, each))
            return FireCrits(tuple(worst[:count]))
        case decisions.PickShift():
            return ShiftLocations(_best_location_shift(table, decision))
        case decisions.PickShot():
            return snap_shot(table, decision)
        case decisions.PickOnward(model=id, inches=inches):
            return run_away(table, table.models[id], inches) or stay(table.models[id])
        case decisions.PickPath(model=model, inches=inches):
            return cover_ground_move(table, table.models[model], inches)
        case decisions.TakeTurn(models=models):
            return next_order(table, [table.models[id] for id in models])
    raise NotImplementedError(decision)


def _best_location_shift(table: Table, decision: decisions.PickShift) -> int:
    """Returns the shift that puts most Wounds on hurt Hit Locations: only an empty one tells."""
    target = table.models[decision.target]

    def concentration(shift: int) -> int:
        places = struck_locations(target, decision.cards, shift)
        return sum(target.damage[place] + places.count(place) for place in places)

    return max(range(-decision.most, decision.most + 1), key=concentration)
