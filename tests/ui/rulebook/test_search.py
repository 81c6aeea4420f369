"""A player types in the rulebook's search box."""

import pygame

from tests.ui.driver import AppDriver


def test_ctrl_a_selects_the_query_for_the_next_edit_to_replace():
    player = AppDriver()
    player.press("f1")
    player.type("herd")

    player.press("a", pygame.KMOD_LCTRL)
    assert player.screen.search_box.query == "herd"
    player.type("t4")
    assert player.screen.search_box.query == "t4"

    player.press("a", pygame.KMOD_LCTRL)
    player.press("backspace")
    assert player.screen.search_box.query == ""
