"""The planner's Turn in a battle: tries each Action with each of a few places to stand."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from game.bots.greedy.attacks import close_with
from game.bots.greedy.estimates import best_weapon, ready_weapon
from game.bots.greedy.goal_jobs import is_errand
from game.bots.greedy.job_ranking import goal_job
from game.bots.greedy.retreat import battle_odds, is_beaten
from game.bots.greedy.threats import fighters
from game.bots.greedy.turn import next_order
from game.bots.movement import ring, straight_moves, take_high_ground
from game.bots.planner.advice import Advice, Motive, explain_greedy_order, explain_unsearched
from game.bots.planner.battle_evaluation import BattleEvaluator
from game.geometry import Point, bearing
from game.model.commands import (
    Aid,
    Attack,
    Defend,
    EndTurn,
    Focus,
    Move,
    Order,
    Parry,
    Recover,
    SpotWeakness,
)
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import Action, Condition, Role, Tactic
from game.rules.preview.moves import after_moving
from game.rules.queries.adversaries import NOTICE_RANGE
from game.rules.queries.attack_plan import best_plan, legal_plans
from game.rules.queries.odds import pass_chance
from game.rules.queries.offers import (
    PASS_TICKS,
    cannot_act,
    check_for,
    has_free_move,
    objection,
    ticks_for,
    turn_of,
)
from game.rules.queries.sides import distance
from game.rules.queries.standings import goal_of
from game.rules.queries.stats import speed

_NEAR = 11.0
"""With every Foe further off than this, the greedy bot's approach will do."""
_ROUND_A_TARGET, _ROUND_A_FRIEND, _AWAY = 8, 4, 8
"""How many places are tried on each ring."""
_MARGIN = 0.02
_MOVE_COST = 0.02
"""What any Move costs, so that a Model with nothing to gain stands still."""
_FAIR_ODDS = 0.1
"""The least odds at which it fights on. It lasts longer than they allow for."""
_LAST_WAIT = 8
"""The last Tick on which it waits for the Adversary to come."""
_MINOR = Condition.POISONED, Condition.BLEEDING
"""The Conditions that cost less than the Ticks to Recover from them."""


class _Turn(NamedTuple):
    value: float
    orders: tuple[Order, ...]
    at: Point


def battle_turn(table: Table, greedy_order: Order, quarry: Model) -> Advice:
    """Returns the best Turn found. The greedy bot's order stands if it is of another kind."""
    model = table.models[greedy_order.model]
    if is_beaten(table, model, quarry) and _fights_on(table, model, quarry):
        table = table.with_crew(model.side, tactic=Tactic.BLAZE_OF_GLORY)
        greedy_order = next_order(table, [model])
    near = any(distance(table, model, each) <= _NEAR for each in table.standing if each.is_foe)
    if (
        not near
        or model.doomed
        or not _is_searched(greedy_order)
        or is_beaten(table, model, quarry)
    ):
        return explain_greedy_order(table, greedy_order)
    greedy_order = _without_delay(table, greedy_order, quarry)
    if not _is_searched(greedy_order):
        return explain_greedy_order(table, greedy_order)
    evaluator = BattleEvaluator(table, model, quarry)
    moves = _moves(evaluator, greedy_order) if has_free_move(table, model) else []
    evaluator.set_baseline([model.at, *(each.path[-1] for each in moves)])
    turns = list(_turns(evaluator, moves))
    if not turn_of(table, model).acted:
        if not any(isinstance(order, Attack) for each in turns for order in each.orders):
            if _waits_for_approach(table, model, quarry):
                return Advice(
                    commands=(EndTurn(model.id),), motive=Motive.FIRST_BLOW, searched=False
                )
            return explain_greedy_order(table, greedy_order)
        # It gives up an Attack only for a Parry, or to Defend against a card that it has seen.
        worthy = (Attack, Parry, Defend) if quarry.next_card else (Attack, Parry)
        turns = [each for each in turns if any(isinstance(o, worthy) for o in each.orders)]
    return _explain(evaluator, max(turns, key=lambda each: each.value))


