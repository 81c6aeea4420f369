"""Several people at one laptop: who is asked, and whose input counts."""

import pygame
import pytest

from game.host.auto_answers import StandingOrder
from game.model.commands import EndTurn
from game.model.table_state import Table
from game.model.terms import Outcome
from game.render.theme import LIVERIES
from tests.marks import rule
from tests.tabletop import Tabletop
from tests.ui.play_driver import PlayDriver

INES, BRAM = "cazador-1", "cazador-2"


@pytest.fixture
def table():
    """Red's Ines and Blue's Bram, due together and within reach of each other."""
    tabletop = Tabletop()
    tabletop.scenario("herd-hunt")
    tabletop.add("cazador", at=(10, 10), name="Ines")
    tabletop.add("cazador", at=(11.5, 10), name="Bram", side="blue")
    tabletop.crew("blue", livery=1)
    return tabletop


def key_down(name):
    return pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(name), mod=0, unicode="")


def button(kind, pixel):
    return pygame.Event(kind, pos=pixel, button=pygame.BUTTON_LEFT)


def frame_colour(hunter):
    view = hunter.screen.renderer.camera.viewport
    return hunter.app.surface.get_at((view.left + 1, view.centery))


def test_a_banner_and_a_frame_say_when_the_turn_changes_hands(table):
    hunter = PlayDriver.at(table)
    assert frame_colour(hunter) == LIVERIES[0].colour

    hunter.click("Pass")
    hunter.settle()

    assert hunter.words.count("Blue\nto play") == 2
    assert frame_colour(hunter) == LIVERIES[1].colour
    hunter.wait(1, step=0.5)
    assert hunter.words.count("Blue\nto play") == 1


def test_the_frame_keeps_off_the_numbers_of_the_rails(table):
    hunter = PlayDriver.at(table)
    view, at = hunter.screen.renderer.camera.viewport, hunter.app.surface.get_at

    assert at((view.centerx, view.top + 1)) == frame_colour(hunter)
    assert at((view.centerx, view.top + 3)) != frame_colour(hunter)
    assert at((view.left + 3, view.centery)) != frame_colour(hunter)


def test_clicking_on_and_on_ends_only_one_turn(table):
    hunter = PlayDriver.at(table)
    pixel = hunter.region("Pass").rect.center

    for _ in range(10):
        hunter.click_at(pixel)
        hunter.wait(0.2, step=0.2)

    assert hunter.match.commands == [EndTurn(INES)]
    assert hunter.asked == "Blue"
    hunter.settle()
    hunter.click_at(pixel)
    assert hunter.match.commands == [EndTurn(INES), EndTurn(BRAM)]


def test_a_key_that_repeats_ends_only_one_turn(table):
    hunter = PlayDriver.at(table)

    hunter.frame(key_down("space"))
    hunter.wait(0.5)
    for _ in range(40):
        hunter.frame(key_down("space"))

    assert hunter.match.commands == [EndTurn(INES)]


def test_input_that_queued_up_in_a_hitch_does_not_reach_the_next_seat(table):
    hunter = PlayDriver.at(table)
    pixel = hunter.pixel((10, 14))
    click = button(pygame.MOUSEBUTTONDOWN, pixel), button(pygame.MOUSEBUTTONUP, pixel)

    hunter.frame(*[key_down("space"), *click, key_down("d")] * 5)
    hunter.wait(2, step=0.5)

    assert hunter.match.commands == [EndTurn(INES)]


def test_a_press_made_for_one_seat_does_nothing_however_late_it_is_released(table):
    hunter = PlayDriver.at(table)
    pixel = hunter.pixel((12, 13))

    hunter.frame(key_down("space"), button(pygame.MOUSEBUTTONDOWN, pixel))
    hunter.wait(3, step=0.5)
    hunter.frame(button(pygame.MOUSEBUTTONUP, pixel))

    assert hunter.match.commands == [EndTurn(INES)]


def test_a_rivals_standing_order_cannot_be_halted(table):
    hunter = PlayDriver.at(table)
    hunter.match.auto_answers.orders[BRAM] = StandingOrder(((30, 30),))

    hunter.click("Bram")
    hunter.tap(BRAM)

    assert BRAM in hunter.match.auto_answers.orders


