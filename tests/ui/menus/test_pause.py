import pytest

from game.ui.menus.pause import PauseScreen
from tests.ui.driver import AppDriver

pytestmark = pytest.mark.usefixtures("no_table")


def paused(match):
    player = AppDriver(match)
    player.app.push(PauseScreen(player.app, match))
    player.frame()
    return player


def test_escape_steps_back_through_the_menus_to_the_game(match):
    player = paused(match)
    player.click("Controls")
    assert player.sees("Shift-click\nA waypoint; on a Friend, a group")
    player.press("escape")
    player.click("Settings")
    player.press("escape")
    player.press("escape")

    assert player.screen.match is match


def test_the_game_is_saved_as_it_says(match):
    player = paused(match)
    assert player.sees("Your game is saved.")

    player.click("Title")
    player.click("Continue")

    assert player.screen.match.table == match.table


def test_it_never_claims_a_save_that_failed(match, home):
    home.write_text("not a folder")

    player = paused(match)

    assert player.sees("could not be saved")
    assert not player.sees("Your game is saved.")
