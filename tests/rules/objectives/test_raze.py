"""The Razing (B7)."""

import pytest

from game.model.commands import (
    PickUpMarker,
    ReadyMarker,
    Switch,
    UseMarker,
)
from game.model.events import MarkerAttacked
from game.model.terms import Skill
from tests.marks import rule
from tests.rules.objectives.layout import (
    act,
    begin,
    leave,
    marker,
    renown,
    status,
)
from tests.tabletop import EAST


@pytest.fixture
def raze(table):
    """The Pack and the Son, with a barrel just set in a lair at (21, 18)."""
    cazador, *rest = begin(table, "raze", (3, EAST))
    table.do(ReadyMarker(cazador, "barrel 1"))
    act(table, UseMarker(cazador, "barrel 1"), (21, 18))
    table.change(cazador, at=(2, 34))
    return cazador, *rest


@rule("B7")
def test_a_barrel_takes_both_hands_and_is_set_in_the_lair_by_hunt_at_dt_5(table):
    cazador, *_ = begin(table, "raze", (3, EAST), readied=["spear"])
    setting = UseMarker(cazador, "barrel 1")
    table.change(cazador, at=(19.1, 18))
    assert table.refusal(setting) == "The barrel must be Readied first."

    table.do(ReadyMarker(cazador, "barrel 1"))
    assert (table[cazador].items[0].readied, table.ticks_paid(cazador)) == (False, 1)
    table.end_turn()
    table.change(cazador, at=(18.9, 18))
    assert "must be in the lair" in table.refusal(setting)
    act(table, setting, (19.1, 18), successes=0)
    assert (table.last_check(), marker(table, "barrel 1").bearer) == ((Skill.HUNT, 5, 5), cazador)
    table.end_turn()
    table.do(Switch(cazador, (0,)))
    table.end_turn()
    assert table.refusal(setting) == "The barrel must be Readied first."


@rule("B7")
def test_a_barrel_explodes_as_the_next_round_ends_with_5_dice_on_all_within_5_inches(table, raze):
    cazador, near_by, clear, son = raze
    table.change(near_by, at=(27, 18))
    table.change(clear, at=(14.9, 18))
    table.change(son, at=(21, 14))
    table.end_round()
    assert not table.events(MarkerAttacked)

    table.next_successes(2, 3)
    table.next_cards("2♠ 2♥ 2♦")
    table.end_round()
    assert [len(each.throw.dice) for each in table.events(MarkerAttacked)] == [5, 5]
    assert [table.wounds_lost(each) for each in raze] == [0, 2, 0, 3]
    leave(table, cazador, near_by, clear)
    assert renown(table, d10=[5], d5=[2]) == {
        "The lair razed": 7,
        "A Friend caught in the blast": -2,
    }


@rule("B7")
def test_the_razing_fails_if_the_pack_leaves_before_the_blast(table, raze):
    table.end_round()
    leave(table, *raze[:3])

    assert renown(table) == {}
    assert (table.state.outcome, status(table).fate) == ("defeat", "failed")


@rule("B7")
def test_a_dropped_barrel_is_picked_up_at_dt_5_and_a_set_one_never(table, raze):
    cazador, brigand, *_ = raze
    table.wound(brigand, 99)
    table.change(cazador, at=(21, 19))
    assert "a dropped barrel" in table.refusal(PickUpMarker(cazador, "barrel 1"))

    act(table, PickUpMarker(cazador, "barrel 2"), (4, 33))
    assert (table.last_check(), marker(table, "barrel 2").bearer) == ((Skill.HUNT, 5, 5), cazador)
