"""Base classes and shared parts of modal dialogs: the panel, scrolling rows and error boxes."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import ClassVar, NamedTuple, TypeVar

import pygame
from pygame import Rect

from game.model.errors import BadInputError
from game.records.text_format import count
from game.render import strokes, text, theme
from game.render.last_value_cache import LastValueCache
from game.render.theme import Colour
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import ButtonStyle, Callback, UiContext
from game.ui.widgets.scrolling import Scroller

T = TypeVar("T")

MARGIN = 28
BUTTON_HEIGHT = 44
"""The height of the buttons at a dialog's foot."""

_HEADER_HEIGHT, _MIN_LIST_HEIGHT = 84, 48


class Dialog(Screen):
    """A modal panel in the middle of the window, which Esc closes."""

    modal: ClassVar[bool] = True
    reserved_keys: ClassVar[Collection[int]] = ()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()

    def draw_panel(
        self, ui: UiContext, size: tuple[int, int], title: str, subtitle: str = ""
    ) -> Rect:
        """Draws the panel and its heading, and returns the room that is left inside."""
        panel = Rect((0, 0), size).move_to(center=ui.rect.center)
        box, edge = ui.pixels(panel), ui.px(1)
        fill, border = theme.BACKDROP, theme.BORDER
        strokes.panel(ui.surface, box, fill, radius=ui.px(14), border=border, border_width=edge)
        left, right, middle = panel.left + MARGIN, panel.right - MARGIN, panel.top + 38
        used = ui.write(title, (left, middle), 32, theme.GOLD, title=True, anchor="midleft")
        at, room = (right, middle + 2), right - used.right - 16
        ui.write(subtitle, at, 15, theme.INK_DIM, anchor="midright", width=room)
        ui.divider(left, right, panel.top + 68, theme.mix(theme.BACKDROP, theme.GOLD, 0.35))
        top = panel.top + _HEADER_HEIGHT
        return Rect(left, top, right - left, panel.bottom - top - MARGIN + 4)

    def back_button(self, ui: UiContext, inside: Rect) -> None:
        place = footer(inside).move_to(width=150)
        ui.button(place, "Back", self.app.pop, key=pygame.K_ESCAPE, size=16)

    def close_with(self, callback: Callable[[T], object], value: T) -> None:
        """Closes the dialog, and passes on what was picked in it."""
        self.app.pop()
        callback(value)

    def problems_button(self, ui: UiContext, place: Rect, problems: Sequence[object]) -> None:
        """Draws the button that lists the problems in the player's files, if there are any."""

        def show() -> None:
            blocks = [TextBlock(words) for each in problems for words in (str(each), "")]
            subtitle = "Everything else can be played"
            self.app.push(TextDialog(self.app, "Problems in your files", subtitle, blocks))

        if problems:
            label = f"{count(len(problems), 'problem')} in your files"
            ui.button(place, label, show, region_label="Problems")
            ui.divider(place.left + 8, place.right - 8, place.bottom - 1, theme.DANGER)


def footer(inside: Rect, width: int | None = None) -> Rect:
    """Returns the row for buttons at the foot of a box, or so much of its right end."""
    return Rect(0, 0, width or inside.width, BUTTON_HEIGHT).move_to(bottomright=inside.bottomright)


def default_button(
    ui: UiContext, place: Rect, label: str, callback: Callback | None, size: int = 16
) -> None:
    """Draws a dialog's main button, which Enter presses."""
    ui.button(place, label, callback, key=pygame.K_RETURN, style=ButtonStyle.PRIMARY, size=size)


def heading(ui: UiContext, words: str, at: tuple[int, int], width: int | None = None) -> Rect:
    """Draws the heading of one part of a dialog."""
    ink = theme.mix(theme.INK, theme.GOLD, 0.45)
    return ui.write(words, at, 17, ink, title=True, width=width)


def close_and_call(dialog: Screen, callback: Callback) -> str:
    """Closes a dialog and calls back. On BadInputError, reopens it and returns the message."""
    dialog.app.pop()  # first, since the callback may change the screen
    try:
        callback()
    except BadInputError as error:
        dialog.app.push(dialog)
        return str(error)
    return ""


def draw_error(ui: UiContext, box: Rect, words: str) -> Rect:
    """Draws an error message, if any, at the foot of a box, and returns the room above it."""
    if not words:
        return box
    height = min(ui.height_of(words, box.width - 28) + 22, box.height - _MIN_LIST_HEIGHT - 8)
    plate = Rect(box.x, box.bottom - height, box.width, height)
    ui.panel(plate, theme.mix(theme.BACKDROP, theme.DANGER, 0.12), theme.DANGER)
    ui.paragraph(words, Rect(plate.x + 14, plate.y + 11, plate.width - 28, height - 16))
    return box.move_to(height=box.height - height - 8)


RowPainter = Callable[[UiContext, Rect], object]
"""Draws one row in the rectangle that it is given."""

_SIZE, _PITCH, _INDENT = 15, 23, 18


class ScrollingDialog(Dialog):
    """A dialog of rows, scrolled by the wheel, the arrows, Page Up, Page Down, Home and End."""

    reserved_keys = pygame.K_UP, pygame.K_DOWN

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._scroller = Scroller()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._scroller.top -= event.y * max(1, self._scroller.page // 6)
        elif event.type == pygame.KEYDOWN:
            self._scroller.top += self._scroller.key_steps.get(event.key, 0)

    def draw_rows(
        self, ui: UiContext, inside: Rect, rows: Sequence[RowPainter], pitch: int
    ) -> None:
        """Fills the dialog with the rows that are in view, above a Back button."""
        box = inside.move_to(height=inside.height - BUTTON_HEIGHT - 8)
        for row, index in self._scroller.rows(box, len(rows), pitch):
            rows[index](ui, row)
        self._scroller.draw_bar(ui, Rect(box.right + 4, box.y, 16, box.height))
        self.back_button(ui, inside)


class TextBlock(NamedTuple):
    """One paragraph or heading of a `TextDialog`."""

    words: str
    ink: Colour = theme.INK
    is_heading: bool = False


class TextDialog(ScrollingDialog):
    """A dialog of scrolling, read-only text."""

    def __init__(
        self, app: ScreenHost, title: str, subtitle: str, blocks: Sequence[TextBlock]
    ) -> None:
        super().__init__(app)
        self._title, self._subtitle, self._blocks = title, subtitle, blocks
        self._lines: LastValueCache[list[RowPainter]] = LastValueCache()

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (1000, 684), self._title, self._subtitle)
        wrap = partial(self._wrap, ui.px(_SIZE), ui.px(inside.width - _INDENT))
        self.draw_rows(ui, inside, self._lines.get(ui.scale, wrap), _PITCH)

    def _wrap(self, size: int, width: int) -> list[RowPainter]:
        return [
            partial(_draw_line, block._replace(words=line))
            for block in self._blocks
            for line in text.wrap(block.words, size, width) or [""]
        ]


def _draw_line(line: TextBlock, ui: UiContext, row: Rect) -> None:
    if line.is_heading:
        heading(ui, line.words, row.topleft)
    else:
        ui.write(line.words, (row.x + _INDENT, row.y + 2), _SIZE, line.ink)
