"""Chooses which Model acts, and whether to search its Turn or take the greedy bot's order."""

from collections.abc import Sequence

from game.bots.greedy.estimates import ticks_left
from game.bots.greedy.goal_jobs import is_errand
from game.bots.greedy.job_ranking import goal_job, is_hunting
from game.bots.greedy.retreat import mule_load_at_risk, should_retreat
from game.bots.greedy.tells import tell_answer
from game.bots.movement import stay
from game.bots.planner import candidate_orders, search
from game.bots.planner.advice import (
    Advice,
    Motive,
    explain_greedy_order,
    explain_plan,
    explain_unsearched,
)
from game.bots.planner.battle import battle_turn
from game.bots.planner.errands import errand_turn
from game.bots.planner.estimates import fights
from game.bots.planner.evaluation import Evaluator
from game.bots.planner.search import greedy_command
from game.bots.planner.stalking import stalking_advice
from game.geometry import gap
from game.model.commands import (
    Attack,
    Charge,
    CoverGround,
    Defend,
    Drop,
    EndHunt,
    EndTurn,
    Harvest,
    Move,
    Order,
    Recover,
    Reload,
    Retreat,
    Scavenge,
    Switch,
)
from game.model.decisions import PickPath, TakeTurn
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Condition, Role, Skill
from game.rules import AttackJob
from game.rules.preview.moves import ends_game
from game.rules.preview.order_outcomes import game_at
from game.rules.queries.climbing import climb_action_ticks
from game.rules.queries.offers import has_free_move, turn_of
from game.rules.queries.stalking import herds_are_wary
from game.rules.queries.stats import pool, speed

_SEARCHED = (
    Attack | Charge | CoverGround | Defend | Drop | EndTurn | Harvest | Move | Reload | Scavenge
)
"""The orders whose worth shows in an evaluation. The rest are left to the greedy bot."""
_TOO_LATE = 10
"""With fewer Ticks than this to go, keeping out of reach costs less than leaving the Hunt."""


def take_turn(table: Table, decision: TakeTurn) -> Advice:
    if is_hunting(table, table.models[decision.models[0]]):
        first = _first(table, [table.models[id] for id in decision.models])
        decision = TakeTurn(decision.crew, (first.id,))
    greedy_order = greedy_command(table, decision)
    assert isinstance(greedy_order, Order)
    model = table.models[greedy_order.model]
    if climb_action_ticks(table, greedy_order):  # The searches take a first Move to be free.
        return explain_unsearched(table, greedy_order)
    job = goal_job(table, model)
    if job and is_errand(job):
        return errand_turn(table, greedy_order, job)
    if isinstance(job, AttackJob) and job.target.role is Role.ADVERSARY and fights(model):
        return battle_turn(table, greedy_order, job.target)
    if (answer := tell_answer(table, model)) and answer[0] == greedy_order:
        return explain_greedy_order(table, greedy_order)
    if herds_are_wary(table) and (advice := stalking_advice(table, model, greedy_order)):
        return advice
    game, turn = game_at(table, decision), turn_of(table, model)
    if not _is_searched(table, greedy_order) or not _worth_searching(table, model):
        return explain_unsearched(table, greedy_order)
    if turn.acted and not has_free_move(table, model):
        order = search.closing_order(game, model)
        motive = Motive.DELIVER if isinstance(order, Drop) else Motive.WAIT
        return Advice(commands=(order,), motive=motive)
    evaluator = Evaluator(table, model)
    plans = search.turn_plans(evaluator, game, model)
    if isinstance(greedy_order, Move) and not greedy_order.errands and not turn.moved:
        known = [each for each in plans if each.orders[0] == greedy_order]
        greedy_plans = known or search.after_move(evaluator, game, greedy_order)
    else:
        greedy_plans = [each for each in plans if each.orders == (greedy_order,)]
        greedy_plans = greedy_plans or [search.try_order(evaluator, game, greedy_order)]
    return explain_plan(evaluator, search.best_turn(evaluator, plans + greedy_plans), plans[0])


def cover_ground(table: Table, decision: PickPath) -> Advice:
    """Returns advice on where to Cover Ground."""
    model, game = table.models[decision.model], game_at(table, decision)
    evaluator, still = Evaluator(table, model), stay(model)
    moves = still, *candidate_orders.moves(evaluator, table, model, decision.inches)
    plans = [search.try_order(evaluator, game, move) for move in moves]
    return explain_plan(evaluator, max(plans, key=lambda plan: plan.ru), plans[0])


def _first(table: Table, due: Sequence[Model]) -> Model:
    """Picks who acts: one racing a rival to a carcass, the pack animal, killers, then the rest."""

    def rank(model: Model) -> tuple[bool, bool, int]:
        lying = table.carcasses if model.is_character and len(table.crews) > 1 else ()
        races = any(gap(model.base, each.base) <= speed(table, model) for each in lying)
        return not races, fights(model), -pool(table, model, Skill.MELEE)

    return min(due, key=rank)


def _is_searched(table: Table, order: Order) -> bool:
    match order:
        case Switch(gear=gear):
            return not gear
        case Recover(condition=condition):
            return condition is Condition.BLEEDING
        case EndHunt():
            return len(table.crews) > 1
    return isinstance(order, _SEARCHED)


def _worth_searching(table: Table, model: Model) -> bool:
    """Whether to search: in a Hunt until the crew leaves."""
    if not is_hunting(table, model):
        return False
    stays = ticks_left(table) < _TOO_LATE and not ends_game(table, Retreat(model.id))
    return stays or not (should_retreat if fights(model) else mule_load_at_risk)(table, model)
