"""The buttons of the side panel and of the top bar."""

import pytest

from game.host.setup.presets import SetupPreset
from game.model.terms import Condition
from game.ui.play.hud.button_menu import ButtonMenu, MenuButton
from tests.ui.play_driver import PlayDriver
from tools.tour.prepared_games import at_round, new_match, with_long_names
from tools.tour.text_checks import TextChecker


def refusals(hunter):
    menu = hunter.prompt.step.buttons.menu
    return [each for each in menu.lines if each.label in hunter.labels and not each.callback]


@pytest.mark.parametrize("conditions", [(), (Condition.KNOCKED_DOWN,)])
def test_every_greyed_order_says_why_on_its_button(table, conditions):
    table.add("stalker", at=(10, 10), conditions=conditions)
    table.add("deer", at=(40, 40))
    hunter = PlayDriver.at(table)
    greyed = []

    for page in ("More…", "Next page", "Back"):
        words = hunter.app.ui.words
        for each in refusals(hunter):
            at = words.index(each.label)
            assert each.note
            assert each.note in (words[at - 1], words[at + 1]), each.label
            greyed.append(each.label)
        if hunter.can(page):
            hunter.click(page)

    assert "Spot Weakness" in greyed


def test_the_longest_order_and_the_longest_reason_share_half_a_row_uncut(table):
    table.add("stalker", at=(10, 10))
    ui = PlayDriver.at(table).app.ui
    order = MenuButton("Shoot on the move", None, ord("j"), "nothing to load", why_not="It is so.")
    ui.fill(ui.rect, (0, 0, 0))
    proof = TextChecker(ui.surface)

    with proof.recording():
        ButtonMenu([order] * 2, keyed=True).draw(ui, ui.rect.move_to(width=340))

    assert ui.words[-2:] == [order.label, order.note]
    assert not proof.faults(ui)


def test_the_cure_for_stowed_gear_says_that_it_is_a_switch():
    hunter = PlayDriver(
        at_round(new_match(SetupPreset.default("wild-hunt").with_seat(0, pack="snarewrights")), 1)
    )
    hunter.settle()

    hunter.click("Use Gear")
    hunter.click("Lacerating Trap")

    assert hunter.app.ui.words.count("Switch: 1 Tick") == 3


def test_the_top_bar_opens_the_rules_and_leaves_six_crews_room_on_the_track():
    hunter = PlayDriver(at_round(new_match(with_long_names("wild-hunt", 6)), 1))
    hunter.settle()
    chips = [hunter.region(each.name).rect for each in hunter.table.standing if each.is_crew]
    assert min(chip.width for chip in chips) >= 20
    assert max(chip.right for chip in chips) < hunter.region("Undo").rect.left

    hunter.click("Rules")

    assert type(hunter.screen).__name__ == "RulebookScreen"
