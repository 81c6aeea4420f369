"""Small dialogs that ask for a confirmation or for a name."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.dialogs.base import BUTTON_HEIGHT, Dialog, close_and_call, default_button, footer
from game.ui.screen import ScreenHost
from game.ui.widgets.context import Callback, UiContext, columns
from game.ui.widgets.text_field import TextField

_SIZE = 640, 290


class ConfirmDialog(Dialog):
    """Asks whether to go ahead. Only going back has a key, so a doubled press destroys nothing.

    If an answer raises BadInputError, the dialog stays open and shows that in place of the
    question.
    """

    def __init__(
        self,
        app: ScreenHost,
        title: str,
        question: str,
        answers: Mapping[str, Callback],
        no: str = "Keep it",
    ) -> None:
        super().__init__(app)
        self._title, self._words, self._answers, self._no = title, question, answers, no

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, _SIZE, self._title)
        ui.paragraph(self._words, inside.move_to(height=inside.height - BUTTON_HEIGHT - 8), 18)
        back, *places = columns(footer(inside), len(self._answers) + 1, 12)
        ui.button(back, self._no, self.app.pop, key=pygame.K_ESCAPE, size=16)
        for place, (label, callback) in zip(places, self._answers.items(), strict=True):
            ui.button(place, label, partial(self._go_ahead, callback), size=16)

    def _go_ahead(self, callback: Callback) -> None:
        self._words = close_and_call(self, callback)


class NameDialog(Dialog):
    """Asks for a name. It closes and calls `on_name`, or shows the BadInputError raised."""

    def __init__(
        self, app: ScreenHost, verb: str, field: TextField, on_name: Callable[[str], None]
    ) -> None:
        super().__init__(app)
        self._verb, self._field, self._on_name = verb, field, on_name
        self._error = ""
        field.focus()

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, _SIZE, self._verb)
        self._field.draw(ui, inside.move_to(height=BUTTON_HEIGHT))
        if ui.input_handler:
            ui.input_handler = partial(_handle_typing, ui.input_handler)
        ui.paragraph(self._error, Rect(inside.x, inside.y + 54, inside.w, 72), 15, theme.DANGER)
        self.back_button(ui, inside)
        default_button(ui, footer(inside, 190), self._verb, self._submit)

    def _submit(self) -> None:
        self._error = close_and_call(self, partial(self._on_name, self._field.text))
        self._field.focus()


def _handle_typing(edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
    """Passes an event to the field. Enter and Esc leave it, and then go on to the dialog."""
    leaves = event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_ESCAPE)
    return edit(event) and not leaves
