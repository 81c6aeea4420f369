"""The few outcomes of an order that the planner weighs, each with its chance."""

from random import Random
from typing import NamedTuple

from game.bots import greedy
from game.model.checks import Check
from game.model.commands import Command, Order
from game.model.decisions import Decision
from game.model.table import Table
from game.rules import Game
from game.rules.preview.order_outcomes import attack_in, sample_outcomes, with_successes
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.odds import modified_wounds, success_odds, wounds_dealt
from game.rules.queries.offers import check_for

_SAMPLES = 4
"""How often an order is played if it rolls dice whose odds are not known beforehand."""


class Branch(NamedTuple):
    """One way in which an order can turn out."""

    chance: float
    game: Game


def branches(game: Game, order: Order) -> list[Branch]:
    """What may come of a legal order, each as far as the Turn's next order or its end."""
    plan = attack_in(game.table, order)
    if check := plan.check if plan else check_for(game.table, order):
        return [
            Branch(chance, with_successes(game, order, check, successes, greedy_command))
            for successes, chance in _representative_rolls(check, plan)
        ]
    games = sample_outcomes(game, order, _SAMPLES, greedy_command)
    return [Branch(1 / len(games), each) for each in games]


def greedy_command(table: Table, decision: Decision) -> Command:
    return greedy.decide(table, decision, Random(0))


def _representative_rolls(check: Check, plan: AttackPlan | None) -> list[tuple[int, float]]:
    """A few numbers of Successes that stand for all the rest, each with the chance of them."""
    odds = dict(enumerate(success_odds(check)))
    falls = [(0, odds.pop(0))]
    if plan:
        strike, left = plan.means.strike, plan.target.wounds_left
        grazes = [n for n in odds if modified_wounds(check, wounds_dealt(strike, n)) < left]
        falls += _about_the_mean({n: odds.pop(n) for n in grazes})
    falls += [(usual, sum(odds.values())) for usual, _ in _about_the_mean(odds)[:1]]
    return [(successes, chance) for successes, chance in falls if chance > 0]


def _about_the_mean(odds: dict[int, float]) -> list[tuple[int, float]]:
    """The numbers on either side of the mean, weighted so that the mean is the same."""
    chance = sum(odds.values())
    if not chance:
        return []
    whole, part = divmod(round(sum(n * each for n, each in odds.items()) / chance, 9), 1)
    return [(int(whole), chance * (1 - part)), (int(whole) + 1, chance * part)]
