"""Scenarios that are set up already, as the First Hunt is."""

import pytest
from msgspec.structs import replace

from game.bots import BOTS
from game.geometry import Terrain
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.decisions import TakeTurn
from game.model.events import FoeEntered, RoundBegan
from game.rules import map_problem, scenario_problem
from game.rules.queries.paths import placer
from tests.marks import rule


def first_hunt(**choices):
    return resolve(Choices(scenario="first-hunt", **choices))


def test_the_first_decision_is_a_turn_with_everything_in_its_place():
    match = Match.new(first_hunt(), [None])
    places = match.table.scenario.places

    assert isinstance(match.decision, TakeTurn)
    assert match.table.crews["crew-1"].camp == places.camp
    everything = [*places.crew, *places.herds[0]]
    assert [model.at for model in match.table.standing] == everything


@rule("V1")
def test_the_wind_is_rolled_unless_the_places_fix_it():
    def first_winds(**changes):
        setups = (first_hunt(seed=seed) for seed in range(4))
        places = replace(first_hunt().scenario.places, **changes)
        changed = (replace(each, scenario=replace(each.scenario, places=places)) for each in setups)
        return {Match.new(each, [None]).table.wind for each in changed}

    assert first_winds() == {"east"}
    assert len(first_winds(wind=None)) > 1


@pytest.mark.parametrize("bot", BOTS)
def test_each_bot_plays_it_out_and_the_wolf_comes_with_round_two(bot):
    match = Match.new(first_hunt(), [bot])
    match.play_out()

    told = [each for each in match.events if isinstance(each, RoundBegan | FoeEntered)]
    assert [type(each) for each in told[:3]] == [RoundBegan, RoundBegan, FoeEntered]
    assert sum(isinstance(each, FoeEntered) for each in told) == 1
    assert match.table.outcome


@rule("T7")
def test_on_another_map_a_larger_crew_takes_the_nearest_legal_spots():
    setup = first_hunt(map="thornwick")
    table = Match.new(replace(setup, crews=resolve(Choices()).crews), [None]).table

    assert len(table.standing) == 5 + 3
    assert all(placer(table, model).fits(model.at) for model in table.standing)


def test_a_table_too_small_for_the_places_is_refused():
    reason = map_problem(first_hunt().scenario, Terrain(24, 24))

    assert reason == "it is 24” by 24”, and must be 30.5” by 15.5” or larger"


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"places": None}, "go together"),
        ({"rules": ("herd-hunt", "edge-deployment")}, "go together"),
        ({"rules": ("herd-hunt", "staged", "herds")}, "cannot have both"),
        ({"most_crews": 2}, "one crew"),
        ({"herds": ()}, "a place for each animal"),
        ({"rounds": 1}, "after the last Round"),
    ],
)
def test_places_that_disagree_with_their_scenario_are_refused(changes, reason):
    assert reason in scenario_problem(replace(first_hunt().scenario, **changes))
