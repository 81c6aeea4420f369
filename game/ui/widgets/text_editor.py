"""The editor behind a focused `TextField`: caret, selection and input method.

pygame_gui's text line does what the keys ask. It knows only one typeface and one direction, so the
text is drawn, and the pointer is placed in it, by `render.text`.
"""

from importlib.resources import files
from typing import Any

import pygame
from pygame import Rect
from pygame_gui import UIManager
from pygame_gui.elements import UITextEntryLine

from game.records.units import unconverted
from game.render import theme
from game.render.display_list import DrawTarget
from game.render.surface_cache import clipped
from game.render.text import caret_index, caret_offset, measure, write

_SELECTED = theme.mix(theme.PLATE, theme.GOLD, 0.4)
_DOUBLE_CLICK = 0.35
"""Seconds."""


class TextEditor:
    """Edits one line, starting with all of it selected. Positions and sizes are in pixels."""

    def __init__(self, rect: Rect, size: int, text: str, max_length: int, allowed: str) -> None:
        self.rect, self._size = rect, size
        self._composition = ""
        """What an input method has put together, and has yet to enter."""
        self._scroll, self._dragging, self._since_click = 0, False, _DOUBLE_CLICK
        pygame.font.init()  # pygame_gui loads a font of its own, perhaps before any of ours.
        self._gui = UIManager(rect.bottomright, _theme(size), enable_live_theme_updates=False)
        self._line = UITextEntryLine(rect, self._gui)
        # pygame_gui has no way to be handed a font, only the path of one.
        vars(self._line.font)["_GUIFontPygame__internal_font"] = _Font(_typeface(), size)
        self._line.set_text_length_limit(max_length)
        if allowed:
            self._line.set_allowed_characters(list(allowed))
        # Text given to the constructor would be taken for a translation key.
        self._line.set_text(text)
        self._line.focus()
        self._select(0, len(text))

    def handle(self, event: pygame.Event) -> str:
        """Applies an event, and returns the resulting text."""
        if event.type == pygame.TEXTEDITING:
            self._composition = event.text
        elif event.type == pygame.TEXTINPUT:
            self._composition = ""
            self._line.process_event(event)
        elif event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._line.process_event(event)
        else:
            self._handle_mouse(event)
        return self._line.get_text()

    def update(self, seconds: float) -> None:
        self._since_click += seconds
        self._gui.update(seconds)

    @unconverted()
    def draw(self, surface: DrawTarget) -> None:
        text, caret, size = self._line.get_text(), self._line.edit_position, self._size
        start, end = sorted(self._line.select_range)
        if self._composition:
            start, end = (start, end) if start != end else (caret, caret)
            text = text[:start] + self._composition + text[end:]
            caret = end = start + len(self._composition)
        (width, height), x = measure(text, size), caret_offset(text, caret, size)
        stroke = max(1, size // 12)
        room = self.rect.width - stroke
        self._scroll = max(0, x - room, min(self._scroll, x, width - room))
        left, top = self.rect.x - self._scroll, self.rect.centery - height // 2
        with clipped(surface, self.rect):
            if start != end:
                ends = sorted(caret_offset(text, each, size) for each in (start, end))
                low, high = (0, width) if end - start == len(text) else ends
                surface.fill(_SELECTED, Rect(left + low, top, high - low, height).clip(self.rect))
            write(surface, text, (left, top), size, theme.INK)
            if self._line.cursor_on:
                surface.fill(theme.GOLD, Rect(left + x, top, stroke, height).clip(self.rect))

    def close(self) -> None:
        """Stops the key repeat that is on while the editor is open."""
        self._line.unfocus()

    def _handle_mouse(self, event: pygame.Event) -> None:
        """A click places the caret, a drag selects, and a double click selects everything."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._dragging = self._since_click >= _DOUBLE_CLICK
            self._since_click, at = 0, self._index_at(event.pos[0])
            self._select(*((at, at) if self._dragging else (0, len(self._line.get_text()))))
        elif event.type == pygame.MOUSEMOTION and self._dragging:
            self._select(self._line.select_range[0], self._index_at(event.pos[0]))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragging = False

    def _index_at(self, x: int) -> int:
        return caret_index(self._line.get_text(), x - self.rect.x + self._scroll, self._size)

    def _select(self, anchor: int, caret: int) -> None:
        self._line.select_range, self._line.edit_position = [anchor, caret], caret
        self._line.cursor_has_moved_recently = True
        self._line.update(0)


class _Font(pygame.Font):
    """A font with which pygame_gui accepts every character.

    pygame's own raises for text with no width, such as an accent that has lost its letter, and has
    no metrics for a character that the typeface lacks.
    """

    def render(self, text: Any, *how: Any, **more: Any) -> pygame.Surface:  # noqa: ANN401
        if text and not self.size(text)[0]:
            return pygame.Surface((1, self.get_height()), pygame.SRCALPHA)
        return super().render(text, *how, **more)

    def metrics(self, text: Any, /) -> list[tuple[int, int, int, int, int] | None]:  # noqa: ANN401
        return [each or super(_Font, self).metrics("?")[0] for each in super().metrics(text)]


def _theme(size: int) -> dict[str, object]:
    return {
        "text_entry_line": {
            "font": {"name": "atkinson", "size": str(size), "regular_path": _typeface()},
            "misc": {"border_width": "0", "shadow_width": "0", "padding": "0,0"},
        }
    }


def _typeface() -> str:
    return str(files("fontpkg_atkinson_hyperlegible") / "files/AtkinsonHyperlegible-Regular.ttf")
