"""Routes clicks on the table, from the mouse or the keyboard cursor."""

from dataclasses import dataclass

import pygame

from game.model.model_state import Model
from game.ui.play.director import Director
from game.ui.play.hud.side_panel import SidePanel
from game.ui.play.input.debounce import InputDebouncer
from game.ui.play.interaction import Interaction
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.table.camera_input import CameraController, TablePointer


@dataclass(eq=False)
class ClickRouter:
    """Passes each click on the table to the ruler, the prompt or the selection."""

    _state: Interaction
    _director: Director
    _debouncer: InputDebouncer
    _side_panel: SidePanel
    _camera_input: CameraController

    def press(self, pointer: TablePointer, button: int, shift: bool) -> None:
        state = self._state
        if button == pygame.BUTTON_RIGHT:
            if pointer.model and state.selected == (pointer.model.id,):
                self._side_panel.open_full_sheet(pointer.model)
            elif ((state.selected and pointer.model) or not self.cancel()) and pointer.model:
                state.selected = (pointer.model.id,)
        elif state.ruler:
            state.ruler.click(pointer)
        elif self._director.asking and self._debouncer.stale:
            return
        elif (model := state.model_to_halt(pointer)) and not (shift and self._may_group(model)):
            self.pick(model)
        elif not state.prompt or not self._director.asking:
            self._director.playback.skip()
            self._debouncer.debounce()  # The second half of a double click is no order.
        else:
            state.prompt.hover(pointer)
            state.prompt.click(pointer, shift)

    def _may_group(self, model: Model) -> bool:
        return isinstance(prompt := self._state.prompt, TurnPrompt) and prompt.may_group(model)

    def pick(self, model: Model) -> None:
        state = self._state
        if self._debouncer.changing_seats:
            self._debouncer.extend()
            return
        self._director.halt(model)
        self._director.yield_turn_to(model)
        state.sync_prompt()
        picked = state.prompt and state.prompt.pick(model)
        state.selected = () if picked else (model.id,)
        self._camera_input.reveal([model.at], 4)

    def cancel(self) -> bool:
        """Takes one step back, if there is one to take."""
        state = self._state
        if any(layer.cancel() for layer in state.layers):
            return True
        if state.ruler or state.selected or self._side_panel.whole_log:
            state.ruler, state.selected, self._side_panel.whole_log = None, (), False
            return True
        return self._debouncer.changing_seats or bool(state.prompt and state.prompt.cancel())
