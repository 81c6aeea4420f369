"""Small dialogs that ask one thing: whether to go ahead, or for a name."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.app import App
from game.ui.field import Field
from game.ui.menus.dialog import BUTTON, Dialog
from game.ui.menus.lists import hand_over
from game.ui.sheet import Deed, Look, Sheet, columns

_SIZE = 640, 290
_ENTER = (pygame.K_RETURN, pygame.K_KP_ENTER)


class Confirmation(Dialog):
    """Only going back has a key, so that a doubled press destroys nothing.

    If an answer raises BadInputError, it stays open and shows that in place of the question.
    """

    def __init__(
        self, app: App, title: str, question: str, answers: Mapping[str, Deed], no: str = "Keep it"
    ) -> None:
        super().__init__(app)
        self._title, self._words, self._answers, self._no = title, question, answers, no

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, _SIZE, self._title)
        sheet.paragraph(self._words, inside.move_to(height=inside.height - BUTTON - 8), 18)
        back, *places = columns(_foot(inside), len(self._answers) + 1, 12)
        sheet.button(back, self._no, self.app.pop, key=pygame.K_ESCAPE, size=16)
        for place, (label, deed) in zip(places, self._answers.items(), strict=True):
            sheet.button(place, label, partial(self._go_ahead, deed), size=16)

    def _go_ahead(self, deed: Deed) -> None:
        self._words = hand_over(self, deed)


class Naming(Dialog):
    """It closes and gives `on_name` the name, or shows the BadInputError that this raises."""

    def __init__(self, app: App, verb: str, field: Field, on_name: Callable[[str], None]) -> None:
        super().__init__(app)
        self._verb, self._field, self._on_name = verb, field, on_name
        self._complaint = ""
        field.focus()

    def update(self, seconds: float) -> None:
        self._field.update(seconds)

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, _SIZE, self._verb)
        self._field.draw(sheet, inside.move_to(height=BUTTON))
        if sheet.typing:
            sheet.typing = partial(_type, sheet.typing)
        sheet.paragraph(
            self._complaint, Rect(inside.x, inside.y + 54, inside.w, 72), 15, theme.DANGER
        )
        self.back_button(sheet, inside)
        place = _foot(inside).move_to(width=190).move_to(right=inside.right)
        sheet.button(place, self._verb, self._name, key=pygame.K_RETURN, look=Look.PRIMARY, size=16)

    def _name(self) -> None:
        self._complaint = hand_over(self, partial(self._on_name, self._field.text))
        self._field.focus()


def _type(edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
    """Enter and Esc leave the field, and then go on to the dialog."""
    leaves = event.type == pygame.KEYDOWN and event.key in (*_ENTER, pygame.K_ESCAPE)
    return edit(event) and not leaves


def _foot(inside: Rect) -> Rect:
    return inside.move_to(height=BUTTON).move_to(bottom=inside.bottom)
