from collections import Counter
from itertools import product

import pytest

from game.model.commands import Defend, FireCrits, Focus
from game.model.decisions import PickCrits
from game.model.events import Attacked, ConditionGained, CritFired, Wounded
from game.model.profiles import AttackProfile
from game.model.terms import Condition, Skill
from game.rules.combat.attack_roll import RollAttack
from game.rules.queries.odds import skill_check
from tests.marks import rule

BLEEDING, BURNING = Condition.BLEEDING, Condition.BURNING
CRUEL = AttackProfile(name="Cruel Blow", crits=(BLEEDING, BURNING))


def pool(table, model, skill):
    return skill_check(table.state, table[model], Skill(skill)).pool


@rule("K1")
@pytest.mark.parametrize(
    ("skills", "attribute"),
    [
        ("athletics melee", 4),
        ("shooting stealth", 5),
        ("hunt lore", 6),
        ("fortitude leadership", 7),
    ],
)
def test_a_cazador_rolls_attribute_and_skill_and_a_companion_the_attribute_alone(
    table, skills, attribute
):
    training = {"skills": dict.fromkeys(Skill, 2), "PROW": 4, "SHRP": 5, "WIT": 6, "RES": 7}
    hunter = table.add("cazador", at=(5, 5), **training)
    companion = table.add("brigand", at=(9, 5), **training)

    for skill in skills.split():
        assert pool(table, hunter, skill) == attribute + 2
        assert pool(table, companion, skill) == attribute


@rule("K1")
def test_a_foe_rolls_attack_to_strike_terror_for_fortitude_and_defence_for_athletics(table):
    wolf = table.add("wolf", at=(5, 5))

    assert [pool(table, wolf, skill) for skill in ("melee", "fortitude", "athletics")] == [3, 2, 4]


@rule("K1", "K2")
@pytest.mark.parametrize(
    ("difficulty", "faces", "successes"),
    [(2, [5, 6, 7], 2), (8, [6, 7, 8], 1), (10, [9, 9, 9], 0), (10, [10, 1, 1], 1)],
)
def test_a_success_meets_the_greater_of_die_and_threshold(table, difficulty, faces, successes):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty, faces)

    table.attack(hunter, giant)

    assert table.last(Attacked).successes == successes


@rule("K2")
def test_a_threshold_over_ten_is_ten(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5), DEF=13)
    table.next_roll(difficulty=1, pool=[10, 9, 9])

    table.attack(hunter, giant)

    assert table.wounds_lost(giant) == 1


@rule("K3")
@pytest.mark.parametrize(
    ("advantages", "covered", "difficulty", "wounds"),
    [
        (1, False, (9, 7), 2),
        (2, False, (9, 7), 2),
        (0, True, (7, 9), 1),
        (1, True, 8, 1),
        (2, True, (9, 7), 2),
    ],
)
def test_advantage_keeps_the_lower_die_and_sources_cancel_one_for_one(
    table, advantages, covered, difficulty, wounds
):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5))
    if advantages >= 1:
        table.do(Focus(hunter))
        table.end_turn()
    if advantages == 2:
        table.afflict(hunter, "hidden")
    if covered:
        table.terrain("obscuring", box=(5, 0, 6, 10))
    table.next_roll(difficulty, pool=[6, 7, 9])

    table.attack(hunter, giant)

    assert table.wounds_lost(giant) == wounds


@rule("K4")
def test_a_critical_is_a_success_and_may_fire_an_ability_before_the_wounds(table):
    hunter = table.add("cazador", at=(5, 5), readied=["serrated-blade"])
    giant = table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty=2, pool=[10, 1, 1])

    table.attack(hunter, giant)
    assert table.decision == PickCrits("red", hunter, giant, (BLEEDING,), 1)
    table.do(FireCrits((BLEEDING,)))

    assert [type(e) for e in table.events(ConditionGained, Wounded)] == [ConditionGained, Wounded]
    assert (table.conditions(giant), table.wounds_lost(giant)) == ({"bleeding"}, 2)


@rule("K4")
def test_the_roller_may_leave_an_ability_unfired(table):
    hunter = table.add("cazador", at=(5, 5), readied=["serrated-blade"])
    giant = table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty=2, pool=[10, 1, 1])

    table.attack(hunter, giant)
    table.do(FireCrits(()))

    assert (table.conditions(giant), table.wounds_lost(giant)) == (set(), 2)


@rule("K4")
def test_one_critical_fires_one_of_the_attacks_own_abilities(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5))
    table.next_roll(difficulty=2, pool=[10, 9, 1])
    table.run_tasks(RollAttack(hunter, giant, CRUEL))

    assert "one of this Attack’s" in table.refusal(FireCrits((BLEEDING, BURNING)))
    assert "one of this Attack’s" in table.refusal(FireCrits((Condition.STUNNED,)))
    table.do(FireCrits((BURNING,)))

    assert table.conditions(giant) == {"burning"}


@rule("K4")
def test_a_foe_fires_all_it_can_but_each_ability_once_a_turn(table):
    wolf = table.add("wolf", at=(5, 5))
    first, second = table.add("cazador", at=(6, 5)), table.add("cazador", at=(4, 5))
    table.next_roll(difficulty=(2, 2), pool=[10, 10, 10])
    table.next_roll(difficulty=(2, 2), pool=[10, 10, 10])

    table.run_tasks(RollAttack(wolf, first, CRUEL), RollAttack(wolf, second, CRUEL))

    assert (table.conditions(first), table.conditions(second)) == ({"bleeding", "burning"}, set())
    assert len(table.events(CritFired)) == 2


@rule("K2", "K3", "C2")
@pytest.mark.parametrize(("weapon", "power"), [("ancestral-sword", 2), ("whip", -1)])
@pytest.mark.parametrize("keep", [None, min, max], ids=["normal", "advantage", "disadvantage"])
def test_the_odds_shown_are_those_of_every_way_the_dice_can_fall(table, weapon, power, keep):
    hunter = table.add("cazador", at=(5, 5), readied=[weapon], has=["hidden"] * (keep is min))
    rival = table.add("brigand", at=(6.5, 5), side="blue", lost=8)
    table.add("brigand", at=(8, 5), side="blue")
    if keep is max:
        table.do(Defend(rival))
    faces = range(1, 11)
    kept = Counter(keep(pair) if keep else pair[0] for pair in product(faces, repeat=2))
    hits, dealt = 0, Counter()
    for (die, ways), dice in product(kept.items(), product(faces, repeat=3)):
        successes = sum(face >= max(die, 4) for face in dice)
        hits += ways * bool(successes)
        dealt[max(0, successes + power) if successes else 0] += ways
    odds = [dealt[wounds] / 10**5 for wounds in range(max(dealt) + 1)]

    plan = table.plan(hunter, rival)

    assert plan.wound_odds == pytest.approx(odds)
    assert plan.hit_chance == pytest.approx(hits / 10**5)
    assert plan.kill_chance == pytest.approx(sum(odds[2:]))
    assert plan.mean_wounds == pytest.approx(sum(n * chance for n, chance in enumerate(odds)))
