"""What the cards of the Construct, the Creature and the Wurm do beyond one blow on one Model."""

import pytest

from game.geometry import Circle
from game.model.commands import Move
from game.model.events import Attacked, Checked
from tests.marks import rule
from tests.tabletop import near


def targets(table):
    return sorted(attack.target for attack in table.events(Attacked))


def areas(table):
    return [(area.circle, area.kinds) for area in table.state.areas]


@rule("F6", "N5")
@pytest.mark.parametrize(
    ("foe", "card", "whom"),
    [
        ("construct", "A♣", "everyone"),
        ("construct", "A♥", "everyone"),
        ("construct", "Q♣", "everyone"),
        ("construct", "K♣", "one"),
        ("construct", "J♣", "one"),
        ("creature", "A♣", "hostiles"),
        ("creature", "Q♣", "hostiles"),
        ("creature", "Q♥", "hostiles"),
        ("creature", "J♣", "one"),
        ("creature", "J♥", "one"),
        ("wurm", "K♣", "hostiles"),
        ("wurm", "K♥", "one"),
        ("wurm", "J♣", "one"),
    ],
)
def test_an_attack_falls_on_one_on_all_hostiles_or_on_all_but_animals(table, foe, card, whom):
    adversary = table.add(foe, at=(10, 10), SPD=0)
    seen = table.add("cazador", at=(12, 10), readied=[])
    hidden = table.add("brigand", at=(8, 10), has=["hidden"])
    wolf = table.add("wolf", at=(10, 12))
    table.add("deer", at=(10, 8))
    struck = {"one": [seen], "hostiles": [seen, hidden], "everyone": [seen, hidden, wolf]}[whom]
    table.next_successes(*[0] * len(struck))

    table.foe_turn(adversary, card)

    assert targets(table) == sorted(struck)


@rule("F6", "K4", "T8")
def test_the_heart_barrage_craters_each_model_hit_and_fells_only_one(table):
    construct = table.add("construct", at=(10, 10))
    hit = [table.add("cazador", at) for at in ((13, 10), (10, 14))]
    table.add("cazador", at=(5, 10))
    for face in (10, 10, 1):
        table.next_faces(face)

    table.foe_turn(construct, "A♥")

    assert areas(table) == [(Circle(table[each].at, 1), ("difficult",)) for each in hit]
    assert [table.conditions(each) for each in hit] == [{"knocked-down"}, set()]


@rule("F6", "K3")
def test_warbling_seeker_has_advantage(table):
    construct = table.add("construct", at=(10, 10))
    table.add("cazador", at=(17, 10))

    table.foe_turn(construct, "K♣")

    assert table.last(Attacked).roll == "advantage"


@rule("F6", "F3")
@pytest.mark.parametrize(
    ("foe", "card", "speed"),
    [("construct", "J♠", 7), ("praetorians", "K♠", 5), ("wurm", "K♥", 7), ("wurm", "J♠", 6)],
)
def test_a_card_may_add_to_speed_for_its_turn(table, foe, card, speed):
    adversary = table.add(foe, at=(10, 10))
    table.add("cazador", at=(11 + table[adversary].radius + speed, 10))
    table.next_successes(0)

    table.foe_turn(adversary, card)

    assert table[adversary].at == near((10 + speed, 10))


@rule("F6", "T7")
def test_the_heart_charge_also_strikes_and_pushes_every_model_near_its_target(table):
    construct, hunter = table.add("construct", at=(10, 10)), table.add("cazador", at=(12, 10))
    wolf = table.add("wolf", at=(12, 12))
    table.add("brigand", at=(12, 7.99))
    table.next_successes(1, 1)

    table.foe_turn(construct, "J♥")

    assert targets(table) == [hunter, wolf]
    assert (table[hunter].at, table[wolf].at) == (near((14, 10)), near((12 + 2**0.5,) * 2))


@rule("F5", "N7")
def test_the_core_bursts_at_once_on_every_other_model_within_ten_inches(table):
    construct = table.add("construct", (15, 15), damage=(0, 0, 0, 0, 4), lost=4, has=["stunned"])
    hunter, wolf = table.add("cazador", at=(26.5, 15)), table.add("wolf", at=(15, 20))
    table.add("cazador", at=(3.49, 15))
    table.next_cards("10♠")
    table.next_successes(2, 0)

    table.wound(construct, 1)

    bursts = [(each.target, len(each.dice), each.shooting) for each in table.events(Attacked)]
    assert bursts == [(hunter, 8, True), (wolf, 8, True)]
    assert (table.wounds_lost(hunter), table.conditions(hunter)) == (2, {"poisoned"})
    assert (table.conditions(wolf), table.ticks_paid(construct)) == (set(), 0)


