"""The Undo and Redo buttons and keys, which say whose action they affect."""

from collections.abc import Callable
from math import inf

import pygame

from game.host.auto_answers import SeatId
from game.model.errors import IllegalCommandError
from game.model.events import Event
from game.model.table_state import Table
from game.records.log_text import LogTone, describe
from game.records.text_format import possessive
from game.ui.keyboard import CONTROL, CONTROL_NAME
from game.ui.play.director import Director
from game.ui.play.hud.top_bar import ToolButton
from game.ui.play.seats import PlayerSeat, person_count
from game.ui.widgets.context import Tip


class UndoRedo:
    """Handles Undo and Redo, and reports what they changed."""

    def __init__(self, director: Director) -> None:
        match, self._director = director.match, director
        self._match, self._history, self._notify = match, match.history, director.notify

    @property
    def tools(self) -> list[ToolButton]:
        history, saved = self._history, self._history.saved
        back = history.why_no_undo or f"Takes back {self._whose(saved.steps[-1].seat)} last action."
        again = history.why_no_redo or f"Gives {self._whose(saved.undone[-1].seat)} action again."
        undo, redo = self._undo if saved.steps else None, self._redo if saved.undone else None
        return [
            ToolButton("Undo", undo, tip=Tip(f"Undo ({CONTROL_NAME}+Z)", back)),
            ToolButton("Redo", redo, tip=Tip(f"Redo ({CONTROL_NAME}+Y)", again)),
        ]

    def handle(self, event: pygame.Event) -> None:
        if event.type != pygame.KEYDOWN or not event.mod & CONTROL:
            return
        if event.key == pygame.K_z and not event.mod & pygame.KMOD_SHIFT:
            self._undo()
        elif event.key in (pygame.K_y, pygame.K_z):
            self._redo()

    def _undo(self) -> None:
        self._director.resolve(inf)  # The last action may be one that is still being worked out.
        match, events = self._match, self._match.events.copy()
        if self._try(self._history.undo):
            seat = self._history.saved.undone[-1].seat
            self._report("Took back", seat, match.table, events[len(match.events) :])

    def _redo(self) -> None:
        self._director.resolve(inf)
        match, undone = self._match, self._history.saved.undone
        table, count = match.table, len(match.events)
        if self._try(self._history.redo):
            self._report("Gave back", undone[-1].seat, table, match.events[count:])

    def _try(self, action: Callable[[], None]) -> bool:
        try:
            action()
        except IllegalCommandError as refusal:
            self._notify(str(refusal))
            return False
        return True

    def _report(self, verb: str, seat: SeatId, table: Table, events: list[Event]) -> None:
        words = f"{verb} {self._whose(seat)} last action"
        for event in events:
            if (line := describe(event, table)) and line.tone is not LogTone.HEADING:
                self._notify(f"{words}: {line.text}")
                return
            table = event.apply(table)
        self._notify(f"{words}.")

    def _whose(self, seat: SeatId) -> str:
        if person_count(self._match) > 1 and seat[0] in self._match.table.crews:
            return possessive(PlayerSeat(*seat).name(self._match.table))
        return "your"
