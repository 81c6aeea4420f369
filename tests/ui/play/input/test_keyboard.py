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
from tests.ui.keyboard_driver import KeyboardDriver
from tests.ui.play.adversary_table import adversary_table, last_command, ready_gear
from tests.ui.play_driver import PlayDriver

SHIFT = pygame.KMOD_LSHIFT


def about(point):
    return pytest.approx(point, abs=0.2)


def happened(player, *kinds):
    return [event for event in player.match.events if isinstance(event, kinds)]


@pytest.mark.slow
def test_a_whole_wild_hunt_is_played_with_no_mouse_from_the_title_to_the_result():
    player = KeyboardDriver(
        settings=Settings(herd_forecast=False, foe_intent=False, reduced_motion=True)
    )
    player.press("n")
    player.click("Seed")
    player.type("3")
    player.press("tab")
    player.click("Begin the hunt")
    player.settle()

    for _ in range(600):
        if player.playing and happened(player, Banked, Loaded) and player.can("Pass"):
            player.press("w")  # With a carcass safe, the crew waits the Hunt out.
            player.settle()
        elif player.playing:
            player.play_like_the_bot()

    (score,) = happened(player, Scored)
    assert happened(player, Moved)
    assert happened(player, Attacked)
    assert happened(player, Harvested)
    assert happened(player, Banked, Loaded)
    assert player.sees(f"{score.total} RU".replace("-", "−"))
    player.click("Title")
    assert player.can("Hunt Now")


def test_two_people_place_the_herds_choose_edges_and_deploy_by_hand():
    choices = Choices(scenario="herd-hunt", crews=2, seed=3, hand_placed=True)
    player = KeyboardDriver(Match.new(resolve(choices), [None, None]))
    player.settle()
    player.press("right")

    while not player.table.clock.round:
        said = len(player.match.commands)
        player.press("return")  # The cursor starts where whatever it holds may be set down.
        assert len(player.match.commands) == said + 1, player.app.notice
        player.wait_until(lambda: player.screen.director.asking, step=0.5)
        player.wait(1.2, step=0.6)

    given = [type(each) for each in player.match.commands]
    crews = sum(model.is_crew for model in player.table.standing)
    counts = [given.count(each) for each in (StampHerd, ChooseEdge, Deploy, MarkCamp, Ready)]
    assert counts == [6, 2, crews, 2, 2]


def test_a_tap_is_a_quarter_inch_and_a_held_key_gathers_speed_with_the_camera_following(table):
    table.add("cazador", at=(8, 12))
    player = KeyboardDriver.at(table)

    player.press("down")
    assert player.cursor == (8, 12.25)
    player.press("right", seconds=0.7)
    short = player.cursor[0] - 8
    player.press("right", seconds=1.4)
    player.press("right", seconds=1.4)
    player.wait(1)

    assert 2 < short < 5
    assert player.cursor[0] - 8 - short > 2 * 3 * short
    assert player.screen.renderer.camera.shows(player.cursor)


def test_a_move_goes_by_waypoints_and_backspace_takes_one_back(table):
    ines = table.add("cazador", at=(8, 12))
    player = KeyboardDriver.at(table)

    player.tap((8, 10.5), SHIFT)
    player.tap((6.5, 10.5), SHIFT)
    player.press("backspace")
    player.hover((10, 10.5))
    assert any(words.startswith("3.5") for words in player.table_labels())
    player.press("return")

    assert last_command(player) == Move(ines, ((8, 12), (8, 10.5), (10, 10.5)))


def test_one_jump_key_finds_the_best_target_and_the_other_the_nearest_carcass(table):
    table.add("stalker", at=(12, 12))
    table.add("wolf", at=(12, 17), due=99, DEF=9)
    easy = table.add("wolf", at=(20, 12), due=99, DEF=3)
    table.carcass((9, 9))
    table.carcass((12, 10))
    player = KeyboardDriver.at(table)

    player.press(",")
    assert player.cursor == (12, 10)
    player.press("left")
    assert player.jump_to((20, 12)) == 1
    assert player.sees("to hit")
    player.press("return")

    assert last_command(player).target == easy


