"""The Vessel (B1)."""

import pytest

from game.model.events import PatienceLost
from game.rules.queries.attack_plan import is_surrounded
from game.rules.queries.offers import due
from tests.marks import rule
from tests.rules.objectives.layout import (
    add_pack,
    choose,
    foes,
    leave,
    place_foes,
    renown,
    status,
)
from tests.tabletop import EAST, near


@pytest.fixture
def vessel(table):
    choose(table, "vessel")
    pack = add_pack(table)
    table.next_scatter(4, EAST)
    place_foes(table)
    return pack


@rule("B1")
def test_the_vessel_stands_at_the_centre_and_the_adversary_scatters_from_it(table, vessel):
    assert [(each.name, each.at) for each in foes(table)] == [
        ("The Vessel", near((18, 18))),
        ("Wandering Son", near((22, 18))),
    ]
    assert [table.stat("vessel", name) for name in ("DEF", "TER", "WND")] == [6, 5, 10]
    assert table["vessel"].radius == 0.5


@rule("B1")
def test_the_vessel_never_acts_runs_or_surrounds(table, vessel):
    table.change(vessel[0], at=(17, 18))
    table.change("wandering-son-1", at=(33, 3))
    table.afflict("vessel", "terrified", by=vessel[0])

    assert table["vessel"].at == near((18, 18))
    assert table["vessel"] not in due(table.state)
    assert not is_surrounded(table.state, table[vessel[0]])
    table.end_round()
    assert "vessel" not in [each.model for each in table.events(PatienceLost)]


@rule("B1", "B13")
def test_killing_the_vessel_knocks_the_adversary_down_and_pays_d10_plus_2(table, vessel):
    table.wound("vessel", 9)
    assert (status(table).fate, status(table).done, status(table).needed) == ("open", 9, 10)
    table.wound("vessel", 1)

    assert table.conditions("wandering-son-1") == {"knocked-down"}
    leave(table, *vessel)
    assert renown(table, d10=[7]) == {"The Vessel destroyed": 9}


@rule("B1")
def test_a_vessel_left_standing_costs_a_d5(table, vessel):
    leave(table, *vessel)

    assert renown(table, d5=[4]) == {"The Vessel left standing": -4}
