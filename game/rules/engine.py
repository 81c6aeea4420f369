"""The one door: a command goes in, and the next game and its events come out."""

from msgspec import Struct

from game.model.commands import Command
from game.model.decisions import Decision
from game.model.errors import IllegalCommandError
from game.model.events import DiceDrawn, Event
from game.model.setup import Setup
from game.model.table import Table
from game.rules.clock import NextTurn
from game.rules.dice import Dice
from game.rules.frames import Frame, Play
from game.rules.hooks import table_rules


class Game(Struct, frozen=True):
    table: Table
    stack: tuple[Frame, ...]
    """The last frame is the next to run. A game that is over has none."""
    seed: int

    @property
    def decision(self) -> Decision | None:
        """What the game is waiting for, or None once it is over."""
        return self.stack[-1].decision(self.table) if self.stack else None


def start(setup: Setup, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Sets a game up, as far as its first decision."""
    table = Table.opening(setup)
    frames = [frame for rule in table_rules(table) for frame in rule.set_up(table)]
    return resume(table, setup.seed, *frames, dice=dice)


def resume(
    table: Table, seed: int, *first: Frame, dice: Dice | None = None
) -> tuple[Game, list[Event]]:
    """Plays on from a table on which no Turn is under way, as far as the next decision."""
    play = Play(table, dice or Dice(seed, table.dice_drawn))
    play.do(*first, NextTurn())
    return _run(play, [], seed)


def advance(game: Game, command: Command, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Answers the pending decision and plays on to the next.

    Raises IllegalCommandError, with a reason for the player, if the rules refuse.
    """
    if not game.stack:
        raise IllegalCommandError("The game is over.")
    play = Play(game.table, dice or Dice(game.seed, game.table.dice_drawn))
    *stack, asking = game.stack
    asking.answer(play, command)
    return _run(play, stack, game.seed)


def _run(play: Play, stack: list[Frame], seed: int) -> tuple[Game, list[Event]]:
    while True:
        if play.dice.drawn != play.table.dice_drawn:
            play.do(DiceDrawn(play.dice.drawn))
        stack += reversed(play.queued)
        play.queued.clear()
        if not stack or stack[-1].decision(play.table):
            return Game(play.table, tuple(stack), seed), play.events
        stack.pop().run(play)
