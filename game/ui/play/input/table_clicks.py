"""Routes clicks on the table, from the mouse or the keyboard cursor."""

from typing import TYPE_CHECKING

import pygame

from game.model.model_state import Model
from game.model.terms import ModelId
from game.records.log_text import LogLine
from game.ui.table.camera_input import TablePointer

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class ClickRouter:
    """Passes each click on the table to the ruler, the prompt or the selection."""

    def __init__(self, screen: "PlayScreen") -> None:
        self._screen, self._director, self._debouncer = (
            screen,
            screen.director,
            screen.handover.debouncer,
        )
        self.selected: tuple[ModelId, ...] = ()
        """Models that the player has asked to see. The card shows the first."""

    def press(self, pointer: TablePointer, button: int, shift: bool) -> None:
        screen = self._screen
        if button == pygame.BUTTON_RIGHT:
            if pointer.model and self.selected == (pointer.model.id,):
                screen.side_panel.open_full_sheet(pointer.model)
            elif ((self.selected and pointer.model) or not self.cancel()) and pointer.model:
                self.selected = (pointer.model.id,)
        elif screen.ruler:
            screen.ruler.click(pointer)
        elif self._director.asking and self._debouncer.stale:
            return
        elif model := self.model_to_halt(pointer):
            self.pick(model)
        elif not screen.prompt or not self._director.asking:
            screen.playback.skip()
        else:
            screen.prompt.hover(pointer)
            screen.prompt.click(pointer, shift)

    def model_to_halt(self, pointer: TablePointer | None) -> Model | None:
        """The Model under a standing order that a click would stop."""
        prompt = self._screen.prompt
        model = pointer.model if pointer and not self._screen.ruler else None
        if not model or not self._director.may_halt(model):
            return None
        return None if prompt and prompt.claims_click(model) else model

    def pick(self, model: Model) -> None:
        screen = self._screen
        if self._debouncer.changing_seats:
            self._debouncer.extend()
            return
        self._director.halt(model)
        self._director.yield_turn_to(model)
        screen.sync_prompt()
        picked = screen.prompt and screen.prompt.pick(model)
        self.selected = () if picked else (model.id,)
        screen.viewer.reveal([model.at], 4)

    def cancel(self) -> bool:
        """Takes one step back, if there is one to take."""
        screen = self._screen
        if any(layer.cancel() for layer in screen.layers):
            return True
        if screen.ruler or self.selected or screen.side_panel.whole_log:
            screen.ruler, self.selected, screen.side_panel.whole_log = None, (), False
            return True
        if self._debouncer.changing_seats:
            return True
        return bool(screen.prompt and screen.prompt.cancel())

    def show_line(self, line: LogLine) -> None:
        self.selected = line.models
        self._screen.viewer.reveal((self._screen.table.models[each].at for each in line.models), 4)
