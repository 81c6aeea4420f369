"""One Turn: whose it is, and whether to search for it or go by rule of thumb."""

from collections.abc import Sequence

from game.bots.greedy.leaving import is_beaten, should_retreat
from game.bots.greedy.stakes import mule_is_at_stake
from game.bots.greedy.treading import has_free_move
from game.bots.planner import candidates, search
from game.bots.planner.advice import Advice, Motive
from game.bots.planner.outlook import Judge
from game.bots.planner.reasons import by_maxim, explained
from game.bots.planner.rehearsal import attack_in, branches, rule_of_thumb, staged
from game.bots.planner.search import Line
from game.bots.planner.survey import fights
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
from game.model.models import Model
from game.model.table import Table
from game.model.terms import Condition, Role, Skill
from game.rules.actions.procedure import turn_of
from game.rules.engine import Game
from game.rules.previews import ends_game
from game.rules.sides import nearest
from game.rules.stats import pool, speed

_JUDGED = (
    Attack | Charge | CoverGround | Defend | Drop | EndTurn | Harvest | Move | Reload | Scavenge
)
"""The orders whose worth shows in an Outlook. The rest are given by rule of thumb."""
_TOO_LATE = 10
"""With fewer Ticks than this to go, keeping out of reach costs less than leaving the Hunt."""
_DEFERENCE = 1.0
"""In a battle, what a line must gain to be preferred to the rule of thumb."""


def take_turn(table: Table, decision: TakeTurn) -> Advice:
    if table.scenario.is_herd_hunt:
        first = _first(table, [table.models[id] for id in decision.models])
        decision = TakeTurn(decision.crew, (first.id,))
    usual = rule_of_thumb(table, decision)
    assert isinstance(usual, Order)
    model = table.models[usual.model]
    game, turn = staged(table, decision), turn_of(table, model)
    if not _is_judged(table, usual) or not _worth_searching(game, model, usual):
        return by_maxim(table, usual)
    if turn.acted and not has_free_move(table, model):
        order = search.closing(game, model)
        motive = Motive.DELIVER if isinstance(order, Drop) else Motive.WAIT
        return Advice(commands=(order,), motive=motive)
    judge = Judge(table, model)
    lines = search.lines(judge, game, model)
    if isinstance(usual, Move) and not usual.errands and not turn.moved:
        known = [each for each in lines if each.orders[0] == usual]
        habit = known or search.after_move(judge, game, usual)
    else:
        habit = [each for each in lines if each.orders == (usual,)]
        habit = habit or [search.tried(judge, game, usual)]
    if judge.survey.hunting:
        return explained(judge, search.best(judge, lines + habit), lines[0])
    blow = _hardest_blow(lines, habit)
    return explained(judge, blow, lines[0]) if blow else by_maxim(table, usual)


def run(table: Table, decision: PickPath) -> Advice:
    """Where to Cover Ground."""
    model, game = table.models[decision.model], staged(table, decision)
    judge, still = Judge(table, model), Move(model.id, (model.at,))
    moves = still, *candidates.moves(judge, table, model, decision.inches)
    lines = [search.tried(judge, game, move) for move in moves]
    return explained(judge, max(lines, key=lambda line: line.ru), lines[0])


def _hardest_blow(lines: Sequence[Line], habit: Sequence[Line]) -> Line | None:
    """One that does more harm than the rule of thumb's, and is no worse all told.

    A battle is a race, and an Outlook sees only the next blow of it. Left to itself, it dodges.
    """
    usual = max(habit, key=lambda line: line.outlook.spoils)
    better = (
        line
        for line in lines
        if line.outlook.spoils > usual.outlook.spoils + _DEFERENCE and line.ru > usual.ru
    )
    return max(better, key=lambda line: line.ru, default=None)


def _first(table: Table, due: Sequence[Model]) -> Model:
    """A carcass that a rival could take; the pack animal, to be at hand; the killers; the rest."""

    def rank(model: Model) -> tuple[bool, bool, int]:
        lying = table.carcasses if model.is_character and len(table.crews) > 1 else ()
        races = any(gap(model.base, each.base) <= speed(table, model) for each in lying)
        return not races, fights(model), -pool(table, model, Skill.MELEE)

    return min(due, key=rank)


def _is_judged(table: Table, order: Order) -> bool:
    match order:
        case Switch(gear=gear):
            return not gear
        case Recover(condition=condition):
            return table.scenario.is_herd_hunt and condition is Condition.BLEEDING
        case EndHunt():
            return len(table.crews) > 1
    return isinstance(order, _JUDGED)


def _worth_searching(game: Game, model: Model, usual: Order) -> bool:
    """Not if the crew is leaving; nor in a battle, until the rule of thumb comes to blows."""
    table = game.table
    if table.scenario.is_herd_hunt:
        late = table.scenario.last_tick - table.clock.now < _TOO_LATE
        stays = late and not ends_game(table, Retreat(model.id))
        return stays or not (should_retreat if fights(model) else mule_is_at_stake)(table, model)
    quarry = nearest(model, [each for each in table.standing if each.role is Role.ADVERSARY])
    if not quarry or not fights(model) or model.doomed or is_beaten(table, model, quarry):
        return False
    if turn_of(table, model).acted:
        return False
    if isinstance(usual, Move) and not usual.errands:
        there = branches(game, usual)[0].game
        asked = there.decision
        return asked is not None and isinstance(rule_of_thumb(there.table, asked), Attack)
    return attack_in(table, usual) is not None
