import pygame
import pytest

from game.model.commands import Move
from game.model.terms import Condition
from tests.marks import rule
from tests.tabletop import near
from tests.ui.play_driver import PlayDriver


def about(point):
    """Within a pixel or two."""
    return pytest.approx(point, abs=0.1)


@rule("A1")
def test_the_ghost_reads_its_cost_and_a_click_moves_there(table):
    ines = table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.hover((13, 10))
    assert hunter.prompt.step.planned.label.endswith("” of 4")
    assert float(hunter.prompt.step.planned.label[:4]) == about(3)

    hunter.tap((13, 10))
    assert hunter.table.models[ines].at == about((13, 10))


@rule("A1")
def test_the_ghost_stops_at_the_limit(table):
    ines = table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.tap((14.7, 10))

    assert hunter.table.models[ines].at == about((14, 10))
    assert not hunter.match.auto_answers.orders


@rule("T2")
def test_the_ghost_snaps_to_a_weapons_range(table):
    sol = table.add("stalker", at=(10, 10))
    deer = table.add("deer", at=(22, 10))
    hunter = PlayDriver.at(table)

    hunter.tap((12.9, 10))

    models = hunter.table.models
    assert pygame.Vector2(models[sol].at).distance_to(models[deer].at) - 1 == near(8)


@rule("T6")
def test_a_waypoint_bends_the_path(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.tap((10, 12), mod=pygame.KMOD_SHIFT)
    hunter.tap((11.5, 12))

    start, bend, end = hunter.match.commands[-1].path
    assert (start, bend, end) == ((10, 10), about((10, 12)), about((11.5, 12)))


def test_a_standing_order_arrives_on_the_tick_that_it_promised_with_the_action_in_hand(table):
    ines = table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)

    hunter.hover((21, 10))
    assert hunter.prompt.step.planned.detail == "Standing order: arrives on Tick 3"
    hunter.tap((21, 10))
    hunter.settle()

    assert hunter.table.models[ines].at == about((21, 10))
    assert hunter.table.clock.now == 3
    assert hunter.sees("Action: ready")


def test_a_standing_order_goes_round_friends_who_would_cut_its_first_move_short(table):
    ines = table.add("cazador", at=(10, 10))
    for x in (13, 14):
        table.add("brigand", at=(x, 10), due=99)
    hunter = PlayDriver.at(table)

    hunter.hover((17, 10))
    assert hunter.prompt.step.planned.detail == "Standing order: arrives on Tick 2"
    hunter.tap((17, 10))
    hunter.settle()

    assert hunter.table.models[ines].at == about((17, 10))
    assert hunter.table.clock.now == 2


def test_a_chase_that_falls_just_short_keeps_the_action_for_the_attack(table):
    ines = table.add("cazador", at=(10, 10), readied=["hand-weapon"])
    deer = table.add("deer", at=(16.02, 10))
    table.move(ines, (14, 10))
    hunter = PlayDriver.at(table)

    hunter.hover(deer)
    assert hunter.prompt.step.planned.detail == "Pass, then a free Move: arrives on Tick 2"
    hunter.tap(deer)
    hunter.settle()

    assert hunter.table.models[ines].at == near((14.02, 10))
    assert hunter.table.clock.now == 2
    assert hunter.prompt.step.planned.plan.target.id == deer


@rule("N9")
@pytest.mark.parametrize("clicked", ["wolf-1", (14, 10)])
def test_a_click_that_terror_forbids_says_so(table, clicked):
    wolf = table.add("wolf", at=(17, 10), due=99)
    table.add("duelist", at=(10, 10), name="Ines", conditions={Condition.TERRIFIED: wolf})
    hunter = PlayDriver.at(table)

    hunter.hover(clicked)
    aim = hunter.prompt.step.planned

    assert (aim.refusal.brief if aim.refusal else aim.detail).startswith("Terrified")


def test_a_standing_order_ends_when_a_foe_comes_near(table):
    ines = table.add("cazador", at=(5, 10))
    table.add("wolf", at=(21, 14), due=99)
    hunter = PlayDriver.at(table)

    hunter.tap((30, 10))
    hunter.settle()

    assert hunter.table.models[ines].at == about((13, 10))
    assert "Wolf is near" in hunter.app.notice


def test_the_player_steps_in_on_a_standing_order_by_clicking_the_model(table):
    ines = table.add("cazador", at=(5, 10))
    table.add("brigand", at=(5, 20), due=2)
    hunter = PlayDriver.at(table)
    hunter.tap((25, 10))
    hunter.settle()

    hunter.tap(ines)

    assert not hunter.match.auto_answers.orders
    assert hunter.prompt.subject.id == ines


@rule("H16")
def test_a_load_is_banked_on_the_way_past_the_camp(table):
    ines = table.add("cazador", at=(4, 5), load=2)
    hunter = PlayDriver.at(table)

    hunter.tap((4, 3.5), mod=pygame.KMOD_SHIFT)
    hunter.press("g")
    hunter.click("Bank 2 at the waypoint")
    hunter.tap((6, 3.5))

    assert isinstance(hunter.match.commands[-1], Move)
    assert hunter.table.crews["red"].banked == 2
    assert hunter.table.models[ines].due == 2


def test_dragging_pans_and_moves_nobody(table):
    table.add("cazador", at=(10, 10))
    hunter = PlayDriver.at(table)
    before, (x, y) = hunter.screen.renderer.camera.centre, hunter.pixel((12, 10))

    hunter.drag((x, y), (x + 80, y))

    assert hunter.screen.renderer.camera.centre[0] < before[0]
    assert not hunter.match.commands


def test_a_model_told_to_wait_is_not_asked_again_until_the_next_round(table):
    bram = table.add("brigand", at=(10, 10))
    table.add("cazador", at=(12, 10), due=9)
    table.add("deer", at=(20, 20))
    hunter = PlayDriver.at(table)

    hunter.press("w")
    hunter.settle()

    assert (hunter.prompt.subject.id, hunter.table.clock.now) == (bram, 6)
    assert not hunter.match.auto_answers.orders
