"""Parry, Spot Weakness and Aid."""

import pytest

from game.model.commands import Aid, Defend, FireCrits, Parry, SpotWeakness
from game.model.events import Attacked, Checked
from game.model.terms import Condition
from tests.marks import rule


def parry(table, model, against):
    table.next_successes(1)
    table.do(Parry(model, against))
    table.end_turn()


@rule("A7")
@pytest.mark.parametrize(("hostile", "dt"), [("wandering-son", 7), ("duelist", 5)])
def test_a_parry_is_four_ticks_and_melee_against_attack_or_a_rivals_prowess(table, hostile, dt):
    hunter = table.add("cazador", at=(5, 5), skills={"melee": 2})

    parry(table, hunter, table.add(hostile, at=(20, 5), side="blue"))

    assert (table.last_check(), table.ticks_paid(hunter)) == (("melee", 5, dt), 4)


@rule("A7")
def test_a_parry_cancels_one_hit_and_strikes_back_with_advantage_at_no_cost(table):
    hunter = table.add("cazador", at=(5, 5), readied=["great-weapon"])
    giant = table.add("wandering-son", at=(7, 5))
    parry(table, hunter, giant)
    table.next_faces(10, 9, 9)
    table.next_successes(2)

    table.foe_turn(giant, "J♠")

    assert (table.wounds_lost(hunter), table.conditions(hunter)) == (0, set())
    assert (table.last(Attacked).roll, table.wounds_lost(giant)) == ("advantage", 3)
    assert table.ticks_paid(hunter) == 4

    table.next_successes(1)
    table.foe_turn(giant, "J♣")
    assert table.wounds_lost(hunter) == 1


@rule("A7")
def test_a_parry_waits_through_misses_shots_and_other_hostiles(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5))
    wolf = table.add("wolf", at=(4, 5))
    parry(table, hunter, giant)
    table.next_successes(0, 1)

    table.foe_turn(giant, "J♠")
    table.foe_turn(wolf)

    assert (table.wounds_lost(hunter), table[hunter].postures) == (1, ("parrying",))
    assert table.plan(wolf, hunter).hit_chance > 0
    table.next_successes(1)
    table.foe_turn(giant, "K♠")
    assert table.wounds_lost(hunter) == 2


@rule("A7")
def test_a_parry_cancels_a_hit_from_beyond_its_own_reach_but_cannot_answer(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(8, 5))
    parry(table, hunter, giant)
    table.next_successes(4)

    table.foe_turn(giant, "A♠")

    assert (table.wounds_lost(hunter), table[hunter].at) == (0, (5, 5))
    assert len(table.events(Attacked)) == 1


@rule("A7")
def test_a_parry_that_failed_or_lapsed_cancels_nothing(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6, 5))
    table.next_successes(0, 1)
    table.do(Parry(hunter, wolf))
    table.foe_turn(wolf)

    parry(table, hunter, wolf)
    table.do(Defend(hunter))
    table.next_successes(1)
    table.foe_turn(wolf)

    assert (table.wounds_lost(hunter), table[hunter].parries) == (2, None)


@rule("A7", "K4")
def test_a_counter_blow_may_fire_an_ability_in_the_foes_turn(table):
    hunter, wolf = table.add("cazador", at=(5, 5), readied=["torch"]), table.add("wolf", at=(6, 5))
    parry(table, hunter, wolf)
    table.next_successes(1)
    table.next_faces(10)

    table.foe_turn(wolf)
    table.do(FireCrits((Condition.BURNING,)))

    assert (table.conditions(wolf), table.state.turn) == ({"burning"}, None)


@rule("A7", "N6")
def test_whoever_is_felled_while_parrying_cannot_strike_back(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6, 5))
    parry(table, hunter, wolf)
    table.afflict(hunter, "knocked-down")
    table.next_successes(2)

    table.foe_turn(wolf)

    assert [attack.attacker for attack in table.events(Attacked)] == [wolf]


@rule("A8")
@pytest.mark.parametrize(("hostile", "dt"), [("wandering-son", 6), ("duelist", 6), ("stalker", 2)])
def test_spot_weakness_is_four_ticks_and_hunt_against_melee_defence(table, hostile, dt):
    hunter = table.add("cazador", at=(5, 5), skills={"hunt": 1})

    table.do(SpotWeakness(hunter, table.add(hostile, at=(9, 5), side="blue")))

    assert (table.last_check(), table.ticks_paid(hunter)) == (("hunt", 4, dt), 4)


@rule("A8", "T2")
def test_a_weakness_is_spotted_from_five_inches_and_no_further(table):
    hunter = table.add("cazador", at=(5, 5))
    near, far = table.add("wolf", at=(11, 5)), table.add("wolf", at=(5, 11.01))

    assert "out of range" in table.refusal(SpotWeakness(hunter, far))
    table.do(SpotWeakness(hunter, near))


@rule("A8", "K3")
@pytest.mark.parametrize(("successes", "roll"), [(1, "advantage"), (0, "normal")])
def test_a_spotted_weakness_serves_one_side_against_one_hostile_for_the_round(
    table, successes, roll
):
    hunter, archer = table.add("cazador", at=(5, 5)), table.add("stalker", at=(10, 10))
    rival = table.add("stalker", at=(15, 5), side="blue")
    wolf, other = table.add("wolf", at=(10, 5)), table.add("wolf", at=(10, 15))
    table.next_successes(successes)

    table.do(SpotWeakness(hunter, wolf))

    assert table.plan(archer, wolf).check.roll == roll
    assert table.plan(archer, other).check.roll == table.plan(rival, wolf).check.roll == "normal"
    table.end_round()
    assert table.plan(archer, wolf).check.roll == "normal"


@rule("A12")
@pytest.mark.parametrize(("successes", "left"), [(1, {"poisoned"}), (0, {"poisoned", "stunned"})])
def test_aid_clears_one_of_a_friends_conditions_at_no_cost_to_it(table, successes, left):
    hunter = table.add("cazador", at=(5, 5), skills={"leadership": 2})
    friend = table.add("brigand", at=(9, 5), has=["poisoned", "stunned"])
    table.next_successes(successes)

    table.do(Aid(hunter, friend, Condition.STUNNED))

    assert (table.last_check(), len(table.events(Checked))) == (("leadership", 5, 5), 1)
    assert (table.ticks_paid(hunter), table.ticks_paid(friend)) == (2, 0)
    assert table.conditions(friend) == left


@rule("A12")
def test_aid_is_not_for_oneself_a_rival_or_a_friend_beyond_three_inches(table):
    hunter = table.add("cazador", at=(5, 5), has=["poisoned"])
    rival = table.add("brigand", at=(6, 5), has=["poisoned"], side="blue")
    far = table.add("brigand", at=(5, 9.01), has=["poisoned"])

    for other in (hunter, rival, far):
        assert "No Friend within 3”" in table.refusal(Aid(hunter, other, Condition.POISONED))
