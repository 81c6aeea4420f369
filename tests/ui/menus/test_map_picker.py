import sys
from functools import partial

import pygame
import pytest

from game.content.maps import load_map, shipped_maps
from game.model.asset_paths import MAPS
from game.ui.menus.setup.map_picker import MapPicker
from game.ui.menus.setup.map_thumbnails import draw_thumbnail
from game.ui.widgets.context import UiContext
from tests.marks import rule
from tests.ui.driver import AppDriver

STARTER = (MAPS / "starter" / "starter.tmx").read_text(encoding="utf-8")


@pytest.fixture
def player(no_table, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    player = AppDriver()
    player.click("New Hunt")
    return player


def open_picker(player):
    player.click("Change map")
    for _ in shipped_maps():
        player.frame()


def drop(player, path, text):
    path.write_text(text, encoding="utf-8")
    player.frame(pygame.Event(pygame.DROPFILE, file=str(path)))


def begin(player):
    player.click("Begin the hunt")
    return player.screen.match.setup


def test_the_hunt_is_on_the_map_that_was_picked(player):
    open_picker(player)
    player.click("Curlew Moor")
    assert player.sees("72” × 48”")
    assert begin(player).map.source == "curlew-moor"


@rule("H2")
def test_a_small_map_is_played_after_a_warning(player):
    open_picker(player)
    player.click("Wolfjaw Pass")
    player.click("The table is small or bare")
    assert player.sees("it is 24” by 24”, not 36” square or larger")
    player.press("escape")
    assert begin(player).map.source == "wolfjaw-pass"


def test_with_no_scenario_any_map_will_do(player):
    picked = []
    player.app.push(MapPicker(player.app, None, picked.append))
    player.wait_until(lambda: player.can("Wolfjaw Pass"))
    player.click("Wolfjaw Pass")
    assert picked == ["wolfjaw-pass"]


def test_a_dropped_map_shows_its_warnings_before_it_is_used(player, tmp_path):
    drop(player, tmp_path / "mine.tmx", STARTER.replace('"rock"', '"rokc"'))
    assert player.sees("the class “rokc” is unknown; the nearest is “rock”")
    player.click("Use this map")
    assert begin(player).map.name == "My Map"


@rule("H2")
def test_a_dropped_map_with_a_bare_quarter_is_used_with_a_warning(player, tmp_path):
    drop(player, tmp_path / "mine.tmx", STARTER.replace('"water"', '"chasm"'))
    player.click("Use this map")
    player.click("The table is small or bare")
    assert player.sees("its south-east quarter has no terrain")


def test_a_dropped_map_with_nowhere_to_deploy_cannot_be_used(player, tmp_path):
    tiny = '<map orientation="orthogonal" width="5" height="5" tilewidth="32" tileheight="32"/>'
    drop(player, tmp_path / "mine.tmx", tiny)
    assert player.sees("too little open ground")
    assert not player.can("Use this map")


def test_a_broken_map_is_refused_by_name_and_the_choice_stands(player, tmp_path):
    drop(player, tmp_path / "torn.tmx", STARTER[:400])
    assert player.sees("torn.tmx: line")
    player.press("escape")
    assert begin(player).map.source == "greywater-vale"


def test_a_map_opened_through_the_dialog_is_offered_again(player, tmp_path):
    (tmp_path / "mine.tmx").write_text(STARTER, encoding="utf-8")
    open_picker(player)
    for label in ("Open your own…", "mine.tmx", "Open", "Use this map"):
        player.click(label)
    open_picker(player)
    assert player.can("My Map")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_name_that_is_not_text_can_be_chosen_and_is_refused(player, tmp_path):
    (tmp_path / "caf\udce9.tmx").write_text(STARTER, encoding="utf-8")
    open_picker(player)
    for label in ("Open your own…", "caf\udce9.tmx", "Name or path"):
        player.click(label)
    player.press("return")
    assert player.sees("caf?.tmx: its path is not UTF-8 text")


def test_a_map_says_that_it_is_being_painted_until_its_picture_is_ready(player):
    ui = UiContext(pygame.Surface((200, 200)), 1, (0, 0))
    draw = partial(draw_thumbnail, ui, pygame.Rect(0, 0, 31, 31), load_map("bitter-wells"))

    thumbnail = draw()
    assert ui.words == ["Painting the map…"]
    while not thumbnail.picture:
        thumbnail.paint()
    ui.words.clear()
    draw()
    assert not ui.words


def generated_name(player):
    player.wait_until(lambda: player.can("Use this map"))
    return next(line for line in player.words.splitlines() if line.startswith("random-"))


def test_the_hunt_is_on_the_random_map_that_was_shown_and_the_next_is_on_another(player):
    open_picker(player)
    player.click("Random")
    assert "-48x48-" in generated_name(player)
    for label in ("Land: Sand", "Width: fewer", "Depth: fewer", "Depth: fewer"):
        player.click(label)
    first = generated_name(player)
    player.click("Re-roll")
    shown = generated_name(player)
    assert shown != first
    assert shown.startswith("random-sand-42x36-")
    player.click("Use this map")
    assert begin(player).terrain == load_map(shown).terrain

    again = AppDriver()
    again.click("New Hunt")
    again.click("Shuffle")
    again.frame()
    words = again.words
    setup = begin(again)
    assert setup.map.source == f"random-sand-42x36-{setup.seed}"
    assert setup.map.name in words
