"""Where two rules meet."""

import pytest

from game.model.commands import FireCrits, Hide, Parry, SpotWeakness
from game.model.events import Attacked, ConditionGained, Died, StepTaken
from game.model.terms import Condition
from tests.marks import rule
from tests.tabletop import EAST, near


@rule("C2", "F5")
def test_an_attacker_may_die_of_its_own_attack_and_the_constructs_last_wound_still_bursts(table):
    table.scenario("adversary")
    hunter = table.add("cazador", at=(12, 10), lost=11)
    construct = table.add("construct", at=(10, 10), damage=(5, 5, 5, 5, 4), lost=24)
    table.next_successes(3, 1)

    table.attack(hunter, construct)
    table.start_clock()

    assert [each.model for each in table.events(Died)] == [hunter, construct]
    assert (table.state.turn, table.state.outcome) == (None, "draw")


@rule("A7", "F6")
def test_a_foe_killed_by_a_counter_blow_strikes_no_more_of_its_sweep(table):
    giant = table.add("wandering-son", at=(10, 10), damage=(5, 5, 5, 4), lost=19)
    hunter, friend = table.add("cazador", at=(12, 10)), table.add("brigand", at=(8, 10))
    table.next_successes(1, 3, 1)
    table.do(Parry(hunter, giant))

    table.foe_turn(giant, "A♠")

    assert [attack.attacker for attack in table.events(Attacked)] == [giant, hunter]
    assert (table[giant].alive, table.wounds_lost(friend), table.state.turn) == (False, 0, None)


@rule("A7", "F6")
def test_a_praetorian_that_is_put_out_before_its_share_of_the_card_does_not_play(table):
    band = table.band(
        "praetorians", (10, 10), (20, 10), (10, 14), damage=(5, 4, 0, 0, 0, 0), lost=9
    )
    hunter = table.add("cazador", at=(11, 10))
    table.add("brigand", at=(10, 15))
    table.next_successes(1, 1, 1)
    table.do(Parry(hunter, band[0]))
    table.next_cards("J♣ 4♠")

    table.foe_turn(band[0])

    assert [attack.attacker for attack in table.events(Attacked)] == [band[0], hunter]
    assert [table.ticks_paid(each) for each in band[:2]] == [3, 3]


@rule("N1", "T8")
def test_a_foe_cut_by_a_trap_dies_at_the_end_of_that_move_and_never_strikes(table):
    hunter = table.add("cazador", at=(5, 5), gear=["lacerating-trap"])
    wolf = table.add("wolf", at=(10, 5), lost=3)
    table.next_successes(1, 0)
    table.use(hunter, "lacerating-trap", (7.5, 5))

    table.foe_turn(wolf)

    assert (table[wolf].alive, table.events(Attacked), table.state.turn) == (False, [], None)


@rule("K4", "N7")
def test_poison_from_a_critical_and_from_the_same_hit_is_gained_once(table):
    wurm = table.add("wurm", at=(10, 10))
    table.foe_turn(wurm, "A♥")
    hunter = table.add("cazador", at=(13, 10))
    table.next_faces(10)

    table.foe_turn(wurm, "K♥")
    table.end_round()

    assert (len(table.events(ConditionGained)), table.wounds_lost(hunter)) == (1, 2)


@rule("R4", "A8", "N5")
def test_a_spotted_weakness_and_being_hidden_end_with_the_same_round(table):
    table.terrain("obscuring", box=(0, 0, 4, 4))
    hunter, wolf = table.add("cazador", at=(5, 3)), table.add("wolf", at=(9, 3))
    table.next_successes(1, 1)
    table.do(SpotWeakness(hunter, wolf))
    table.end_turn()
    table.do(Hide(hunter))

    table.end_round()

    assert (table.conditions(hunter), table[wolf].marks) == (set(), ())


@rule("R4", "N2", "N7")
def test_whoever_burns_to_death_is_not_killed_again_by_poison(table):
    table.add("wolf", at=(9, 3), has=["burning", "poisoned"])

    table.end_round()

    assert len(table.events(Died)) == 1


@rule("C4", "C10")
def test_a_stowed_weapon_gives_neither_its_ability_nor_its_coat(table):
    kit = {"readied": ["spear"], "stowed": ["torch"], "gear": ["poison-vial"]}
    hunter, wolf = table.add("cazador", at=(5, 5), **kit), table.add("wolf", at=(6, 5))
    table.next_successes(1)
    table.use(hunter, "poison-vial", weapon=1)
    table.end_turn()
    table.next_faces(10, 10)

    table.attack(hunter, wolf)

    assert (table.wounds_lost(wolf), table.conditions(wolf)) == (2, set())
    assert table.refusal(FireCrits((Condition.BURNING,)))


