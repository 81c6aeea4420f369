"""Other keyboard layouts, a Mac laptop's keys, the wheel and the trackpad."""

# ruff: noqa: RUF001

import subprocess
import sys

import pygame
import pytest

from game.ui import keyboard
from game.ui.keyboard import Keymap
from game.ui.rulebook.screen import RulebookScreen
from tests.tabletop import Tabletop
from tests.ui.driver import AppDriver
from tests.ui.play_driver import PlayDriver
from tests.ui.sandbox.sandbox_driver import SandboxDriver

CTRL, CMD, ALT = pygame.KMOD_LCTRL, pygame.KMOD_LGUI, pygame.KMOD_LALT


def hunting():
    tabletop = Tabletop()
    tabletop.scenario("wild-hunt", adversary=None)
    tabletop.crew("red", camp=(3, 3))
    ines = tabletop.add("cazador", at=(10, 10))
    return PlayDriver.at(tabletop), ines


def translated(key, scancode=0, mod=0):
    [press] = Keymap().translate(
        [pygame.Event(pygame.KEYDOWN, key=key, scancode=scancode, mod=mod)]
    )
    return press.key, press.mod


@pytest.mark.parametrize(
    ("layout", "marked", "position", "hotkey"),
    [
        ("Russian", "я", "Z", "z"),
        ("Russian", "ю", "PERIOD", "."),
        ("Russian", "х", "LEFTBRACKET", "["),
        ("Greek", ";", "Q", "q"),
        ("Hebrew", "/", "Q", "q"),
        ("German", "z", "Y", "z"),
        ("German", "+", "RIGHTBRACKET", "+"),
        ("German", "-", "SLASH", "-"),
        ("French", "a", "Q", "a"),
        ("French", "m", "SEMICOLON", "m"),
        ("French", "é", "2", "2"),
        ("French", "-", "6", "6"),
        ("French", ",", "M", ","),
        ("French", ";", "COMMA", "."),
        ("French", ")", "MINUS", "-"),
        ("Caps Lock as Esc", "\x1b", "CAPSLOCK", "\x1b"),
    ],
)
def test_a_hotkey_goes_by_its_mark_or_else_its_position(layout, marked, position, hotkey):
    assert translated(ord(marked), getattr(pygame, f"KSCAN_{position}")) == (ord(hotkey), 0)


@pytest.mark.parametrize("mod", [CTRL, CMD])
@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 6, 7, 8, 10])
def test_each_function_key_has_a_shortcut(number, mod):
    assert translated(ord(str(number)[-1]), mod=mod) == (getattr(pygame, f"K_F{number}"), 0)


def test_the_keypads_enter_is_enter():
    assert translated(pygame.K_KP_ENTER) == (pygame.K_RETURN, 0)
    assert translated(pygame.K_KP_ENTER, mod=ALT) == (pygame.K_F11, 0)


def test_altgr_and_a_digit_is_no_shortcut():
    altgr = CTRL | pygame.KMOD_RALT

    assert translated(pygame.K_8, pygame.KSCAN_8, altgr) == (pygame.K_8, altgr)


def test_the_shortcuts_open_the_rulebook_and_fill_the_screen():
    player = AppDriver()

    player.press("return", ALT)
    player.press("1", CMD)

    assert player.app.settings.fullscreen
    assert isinstance(player.screen, RulebookScreen)
    assert not player.screen.search_box.query


def test_a_move_is_undone_on_a_russian_layout():
    hunter, ines = hunting()
    hunter.tap((13, 10))
    hunter.settle()
    assert hunter.table.models[ines].at == pytest.approx((13, 10), abs=0.1)

    hunter.press(ord("я"), CTRL, scancode=pygame.KSCAN_Z)

    assert hunter.table.models[ines].at == (10, 10)


def test_a_chord_types_nothing_but_altgr_does():
    player = AppDriver()
    player.press("f1")

    player.press(ord("ф"), CTRL, character="ф", scancode=pygame.KSCAN_A)
    player.press("q", CTRL | pygame.KMOD_RALT, character="@")

    assert player.screen.search_box.query == "@"


def test_a_mac_is_shown_the_keys_that_it_has():
    script = (
        "import sys, pygame; sys.platform = 'darwin'; from game.ui.keyboard import *;"
        "print(key_name(pygame.K_F1), key_name(pygame.K_F11), key_name(pygame.K_HOME))"
    )

    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout

    assert said.splitlines()[-1] == "Cmd+1 Option+Enter Fn+Left"


def test_cmd_and_an_arrow_is_the_fine_nudge():
    player = SandboxDriver()
    player.tap("Archer")

    player.press("left", CMD)

    assert player.model("Archer").at == (10.99, 13)


@pytest.mark.parametrize("panned", [False, True])
@pytest.mark.parametrize("other", [pygame.BUTTON_WHEELUP, pygame.BUTTON_WHEELDOWN, 6])
def test_no_other_button_ends_a_pan_or_makes_it_a_move(other, panned):
    hunter, ines = hunting()
    x, y = start = tuple(map(round, hunter.pixel((13, 10))))
    camera = hunter.screen.renderer.camera
    hunter.point_at(start)
    hunter.frame(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=start, button=pygame.BUTTON_LEFT))
    hunter.point_at((x + 20 * panned, y), held=pygame.BUTTON_LEFT)

    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        hunter.frame(pygame.Event(kind, pos=hunter.pointer, button=other))
    centre = camera.centre
    hunter.point_at((x - 60, y), held=pygame.BUTTON_LEFT)
    hunter.frame(pygame.Event(pygame.MOUSEBUTTONUP, pos=hunter.pointer, button=pygame.BUTTON_LEFT))

    assert hunter.table.models[ines].at == (10, 10)
    dragged = (60 + 20 * panned) / camera.scale
    assert camera.centre == pytest.approx((centre[0] + dragged, centre[1]), abs=0.05)


def test_a_trackpad_scrolls_the_rulebook_as_far_as_a_wheel():
    def scrolled(last_step):
        """SDL adds a trackpad's small steps up to `y`; `precise_y` is only the last of them."""
        player = AppDriver()
        player.app.settings.reduced_motion = True
        player.app.navigator.rules("T4")
        player.frame()
        before = player.screen.page.extent[0].start
        player.frame(pygame.Event(pygame.MOUSEWHEEL, x=0, y=1, precise_y=last_step))
        return before - player.screen.page.extent[0].start

    assert scrolled(0.1) == scrolled(1.0) > 0


def test_a_tooltip_gives_both_forms_of_its_key():
    hunter, _ = hunting()

    hunter.point_at("Hint")
    hunter.wait(0.6)

    assert hunter.sees(f"Key: F3 or {keyboard.CONTROL_NAME}+3")


def test_a_small_window_holds_the_whole_screen():
    player = AppDriver(size=(1024, 576))

    assert player.app.ui.rect.size == (1280, 720)
    player.click("Settings")
    assert player.can("Back")
