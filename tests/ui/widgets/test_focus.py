import pygame
import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.ui.dialogs.file_picker import FileDialog
from game.ui.menus.title import TitleScreen
from tests.ui.driver import Player
from tests.ui.keyboard_driver import Typist

SHIFT = pygame.KMOD_LSHIFT


def pressable(player):
    topmost = {tuple(each.rect): each for each in player.app.ui.regions if each.rect}.values()
    return {each.label for each in topmost if each.callback and not each.disabled} - {"", "Scroll"}


def lap(typist, key="f8"):
    """The labels that the ring visits until it comes round again, and all that showed meanwhile."""
    visits, shown = [], set()
    while True:
        typist.step_ring(key)
        region = typist.app.input_state.focus_ring(typist.screen).region
        shown |= pressable(typist)
        if (region.label, region.rect) in visits:
            return [label for label, _ in visits], shown
        visits.append((region.label, region.rect))


def test_tab_goes_down_the_title_in_the_order_it_is_read_and_shift_goes_back():
    typist = Typist()

    visited, _ = lap(typist, "tab")
    typist.press("tab", SHIFT)

    assert visited[:2] == ["First Hunt", "Hunt Now"]
    assert visited[-6:] == ["Rules", "Packs", "Saves", "Settings", "About", "Quit"]
    assert typist.ringed == "Quit"


def test_the_arrows_go_to_the_control_that_lies_that_way():
    typist = Typist()
    typist.press("up")
    assert typist.ringed == "Quit"

    for key, label in (("up", "Saves"), ("left", "Packs"), ("down", "About"), ("down", "About")):
        typist.press(key)
        assert typist.ringed == label


def test_enter_presses_what_is_ringed_and_the_ring_waits_there_while_a_dialog_is_open():
    typist = Typist()
    typist.click("Settings")
    sound = typist.app.settings.sound

    typist.click("Sound")
    assert typist.app.settings.sound != sound
    typist.press("escape")

    assert isinstance(typist.screen, TitleScreen)
    assert typist.ringed == "Settings"


def test_the_ringed_control_shows_its_tooltip():
    typist = Typist()
    typist.press("n")
    typist.ring("Seat 1: player")
    told = typist.region("Seat 1: player").tip.text
    assert not typist.sees(told)

    typist.wait(0.6)

    assert typist.sees(told)


def test_the_ring_goes_when_the_mouse_moves():
    player = Player()
    player.press("tab")
    assert player.app.input_state.focus_ring(player.screen).region

    player.point_at((900, 300))

    assert not player.app.input_state.focus_ring(player.screen).region
    assert player.app.pointer == (900, 300)


def test_tab_leaves_a_field_for_the_next_control():
    typist = Typist()
    typist.press("n")
    typist.click("Seed")
    typist.type("42")

    typist.press("tab")

    assert typist.sees("42")
    assert typist.ringed not in (None, "Seed")


@pytest.mark.parametrize("key", ["tab", "down"])
def test_a_long_list_scrolls_so_that_no_row_is_missed(tmp_path, monkeypatch, key):
    names = [f"hunt-{n:02}.json" for n in range(30)]
    folder = tmp_path / "many"
    folder.mkdir()
    for name in names:
        (folder / name).touch()
    monkeypatch.setattr(FileDialog, "last_folder", folder)
    typist = Typist()
    typist.app.push(FileDialog(typist.app, "Open", [".json"], print))
    typist.frame()
    typist.ring(names[0])

    for name in names[1:]:
        typist.step_ring(key)
        assert typist.ringed == name
    for name in reversed(names[:-1]):
        typist.step_ring(*(("tab", SHIFT) if key == "tab" else ("up",)))
        assert typist.ringed == name


@pytest.mark.parametrize(
    "way_in", ["", "n", "n m", "n o", "o", "a", "s", "s f", "p", "p n", "r", "r o"]
)
def test_every_control_of_a_menu_is_visited(way_in):
    typist = Typist()
    for key in way_in.split():
        typist.press(key)
    typist.wait(1)

    visited, shown = lap(typist)

    assert set(visited) >= shown


def test_every_control_of_a_game_and_its_pause_menu_is_visited():
    typist = Typist(Match.new(resolve(Choices(seed=3)), [None]))
    while not typist.table.clock.round:
        typist.settle()
        typist.press("return")
    typist.settle()

    for keys in ("", "escape escape", "escape escape s"):
        for key in keys.split():
            typist.press(key)
        visited, shown = lap(typist)
        assert set(visited) >= shown
