"""Every weapon and Armour, and what two hands can hold."""

from typing import NamedTuple

import pytest

from game.content.catalogue import pack, shipped
from game.model.commands import Attack, FireCrits, Reload, Switch, UseGear
from game.model.decisions import PickCrits
from game.model.events import Attacked
from game.model.model_state import Model
from game.model.terms import Condition, Skill
from game.rules.queries.offers import choices
from game.rules.queries.stats import defence, speed
from tests.marks import rule


class Entry(NamedTuple):
    pow: int | None
    rng: int
    hands: int
    ticks: int = 3
    crit: str | None = None
    reload: int | None = None
    """Only Shooting weapons have it. They also need 3" of range."""
    ammo: int = 3


WEAPONS = {
    "hand-weapon": Entry(0, 1, 1),
    "great-weapon": Entry(1, 2, 2, ticks=4),
    "ball-and-chain": Entry(0, 2, 2, ticks=5, crit="defenceless"),
    "serrated-blade": Entry(1, 1, 1, crit="bleeding"),
    "shield": Entry(0, 0, 1),
    "staff": Entry(0, 2, 2),
    "spear": Entry(0, 1, 1),
    "ancestral-sword": Entry(2, 1, 1),
    "torch": Entry(-1, 1, 1, crit="burning"),
    "whip": Entry(-1, 2, 1, ticks=2),
    "bow": Entry(0, 8, 2, reload=1),
    "crossbow": Entry(1, 8, 2, reload=2),
    "net": Entry(None, 5, 1, ticks=4, reload=1, ammo=2),
    "flintlock-pistol": Entry(2, 5, 1, reload=3),
    "flintlock-rifle": Entry(2, 8, 2, ticks=4, reload=3),
    "throwing-knives": Entry(0, 5, 1, reload=1),
    "book-of-rituals": Entry(0, 0, 1),
    "religious-symbol": Entry(0, 0, 1),
    "spear-of-achilles": Entry(0, 1, 1),
}
ARMOURS = {"light-armour": (1, 0), "medium-armour": (2, -1), "heavy-armour": (3, -2)}
PACK = """version = 1
[pack]
name = "Armoured"
veteran = true
[[pack.member]]
name = "Ines"
profile = "cazador"
armour = "{}"
"""


def test_every_weapon_and_armour_is_tested():
    """The trophies are tested with the campaign."""
    weapons = set(shipped().weapons) - set(shipped().trophies)

    assert (set(WEAPONS), set(ARMOURS)) == (weapons, set(shipped().armours))


@rule("C1", "C2", "A3", "K4")
@pytest.mark.parametrize("weapon", WEAPONS)
def test_a_weapon_has_its_range_power_ticks_and_ability(table, weapon):
    entry = WEAPONS[weapon]
    hunter = table.add("cazador", at=(5, 5), readied=[weapon], PROW=4, SHRP=5)
    wolf = table.add("wolf", at=(6.01 + entry.rng, 5), WND=9)
    assert f"reaches {entry.rng}”" in table.refusal(Attack(hunter, wolf, weapon))
    table.change(wolf, at=(6 + entry.rng, 5))
    table.next_faces(10, 9)

    table.attack(hunter, wolf, weapon)
    if entry.crit:
        table.do(FireCrits((Condition(entry.crit),)))

    assert len(table.last(Attacked).dice) == (5 if entry.reload else 4)
    assert table.wounds_lost(wolf) == (0 if entry.pow is None else 2 + entry.pow)
    assert table.conditions(wolf) == {"defenceless" if weapon == "net" else entry.crit} - {None}
    assert table.ticks_paid(hunter) == entry.ticks


@rule("C1", "C7", "A9")
@pytest.mark.parametrize("weapon", [id for id, entry in WEAPONS.items() if entry.reload])
def test_a_shooting_weapon_has_its_least_range_reload_and_ammo(table, weapon):
    entry = WEAPONS[weapon]
    hunter, wolf = table.add("cazador", at=(5, 5), readied=[weapon]), table.add("wolf", (8.99, 5))
    assert "needs at least 3”" in table.refusal(Attack(hunter, wolf))
    table.change(wolf, at=(9, 5))

    for shot in range(entry.ammo):
        if shot:
            table.do(Reload(hunter, 0))
            assert table.ticks_paid(hunter) == entry.reload
            table.end_turn()
        table.next_successes(0)
        table.attack(hunter, wolf)
        table.end_turn()

    assert "no Ammo" in table.refusal(Attack(hunter, wolf))
    assert "no Ammo" in table.refusal(Reload(hunter, 0))
    assert not table.conditions(wolf)


