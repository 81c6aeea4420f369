"""The goal, which the side panel gives while a game is set up."""

from game.host.match import Match
from game.host.setups import Choices, resolve
from tests.ui.play_driver import PlayDriver


def open_play_screen(scenario):
    hunter = PlayDriver(Match.new(resolve(Choices(scenario=scenario, seed=1)), [None]))
    hunter.settle()
    return hunter


def test_a_lone_crew_is_told_what_its_stance_pays_and_not_of_rivals():
    hunter = open_play_screen("wild-hunt")

    assert hunter.sees("Neutral stance: +10 RU for each animal killed by a silent weapon.")
    assert hunter.sees("Par is 260 RU.")


def test_a_pack_that_hunts_an_adversary_has_no_stance():
    hunter = open_play_screen("adversary")
    hunter.press("return")
    hunter.settle()

    assert hunter.sees("Your goal")
    assert not hunter.sees("stance")
