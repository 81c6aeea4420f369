"""Every Ritual, and the two items that serve them."""

import pytest

from game.content.catalogue import shipped
from game.model.commands import CastRitual, FireCrits, Move, Switch, Target
from game.model.events import Attacked, Checked
from game.model.terms import Condition
from tests.marks import rule
from tests.name_coverage import untested
from tests.tabletop import near


def casts(table, ritual, *points, then=(), **target):
    """A new caster at (5, 5) succeeds. `then` is the Successes of the Checks that follow."""
    caster = table.add("cazador", at=(5, 5), rituals=[ritual], lost=6)
    table.next_successes(1, *then)
    table.cast(caster, ritual, *points, **target)
    return caster


def test_every_ritual_has_a_test_of_its_own():
    assert not untested(shipped().rituals, globals())


@rule("A14")
@pytest.mark.parametrize("ritual", shipped().rituals)
def test_every_ritual_is_lore_against_seven(ritual):
    use = shipped().rituals[ritual].use

    assert (use.action, use.skill, use.dt, use.on_fail) == ("cast-ritual", "lore", 7, ())


@rule("A14")
def test_a_ritual_costs_four_ticks_and_may_be_tried_until_it_succeeds_once(table):
    caster = table.add("cazador", (5, 5), rituals=["aria-of-reversal"], skills={"lore": 2}, lost=9)

    for successes, lost in (0, 9), (3, 4):
        table.next_successes(successes)
        table.cast(caster, "aria-of-reversal", on=caster)
        assert (table.last_check(), table.ticks_paid(caster)) == (("lore", 5, 7), 4)
        assert table.wounds_lost(caster) == lost
        table.end_round()

    assert "succeeded once" in table.refusal(CastRitual(caster, "aria-of-reversal", Target(caster)))


@rule("A14", "T2")
@pytest.mark.parametrize(
    ("ritual", "reach", "target"),
    [
        ("aria-of-reversal", 5, "brigand"),
        ("celestial-visage", 5, "wolf"),
        ("ferrous-hide", 5, "brigand"),
        ("serpentine-affliction", 5, "brigand"),
        ("gelid-whispers", 3, "wolf"),
        ("threads-of-light", 8, "wolf"),
        ("sanguine-mark", 8, "wolf"),
    ],
)
def test_a_ritual_on_a_model_needs_it_in_range_and_in_sight(table, ritual, reach, target):
    table.wall(box=(0, 6, 20, 7))
    caster = table.add("cazador", at=(5, 5), rituals=[ritual])
    at_limit, screened = table.add(target, at=(6 + reach, 5)), table.add(target, at=(5, 8))
    beyond = table.add(target, at=(5 + ((reach + 1.01) ** 2 - 9) ** 0.5, 2))

    assert f"reaches {reach}”" in table.refusal(CastRitual(caster, ritual, Target(beyond)))
    assert "out of sight" in table.refusal(CastRitual(caster, ritual, Target(screened)))
    table.cast(caster, ritual, on=at_limit)


@rule("A14")
@pytest.mark.parametrize(("lost", "left"), [(7, 2), (3, 0)])
def test_aria_of_reversal_heals_five_but_never_past_full(table, lost, left):
    friend = table.add("brigand", at=(9, 5), lost=lost)

    casts(table, "aria-of-reversal", on=friend)

    assert table.wounds_lost(friend) == left


@rule("A14", "N9")
def test_celestial_visage_sends_a_hostile_running_from_the_caster(table):
    wolf = table.add("wolf", at=(9, 5))

    caster = casts(table, "celestial-visage", on=wolf)

    assert (table[wolf].conditions, table[wolf].at) == ({"terrified": caster}, near((14, 5)))


@rule("A14", "T7", "T8")
def test_cosmic_rift_places_whoever_enters_beside_its_twin_and_ends_the_move(table):
    walker = table.add("brigand", at=(8, 2))
    casts(table, "cosmic-rift", (10, 2), (5, 15))

    table.move(walker, (12, 2))

    x, y = table[walker].at
    assert 0 <= ((x - 5) ** 2 + (y - 15) ** 2) ** 0.5 - 1.5 <= 1
    assert [area.circle.radius for area in table.state.areas] == [1, 1]


@rule("A14", "T8")
def test_cosmic_rift_takes_a_model_once_a_tick(table):
    walker = table.add("brigand", at=(10, 2))
    casts(table, "cosmic-rift", (10, 2), (5, 15))
    outside = table[walker].at

    table.move(walker, (5, 15))
    assert table[walker].at == (5, 15)

    table.end_round()
    table.move(walker, outside, (5, 15))
    assert table[walker].at[1] < 5


