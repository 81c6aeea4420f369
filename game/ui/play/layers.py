"""Whatever else draws on the table and offers a control, beside the question in hand."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.render import theme
from game.ui.pen import Pen
from game.ui.play.top_bar import Tool
from game.ui.retained import Retained
from game.ui.sheet import Look, Sheet

STRIP = 30
"""The height of the strip under the table."""


class Layer:
    """Add one to `PlayScreen.layers`. Each method does nothing unless a subclass says otherwise."""

    @property
    def tools(self) -> Sequence[Tool]:
        """Its buttons, in the strip under the table."""
        return ()

    @property
    def hint(self) -> str:
        """A line to show in place of the prompt's."""
        return ""

    def update(self, seconds: float) -> None:
        """Once a frame, once the prompt has been told where the pointer is."""

    def cancel(self) -> bool:
        """Takes one step back, if there is one to take."""
        return False

    def draw_under(self, pen: Pen) -> None:
        """On the ground, below the Models."""

    def draw_over(self, pen: Pen) -> None:
        pass

    def draw_panels(self, sheet: Sheet, view: Rect) -> Sequence[Rect]:
        """Floats panels over the view of the table. Returns what labels should keep off."""
        return ()


class Strip:
    """The layers' buttons at the left, and the hint in the room that they leave."""

    def __init__(self) -> None:
        self._tools, self._hint = Retained(), Retained()

    def draw(self, sheet: Sheet, strip: Rect, hint: str, layers: Sequence[Layer]) -> None:
        tools = [tool for layer in layers for tool in layer.tools]
        left = self._tools.draw(sheet, strip, tools, partial(_draw_tools, sheet, strip, tools))
        room = Rect(left, strip.top, strip.right - left, strip.height)
        self._hint.draw(sheet, room, hint, partial(_write_hint, sheet, room, hint))


def _draw_tools(sheet: Sheet, strip: Rect, tools: Sequence[Tool]) -> int:
    """Returns how far across they reach."""
    sheet.fill(strip, theme.BACKDROP)
    left = strip.left + 6
    for label, deed, key, on, told in tools:
        width = sheet.width_of(label, 13, bold=True) + (20 if key is None else 40)
        box, look = Rect(left, strip.top + 3, width, STRIP - 6), Look.CHOSEN if on else Look.PLAIN
        sheet.button(box, label, deed, key=key, tip=told, look=look, size=13)
        left = box.right + 4
    return left


def _write_hint(sheet: Sheet, room: Rect, hint: str) -> None:
    width, middle = room.width - 8, ((room.left + room.right) / 2, room.centery)
    size = 14 if sheet.width_of(hint, 14) <= width else 13
    sheet.write(hint, middle, size, anchor="center", width=width)
