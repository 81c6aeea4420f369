"""Checks that a game holds nothing that a JSON copy or a save would lose."""

from operator import attrgetter
from random import Random

import msgspec
from msgspec.structs import replace

from game.host.match import Match
from game.model.commands import Command
from game.model.events import Event
from game.model.setup import Setup
from game.model.table_state import Table
from game.records import save_format
from game.rules import ANY_TASK, Game
from tools.harness.invariants import require

_SAVE_CHANCE = 0.003
_COPY_CHANCE = 0.002
_SAVED_FIELDS = attrgetter("setup", "seats", "game", "events", "commands", "auto_answers")
_STACKS = msgspec.json.Decoder(tuple[ANY_TASK, ...])


class RoundTripChecker:
    """Compares a Match that is saved and loaded with a game that continues from JSON copies.

    A save is made only at a decision, where few kinds of task are ever on the stack. So the table
    is also copied the first time that each kind is about to run, and at random after that.
    """

    def __init__(self, setup: Setup, bot: str) -> None:
        self._setup, self._seats = setup, [bot] * len(setup.crews)
        self._rng = Random(f"round-trip/{setup.seed}")
        self._match: Match | None = None
        self._met: set[type] = set()

    def copy(self, game: Game) -> Game:
        """Returns a JSON round trip of the game, to run the next step from."""
        stack, table = _STACKS.decode(msgspec.json.encode(game.stack)), game.table
        require(stack == game.stack, f"the stack changes in JSON at {type(stack[-1]).__name__}")
        if self._is_sampled(type(stack[-1]), _COPY_CHANCE):
            table = msgspec.json.decode(msgspec.json.encode(table), type=Table)
            require(table == game.table, "the table changes in JSON")
            table = replace(table, terrain=game.table.terrain)  # To spare a new index.
        return Game(table, stack, game.seed)

    def follow(self, command: Command | None, events: list[Event], game: Game) -> None:
        """Gives the Match the same command, or with none sets it up, and checks that it agrees."""
        match = self._match or Match.new(self._setup, self._seats)
        own = match.submit(command) if command else match.events
        require(own == events, "a copy of the game plays differently")
        require(match.game == game, "a copy of the game drifts from it")
        saving = self._is_sampled(type(match.decision), _SAVE_CHANCE)
        self._match = _saved_and_loaded(match) if saving else match

    def _is_sampled(self, kind: type, chance: float) -> bool:
        first = kind not in self._met
        self._met.add(kind)
        return first or self._rng.random() < chance


def _saved_and_loaded(match: Match) -> Match:
    text = save_format.encode(match.to_save()).decode()
    loaded = Match.from_save(save_format.decode(text, "the save"))
    require(_SAVED_FIELDS(loaded) == _SAVED_FIELDS(match), "a load changes the match")
    if match.decision:
        require(loaded.bot_command() == match.bot_command(), "a load changes the bot’s mind")
    return loaded