def test_attack_from_here_is_picked_with_backspace_and_the_next_jump_is_into_the_shading(table):
    table.add("stalker", at=(12, 12))
    table.add("wolf", at=(20, 12), due=99)
    player = KeyboardDriver.at(table)

    player.press(".")
    player.press("backspace")
    player.wait_until(lambda: not player.screen.foresight.busy)
    player.press(".")
    spot = player.cursor
    player.press("return")
    player.settle()

    move, attack = player.match.commands[:2]
    assert move.path[-1] == about(spot)
    assert isinstance(attack, Attack)


def test_enter_on_the_model_itself_says_how_to_go_on(table):
    table.add("cazador", at=(8, 12))
    player = KeyboardDriver.at(table)
    player.press("left")
    player.press("right")

    player.press("return")

    assert "Steer the cursor" in player.app.notice
    assert not player.match.commands


def test_a_bomb_starts_on_the_nearest_foe_and_is_steered_to_a_point():
    table = adversary_table()
    ready_gear(table, table.add("cazador", at=(8, 12), gear=["fire-bomb"]))
    table.add("wolf", at=(13, 11.5), due=99)
    player = KeyboardDriver.at(table)

    for key in ("u", "1", "up"):
        player.press(key)
    assert player.sees("It would catch Wolf.")
    player.press("return")

    assert last_command(player).on.points == ((13, 11.25),)


def test_a_charge_starts_on_its_target():
    table = adversary_table("passing-charge")
    table.add("cazador", at=(8, 12))
    wolf = table.add("wolf", at=(13, 12), due=99)
    player = KeyboardDriver.at(table)

    for key in ("right", "e", "return"):
        player.press(key)

    assert isinstance(last_command(player), Charge)
    assert last_command(player).target == wolf


def test_a_shot_on_the_move_is_plotted_then_slid_along_its_path():
    table = adversary_table("moving-fire")
    table.add("stalker", at=(8, 12))
    table.add("wolf", at=(16, 12), due=99)
    player = KeyboardDriver.at(table)

    player.press("j")
    player.tap((8, 15))
    best = player.prompt.step.marker.inches
    player.press(".")
    player.press("return")

    assert last_command(player).path[-1] == about((8, 15))
    assert last_command(player).errands[0].inches == pytest.approx(best + 0.25)


def test_the_referee_moves_a_model(table):
    table.add("cazador", at=(8, 12))
    wolf = table.add("wolf", at=(16, 12), due=99)
    player = KeyboardDriver.at(table)
    player.press("escape")
    player.press("r")
    player.settle()

    player.jump_to((16, 12))
    player.press("return")
    player.press("m")
    player.tap((18, 14))
    assert last_command(player) == MoveModel(wolf, (18, 14))
    player.settle()
    player.press("space")
    player.settle()

    assert player.can("Pass")


def test_the_first_hunt_turns_its_pages_with_enter_and_then_takes_the_cursors_click():
    player = KeyboardDriver()
    player.press("f")
    player.settle()
    player.press("right")
    while player.can("Next"):
        player.press("return")
    assert not player.match.commands

    assert player.jump_to(goal := player.screen.message.target.centre) == 1
    player.press("return")

    assert dist(player.match.auto_answers.orders["crew-1-1"].waypoints[-1], goal) < 0.5


def test_the_arrows_pan_for_a_player_who_clicks_and_the_mouse_puts_the_cursor_away(table):
    table.add("cazador", at=(24, 24))
    hunter = PlayDriver.at(table)
    hunter.click("Log")
    view = hunter.screen.renderer.camera.centre

    hunter.press("right", seconds=0.2)
    x, y = hunter.screen.renderer.camera.centre
    assert x > view[0]
    assert y == view[1]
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
    player = KeyboardDriver.at(table)
    opened = []
    monkeypatch.setattr(player.app.navigator, "rules", opened.append)

    player.hover(at)
    player.press("f1")

    assert opened == [rule]
