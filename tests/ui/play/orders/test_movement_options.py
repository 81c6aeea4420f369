import pygame
import pytest

from game.geometry import point_along
from game.model.commands import Attack, Charge, DeclareMove, HoldFire, TakeShot
from game.model.decisions import PickOnward, PickShot
from game.model.events import Attacked
from game.model.terms import Talent
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table, last_command
from tests.ui.play_driver import PlayDriver


def about(inches):
    return pytest.approx(inches, abs=0.1)


@rule("M1", "M3")
def test_a_charge_shows_its_limits_and_whether_it_may_go_on():
    table = adversary_table("passing-charge")
    table.add("cazador", at=(8, 12))
    near = table.add("wolf", at=(14, 12), due=99)
    far = table.add("skulker", at=(8, 5.9), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("e")
    hunter.press("f9")
    assert {"Half Run, 4”: may go on", "Full Run, 8”"} <= set(hunter.table_labels())
    hunter.hover(near)
    assert hunter.sees("Advantage: Charge")
    assert hunter.sees("May go on 4.00”")
    assert hunter.sees("to disengage")
    hunter.hover(far)
    assert hunter.sees("it may not go on")


@rule("M1")
def test_a_charge_goes_by_its_waypoints_with_the_weapon_chosen():
    table = adversary_table("passing-charge")
    table.add("cazador", at=(8, 12), readied=["hand-weapon", "torch"])
    wolf = table.add("wolf", at=(13, 12), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("e")
    hunter.press("s")
    hunter.tap((10, 9))
    hunter.tap(wolf)

    charge = last_command(hunter)
    assert isinstance(charge, Charge)
    assert (charge.target, charge.path[1], charge.weapon) == (wolf, about((10, 9)), "torch")


@rule("M4")
def test_a_second_hostile_stops_the_ghost_where_it_stops_the_charger():
    table = adversary_table("passing-charge")
    ines = table.add("cazador", at=(8, 12), talents=[Talent.RELENTLESS])
    wolf = table.add("wolf", at=(13, 12), due=99, WND=40)
    table.add("skulker", at=(11, 17), due=99)
    hunter = PlayDriver.at(table)
    hunter.press("e")
    hunter.hover(wolf)
    assert "Would stop it" in hunter.table_labels()
    hunter.tap(wolf)
    hunter.settle()
    assert isinstance(hunter.match.decision, PickOnward)

    hunter.hover((11, 15.7))
    assert "Stopped by Skulker" in hunter.table_labels()
    ghost = hunter.prompt.planned.path[-1]
    hunter.tap((11, 15.7))

    assert hunter.table.models[ines].at == about(ghost) == (11, 15)


@pytest.fixture
def archer_on_the_move():
    """The Move runs south, into range and sight of the Wolf, and then behind some gorse."""
    table = adversary_table("moving-fire")
    table.add("stalker", at=(8, 6), SPD=8)
    table.add("wolf", at=(16, 12), due=99, WND=40)
    table.wall((10, 8, 12, 10))
    table.terrain("obscuring", box=(11, 12.6, 13, 14), name="Gorse")
    hunter = PlayDriver.at(table)
    hunter.click("Shoot on the move")
    hunter.tap((8, 14))
    return hunter


@rule("M5", "M6")
def test_the_odds_follow_the_marker_and_the_shot_is_taken_where_it_is_left(archer_on_the_move):
    hunter = archer_on_the_move
    assert hunter.sees("the best point")
    assert hunter.sees("Disadvantage: Moving")
    start, view = hunter.prompt.step.marker, hunter.screen.renderer.camera.centre

    hunter.drag(hunter.pixel(point_along(start.path, start.inches)), hunter.pixel((8.3, 13.5)))
    assert hunter.sees("Cover (Gorse)")
    assert hunter.screen.renderer.camera.centre == view
    hunter.press("return")

    assert last_command(hunter).errands[0].inches == about(7.5)
    assert any(isinstance(event, Attacked) for event in hunter.match.events)


@rule("M5")
def test_the_marker_keeps_to_where_there_is_a_shot(archer_on_the_move):
    hunter = archer_on_the_move

    hunter.tap((8, 6.8))
    hunter.press(pygame.K_COMMA)
    earliest = hunter.prompt.step.marker.inches
    hunter.press(pygame.K_PERIOD)
    hunter.press("return")

    assert earliest > 2
    assert last_command(hunter).errands[0].inches == pytest.approx(earliest + 0.25)


@rule("M6")
def test_a_standing_shot_warns_that_it_gives_up_the_move_and_offers_to_keep_it():
    table = adversary_table("moving-fire")
    table.add("stalker", at=(8, 12))
    wolf = table.add("wolf", at=(16, 12), due=99, WND=40, DEF=5)
    hunter = PlayDriver.at(table)
    assert hunter.can("Shoot, then Move")

    hunter.tap(wolf)
    assert hunter.sees("A standing shot gives up the Move.")
    assert hunter.sees("84% to hit")
    hunter.point_at("Bow: shoot, then Move")
    assert hunter.sees("74% to hit")
    hunter.click("Bow: shoot, then Move")
    hunter.settle()

    assert [type(each) for each in hunter.match.commands] == [DeclareMove, Attack]
    assert hunter.sees("Free Move: ready")


@pytest.fixture
def dash(table):
    """Red is about to run past a gap between two walls, which Blue's archer watches."""
    table.scenario("herd-hunt")
    table.option("snap-shot")
    table.crew("blue", livery=1)
    table.add("cazador", at=(8, 8), SPD=8)
    table.add("stalker", at=(15, 12), side="blue", talents=["fast-shot"], due=3)
    table.add("deer", at=(30, 30))
    table.wall((10, 7, 11, 11.4))
    table.wall((10, 11.6, 11, 17))
    return PlayDriver.at(table)


@rule("M7")
def test_a_mover_sees_beforehand_where_it_is_exposed(dash):
    dash.hover((8, 9))
    assert "Exposed to Stalker" not in dash.table_labels()

    dash.hover((8, 15))
    assert "Exposed to Stalker" in dash.table_labels()


@rule("M8")
def test_the_watching_crew_is_asked_by_name_and_may_hold_fire(dash):
    dash.tap((8, 15))
    dash.settle()
    assert dash.sees("Blue: Snap Shot?")
    assert dash.sees("the best point")

    dash.click("Hold Fire")

    assert last_command(dash) == HoldFire()


@rule("M8")
def test_a_running_herd_offers_each_animal(table):
    table.option("snap-shot")
    table.set_clock(1, 5)
    table.add("stalker", at=(12, 18), talents=["fast-shot"])
    herd = {table.add("deer", at=(18, 17)), table.add("deer", at=(18, 19))}
    hunter = PlayDriver.at(table)
    while not isinstance(hunter.match.decision, PickShot):
        hunter.press("space")
        hunter.settle()
    best, other = hunter.match.decision.openings
    assert not hunter.screen.renderer.camera.shows((35, 1))  # It has closed in on the shooter.

    hunter.tap(other.mover)
    hunter.press("return")

    assert {best.mover, other.mover} == herd
    assert last_command(hunter) == TakeShot(other.mover, other.best)