@rule("T7", "F6")
@pytest.mark.parametrize(("obstacle", "ends_at"), [("wall", 33), ("edge", 33.5), ("base", 33)])
def test_a_charges_push_meets_a_wall_the_edge_or_a_base_with_nowhere_to_go(
    table, obstacle, ends_at
):
    construct, hunter = table.add("construct", at=(30.5, 10)), table.add("cazador", at=(32, 10))
    table.size(34.5 if obstacle == "base" else 34, 36)
    if obstacle == "wall":
        table.wall(box=(33.5, 0, 34, 36))
    if obstacle == "base":
        table.add("brigand", at=(33.5, 10))
    table.next_successes(1)

    table.foe_turn(construct, "J♠")

    assert table[hunter].at == near((ends_at, 10))


@rule("T7", "N6", "T8")
def test_a_model_that_is_down_is_pushed_the_whole_way_through_a_fire(table):
    thrower = table.add("cazador", at=(14, 5), gear=["fire-bomb"])
    table.next_successes(1)
    table.use(thrower, "fire-bomb", (14, 10))
    giant = table.add("wandering-son", at=(10, 10))
    hunter = table.add("cazador", at=(12, 10), has=["knocked-down"])
    table.next_successes(1, 1)

    table.foe_turn(giant, "A♠")

    assert table[hunter].at == near((14, 10))


@rule("F6", "C2")
@pytest.mark.parametrize(
    ("foe", "card"),
    [("wandering-son", "A♠"), ("wandering-son", "Q♠"), ("wurm", "Q♠"), ("wurm", "K♥")],
)
def test_a_target_that_the_blow_kills_is_not_pushed_thrown_dragged_or_poisoned(table, foe, card):
    adversary, hunter = table.add(foe, at=(10, 10)), table.add("cazador", at=(13, 10), lost=11)
    table.next_faces(10)

    table.foe_turn(adversary, card)

    assert (table[hunter].alive, table[hunter].at, table.conditions(hunter)) == (
        False,
        (13, 10),
        set(),
    )


@rule("F3", "F6")
def test_an_adversary_with_no_route_still_throws_from_as_near_as_it_gets(table):
    table.terrain("impassable", box=(15, 0, 16, 36))
    giant = table.add("wandering-son", at=(10, 10))
    table.add("cazador", at=(20, 10))
    table.next_successes(0)
    table.next_scatter(1, EAST)

    table.foe_turn(giant, "K♠")

    assert table.events(StepTaken)[0].no_route
    assert (table.last(Attacked).weapon, round(table[giant].at[0], 1)) == ("Rock Throw", 14)


@rule("F3", "N5")
def test_a_band_with_no_target_holds_for_one_tick(table):
    band = table.band("praetorians", (10, 10), (14, 10), (10, 14))
    table.add("cazador", at=(11.2, 11.2), has=["hidden"])

    table.foe_turn(band[0], "A♠")

    assert [step.step for step in table.events(StepTaken)] == ["hold"] * 3
    assert [table.ticks_paid(each) for each in band] == [1] * 3


@rule("C7", "C8")
def test_with_its_last_ammo_spent_a_model_fights_unarmed(table):
    hunter, wolf = table.add("cazador", at=(5, 5), readied=["net"]), table.add("wolf", at=(9, 5))
    table.state = table.state.with_item(hunter, 0, ammo=1)
    table.next_successes(1)
    table.attack(hunter, wolf)
    table.move(hunter, (8, 5))

    plan = table.plan(hunter, wolf)

    assert (plan.means.id, plan.check.dt, table[hunter].items[0].ammo) == ("unarmed", None, 0)


@rule("N1", "N2", "N3", "N4", "N5", "N6", "N7", "N8", "N9")
def test_all_nine_conditions_can_be_gained_in_play(table):
    table.terrain("obscuring", box=(0, 0, 2, 2))
    table.next_successes(1)
    table.do(Hide(table.add("cazador", at=(1, 1))))
    for n, (foe, card) in enumerate(
        [("wolf", ""), ("wurm", "A♠"), ("construct", "Q♠"), ("construct", "A♠")]
    ):
        table.add("cazador", at=(32, 4 + 9 * n))
        table.next_faces(10)
        table.foe_turn(table.add(foe, at=(30, 4 + 9 * n)), card)
    caster = table.add("cazador", (5, 20), rituals=["gelid-whispers"], readied=["torch", "net"])
    near_by, netted = table.add("wurm", at=(7, 20)), table.add("wurm", at=(5, 25))
    table.next_successes(1, 1)
    table.attack(caster, netted, "net")
    table.end_turn()
    table.next_faces(10)
    table.cast(caster, "gelid-whispers", on=near_by)
    table.do(FireCrits((Condition.FREEZING,)))
    table.end_turn()
    table.next_faces(10)
    table.attack(caster, near_by, "torch")
    table.do(FireCrits((Condition.BURNING,)))

    assert {event.condition for event in table.events(ConditionGained)} == set(Condition)
