import pytest
from msgspec.structs import replace

from game.model.commands import Attack, FireCrits, Focus, Reload, Switch
from game.model.events import AmmoSpent, Attacked, Died
from game.model.terms import Condition
from game.rules.queries.attack_plan import is_surrounded, plan_attack
from game.rules.queries.offers import offers
from tests.marks import rule


def surrounded(table, model):
    return is_surrounded(table.state, table[model])


@rule("C1")
def test_an_attack_needs_a_hostile_that_is_on_the_table(table):
    hunter, friend = table.add("cazador", at=(5, 5)), table.add("brigand", at=(6, 5))
    table.add("wolf", at=(4, 5))
    dead = table.add("wolf", at=(5, 6))
    table.wound(dead, 4)

    assert table.refusal(Attack(hunter, friend)) == "Brigand is not Hostile to Cazador."
    assert table.refusal(Attack(hunter, dead)) == "Wolf is not on the table."
    assert table.refusal(Attack(hunter, "nobody")) == "There is no such Model."


@rule("C1", "T2")
@pytest.mark.parametrize(
    ("gap", "refused"),
    [(2.99, "too close"), (2.999, None), (8.001, None), (8.01, "out of range")],
)
def test_a_range_has_a_minimum_and_a_maximum_and_both_are_inclusive(table, gap, refused):
    archer = table.add("stalker", at=(5, 5), readied=["bow"])
    wolf = table.add("wolf", at=(6 + gap, 5))

    assert getattr(table.plan(archer, wolf), "brief", None) == refused


@rule("C1")
def test_a_target_out_of_range_is_refused_with_the_distance(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(7.5, 5))

    assert (
        table.refusal(Attack(hunter, wolf))
        == "Wolf is out of reach: 1.50” away, and Hand Weapon reaches 1”."
    )


@rule("C1")
def test_defence_is_the_matching_attribute_plus_armour_and_a_foe_has_one(table):
    fighter, archer = table.add("brigand", at=(5, 5)), table.add("stalker", at=(5, 12))
    rival = table.add("cazador", at=(6, 5), side="blue", PROW=5, SHRP=2)
    wolf = table.add("wolf", at=(4, 5))

    assert [table.plan(each, rival).check.dt for each in (fighter, archer)] == [6, 3]
    assert [table.plan(each, wolf).check.dt for each in (fighter, archer)] == [4, 4]


@rule("C2")
def test_power_is_added_once_to_a_hit(table):
    hunter = table.add("cazador", at=(5, 5), readied=["ancestral-sword"])
    giant = table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty=2, pool=[6, 7, 9])

    table.attack(hunter, giant)

    assert table.wounds_lost(giant) == 5


@rule("C2")
def test_a_miss_deals_nothing_whatever_the_power(table):
    hunter = table.add("cazador", at=(5, 5), readied=["ancestral-sword"])
    giant = table.add("wandering-son", at=(7, 5))
    table.next_successes(0)

    table.attack(hunter, giant)

    assert table.wounds_lost(giant) == 0


@rule("C2")
def test_negative_power_stops_at_nothing_and_crit_abilities_still_fire(table):
    hunter = table.add("cazador", at=(5, 5), readied=["torch"])
    giant = table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty=2, pool=[10, 1, 1])

    table.attack(hunter, giant)
    table.do(FireCrits((Condition.BURNING,)))

    assert (table.wounds_lost(giant), table.conditions(giant)) == (0, {"burning"})


@rule("C2")
def test_at_no_wounds_a_model_is_dead(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6, 5), lost=2)
    table.next_successes(3)

    table.attack(hunter, wolf)

    assert table.events(Died) == [Died(wolf, by=hunter)]
    assert (table[wolf].wounds_left, table[wolf].on_table) == (0, False)


@rule("C4")
def test_a_stowed_shield_gives_no_armour(table):
    hunter = table.add("cazador", at=(5, 5), readied=["hand-weapon", "shield"])
    wolf = table.add("wolf", at=(6, 5))
    assert table.plan(wolf, hunter).check.dt == 5

    table.do(Switch(hunter, slots=(0,)))

    assert table.plan(wolf, hunter).check.dt == 4


