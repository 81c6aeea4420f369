"""The Prisoner (B10)."""

import pytest

from game.model.checks import Roll
from game.model.commands import (
    EndTurn,
    Flee,
    Rescue,
)
from game.model.terms import Skill
from game.rules.foes.aggro import noticed
from game.rules.queries.offers import check_for, due, offers
from tests.marks import rule
from tests.rules.objectives.layout import (
    act,
    add_pack,
    choose,
    leave,
    place_foes,
    renown,
    status,
)
from tests.tabletop import EAST, SOUTH, near


@pytest.fixture
def captive(table):
    """The Pack. The Son is at (22, 18), and the Prisoner 4" south of him."""
    choose(table, "prisoner")
    pack = add_pack(table)
    table.next_scatter(4, EAST)
    table.next_scatter(4, SOUTH)
    place_foes(table)
    return pack


@rule("B10")
def test_foes_leave_the_prisoner_alone_until_an_aid_frees_it_from_the_next_tick(table, captive):
    assert table["prisoner"].at == near((22, 22))
    assert [table.stat("prisoner", each) for each in ("SPD", "PROW", "RES", "WND")] == [3, 2, 2, 10]
    assert not noticed(table.state, table["wandering-son-1"])
    assert table["prisoner"] not in due(table.state)
    table.change(captive[0], at=(22, 26.1))
    assert "within 3”" in table.refusal(Rescue(captive[0], "prisoner"))

    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    assert table.last_check() == (Skill.LEADERSHIP, 5, 5)
    assert table["prisoner"] in noticed(table.state, table["wandering-son-1"])
    assert (table["prisoner"].due, table["prisoner"].side) == (2, "red")


@rule("B10")
def test_the_prisoner_can_only_move_cover_ground_recover_aid_flee_and_pass(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    table.end_turn()
    table.change("prisoner", at=(0.5, 32), conditions={"poisoned": None})
    table.change(captive[1], at=(0.5, 30), conditions={"poisoned": None})
    table.add("wolf", (1.5, 32))

    able = {each.title for each in offers(table.state, table["prisoner"]) if not each.refusal}
    assert able == {"Move", "Cover Ground", "Recover", "Aid", "Flee", "End Turn"}


@rule("B10")
def test_a_later_aid_gives_advantage_to_a_flee_on_the_prisoners_next_turn_only(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.NORMAL
    act(table, Rescue(captive[0], "prisoner"))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.ADVANTAGE

    table.do(EndTurn("prisoner"))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.NORMAL


@rule("B10")
def test_the_prisoner_pays_2_for_its_freedom_and_a_d10_if_it_flees(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    leave(table, "prisoner", *captive)

    assert renown(table, d10=[8]) == {"The Prisoner freed": 2, "The Prisoner away": 8}


@rule("B10", "B12")
@pytest.mark.parametrize("flees", [False, True])
def test_the_prisoner_is_no_pack_model_for_the_ending(table, captive, flees):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    leave(table, *["prisoner"] * flees)
    for model in captive:
        table.wound(model, 99)
    table.start_clock()

    assert (table.state.outcome, status(table).fate) == ("defeat", "met" if flees else "failed")
