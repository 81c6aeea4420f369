"""The First Hunt at the window, for those who do as the coach says and those who do not."""

from string import Formatter

import pygame
from pygame import Rect

from game.geometry import Edge
from game.model.commands import Move
from game.model.events import Attacked, Banked, Harvested, HerdLeft
from game.model.model_state import Whereabouts
from game.rules import resume
from game.ui.tutorial import lesson_panel
from game.ui.tutorial.lessons import syllabus
from game.ui.widgets.context import UiContext
from tests.ui.tutorial.tutorial_driver import Pupil, first_hunt

SOL, INES, WOLF = "crew-1-1", "crew-1-2", "wolf-1"
TOPICS = {"Moving", "Ticks", "Range", "Sight", "Cover", "Dice", "Herds", "Harvest", "Wolf", "Camp"}


def sit_down(match=None, **how):
    pupil = Pupil(match or first_hunt(), **how)
    pupil.settle()
    return pupil


def happened(match, kind):
    return [event for event in match.events if isinstance(event, kind)]


def test_a_newcomer_who_follows_the_prompts_is_taught_everything_and_brings_meat_home():
    pupil = Pupil()
    pupil.press("return")
    pupil.settle()
    match, taught = pupil.match, []

    while pupil.playing:
        assert len(taught) < 60, "it is meant to take ten minutes"
        assert sum(region.key == pygame.K_RETURN for region in pupil.app.ui.regions) <= 1
        said = len(match.commands)
        taught.append(cue := pupil.obey())
        assert cue.note or len(match.commands) > said or pupil.can("Back"), cue.words

    assert {cue.lesson.topic for cue in taught} - {""} == TOPICS
    assert "Resource Units, or RU" in taught[0].text
    assert any("“Aggressive tree”" in cue.text for cue in taught)
    assert "Who goes first?" in [cue.lesson.title for cue in taught]
    assert happened(match, Harvested)
    assert happened(match, Banked)
    assert any(attack.target == WOLF for attack in happened(match, Attacked))
    assert pupil.sees("What to try next")
    pupil.press("return")
    assert pupil.table.scenario.name == "Wild Hunt"


def test_one_who_ignores_the_prompts_gets_to_the_end_too():
    """They wander off, never shoot or press Next, and wait for the Wolf and the night."""
    pupil = sit_down()
    pupil.press("tab")
    pupil.tap((9, 14))
    pupil.settle()
    told = set()

    while pupil.playing:
        assert pupil.sees(pupil.cue.text)
        assert pupil.pointed
        told.add(pupil.cue.lesson.topic)
        pupil.press("w" if pupil.can("More…") else "2")
        pupil.settle()

    assert pupil.table.outcome
    assert not [each for each in happened(pupil.match, Attacked) if each.attacker in (SOL, INES)]
    assert {"Ticks", "Herds", "Wolf"} <= told
    assert pupil.sees("You brought home nothing")
    pupil.press("escape")
    assert pupil.can("Replay")


def test_the_lesson_goes_back_with_undo_and_resumes_with_continue():
    pupil = sit_down()
    pupil.obey_until("Bring home some venison")
    opening = pupil.obey()
    pupil.press("z", pygame.KMOD_CTRL)
    pupil.settle()
    assert pupil.cue == opening

    pupil.obey_until("Cover")
    showing = pupil.cue
    pupil.close_window()
    pupil = Pupil()
    pupil.click("Continue")
    pupil.settle()

    assert pupil.cue == showing


def test_a_click_on_what_is_being_explained_turns_the_page_and_gives_no_order():
    pupil = sit_down()
    pupil.obey_until("Cover")

    pupil.click_at(pupil.pointed.center)

    assert pupil.cue.lesson.title == "Range"
    assert [type(command) for command in pupil.match.commands] == [Move]


def test_skipping_outlasts_undo_and_continue_until_the_lessons_are_called_back():
    pupil = sit_down()
    pupil.obey_until("Bring home some venison")
    opening = pupil.obey()
    pupil.click("Skip lessons")
    pupil.press("z", pygame.KMOD_CTRL)
    pupil.close_window()
    pupil = Pupil()
    pupil.click("Continue")
    pupil.settle()
    assert not pupil.pointed
    assert not pupil.sees(opening.text)

    pupil.click("Show lessons")

    assert pupil.sees(opening.text)


def test_a_miss_is_explained_and_the_other_hunter_is_sent_in():
    pupil = sit_down(first_hunt(seed=9))
    pupil.obey_until("The dice")
    assert pupil.sees("None of Sol’s 4 did, so it is a miss")

    pupil.obey_until("Your call")

    assert pupil.sees("Ines can move and attack Deer")


def test_with_a_hunter_dead_the_other_is_coached_on():
    match = first_hunt()
    match.game = resume(match.table.with_model(SOL, whereabouts=Whereabouts.DEAD), seed=1)[0]
    pupil = sit_down(match)

    assert "your score" in pupil.obey().text
    assert "Sol has fallen" in pupil.obey().text
    assert "Ines’s Turn" in pupil.obey().text
    assert pupil.obey().lesson.topic in {"Range", "Cover"}


def test_once_the_herds_have_run_off_the_coach_says_so_and_offers_an_early_end():
    match = first_hunt()
    match.events += (left := [HerdLeft(1, Edge.WEST), HerdLeft(2, Edge.EAST)])
    match.game = resume(left[1].apply(left[0].apply(match.table)), seed=1)[0]
    pupil = sit_down(match)

    assert "your score" in pupil.obey().text
    assert "gone for good" in pupil.obey().text
    assert pupil.obey().lesson.title == "Call it a day"
    pupil.obey()

    assert pupil.sees("What to try next")


def test_every_lesson_fits_two_lines_of_the_smallest_window():
    ui = UiContext(pygame.Surface((1280, 720)), 1, (0, 0))
    width = lesson_panel.text_rect(Rect(0, 0, 916, lesson_panel.HEIGHT)).width
    long = {"result": "Wolf 1 has 4 left.", "when": "in Round 2, Tick 3", "reach": "from 3” to 8”"}
    long |= {
        "attack": "move and attack",
        "will_be": "will, after a Move, be",
        "source": "Surrounded",
    }
    long |= dict.fromkeys(("weapon", "piece", "blocker", "load"), "Hand Weapon")

    for id, lesson in syllabus().lessons.items():
        names = [name for _, name, _, _ in Formatter().parse(lesson.text) if name]
        words = lesson.text.format(**{name: long.get(name, "Deer 1") for name in names})
        assert ui.height_of(words, width, lesson_panel.FONT_SIZE) <= ui.height_of(
            "a\nb", width, lesson_panel.FONT_SIZE
        ), id
