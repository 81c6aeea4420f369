"""Undo, redo and rewind.

Going back needs no rules: the events rebuild the table, and a checkpoint holds the rest. So the
way back is small enough to save with the game, and stays open when a rule is corrected.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.host.auto_answers import AutoAnswers, SeatId
from game.model.errors import IllegalCommandError
from game.model.events import (
    ActionCardTurned,
    DiceDrawn,
    Event,
    LocationCardsTurned,
    Rewound,
    SeatChanged,
    TurnBegan,
    apply,
)
from game.model.model_state import Model
from game.model.table import Table
from game.model.terms import CrewId
from game.records.save_format import INCONSISTENT_DATA_ERRORS, AnyCommand
from game.rules import ANY_TASK, Game, advance
from game.rules.engine.tasks import Task

if TYPE_CHECKING:
    from game.host.match import Match

    AnyTask = Task
else:
    AnyTask = ANY_TASK

_RANDOM_EVENTS = (DiceDrawn, ActionCardTurned, LocationCardsTurned)
"""The last card of a deck is turned with no draw."""
_LOST = "That moment is damaged in the save, so play goes on from here."


class Checkpoint(Struct, frozen=True):
    """A decision to return to: the counts of commands and events, and the rules' stack."""

    commands: int
    events: int
    stack: tuple[AnyTask, ...]


class UndoStep(Struct, frozen=True):
    """One thing that a person did, and the state before it."""

    seat: SeatId
    start: Checkpoint
    habits: AutoAnswers
    played_by_hand: bool


class RedoStep(Struct, frozen=True):
    """A step that was undone: its commands, and the auto-answers that it left."""

    seat: SeatId
    commands: tuple[AnyCommand, ...]
    habits: AutoAnswers


class SavedHistory(Struct, frozen=True, omit_defaults=True):
    """The saved part of a history. In each list, the nearest to the present is last."""

    steps: tuple[UndoStep, ...] = ()
    undone: tuple[RedoStep, ...] = ()
    turns: tuple[Checkpoint, ...] = ()
    """The decisions at which a person began a Turn."""


class PastTurn(NamedTuple):
    """A Turn that the game can be rewound to."""

    start: Checkpoint
    table: Table
    model: Model


