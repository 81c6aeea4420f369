"""Pause and speed controls for watching a game between bots."""

from functools import partial

import pygame
from pygame import Rect

from game.render import theme
from game.ui.widgets.context import ButtonStyle, UiContext, columns

_SLOWEST, _FASTEST = 0.5, 16


class SpectatorControls:
    """The pause and speed of a game between bots, and their buttons."""

    def __init__(self) -> None:
        self.paused, self.speed = False, 2.0

    def draw(self, ui: UiContext, room: Rect) -> int:
        """Returns how far down it drew."""
        panel = room.move_to(height=126)
        ui.panel(panel, border=theme.GOLD)
        inside = panel.inflate(-24, -20)
        ui.write("Watching the bots", inside.topleft, 18, theme.GOLD, bold=True)
        row = Rect(inside.x, inside.y + 32, inside.width, 34)
        label = "Play on" if self.paused else "Pause"
        style = ButtonStyle.PRIMARY if self.paused else ButtonStyle.PLAIN
        toggle = partial(setattr, self, "paused", not self.paused)
        ui.button(row, label, toggle, key=pygame.K_p, style=style)
        ui.write(f"Speed {self.speed:g}×", inside.move(0, 3).topright, 14, anchor="topright")
        left, right = columns(row.move(0, 40), 2)
        for box, label, key, speed in (
            (left, "Slower", pygame.K_s, self.speed / 2),
            (right, "Faster", pygame.K_f, self.speed * 2),
        ):
            choose = partial(setattr, self, "speed", speed)
            ui.button(box, label, choose if _SLOWEST <= speed <= _FASTEST else None, key=key)
        return panel.bottom
