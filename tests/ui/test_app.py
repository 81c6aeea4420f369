"""The window's shell, tried on a screen with one of each kind of control."""

import pygame
import pytest
from pygame import Rect

from game.model.errors import BadInputError
from game.ui.menus.about import AboutScreen
from game.ui.screen import Screen
from game.ui.widgets.context import Tip
from game.ui.widgets.text_field import TextField
from game.ui.widgets.tooltips import tip
from tests.ui.driver import RIGHT, AppDriver

GROUND = (200, 200, 200)


class StubSandboxScreen(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.arrows, self.draws, self.closed, self.heard = 1, 0, False, []
        self.name = TextField("Name", "Ines", max_length=30)

    def handle(self, event):
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            self.heard.append(event)

    def draw(self, ui):
        self.draws += 1
        ui.surface.fill(GROUND)
        shoot = self.shoot if self.arrows else None
        why = Tip("Shoot", "Loose an arrow." if self.arrows else "Reload first.", "C7")
        corner = Rect(0, 0, 120, 40).move_to(bottomright=ui.rect.bottomright)
        ui.button(corner, "Shoot", shoot, key=pygame.K_s, tip=why)
        ui.button(Rect(300, 300, 120, 40), "Open", self.open)
        ui.region(Rect(300, 400, 120, 40), "Term", tip=tip("Wounds"))
        self.name.draw(ui, Rect(300, 500, 400, 40))

    def shoot(self):
        self.arrows -= 1

    def open(self):
        raise BadInputError("vale.tmx", "there is no such file")

    def close(self):
        self.closed = True


@pytest.fixture
def player():
    player = AppDriver()
    player.app.show(StubSandboxScreen(player.app))
    player.frame()
    return player


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (3840, 2160), (1300, 1400)])
def test_a_button_is_where_it_is_drawn_at_any_size(player, size):
    player.resize(size)
    player.click_at((size[0] - 20, size[1] - 20))

    assert player.screen.arrows == 0
    assert player.screen.heard == []


def test_the_interface_never_grows_past_the_window(player):
    player.app.settings.ui_scale = 3
    player.resize((1600, 1200))

    assert player.app.ui.rect.size == (1280, 960)


def test_input_that_no_spot_takes_goes_to_the_screen(player):
    player.click_at((50, 50))
    player.click_at(player.region("Shoot").rect.center, RIGHT)
    player.press("x")

    assert len(player.screen.heard) == 3
    assert player.screen.arrows == 1


@pytest.mark.parametrize("mod", [pygame.KMOD_LCTRL, pygame.KMOD_RALT])
def test_a_chord_is_not_a_hotkey(player, mod):
    player.press("s", mod)
    assert player.screen.arrows == 1

    player.press("s", pygame.KMOD_CAPS | pygame.KMOD_NUM)
    assert player.screen.arrows == 0


def test_a_second_press_in_one_frame_meets_the_redrawn_button(player):
    press = pygame.Event(pygame.KEYDOWN, key=pygame.K_s, mod=0)

    player.frame(press, press)
    player.frame()

    assert player.screen.arrows == 0
    assert player.app.notice == "Reload first."


def test_a_disabled_button_says_why_for_a_few_seconds(player):
    player.screen.arrows = 0
    player.click("Shoot")
    player.point_at((50, 50))

    player.wait(2)
    assert player.sees("Reload first.")
    player.wait(2)
    assert not player.sees("Reload first.")


def test_clicking_a_term_is_not_a_refusal(player):
    player.click("Term")

    assert player.app.notice == ""


def test_bad_input_met_by_a_callback_is_a_toast(player):
    player.click("Open")

    assert player.sees("vale.tmx: there is no such file")


def test_a_tip_waits_for_the_pointer_to_rest_and_gives_its_rule(player):
    player.point_at("Shoot")
    assert not player.sees("Loose an arrow.")

    player.wait(0.5)
    assert player.sees("Loose an arrow.")
    assert player.sees("C7")

    player.frame(pygame.Event(pygame.WINDOWLEAVE))
    assert not player.sees("Loose an arrow.")


def test_a_tip_in_the_corner_stays_on_screen_and_off_its_button(player):
    button = player.region("Shoot").rect
    player.point_at((1275, 715))
    player.wait(0.5)

    player.app.surface.fill(GROUND, button)
    drawn = pygame.mask.from_threshold(player.app.surface, GROUND, (1, 1, 1))
    drawn.invert()
    tooltip = max(drawn.get_bounding_rects(), key=lambda rect: rect.right)
    assert tooltip.left > 1000
    assert tooltip.right < 1280
    assert tooltip.bottom < button.top


def test_a_word_that_is_not_in_the_glossary_has_no_tip():
    assert tip("Wounds").title == "Wounds"
    assert tip("marmalade") is None


def test_the_screen_under_a_dialog_is_dimmed_drawn_once_and_deaf(player):
    below, shoot = player.screen, player.region("Shoot").rect.center
    player.app.push(AboutScreen(player.app))
    player.frame()
    draws = below.draws

    player.click_at(shoot)
    player.press("s")
    assert (below.draws, below.arrows) == (draws, 1)
    assert 0 < player.app.surface.get_at((5, 5)).r < GROUND[0] * 0.6

    player.resize((1600, 900))
    assert below.draws == draws + 1

    player.press("escape")
    assert player.screen is below


def test_closing_the_window_closes_every_screen(player):
    below = player.screen
    player.app.push(AboutScreen(player.app))
    player.frame()

    player.close_window()

    assert player.app.screens == []
    assert below.closed


def test_f11_switches_full_screen(player):
    player.press("f11")
    assert player.app.settings.fullscreen
    player.press("f11")
    assert not player.app.settings.fullscreen


def test_typing_replaces_a_field_and_presses_no_hotkey(player):
    player.click("Name")
    player.type("solo")
    player.press("backspace")
    player.press("return")

    assert player.screen.name.text == "sol"
    assert (player.screen.arrows, player.screen.heard) == (1, [])
    assert pygame.key.get_repeat() == (0, 0)

    player.press("s")
    assert player.screen.arrows == 0


@pytest.mark.parametrize("text", ["<img src=a>&amp;", "pygame-gui.OK", "Zoë %{x}"])
def test_what_is_typed_stays_text(player, text):
    player.screen.name.text = text
    player.click("Name")
    player.resize((1920, 1080))
    player.press("end")
    player.type("!")

    assert player.sees(text + "!")


def test_a_click_elsewhere_leaves_the_field_and_still_counts(player):
    player.click("Name")
    player.click("Shoot")
    player.type("x")

    assert (player.screen.arrows, player.screen.name.text) == (0, "Ines")
