"""The Extermination (B5)."""

import pytest

from tests.marks import rule
from tests.rules.objectives.layout import (
    add_pack,
    begin,
    choose,
    foes,
    leave,
    place_foes,
    renown,
)


@rule("B5")
@pytest.mark.parametrize(("adversary", "wolves"), [("wandering-son", 2), ("creature", 0)])
def test_an_adversary_with_no_minions_gets_two_wolves(table, adversary, wolves):
    choose(table, "exterminate", adversary)
    add_pack(table)
    place_foes(table)

    assert [foe.profile.id for foe in foes(table)].count("wolf") == wolves
    assert len(foes(table)) == 3


@rule("B5", "B12", "B13")
def test_the_extermination_goes_on_after_the_kill_until_the_last_foe_dies(table):
    *_, son = begin(table, "exterminate")
    wolf = table.add("wolf", (30, 30))
    table.wound(son, 20)
    table.end_round()
    assert table.state.outcome is None

    table.wound(wolf, 4)
    assert renown(table, d5=[1, 2, 3, 4, 5], d10=[6]) == {
        "Hit Locations emptied": 10,
        "The Adversary killed": 5,
        "Every Foe killed": 11,
    }


@rule("B5")
def test_each_foe_left_costs_a_d5(table):
    *pack, _ = begin(table, "exterminate")
    table.add("wolf", (30, 30))
    leave(table, *pack)

    assert renown(table, d5=[2, 5]) == {"Foes left": -7}
