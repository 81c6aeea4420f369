"""Base classes and shared parts of modal dialogs: the panel, scrolling rows and error boxes."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

import pygame
from pygame import Rect

from game.model.errors import BadInputError
from game.render import strokes, text, theme
from game.render.theme import Colour
from game.ui.screen import Screen, ScreenHost
from game.ui.widgets.context import Callback, UiContext

MARGIN = 28
BUTTON_HEIGHT = 44
"""The height of the buttons at a dialog's foot."""

_HEADER_HEIGHT = 84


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
        box, radius, edge = ui.pixels(panel), ui.px(14), ui.px(1)
        strokes.panel(
            ui.surface,
            box,
            theme.BACKDROP,
            radius=radius,
            border=theme.BORDER,
            border_width=edge,
        )
        left, right, middle = panel.left + MARGIN, panel.right - MARGIN, panel.top + 38
        used = ui.write(title, (left, middle), 32, theme.GOLD, title=True, anchor="midleft")
        at, room = (right, middle + 2), right - used.right - 16
        ui.write(subtitle, at, 15, theme.INK_DIM, anchor="midright", width=room)
        ui.divider(left, right, panel.top + 68, theme.mix(theme.BACKDROP, theme.GOLD, 0.35))
        return Rect(
            left,
            panel.top + _HEADER_HEIGHT,
            right - left,
            panel.height - _HEADER_HEIGHT - MARGIN + 4,
        )

    def back_button(self, ui: UiContext, inside: Rect) -> None:
        place = Rect(0, 0, 150, BUTTON_HEIGHT).move_to(bottomleft=inside.bottomleft)
        ui.button(place, "Back", self.app.pop, key=pygame.K_ESCAPE, size=16)


def heading(ui: UiContext, words: str, at: tuple[int, int], width: int | None = None) -> Rect:
    """Draws the heading of one part of a dialog."""
    ink = theme.mix(theme.INK, theme.GOLD, 0.45)
    return ui.write(words, at, 17, ink, title=True, width=width)


_MIN_LIST_HEIGHT = 48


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


def draw_scroll_bar(
    ui: UiContext, track: Rect, shown: range, count: int, scroll_to: Callable[[int], object]
) -> None:
    """Draws a clickable scroll bar for `count` rows, unless all are in view."""
    if len(shown) >= count:
        return
    length = max(24, track.height * len(shown) // count)
    top = track.y + (track.height - length) * shown.start // (count - len(shown))
    thumb = ui.pixels(Rect(track.centerx - 3, top, 6, length))
    colour = theme.INK_DIM if ui.hovers(track) else theme.BORDER
    strokes.panel(ui.surface, thumb, colour, radius=thumb.width // 2)
    share = (ui.pointer[1] / ui.scale - track.y) / track.height
    ui.region(track, "Scroll", partial(scroll_to, round(share * count - len(shown) / 2)))


RowPainter = Callable[[UiContext, Rect], object]
"""Draws one row in the rectangle that it is given."""

_SIZE, _PITCH, _INDENT = 15, 23, 18


class ScrollingDialog(Dialog):
    """A dialog of rows, scrolled by the wheel, the arrows, Page Up, Page Down, Home and End."""

    reserved_keys = pygame.K_UP, pygame.K_DOWN

    def __init__(self, app: ScreenHost) -> None:
        super().__init__(app)
        self._top, self._visible_rows, self._count = 0, 1, 0

    def handle(self, event: pygame.Event) -> None:
        steps = {
            pygame.K_DOWN: 1,
            pygame.K_UP: -1,
            pygame.K_PAGEDOWN: self._visible_rows,
            pygame.K_PAGEUP: -self._visible_rows,
            pygame.K_END: self._count,
            pygame.K_HOME: -self._count,
        }
        if event.type == pygame.MOUSEWHEEL:
            self._top -= event.y * max(1, self._visible_rows // 6)
        elif event.type == pygame.KEYDOWN:
            self._top += steps.get(event.key, 0)

    def draw_rows(
        self, ui: UiContext, inside: Rect, rows: Sequence[RowPainter], pitch: int
    ) -> None:
        """Fills the dialog with the rows that are in view, above a Back button."""
        box = inside.move_to(height=inside.height - BUTTON_HEIGHT - 8)
        self._visible_rows, self._count = box.height // pitch, len(rows)
        self._top = max(0, min(self._top, len(rows) - self._visible_rows))
        shown = range(self._top, min(len(rows), self._top + self._visible_rows))
        for line, number in enumerate(shown):
            rows[number](ui, Rect(box.x, box.y + line * pitch, box.width, pitch))
        track = Rect(box.right + 4, box.y, 16, box.height)
        draw_scroll_bar(ui, track, shown, len(rows), partial(setattr, self, "_top"))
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
        self._wrapped: tuple[float, list[RowPainter]] | None = None
        """Its lines, and the scale at which they were broken."""

    def draw(self, ui: UiContext) -> None:
        inside = self.draw_panel(ui, (1000, 684), self._title, self._subtitle)
        if self._wrapped is None or self._wrapped[0] != ui.scale:
            size, width = ui.px(_SIZE), ui.px(inside.width - _INDENT)
            self._wrapped = (
                ui.scale,
                [
                    partial(_draw_line, block._replace(words=line))
                    for block in self._blocks
                    for line in text.wrap(block.words, size, width) or [""]
                ],
            )
        self.draw_rows(ui, inside, self._wrapped[1], _PITCH)


def _draw_line(line: TextBlock, ui: UiContext, row: Rect) -> None:
    if line.is_heading:
        heading(ui, line.words, row.topleft)
    else:
        ui.write(line.words, (row.x + _INDENT, row.y + 2), _SIZE, line.ink)
