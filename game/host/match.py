"""A game in progress, with its seats, and its undo, redo and rewind."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import cached_property, reduce
from pathlib import Path
from random import Random

import msgspec
from msgspec import UNSET, Raw, Struct
from msgspec.structs import replace

from game.bots import BOTS
from game.host import undo_history
from game.host.auto_answers import AutoAnswers, SeatId
from game.host.saves.files import read_save, write_save
from game.host.saves.validation import check_game, check_names
from game.host.setup.choice_validation import match_choice
from game.host.undo_history import AnyTask, Checkpoint, PastTurn, RedoStep, SavedHistory, UndoStep
from game.host.user_data import data_folder
from game.model.commands import Command, Ruling
from game.model.decisions import Decision
from game.model.errors import BadInputError, IllegalCommandError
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
from game.model.setup import Setup
from game.model.table_state import Table
from game.model.terms import CrewId
from game.records.replay import table_after
from game.records.save_format import SAVE_FORMAT, Save
from game.rules import Game, advance, start

Seats = Sequence[str | None]
"""For each crew, a bot's name, or None for a person."""

_RANDOM_EVENTS = (DiceDrawn, ActionCardTurned, LocationCardsTurned)
"""The last card of a deck is turned with no draw."""
_DAMAGED_CHECKPOINT = "That moment is damaged in the save, so play goes on from here."


class Snapshot(Struct, frozen=True):
    """The saved state that a game needs beyond its table, which its events rebuild."""

    stack: tuple[AnyTask, ...]
    habits: AutoAnswers
    """The auto-answers, under their stored name."""
    played_by_hand: bool = False
    history: SavedHistory = SavedHistory()
    hinted: bool = False


class Match:
    """A game in progress, with its seats, its events and commands, and its undo history."""

    def __init__(self, setup: Setup, seats: Seats, game: Game, events: Sequence[Event]) -> None:
        self.setup, self.seats, self.game = setup, tuple(seats), game
        self.events = list(events)
        self.commands: list[Command] = []
        self.auto_answers = AutoAnswers()
        self.played_by_hand = False
        """A person has answered one of its decisions, whoever has the seats now."""
        self.hinted = False
        """A Hint has been shown. Undo and Rewind do not take that back."""
        self.path: Path | None = None
        """The file that it was loaded from, or last autosaved to."""
        self.file_version: data_folder.FileVersion | None = None
        """That file's version at the time."""
        self.autosave_to: Callable[[bytes], str | None] | None = None
        """What writes a campaign's hunt, in place of the autosaves, and returns any warning."""
        self.history = History(self)
        self.attempted: Command | None = None
        """The latest command, if it was not carried out: a report of an error needs it."""
        self._prepared: tuple[Game, Command, tuple[Game, list[Event]]] | None = None

    @classmethod
    def new(cls, setup: Setup, seats: Seats) -> "Match":
        """Sets a game up, as far as its first decision."""
        if len(seats) != len(setup.crews):
            raise ValueError(f"{len(setup.crews)} crews cannot have {len(seats)} seats")
        named = [None if seat is None else match_choice("bot", seat, BOTS) for seat in seats]
        return cls(setup, named, *start(setup))

    @cached_property
    def opening(self) -> Table:
        """The table before the first event."""
        return Table.opening(self.setup)

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def decision(self) -> Decision | None:
        """What the game is waiting for, or None once it is over."""
        return self.game.decision

    @property
    def iron(self) -> bool:
        """L14: whether it is a hunt with no Rewind, referee or second save."""
        return self.setup.campaign is not UNSET and self.setup.campaign.iron

    def submit(self, command: Command) -> list[Event]:
        """Answers the decision. Raises IllegalCommandError, and changes nothing, if refused."""
        if self.iron and isinstance(command, Ruling):
            raise IllegalCommandError("An iron campaign has no referee.")
        by_hand, self.attempted = not self.bot_is_due, command
        prepared, self._prepared = self._prepared, None
        if prepared and prepared[0] is self.game and prepared[1] is command:
            game, events = prepared[2]
        else:
            game, events = advance(self.game, command)
        self.history.record(events, by_hand)
        self.game, self.attempted = game, None
        self.played_by_hand |= by_hand
        self.commands.append(command)
        self.events += events
        return events

    def prepare(self, command: Command) -> None:
        """Works out a command's outcome for `submit`, which is then quick. The game is unchanged.

        Any error is left for `submit` to raise.
        """
        game = self.game
        with suppress(Exception):
            self._prepared = game, command, advance(game, command)

    @property
    def bot_is_due(self) -> bool:
        decision = self.decision
        return decision is not None and self.seat(decision.crew) is not None

    def bot_command(self) -> Command:
        """Returns the due bot's command, the same when asked again or after a save and a load."""
        decision = self.decision
        if decision is None or (bot := self.seat(decision.crew)) is None:
            raise ValueError("no bot is due")
        return BOTS[bot](self.table, decision, Random(f"{self.setup.seed}/{len(self.commands)}"))

    def play_out(self) -> None:
        """Lets the bots play until a person must decide or the game is over."""
        while self.bot_is_due:
            self.submit(self.bot_command())

    def seat(self, crew: CrewId) -> str | None:
        """The bot that plays a crew, or None if a person does."""
        return self.seats[list(self.table.crews).index(crew)]

    def hand_over(self, crew: CrewId, bot: str | None) -> None:
        """Gives a crew to a bot, or with None to a person, from the decision that is open."""
        seats = list(self.seats)
        seats[list(self.table.crews).index(crew)] = bot and match_choice("bot", bot, BOTS)
        was, self.seats = self.seat(crew), tuple(seats)
        if self.seat(crew) != was:
            self.history.clear_undo()  # A bot would only do again what was undone.
            self.events.append(SeatChanged(crew, was, self.seat(crew)))

    def to_save(self) -> Save:
        snapshot = Snapshot(
            self.game.stack, self.auto_answers, self.played_by_hand, self.history.saved, self.hinted
        )
        return Save(
            setup=self.setup,
            seats=self.seats,
            snapshot=Raw(msgspec.json.encode(snapshot)),
            events=tuple(self.events),
            commands=tuple(self.commands),
        )

    @classmethod
    def from_save(cls, save: Save, source: object = "the save") -> "Match":
        """The game at the decision where it was saved, or BadInputError naming `source`."""
        check_names(save, source)
        snapshot = SAVE_FORMAT.decode_part(save.snapshot, Snapshot, source, "snapshot")
        game = Game(table_after(save.setup, save.events), snapshot.stack, save.setup.seed)
        check_game(game, snapshot.habits, snapshot.history, source)
        if not undo_history.is_resumable(game):
            raise SAVE_FORMAT.damaged(source, "it does not fit the game’s events", "snapshot")
        match = cls(save.setup, save.seats, game, save.events)
        match.commands, match.auto_answers = list(save.commands), snapshot.habits
        match.played_by_hand, match.history.saved = snapshot.played_by_hand, snapshot.history
        match.hinted = snapshot.hinted
        return match

    @classmethod
    def load(cls, path: Path) -> "Match":
        # First, so that a change during the reading counts as later.
        file_version = data_folder.file_version(path)
        match = cls.from_save(read_save(path), path)
        match.path, match.file_version = path.resolve(), file_version
        return match

    def check_can_be_copied(self) -> None:
        if self.iron:
            raise BadInputError("", "An iron campaign has no second save.")

    def write(self, path: Path) -> None:
        """Saves the game. Raises OSError, and leaves any file there as it was, if it cannot."""
        self.check_can_be_copied()
        write_save(self.to_save(), path)


