from math import dist

import pygame
import pytest

from game.geometry import Kind
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data.settings import Settings
from game.model.commands import (
    Attack,
    Charge,
    ChooseEdge,
    Deploy,
    MarkCamp,
    Move,
    MoveModel,
    Ready,
    StampHerd,
)
from game.model.events import Attacked, Banked, Harvested, Loaded, Moved, Scored
from tests.ui.keyboard_driver import Typist
from tests.ui.play.adversary_table import arena, last_command, ready_gear
from tests.ui.play_driver import Hunter

SHIFT = pygame.KMOD_LSHIFT


def about(point):
    return pytest.approx(point, abs=0.2)


def happened(typist, *kinds):
    return [event for event in typist.match.events if isinstance(event, kinds)]


def test_a_whole_wild_hunt_is_played_with_no_mouse_from_the_title_to_the_result():
    typist = Typist(settings=Settings(herd_forecast=False, foe_intent=False, reduced_motion=True))
    typist.press("n")
    typist.click("Seed")
    typist.type("3")
    typist.press("tab")
    typist.click("Begin the hunt")
    typist.settle()

    for _ in range(600):
        if typist.playing and happened(typist, Banked, Loaded) and typist.can("Pass"):
            typist.press("w")  # With a carcass safe, the crew waits the Hunt out.
            typist.settle()
        elif typist.playing:
            typist.play_as_the_bot_would()

    (score,) = happened(typist, Scored)
    assert happened(typist, Moved)
    assert happened(typist, Attacked)
    assert happened(typist, Harvested)
    assert happened(typist, Banked, Loaded)
    assert typist.sees(str(score.total))
    typist.click("Title")
    assert typist.can("Hunt Now")


def test_two_people_place_the_herds_choose_edges_and_deploy_by_hand():
    choices = Choices(scenario="herd-hunt", crews=2, seed=3, hand_placed=True)
    typist = Typist(Match.new(resolve(choices), [None, None]))
    typist.settle()
    typist.press("right")

    while not typist.table.clock.round:
        said = len(typist.match.commands)
        typist.press("return")  # The cursor starts where whatever it holds may be set down.
        assert len(typist.match.commands) == said + 1, typist.app.notice
        typist.wait_until(lambda: typist.screen.director.asking, step=0.5)
        typist.wait(1.2, step=0.6)

    given = [type(each) for each in typist.match.commands]
    crews = sum(model.is_crew for model in typist.table.standing)
    counts = [given.count(each) for each in (StampHerd, ChooseEdge, Deploy, MarkCamp, Ready)]
    assert counts == [6, 2, crews, 2, 2]


def test_a_tap_is_a_quarter_inch_and_a_held_key_gathers_speed_with_the_camera_following(table):
    table.add("cazador", at=(8, 12))
    typist = Typist.at(table)

    typist.press("down")
    assert typist.cursor == (8, 12.25)
    typist.press("right", seconds=0.7)
    short = typist.cursor[0] - 8
    typist.press("right", seconds=1.4)
    typist.press("right", seconds=1.4)
    typist.wait(1)

    assert 2 < short < 5
    assert typist.cursor[0] - 8 - short > 2 * 3 * short
    assert typist.screen.stage.camera.shows(typist.cursor)


def test_a_move_goes_by_waypoints_and_backspace_takes_one_back(table):
    ines = table.add("cazador", at=(8, 12))
    typist = Typist.at(table)

    typist.tap((8, 10.5), SHIFT)
    typist.tap((6.5, 10.5), SHIFT)
    typist.press("backspace")
    typist.hover((10, 10.5))
    assert any(words.startswith("3.5") for words in typist.plates())
    typist.press("return")

    assert last_command(typist) == Move(ines, ((8, 12), (8, 10.5), (10, 10.5)))


def test_one_jump_key_finds_the_best_target_and_the_other_the_nearest_carcass(table):
    table.add("stalker", at=(12, 12))
    table.add("wolf", at=(12, 17), due=99, DEF=9)
    easy = table.add("wolf", at=(20, 12), due=99, DEF=3)
    table.carcass((9, 9))
    table.carcass((12, 10))
    typist = Typist.at(table)

    typist.press(",")
    assert typist.cursor == (12, 10)
    typist.press("left")
    assert typist.jump_to((20, 12)) == 1
    assert typist.sees("to hit")
    typist.press("return")

    assert last_command(typist).target == easy


