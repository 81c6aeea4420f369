import pygame
import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui.dialogs.file_picker import FileDialog
from game.ui.menus.title import TitleScreen
from tests.ui.driver import AppDriver
from tests.ui.keyboard_driver import KeyboardDriver

SHIFT = pygame.KMOD_LSHIFT


def pressable(player):
    topmost = {tuple(each.rect): each for each in player.app.ui.regions if each.rect}.values()
    return {each.label for each in topmost if each.callback and not each.disabled} - {"", "Scroll"}


def lap(player, key="f8"):
    """The labels that the ring visits until it comes round again, and all that showed meanwhile."""
    visits, shown = [], set()
    while True:
        player.move_focus(key)
        region = player.app.input_state.focus_ring(player.screen).region
        shown |= pressable(player)
        if (region.label, region.rect) in visits:
            return [label for label, _ in visits], shown
        visits.append((region.label, region.rect))


def test_tab_goes_down_the_title_in_the_order_it_is_read_and_shift_goes_back():
    player = KeyboardDriver()

    visited, _ = lap(player, "tab")
    player.press("tab", SHIFT)

    assert visited[:2] == ["First Hunt", "Campaign"]
    assert visited[-6:] == ["Rules", "Packs", "Saves", "Settings", "About", "Quit"]
    assert player.focused == "Quit"


def test_the_arrows_go_to_the_control_that_lies_that_way():
    player = KeyboardDriver()
    player.press("up")
    assert player.focused == "Quit"

    for key, label in (("up", "Saves"), ("left", "Packs"), ("down", "About"), ("down", "About")):
        player.press(key)
        assert player.focused == label


def test_enter_presses_what_is_focused_and_the_ring_waits_there_while_a_dialog_is_open():
    player = KeyboardDriver()
    player.click("Settings")
    sound = player.app.settings.sound

    player.click("Sound")
    assert player.app.settings.sound != sound
    player.press("escape")

    assert isinstance(player.screen, TitleScreen)
    assert player.focused == "Settings"


def test_the_focused_control_shows_its_tooltip():
    player = KeyboardDriver()
    player.press("n")
    player.focus_on("Seat 1: player")
    told = player.region("Seat 1: player").tip.text
    assert not player.sees(told)

    player.wait(0.6)

    assert player.sees(told)


def test_the_ring_goes_when_the_mouse_moves():
    player = AppDriver()
    player.press("tab")
    assert player.app.input_state.focus_ring(player.screen).region

    player.point_at((900, 300))

    assert not player.app.input_state.focus_ring(player.screen).region
    assert player.app.pointer == (900, 300)


def test_tab_leaves_a_field_for_the_next_control():
    player = KeyboardDriver()
    player.press("n")
    player.click("Seed")
    player.type("42")

    player.press("tab")

    assert player.sees("42")
    assert player.focused not in (None, "Seed")


@pytest.mark.parametrize("key", ["tab", "down"])
def test_a_long_list_scrolls_so_that_no_row_is_missed(tmp_path, monkeypatch, key):
    names = [f"hunt-{n:02}.json" for n in range(30)]
    folder = tmp_path / "many"
    folder.mkdir()
    for name in names:
        (folder / name).touch()
    monkeypatch.chdir(folder)
    player = KeyboardDriver()
    player.app.push(FileDialog(player.app, "Open", [".json"], print))
    player.frame()
    player.focus_on(names[0])

    for name in names[1:]:
        player.move_focus(key)
        assert player.focused == name
    for name in reversed(names[:-1]):
        player.move_focus(*(("tab", SHIFT) if key == "tab" else ("up",)))
        assert player.focused == name


@pytest.mark.parametrize(
    "way_in", ["", "n", "n m", "n o", "o", "a", "s", "s f", "p", "p n", "r", "r o"]
)
def test_every_control_of_a_menu_is_visited(way_in):
    player = KeyboardDriver()
    for key in way_in.split():
        player.press(key)
    player.wait(1)

    visited, shown = lap(player)

    assert set(visited) >= shown


def test_every_control_of_a_game_and_its_pause_menu_is_visited():
    player = KeyboardDriver(Match.new(resolve(Choices(seed=3)), [None]))
    while not player.table.clock.round:
        player.settle()
        player.press("return")
    player.settle()
    # The log's oldest rows come and go as the explanation above it changes with the ring.
    lines = player.screen.playback.lines
    log_rows = {label for line in lines for label in (line.text, f"Rule {line.rule}")}

    for keys in ("", "escape escape", "escape escape s"):
        for key in keys.split():
            player.press(key)
        at_rest = pressable(player)
        visited, shown = lap(player)
        assert set(visited) >= at_rest | (shown - log_rows)
