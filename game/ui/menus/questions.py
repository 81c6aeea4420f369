"""Small dialogs that ask one thing: whether to go ahead, or for a name."""

from collections.abc import Callable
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
    """Going ahead has no key, so that a doubled press destroys nothing."""

    def __init__(self, app: App, title: str, question: str, verb: str, deed: Deed) -> None:
        super().__init__(app)
        self._title, self._words, self._verb, self._deed = title, question, verb, deed

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, _SIZE, self._title)
        sheet.paragraph(self._words, inside.move_to(height=inside.height - BUTTON - 8), 18)
        go_ahead, keep = columns(_foot(inside), 2, 12)
        sheet.button(go_ahead, self._verb, self._go_ahead, size=16)
        sheet.button(keep, "Keep it", self.app.pop, key=pygame.K_ESCAPE, look=Look.PRIMARY, size=16)

    def _go_ahead(self) -> None:
        self._words = hand_over(self, self._deed)


class Naming(Dialog):
    """It closes and gives `on_name` the name, or shows the BadInputError that this raises."""

    def __init__(self, app: App, verb: str, field: Field, on_name: Callable[[str], None]) -> None:
        super().__init__(app)
        self._verb, self._field, self._on_name = verb, field, on_name
        self._complaint = ""
        self._fresh = True

    def update(self, seconds: float) -> None:
        self._field.update(seconds)

    def draw(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, _SIZE, self._verb)
        self._field.draw(sheet, inside.move_to(height=BUTTON))
        if self._fresh and (edit := sheet.spots[-1].deed):
            self._fresh = False
            edit()  # The player can type at once.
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
        self._fresh = True


def _type(edit: Callable[[pygame.Event], bool], event: pygame.Event) -> bool:
    """Enter and Esc leave the field, and then go on to the dialog."""
    leaves = event.type == pygame.KEYDOWN and event.key in (*_ENTER, pygame.K_ESCAPE)
    return edit(event) and not leaves


def _foot(inside: Rect) -> Rect:
    return inside.move_to(height=BUTTON).move_to(bottom=inside.bottom)