@rule("S1")
def test_those_who_share_a_pack_move_only_their_own_models():
    table = Tabletop()
    table.scenario("adversary")
    first = table.add("cazador", at=(10, 10), name="Ines")
    second = table.add("cazador", at=(14, 10), name="Bram", player=2)
    table.add("wandering-son", at=(30, 30), due=99)
    hunter = PlayDriver.at(table)
    assert hunter.sees("20 of 20 Wounds")

    hunter.press("tab")
    assert (hunter.asked, hunter.prompt.subject.id) == ("Player 1", first)

    hunter.click("Bram")
    assert hunter.sees("Player 2\nto play")
    hunter.settle()
    hunter.press("space")
    hunter.settle()
    assert hunter.match.commands == [EndTurn(second)]
    assert hunter.asked == "Player 1"


@rule("M8")
def test_a_reaction_says_who_must_answer(table):
    table.option("snap-shot")
    table.add("cazador", at=(10, 18), side="blue", talents=["fast-shot"], readied=["bow"])
    hunter = PlayDriver.at(table)

    hunter.tap((7, 10))
    hunter.settle()

    assert hunter.sees("Blue\nmust answer")


@rule("H19", "H20")
def test_a_fight_is_priced_and_asked_about_and_marks_the_aggressor(table):
    hunter = PlayDriver.at(table)
    hunter.tap(BRAM)
    hunter.settle()
    assert hunter.sees("costs you 30 RU")
    hunter.click("Hold back")
    hunter.settle()
    assert not hunter.match.commands

    hunter.tap(BRAM)
    hunter.settle()
    hunter.click("Start it, for 30 RU")
    hunter.settle()

    assert hunter.table.crews["red"].fights == ("blue",)
    assert hunter.sees("Aggressor")
    assert "−30  Neutral: fights started (1)" in hunter.region("Score: Red").tip.text


def test_a_turn_opens_with_what_befell_the_crew(table):
    hunter = PlayDriver.at(table)
    hunter.click("Pass")
    hunter.settle()

    hunter.tap(INES)
    hunter.settle()
    hunter.press("y")
    hunter.settle()
    while hunter.asked == "Blue":
        hunter.press("space" if hunter.can("End Turn") else "return")
        hunter.settle()

    recap = hunter.words.split("Since you last acted")[1].split("Herd Hunt")[0]
    assert "Bram attacks Ines" in recap
    assert "Blue started a fight with Red" in recap


@rule("H21")
def test_the_hunt_ends_early_only_if_every_crew_agrees(table, monkeypatch):
    hunter = PlayDriver.at(table)
    laid_out = hunter.table
    monkeypatch.setattr(Table, "opening", lambda setup: laid_out)  # which the result replays from

    def offer():
        hunter.press("z")
        hunter.press("1")
        hunter.settle()
        assert hunter.sees("Blue\nmust answer")

    offer()
    hunter.click("Play on")
    hunter.settle()
    assert (hunter.asked, hunter.table.outcome) == ("Red", None)

    offer()
    hunter.click("Agree")
    assert hunter.table.outcome is Outcome.AGREED


@rule("H21")
def test_a_bot_with_a_carcass_to_bring_home_plays_on(table):
    table.change(BRAM, load=1)
    hunter = PlayDriver.at(table, seats=[None, "greedy"])

    hunter.press("z")
    hunter.press("1")

    assert hunter.app.notice == "Blue would rather play on."
    assert not hunter.match.commands


@rule("H21")
def test_a_bot_that_would_end_the_hunt_asks_once_a_round(table):
    table.change(BRAM, at=(30, 30))
    hunter = PlayDriver.at(table, seats=[None, "greedy"])
    hunter.click("Pass")
    hunter.settle()
    assert hunter.sees("End the Hunt?")

    hunter.click("Play on")
    hunter.settle()
    hunter.click("Pass")
    hunter.settle()

    assert hunter.can("Pass")
    assert hunter.table.outcome is None


def test_a_mules_card_offers_no_dice_to_attack_with():
    table = Tabletop()
    mule = table.add("mule", at=(10, 10))
    table.add("cazador", at=(20, 10))
    hunter = PlayDriver.at(table)

    hunter.hover(mule)

    assert hunter.sees("–\nMelee\n–\nShooting")
