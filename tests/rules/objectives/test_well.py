"""The Well (B2)."""

from game.geometry import Circle
from game.model.commands import (
    PerformRite,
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
from tests.tabletop import EAST


@rule("B2")
def test_the_well_heals_every_foe_one_shared_d5_and_a_band_once(table):
    *_, son = begin(table, "well", (3, EAST))
    wolf = table.add("wolf", (30, 30), lost=3)
    band = table.band("praetorians", (5, 5), (8, 5), (11, 5))
    table.next_cards("2♠ 2♥ 2♦ 2♣ 3♠ 3♥ 3♦ 3♣")
    table.wound(son, 4)
    table.wound(band[0], 4)
    table.next_dice(5, 2)
    table.end_round()

    assert marker(table, "the Well").circle == Circle((21, 18), 1)
    assert [table.wounds_lost(each) for each in (son, wolf, band[1])] == [2, 1, 2]


@rule("B2", "B11")
def test_a_rite_is_lore_at_dt_5_within_an_inch_for_4_ticks_and_may_be_tried_again(table):
    cazador, *_ = begin(table, "well", (3, EAST))
    rite = PerformRite(cazador, "the Well")
    table.change(cazador, at=(18.4, 18))
    assert "within 1”" in table.refusal(rite)

    act(table, rite, (18.5, 18), successes=0)
    assert (table.last_check(), table.ticks_paid(cazador)) == ((Skill.LORE, 5, 5), 4)
    assert status(table).fate == "open"
    act(table, rite)
    assert status(table).fate == "met"


@rule("B2")
def test_a_hostile_within_an_inch_of_the_well_prevents_the_rite(table):
    cazador, *others, _ = begin(table, "well", (3, EAST))
    wolf = table.add("wolf", (23.5, 18), lost=1)
    table.change(cazador, at=(19, 18))
    assert table.refusal(PerformRite(cazador, "the Well")) == "Wolf is within 1” of the Well."

    table.change(wolf, at=(23.6, 18))
    act(table, PerformRite(cazador, "the Well"))
    table.end_round()
    assert table.wounds_lost(wolf) == 1
    leave(table, cazador, *others)
    assert renown(table, d10=[1]) == {"The Well closed": 3}
