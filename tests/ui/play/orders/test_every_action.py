import pytest

from game.model.checks import Check, Modifier, ModifierEffect
from game.model.commands import Aid, Flee, Parry, SpotWeakness, Switch
from game.model.terms import Condition, Skill
from game.ui.panels.order_preview import OrderPreview
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table, last_command
from tests.ui.play_driver import PlayDriver


def test_the_front_row_suits_the_scenario_and_the_model():
    table = adversary_table()
    table.add("cazador", at=(10, 10), rituals=["molten-earth"])
    table.add("brigand", at=(14, 10))
    hunter = PlayDriver.at(table)

    assert hunter.can("Cast Ritual")
    assert not {"Harvest", "Use Gear", "Reload"} & set(hunter.labels)
    hunter.press("tab")
    assert "Cast Ritual" not in hunter.labels


@rule("A7")
def test_parry_shows_its_threshold_for_the_hostile_pointed_at():
    table = adversary_table()
    ines = table.add("cazador", at=(10, 10))
    wolf = table.add("wolf", at=(12, 10), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("p")
    hunter.hover(wolf)
    assert hunter.sees("3 dice, each needing 3+")
    assert hunter.sees("4 Ticks: next acts on Tick 5")
    hunter.tap(wolf)

    assert last_command(hunter) == Parry(ines, wolf)


@rule("A8")
def test_spot_weakness_refuses_a_hostile_beyond_five_inches_and_takes_one_within():
    table = adversary_table()
    ines = table.add("cazador", at=(10, 10))
    wolf = table.add("wolf", at=(15, 10), due=99)
    skulker = table.add("skulker", at=(10, 17), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("o")
    hunter.tap(skulker)
    assert "within 5”" in hunter.app.notice
    hunter.press("1")

    assert hunter.match.commands == [SpotWeakness(ines, wolf)]


@rule("A12")
def test_aiding_a_friend_with_two_conditions_asks_which():
    table = adversary_table()
    ines = table.add("cazador", at=(10, 10))
    bram = table.add("brigand", at=(12, 10), has=["burning", "poisoned"])
    hunter = PlayDriver.at(table)

    hunter.click("Aid")
    hunter.tap(bram)
    hunter.click("Brigand: clear Poisoned")

    assert last_command(hunter) == Aid(ines, bram, Condition.POISONED)


@rule("A15", "S3")
def test_the_last_model_to_flee_is_asked_first_and_told_that_it_ends_the_game():
    table = adversary_table()
    ines = table.add("cazador", at=(1, 10))
    hunter = PlayDriver.at(table)

    hunter.press("x")
    assert hunter.sees("This would end the game.")
    assert hunter.sees("3 dice, each needing 7+")
    assert not hunter.match.commands
    hunter.click("Yes, Flee for good")

    assert last_command(hunter) == Flee(ines)


def test_the_key_of_a_refused_action_says_why():
    table = adversary_table()
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.press("x")

    assert hunter.app.notice == "Cazador must be within 1” of an Exit."


@rule("A10", "C5")
def test_a_long_menu_has_pages():
    table = adversary_table()
    kit = {"readied": ["hand-weapon"], "stowed": ["torch", "whip"]}
    ines = table.add("cazador", at=(10, 10), gear=["fire-bomb", "poison-urn"], **kit)
    hunter = PlayDriver.at(table)

    hunter.press("s")
    hunter.press("0")
    hunter.click("Next page")
    hunter.click("Poison Urn")

    assert last_command(hunter) == Switch(ines, (), (1,))


@pytest.mark.parametrize("sway", ModifierEffect)
def test_the_forecast_names_the_source_of_every_kind_of_modifier(sway):
    preview = OrderPreview("Attack")

    preview.roll(Check("a", Skill.MELEE, 3, 5, modifiers=(Modifier(sway, "The moon", "K3"),)))

    assert preview.lines[-1][0].endswith(": The moon")


@rule("W2", "K4")
def test_a_grievous_wound_and_a_crit_ability_are_named_before_the_blow():
    table = adversary_table("grievous-wounds")
    table.add("cazador", at=(10, 10), lost=8, readied=["torch"])
    wolf = table.add("wolf", at=(11.5, 10), due=99)
    hunter = PlayDriver.at(table)

    hunter.hover(wolf)

    assert hunter.sees("Half the chance to hit")
    assert hunter.sees("Half the Wounds")
    assert hunter.sees("Crit: Burning")
