"""Whom a click on the table is meant for, whether the mouse or the cursor made it."""

from typing import TYPE_CHECKING

import pygame

from game.model.models import Model
from game.model.terms import ModelId
from game.records.wording import Line
from game.ui.viewer import Pointer

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen


class Clicks:
    def __init__(self, screen: "PlayScreen") -> None:
        self._screen, self._director, self._latch = screen, screen.director, screen.usher.latch
        self.marked: tuple[ModelId, ...] = ()
        """Models that the player has asked to see. The card shows the first."""

    def press(self, pointer: Pointer, button: int, shift: bool) -> None:
        screen = self._screen
        if button == pygame.BUTTON_RIGHT:
            if pointer.model and self.marked == (pointer.model.id,):
                screen.side.read(pointer.model)
            elif ((self.marked and pointer.model) or not self.cancel()) and pointer.model:
                self.marked = (pointer.model.id,)
        elif screen.ruler:
            screen.ruler.click(pointer)
        elif self._director.asking and self._latch.stale:
            return
        elif model := self.to_halt(pointer):
            self.pick(model)
        elif not screen.prompt or not self._director.asking:
            screen.playback.skip()
        else:
            screen.prompt.point(pointer)
            screen.prompt.click(pointer, shift)

    def to_halt(self, pointer: Pointer | None) -> Model | None:
        """The Model under a standing order that a click would stop."""
        prompt = self._screen.prompt
        model = pointer.model if pointer and not self._screen.ruler else None
        if not model or not self._director.may_halt(model):
            return None
        return None if prompt and prompt.claims(model) else model

    def pick(self, model: Model) -> None:
        screen = self._screen
        if self._latch.changing_seats:
            self._latch.knock()
            return
        self._director.halt(model)
        self._director.give_way(model)
        screen.keep_up()
        picked = screen.prompt and screen.prompt.pick(model)
        self.marked = () if picked else (model.id,)
        screen.viewer.reveal([model.at], 4)

    def cancel(self) -> bool:
        """Takes one step back, if there is one to take."""
        screen = self._screen
        if any(layer.cancel() for layer in screen.layers):
            return True
        if screen.ruler or self.marked or screen.side.whole_log:
            screen.ruler, self.marked, screen.side.whole_log = None, (), False
            return True
        if self._latch.changing_seats:
            return True
        return bool(screen.prompt and screen.prompt.cancel())

    def show_line(self, line: Line) -> None:
        self.marked = line.models
        self._screen.viewer.reveal((self._screen.table.models[each].at for each in line.models), 4)
