"""Tooltips and log lines lead to the rulebook, and the game waits as it was."""

import pytest

from game.records.replay import log
from game.ui.play.screen import PlayScreen
from game.ui.rulebook.screen import RulebookScreen
from tests.host.sample_games import finished_hunt
from tests.ui.driver import AppDriver
from tests.ui.play.adversary_table import adversary_table
from tests.ui.play_driver import PlayDriver

DEFENDS = "Defends, and is harder to hit."


@pytest.fixture
def hunter():
    """One Model has Defended, and another is asked for its orders."""
    table = adversary_table()
    table.add("cazador", at=(8, 12))
    table.add("brigand", at=(12, 12), due=2)
    hunter = PlayDriver.at(table)
    hunter.press("d")
    hunter.settle()
    return hunter


def rule_shown(player):
    assert isinstance(player.screen, RulebookScreen)
    return player.screen.page.section.rule


def test_a_tooltip_says_which_key_opens_its_rule(hunter):
    region = next(s for s in hunter.app.ui.regions if s.tip and s.tip.title == "Tick")
    hunter.point_at((region.rect.left + 4, region.rect.centery))
    hunter.wait(0.6)
    assert hunter.sees("F1 opens rule R1")

    hunter.press("f1")

    assert rule_shown(hunter) == "R1"


def test_f1_over_an_actions_button_opens_that_action(hunter):
    hunter.point_at("Parry")

    hunter.press("f1")

    assert rule_shown(hunter) == "A7"


def test_a_log_line_links_to_its_rule_and_the_game_is_as_it_was(hunter):
    screen, match = hunter.screen, hunter.match
    before = match.table, len(match.commands), hunter.prompt

    hunter.click("Rule A4")
    assert rule_shown(hunter) == "A4"
    hunter.type("a d ")
    hunter.press("escape")
    hunter.press("escape")

    assert hunter.screen is screen
    assert (match.table, len(match.commands), hunter.prompt) == before


def test_a_click_on_the_line_itself_stays_at_the_table_and_f1_opens_its_rule(hunter):
    line = next(label for label in hunter.labels if label.endswith(DEFENDS))

    hunter.click(line)
    assert isinstance(hunter.screen, PlayScreen)
    hunter.press("f1")

    assert rule_shown(hunter) == "A4"


def test_the_pause_menu_leads_to_it_and_back(hunter):
    hunter.press("escape")
    menu = hunter.screen

    hunter.click("Rules")
    assert isinstance(hunter.screen, RulebookScreen)
    hunter.click("Close")

    assert hunter.screen is menu


def test_a_replay_links_its_log_too_and_every_line_of_a_hunt_has_a_rule():
    save, player = finished_hunt().to_save(), AppDriver()
    player.app.navigator.replay(save)
    player.frame()
    player.press("end")

    player.click("Rule H22")

    assert rule_shown(player) == "H22"
    assert {line.rule for line in log(save.setup, save.events)} <= set(player.screen.book.places)
