import pytest

from game.model.terms import Condition
from tests.ui.play_driver import PlayDriver

INES, DEER = "cazador-1", "deer-2"


@pytest.fixture
def referee(table):
    table.add("cazador", at=(10, 10))
    table.add("deer", at=(14, 10))
    hunter = PlayDriver.at(table)
    hunter.click("Menu")
    hunter.click("Referee")
    hunter.settle()
    return hunter


def test_the_referee_moves_a_model_but_not_onto_another(referee):
    referee.tap(DEER)
    referee.click("Move it")
    referee.tap(INES)
    assert "cannot stand on" in referee.app.notice

    referee.tap((14, 14))

    assert referee.table.models[DEER].at == pytest.approx((14, 14), abs=0.1)
    assert referee.table.rulings == 1


def test_the_referee_sets_wounds_and_conditions_and_play_goes_on(referee):
    referee.tap(INES)
    assert not referee.can("Set Wounds left")
    referee.click("Wounds: fewer")
    referee.click("Wounds: fewer")
    for label in ("Set Wounds left", "Poisoned", "Hidden", "Hidden", "Back to play"):
        referee.click(label)
        referee.settle()

    ines = referee.table.models[INES]
    assert (ines.lost, list(ines.conditions)) == (2, [Condition.POISONED])
    assert referee.can("Pass")


def test_the_referee_skips_a_turn_which_an_animal_does_not_have(referee):
    referee.tap(DEER)
    referee.click("Skip its Turn")
    assert referee.app.notice == "Animals take no Turns."

    referee.tap(INES)
    referee.click("Skip its Turn")

    assert referee.table.models[INES].due == 2


def test_the_referee_adds_and_removes_and_rules_on_ammo_and_crews(table):
    table.scenario("herd-hunt")
    ines = table.add("cazador", at=(10, 10), readied=["bow"])
    table.add("cazador", at=(14, 14), side="blue")
    referee = PlayDriver.at(table)

    def go(*steps):
        for step in steps:
            referee.click(step) if isinstance(step, str) else referee.tap(step)
            referee.settle()

    go("Menu", "Referee")
    for typed in ("+12", "-7", "1-"):
        go("RU")
        referee.type(typed)
        go("Change its score")
    assert referee.app.notice == "Choose how many RU to give or take away."

    go("Set Aggressor", "Add it", (13, 10))
    red = referee.table.crews["red"]
    assert (red.referee_ru, red.fights, len(referee.table.carcasses)) == (5, ("blue",), 1)

    go((13, 10), "Remove the carcass", "What to add", "Add it", (13, 10))
    assert (referee.table.carcasses, referee.table.models["added-1"].is_animal) == ([], True)

    go((13, 10), "Remove it", (10, 10), "Ammo: fewer", "Set Ammo")
    bow = referee.table.models[ines].items[0]
    assert (bow.ammo, referee.table.models["added-1"].on_table) == (bow.weapon.ammo - 1, False)

    go("Undo")
    assert referee.table.models[ines].items[0].ammo == bow.weapon.ammo
