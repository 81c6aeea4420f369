"""The text field widget: one line that the player can edit.

The editing is pygame_gui's, which is slow to load, so a field has an editor only while it has the
focus. Otherwise it is drawn as plain text.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.model.user_text import register_user_text
from game.records.units import unconverted
from game.render import theme
from game.ui.keyboard import CONTROL
from game.ui.widgets.context import UiContext

if TYPE_CHECKING:
    from game.ui.widgets.text_editor import TextEditor

_SIZE, _PAD = 17, 12
BLUR_KEYS = (pygame.K_RETURN, pygame.K_ESCAPE, pygame.K_TAB)


class TextField:
    """A one-line text input. Keep it while the screen lives, and `draw` it each frame.

    A click selects all of it. Enter, Tab, Esc or a click elsewhere leaves it, keeping the text.
    """

    holds_user_text = True
    """Whether its text is the user's own words, whose lengths are never converted."""

    def __init__(self, label: str, text: str, max_length: int, allowed: str = "") -> None:
        """`allowed` lists the characters that it takes, if not all."""
        self.label, self.text = label, text
        self._max_length, self._allowed = max_length, allowed
        self._editor: TextEditor | None = None
        self._focus_requested = False

    def focus(self) -> None:
        """Takes the keyboard focus from the next draw on, as if the field had been clicked."""
        self._focus_requested = True

    def draw(
        self, ui: UiContext, rect: Rect, *, default: bool = False, placeholder: str = ""
    ) -> None:
        """Draws the field. Typing or pasting focuses a screen's `default` one, with no click."""
        if self._editor:
            self._editor.update(ui.seconds)
        edge = theme.INK_DIM if ui.hovers(rect) else theme.BORDER
        ui.panel(rect, theme.PLATE, theme.GOLD if self._editor else edge)
        line = rect.inflate(-2 * _PAD, -8)
        edit = partial(self._edit, ui.pixels(line), ui.px(_SIZE))
        ui.region(rect, self.label, edit)
        if self._focus_requested or (self._editor and self._editor.rect != ui.pixels(line)):
            self._focus_requested = False
            edit()
        if self._editor:
            self._editor.draw(ui.surface)
            ui.words.append(self.text)
            ui.input_handler, ui.text_input = self._handle, self._editor.rect
        else:
            with unconverted():
                ui.write(self.text, line.midleft, _SIZE, anchor="midleft", width=line.width)
            if placeholder and not self.text:
                ui.write(placeholder, line.midleft, 15, theme.INK_DISABLED, anchor="midleft")
            if default:
                ui.input_handler = partial(self._focus_on_text, edit)
                ui.text_input = ui.pixels(line)

    def blur(self) -> None:
        if self._editor:
            if self.holds_user_text:
                register_user_text(self.text)
            self._editor.close()
            self._editor = None

    def _focus_on_text(self, edit: Callable[[], None], event: pygame.Event) -> bool:
        typed = event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and event.text
        pasted = event.type == pygame.KEYDOWN and event.key == pygame.K_v and event.mod & CONTROL
        if (typed or pasted) and not self._editor:
            edit()
        return self._handle(event)

    def _edit(self, rect: Rect, size: int) -> None:
        from game.ui.widgets.text_editor import TextEditor

        self._editor = TextEditor(rect, size, self.text, self._max_length, self._allowed)

    def _handle(self, event: pygame.Event) -> bool:
        if not (editor := self._editor) or event.type == pygame.MOUSEWHEEL:
            return False
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        clicked_away = pressed and not editor.rect.collidepoint(event.pos)
        if clicked_away or (event.type == pygame.KEYDOWN and event.key in BLUR_KEYS):
            self.blur()
            return not clicked_away
        self.text = editor.handle(event)
        return True