@rule("A14")
@pytest.mark.parametrize(
    ("points", "refused"),
    [([(9, 5)], "two points"), ([(9, 5), (15.51, 5)], "10”"), ([(9, 5), (10, 5)], "overlap")],
)
def test_cosmic_rift_needs_two_separate_points_in_range(table, points, refused):
    caster = table.add("cazador", at=(5, 5), rituals=["cosmic-rift"])

    assert refused in table.refusal(CastRitual(caster, "cosmic-rift", Target(points=tuple(points))))


@rule("A14", "N5")
def test_corroding_haze_tests_all_models_in_range_and_the_caster_too(table):
    friend = table.add("brigand", at=(11, 5), has=["hidden"])
    wolf, far = table.add("wolf", at=(5, 8)), table.add("wolf", at=(5, 11.01))

    caster = casts(table, "corroding-haze", then=(0, 1, 0))

    poisoned = [m for m in (friend, wolf, far, caster) if "poisoned" in table.conditions(m)]
    assert (poisoned, table.last_check()) == ([friend, caster], ("fortitude", 3, 7))


def rolls_on_a_rival_under(table, ritual, side):
    """How a blow and a shot at the target are rolled, a Round later."""
    target = table.add("vigilant", at=(9, 5), side=side)
    table.add("vigilant", at=(9, 4), side=side)
    casts(table, ritual, on=target)
    table.end_round()
    attackers = (
        table.add("brigand", (10, 5), side="green"),
        table.add("stalker", (9, 10), side="green"),
    )
    return [table.plan(each, target).check.roll for each in attackers]


@rule("A14", "K3")
def test_ferrous_hide_hampers_melee_attacks_for_the_hunt(table):
    assert rolls_on_a_rival_under(table, "ferrous-hide", "red") == ["disadvantage", "normal"]


@rule("A14", "K3")
def test_serpentine_affliction_hampers_shooting_attacks_for_the_hunt(table):
    rolls = rolls_on_a_rival_under(table, "serpentine-affliction", "red")

    assert rolls == ["normal", "disadvantage"]


@rule("A14", "K3")
def test_sanguine_mark_helps_shooting_attacks_for_the_hunt(table):
    assert rolls_on_a_rival_under(table, "sanguine-mark", "blue") == ["normal", "advantage"]


def bolt(table, ritual, ability):
    caster = table.add("cazador", at=(5, 5), rituals=[ritual])
    rival = table.add("stalker", at=(8, 5), side="blue")
    table.next_successes(1)
    table.next_roll(difficulty=2, pool=[10, 4, 3, 1, 1, 1, 1])
    table.cast(caster, ritual, on=rival)
    table.do(FireCrits((ability,)))
    return table.wounds_lost(rival), table.conditions(rival), table.ticks_paid(caster)


@rule("A14", "C1", "K4")
def test_gelid_whispers_shoots_seven_dice_and_may_freeze(table):
    assert bolt(table, "gelid-whispers", Condition.FREEZING) == (2, {"freezing"}, 4)


@rule("A14", "C1", "K4")
def test_threads_of_light_shoots_seven_dice_and_may_burn(table):
    assert bolt(table, "threads-of-light", Condition.BURNING) == (2, {"burning"}, 4)


@rule("A14", "H19")
@pytest.mark.parametrize("ritual", ["gelid-whispers", "threads-of-light"])
def test_a_kill_by_a_ritual_is_not_silent(hunt, ritual):
    deer = hunt.add("deer", at=(8, 5))

    casts(hunt, ritual, on=deer, then=[5])

    assert (hunt[deer].alive, hunt.state.crews["red"].silent_kills) == (False, 0)


@rule("A14", "K4")
def test_indomitable_edge_lets_a_readied_weapon_stun(table):
    kit = {"readied": ["spear"], "stowed": ["bow"], "rituals": ["indomitable-edge"]}
    caster, wolf = table.add("cazador", at=(5, 5), **kit), table.add("wolf", at=(6, 5))
    assert table.refusal(CastRitual(caster, "indomitable-edge", Target(weapon=1)))
    table.next_successes(1)
    table.cast(caster, "indomitable-edge", weapon=0)
    table.end_round()
    table.next_faces(10)

    table.attack(caster, wolf)
    table.do(FireCrits((Condition.STUNNED,)))

    assert table.conditions(wolf) == {"stunned"}


