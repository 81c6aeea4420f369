"""The checkpoints and steps that `match.History` keeps for undo, redo and rewind.

Going back needs no rules: the events rebuild the table, and a checkpoint holds the rest. So the
way back is small enough to save with the game, and stays open when a rule is corrected.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from game.host.auto_answers import AutoAnswers, SeatId
from game.model.events import Event, SeatChanged
from game.model.model_state import Model
from game.model.table_state import Table
from game.model.terms import CrewId
from game.records.save_format import INCONSISTENT_DATA_ERRORS, AnyCommand
from game.rules import ANY_TASK, Game
from game.rules.engine.tasks import Task

if TYPE_CHECKING:
    AnyTask = Task
else:
    AnyTask = ANY_TASK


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
