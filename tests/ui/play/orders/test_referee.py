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
