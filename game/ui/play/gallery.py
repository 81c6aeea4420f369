"""The controls of those who watch a game of bots alone."""

from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.sheet import Look, Sheet, columns

_PACES = (1, 2, 4, 8)


class Gallery:
    def __init__(self) -> None:
        self.paused, self.pace = False, 2

    def draw(self, sheet: Sheet, room: Rect) -> int:
        """Returns how far down it drew."""
        panel = room.move_to(height=126)
        sheet.panel(panel, border=theme.GOLD)
        inside = panel.inflate(-24, -20)
        sheet.write("Watching the bots", inside.topleft, 18, theme.GOLD, bold=True)
        row = Rect(inside.x, inside.y + 32, inside.width, 34)
        label, look = ("Play on", Look.PRIMARY) if self.paused else ("Pause", Look.PLAIN)
        sheet.button(row, label, self._toggle, key=pygame.K_p, look=look)
        boxes = columns(row.move(0, 40), len(_PACES))
        for n, (box, pace) in enumerate(zip(boxes, _PACES, strict=True)):
            look = Look.CHOSEN if pace == self.pace else Look.PLAIN
            sheet.button(box, f"{pace}×", partial(self._set, pace), key=pygame.K_1 + n, look=look)
        return panel.bottom

    def _toggle(self) -> None:
        self.paused = not self.paused

    def _set(self, pace: int) -> None:
        self.pace = pace
