"""A panel in the middle of the window, over a dimmed picture of what the player left."""

from collections.abc import Collection
from typing import ClassVar

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.screen import Screen
from game.ui.sheet import Sheet

MARGIN = 28
BUTTON = 44
"""The height of the buttons at a dialog's foot."""

_HEAD = 84


class Dialog(Screen):
    """Esc closes it."""

    floats: ClassVar[bool] = True
    keeps: ClassVar[Collection[int]] = ()

    def handle(self, event: pygame.Event) -> None:
        if event.type == pygame.KEYDOWN and event.key == pygame.K_ESCAPE:
            self.app.pop()

    def frame(self, sheet: Sheet, size: tuple[int, int], title: str, aside: str = "") -> Rect:
        """Draws the panel and its heading, and returns the room that is left inside."""
        panel = Rect((0, 0), size).move_to(center=sheet.rect.center)
        box, radius, edge = sheet.pixels(panel), sheet.px(14), sheet.px(1)
        strokes.panel(
            sheet.surface,
            box,
            theme.BACKDROP,
            radius=radius,
            border=theme.BORDER,
            border_width=edge,
        )
        left, right, middle = panel.left + MARGIN, panel.right - MARGIN, panel.top + 38
        used = sheet.write(title, (left, middle), 32, theme.GOLD, title=True, anchor="midleft")
        at, room = (right, middle + 2), right - used.right - 16
        sheet.write(aside, at, 15, theme.INK_DIM, anchor="midright", width=room)
        sheet.divider(left, right, panel.top + 68, theme.mix(theme.BACKDROP, theme.GOLD, 0.35))
        return Rect(left, panel.top + _HEAD, right - left, panel.height - _HEAD - MARGIN + 4)

    def back_button(self, sheet: Sheet, inside: Rect) -> None:
        place = Rect(0, 0, 150, BUTTON).move_to(bottomleft=inside.bottomleft)
        sheet.button(place, "Back", self.app.pop, key=pygame.K_ESCAPE, size=16)


def heading(sheet: Sheet, words: str, at: tuple[int, int], width: int | None = None) -> Rect:
    """The name of one part of a dialog."""
    ink = theme.mix(theme.INK, theme.GOLD, 0.45)
    return sheet.write(words, at, 17, ink, title=True, width=width)