def _without_delay(table: Table, greedy_order: Order, quarry: Model) -> Order:
    """Returns a Reload or an approach, in place of support or of waiting in mid-battle."""
    model = table.models[greedy_order.model]
    if isinstance(greedy_order, Aid | SpotWeakness) and best_weapon(table, model).strike.shooting:
        return ready_weapon(table, model) or greedy_order
    waits = isinstance(greedy_order, EndTurn) and quarry.lost and not turn_of(table, model).acted
    if (waits or isinstance(greedy_order, SpotWeakness)) and has_free_move(table, model):
        return close_with(table, model, quarry) or greedy_order
    return greedy_order


def _waits_for_approach(table: Table, model: Model, quarry: Model) -> bool:
    """Whether to stand until the Adversary has spent a Turn in closing, and so strike first."""
    crew = fighters(table, model)
    band = [each for each in table.band(quarry) if each.on_table]
    return (
        table.clock.now <= _LAST_WAIT
        and quarry.due <= table.clock.now + 1
        and not best_weapon(table, model).strike.shooting
        and not any(
            each.lost or each.conditions or is_errand(goal_job(table, each)) for each in crew
        )
        and any(distance(table, each, foe) <= NOTICE_RANGE for each in crew for foe in band)
    )


def _fights_on(table: Table, model: Model, quarry: Model) -> bool:
    """Whether an Ambitious crew that is free to choose still has a fair chance (W5)."""
    free = not goal_of(table.scenario).has_tactic
    ambitious = table.crews[model.side].tactic is Tactic.AMBITIOUS
    return free and ambitious and battle_odds(table, model, quarry) >= _FAIR_ODDS


def _is_searched(order: Order) -> bool:
    """Whether the search may replace a greedy order. Gear, Rituals, Reloads and Defends stand."""
    match order:
        case Move(errands=errands):
            return not errands
        case Recover(condition=condition):
            return condition in _MINOR
    return isinstance(order, Aid | Attack | EndTurn | Focus | Parry | SpotWeakness)


def _moves(evaluator: BattleEvaluator, greedy_order: Order) -> list[Move]:
    """Returns Moves into range of each near Foe, to the side of each Friend, and away."""
    table, model = evaluator.table, evaluator.actor
    pace, strike = speed(table, model), best_weapon(table, model).strike
    spots: list[Point] = []
    for foe in evaluator.foes:
        if distance(table, model, foe) <= pace + strike.rng:
            apart = foe.radius + model.radius + max(strike.rng - _MARGIN, 0)
            count = _ROUND_A_TARGET if foe.id == evaluator.quarry.id else _ROUND_A_FRIEND
            spots += ring(foe.at, bearing(foe.at, model.at), apart, count)
            if not strike.shooting and foe.role is Role.ADVERSARY:
                contact = foe.radius + model.radius + _MARGIN
                spots += ring(foe.at, bearing(foe.at, model.at), contact, _ROUND_A_FRIEND)
    for friend in table.standing:
        if friend.side == model.side and friend.id != model.id:
            apart = friend.radius + model.radius + _MARGIN
            spots += ring(
                friend.at, bearing(friend.at, evaluator.quarry.at), apart, _ROUND_A_FRIEND
            )
    away = bearing(evaluator.quarry.at, model.at)
    spots += ring(model.at, away, pace, _AWAY) + ring(model.at, away, pace / 2, _ROUND_A_FRIEND)
    near = (at for at in spots if dist(at, model.at) < pace + _MARGIN)
    moves = list(straight_moves(table, model, near))
    moves += filter(None, [take_high_ground(table, model, evaluator.quarry, strike)])
    return [greedy_order, *moves] if isinstance(greedy_order, Move) else moves


