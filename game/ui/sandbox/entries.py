"""Fields that show a value from the scene, and change it when the player has typed another."""

import re
from collections.abc import Callable

import pygame
from pygame import Rect

from game.content.limits import MAX_TABLE_SIDE
from game.model.errors import BadInputError
from game.render import theme
from game.ui.field import Field
from game.ui.sheet import Sheet

MILLIMETRES = 25.4
"""To the inch."""

_LENGTH = re.compile(r"""([-+]?(?:\d+\.?\d*|\.\d+))\s*(mm|cm|in|inch|inches|"|”|″|'')?""")
_UNITS = {"mm": MILLIMETRES, "cm": MILLIMETRES / 10}


def length_in(words: str, what: str, least: float = 0, usual: str = "in") -> float:
    """The inches in "1.5", "1,5”" or "32 mm". `usual` is the unit of a bare number."""
    found = _LENGTH.fullmatch(words.strip().lower().replace(",", ".").replace("−", "-"))
    if not found:
        raise BadInputError(what, f"“{words.strip()}” is not a length, such as 1.5 or 32 mm")
    inches = float(found[1]) / _UNITS.get(found[2] or usual, 1)
    if not least <= inches <= 2 * MAX_TABLE_SIDE:
        raise BadInputError(what, f"must be from {least:g}” to {2 * MAX_TABLE_SIDE}”")
    return inches


def figure(number: float, digits: int = 3) -> str:
    return f"{round(number, digits) + 0.0:g}"


class Entries:
    """All of a screen's fields, each made when it is first drawn."""

    def __init__(self, complain: Callable[[str], None]) -> None:
        self._complain = complain
        self._fields: dict[str, _Entry] = {}

    def update(self, seconds: float) -> None:
        for field in self._fields.values():
            field.update(seconds)

    def draw(
        self,
        sheet: Sheet,
        rect: Rect,
        label: str,
        value: str,
        enter: Callable[[str], object],
        caption: str = "",
    ) -> None:
        """`enter` may raise BadInputError. The caption is written at the left of the rect."""
        if caption:
            used = sheet.write(caption, rect.midleft, 13, theme.INK_DIM, anchor="midleft")
            rect = Rect(used.right + 6, rect.y, rect.right - used.right - 6, rect.height)
        if label not in self._fields:
            self._fields[label] = _Entry(label, self._complain)
        self._fields[label].show(sheet, rect, value, enter)


class _Entry(Field):
    """Leaving it enters what was typed, unless it is left by Esc."""

    def __init__(self, label: str, complain: Callable[[str], None]) -> None:
        super().__init__(label, "", longest=40)
        self._complain, self._value = complain, ""
        self._enter: Callable[[str], object] = str

    def show(self, sheet: Sheet, rect: Rect, value: str, enter: Callable[[str], object]) -> None:
        if not self._editor:
            self.text, self._value, self._enter = value, value, enter
        self.draw(sheet, rect)

    def _take(self, event: pygame.Event) -> bool:
        editing, taken = self._editor, super()._take(event)
        escaped = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if editing and not self._editor and not escaped and self.text != self._value:
            try:
                self._enter(self.text)
            except BadInputError as error:
                self._complain(str(error))
        return taken