@rule("A14", "T3", "T8")
def test_molten_earth_burns_at_its_rim_and_is_dangerous_within(table):
    walker = table.add("brigand", at=(13.5, 8))
    caster = casts(table, "molten-earth", (13.5, 5))
    assert "costs 4.500”" in table.refusal(Move(walker, table.path(walker, (13.5, 5))))
    table.next_successes(0, 0)

    table.move(walker, (13.5, 6))

    checks = [
        (e.check.skill, e.check.dt) for e in table.events(Checked) if e.check.roller != caster
    ]
    assert checks == [("fortitude", 7), ("athletics", None)]
    assert (table.conditions(walker), table[walker].at) == (
        {"burning", "knocked-down"},
        near((13.5, 6.5)),
    )


@rule("A14", "T3", "T8")
def test_molten_earth_burns_an_adversary_but_cannot_trip_it(table):
    giant = table.add("wandering-son", at=(10, 5))

    casts(table, "molten-earth", (10, 5), then=[0])

    assert (table.last_check(), table.conditions(giant)) == (("fortitude", 6, 7), {"burning"})


@rule("A14")
def test_numbing_fog_heals_all_models_in_range_by_one_roll(table):
    others = [table.add("brigand", at=(11, 5), lost=4), table.add("wolf", at=(5, 8), lost=2)]
    far = table.add("brigand", at=(5, 11.01), lost=4)
    table.next_dice(5, 3)

    caster = casts(table, "numbing-fog")

    assert [table.wounds_lost(each) for each in (caster, *others, far)] == [3, 1, 0, 4]


@rule("F5")
@pytest.mark.parametrize(
    ("die", "damage"), [(1, (2, 5, 0, 5)), (2, (1, 5, 0, 5)), (5, (0, 5, 0, 5))]
)
def test_healing_goes_to_the_highest_location_that_is_damaged_but_not_empty(table, die, damage):
    giant = table.add("wandering-son", at=(9, 5), damage=(2, 5, 1, 5), lost=13)
    table.next_dice(5, die)

    casts(table, "numbing-fog")

    assert (table[giant].damage, table.wounds_lost(giant)) == (damage, sum(damage))


@rule("F5")
def test_a_band_that_is_healed_by_another_mends_its_highest_location(table):
    band = table.band("praetorians", (30, 5), (30, 8), (30, 11), damage=(2, 0, 2, 0, 2, 0), lost=6)
    mace = next(each for each in band if "Mace" in table[each].part)
    table.change(mace, at=(8, 5))
    table.next_dice(5, 2)

    casts(table, "numbing-fog")

    assert [table[each].damage for each in band] == [(2, 0, 2, 0, 0, 0)] * 3


@rule("A14", "C4")
def test_a_book_of_rituals_is_cast_from_only_while_readied(table):
    pages = ["numbing-fog", "aria-of-reversal"]
    vicar = table.add(
        "vicar", (5, 5), readied=[], stowed=["book-of-rituals"], inscribed=pages, lost=6
    )
    assert "must be Readied" in table.refusal(CastRitual(vicar, "numbing-fog"))
    table.do(Switch(vicar, (0,)))
    table.end_turn()
    table.next_successes(1)

    table.cast(vicar, "aria-of-reversal", on=vicar)

    assert (table.last_check(), table.wounds_lost(vicar)) == (("lore", 5, 7), 1)


@rule("A14", "C4", "N9")
@pytest.mark.parametrize(
    ("hand", "ritual", "pool", "terrified"),
    [
        ("readied", "numbing-fog", 5, True),
        ("readied", "corroding-haze", 3, False),
        ("stowed", "numbing-fog", 3, False),
    ],
)
def test_a_religious_symbol_adds_two_dice_to_one_ritual_and_failing_that_terrifies(
    table, hand, ritual, pool, terrified
):
    kit = {"readied": [], hand: ["religious-symbol"], "inscribed": ["numbing-fog"]}
    caster = table.add("cazador", at=(5, 5), rituals=["numbing-fog", "corroding-haze"], **kit)
    table.add("wandering-son", at=(30, 5))
    wolf = table.add("wolf", at=(2, 5))
    table.next_successes(0)

    table.cast(caster, ritual)

    assert table.last_check() == ("lore", pool, 7)
    assert table[caster].conditions == ({"terrified": wolf} if terrified else {})
    assert not table.events(Attacked)