class History:
    """A match's undo, redo and rewind. A refusal raises IllegalCommandError, changing nothing."""

    def __init__(self, match: Match) -> None:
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
        step = UndoStep(seat, self.checkpoint, deepcopy(match.auto_answers), match.played_by_hand)
        yield
        if len(match.commands) > step.start.commands or match.auto_answers != step.habits:
            is_irreversible = _has_random_event(match.events[step.start.events :])
            steps = () if is_irreversible else (*self.saved.steps, step)
            self.saved = replace(self.saved, steps=steps, undone=())

    @property
    def checkpoint(self) -> Checkpoint:
        match = self._match
        return Checkpoint(len(match.commands), len(match.events), match.game.stack)

    def record(self, events: Sequence[Event], by_hand: bool) -> None:
        """Records a command's events, just before the match applies them."""
        steps, turns = self.saved.steps, self.saved.turns
        # A command that opens a Turn says so in its first event. Any later Turn is a Foe's.
        if by_hand and events and isinstance(events[0], TurnBegan) and not self._match.iron:
            turns = (*turns, self.checkpoint)
        self.saved = SavedHistory(() if _has_random_event(events) else steps, (), turns)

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
        undone = RedoStep(
            step.seat, tuple(match.commands[step.start.commands :]), match.auto_answers
        )
        self._return_to(step.start)
        match.auto_answers, match.played_by_hand = deepcopy(step.habits), step.played_by_hand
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
            match.auto_answers = deepcopy(undone.habits)
        self.saved = replace(self.saved, undone=tuple(rest))
        self.jump_count += 1

    def turns(self) -> list[PastTurn]:
        """The Turns to rewind to, earliest first: a person's, in crews that people still play."""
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
        if match.iron:
            raise IllegalCommandError("An iron campaign has no Rewind.")
        dropped = match.events[turn.start.events :]
        earlier = [each for each in dropped if isinstance(each, Rewound)]
        rewound = Rewound(turn.model.id, match.table.clock.round)
        marks = [*earlier, rewound, *undo_history.net_seat_changes(dropped)]
        self._return_to(turn.start)
        match.game = replace(match.game, table=reduce(apply, marks, match.table))
        match.events += marks
        match.auto_answers.orders.clear()
        self.clear_undo()

    def _return_to(self, checkpoint: Checkpoint) -> None:
        match = self._match
        table = reduce(apply, match.events[: checkpoint.events], match.opening)
        game = Game(table, checkpoint.stack, match.game.seed)
        if not undo_history.is_resumable(game):
            raise IllegalCommandError(_DAMAGED_CHECKPOINT)
        match.game = game
        del match.events[checkpoint.events :], match.commands[checkpoint.commands :]
        turns = tuple(each for each in self.saved.turns if each.events < checkpoint.events)
        self.saved = replace(self.saved, turns=turns)
        self.jump_count += 1


def _has_random_event(events: Sequence[Event]) -> bool:
    return any(isinstance(event, _RANDOM_EVENTS) for event in events)
