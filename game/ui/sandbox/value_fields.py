"""Text fields that show and edit a value of the scene, and the parsing of typed lengths."""

import re
from collections.abc import Callable

import pygame
from pygame import Rect

from game.content.io.size_limits import MAX_TABLE_SIDE
from game.content.scenes.base_sizes import MM_PER_INCH
from game.model.errors import BadInputError
from game.records.units import display_unit
from game.render import theme
from game.ui.widgets.context import UiContext
from game.ui.widgets.text_field import TextField

_LENGTH = re.compile(r"""([-+]?(?:\d+\.?\d*|\.\d+))\s*(mm|cm|in|inch|inches|"|”|″|'')?""")
_ANGLE = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+))\s*°?")
_UNITS = {"mm": MM_PER_INCH, "cm": MM_PER_INCH / 10}
NO_HEIGHT = "none"
LEAST_MODEL_HEIGHT = 0.01


def parse_length(text: str, what: str, least: float = 0, most: float = 2 * MAX_TABLE_SIDE) -> float:
    """Returns the inches in "1.5", "1,5”" or "32 mm". A bare number is in the display unit."""
    found = _LENGTH.fullmatch(_normalised(text))
    if not found:
        raise BadInputError(what, f"“{text.strip()}” is not a length, such as 1.5 or 32 mm")
    inches = float(found[1]) / (_UNITS.get(found[2], 1) if found[2] else display_unit().per_inch)
    if not least <= inches <= most:
        raise BadInputError(what, f"must be from {least:g}” to {most:g}”")
    return inches


def parse_height(text: str, least: float) -> float | None:
    """Returns the inches in a height, or None for an empty field or "none"."""
    if _normalised(text) in ("", NO_HEIGHT):
        return None
    return parse_length(text, "Height", least, MAX_TABLE_SIDE)


def parse_degrees(text: str, what: str) -> float:
    """Returns the angle in "45" or "−90°", from 0 up to 360."""
    if not (found := _ANGLE.fullmatch(_normalised(text))):
        raise BadInputError(what, f"“{text.strip()}” is not a number of degrees, such as 45")
    return float(found[1]) % 360


def _normalised(text: str) -> str:
    return text.strip().lower().replace(",", ".").replace("−", "-")


class ValueFields:
    """All of a screen's value fields, each created when it is first drawn."""

    def __init__(self, on_error: Callable[[str], None]) -> None:
        self._on_error = on_error
        self._fields: dict[str, _ValueField] = {}

    def draw(
        self,
        ui: UiContext,
        rect: Rect,
        label: str,
        value: str,
        on_commit: Callable[[str], object],
        caption: str = "",
    ) -> None:
        """Draws a field, with its caption at the left. `on_commit` may raise BadInputError."""
        if caption:
            used = ui.write(caption, rect.midleft, 13, theme.INK_DIM, anchor="midleft")
            rect = Rect(used.right + 6, rect.y, rect.right - used.right - 6, rect.height)
        if label not in self._fields:
            self._fields[label] = _ValueField(label, self._on_error)
        self._fields[label].show(ui, rect, value, on_commit)


class _ValueField(TextField):
    """A text field that commits its text when it loses focus, unless by Esc."""

    holds_user_text = False

    def __init__(self, label: str, on_error: Callable[[str], None]) -> None:
        super().__init__(label, "", max_length=40)
        self._on_error, self._value = on_error, ""
        self._on_commit: Callable[[str], object] = str

    def show(
        self, ui: UiContext, rect: Rect, value: str, on_commit: Callable[[str], object]
    ) -> None:
        if not self._editor:
            self.text, self._value, self._on_commit = value, value, on_commit
        self.draw(ui, rect)

    def _handle(self, event: pygame.Event) -> bool:
        editing, taken = self._editor, super()._handle(event)
        escaped = event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE
        if editing and not self._editor and not escaped and self.text != self._value:
            try:
                self._on_commit(self.text)
            except BadInputError as error:
                self._on_error(str(error))
        return taken
