"""What the player is doing on the play screen: the state that the screen's parts share."""

from game.model.model_state import Model
from game.model.terms import ModelId
from game.ui.play.director import Director
from game.ui.play.forecasts.hover_state import HoverState
from game.ui.play.hud.player_handover import Handover
from game.ui.play.prompts import prompt_for
from game.ui.play.prompts.base import Prompt
from game.ui.play.prompts.short_questions import ConfirmPrompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.play.screen_layers import ScreenLayer
from game.ui.table.camera_input import TablePointer
from game.ui.table.ruler import Ruler


class Interaction:
    """The open prompt, the ruler, the pointer, the selection and the layers in use."""

    def __init__(self, director: Director, handover: Handover) -> None:
        self._director, self._handover = director, handover
        self._decision: object = None
        self.prompt: Prompt | None = None
        self.ruler: Ruler | None = None
        self.pointer: TablePointer | None = None
        self.selected: tuple[ModelId, ...] = ()
        """Models that the player has asked to see. The card shows the first."""
        self.layers: list[ScreenLayer] = []

    @property
    def step(self) -> Prompt | None:
        """The prompt that a click on the table goes to, unless the ruler takes it."""
        return self.prompt.step if isinstance(self.prompt, TurnPrompt) else self.prompt

    def sync_prompt(self) -> None:
        """Replaces the prompt, if the decision has changed."""
        if self._director.asking is not self._decision:
            self._new_prompt()

    def reset(self) -> None:
        self.ruler, self.selected = None, ()
        self._new_prompt()

    def toggle_ruler(self) -> None:
        self.ruler = None if self.ruler else Ruler()

    def model_to_halt(self, pointer: TablePointer | None) -> Model | None:
        """The Model under a standing order that a click would stop."""
        model = pointer.model if pointer and not self.ruler else None
        if not model or not self._director.may_halt(model):
            return None
        return None if self.prompt and self.prompt.claims_click(model) else model

    def hover_state(self) -> HoverState | None:
        """What the forecasts are to be about, if they are to show at all."""
        if not self.prompt or self.ruler or not self._director.playback.table.clock.round:
            return None
        picked = self.prompt.table.models.get(self.selected[0]) if len(self.selected) == 1 else None
        return HoverState.of(self.prompt, self.pointer, picked)

    def _new_prompt(self) -> None:
        self._decision = decision = self._director.asking
        earlier, self.prompt = self.step, prompt_for(self._director, decision) if decision else None
        if isinstance(self.prompt, ConfirmPrompt) and earlier:
            self.prompt.keep_in_view(earlier)
        self._handover.announce(decision)
        if self.prompt and self._director.playback.table.clock.round:
            self.selected = ()
