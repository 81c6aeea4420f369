"""Lays out an Objective on a `Tabletop`, with a Pack of three in the south-west.

The table is 36" square, so its centre is (18, 18).
"""

from game.content.catalogue import shipped
from game.host.setups import with_objective
from game.model.commands import Flee
from game.rules import OBJECTIVES
from game.rules.queries.standings import objective_status
from tests.tabletop import EAST, NORTH, WEST

APART = (6, EAST), (6, WEST), (6, NORTH)
"""Scatters from the centre, (18, 18), to (24, 18), (12, 18) and (18, 12)."""


class _Step:
    """Stands on the stack like a task, and runs one step of an Objective's set-up."""

    def __init__(self, run):
        self.run = run

    def decision(self, table):
        return None


def choose(table, id, adversary="wandering-son"):
    table.scenario("adversary", rules=("adversary-hunt",), adversary=shipped().profiles[adversary])
    table._edit(scenario=with_objective(table.state.scenario, id))


def add_pack(table, **cazador):
    """Returns a Cazador, who has most dice in everything, and two Brigands."""
    stats = {"PROW": 5, "SHRP": 5, "WIT": 5, "RES": 5, "WND": 10} | cazador
    first = table.add("cazador", (2, 34), **stats)
    return first, table.add("brigand", (4, 34)), table.add("brigand", (6, 34))


def place_markers(table, *scatters, die=5):
    for inches, heading in scatters:
        table.next_dice(die, inches)
        table.next_heading(heading)
    table.run_tasks(_Step(OBJECTIVES[table.state.scenario.objective].place_markers))


def place_foes(table):
    table.run_tasks(_Step(OBJECTIVES[table.state.scenario.objective].place_foes))


def status(table):
    return objective_status(table.state)


def marker(table, name):
    return table.state.markers[name]


def leave(table, *models):
    """Has Models Flee from the west edge."""
    for model in models:
        table.end_turn()
        table.change(model, at=(0.5, 1))
        table.next_successes(1)
        table.do(Flee(model))


def renown(table, d5=(), d10=()):
    """Plays on to an end that must be due, with these dice, and returns the Renown by item."""
    table.next_dice(5, *d5)
    table.next_dice(10, *d10)
    if any(model.is_character for model in table.state.standing):
        table.end_round()
    else:
        table.start_clock()
    assert table.state.outcome
    return {item.reason: item.ru for item in table.state.crews["red"].score}


def begin(table, id, *scatters, die=5, **cazador):
    """Returns the Pack, and a Wandering Son far off in the north-east."""
    choose(table, id)
    pack = add_pack(table, **cazador)
    place_markers(table, *scatters, die=die)
    return *pack, table.add("wandering-son", (33, 3))


def act(table, order, at=None, successes=1):
    """Gives an order that rolls a Check, in a Turn of its own."""
    table.end_turn()
    if at:
        table.change(order.model, at=at)
    table.next_successes(successes)
    table.do(order)


def foes(table):
    return [model for model in table.state.standing if model.is_foe]