@rule("C3")
@pytest.mark.parametrize("weapon", WEAPONS)
def test_only_a_one_handed_weapon_leaves_a_hand_for_a_shield(table, weapon):
    hunter = table.add("cazador", at=(5, 5), readied=[], stowed=[weapon, "shield"])

    sets = [order.slots for order in choices(table.state, table[hunter], Switch)]

    assert ((0,) in sets, (0, 1) in sets) == (True, WEAPONS[weapon].hands == 1)


@rule("H19")
def test_every_weapon_is_silent_but_the_guns():
    loud = {id for id, weapon in shipped().weapons.items() if not weapon.strike.silent}

    assert loud == {"flintlock-pistol", "flintlock-rifle", "trophy-arm"}


@rule("C1")
@pytest.mark.parametrize("armour", ARMOURS)
def test_armour_adds_to_both_defences_and_may_slow_its_wearer(table, tmp_path, armour):
    rating, slows = ARMOURS[armour]
    file = tmp_path / "pack.toml"
    file.write_text(PACK.format(armour), encoding="utf-8")
    hunter = Model.fresh("ines", "Ines", "red", pack(file).members[0].profile)
    defences = [defence(table.state, hunter, skill) for skill in (Skill.MELEE, Skill.SHOOTING)]

    assert (defences, speed(table.state, hunter)) == ([3 + rating] * 2, 4 + slows)


@rule("C3", "A10")
def test_two_hands_hold_no_more_than_two_things(table):
    hunter = table.add("cazador", at=(5, 5), readied=[], stowed=["whip", "torch", "shield"])

    for slots in ((0, 1, 2), (0, 0), (3,)):
        assert "two hands" in table.refusal(Switch(hunter, slots))


@rule("C3", "C5")
def test_gear_that_must_be_readied_takes_hands_but_is_not_one_of_the_three_weapons(table):
    kit = {"readied": ["whip", "torch"], "stowed": ["bow"], "gear": ["fire-bomb", "sawbones-kit"]}
    hunter = table.add("cazador", at=(5, 5), **kit)
    assert "must be Readied" in table.refusal(UseGear(hunter, 0))
    for weapons, gear in [((0, 1), (0,)), ((2,), (0,)), ((0,), (1,)), ((), (0, 1))]:
        assert "two hands" in table.refusal(Switch(hunter, weapons, gear))

    table.do(Switch(hunter, (0,), (0,)))

    assert [each.readied for each in table[hunter].items] == [True, False, False]
    assert [each.readied for each in table[hunter].gear] == [True, False]
    assert table.ticks_paid(hunter) == 1


@rule("C6", "C7")
def test_a_pair_of_pistols_fires_twice_before_a_reload(table):
    hunter = table.add("cazador", at=(5, 5), readied=["flintlock-pistol"] * 2)
    wolf = table.add("wolf", at=(9, 5))
    assert len(choices(table.state, table[hunter], Attack)) == 1

    for _ in range(2):
        table.next_successes(0)
        table.attack(hunter, wolf, "flintlock-pistol")
        table.end_turn()

    assert [(item.ammo, item.loaded) for item in table[hunter].items] == [(2, False)] * 2


@rule("C6")
def test_of_two_like_weapons_the_coated_one_strikes(table):
    hunter = table.add("cazador", at=(5, 5), readied=["spear", "spear"], gear=["poison-vial"])
    wolf = table.add("wolf", at=(6, 5))
    table.next_successes(1)

    table.use(hunter, "poison-vial", weapon=1)

    assert table.plan(hunter, wolf, "spear").means.strike.crits == ("poisoned",)


@rule("K4")
@pytest.mark.parametrize(
    ("faces", "chosen"),
    [((10, 9), ["poisoned"]), ((10, 10), ["bleeding", "poisoned"]), ((10, 10), ["bleeding"])],
)
def test_the_roller_picks_one_ability_for_each_critical(table, faces, chosen):
    hunter = table.add("cazador", at=(5, 5), readied=["serrated-blade"], gear=["poison-vial"])
    wolf, both = table.add("wolf", at=(6, 5)), (Condition.BLEEDING, Condition.POISONED)
    table.next_successes(1)
    table.use(hunter, "poison-vial", weapon=0)
    table.end_turn()
    table.next_faces(*faces)

    table.attack(hunter, wolf)

    assert table.decision == PickCrits("red", hunter, wolf, both, faces.count(10))
    if faces.count(10) == 1:
        assert "Each Critical fires one" in table.refusal(FireCrits(both))
    table.do(FireCrits(tuple(map(Condition, chosen))))
    assert (table.conditions(wolf), table.wounds_lost(wolf)) == (set(chosen), 3)
