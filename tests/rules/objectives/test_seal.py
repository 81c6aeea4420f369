"""The Seal (B6)."""

import pytest

from game.model.commands import (
    PerformRite,
    PickUpMarker,
)
from tests.marks import rule
from tests.rules.objectives.layout import (
    APART,
    act,
    add_pack,
    begin,
    choose,
    leave,
    marker,
    place_markers,
    renown,
    status,
)
from tests.tabletop import EAST, WEST, near


def ward(table, model, *numbers):
    for number in numbers:
        name = f"point {number}"
        act(table, PerformRite(model, name), marker(table, name).circle.centre)


@rule("B6", "B11")
def test_points_scatter_a_d10_and_again_until_they_are_3_inches_apart(table):
    begin(table, "seal", (10, EAST), (7, EAST), (6, EAST), (1, WEST), die=10)

    points = [each.circle.centre for each in table.state.ground_markers]
    assert points == [near((28, 18)), near((24, 18)), near((17, 18))]


@rule("B6")
def test_three_models_carry_talc_and_a_fourth_needs_to_pick_some_up(table):
    choose(table, "seal")
    cazador, *_ = add_pack(table)
    fourth = table.add("brigand", (24, 19), WIT=1)
    place_markers(table, *APART, die=10)
    table.add("wandering-son", (33, 3))
    assert "no talc" in table.refusal(PerformRite(fourth, "point 1"))

    table.change(cazador, at=(24, 20.5))
    table.wound(cazador, 99)
    act(table, PickUpMarker(fourth, "talc 1"))
    ward(table, fourth, 1, 2)
    assert (status(table).done, status(table).needed) == (2, 3)


@rule("B6")
@pytest.mark.parametrize(
    ("at", "more"), [((18, 16), {"The Adversary sealed in": 9}), ((18, 25), {})]
)
def test_the_seal_pays_a_second_d10_for_an_adversary_inside_at_the_last_rite(table, at, more):
    *pack, son = begin(table, "seal", *APART, die=10)
    ward(table, pack[0], 1, 2)
    table.change(son, at=at)
    ward(table, pack[0], 3)
    table.change(son, at=(33, 3))
    leave(table, *pack)

    assert renown(table, d10=[4, *more.values()]) == {"The Seal completed": 4} | more


@rule("B6")
def test_each_point_unwarded_costs_a_d5(table):
    *pack, _ = begin(table, "seal", *APART, die=10)
    ward(table, pack[0], 2)
    leave(table, *pack)

    assert renown(table, d5=[1, 3]) == {"Points unwarded": -4}