@rule("F6", "C12")
def test_harrowing_chorus_wounds_and_terrifies_only_on_a_critical(table):
    creature, hunter = table.add("creature", at=(10, 10)), table.add("cazador", at=(15, 10))
    table.next_successes(3)

    table.foe_turn(creature, "A♣")

    assert (table.wounds_lost(hunter), table.conditions(hunter)) == (3, set())


@rule("F6", "T7")
def test_heavenly_dive_places_it_in_contact_over_whatever_is_between(table):
    table.terrain("impassable", box=(12, 0, 12.5, 36))
    creature = table.add("creature", at=(10, 10))
    table.add("cazador", at=(15.5, 10))

    table.foe_turn(creature, "K♣")

    assert (table[creature].at, len(table.events(Attacked))) == (near((14, 10)), 1)


@rule("F6", "N9")
def test_a_terrified_creature_does_not_dive_at_the_source(table):
    creature, hunter = table.add("creature", at=(10, 10)), table.add("cazador", at=(15, 10))
    table.change(creature, conditions={"terrified": hunter})
    table.next_successes(0)

    table.foe_turn(creature, "K♣")

    assert (table[creature].at, table.events(Attacked)) == ((10, 10), [])


@rule("F6", "T7")
def test_arcing_slash_pushes_those_hit(table):
    creature, hunter = table.add("creature", at=(10, 10)), table.add("cazador", at=(10, 13))
    table.next_successes(1)

    table.foe_turn(creature, "Q♠")

    assert table[hunter].at == near((10, 15))


@rule("F6", "T8")
@pytest.mark.parametrize("hits", [0, 1])
def test_touching_earth_breaks_the_ground_under_whoever_it_hits(table, hits):
    creature = table.add("creature", at=(10, 10))
    table.add("cazador", at=(13, 10))
    table.next_successes(hits)

    table.foe_turn(creature, "J♠")

    assert areas(table) == [(Circle((13, 10), 1), ("difficult",))] * hits


@rule("F6", "T8")
def test_beloved_breath_takes_the_place_of_a_pass_and_shelters_only_foes_once(table):
    creature = table.add("creature", at=(10, 10))
    inside, outside = table.add("butterfly", at=(11.6, 10)), table.add("butterfly", at=(10, 12))
    for _ in range(2):
        table.change(creature, action_cards=())
        table.foe_turn(creature, "K♥")
    deer = table.add("deer", at=(8.4, 10))

    assert areas(table) == [(Circle((10, 10), 1.5), ("difficult",))] * 2
    assert [table.stat(each, "DEF") for each in (creature, inside, outside, deer)] == [9, 5, 3, 5]
    assert table.ticks_paid(creature) == 3


@rule("F6", "T8")
def test_a_foe_that_has_not_stirred_is_sheltered_as_soon_as_the_breath_covers_it(table):
    creature, butterfly = table.add("creature", at=(10, 10)), table.add("butterfly", at=(11.6, 10))
    before = table.stat(butterfly, "DEF")

    table.foe_turn(creature, "K♥")

    assert (before, table.stat(butterfly, "DEF")) == (3, 5)


@rule("F6", "F3")
@pytest.mark.parametrize(("hunter_at", "ends_at"), [(21, 15), (11.5, 5)])
def test_a_card_that_is_no_attack_follows_one_move_for_three_ticks(table, hunter_at, ends_at):
    creature = table.add("creature", at=(10, 10))
    table.add("cazador", at=(hunter_at, 10))

    table.foe_turn(creature, "K♥")

    assert [area.circle.centre for area in table.state.areas] == [near((ends_at, 10))]
    assert (table[creature].at, table.ticks_paid(creature)) == (near((ends_at, 10)), 3)


@rule("F6", "F1")
def test_a_foe_that_stays_stunned_makes_nothing_of_a_card_that_is_no_attack(table):
    creature = table.add("creature", at=(10, 10), has=["stunned"])
    table.next_successes(0, 1)

    table.foe_turn(creature, "K♥")

    assert (areas(table), table.ticks_paid(creature)) == ([], 2)


