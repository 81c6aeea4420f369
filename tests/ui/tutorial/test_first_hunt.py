"""The First Hunt at the window, for those who do as the tutorial says and those who do not."""

from pathlib import Path
from string import Formatter

import pygame
import pytest
from pygame import Rect

from game.geometry import Edge
from game.host.match import Match
from game.model.events import Attacked, HerdAlerted, HerdLeft
from game.model.model_state import Whereabouts
from game.rules import resume
from game.ui.campaign.start import StartCampaignDialog
from game.ui.tutorial import lesson_panel
from game.ui.tutorial.lesson_messages import syllabus
from game.ui.widgets.context import UiContext
from tests.ui.tutorial.tutorial_driver import TutorialDriver, first_hunt

SOL, INES, WOLF = "crew-1-1", "crew-1-2", "wolf-1"
TOPICS = {"Wind", "Moving", "Hiding", "Ticks", "Ambush", "Dice", "Herds", "Harvest", "Wolf", "Camp"}
OLD_SAVE = Path(__file__).parents[2] / "formats/samples/save-1-first-hunt.json"


def open_play_screen(match=None, **how):
    player = TutorialDriver(match or first_hunt(), **how)
    player.settle()
    return player


def happened(match, kind):
    return [event for event in match.events if isinstance(event, kind)]


@pytest.mark.slow
def test_a_newcomer_who_follows_the_prompts_is_taught_everything_and_brings_meat_home():
    player = TutorialDriver()
    player.press("return")
    player.settle()
    match, taught = player.match, []

    while player.playing:
        assert len(taught) < 30, "it is meant to take ten minutes"
        assert sum(region.key == pygame.K_RETURN for region in player.app.ui.regions) <= 1
        said = len(match.commands)
        taught.append(message := player.follow_lesson())
        assert message.note or len(match.commands) > said or player.can("Back"), message.words

    assert {message.lesson.topic for message in taught} - {""} == TOPICS
    assert "Resource Units, or RU" in taught[0].text
    assert "A choice" not in [message.lesson.title for message in taught]
    assert "Who goes first?" in [message.lesson.title for message in taught]
    shot, blow, *_ = happened(match, Attacked)
    assert (shot.attacker, blow.attacker) == (SOL, INES)
    assert all("Hidden" in {each.source for each in attack.modifiers} for attack in (shot, blow))
    assert match.events.index(happened(match, HerdAlerted)[0]) > match.events.index(shot)
    assert match.table.crews["crew-1"].banked == 2
    assert any(attack.target == WOLF for attack in happened(match, Attacked))
    assert player.sees("What to try next")
    player.press("return")
    assert player.table.scenario.name == "Wild Hunt"


def test_one_who_ignores_the_prompts_gets_to_the_end_too():
    """They wander off, never shoot or press Next, and wait for the Wolf and the night."""
    player = open_play_screen()
    player.press("tab")
    player.tap((3, 13))
    player.settle()
    told = set()

    while player.playing:
        assert player.sees(player.message.text)
        assert player.highlighted
        told.add(player.message.lesson.topic)
        player.press("w" if player.can("More…") else "2")
        player.settle()

    assert player.table.outcome
    assert not [each for each in happened(player.match, Attacked) if each.attacker in (SOL, INES)]
    assert {"Ticks", "Herds", "Wolf"} <= told
    assert player.sees("You brought home nothing")
    player.press("escape")
    assert player.can("Replay")


def test_the_lesson_goes_back_with_undo_and_resumes_with_continue():
    player = open_play_screen()
    player.follow_lessons_until("Get downwind")
    opening = player.follow_lesson()
    player.press("z", pygame.KMOD_CTRL)
    player.settle()
    assert player.message == opening

    player.follow_lessons_until("Ticks")
    showing = player.message
    player.close_window()
    player = TutorialDriver()
    player.click("Continue")
    player.settle()

    assert player.message == showing


def test_a_click_on_what_is_being_explained_turns_the_page_and_gives_no_order():
    player = open_play_screen()
    player.follow_lessons_until("The wind")

    player.click_at(player.highlighted.center)

    assert player.message.lesson.title == "Get downwind"
    assert not player.match.commands


