"""Both bots pursue each Objective, and say why."""

from math import dist

import pytest

from game.bots import planner
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import PerformRite
from game.model.decisions import TakeTurn
from game.rules import OBJECTIVES
from game.rules.queries.standings import objective_status
from tests.rules.objectives.layout import choose, place_markers
from tests.tabletop import EAST, Tabletop

PURPOSES = {
    "vessel": "destroying the Vessel meets the Objective",
    "well": "a rite closes the Well",
    "capture": "a hit with the Net brings a roll to capture it",
    "ambush": "each Model that Flees counts toward the Objective",
    "exterminate": "every Foe must die",
    "seal": "a rite wards point 1",
    "raze": "a barrel set in the lair will raze it",
    "relics": "relic 1 counts once it is carried",
    "icon": "a rite shows if icon 1 is true",
    "prisoner": "an Aid frees the Prisoner",
}


def games(objective, bot):
    for seed in range(4):
        choices = Choices(
            scenario="adversary", seed=seed, objective=objective, packs=("red-sashes",)
        )
        yield Match.new(resolve(choices), [bot])


def meets(match):
    match.play_out()
    return objective_status(match.table).fate == "met"


def purposes(match):
    while decision := match.decision:
        advice = planner.advise(match.table, decision)
        yield advice.purpose
        match.submit(advice.commands[0])


@pytest.mark.parametrize("bot", ["greedy", "planner"])
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_a_bot_meets_the_objective_within_a_few_games(objective, bot):
    assert any(map(meets, games(objective, bot)))


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_planners_advice_gives_the_objective_as_its_reason(objective):
    assert any(PURPOSES[objective] in purposes(match) for match in games(objective, "planner"))


def test_the_planner_performs_a_rite_from_the_side_that_a_foe_cannot_reach():
    table = Tabletop()
    choose(table, "well")
    cazador = table.add("cazador", (21, 14), SPD=5)
    place_markers(table, (3, EAST))
    table.add("wandering-son", (3, 33), due=9)
    wolf = table.add("wolf", (27.5, 14))

    advice = planner.advise(table.state, TakeTurn("red", (cazador,)))

    move, rite = advice.commands
    assert rite == PerformRite(cazador, "the Well")
    assert dist(move.path[-1], table[wolf].at) - 1 > 5 + 1  # Its SPD and RNG.
    assert advice.searched
