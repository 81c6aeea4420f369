"""The Ambush (B4)."""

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
from tests.tabletop import EAST, NORTH, SOUTH, WEST, near


@rule("B4")
def test_the_ambush_scatters_the_pack_from_the_centre_and_each_foe_from_another_of_it(table):
    choose(table, "ambush", "creature")
    pack = add_pack(table)
    for scatter in (5, EAST), (5, WEST), (5, SOUTH), *[(4, NORTH)] * 3:
        table.next_scatter(*scatter)
    place_foes(table)

    assert [table[each].at for each in pack] == [near((23, 18)), near((13, 18)), near((18, 23))]
    spots = sorted((round(foe.at[0]), round(foe.at[1])) for foe in foes(table))
    assert spots == [(13, 14), (18, 19), (23, 14)]


@rule("B4")
@pytest.mark.parametrize(("away", "outcome"), [(2, "defeat"), (3, "victory")])
def test_the_ambush_is_met_if_more_than_half_get_away(table, away, outcome):
    *pack, _ = begin(table, "ambush")
    pack.append(table.add("brigand", (8, 34)))
    leave(table, *pack[:away])
    for model in pack[away:]:
        table.wound(model, 99)

    assert renown(table, d5=[3] * 4) == {
        "Fled the ambush": (3 + 1) * away,
        "Did not get away": -3 * (4 - away),
    }
    assert table.state.outcome == outcome
