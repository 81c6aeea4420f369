import pytest
from msgspec.structs import replace

from game.model.effects import Mark
from game.model.model_state import HeldWounds
from game.model.terms import ACTION_PILE, Condition
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table
from tests.ui.play_driver import PlayDriver


def tips(hunter):
    return {region.tip.title: region.tip.text for region in hunter.app.ui.regions if region.tip}


def test_the_card_names_and_explains_what_a_model_carries_and_whose_it_is():
    table = adversary_table()
    ines = table.add(
        "cazador",
        at=(8, 12),
        gear=["poison-vial"],
        rituals=["molten-earth"],
        talents=["fast-shot"],
        artifacts=["spear-of-achilles"],
        cast=("molten-earth",),
        marks=(Mark(name="Incense", immune=Condition.TERRIFIED),),
        held_wounds=(HeldWounds(3, "Bite", None),),
    )
    table.change(ines, items=(replace(table[ines].items[0], crits=(Condition.POISONED,)),))
    table.add("brigand", at=(4, 4), player=2, due=5)
    hunter = PlayDriver.at(table)

    for words in ("Crit: Poisoned", "Poison Vial ×2", "Molten Earth (spent)", "3 Wounds held"):
        assert hunter.sees(words)
    assert hunter.sees("Player 1")
    assert {"Fast Shot", "Spear of Achilles", "Incense", "Molten Earth"} <= set(tips(hunter))


def test_what_the_card_has_no_room_for_is_on_the_full_sheet():
    table = adversary_table()
    kit = {"readied": ["flintlock-pistol", "throwing-knives"], "stowed": ["crossbow"]}
    gear, rituals = ["lacerating-trap", "strangling-snare"], ["serpentine-affliction"]
    ines = table.add("cazador", at=(8, 12), gear=gear, rituals=rituals, **kit)
    hunter = PlayDriver.at(table)
    assert "Serpentine Affliction" in tips(hunter)["And"]

    hunter.hover(ines)
    hunter.press("f2")

    assert hunter.sees("Shooting Attacks on it have Disadvantage")


@rule("F4", "F5")
def test_the_praetorians_card_has_six_locations_and_the_cards_turned_in_order():
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    turned = ACTION_PILE[4], ACTION_PILE[12]
    band = table.band("praetorians", (14, 4), (16, 4), (18, 4), due=99, action_cards=turned)
    table.change(band[0], damage=(5, 2, 0, 0, 0, 0))
    hunter = PlayDriver.at(table)

    hunter.hover(band[0])

    titles = [region.tip.title for region in hunter.app.ui.regions if region.tip]
    assert sum("Flame" in title and "Cerulean" not in title for title in titles) == 3
    assert tips(hunter)["Mace"].endswith("0 left.")
    after = titles[titles.index("Cards turned") + 1 :]
    assert after[:2] == ["Howling Rush", "Piercing Lunge"]


@rule("F4", "F6")
@pytest.mark.parametrize("adversary", ["construct", "creature"])
def test_a_full_sheet_gives_every_card_and_says_when_the_order_is_known(adversary):
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    foe = table.add(adversary, at=(16, 4), due=99, action_cards=ACTION_PILE)
    hunter = PlayDriver.at(table)

    hunter.hover(foe)
    hunter.press("f2")

    for gambit in table[foe].profile.gambits.values():
        assert hunter.sees((gambit.heart_strike or gambit.strike).name)
    assert hunter.sees("The card edged in gold is next.")
