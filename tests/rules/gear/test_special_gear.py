"""Every piece of Special Gear."""

import pytest

from game.content.catalogue import shipped
from game.geometry import Circle
from game.model.commands import FireCrits, Focus, Move, Switch, Target, UseGear
from game.model.events import Checked, HerdMoved, Shortfall
from game.model.terms import Condition
from tests.marks import rule
from tests.name_coverage import untested
from tests.tabletop import EAST, SOUTH, near

THROWN = ("fire-bomb", "poison-urn", "smoke-canister")
TRAPS = ("lacerating-trap", "strangling-snare")
SKILLS = {"shooting": 1, "hunt": 2, "lore": 3}


def bearer(table, *gear, **changes):
    return table.add("cazador", at=(5, 5), gear=gear, skills=SKILLS, RES=7, **changes)


def lay(table, gear, at):
    """Somebody puts an Area down from the north."""
    x, y = at
    layer = table.add("cazador", at=(x, y - (4 if gear in THROWN else 2.5)), gear=[gear])
    table.next_successes(1)
    table.use(layer, gear, at)


def test_every_piece_of_gear_has_a_test_of_its_own():
    assert not untested(shipped().gear, globals())


@rule("A13", "C5", "C7")
@pytest.mark.parametrize(
    ("gear", "hands", "ammo", "check", "aim"),
    [
        *((each, 1, 2, ("shooting", 4, None), Target(points=((10, 5),))) for each in THROWN),
        *((each, 1, 2, ("hunt", 5, None), Target(points=((7, 5),))) for each in TRAPS),
        ("sawbones-kit", 2, 3, ("lore", 6, 5), Target(model="cazador-1")),
        ("burning-pitch", 0, 2, ("hunt", 5, None), Target(weapon=0)),
        ("poison-vial", 0, 2, ("hunt", 5, None), Target(weapon=0)),
        ("crystalline-powder", 0, 1, ("fortitude", 7, None), Target()),
        ("elysian-incense", 0, 1, ("fortitude", 7, None), Target()),
    ],
)
def test_gear_takes_three_ticks_and_spends_ammo_on_a_failure_with_no_reload(
    table, gear, hands, ammo, check, aim
):
    hunter = bearer(table, gear)
    assert table[hunter].gear[0].gear.hands == hands

    for _ in range(ammo):
        table.next_successes(0)
        if gear in THROWN:
            table.next_scatter(5, EAST)
        table.use(hunter, gear, *aim.points, on=aim.model, weapon=aim.weapon)
        assert (table.last_check(), table.ticks_paid(hunter)) == (check, 3)
        table.end_turn()

    assert "left" in table.refusal(UseGear(hunter, 0, aim))


@rule("C5", "C1", "T2")
@pytest.mark.parametrize(
    ("gear", "point", "refused"),
    [
        *((each, (8.49, 5), "nearer than 3”") for each in THROWN),
        *((each, (10.51, 5), "reaches 5”") for each in THROWN),
        *((each, (7.51, 5), "reaches 2”") for each in TRAPS),
        ("fire-bomb", (5, 10), "out of sight"),
        ("fire-bomb", (5, -0.1), "off the table"),
        ("fire-bomb", (float("nan"), 5), "off the table"),
    ],
)
def test_gear_is_aimed_at_a_point_in_sight_and_range(table, gear, point, refused):
    table.wall(box=(0, 7, 20, 8))
    hunter = bearer(table, gear)
    table.do(Switch(hunter, (), (0,)))
    table.end_turn()

    assert refused in table.refusal(UseGear(hunter, 0, Target(points=(point,))))
    assert "a point" in table.refusal(UseGear(hunter, 0))


