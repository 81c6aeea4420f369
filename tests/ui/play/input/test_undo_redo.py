import pygame
import pytest

from game.geometry import Edge
from game.host.auto_answers import StandingOrder
from game.host.match import Match
from game.host.saves import autosaves
from game.model.commands import ChooseEdge, FireCrits
from game.model.decisions import PickCrits
from game.model.terms import Condition
from game.ui.play.automatic_commands import AutoAnswerer
from tests.host.sample_games import finished_hunt, new_hunt
from tests.ui.play_driver import PlayDriver


def chord(hunter, key):
    hunter.press(key, pygame.KMOD_LCTRL)
    hunter.settle()


def test_a_move_is_taken_back_and_given_again(table):
    ines = table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    assert not hunter.can("Undo")
    hunter.tap((13, 10))
    hunter.settle()
    moved, lines = hunter.table, hunter.screen.playback.lines

    hunter.click("Undo")
    assert hunter.screen.table.models[ines].at == (10, 10)
    assert not hunter.screen.playback.lines
    assert hunter.app.notice.startswith("Took back your last action: Cazador")

    chord(hunter, "y")
    assert (hunter.screen.table, hunter.screen.playback.lines) == (moved, lines)


def test_the_buttons_and_the_keys_say_why_they_cannot(table):
    table.add("stalker", at=(10, 10))
    deer = table.add("deer", at=(15, 10))
    hunter = PlayDriver.at(table)
    hunter.click("Redo")
    assert "Nothing has been undone" in hunter.app.notice

    hunter.tap(deer)
    hunter.settle()
    chord(hunter, "z")

    assert "last die rolled" in hunter.app.notice


def test_one_undo_takes_back_what_followed_by_itself_and_restores_standing_orders(table):
    table.add("cazador", at=(10, 10))
    mule = table.add("mule", at=(10, 20))
    hunter = PlayDriver.at(table)
    order = hunter.match.auto_answers.orders[mule] = StandingOrder(((13, 20),))
    before = hunter.table
    hunter.press("space")
    hunter.settle()
    assert hunter.table.models[mule].at == pytest.approx((13, 20))

    chord(hunter, "z")

    assert hunter.table == before
    assert hunter.match.auto_answers.orders == {mule: order}


def test_a_halt_is_undone(table):
    table.add("cazador", at=(10, 10))
    mule = table.add("mule", at=(18, 10), due=3)
    hunter = PlayDriver.at(table)
    hunter.match.auto_answers.orders[mule] = StandingOrder(((30, 10),))
    hunter.tap(mule)

    chord(hunter, "z")

    assert mule in hunter.match.auto_answers.orders


def test_set_up_that_was_left_to_the_program_is_not_just_done_again():
    match = new_hunt(None)
    match.submit(ChooseEdge(Edge.SOUTH))
    hunter, before = PlayDriver(match), match.decision
    hunter.settle()
    hunter.click("Do it all for me")
    hunter.settle()

    chord(hunter, "z")

    assert hunter.screen.director.asking == before
    assert not match.auto_answers.set_up_unasked
    hunter.close_window()
    assert Match.load(autosaves.latest_unfinished()).history.saved.undone


def test_in_hot_seat_it_names_whose_action_it_is_and_asks_them_again(table):
    table.add("cazador", at=(10, 10), player=1)
    table.add("stalker", at=(10, 20), player=2)
    hunter = PlayDriver.at(table)
    hunter.press("space")
    hunter.settle()
    assert hunter.asked == "Player 2"
    assert hunter.region("Undo").tip.text == "Takes back Player 1’s last action."

    chord(hunter, "z")

    assert hunter.asked == "Player 1"
    assert "Player 1’s" in hunter.app.notice


def test_always_fire_them_answers_only_for_the_player_who_said_it(table):
    first = table.add("cazador", at=(10, 10), player=1)
    second = table.add("stalker", at=(10, 20), player=2)
    deer = table.add("deer", at=(11, 15))
    hunter = PlayDriver.at(table)
    hunter.match.auto_answers.always_fire.append(hunter.screen.director.seat)
    routine, poison = AutoAnswerer(hunter.match, hunter.app.settings, print), (Condition.POISONED,)

    assert routine.answer(PickCrits("red", first, deer, poison, 1)) == FireCrits(poison)
    assert routine.answer(PickCrits("red", second, deer, poison, 1)) is None


def test_a_rewind_is_chosen_in_the_menu_and_shown_on_the_result():
    match = new_hunt(None)
    for command in finished_hunt().commands[:30]:
        match.submit(command)
    hunter, turn = PlayDriver(match), match.history.turns()[-2]
    hunter.click("Menu")
    hunter.click("Rewind")
    hunter.click([label for label in hunter.labels if label.startswith("Round")][1])
    hunter.click("Rewind to this Turn")
    hunter.settle()

    assert len(match.commands) == turn.start.commands
    assert hunter.sees("The game is rewound")

    match.hand_over("crew-1", "greedy")
    match.play_out()
    ended = PlayDriver(match)
    ended.click("Refereed")
    assert ended.sees(f"to the start of {turn.model.name}’s Turn")
