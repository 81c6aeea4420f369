"""One game, played a frame at a time, and checked whenever it waits for a player."""

import traceback
from random import Random
from typing import NamedTuple

from game.bots import BOTS
from game.model.commands import Command
from game.model.decisions import Decision, TakeTurn
from game.model.events import Event, apply
from game.model.setup import Setup
from game.model.terms import Outcome
from game.records.wording import describe
from game.rules.engine import step, unstarted
from tools.harness.census import Sighting, kinds, sighting
from tools.harness.invariants import Invariants, require
from tools.harness.rulings import any_ruling
from tools.harness.sweeps import Fixture
from tools.harness.understudy import Understudy
from tools.harness.variations import variation

MOST_COMMANDS = 5000
"""Six full crews that Pass on every Tick give fewer."""
MOST_FRAMES = 20_000
"""Between one decision and the next."""
UNDERSTUDIED = 10
"""About one game in so many has an understudy, which more than doubles its cost."""
_RULING_CHANCES = (0, 0, 0.02)
"""At each order. Most games have no referee."""


class Report(NamedTuple):
    fixture: Fixture
    commands: int
    outcome: Outcome | None
    census: set[Sighting]
    failure: str | None


class Trial:
    def __init__(self, setup: Setup, bot: str, understudied: bool) -> None:
        self.game, self.commands = unstarted(setup), 0
        self._bot, self._rng = BOTS[bot], Random(f"trial/{setup.seed}")
        self._ruling_chance = self._rng.choice(_RULING_CHANCES)
        self._understudy = Understudy(setup, bot) if understudied else None
        self._invariants = Invariants(setup.terrain)
        self._replayed = self.game.table
        self._kinds: set[type] = set()
        self._sightings: set[Sighting] = set()

    @property
    def census(self) -> set[Sighting]:
        return kinds(self._kinds) | self._sightings

    def play(self) -> None:
        """To the end, or to the first BreachError."""
        decision = self._advance(None)
        while decision:
            require(self.commands < MOST_COMMANDS, "the game does not end")
            command = self._command(decision)
            self.commands += 1
            self._kinds.add(type(command))
            decision = self._advance(command)
        require(self.game.table.outcome is not None, "the game has no outcome")

    def _command(self, decision: Decision) -> Command:
        table, rng = self.game.table, self._rng
        meddles = isinstance(decision, TakeTurn) and rng.random() < self._ruling_chance
        return (any_ruling(table, rng) if meddles else None) or self._bot(table, decision, rng)

    def _advance(self, command: Command | None) -> Decision | None:
        events = self._step(command) if command else []
        frames = 0
        while not (decision := self.game.decision) and self.game.stack:
            frames += 1
            require(frames < MOST_FRAMES, "the game plays on, and never asks or ends")
            events += self._step(None)
        self._check(events)
        if self._understudy:
            self._understudy.follow(command, events, self.game)
        return decision

    def _step(self, command: Command | None) -> list[Event]:
        game = self._understudy.copy(self.game) if self._understudy else self.game
        self._kinds.add(type(game.stack[-1]))
        self.game, events = step(game, command)
        return events

    def _check(self, events: list[Event]) -> None:
        for event in events:
            describe(event, self._replayed)
            self._kinds.add(type(event))
            if seen := sighting(event, self._replayed):
                self._sightings.add(seen)
            self._replayed = apply(self._replayed, event)
        require(self._replayed == self.game.table, "the events do not rebuild the table")
        self._replayed = self.game.table  # Equal parts that are also identical compare at once.
        breaches = list(self._invariants.breaches(self.game.table, self.game.stack))
        require(not breaches, "; ".join(breaches))


def play(fixture: Fixture, understudied: bool = False) -> Report:
    """All of the game follows from its fixture. Whatever goes wrong is in the report."""
    understudied = understudied or Random(f"copy/{fixture.seed}").randrange(UNDERSTUDIED) == 0
    trial, failure = None, None
    try:
        trial = Trial(variation(fixture), fixture.bot, understudied)
        trial.play()
    except Exception:
        failure = traceback.format_exc()
    if trial is None:
        return Report(fixture, 0, None, set(), failure)
    return Report(fixture, trial.commands, trial.game.table.outcome, trial.census, failure)