class History:
    """A match's undo, redo and rewind. A refusal raises IllegalCommandError, changing nothing."""

    def __init__(self, match: "Match") -> None:
        self._match = match
        self.saved = SavedHistory()
        self.jump_count = 0
        """How often the game has been undone, redone or rewound, for whoever is showing it."""

    @contextmanager
    def step(self, seat: SeatId) -> Iterator[None]:
        """Groups the commands and auto-answers given within it as one undo step.

        Later commands, outside another step, count as its automatic consequences.
        """
        match = self._match
        step = UndoStep(seat, self.checkpoint, deepcopy(match.habits), match.played_by_hand)
        yield
        if len(match.commands) > step.start.commands or match.habits != step.habits:
            sealed = _reveals(match.events[step.start.events :])
            steps = () if sealed else (*self.saved.steps, step)
            self.saved = replace(self.saved, steps=steps, undone=())

    @property
    def checkpoint(self) -> Checkpoint:
        match = self._match
        return Checkpoint(len(match.commands), len(match.events), match.game.stack)

    def record(self, events: Sequence[Event], by_hand: bool) -> None:
        """Records a command's events, just before the match applies them."""
        steps, turns = self.saved.steps, self.saved.turns
        if by_hand and _turn_begun(events):
            turns = (*turns, self.checkpoint)
        self.saved = SavedHistory(() if _reveals(events) else steps, (), turns)

    def clear_undo(self) -> None:
        """Clears the undo and redo steps. Rewind still works."""
        self.saved = SavedHistory(turns=self.saved.turns)

    @property
    def why_no_undo(self) -> str | None:
        if self.saved.steps:
            return None
        if not self._match.played_by_hand:
            return "There is nothing to undo yet."
        stop = "Undo stops at the last die rolled, card turned or seat handed over."
        return f"{stop} Rewind, in the Menu, goes further back." if self.saved.turns else stop

    @property
    def why_no_redo(self) -> str | None:
        return None if self.saved.undone else "Nothing has been undone, so there is none to redo."

    def undo(self) -> None:
        if reason := self.why_no_undo:
            raise IllegalCommandError(reason)
        match, (*steps, step) = self._match, self.saved.steps
        undone = RedoStep(step.seat, tuple(match.commands[step.start.commands :]), match.habits)
        self._return_to(step.start)
        match.habits, match.played_by_hand = deepcopy(step.habits), step.played_by_hand
        self.saved = replace(self.saved, steps=tuple(steps), undone=(*self.saved.undone, undone))

    def redo(self) -> None:
        if reason := self.why_no_redo:
            raise IllegalCommandError(reason)
        match, (*rest, undone) = self._match, self.saved.undone
        trial = match.game  # A save may be older than the rules, which then refuse part of it.
        for command in undone.commands:
            trial, _ = advance(trial, command)
        with self.step(undone.seat):
            for command in undone.commands:
                match.submit(command)
            match.habits = deepcopy(undone.habits)
        self.saved = replace(self.saved, undone=tuple(rest))
        self.jump_count += 1

    def turns(self) -> list[PastTurn]:
        """Lists the Turns to rewind to, earliest first: a person's, in crews that people still
        play.
        """
        match, turns = self._match, []
        starts = {each.events: each for each in self.saved.turns}
        table, start = match.opening, None
        for count, event in enumerate(match.events):
            start = starts.get(count, start)
            if start and isinstance(event, TurnBegan):
                model = table.models[event.model]
                if model.is_crew and match.seat(model.side) is None:
                    turns.append(PastTurn(start, table, model))
                start = None
            table = event.apply(table)
        return turns

    def rewind(self, turn: PastTurn) -> None:
        """Goes back past dice and cards, on the record. Standing orders lapse."""
        match = self._match
        dropped = match.events[turn.start.events :]
        earlier = [each for each in dropped if isinstance(each, Rewound)]
        rewound = Rewound(turn.model.id, match.table.clock.round)
        marks = [*earlier, rewound, *net_seat_changes(dropped)]
        self._return_to(turn.start)
        match.game = replace(match.game, table=reduce(apply, marks, match.table))
        match.events += marks
        match.habits.orders.clear()
        self.clear_undo()

    def _return_to(self, checkpoint: Checkpoint) -> None:
        match = self._match
        table = reduce(apply, match.events[: checkpoint.events], match.opening)
        game = Game(table, checkpoint.stack, match.game.seed)
        if not is_resumable(game):
            raise IllegalCommandError(_LOST)
        match.game = game
        del match.events[checkpoint.events :], match.commands[checkpoint.commands :]
        turns = tuple(each for each in self.saved.turns if each.events < checkpoint.events)
        self.saved = replace(self.saved, turns=turns)
        self.jump_count += 1


def net_seat_changes(events: Sequence[Event]) -> list[SeatChanged]:
    """One change for each crew that these events leave in other hands.

    A game that goes back keeps its present seats, so its record needs these in their place.
    """
    net: dict[CrewId, SeatChanged] = {}
    for event in events:
        if isinstance(event, SeatChanged):
            net[event.crew] = replace(net.get(event.crew, event), now=event.now)
    return [change for change in net.values() if change.was != change.now]


def is_resumable(game: Game) -> bool:
    """Whether a game is either over or waiting for one of its crews."""
    if game.table.outcome:
        return not game.stack
    try:
        decision = game.decision
    except INCONSISTENT_DATA_ERRORS:
        return False
    return decision is not None and decision.crew in game.table.crews


def _reveals(events: Sequence[Event]) -> bool:
    return any(isinstance(event, _RANDOM_EVENTS) for event in events)


def _turn_begun(events: Sequence[Event]) -> bool:
    """Whether a command opened a Turn, which its first event says. Any later Turn is a Foe's."""
    return any(isinstance(event, TurnBegan) for event in events[:1])
