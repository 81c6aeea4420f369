"""Plays one game a step at a time, and checks it whenever it waits for a player."""

from random import Random

from game.bots import BOTS
from game.model.commands import (
    AddCarcass,
    AddModel,
    ChangeRu,
    Command,
    CopyModel,
    MoveModel,
    RemoveCarcass,
    RemoveModel,
    Ruling,
    SetAggressor,
    SetAmmo,
    SetCondition,
    SetWounds,
    SkipTurn,
)
from game.model.decisions import Decision, TakeTurn
from game.model.events import Event, apply
from game.model.setup import Setup
from game.model.table_state import Table
from game.model.terms import Condition
from game.records.log_text import describe
from game.rules.engine.state_machine import step, unstarted
from game.rules.queries.rulings import addable_profiles, ammo_slots, ruling_objection
from tools.harness.invariants import Invariants, require
from tools.harness.rule_coverage import CoverageItem, item_for_event, items_for_types
from tools.harness.save_round_trip import RoundTripChecker

MOST_COMMANDS = 5000
"""Six full crews that Pass on every Tick give fewer."""
MOST_STEPS = 20_000
"""Between one decision and the next."""
ROUND_TRIP_EVERY = 10
"""About one game in so many has round-trip checks, which more than doubles its cost."""
_RULING_CHANCES = (0, 0, 0.06)
"""At each order. Most games have no referee."""


class CheckedGame:
    """A bot game whose invariants are checked after every command."""

    def __init__(self, setup: Setup, bot: str, round_trip: bool) -> None:
        self.game, self.commands = unstarted(setup), 0
        self.events: list[Event] = []
        self._bot, self._rng = BOTS[bot], Random(f"checked/{setup.seed}")
        self._ruling_chance = self._rng.choice(_RULING_CHANCES)
        self._round_trip = RoundTripChecker(setup, bot) if round_trip else None
        self._invariants = Invariants(setup.terrain)
        self._replayed = self.game.table
        self._kinds: set[type] = set()
        self._covered: set[CoverageItem] = set()

    @property
    def outcome(self) -> str | None:
        return self.game.table.outcome

    @property
    def coverage(self) -> set[CoverageItem]:
        return items_for_types(self._kinds) | self._covered

    def play(self) -> None:
        """Plays to the end, or to the first InvariantError."""
        decision = self._advance(None)
        while decision:
            require(self.commands < MOST_COMMANDS, "the game does not end")
            command = self._command(decision)
            self.commands += 1
            self._invariants.note(command)
            self._kinds.add(type(command))
            decision = self._advance(command)
        require(self.game.table.outcome is not None, "the game has no outcome")

    def _command(self, decision: Decision) -> Command:
        table, rng = self.game.table, self._rng
        referee_acts = isinstance(decision, TakeTurn) and rng.random() < self._ruling_chance
        ruling = random_ruling(table, rng) if referee_acts else None
        return ruling or self._bot(table, decision, rng)

    def _advance(self, command: Command | None) -> Decision | None:
        events = self._step(command) if command else []
        steps = 0
        while not (decision := self.game.decision) and self.game.stack:
            steps += 1
            require(steps < MOST_STEPS, "the game plays on, and never asks or ends")
            events += self._step(None)
        self._check(events)
        self.events += events
        if self._round_trip:
            self._round_trip.follow(command, events, self.game)
        return decision

    def _step(self, command: Command | None) -> list[Event]:
        game = self._round_trip.copy(self.game) if self._round_trip else self.game
        self._kinds.add(type(game.stack[-1]))
        self.game, events = step(game, command)
        return events

    def _check(self, events: list[Event]) -> None:
        for event in events:
            describe(event, self._replayed)
            self._kinds.add(type(event))
            if seen := item_for_event(event, self._replayed):
                self._covered.add(seen)
            self._replayed = apply(self._replayed, event)
        require(self._replayed == self.game.table, "the events do not rebuild the table")
        self._replayed = self.game.table  # Equal parts that are also identical compare at once.
        violations = list(self._invariants.violations(self.game.table, self.game.stack))
        require(not violations, "; ".join(violations))


def is_round_trip(seed: int) -> bool:
    """Whether the game with this seed is one of those that have round-trip checks."""
    return Random(f"copy/{seed}").randrange(ROUND_TRIP_EVERY) == 0


def random_ruling(table: Table, rng: Random) -> Ruling | None:
    """Returns a random referee's ruling, or None if the one drawn is not allowed."""
    model, condition = rng.choice(table.standing), rng.choice(list(Condition))
    spot = rng.uniform(0, table.terrain.width), rng.uniform(0, table.terrain.height)
    crew = rng.choice(list(table.crews))
    thing = rng.choice([*ammo_slots(model)] or [None])
    rulings = (
        MoveModel(model.id, rng.choice([spot, *(area.circle.centre for area in table.areas)])),
        SetWounds(model.id, rng.randint(0, model.full_wounds)),
        SetCondition(model.id, condition, on=condition not in model.conditions),
        SkipTurn(model.id),
        *(
            [SetAmmo(model.id, thing.slot, rng.randint(0, thing.full), thing.is_gear)]
            if thing
            else []
        ),
        RemoveModel(model.id),
        CopyModel(model.id, spot),
        AddModel(rng.choice([*addable_profiles(table)] or [""]), spot),
        AddCarcass(spot),
        RemoveCarcass(rng.choice([each.id for each in table.carcasses] or [0])),
        ChangeRu(crew, rng.randint(-50, 50)),
        SetAggressor(crew, rng.choice([None, *table.crews])),
    )
    ruling = rng.choice(rulings)
    return None if ruling_objection(table, ruling) else ruling
