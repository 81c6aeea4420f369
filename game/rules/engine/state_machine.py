"""The game's state machine: a command goes in, and the next game and its events come out."""

from functools import cached_property

from msgspec import Struct

from game.model.commands import Command
from game.model.decisions import Decision
from game.model.errors import IllegalCommandError
from game.model.events import DiceDrawn, Event
from game.model.setup import Setup
from game.model.table_state import Table
from game.rules.engine.dice import Dice
from game.rules.engine.hooks import table_rules
from game.rules.engine.tasks import Play, Task
from game.rules.engine.turn_order import NextTurn


class Game(Struct, frozen=True, dict=True):
    """The whole state of a game: its table, its stack of tasks and its seed."""

    table: Table
    stack: tuple[Task, ...]
    """The last task is the next to run. A game that is over has none."""
    seed: int

    @cached_property
    def decision(self) -> Decision | None:
        """What the game is waiting for, or None once it is over."""
        return self.stack[-1].decision(self.table) if self.stack else None


def start(setup: Setup, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Sets a game up, as far as its first decision."""
    return _run_until_decision(unstarted(setup), [], dice)


def resume(
    table: Table, seed: int, *first: Task, dice: Dice | None = None
) -> tuple[Game, list[Event]]:
    """Plays on from a table on which no Turn is under way, as far as the next decision."""
    return _run_until_decision(Game(table, (NextTurn(), *reversed(first)), seed), [], dice)


def advance(game: Game, command: Command, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Answers the pending decision and plays on to the next.

    Raises IllegalCommandError, with a reason for the player, if the rules refuse.
    """
    if not game.stack:
        raise IllegalCommandError("The game is over.")
    return _run_until_decision(*step(game, command, dice), dice)


def unstarted(setup: Setup) -> Game:
    """Returns the game before any task has run."""
    table = Table.opening(setup)
    tasks = [task for rule in table_rules(table) for task in rule.before_set_up(table)]
    for rule in table_rules(table):
        tasks += rule.set_up_from_position(table) if table.scenario.position else rule.set_up(table)
    return Game(table, (NextTurn(), *reversed(tasks)), setup.seed)


def step(
    game: Game, command: Command | None = None, dice: Dice | None = None
) -> tuple[Game, list[Event]]:
    """Runs the top task, or gives it the answer that it waits for. Nothing else carries over."""
    play = Play(game.table, dice or Dice(game.seed, game.table.dice_drawn))
    if command is None:
        game.stack[-1].run(play)
    else:
        game.stack[-1].answer(play, command)
    if play.dice.drawn != play.table.dice_drawn:
        play.do(DiceDrawn(play.dice.drawn))
    return Game(play.table, (*game.stack[:-1], *reversed(play.queued)), game.seed), play.events


def _run_until_decision(
    game: Game, events: list[Event], dice: Dice | None
) -> tuple[Game, list[Event]]:
    while game.stack and not game.decision:
        game, more = step(game, dice=dice)
        events += more
    return game, events