def _turns(evaluator: BattleEvaluator, moves: list[Move]) -> Iterator[_Turn]:
    """Yields each Turn with its value. An Attack may come before the Move, or after it."""
    table, model = evaluator.table, evaluator.actor
    acted = turn_of(table, model).acted
    first = None if acted else _best_attack(evaluator, model.at)
    defences = [] if acted else _defences(evaluator)
    for move in (None, *moves):
        at, go = (move.path[-1], (move,)) if move else (model.at, ())
        base = evaluator.place(at) - _MOVE_COST * bool(move)
        endings: list[tuple[tuple[Order, ...], float, int]] = [
            (go or (EndTurn(model.id),), 0, 0 if acted else PASS_TICKS)
        ]
        if first:
            endings.append(((first[0], *go), *first[1:]))
        if move and not acted and (then := _best_attack(evaluator, at)):
            endings.append(((move, then[0]), *then[1:]))
        for orders, worth, ticks in endings:
            harm = sum(each.net for each in evaluator.exposures(at, model.due + ticks).values())
            yield _Turn(base + worth - harm - evaluator.tick_value * ticks, orders, at)
        for order, chance, ticks in defences:
            exposures = evaluator.exposures(at, model.due + ticks)
            if not isinstance(order, Parry):
                saved = sum(each.defended for each in exposures.values())
            elif order.against in exposures:
                saved = evaluator.parry(at, table.models[order.against], exposures[order.against])
            else:
                continue
            harm = sum(each.net for each in exposures.values()) - chance * saved
            if saved:
                yield _Turn(base - harm - evaluator.tick_value * ticks, (*go, order), at)


def _best_attack(evaluator: BattleEvaluator, at: Point) -> tuple[Attack, float, int] | None:
    """Returns the best Attack from a place, with its worth and its Ticks."""
    table, model = evaluator.table, evaluator.actor
    reach = max((each.weapon.strike.rng for each in model.items if each.readied), default=0)
    near = [
        m for m in evaluator.foes if dist(at, m.at) - m.radius - model.radius <= reach + _MARGIN
    ]
    if not near or cannot_act(table, model, Action.ATTACK):
        return None
    if at != model.at:
        table, model = after_moving(table, model, at)
    plans = [best_plan(found) for foe in near if (found := legal_plans(table, model, foe))]
    if not plans:
        return None
    worth, plan = max(((evaluator.attack(each), each) for each in plans), key=lambda each: each[0])
    return Attack(model.id, plan.target.id, plan.means.id), worth, plan.ticks


def _defences(evaluator: BattleEvaluator) -> list[tuple[Order, float, int]]:
    """Returns the legal Defend and Parries, each with its chance to pass and its Ticks."""
    table, id = evaluator.table, evaluator.actor.id
    foes = [each for each in evaluator.foes if each.role is Role.ADVERSARY]
    if len(foes) > 1 and not evaluator.quarry.next_card:
        foes = []  # A Parry names one of a band, and too often another strikes.
    orders: list[Order] = [Defend(id), *(Parry(id, each.id) for each in foes)]
    checks = ((each, check_for(table, each)) for each in orders if not objection(table, each))
    return [(o, pass_chance(check) if check else 1, ticks_for(table, o)) for o, check in checks]


def _explain(evaluator: BattleEvaluator, turn: _Turn) -> Advice:
    table, model, first = evaluator.table, evaluator.actor, turn.orders[0]
    main = next((each for each in turn.orders if not isinstance(each, Move)), first)
    there = after_moving(table, model, turn.at)[0] if main is not first else table
    advice = replace(explain_unsearched(there, main), commands=turn.orders, searched=True)
    if evaluator.quarry.next_card and (
        isinstance(main, Defend | Parry) or advice.motive is Motive.SHELTER
    ):
        return replace(advice, motive=Motive.TELL, whom=evaluator.quarry.id)
    return advice