@rule("C5", "A5", "N5")
def test_a_throw_is_an_attack_and_so_profits_from_focus_and_from_being_hidden(table):
    hunter = bearer(table, "smoke-canister")
    table.do(Switch(hunter, (), (0,)))
    table.end_turn()
    table.do(Focus(hunter))
    table.afflict(hunter, "hidden")

    table.use(hunter, "smoke-canister", (10, 5))

    assert {each.source for each in table.last(Checked).check.modifiers} == {"Focused", "Hidden"}
    assert (table.conditions(hunter), table[hunter].postures) == (set(), ())


@rule("T8")
def test_fire_bomb_burns_those_under_it_who_fail_fortitude(table):
    hunter, friend = bearer(table, "fire-bomb"), table.add("brigand", at=(10, 6.4))
    wolf, beside = table.add("wolf", at=(10, 5)), table.add("wolf", at=(11.5, 5))
    table.next_successes(1, 0, 1)

    table.use(hunter, "fire-bomb", (10, 5))

    assert [area.circle for area in table.state.areas] == [Circle((10, 5), 1)]
    assert table.last_check() == ("fortitude", 3, 7)
    assert [table.conditions(m) for m in (wolf, friend, beside)] == [{"burning"}, set(), set()]
    assert table.wounds_lost(wolf) == 0


@rule("T7", "T8")
@pytest.mark.parametrize("gear", THROWN)
def test_a_throw_that_misses_scatters_its_area(table, gear):
    table.next_successes(0)
    table.next_scatter(3, SOUTH)

    table.use(bearer(table, gear), gear, (10, 5))

    assert [area.circle.centre for area in table.state.areas] == [near((10, 8))]


@rule("T8")
def test_poison_urn_lasts_the_hunt_and_poisons_whoever_walks_in(table):
    walker = table.add("brigand", at=(8, 10))
    lay(table, "poison-urn", (10, 10))
    table.end_round()
    table.next_successes(0)

    table.move(walker, (12, 10))

    assert (table.last_check(), table.conditions(walker)) == (("fortitude", 3, 7), {"poisoned"})
    assert (table[walker].at, len(table.state.areas)) == ((12, 10), 1)


@rule("T8", "T3", "T5")
def test_smoke_canister_slows_and_gives_cover(table):
    archer, wolf = table.add("stalker", at=(7, 10)), table.add("wolf", at=(14, 10))

    lay(table, "smoke-canister", (10, 10))

    assert table.plan(archer, wolf).check.roll == "disadvantage"
    assert "costs 8.000”" in table.refusal(Move(archer, table.path(archer, (12, 10))))


@rule("T8")
@pytest.mark.parametrize(("successes", "conditions"), [(0, {"bleeding"}), (1, set())])
def test_lacerating_trap_is_sprung_by_the_first_model_in(table, successes, conditions):
    first, second = table.add("brigand", at=(8, 10)), table.add("brigand", at=(10, 13))
    lay(table, "lacerating-trap", (10, 10))
    table.next_successes(successes)

    table.move(first, (12, 10))
    table.move(second, (10, 10))

    assert (table.last(Checked).check.roller, table.last_check()) == (first, ("athletics", 4, 7))
    assert (table.conditions(first), table.state.areas) == (conditions, ())


@rule("T8", "N6")
def test_strangling_snare_fells_a_foe_on_its_way(table):
    table.add("brigand", at=(10, 9), lost=9, due=9)
    lay(table, "strangling-snare", (10, 12.5))
    wolf = table.add("wolf", at=(10, 16))
    table.next_successes(0)

    table.foe_turn(wolf)

    assert (table.last_check(), table.conditions(wolf)) == (("athletics", 4, 7), {"knocked-down"})
    assert (table[wolf].at, table.ticks_paid(wolf)) == (pytest.approx((10, 14), abs=0.01), 1)


@rule("T8", "H12")
def test_a_snare_that_fells_an_animal_interrupts_its_herds_run(hunt):
    hunt.add("deer", at=(5, 12.5))
    lay(hunt, "strangling-snare", (10, 12.5))
    hunt.next_run(5, EAST)
    hunt.next_successes(0)

    hunt.end_round()

    moved = hunt.last(HerdMoved)
    assert (round(moved.distance, 1), moved.shortfall) == (3.5, Shortfall.INTERRUPTED)


