import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.geometry import Circle
from game.model.commands import CastRitual, Move, Switch, Target, UseGear
from game.model.effects import Resist
from game.model.table_state import Area
from game.model.terms import Condition, Skill
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table, last_command, ready_gear
from tests.ui.play_driver import PlayDriver

BURNS = Resist(Skill.FORTITUDE, 7, Condition.BURNING)


def about(point):
    return pytest.approx(point, abs=0.1)


def lay(table, *areas):
    table.state = replace(table.state, areas=areas)


@rule("C5", "T8")
def test_a_bomb_shows_whom_it_would_catch_and_where_it_may_scatter():
    table = adversary_table()
    ines = table.add("cazador", at=(8, 12), gear=["fire-bomb"])
    ready_gear(table, ines)
    table.add("brigand", at=(12, 13), due=5)
    table.add("wolf", at=(13, 11.5), due=99)
    hunter = PlayDriver.at(table)

    hunter.press("u")
    hunter.click("Fire Bomb")
    hunter.hover((12.4, 12))
    assert hunter.sees("It would catch Brigand and Wolf.")
    assert "Friend caught" in hunter.table_labels()
    hunter.press("f9")
    assert {"Friend caught", "A miss lands on one of these rings"} <= set(hunter.table_labels())
    hunter.tap((12.4, 12))

    assert last_command(hunter).on.points[0] == about((12.4, 12))


def test_an_illegal_spot_says_why_and_a_click_there_spends_nothing():
    table = adversary_table()
    ines = table.add("cazador", at=(8, 12), gear=["fire-bomb"])
    ready_gear(table, ines)
    table.wall((10, 8, 11, 16))
    hunter = PlayDriver.at(table)
    hunter.press("u")
    hunter.press("1")

    hunter.tap((12.5, 12))
    assert "That is out of sight." in hunter.table_labels()
    hunter.tap((7, 12))
    assert hunter.app.notice == "That is nearer than 3”."
    hunter.press("escape")

    assert hunter.can("Use Gear")
    assert not hunter.match.commands


@rule("C5")
def test_stowed_gear_offers_the_switch_that_readies_it():
    table = adversary_table()
    ines = table.add("cazador", at=(8, 12), gear=["fire-bomb"])
    hunter = PlayDriver.at(table)

    hunter.press("u")
    assert hunter.sees("Switch first")
    hunter.click("Fire Bomb")
    hunter.click("Hand Weapon + Fire Bomb")

    assert last_command(hunter) == Switch(ines, (0,), (0,))


def test_a_vial_is_used_on_a_weapon_from_the_list():
    table = adversary_table()
    kit = {"readied": ["hand-weapon"], "stowed": ["bow"], "gear": ["poison-vial"]}
    ines = table.add("cazador", at=(8, 12), **kit)
    hunter = PlayDriver.at(table)

    hunter.press("u")
    hunter.press("1")
    hunter.click("On the Bow")

    assert last_command(hunter) == UseGear(ines, 0, Target(weapon=1))


@rule("A14")
def test_a_ritual_at_a_model_gives_both_its_rolls_and_refuses_a_friend():
    table = adversary_table()
    ines = table.add("cazador", at=(8, 12), rituals=["threads-of-light"])
    bram = table.add("brigand", at=(8, 14))
    wolf = table.add("wolf", at=(14, 12), due=99)
    hunter = PlayDriver.at(table)
    hunter.press("k")
    hunter.press("1")

    hunter.tap(bram)
    assert hunter.app.notice == "Brigand is not Hostile."
    hunter.hover(wolf)
    assert hunter.sees("3 dice, each needing 7+")
    assert hunter.sees("7 dice, each needing 4+")
    hunter.tap(wolf)

    assert last_command(hunter) == CastRitual(ines, "threads-of-light", Target(wolf))


def test_the_rift_takes_two_points_that_do_not_overlap_and_one_can_be_taken_back():
    table = adversary_table()
    table.add("cazador", at=(8, 12), rituals=["cosmic-rift"])
    hunter = PlayDriver.at(table)
    hunter.press("k")
    hunter.press("1")

    hunter.tap((4, 8))
    hunter.press("escape")
    hunter.tap((11, 9))
    hunter.tap((12, 9))
    assert hunter.app.notice == "The two portals may not overlap."
    hunter.tap((14, 15))

    assert list(last_command(hunter).on.points) == [about((11, 9)), about((14, 15))]


def test_every_piece_of_gear_and_every_ritual_can_be_aimed():
    catalogue = shipped()
    powers = [("u", "gear", id) for id in catalogue.gear]
    for key, kind, id in powers + [("k", "rituals", id) for id in catalogue.rituals]:
        table = adversary_table()
        ines = table.add("cazador", at=(8, 12), readied=["hand-weapon"], **{kind: [id]})
        ready_gear(table, ines)
        table.add("wolf", at=(11, 12), due=99)
        hunter = PlayDriver.at(table)
        use = getattr(catalogue, kind)[id].use

        hunter.press(key)
        hunter.press("1")
        hunter.press("1")
        for side in (1, -1):
            if not hunter.match.commands:
                hunter.tap((8, 12 + side * use.rng))

        assert isinstance(hunter.match.commands[0], UseGear | CastRitual), id


@rule("T8")
def test_a_path_warns_of_the_areas_that_it_enters_and_an_area_says_what_it_does():
    table = adversary_table()
    table.add("cazador", at=(8, 12), SPD=8)
    snare = Area("Snare", Circle((10, 12), 1), hazard=BURNS, trap=True)
    lay(table, snare, Area("Rift", Circle((14, 12), 1), leads_to=(4, 4)))
    hunter = PlayDriver.at(table)

    hunter.hover((14, 12))

    assert {"Springs the Snare", "The move ends in the Rift", "Rift"} <= set(hunter.table_labels())
    assert hunter.sees("Fortitude DT 7 or Burning")


def test_a_standing_order_halts_before_a_hazard():
    table = adversary_table()
    table.add("cazador", at=(2, 4))
    lay(table, Area("Fire", Circle((9, 4), 1), hazard=BURNS))
    hunter = PlayDriver.at(table)

    hunter.tap((16, 4))
    hunter.settle()

    assert hunter.app.notice == "Cazador halts: the Fire is in the way."
    assert [type(each) for each in hunter.match.commands].count(Move) == 1
