import pygame
import pytest

from game.host.match import Match
from game.host.saves.autosaves import autosave
from game.host.setup import daily_hunt
from game.host.setups import Choices, resolve
from tests.ui.driver import AppDriver

pytestmark = pytest.mark.usefixtures("no_table")


def test_a_newcomer_is_one_click_from_a_hunt():
    player = AppDriver()
    hunts = ["First Hunt", "Campaign", "New Hunt", "Range & Sight", "Hunt Now", "Hunt of the Day"]
    assert player.labels == [*hunts, "Rules", "Packs", "Saves", "Settings", "About", "Quit"]

    player.click("Hunt Now")

    match = player.screen.match
    assert (match.table.scenario.name, match.seats) == ("Wild Hunt", (None,))


def test_enter_starts_the_first_hunt_until_a_game_has_been_finished():
    player = AppDriver()
    player.press("return")
    match = player.screen.match
    assert match.table.scenario.name == "First Hunt"

    match.hand_over(match.decision.crew, "random")
    match.play_out()
    autosave(match)
    player = AppDriver()
    player.press("return")

    assert player.screen.match.table.scenario.name == "Wild Hunt"


def test_the_hunt_of_the_day_is_described_and_played(today):
    player = AppDriver()
    assert player.region("Hunt of the Day").tip.text == daily_hunt.description(today)

    player.press("d")

    assert player.screen.match.setup == resolve(daily_hunt.hunt_of_the_day(today))


def test_every_button_fits_the_smallest_window_and_has_a_key_of_its_own(match):
    autosave(match)
    player = AppDriver()

    boxes = [player.region(label).rect for label in player.labels]
    keys = {region.key for region in player.app.ui.regions if region.key} - {pygame.K_RETURN}

    assert len(keys) == len(boxes) == 13
    assert all(player.app.surface.get_rect().contains(box) for box in boxes)
    assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_continue_says_how_the_game_stands_and_returns_to_it(match):
    autosave(match)
    player = AppDriver()
    assert player.sees("Round 1 of 5 · 0 RU")

    player.press("return")

    assert player.screen.match.table == match.table
    assert player.screen.match.decision == match.decision


@pytest.mark.full_graphics
def test_the_menu_comes_first_and_the_picture_follows():
    player = AppDriver()

    def green():
        return pygame.transform.average_color(player.app.surface, (700, 100, 400, 200))[1]

    assert player.can("New Hunt")
    assert green() < 30
    player.wait_until(lambda: green() > 80)


def test_about_gives_the_credit_that_the_licence_asks_for():
    player = AppDriver()
    player.click("About")

    for words in (
        "adapted, with changes, from Cazadores (playtest v.04) by Jose 'Jae' Espinoza",
        "Matachin Games, under CC BY 4.0 (https://creativecommons.org/licenses/by/4.0/)",
        "not affiliated with Matachin Games",
        "Wreck Age (Hyacinth Games)",
        "Long Shadow Games",
        "Fall of Rome (Enlightened Age Entertainment)",
        "MIT",
    ):
        assert player.sees(words)

    player.click("Back")
    player.click("Quit")
    assert player.app.screens == []


@pytest.mark.parametrize(
    ("choices", "words"),
    [
        (Choices(scenario="herd-hunt", crews=2, seed=1), "Herd Hunt · Round 1 of 6 · 2 crews"),
        (Choices(scenario="guardian", seed=1), "The Guardian · Round 1 · 5 of 5 alive"),
    ],
)
def test_continue_describes_any_scenario(choices, words):
    match = Match.new(resolve(choices), ["greedy"] * choices.crews)
    while not match.table.clock.round:
        match.submit(match.bot_command())
    autosave(match)

    assert AppDriver().sees(words)


def test_packs_opens_the_builder():
    player = AppDriver()
    player.click("Packs")

    assert player.can("New Pack")