@rule("A13", "T8")
@pytest.mark.parametrize("gear", TRAPS)
def test_a_trap_that_fails_leaves_no_area(table, gear):
    table.next_successes(0)

    table.use(bearer(table, gear), gear, (7.5, 5))

    assert table.state.areas == ()


@rule("T8")
def test_a_trap_set_under_two_models_catches_one(table):
    wolves = table.add("wolf", at=(7.5, 5.2)), table.add("wolf", at=(7.5, 4))
    table.next_successes(1, 0)

    table.use(bearer(table, "strangling-snare"), "strangling-snare", (7.5, 5))

    assert [table.conditions(wolf) for wolf in wolves] == [{"knocked-down"}, set()]


@rule("A13")
@pytest.mark.parametrize(
    ("successes", "lost", "left"), [(2, 9, 7), (6, 9, 4), (4, 1, 0), (0, 9, 9)]
)
def test_sawbones_kit_heals_a_wound_a_success_up_to_five(table, successes, lost, left):
    hunter, friend = bearer(table, "sawbones-kit"), table.add("brigand", at=(7, 5), lost=lost)
    far = table.add("brigand", at=(5, 7.01), lost=1)
    table.next_successes(successes)

    table.use(hunter, "sawbones-kit", on=friend)
    table.end_turn()

    assert table.wounds_lost(friend) == left
    assert "reaches 1”" in table.refusal(UseGear(hunter, 0, Target(model=far)))


def coat_and_strike(table, gear, ability):
    hunter = bearer(table, gear, readied=["spear", "whip"])
    wolf = table.add("wolf", at=(6, 5))
    table.next_successes(1)
    table.use(hunter, gear, weapon=0)
    table.end_round()
    assert not table.plan(hunter, wolf, "whip").means.strike.crits
    table.next_faces(10)
    table.attack(hunter, wolf, "spear")
    table.do(FireCrits((ability,)))
    return table.conditions(wolf)


@rule("A13", "K4")
def test_burning_pitch_gives_one_weapon_its_ability_for_the_hunt(table):
    assert coat_and_strike(table, "burning-pitch", Condition.BURNING) == {"burning"}


@rule("A13", "K4")
def test_poison_vial_gives_one_weapon_its_ability_for_the_hunt(table):
    assert coat_and_strike(table, "poison-vial", Condition.POISONED) == {"poisoned"}


@rule("A13")
def test_crystalline_powder_heals_a_d5(table):
    hunter = bearer(table, "crystalline-powder", lost=6)
    table.next_successes(1)
    table.next_dice(5, 4)

    table.use(hunter, "crystalline-powder")

    assert table.wounds_lost(hunter) == 2


@rule("A13", "N9")
@pytest.mark.parametrize("farther", ["wandering-son", "wolf"])
def test_crystalline_powder_that_fails_terrifies_of_the_adversary_or_the_nearest(table, farther):
    hunter = bearer(table, "crystalline-powder", lost=6)
    far, wolf = table.add(farther, at=(30, 5)), table.add("wolf", at=(5, 8))
    table.next_successes(0)

    table.use(hunter, "crystalline-powder")

    assert table[hunter].conditions == {"terrified": wolf if farther == "wolf" else far}
    assert table.wounds_lost(hunter) == 6


@rule("A13", "N9")
def test_elysian_incense_ends_terror_for_the_hunt(table):
    hunter, wolf = bearer(table, "elysian-incense"), table.add("wolf", at=(5, 8))
    table.afflict(hunter, "terrified", by=wolf)
    table.next_successes(1)

    table.use(hunter, "elysian-incense")
    table.end_round()
    table.afflict(hunter, "terrified", by=wolf)

    assert table.conditions(hunter) == set()


