"""The keys that do the mouse's work, shown above the hint to a player who is using them."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.keyboard import key_name
from game.ui.sheet import Sheet

Keys = Sequence[tuple[tuple[str, ...], str]]
"""Each is some keys, and what they do."""

_BUTTONS = (key_name(pygame.K_F8),), "buttons"
CALLING: Keys = ((("Arrows",), "steer a cursor"), ((",", "."), "jump it"), _BUTTONS)
LOOKING: Keys = ((("Arrows",), "steer"), ((",", "."), "jump"), _BUTTONS)
CLICKING: Keys = ((("Enter",), "click"), (("Backspace",), "right click"), *LOOKING)
RINGED: Keys = ((("Enter",), "press"), (("Tab", "Arrows"), "move"), (("Esc",), "back to the table"))

_HEIGHT, _CAP, _SIZE, _GAP = 28, 20, 13, 10
ROOM = _HEIGHT + 8
"""What other panels leave for it at the foot of the view."""


def draw_legend(sheet: Sheet, view: Rect, keys: Keys, place: str = "") -> Rect:
    """`place` is the name of where the cursor is. Returns the plate."""
    parts = [(place, False)] if place else []
    for caps, meaning in keys:
        parts += [*((each, True) for each in caps), (meaning, False)]
    widths = [sheet.width_of(words, _SIZE, is_cap) + _GAP + 4 * is_cap for words, is_cap in parts]
    plate = Rect(0, 0, sum(widths) + _GAP, _HEIGHT)
    plate.bottomright = view.right - 8, view.bottom - 4
    strokes.panel(sheet.surface, sheet.pixels(plate), theme.PLATE, radius=sheet.px(8), alpha=225)
    left = plate.left + _GAP
    for (words, is_cap), width in zip(parts, widths, strict=True):
        if is_cap:
            cap = Rect(left, plate.centery - _CAP // 2, width - 4, _CAP)
            strokes.panel(sheet.surface, sheet.pixels(cap), theme.PANEL_RAISED, radius=sheet.px(4))
            sheet.write(words, cap.center, _SIZE, bold=True, anchor="center")
        else:
            ink = theme.GOLD if words == place else theme.INK_DIM
            sheet.write(words, (left, plate.centery), _SIZE, ink, anchor="midleft")
        left += width
    return plate