@rule("F5", "F1", "N1")
def test_the_creature_can_recover_from_the_bleeding_of_its_lower_limbs(table):
    creature = table.add("creature", at=(10, 10), damage=(4, 0, 0, 0, 0), lost=4)
    table.next_cards("2♠")
    table.wound(creature, 1)
    table.next_successes(1)

    table.foe_turn(creature, "J♣")

    assert (table.last_check(), table.conditions(creature)) == (("fortitude", 7, 5), set())


@rule("F6", "T8", "T5")
def test_whirling_slashes_leave_dangerous_cover_under_the_wurm(table):
    wurm, hunter = table.add("wurm", at=(10, 10)), table.add("cazador", at=(12, 10))
    table.next_successes(0)

    table.foe_turn(wurm, "K♠")

    assert areas(table) == [(Circle((10, 10), 1), ("dangerous", "obscuring"))]
    assert table.plan(hunter, wurm).check.roll == "disadvantage"


@rule("F6", "T3")
@pytest.mark.parametrize(("second", "checks"), [(11, 1), (14, 2)])
def test_dangerous_areas_count_as_one_piece_only_where_they_overlap(table, second, checks):
    wurm, bait = table.add("wurm", at=(10, 10)), table.add("cazador", at=(12, 13))
    for x, card in (10, "K♠"), (second, "K♣"):
        table.change(wurm, at=(x, 10))
        table.next_successes(0)
        table.foe_turn(wurm, card)
    table.change(wurm, at=(30, 30))
    table.change(bait, at=(30, 20))
    walker = table.add("strider", at=(8.5, 10), SPD=12)
    table.next_successes(*[1] * checks)

    table.do(Move(walker, table.path(walker, (15.5, 10))))

    assert len(table.events(Checked)) == checks


@rule("F6", "T7")
@pytest.mark.parametrize(("successes", "ends_at"), [(1, (11.5, 10)), (0, (13.5, 10))])
def test_lunging_snatch_places_whoever_it_hits_in_contact(table, successes, ends_at):
    wurm, hunter = table.add("wurm", at=(10, 10)), table.add("cazador", at=(13.5, 10))
    table.next_successes(successes)

    table.foe_turn(wurm, "Q♠")

    assert table[hunter].at == near(ends_at)


@rule("F6", "N7")
def test_advancing_spear_poisons_with_any_hit(table):
    wurm, hunter = table.add("wurm", at=(10, 10)), table.add("cazador", at=(13, 10))
    table.next_successes(1)

    table.foe_turn(wurm, "K♥")

    assert table.conditions(hunter) == {"poisoned"}


@rule("F6", "K4")
@pytest.mark.parametrize(
    ("faces", "conditions"),
    [((9,), set()), ((10,), {"knocked-down"}), ((10, 10), {"knocked-down", "poisoned"})],
)
def test_self_laceration_adds_poison_to_the_abilities_of_later_attacks(table, faces, conditions):
    wurm = table.add("wurm", at=(10, 10))
    table.foe_turn(wurm, "A♥")
    table.end_round()
    hunter = table.add("cazador", at=(13, 10))
    table.next_faces(*faces)

    table.foe_turn(wurm, "Q♠")

    assert (table.conditions(hunter), table.wounds_lost(wurm)) == (conditions, 0)


@rule("F6", "H10")
def test_the_constructs_splash_leaves_animals_alone(table):
    construct, hunter = table.add("construct", (15, 15)), table.add("cazador", at=(17, 15))
    wolf = table.add("wolf", at=(17, 16.2))
    table.add("deer", at=(17, 13.8))
    table.next_successes(0, 0)

    table.foe_turn(construct, "J♥")

    assert targets(table) == sorted([hunter, wolf])


@rule("F5", "W3", "H10")
@pytest.mark.parametrize(("extra_die", "wounds"), [(5, 0), (6, 1)])
def test_the_dying_constructs_burst_is_grievous_and_spares_animals(table, extra_die, wounds):
    table.option("grievous-wounds")
    construct = table.add("construct", (15, 15), damage=(5, 5, 5, 5, 4), lost=24)
    hunter = table.add("cazador", at=(20, 15))
    table.add("deer", at=(15, 20))
    table.next_cards("10♠")
    table.next_successes(4)
    table.next_dice(10, extra_die)

    table.wound(construct, 1)

    assert (targets(table), table.wounds_lost(hunter)) == ([hunter], wounds)
    assert not table[construct].alive