@rule("A13", "C2")
@pytest.mark.parametrize(("die", "alive"), [(8, True), (9, False)])
def test_elysian_incense_that_fails_costs_a_d10_and_may_kill(table, die, alive):
    hunter = bearer(table, "elysian-incense", lost=3)
    table.next_successes(0)
    table.next_dice(10, die)

    table.use(hunter, "elysian-incense")

    assert (table.wounds_lost(hunter), table[hunter].alive) == (3 + die, alive)
    assert (table.state.turn is not None) == alive


@rule("F6", "T8")
@pytest.mark.parametrize(
    ("second", "start", "checks"), [(11, 8, 1), (11, 9, 0), (14, 8, 2), (10, 8, 1)]
)
def test_fires_count_as_one_only_where_they_overlap(table, second, start, checks):
    lay(table, "fire-bomb", (10, 10))
    lay(table, "fire-bomb", (second, 10.01))
    walker = table.add("strider", at=(start, 10), SPD=8)
    table.next_successes(*[1] * checks)

    table.move(walker, (16, 10))

    assert sum(each.check.roller == walker for each in table.events(Checked)) == checks


@rule("T8", "T2")
def test_a_base_that_only_touches_an_area_has_not_entered_it(table):
    walker = table.add("brigand", at=(8, 11.5))
    lay(table, "lacerating-trap", (10, 10))

    table.move(walker, (12, 11.5))

    assert len(table.state.areas) == 1


@rule("T7", "T8")
def test_being_pushed_or_placed_into_an_area_is_entering_it(table):
    lay(table, "fire-bomb", (20, 20))
    giant, pushed = table.add("wandering-son", at=(20, 25)), table.add("brigand", at=(20, 22.5))
    table.next_successes(1, 0)
    table.foe_turn(giant, "A♣")
    thrown = table.add("vicar", at=(18, 24))
    table.next_successes(1, 0)
    table.next_scatter(4, 290)

    table.foe_turn(giant, "Q♣")

    assert table[pushed].at == near((20, 20.5))
    assert table.conditions(pushed) == table.conditions(thrown) == {"burning"}


@rule("K1", "N1", "H11")
def test_an_animal_rolls_its_defence_in_a_trap_and_bleeds_after_its_run(hunt):
    deer = hunt.add("deer", at=(10, 20))
    lay(hunt, "lacerating-trap", (14, 20))
    hunt.next_run(2, EAST)
    hunt.next_successes(0)

    hunt.end_round()

    assert hunt.last_check() == ("athletics", 5, 7)
    assert (hunt[deer].at, hunt.wounds_lost(deer)) == (near((17, 20)), 1)


@rule("N2", "H15")
def test_an_animal_that_burns_to_death_leaves_a_carcass(hunt):
    hunt.add("deer", at=(10, 5))
    hunt.next_successes(1, 0)
    hunt.use(bearer(hunt, "fire-bomb"), "fire-bomb", (10, 5))

    hunt.end_round()

    assert hunt.last_check() == ("fortitude", 5, 7)
    assert [token.at for token in hunt.state.carcasses] == [(10, 5)]


@rule("N4", "H11")
def test_a_herd_runs_at_its_lowest_current_speed(hunt):
    bearer(hunt)
    hunt.add("deer", at=(10, 20), has=["freezing"])
    sound = hunt.add("deer", at=(10, 22))
    hunt.next_run(2, EAST)

    hunt.end_round()

    assert (hunt.last(HerdMoved).movement, hunt[sound].at) == (3, near((15, 22)))


@rule("L11")
def test_trophy_feather_heals_five_wounds_of_a_friend_five_inches_away(table):
    hunter, friend = bearer(table, "trophy-feather"), table.add("brigand", at=(11, 5), lost=7)
    table.next_successes(1)

    table.use(hunter, "trophy-feather", on=friend)

    assert table.wounds_lost(friend) == 2