def test_attack_from_here_is_picked_with_backspace_and_the_next_jump_is_into_the_shading(table):
    table.add("stalker", at=(12, 12))
    table.add("wolf", at=(20, 12), due=99)
    typist = Typist.at(table)

    typist.press(".")
    typist.press("backspace")
    typist.wait_until(lambda: not typist.screen.foresight.busy)
    typist.press(".")
    spot = typist.cursor
    typist.press("return")
    typist.settle()

    move, attack = typist.match.commands[:2]
    assert move.path[-1] == about(spot)
    assert isinstance(attack, Attack)


def test_enter_on_the_model_itself_says_how_to_go_on(table):
    table.add("cazador", at=(8, 12))
    typist = Typist.at(table)
    typist.press("left")
    typist.press("right")

    typist.press("return")

    assert "Steer the cursor" in typist.app.notice
    assert not typist.match.commands


def test_a_bomb_starts_on_the_nearest_foe_and_is_steered_to_a_point():
    table = arena()
    ready_gear(table, table.add("cazador", at=(8, 12), gear=["fire-bomb"]))
    table.add("wolf", at=(13, 11.5), due=99)
    typist = Typist.at(table)

    for key in ("u", "1", "up"):
        typist.press(key)
    assert typist.sees("It would catch Wolf.")
    typist.press("return")

    assert last_command(typist).on.points == ((13, 11.25),)


def test_a_charge_starts_on_its_target():
    table = arena("passing-charge")
    table.add("cazador", at=(8, 12))
    wolf = table.add("wolf", at=(13, 12), due=99)
    typist = Typist.at(table)

    for key in ("right", "e", "return"):
        typist.press(key)

    assert isinstance(last_command(typist), Charge)
    assert last_command(typist).target == wolf


def test_a_shot_on_the_move_is_plotted_then_slid_along_its_path():
    table = arena("moving-fire")
    table.add("stalker", at=(8, 12))
    table.add("wolf", at=(16, 12), due=99)
    typist = Typist.at(table)

    typist.press("j")
    typist.tap((8, 15))
    best = typist.prompt.step.marker.inches
    typist.press(".")
    typist.press("return")

    assert last_command(typist).path[-1] == about((8, 15))
    assert last_command(typist).errands[0].inches == pytest.approx(best + 0.25)


def test_the_referee_moves_a_model(table):
    table.add("cazador", at=(8, 12))
    wolf = table.add("wolf", at=(16, 12), due=99)
    typist = Typist.at(table)
    typist.press("escape")
    typist.press("r")
    typist.settle()

    typist.jump_to((16, 12))
    typist.press("return")
    typist.press("m")
    typist.tap((18, 14))
    assert last_command(typist) == MoveModel(wolf, (18, 14))
    typist.settle()
    typist.press("space")
    typist.settle()

    assert typist.can("Pass")


def test_the_first_hunt_turns_its_pages_with_enter_and_then_takes_the_cursors_click():
    typist = Typist()
    typist.press("f")
    typist.settle()
    typist.press("right")
    while typist.can("Next"):
        typist.press("return")
    assert not typist.match.commands

    assert typist.jump_to(goal := typist.screen.message.target.centre) == 1
    typist.press("return")

    assert dist(last_command(typist).path[-1], goal) < 0.5


def test_the_arrows_pan_for_a_player_who_clicks_and_the_mouse_puts_the_cursor_away(table):
    table.add("cazador", at=(24, 24))
    hunter = Hunter.at(table)
    hunter.click("Log")
    view = hunter.screen.stage.camera.centre

    hunter.press("right", seconds=0.2)
    assert hunter.screen.stage.camera.centre != view
    assert hunter.screen.cursor.at is None
    hunter.press(".")
    assert hunter.screen.cursor.at
    hunter.point_at((300, 300))
    assert hunter.screen.cursor.at is None


@pytest.mark.parametrize(
    ("at", "rule"), [((12, 10), "H15"), ((16, 12), "T5"), ((8, 16), "T4"), ((3, 3), "H16")]
)
def test_f1_opens_the_rule_of_the_token_or_terrain_pointed_at(table, monkeypatch, at, rule):
    table.add("cazador", at=(8, 12))
    table.carcass((12, 10))
    table.terrain(Kind.OBSCURING, circle=((16, 12), 2))
    table.terrain(Kind.BLOCKING, circle=((8, 16), 1))
    typist = Typist.at(table)
    opened = []
    monkeypatch.setattr(typist.app, "rules", opened.append)

    typist.hover(at)
    typist.press("f1")

    assert opened == [rule]
