"""A refused order is given its real cause."""

import pytest
from msgspec.structs import replace

from game.model.commands import Aid, Attack, Harvest, Parry, Recover, Reload, Scavenge, SpotWeakness
from game.model.terms import Condition
from tests.marks import rule


@rule("C8")
@pytest.mark.parametrize(
    ("weapon", "reason"),
    [
        ("unarmed", "Wolf is out of reach: 1.90” away, and Unarmed reaches 0”."),
        ("hand-weapon", "Wolf is out of reach: 1.90” away, and Hand Weapon reaches 1”."),
        ("bow", "Wolf is too close: 1.90” away, and Bow needs at least 3”."),
        ("whip", "Cazador has no such weapon."),
    ],
)
def test_an_attack_with_a_named_weapon(table, weapon, reason):
    hunter = table.add("cazador", at=(10, 10), readied=["bow"], stowed=["hand-weapon"])
    wolf = table.add("wolf", at=(10, 12.9))

    assert table.refusal(Attack(hunter, wolf, weapon)) == reason


@pytest.mark.parametrize(
    ("kind", "details", "reason"),
    [
        (SpotWeakness, ["wolf-5"], "Wolf is out of range: it must be within 5” of Ines."),
        (SpotWeakness, ["brigand-2"], "Near is not Hostile to Ines."),
        (Parry, ["brigand-2"], "Near is not Hostile to Ines."),
        (Aid, ["wolf-4", Condition.BURNING], "Wolf is no Friend of Ines."),
        (
            Aid,
            ["brigand-3", Condition.BURNING],
            "Far is out of range: it must be within 3” of Ines.",
        ),
        (Aid, ["brigand-2", Condition.BLEEDING], "Near is not Bleeding."),
        (Recover, [Condition.BURNING], "Ines is not Burning."),
        (Reload, [1], "The Hand Weapon is not a Shooting weapon."),
    ],
)
def test_an_action_that_is_open_but_not_in_that_form(table, kind, details, reason):
    kit = {"readied": ["bow"], "stowed": ["hand-weapon"]}
    ines = table.add("cazador", at=(10, 10), name="Ines", has=["poisoned"], **kit)
    bow, blade = table[ines].items
    table.change(ines, items=(replace(bow, loaded=False), blade))
    table.add("brigand", at=(12, 10), name="Near", has=["burning"])
    table.add("brigand", at=(20, 10), name="Far", has=["burning"])
    table.add("wolf", at=(10, 13))
    table.add("wolf", at=(10, 23))

    assert table.refusal(kind(ines, *details)) == reason


def test_remains_other_than_those_that_it_touches(table):
    table.scenario("herd-hunt")
    hunter = table.add("cazador", at=(10, 10))
    table.add("cazador", at=(30, 30), side="blue")
    for at in ((11, 10), (20, 20)):
        table.wound(table.add("brigand", at=at, side="blue"), 99)
    _, far_body = (token.id for token in table.state.tokens)
    table.carcass((10, 11))
    far = table.carcass((10, 20))

    assert table.refusal(Harvest(hunter, far)) == "That carcass is out of reach."
    assert table.refusal(Harvest(hunter, far_body)) == "There is no such carcass."
    assert table.refusal(Scavenge(hunter, far_body)) == "That body is out of reach."
    assert table.refusal(Scavenge(hunter, far)) == "That is not a rival’s body."


@pytest.mark.parametrize("y", [12.9, 16, 30], ids=["too close", "in range", "too far"])
def test_an_empty_bow_has_no_ammo_at_any_range(table, y):
    hunter = table.add("cazador", at=(10, 10), readied=["bow"], stowed=[])
    table.change(hunter, items=(replace(table[hunter].items[0], ammo=0, loaded=False),))
    wolf = table.add("wolf", at=(10, y))

    assert table.refusal(Attack(hunter, wolf)) == "The Bow has no Ammo left."
