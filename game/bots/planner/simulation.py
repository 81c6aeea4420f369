"""Simulates orders by the real rules, on the planner's own game and with its own dice."""

from random import Random
from typing import NamedTuple

from game.bots import greedy
from game.geometry import split
from game.model.checks import Check, ModifierEffect
from game.model.commands import Attack, Charge, Command, Move, Order
from game.model.decisions import Decision, PickPath, TakeTurn
from game.model.table import Table
from game.rules.actions.attack import plan_of
from game.rules.actions.move import AskPath
from game.rules.checks import success_odds
from game.rules.combat.attack_plan import AttackPlan, modified_wounds, wounds_dealt
from game.rules.engine.dice import FACES, Dice
from game.rules.engine.state_machine import Game, step
from game.rules.engine.turn_order import CrewTurn
from game.rules.options.passing_charge import ChargePlan, plan_charge
from game.rules.preview.moves import after_moving
from game.rules.queries.offers import check_for

_SEED = 0
"""Every order is tried on the same dice, so luck favours none of them."""
_SAMPLES = 4
"""How often an order is played if it rolls dice whose odds are not known beforehand."""


class Branch(NamedTuple):
    """One way in which an order can turn out."""

    chance: float
    game: Game


class _FixedDice(Dice):
    """Dice that give one Check so many Successes, none Critical. All else is random."""

    def __init__(self, check: Check, successes: int) -> None:
        super().__init__(_SEED)
        self._check: Check | None = check
        self._successes, self._owed = successes, False

    def roll_check(self, difficulty: int, pool: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        check, hits = self._check, self._successes
        if check is None or pool != check.pool:
            return super().roll_check(difficulty, pool)
        self._check, self._owed = (
            None,
            bool(hits and check.modifier_with(ModifierEffect.HALF_CHANCE)),
        )
        face = max(FACES - 1, check.dt or 0)
        return (face,) * difficulty, (face,) * hits + (1,) * (pool - hits)

    def d(self, sides: int) -> int:
        """Rolls a die. W2's extra die passes, since the odds of a pass allow for it already."""
        owed, self._owed = self._owed, False
        return sides if owed else super().d(sides)


def game_at(table: Table, decision: TakeTurn | PickPath) -> Game:
    """A game that waits for this decision, and stops when the Turn ends."""
    turn = CrewTurn(decision.crew, begun=table.turn is not None)
    if isinstance(decision, PickPath):
        return Game(table, (turn, AskPath(decision.model, decision.inches)), _SEED)
    return Game(table, (turn,), _SEED)


def branches(game: Game, order: Order) -> list[Branch]:
    """What may come of a legal order, each as far as the Turn's next order or its end."""
    plan = attack_in(game.table, order)
    if check := plan.check if plan else check_for(game.table, order):
        return [
            Branch(chance, _simulate(game, order, _FixedDice(check, successes)))
            for successes, chance in _representative_rolls(check, plan)
        ]
    dice = Dice(_SEED)
    games = [_simulate(game, order, dice)]
    if dice.drawn:
        games += [_simulate(game, order, dice) for _ in range(_SAMPLES - 1)]
    return [Branch(1 / len(games), each) for each in games]


def attack_in(table: Table, order: Command) -> AttackPlan | None:
    """The Attack that an order makes, on the spot or on its way."""
    match order:
        case Attack():
            plan = plan_of(table, order)
            return plan if isinstance(plan, AttackPlan) else None
        case Charge():
            charge = plan_charge(table, order)
            return charge.attack if isinstance(charge, ChargePlan) else None
        case Move(model, path, errands):
            for each in errands:
                at = split(path, each.inches)[0][-1]
                there, _ = after_moving(table, table.models[model], at)
                if on_the_way := attack_in(there, each.order):
                    return on_the_way
    return None


def greedy_command(table: Table, decision: Decision) -> Command:
    return greedy.decide(table, decision, Random(_SEED))


def _simulate(game: Game, order: Order, dice: Dice) -> Game:
    """Plays an order out. The greedy bot answers the decisions on the way, a rival's too."""
    game, _ = step(game, order, dice)
    while game.stack and not isinstance(decision := game.decision, TakeTurn):
        game, _ = step(game, greedy_command(game.table, decision) if decision else None, dice)
    return game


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
