"""Plays one order out by the real rules, on a game of its own and with dice of its own."""

from collections.abc import Callable

from game.geometry import split
from game.model.checks import FACES, Check, ModifierEffect
from game.model.commands import Attack, Charge, Command, Move, Order
from game.model.decisions import Decision, PickPath, TakeTurn
from game.model.table_state import Table
from game.rules.actions.move import AskPath
from game.rules.engine.dice import Dice
from game.rules.engine.state_machine import Game, step
from game.rules.engine.turn_order import CrewTurn
from game.rules.preview.charges import ChargePlan, plan_charge
from game.rules.preview.moves import after_moving
from game.rules.queries.attack_plan import AttackPlan, plan_of

_SEED = 0
"""Every order is tried on the same dice, so luck favours none of them."""

Decider = Callable[[Table, Decision], Command]
"""Answers the decisions that come up on the way, a rival's too."""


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
        self._check = None
        self._owed = bool(hits and check.modifier_with(ModifierEffect.HALF_CHANCE))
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


def with_successes(game: Game, order: Order, check: Check, successes: int, decide: Decider) -> Game:
    """Returns the game after an order whose Check rolls so many Successes."""
    return _play_out(game, order, _FixedDice(check, successes), decide)


def sample_outcomes(game: Game, order: Order, samples: int, decide: Decider) -> list[Game]:
    """Returns so many random outcomes of an order, or the only one if it rolls no die."""
    dice = Dice(_SEED)
    games = [_play_out(game, order, dice, decide)]
    if dice.drawn:
        games += [_play_out(game, order, dice, decide) for _ in range(samples - 1)]
    return games


def _play_out(game: Game, order: Order, dice: Dice, decide: Decider) -> Game:
    """Plays an order as far as the Turn's next order, or its end."""
    game, _ = step(game, order, dice)
    while game.stack and not isinstance(decision := game.decision, TakeTurn):
        game, _ = step(game, decide(game.table, decision) if decision else None, dice)
    return game
