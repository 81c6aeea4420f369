from time import sleep

import pytest
from msgspec.structs import replace

from game.bots.planner import Advice, Motive, advise
from game.host.match import Match
from game.host.planner_process import PlannerProcess
from game.host.setups import Choices, resolve
from game.model.commands import Attack, Move
from game.model.decisions import (
    Opening,
    PickCrits,
    PickFirst,
    PickOnward,
    PickPath,
    PickShift,
    PickShot,
    TakeTurn,
)
from game.model.table_state import Remains, Token
from game.model.terms import Card, Condition, Suit
from game.ui.play.input import keyboard_cursor
from game.ui.play.planner_hint import describe_advice
from tests.ui.play_driver import PlayDriver


@pytest.fixture
def planner_ready(monkeypatch):
    """The planner thinks in this process, and answers only while the list holds something."""
    ready = [True]
    monkeypatch.setattr(
        PlannerProcess, "advice", lambda _, *asked: advise(*asked) if ready else None
    )
    return ready


def test_a_hint_comes_from_the_worker_changes_nothing_and_can_be_accepted(table):
    table.add("duelist", at=(10, 10), name="Ines")
    table.add("deer", at=(14, 10), name="Deer 1")
    hunter = PlayDriver.at(table)
    game, process = hunter.match.game, hunter.screen.director.bots.planner

    hunter.click("Hint")
    assert hunter.sees("The planner is thinking…")
    while not hunter.can("Do it"):
        sleep(0.05)
        hunter.frame()

    assert hunter.sees("Ines: move 2” and strike Deer 1: ")
    assert "Hint" in hunter.table_labels()
    assert hunter.match.game is game
    hunter.press("f4")
    hunter.settle()
    assert [type(each) for each in hunter.match.commands[:2]] == [Move, Attack]
    assert not hunter.can("Do it")
    hunter.close_window()
    assert process.pid is None


def test_a_hint_follows_the_model_that_is_picked_and_escape_puts_it_away(table, planner_ready):
    table.add("duelist", at=(10, 10), name="Ines")
    table.add("strider", at=(10, 14), name="Wren")
    table.carcass((11, 14))
    hunter = PlayDriver.at(table)

    assert not hunter.match.hinted
    hunter.press("f3")
    assert hunter.sees("Ines: ")
    assert hunter.match.hinted
    hunter.press("tab")
    assert hunter.sees("Harvest: 78% to pick it up.")
    hunter.press("escape")
    assert hunter.playing
    assert not hunter.can("Do it")


def test_hints_alone_set_a_hunt_up(planner_ready):
    hunter = PlayDriver(Match.new(resolve(Choices(scenario="herd-hunt", seed=2)), [None]))

    for _ in range(16):
        if not hunter.table.clock.round:
            hunter.settle()
            hunter.press("f3")
            hunter.click("Do it")

    assert hunter.table.clock.round == 1


def test_a_hint_holds_a_person_back_from_a_fight_that_does_not_pay(table, planner_ready):
    table.add("duelist", at=(10, 10))
    rival = table.add("strider", at=(11.5, 10), side="blue", due=3)
    table.carcass((9, 10))
    hunter = PlayDriver.at(table, seats=[None, "greedy"])
    hunter.tap(rival)
    hunter.settle()

    hunter.press("f3")
    assert hunter.sees("Hold back: there is better work than a fight.")
    hunter.click("Do it")
    assert not hunter.sees("Start a fight?")
    assert not hunter.match.commands


def test_each_question_that_comes_up_in_a_turn_has_a_hint_in_words(table):
    sol = table.add("stalker", at=(10, 10), name="Sol", load=1)
    giant = table.add("wandering-son", at=(16, 10), name="Giant")
    dash = Opening(giant, ((16, 10), (16, 13)), ((0, 3),), 1)
    asked = {
        PickFirst("red"): "Go first: ",
        PickCrits("red", sol, giant, (Condition.BURNING,), 1): "Fire Burning: ",
        PickShift("red", giant, (Card(5, Suit.SPADES),), 2): " the cards ",
        PickShot("red", sol, (dash,)): "Sol: shoot Giant, 1” into its move: ",
        PickPath("red", sol, 6): "Sol: move ",
        PickOnward("red", sol, 3, giant, None): "Sol: move ",
    }

    for decision, words in asked.items():
        assert words in describe_advice(table.state, decision, advise(table.state, decision))


def test_the_window_says_that_a_bot_is_thinking_and_a_person_can_take_its_seat(
    table, planner_ready
):
    table.add("duelist", at=(10, 10))
    table.add("deer", at=(14, 10))
    hunter = PlayDriver.at(table)
    planner_ready.clear()

    hunter.hand_over("Red", to="Planner")
    hunter.wait(0.4)
    assert hunter.sees("The planner is thinking for Red…")

    hunter.hand_over("Red", to="Person")
    planner_ready.append(True)
    hunter.settle()
    assert not hunter.sees("is thinking")
    assert not hunter.match.commands


@pytest.mark.parametrize(
    ("kind", "words"),
    [(Remains.CARCASS, "Harvest the marked carcass"), (Remains.BODY, "Scavenge the marked body")],
)
def test_a_hint_names_what_it_is_going_to_fetch(table, kind, words):
    sol = table.add("duelist", at=(10, 10), name="Sol")
    state = replace(table.state, tokens=(Token(1, kind, (20, 10)),))
    move = Move(sol, ((10, 10), (14, 10)))
    advice = Advice(commands=(move,), motive=Motive.FETCH, where=(20, 10))

    assert (
        describe_advice(state, TakeTurn("red", (sol,)), advice)
        == f"Sol: move 4”: that is on the way to {words}."
    )


def test_the_row_of_keys_does_not_cover_the_hint(table, planner_ready):
    table.add("duelist", at=(10, 10), name="Ines")
    table.add("deer", at=(14, 10), name="Deer 1")
    hunter = PlayDriver.at(table)

    hunter.press("f3")
    hunter.wait_until(lambda: hunter.can("Do it"))

    ui, view = hunter.app.ui, hunter.screen.renderer.camera.viewport
    keys = keyboard_cursor.draw_legend(ui, ui.points(view), keyboard_cursor.CLICK_LEGEND)
    assert ui.pixels(keys).top > hunter.region("Do it").rect.bottom


def test_the_card_keeps_off_the_crew(table, planner_ready):
    table.add("duelist", at=(18, 18), name="Ines")
    wren = table.add("strider", at=(18, 33), name="Wren", due=3)
    table.add("deer", at=(21, 18))
    hunter = PlayDriver.at(table)
    hunter.press("home")
    hunter.wait(1.2, step=0.6)

    hunter.press("f3")

    assert hunter.can("Do it")
    assert hunter.app.ui.region_at(hunter.pixel(wren)) is None


def test_the_card_keeps_off_the_reach(table, planner_ready):
    table.add("duelist", at=(18, 26), SPD=6)
    table.add("deer", at=(19.5, 26))
    hunter = PlayDriver.at(table)
    hunter.press("home")
    hunter.wait(1.2, step=0.6)

    hunter.press("f3")

    assert hunter.can("Do it")
    assert not any(hunter.app.ui.region_at(hunter.pixel((18, y))) for y in range(20, 33))


def test_asking_for_a_hint_takes_the_seats_banner_down(table, planner_ready):
    table.add("duelist", at=(10, 10))
    table.add("strider", at=(30, 30), side="blue", due=3)
    hunter = PlayDriver.at(table)
    assert hunter.words.count("to play") == 2

    hunter.press("f3")

    assert hunter.words.count("to play") == 1