@rule("C6")
def test_the_player_picks_between_two_readied_weapons_in_range(table):
    hunter = table.add("cazador", at=(5, 5), readied=["ancestral-sword", "whip"])

    table.attack(hunter, table.add("wolf", at=(7, 5)), weapon="whip")

    assert table.last(Attacked).weapon == "Whip"


@rule("C6")
def test_the_one_weapon_in_range_is_used(table):
    hunter = table.add("cazador", at=(5, 5), readied=["ancestral-sword", "whip"])
    wolf = table.add("wolf", at=(8, 5))

    assert "reaches 1”" in table.refusal(Attack(hunter, wolf, "ancestral-sword"))
    table.attack(hunter, wolf)

    assert table.last(Attacked).weapon == "Whip"


@rule("C7")
def test_a_bow_shoots_three_times_with_a_reload_after_each(table):
    archer, giant = table.add("stalker", at=(5, 5)), table.add("wandering-son", at=(11, 5))

    for _ in range(2):
        table.attack(archer, giant)
        table.end_turn()
        assert table.refusal(Attack(archer, giant)) == "The Bow is not loaded."
        table.do(Reload(archer, slot=0))
        table.end_turn()
    table.attack(archer, giant)
    table.end_turn()

    assert [shot.left for shot in table.events(AmmoSpent)] == [2, 1, 0]
    assert table.refusal(Attack(archer, giant)) == "The Bow has no Ammo left."
    assert table.refusal(Reload(archer, slot=0)) == "Stalker has no Ammo left."


@rule("C7")
def test_a_weapon_with_no_ammo_cannot_fire_even_if_it_never_has(table):
    archer, wolf = table.add("stalker", at=(5, 5)), table.add("wolf", at=(11, 5))
    table.change(archer, items=(replace(table[archer].items[0], ammo=0),))

    assert table.refusal(Attack(archer, wolf)) == "The Bow has no Ammo left."


@rule("C7")
def test_a_stowed_weapon_starts_loaded_and_stays_so(table):
    hunter = table.add("cazador", at=(5, 5), readied=["hand-weapon"], stowed=["bow"])
    wolf = table.add("wolf", at=(11, 5))
    assert table.refusal(Attack(hunter, wolf)) == "The Bow is stowed."

    table.do(Switch(hunter, slots=(1,)))
    table.end_turn()
    table.attack(hunter, wolf)

    assert table.last(Attacked).weapon == "Bow"


@rule("C8")
def test_an_archer_in_contact_fights_unarmed_with_melee_and_no_power(table):
    archer, giant = table.add("stalker", at=(5, 5)), table.add("wandering-son", at=(6.5, 5))
    table.next_roll(difficulty=2, pool=[9, 9])

    table.attack(archer, giant)

    assert (table.last(Attacked).weapon, table.wounds_lost(giant)) == ("Unarmed", 2)
    assert table[archer].items[0].ammo == 3


@rule("C8")
def test_fighting_unarmed_needs_contact_and_no_weapon_that_can_attack(table):
    boxer, hunter = table.add("cazador", at=(5, 5), readied=[]), table.add("cazador", at=(7.1, 5))
    wolf = table.add("wolf", at=(6.1, 5))

    assert "reaches 0”" in table.refusal(Attack(boxer, wolf))
    assert "only if no Readied weapon" in table.refusal(Attack(hunter, wolf, "unarmed"))


def test_a_pack_animal_cannot_attack(table):
    mule, wolf = table.add("mule", at=(5, 5)), table.add("wolf", at=(6.25, 5))

    assert table.refusal(Attack(mule, wolf)) == "Mule is a pack animal, and cannot Attack."


