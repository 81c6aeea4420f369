"""The one door: a command goes in, and the next game and its events come out."""

from msgspec import Struct

from game.model.commands import Command
from game.model.decisions import Decision
from game.model.errors import IllegalCommandError
from game.model.events import DiceDrawn, Event
from game.model.once import once
from game.model.setup import Setup
from game.model.table import Table
from game.rules.clock import NextTurn
from game.rules.dice import Dice
from game.rules.frames import Frame, Play
from game.rules.hooks import table_rules


class Game(Struct, frozen=True, dict=True):
    table: Table
    stack: tuple[Frame, ...]
    """The last frame is the next to run. A game that is over has none."""
    seed: int

    @once
    def decision(self) -> Decision | None:
        """What the game is waiting for, or None once it is over."""
        return self.stack[-1].decision(self.table) if self.stack else None


def start(setup: Setup, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Sets a game up, as far as its first decision."""
    return _play_on(unstarted(setup), [], dice)


def resume(
    table: Table, seed: int, *first: Frame, dice: Dice | None = None
) -> tuple[Game, list[Event]]:
    """Plays on from a table on which no Turn is under way, as far as the next decision."""
    return _play_on(Game(table, (NextTurn(), *reversed(first)), seed), [], dice)


def advance(game: Game, command: Command, dice: Dice | None = None) -> tuple[Game, list[Event]]:
    """Answers the pending decision and plays on to the next.

    Raises IllegalCommandError, with a reason for the player, if the rules refuse.
    """
    if not game.stack:
        raise IllegalCommandError("The game is over.")
    return _play_on(*step(game, command, dice), dice)


def unstarted(setup: Setup) -> Game:
    """The game before any frame has run."""
    table = Table.opening(setup)
    frames = [frame for rule in table_rules(table) for frame in rule.set_up(table)]
    return Game(table, (NextTurn(), *reversed(frames)), setup.seed)


def step(
    game: Game, command: Command | None = None, dice: Dice | None = None
) -> tuple[Game, list[Event]]:
    """Runs the top frame, or gives it the answer that it waits for. Nothing else carries over."""
    play = Play(game.table, dice or Dice(game.seed, game.table.dice_drawn))
    if command is None:
        game.stack[-1].run(play)
    else:
        game.stack[-1].answer(play, command)
    if play.dice.drawn != play.table.dice_drawn:
        play.do(DiceDrawn(play.dice.drawn))
    return Game(play.table, (*game.stack[:-1], *reversed(play.queued)), game.seed), play.events


def _play_on(game: Game, events: list[Event], dice: Dice | None) -> tuple[Game, list[Event]]:
    while game.stack and not game.decision:
        game, more = step(game, dice=dice)
        events += more
    return game, events
