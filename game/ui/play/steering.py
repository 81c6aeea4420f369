"""Playing the table from the keyboard: leads the cursor to each question, and clicks with it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import pygame

from game.ui.play.cursor import Cursor
from game.ui.play.prompts.prompt import Prompt
from game.ui.play.prompts.turn import TurnPrompt
from game.ui.play.stops import Stop, at_models
from game.ui.screen import key_of

if TYPE_CHECKING:
    from game.ui.play.screen import PlayScreen

_BUTTONS = {pygame.K_RETURN: pygame.BUTTON_LEFT, pygame.K_BACKSPACE: pygame.BUTTON_RIGHT}


class Steering:
    def __init__(self, screen: "PlayScreen", stops: Callable[[], Sequence[Stop]]) -> None:
        self._screen = screen
        self.cursor = Cursor(screen.viewer, screen.app.hands, stops)
        self._led: Prompt | None = None

    def stops(self) -> list[Stop]:
        """With a target picked, the shaded places from which to attack it come first."""
        screen = self._screen
        if screen.ruler or not self._step:
            return at_models(screen.table.standing)
        vantages = screen.foresight.attack.chore.answer if screen.clicks.marked else None
        return [*(Stop(each.heart, "") for each in vantages or ()), *self._step.stops()]

    def takes(self, event: pygame.Event) -> bool:
        screen, cursor = self._screen, self.cursor
        cursor.hear(event)
        if event.type != pygame.KEYDOWN or screen.side.reader:
            return False
        if cursor.calls(event):
            self._lead()
            cursor.press(event)
            return True
        button, pointer = _BUTTONS.get(key_of(event)), cursor.pointer(screen.table)
        if button and pointer:
            screen.clicks.press(pointer, button, bool(event.mod & pygame.KMOD_SHIFT))
        return bool(button and pointer)

    def update(self, seconds: float) -> None:
        """A new step is for the table first, so the focus ring makes way."""
        screen = self._screen
        if self._step is not self._led:
            self._led = self._step
            screen.app.hands.put_ring_away(screen)
        if self.cursor.wanted:
            self._lead()
            self.cursor.steer(seconds)
            keys = (each.key for each in screen.app.sheet.spots)
            self.cursor.has_enter = pygame.K_RETURN not in keys
        if screen.prompt:
            screen.prompt.steered = self.cursor.at is not None

    @property
    def _step(self) -> Prompt | None:
        """Whatever a click on the table goes to, unless that is the ruler."""
        prompt = self._screen.prompt
        return prompt.step if isinstance(prompt, TurnPrompt) else prompt

    def _lead(self) -> None:
        screen, step = self._screen, self._step
        self.cursor.attend(
            (step, screen.ruler, screen.clicks.marked), step.home() if step else None
        )