@rule("C9")
def test_a_foe_strikes_at_its_reach_turn_after_turn_with_no_weapon(table):
    wolf = table.add("wolf", at=(5, 5))
    table.add("cazador", at=(7, 5))
    table.next_successes(0, 0)

    table.foe_turn(wolf)
    table.foe_turn(wolf)

    assert [attack.shooting for attack in table.events(Attacked)] == [False, False]
    assert (table[wolf].at, table[wolf].items) == ((5, 5), ())


@rule("C10")
def test_more_hostile_neighbours_than_friendly_give_all_attacks_advantage(table):
    hunter, archer = table.add("cazador", at=(5, 5)), table.add("stalker", at=(5, 12), side="blue")
    table.add("wolf", at=(7, 5))
    assert table.plan(archer, hunter).check.roll == "advantage"

    table.add("cazador", at=(3, 5))
    assert table.plan(archer, hunter).check.roll == "normal"


@rule("C10")
@pytest.mark.parametrize(
    ("readied", "stowed", "counts"),
    [
        (["great-weapon"], [], True),
        (["hand-weapon"], ["whip"], False),
        (["bow"], [], False),
        (["hand-weapon", "whip"], [], True),
    ],
)
def test_a_neighbour_counts_within_its_own_melee_reach(table, readied, stowed, counts):
    wolf = table.add("wolf", at=(5, 5))
    table.add("cazador", at=(8, 5), readied=readied, stowed=stowed)

    assert surrounded(table, wolf) is counts


@rule("C10")
def test_a_neighbour_that_cannot_see_does_not_count(table):
    table.wall((5.7, 0, 6.3, 10))
    table.add("wolf", at=(7, 5))

    assert not surrounded(table, table.add("cazador", at=(5, 5)))


@rule("C10")
def test_animals_surround_nobody_and_nobody_surrounds_the_adversary(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(20, 5))
    table.add("deer", at=(6, 5))
    table.add("brigand", at=(18.5, 5))

    assert not surrounded(table, hunter)
    assert not surrounded(table, giant)


@rule("C12")
@pytest.mark.parametrize(("fortitude", "dt"), [(0, None), (3, 3)])
def test_a_terror_attack_shoots_with_terror_against_the_fortitude_skill(table, fortitude, dt):
    giant = table.add("wandering-son", at=(5, 5), TER=4)
    hunter = table.add("cazador", at=(10, 5), skills={"fortitude": fortitude})
    table.next_roll(difficulty=(1, 1), pool=[9, 9, 9, 9])

    table.foe_turn(giant, "K♥")

    assert (table.last(Attacked).shooting, table.last(Attacked).dt) == (True, dt)
    assert table.wounds_lost(hunter) == 0


@rule("C1", "C7")
def test_an_empty_bow_that_is_stowed_is_not_why_a_target_cannot_be_attacked(table):
    hunter = table.add("cazador", at=(5, 5), readied=["hand-weapon"], stowed=["bow"])
    wolf = table.add("wolf", at=(9.76, 5))
    blade, bow = table[hunter].items
    table.change(hunter, items=(blade, replace(bow, ammo=0)))

    assert (
        table.refusal(Attack(hunter, wolf))
        == "Wolf is out of reach: 3.76” away, and Hand Weapon reaches 1”."
    )


@rule("A3", "C3")
def test_a_great_weapon_is_offered_at_four_ticks_before_it_has_a_target(table):
    brigand = table.add("brigand", at=(5, 5), readied=["great-weapon"])

    assert next(o.ticks for o in offers(table.state, table[brigand]) if o.order is Attack) == 4


@rule("C6")
def test_of_two_weapons_that_deal_the_same_the_longer_is_suggested(table):
    vicar = table.add("cazador", at=(5, 5), readied=["book-of-rituals", "hand-weapon"])
    wolf = table.add("wolf", at=(6, 5))

    assert plan_attack(table.state, table[vicar], table[wolf]).means.id == "hand-weapon"


def test_a_mule_is_refused_in_the_name_of_the_action_that_it_tried(table):
    mule = table.add("mule", at=(5, 5))
    table.add("cazador", at=(8, 8))

    assert table.refusal(Focus(mule)) == "Mule is a pack animal, and cannot Focus."
