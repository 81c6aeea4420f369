"""The Relics (B8)."""

import pytest

from game.model.commands import (
    EndHunt,
    PickUpMarker,
)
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
from tests.tabletop import EAST, WEST


@pytest.fixture
def relics(table):
    """The Pack and the Son. The Cazador carries two relics."""
    cazador, *rest = begin(table, "relics", (3, EAST), (4, EAST), (5, WEST))
    act(table, PickUpMarker(cazador, "relic 1"), (21.5, 18))
    assert status(table).fate == "open"
    act(table, PickUpMarker(cazador, "relic 2"))
    return cazador, *rest


@rule("B8")
def test_two_relics_brought_out_meet_it_for_a_d5_each_less_1_for_the_third(table, relics):
    assert (table.last_check(), table.ticks_paid(relics[0])) == ((Skill.HUNT, 5, None), 3)
    leave(table, *relics[:3])

    assert renown(table, d5=[2, 4]) == {"Relics brought out": 6, "Relics left": -1}
    assert table.state.outcome == "victory"


@rule("B8", "B11")
def test_the_dead_drop_their_relics(table, relics):
    table.wound(relics[0], 99)
    assert [marker(table, f"relic {n}").circle.centre for n in (1, 2)] == [(21.5, 18)] * 2

    leave(table, *relics[1:3])
    assert renown(table) == {"Relics left": -3}


@rule("B8", "B12")
def test_a_bearer_who_lives_to_the_end_has_brought_its_relics_out(table, relics):
    table.wound(relics[3], 20)
    table.end_round()
    assert table.state.outcome is None

    table.do(EndHunt(relics[1]))
    table.start_clock()
    assert (table.state.outcome, status(table).fate) == ("victory", "met")
