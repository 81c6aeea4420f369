"""The Capture (B3)."""

import pytest

from game.model.commands import (
    DropMarker,
    PickUpMarker,
    Reload,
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
from tests.tabletop import near


def weapons(table, model):
    return [(item.weapon.id, item.ammo) for item in table[model].items]


@pytest.fixture
def capture(table):
    """The Cazador, with the Net in hand, 4" from a Son that has two Hit Locations emptied."""
    *pack, son = begin(table, "capture", readied=["hand-weapon"])
    table.change(son, at=(18, 18), damage=(5, 5, 0, 0), lost=10)
    table.change(pack[0], at=(13.5 - table[son].radius, 18))
    return pack, son


def throw(table, thrower, target, successes=1):
    table.end_turn()
    table.next_successes(successes)
    table.attack(thrower, target, "net")


@rule("B3")
def test_the_borrower_of_the_net_gives_up_a_weapon_only_if_it_has_three(table):
    cazador, *_ = begin(table, "capture", readied=["spear"], stowed=["hand-weapon", "bow"])

    assert weapons(table, cazador) == [("spear", None), ("hand-weapon", None), ("net", 2)]


@rule("B3", "B13")
def test_a_netted_adversary_is_captured_by_a_die_for_each_emptied_location(table, capture):
    (cazador, *_), son = capture
    throw(table, cazador, son)
    # Two dice against the higher of 5 and a d10: 1 - (5 × 0.4² + 0.5² + ... + 0.9²) / 10.
    assert list(status(table).odds.values()) == [pytest.approx(0.665)]
    table.next_successes(1)

    assert renown(table, d5=[1, 2], d10=[3]) == {
        "Hit Locations emptied": 3,
        "The Adversary captured": 8,
    }
    assert table.last_check()[1:] == (2, 5)
    assert (table.state.outcome, status(table).adversary) == ("victory", "captured")


@rule("B3")
def test_a_failed_capture_needs_a_new_hit_and_a_miss_brings_no_roll(table, capture):
    (cazador, *_), son = capture
    throw(table, cazador, son)
    table.next_successes(0)
    table.end_round()
    table.do(Reload(cazador, 1))
    throw(table, cazador, son, successes=0)
    checks = len(table.log)
    table.end_round()

    assert "check" not in [each.__struct_config__.tag for each in table.log[checks:]]
    assert status(table).fate == "open"


@rule("B3")
def test_a_thrown_net_lies_where_its_target_stood_and_anybody_may_recover_it(table, capture):
    (cazador, brigand, _), son = capture
    throw(table, cazador, son, successes=0)
    table.change(son, at=(30, 5))
    assert marker(table, "net 1").circle.centre == near((18, 18))

    act(table, PickUpMarker(brigand, "net 1"), (18, 20))
    assert table.last_check()[::2] == (Skill.HUNT, 5)
    assert weapons(table, brigand)[-1] == weapons(table, cazador)[-1] == ("net", 1)


@rule("B3", "B11")
def test_a_net_that_is_put_down_is_ammo_no_more(table, capture):
    (cazador, *_), _ = capture
    table.do(DropMarker(cazador, "net 2"))
    assert weapons(table, cazador)[-1] == ("net", 1)

    table.wound(cazador, 99)
    assert [each.name for each in table.state.ground_markers] == ["net 1", "net 2"]


@rule("B3", "B11")
def test_the_capture_fails_once_the_last_net_has_left_the_table(table, capture):
    leave(table, capture[0][0])

    assert status(table).fate == "failed"


@rule("B3", "B12")
def test_killing_the_adversary_fails_the_capture_and_earns_nothing_for_the_kill(table, capture):
    table.wound(capture[1], 10)

    assert renown(table, d5=[1, 1, 1, 1, 5]) == {"Hit Locations emptied": 4, "No capture": -5}
    assert table.state.outcome == "draw"
