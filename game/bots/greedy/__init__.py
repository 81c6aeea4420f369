"""The `greedy` bot: whatever pays best for the Ticks it takes, with no thought of the reply."""

from random import Random

from game.bots.footwork import stay
from game.bots.greedy.blows import snap_shot
from game.bots.greedy.danger import run_away
from game.bots.greedy.hauling import dash
from game.bots.greedy.opening import set_up
from game.bots.greedy.turn import next_order
from game.bots.greedy.worth import fresh_sting
from game.model.commands import (
    ChooseFirst,
    Command,
    FireCrits,
    ShiftLocations,
)
from game.model.decisions import (
    Decision,
    PickCrits,
    PickEdge,
    PickFirst,
    PickHerdSite,
    PickOnward,
    PickPath,
    PickShift,
    PickShot,
    PlaceCrew,
    TakeTurn,
)
from game.model.table import Table
from game.rules.foes.locations import struck


def decide(table: Table, decision: Decision, rng: Random) -> Command:
    """The same table always gets the same answer."""
    match decision:
        case PickHerdSite() | PickEdge() | PlaceCrew():
            return set_up(table, decision)
        case PickFirst():
            return ChooseFirst(crews=True)
        case PickCrits(target=target, abilities=abilities, count=count):
            worst = sorted(abilities, key=lambda each: -fresh_sting(table.models[target], each))
            return FireCrits(tuple(worst[:count]))
        case PickShift():
            return ShiftLocations(_most_crippling(table, decision))
        case PickShot():
            return snap_shot(table, decision)
        case PickOnward(model=id, inches=inches):
            return run_away(table, table.models[id], inches) or stay(table.models[id])
        case PickPath(model=model, inches=inches):
            return dash(table, table.models[model], inches)
        case TakeTurn(models=models):
            return next_order(table, [table.models[id] for id in models])
    raise NotImplementedError(decision)


def _most_crippling(table: Table, decision: PickShift) -> int:
    """Heap the Wounds on the Hit Locations that are hurt already: only an empty one tells."""
    target = table.models[decision.target]

    def heaped(shift: int) -> int:
        places = struck(target, decision.cards, shift)
        return sum(target.damage[place] + places.count(place) for place in places)

    return max(range(-decision.most, decision.most + 1), key=heaped)
