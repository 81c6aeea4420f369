import pygame

from game.geometry import Line
from tests.content.test_universal_vtt import CRYPT, SOLID
from tests.marks import rule
from tests.ui.driver import AppDriver


@rule("T7", "T9")
def test_a_click_shuts_a_doorway_and_two_mark_an_exit(player):
    player.drop(CRYPT)
    player.press("home")
    for _ in range(30):
        player.frame()
    player.click("Doors and Exits")
    player.tap((19, 15))
    assert set(player.piece("Doorway 2").kinds) == SOLID
    player.tap((19, 15))
    assert not player.piece("Doorway 2").kinds
    player.tap((0.2, 14), (0.2, 16))
    (stretch,) = player.table.terrain.exits
    assert stretch == Line(tuple((0, y) for _, y in stretch.points))
    player.tap((0.1, 15))
    assert not player.table.terrain.exits


def test_set_up_offers_to_widen_the_doors():
    player = AppDriver()
    player.click("New Hunt")
    player.click("Adversary Hunt")
    player.frame(pygame.Event(pygame.DROPFILE, file=str(CRYPT)))
    player.click("Use this map")
    player.click("Widen doors: 2” a square")
    assert player.sees("96” × 60”")