def test_skipping_outlasts_undo_and_continue_until_the_lessons_are_called_back():
    player = open_play_screen()
    player.follow_lessons_until("Get downwind")
    opening = player.follow_lesson()
    player.click("Skip lessons")
    player.press("z", pygame.KMOD_CTRL)
    player.close_window()
    player = TutorialDriver()
    player.click("Continue")
    player.settle()
    assert not player.highlighted
    assert not player.sees(opening.text)

    player.click("Show lessons")

    assert player.sees(opening.text)


def test_a_miss_is_explained_and_the_other_hunter_is_sent_in():
    player = open_play_screen(first_hunt(seed=6))
    player.follow_lessons_until("The dice")
    player.frame()
    assert player.highlighted, "the dice are ringed, though the side panel is cached by now"
    assert player.sees("None of Sol’s 4 did, so it is a miss")

    player.follow_lessons_until("Spring the ambush")

    assert player.sees("bolted into Ines’s reach")


def test_with_a_hunter_dead_the_other_is_tutored_on():
    match = first_hunt()
    match.game = resume(match.table.with_model(SOL, whereabouts=Whereabouts.DEAD), seed=1)[0]
    player = open_play_screen(match)

    player.follow_lessons_until("A hunter is down")

    assert "Sol has fallen" in player.follow_lesson().text
    assert "Click Deer" in player.follow_lesson().text


def test_one_who_walks_upwind_is_told_why_the_herd_is_alert():
    player = open_play_screen()
    player.follow_lessons_until("Hide")

    player.tap((11, 9.5))
    player.settle()

    assert player.sees("The herd has smelt Ines, and is Alert")


def test_the_lessons_show_the_noticed_ground_but_no_other_forecast():
    player = open_play_screen()

    assert player.screen.foresight.stalking.showing
    assert not player.can("Odds")
    player.click("Skip lessons")
    assert player.can("Odds")


def test_a_first_hunt_saved_without_wary_herds_is_taught_to_its_end_under_its_own_rules():
    player = open_play_screen(Match.load(OLD_SAVE))
    match, taught = player.match, set()

    for _ in range(80):
        if player.playing:
            taught.add(player.follow_lesson().lesson.topic)

    assert match.table.outcome
    assert match.table.crews["crew-1"].banked
    assert not happened(match, HerdAlerted)
    assert {"Herds", "Wolf", "Camp"} <= taught
    assert not {"Wind", "Hiding", "Ambush", "Sight", "Cover"} & taught


def test_once_the_herds_have_run_off_the_tutorial_says_so_and_offers_an_early_end():
    match = first_hunt()
    match.events += [left := HerdLeft(1, Edge.WEST)]
    match.game = resume(left.apply(match.table), seed=1)[0]
    player = open_play_screen(match)

    assert player.follow_lesson().lesson.title == "Your score"
    assert "gone for good" in player.follow_lesson().text
    assert player.follow_lesson().lesson.title == "Call it a day"
    player.follow_lesson()

    assert player.sees("What to try next")
    player.click("Campaign")
    assert isinstance(player.screen, StartCampaignDialog)


def test_every_lesson_fits_two_lines_of_the_smallest_window():
    ui = UiContext(pygame.Surface((1280, 720)), 1, (0, 0))
    width = lesson_panel.text_rect(Rect(0, 0, 916, lesson_panel.HEIGHT)).width
    long = {"result": "Wolf 1 has 4 left.", "when": "in Round 2, Tick 3", "reach": "from 3” to 8”"}
    long |= {
        "attack": "move and attack",
        "will_be": "will, after a Move, be",
        "wind": "north-west",
    }
    long |= dict.fromkeys(("weapon", "piece", "blocker", "load"), "Hand Weapon")

    for id, lesson in syllabus().lessons.items():
        names = [name for _, name, _, _ in Formatter().parse(lesson.text) if name]
        words = lesson.text.format(**{name: long.get(name, "Deer 1") for name in names})
        assert ui.height_of(words, width, lesson_panel.FONT_SIZE) <= ui.height_of(
            "a\nb", width, lesson_panel.FONT_SIZE
        ), id
