"""The toast: a short notification at the edge of the view, which goes away by itself."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from game.render import strokes, theme
from game.ui.widgets.context import UiContext

_TOP, _MAX_WIDTH, _SIZE = 118, 720, 16
_MIN_SECONDS, _MAX_SECONDS = 3.0, 15.0
_LETTERS_A_SECOND = 16
_PADDING, _MARGIN = (36, 20), 30
_SLOTS = (0.5, 0), (0.5, 1), (1, 0), (0, 1), (1, 1), (0, 0)
"""Shares of the way across and down a screen's room, the preferred one first."""


class ToastRoom(NamedTuple):
    """The part of a screen in which the toast may stand, and what it should keep off, in points."""

    view: Rect
    keep_off: Sequence[Rect]


class Toast:
    """A timed notification. It takes no input, so it is never in the way."""

    def __init__(self) -> None:
        self.words = ""
        self.box = Rect()
        """Where it was last drawn, in points."""
        self._seconds_left, self._slot = 0.0, _SLOTS[0]

    def show(self, words: str) -> None:
        """Shows a message for as long as it takes to read."""
        self.words, self._slot = words, _SLOTS[0]
        self._seconds_left = min(max(len(words) / _LETTERS_A_SECOND, _MIN_SECONDS), _MAX_SECONDS)

    def update(self, seconds: float) -> None:
        self._seconds_left -= seconds
        if self._seconds_left <= 0:
            self.words = ""

    def draw(self, ui: UiContext, room: ToastRoom | None) -> None:
        """Draws the message: near the top of the window, unless it is given a room."""
        widest = room.view.width - 2 * _MARGIN - _PADDING[0] if room else _MAX_WIDTH
        width = min(ui.width_of(self.words, _SIZE) + 2, _MAX_WIDTH, widest)
        height = ui.height_of(self.words, width, _SIZE)
        box = Rect(ui.rect.centerx - width // 2, _TOP, width, height)
        self.box = box.inflate(_PADDING)
        if room:
            self._move_clear(room)
            box.center = self.box.center
        plate, radius, edge = ui.pixels(self.box), ui.px(10), ui.px(1)
        strokes.panel(
            ui.surface, plate, theme.PLATE, radius=radius, border=theme.GOLD, border_width=edge
        )
        ui.paragraph(self.words, box.move_to(height=0), _SIZE, centred=True)

    def _move_clear(self, room: ToastRoom) -> None:
        """Keeps its slot until another would cover less."""
        area, size = room.view.inflate(-2 * _MARGIN, -2 * _MARGIN), self.box.size

        def box(slot: tuple[float, int]) -> Rect:
            x, y = slot[0] * (area.width - size[0]), slot[1] * (area.height - size[1])
            return Rect((area.x + x, area.y + y), size)

        slots = self._slot, *_SLOTS
        self._slot = min(slots, key=lambda each: len(box(each).collidelistall(room.keep_off)))
        self.box = box(self._slot)
