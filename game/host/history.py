"""Undo, redo and rewind.

Going back needs no rules: the events rebuild the table, and a bookmark holds the rest. So the
way back is small enough to save with the game, and stays open when a rule is corrected.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import reduce
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.host.habits import Habits, SeatId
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
from game.model.models import Model
from game.model.table import Table
from game.model.terms import CrewId
from game.records.saves import MISFITS, AnyCommand
from game.rules import ANY_FRAME, Game, advance
from game.rules.frames import Frame

if TYPE_CHECKING:
    from game.host.match import Match

    AnyFrame = Frame
else:
    AnyFrame = ANY_FRAME

_REVELATIONS = (DiceDrawn, ActionCardTurned, LocationCardsTurned)
"""The last card of a deck is turned with no draw."""
_LOST = "That moment is damaged in the save, so play goes on from here."


class Bookmark(Struct, frozen=True):
    """A decision of the game, after so many commands and events."""

    commands: int
    events: int
    stack: tuple[AnyFrame, ...]


class Step(Struct, frozen=True):
    """One thing that a person did, and how matters stood before it."""

    seat: SeatId
    start: Bookmark
    habits: Habits
    played_by_hand: bool


class Undone(Struct, frozen=True):
    """A step that was taken back: all that was said in it, and the habits that it left."""

    seat: SeatId
    commands: tuple[AnyCommand, ...]
    habits: Habits


class Trail(Struct, frozen=True, omit_defaults=True):
    """What is saved of a history. In each list, the nearest to the present is last."""

    steps: tuple[Step, ...] = ()
    undone: tuple[Undone, ...] = ()
    turns: tuple[Bookmark, ...] = ()
    """The decisions at which a person began a Turn."""


class PastTurn(NamedTuple):
    start: Bookmark
    table: Table
    model: Model


class History:
    """What cannot be done raises IllegalCommandError, with the reason, and changes nothing."""

    def __init__(self, match: "Match") -> None:
        self._match = match
        self.trail = Trail()
        self.leaps = 0
        """How often the game has been undone, redone or rewound, for whoever is showing it."""

    @contextmanager
    def step(self, seat: SeatId) -> Iterator[None]:
        """What is said or made a habit within this is one thing done, for Undo to take back.

        Whatever is said after it, and outside another step, counts as following by itself.
        """
        match = self._match
        step = Step(seat, self.here, deepcopy(match.habits), match.played_by_hand)
        yield
        if len(match.commands) > step.start.commands or match.habits != step.habits:
            sealed = _reveals(match.events[step.start.events :])
            steps = () if sealed else (*self.trail.steps, step)
            self.trail = replace(self.trail, steps=steps, undone=())

    @property
    def here(self) -> Bookmark:
        match = self._match
        return Bookmark(len(match.commands), len(match.events), match.game.stack)

    def note(self, events: Sequence[Event], by_hand: bool) -> None:
        """Hears what a command has brought about, just before the match takes it in."""
        steps, turns = self.trail.steps, self.trail.turns
        if by_hand and _turn_begun(events):
            turns = (*turns, self.here)
        self.trail = Trail(() if _reveals(events) else steps, (), turns)

    def seal(self) -> None:
        """Nothing so far can be undone or redone."""
        self.trail = Trail(turns=self.trail.turns)

    @property
    def why_no_undo(self) -> str | None:
        if self.trail.steps:
            return None
        if not self._match.played_by_hand:
            return "There is nothing to undo yet."
        stop = "Undo stops at the last die rolled, card turned or seat handed over."
        return f"{stop} Rewind, in the Menu, goes further back." if self.trail.turns else stop

    @property
    def why_no_redo(self) -> str | None:
        return None if self.trail.undone else "Nothing has been undone, so there is none to redo."

    def undo(self) -> None:
        if reason := self.why_no_undo:
            raise IllegalCommandError(reason)
        match, (*steps, step) = self._match, self.trail.steps
        undone = Undone(step.seat, tuple(match.commands[step.start.commands :]), match.habits)
        self._return_to(step.start)
        match.habits, match.played_by_hand = deepcopy(step.habits), step.played_by_hand
        self.trail = replace(self.trail, steps=tuple(steps), undone=(*self.trail.undone, undone))

    def redo(self) -> None:
        if reason := self.why_no_redo:
            raise IllegalCommandError(reason)
        match, (*rest, undone) = self._match, self.trail.undone
        rehearsal = match.game  # A save may be older than the rules, which then refuse part of it.
        for command in undone.commands:
            rehearsal, _ = advance(rehearsal, command)
        with self.step(undone.seat):
            for command in undone.commands:
                match.submit(command)
            match.habits = deepcopy(undone.habits)
        self.trail = replace(self.trail, undone=tuple(rest))
        self.leaps += 1

    def turns(self) -> list[PastTurn]:
        """Those to rewind to, the earliest first: a person's, in crews that people still play."""
        match, turns = self._match, []
        starts = {each.events: each for each in self.trail.turns}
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
        self.seal()

    def _return_to(self, bookmark: Bookmark) -> None:
        match = self._match
        table = reduce(apply, match.events[: bookmark.events], match.opening)
        game = Game(table, bookmark.stack, match.game.seed)
        if not can_go_on(game):
            raise IllegalCommandError(_LOST)
        match.game = game
        del match.events[bookmark.events :], match.commands[bookmark.commands :]
        turns = tuple(each for each in self.trail.turns if each.events < bookmark.events)
        self.trail = replace(self.trail, turns=turns)
        self.leaps += 1


def net_seat_changes(events: Sequence[Event]) -> list[SeatChanged]:
    """One change for each crew that these events leave in other hands.

    A game that goes back keeps its present seats, so its record needs these in their place.
    """
    net: dict[CrewId, SeatChanged] = {}
    for event in events:
        if isinstance(event, SeatChanged):
            net[event.crew] = replace(net.get(event.crew, event), now=event.now)
    return [change for change in net.values() if change.was != change.now]


def can_go_on(game: Game) -> bool:
    """A game is either over, or waiting for one of its crews."""
    if game.table.outcome:
        return not game.stack
    try:
        decision = game.decision
    except MISFITS:
        return False
    return decision is not None and decision.crew in game.table.crews


def _reveals(events: Sequence[Event]) -> bool:
    return any(isinstance(event, _REVELATIONS) for event in events)


def _turn_begun(events: Sequence[Event]) -> bool:
    """An order that opens a Turn says so first. Any later Turn is a Foe's."""
    return any(isinstance(event, TurnBegan) for event in events[:1])
