from math import dist

import pygame
import pytest

from game.host.auto_answers import StandingOrder
from game.model.commands import Focus
from game.model.events import HerdMoved
from game.render.playback.event_animations import animate_event
from game.ui.play.orders import order_buttons
from game.ui.sandbox.screen import SandboxScreen
from tests.marks import rule
from tests.ui.play_driver import PlayDriver


def test_sight_opens_a_copy_and_the_game_is_unchanged_on_return(table):
    table.add("cazador", at=(10, 10))
    table.add("deer", at=(16, 10))
    hunter = PlayDriver.at(table)
    game, x_y = hunter.match.game, hunter.pixel((10, 10))

    hunter.click("Sight")
    assert isinstance(hunter.screen, SandboxScreen)
    x, y = hunter.screen.view.renderer.camera.to_screen((10, 10))
    hunter.drag((x, y), (x + 60, y + 60))
    hunter.click("Back")

    assert hunter.playing
    assert hunter.match.game == game
    assert hunter.pixel((10, 10)) == x_y
    hunter.press("t")
    assert isinstance(hunter.screen, SandboxScreen)


def test_a_foe_out_of_view_has_a_sign_that_leads_to_it(table):
    table.add("cazador", at=(5, 5))
    table.add("wolf", at=(34, 34), due=99)
    hunter = PlayDriver.at(table)
    camera = hunter.screen.renderer.camera
    assert not camera.shows((34, 34))

    hunter.click("Find Wolf")
    hunter.wait(1.2, step=0.6)

    assert camera.shows((34, 34))
    assert "Find Wolf" not in hunter.labels


def test_the_log_takes_the_room_that_the_forecast_leaves(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    hunter.screen.side_panel.shows_routine = True
    for step in range(1, 9):
        hunter.tap((10 + step, 10))
        hunter.settle()

    assert hunter.words.count("Cazador moves") == 8


def test_a_model_at_the_foot_of_the_view_is_clear_of_the_hint(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    view = hunter.screen.renderer.camera.viewport

    assert hunter.sees("Click to move")
    assert hunter.app.ui.region_at((view.centerx, view.bottom + 10))
    assert not any(region.rect.colliderect(view) for region in hunter.app.ui.regions)


@pytest.mark.full_graphics
def test_a_part_that_is_not_redrawn_looks_as_if_it_were(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    side = pygame.Rect(920, 0, 360, 720)
    before = pygame.image.tobytes(hunter.app.surface.subsurface(side), "RGB")

    hunter.point_at("Defend")
    hunter.point_at("Ruler")
    hunter.point_at((300, 710))
    hunter.frame()

    assert pygame.image.tobytes(hunter.app.surface.subsurface(side), "RGB") == before


def test_an_order_with_no_control_still_has_a_button(table, monkeypatch):
    monkeypatch.delitem(order_buttons.CONTROLS, Focus)
    ines = table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.click("More…")
    hunter.click("Focus")

    assert hunter.match.commands == [Focus(ines)]


def test_a_target_in_range_but_out_of_sight_can_be_gone_after(table):
    sol = table.add("stalker", at=(10, 10))
    deer = table.add("deer", at=(17, 10))
    table.terrain("blocking", "impassable", box=(12, 4, 13, 16))
    hunter = PlayDriver.at(table)

    hunter.tap(deer)

    x, y = hunter.table.models[sol].at
    assert dist((10, 10), (x, y)) == pytest.approx(4, abs=0.01), "its whole Move"
    assert x > 10
    assert abs(y - 10) > 3, "toward an end of the wall"
    assert hunter.match.auto_answers.orders[sol].quarry == deer


def test_the_pointer_on_a_due_friend_offers_to_pick_it(table):
    table.add("cazador", at=(10, 10))
    bram = table.add("brigand", at=(12, 10))
    hunter = PlayDriver.at(table)

    hunter.hover(bram)

    assert hunter.sees("Click to give Brigand the Turn.")
    assert "Brigand" in hunter.table_labels()


@pytest.mark.parametrize(("load", "moves"), [(0, False), (1, True)])
def test_a_click_on_a_marching_mule_halts_it_and_brings_it_any_load(table, load, moves):
    ines = table.add("cazador", at=(10, 10), load=load)
    mule = table.add("mule", at=(18, 10), due=3)
    hunter = PlayDriver.at(table)
    hunter.match.auto_answers.orders[mule] = StandingOrder(((30, 10),))

    hunter.hover(mule)
    assert hunter.sees("Click to take over") is not moves
    hunter.tap(mule)

    assert mule not in hunter.match.auto_answers.orders
    # With a load she goes her whole Speed of 4 toward it.
    assert hunter.table.models[ines].at == pytest.approx((14 if moves else 10, 10), abs=0.01)


@rule("H11", "H12")
@pytest.mark.parametrize(("ran", "words"), [(9, "Ran 9”"), (3.24, "Ran only 3.2” of 9”")])
def test_a_herd_says_how_far_it_really_ran(table, ran, words):
    deer = table.add("deer", at=(10, 10))
    herd = table.state.models[deer].herd

    (word,) = animate_event(HerdMoved(herd, 4, 5, ran), table.state).animations

    assert word.text == words
