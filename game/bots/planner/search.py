"""Searches the candidate Turns by simulation, and keeps the one with the best evaluation."""

from collections.abc import Sequence
from math import inf
from random import Random
from typing import NamedTuple

from game.bots import greedy
from game.bots.greedy.carcass_hauling import unload
from game.bots.planner import candidate_orders
from game.bots.planner.evaluation import Evaluation, Evaluator
from game.model.checks import Check
from game.model.commands import Attack, Command, Drop, EndTurn, Harvest, Move, Order, Scavenge
from game.model.decisions import Decision
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import ModelId
from game.rules import Game
from game.rules.preview.order_outcomes import attack_in, sample_outcomes, with_successes
from game.rules.queries.attack_plan import AttackPlan
from game.rules.queries.odds import modified_wounds, success_odds, wounds_dealt
from game.rules.queries.offers import check_for, has_free_move, turn_of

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
    rolls = [(0, odds.pop(0))]
    if plan:
        strike, left = plan.means.strike, plan.target.wounds_left
        not_fatal = [n for n in odds if modified_wounds(check, wounds_dealt(strike, n)) < left]
        rolls += _about_the_mean({n: odds.pop(n) for n in not_fatal})
    rolls += [(usual, sum(odds.values())) for usual, _ in _about_the_mean(odds)[:1]]
    return [(successes, chance) for successes, chance in rolls if chance > 0]


def _about_the_mean(odds: dict[int, float]) -> list[tuple[int, float]]:
    """The numbers on either side of the mean, weighted so that the mean is the same."""
    chance = sum(odds.values())
    if not chance:
        return []
    whole, part = divmod(round(sum(n * each for n, each in odds.items()) / chance, 9), 1)
    return [(int(whole), chance * (1 - part)), (int(whole) + 1, chance * part)]


_DELAY = 2.0
"""The least that it costs to put a job off."""


class TurnPlan(NamedTuple):
    """A way to spend the rest of a Turn."""

    orders: tuple[Order, ...]
    evaluation: Evaluation
    """The average over what the dice may do."""
    before: Game
    """As the last of its orders is given."""
    after: Game
    """The likeliest result."""

    @property
    def ru(self) -> float:
        return sum(self.evaluation)


def turn_plans(evaluator: Evaluator, game: Game, model: Model) -> list[TurnPlan]:
    """The candidate Turns. The first ends at once; a Move after an Action is chosen later."""
    here = closing_order(game, model), *candidate_orders.actions(evaluator, game.table, model)
    found = [try_order(evaluator, game, order) for order in here]
    if has_free_move(game.table, model):
        pace = evaluator.estimates.pace[model.id]
        for move in candidate_orders.moves(evaluator, game.table, model, pace):
            found += after_move(evaluator, game, move)
    return found


def best_turn(evaluator: Evaluator, among: Sequence[TurnPlan]) -> TurnPlan:
    """Returns the best Turn. A job put off is capped at the same job done now, safety apart.

    An evaluation can say otherwise, since it only guesses at what follows the next job.
    """
    done: dict[ModelId | int, float] = {}
    for plan in among:
        match plan.orders[-1]:
            case Attack(target=job) | Harvest(token=job) | Scavenge(token=job):
                done[job] = max(done.get(job, -inf), plan.ru - plan.evaluation.safety)

    def capped(plan: TurnPlan) -> TurnPlan:
        if not isinstance(plan.orders[-1], EndTurn | Drop):
            return plan
        job = evaluator.next_jobs(plan.after.table).get(evaluator.estimates.actor.id)
        most = done.get(job.what.id, inf) if job and job.what else inf
        excess = max(0, plan.ru - plan.evaluation.safety - most + _DELAY)
        # A job that it could not do this Turn will be no more in reach if it stands still.
        stuck = job and job.what and not plan.before.table.turn
        excess += _DELAY if stuck else 0
        work = plan.evaluation.work - excess
        return plan._replace(evaluation=plan.evaluation._replace(work=work))

    return max(map(capped, among), key=lambda plan: plan.ru)


def after_move(evaluator: Evaluator, game: Game, move: Move) -> list[TurnPlan]:
    """Returns the Turns that begin with a Move. Each loses the average cost of any hazard on it."""
    results = branches(game, move)
    endings = [_evaluate_branches(evaluator, [Branch(1, each.game)]) for each in results]
    luckiest = max(range(len(results)), key=lambda n: sum(endings[n][0]))
    there = results[luckiest].game
    evaluation, after = endings[luckiest]
    mean = sum(each.chance * sum(parts) for each, (parts, _) in zip(results, endings, strict=True))
    cost = sum(evaluation) - mean
    found = [TurnPlan((move,), evaluation, game, after)]
    if there.stack:
        model = there.table.models[move.model]
        found = [TurnPlan((move, closing_order(there, model)), evaluation, there, after)]
        found += [
            try_order(evaluator, there, action, (move,))
            for action in candidate_orders.actions(evaluator, there.table, model)
        ]
    return [
        plan._replace(evaluation=plan.evaluation._replace(safety=plan.evaluation.safety - cost))
        for plan in found
    ]


def try_order(
    evaluator: Evaluator, game: Game, order: Order, first: tuple[Order, ...] = ()
) -> TurnPlan:
    evaluation, after = _evaluate_branches(evaluator, branches(game, order))
    return TurnPlan((*first, order), evaluation, game, after)


def closing_order(game: Game, model: Model) -> Order:
    """The order that ends a Turn, putting the load away if it can be."""
    return unload(game.table, model) or EndTurn(model.id)


def _evaluate_branches(evaluator: Evaluator, results: Sequence[Branch]) -> tuple[Evaluation, Game]:
    """Evaluates the results of an order. Each Turn is ended first, unless it has its free Move."""
    ends = [Branch(chance, _closed(evaluator, game)) for chance, game in results]
    parts = ([chance * part for part in evaluator.evaluate(game.table)] for chance, game in ends)
    likeliest = max(ends, key=lambda each: each.chance)
    return Evaluation(*map(sum, zip(*parts, strict=True))), likeliest.game


def _closed(evaluator: Evaluator, game: Game) -> Game:
    model = game.table.models[evaluator.estimates.actor.id]
    if not game.stack or (turn_of(game.table, model).acted and has_free_move(game.table, model)):
        return game
    return branches(game, closing_order(game, model))[0].game
