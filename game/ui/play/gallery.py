"""The controls of those who watch a game of bots alone."""

from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.sheet import Look, Sheet, columns

_SLOWEST, _FASTEST = 0.5, 16


class Gallery:
    def __init__(self) -> None:
        self.paused, self.pace = False, 2.0

    def draw(self, sheet: Sheet, room: Rect) -> int:
        """Returns how far down it drew."""
        panel = room.move_to(height=126)
        sheet.panel(panel, border=theme.GOLD)
        inside = panel.inflate(-24, -20)
        sheet.write("Watching the bots", inside.topleft, 18, theme.GOLD, bold=True)
        row = Rect(inside.x, inside.y + 32, inside.width, 34)
        label, look = ("Play on", Look.PRIMARY) if self.paused else ("Pause", Look.PLAIN)
        sheet.button(row, label, self._toggle, key=pygame.K_p, look=look)
        sheet.write(f"Speed {self.pace:g}×", inside.move(0, 3).topright, 14, anchor="topright")
        left, right = columns(row.move(0, 40), 2)
        for box, label, key, pace in (
            (left, "Slower", pygame.K_s, self.pace / 2),
            (right, "Faster", pygame.K_f, self.pace * 2),
        ):
            deed = partial(self._set, pace) if _SLOWEST <= pace <= _FASTEST else None
            sheet.button(box, label, deed, key=key)
        return panel.bottom

    def _toggle(self) -> None:
        self.paused = not self.paused

    def _set(self, pace: float) -> None:
        self.pace = pace
