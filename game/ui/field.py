"""A line of text that the player can edit, as a control on a sheet.

The editing is pygame_gui's, which is slow to load, so a field has an editor only while it is being
typed in. At rest it is lettering like any other.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import pygame
from pygame import Rect

from game.render import theme
from game.ui.keyboard import CONTROL
from game.ui.sheet import Sheet

if TYPE_CHECKING:
    from game.ui.editor import Editor

_SIZE, _PAD = 17, 12
_LEAVING_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_TAB)


class Field:
    """Keep it for as long as the screen lives; `update` and `draw` it on every frame.

    A click selects all of it. Enter, Tab, Esc or a click elsewhere leaves it, keeping the text.
    """

    def __init__(self, label: str, text: str, longest: int, allowed: str = "") -> None:
        """`allowed` lists the characters that it takes, if not all."""
        self.label, self.text = label, text
        self._longest, self._allowed = longest, allowed
        self._editor: Editor | None = None
        self._called = False

    def focus(self) -> None:
        """It takes the typing from its next drawing on, as if it had been clicked."""
        self._called = True

    def update(self, seconds: float) -> None:
        if self._editor:
            self._editor.update(seconds)

    @property
    def focused(self) -> bool:
        return self._editor is not None

    def draw(self, sheet: Sheet, rect: Rect, *, default: bool = False) -> None:
        """The `default` field of a screen needs no click: typing or pasting focuses it."""
        edge = theme.INK_DIM if sheet.hovers(rect) else theme.BORDER
        sheet.panel(rect, theme.PLATE, theme.GOLD if self._editor else edge)
        line = rect.inflate(-2 * _PAD, -8)
        edit = partial(self._edit, sheet.pixels(line), sheet.px(_SIZE))
        sheet.spot(rect, self.label, edit)
        if self._called or (self._editor and self._editor.rect != sheet.pixels(line)):
            self._called = False
            edit()
        if self._editor:
            self._editor.draw(sheet.surface)
            sheet.words.append(self.text)
            sheet.typing, sheet.text_input = self._take, self._editor.rect
        else:
            sheet.write(self.text, line.midleft, _SIZE, anchor="midleft", width=line.width)
            if default:
                sheet.typing = partial(self._focus_on_text, edit)
                sheet.text_input = sheet.pixels(line)

    def leave(self) -> None:
        if self._editor:
            self._editor.close()
            self._editor = None

    def _focus_on_text(self, edit: Callable[[], None], event: pygame.Event) -> bool:
        typed = event.type in (pygame.TEXTINPUT, pygame.TEXTEDITING) and event.text
        pasted = event.type == pygame.KEYDOWN and event.key == pygame.K_v and event.mod & CONTROL
        if (typed or pasted) and not self._editor:
            edit()
        return self._take(event)

    def _edit(self, rect: Rect, size: int) -> None:
        from game.ui.editor import Editor

        self._editor = Editor(rect, size, self.text, self._longest, self._allowed)

    def _take(self, event: pygame.Event) -> bool:
        if not (editor := self._editor) or event.type == pygame.MOUSEWHEEL:
            return False
        pressed = event.type == pygame.MOUSEBUTTONDOWN
        clicked_away = pressed and not editor.rect.collidepoint(event.pos)
        if clicked_away or (event.type == pygame.KEYDOWN and event.key in _LEAVING_KEYS):
            self.leave()
            return not clicked_away
        self.text = editor.take(event)
        return True
