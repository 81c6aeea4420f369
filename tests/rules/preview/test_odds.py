"""The odds that are shown, held against the dice of the real engine."""

from collections import Counter
from math import sqrt

import pytest

from game.model.commands import Defend, Focus, Parry
from game.model.events import Attacked
from game.rules import Game
from game.rules.combat.attack_roll import RollAttack
from game.rules.engine.state_machine import step
from game.rules.queries.attack_plan import AttackMeans, legal_plans
from tests.marks import rule

ROLLS = 20_000


def hunter_on_giant(table, weapon="great-weapon", has=()):
    hunter = table.add("cazador", at=(5, 5), readied=[weapon])
    return table.plan(hunter, table.add("wandering-son", at=(7, 5), has=has))


def normal(table):
    return hunter_on_giant(table)


def no_threshold(table):
    return hunter_on_giant(table, has=["defenceless"])


def negative_power(table):
    return hunter_on_giant(table, "whip")


def advantage(table):
    plan = hunter_on_giant(table)
    table.do(Focus(plan.attacker.id))
    return table.plan(plan.attacker.id, plan.target.id)


def disadvantage(table):
    archer, rival = table.add("stalker", at=(5, 5)), table.add("rogue", at=(10, 5), side="blue")
    table.do(Defend(rival))
    return table.plan(archer, rival)


def parried(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6, 5))
    table.next_successes(1)
    table.do(Parry(hunter, wolf))
    return table.plan(wolf, hunter)


def terror(table):
    hunter = table.add("cazador", at=(5, 5), skills={"fortitude": 3})
    creature = table[table.add("creature", at=(11, 5))]
    chorus = AttackMeans(creature.profile.gambits["A"].strike)
    return legal_plans(table.state, creature, table[hunter], [chorus])[0]


def as_often_as(count, chance):
    """Within four standard errors, which for a certainty is none at all."""
    return abs(count / ROLLS - chance) <= 4 * sqrt(abs(chance * (1 - chance)) / ROLLS) + 1e-9


@rule("K2", "K3", "C2", "N3", "A7", "C12")
@pytest.mark.parametrize(
    "scene", [normal, advantage, disadvantage, no_threshold, negative_power, parried, terror]
)
def test_the_odds_shown_are_those_of_twenty_thousand_seeded_blows(table, scene):
    plan = scene(table)
    stack = (RollAttack(plan.attacker.id, plan.target.id, plan.means.strike),)

    logs = (step(Game(table.state, stack, seed))[1] for seed in range(ROLLS))
    attacks = [event for log in logs for event in log if isinstance(event, Attacked)]

    dealt = Counter(attack.wounds for attack in attacks)
    assert len(attacks) == sum(dealt[wounds] for wounds in range(len(plan.wound_odds))) == ROLLS
    assert as_often_as(sum(attack.hit for attack in attacks), plan.hit_chance)
    assert all(as_often_as(dealt[wounds], chance) for wounds, chance in enumerate(plan.wound_odds))
