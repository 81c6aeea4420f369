"""A large button that leads into a game, with a line on what it is."""

from typing import NamedTuple

import pygame
from pygame import Rect

from game.render import strokes, theme
from game.ui.sheet import Deed, Look, Sheet


class Way(NamedTuple):
    label: str
    detail: str
    key: int
    deed: Deed


def draw_way(sheet: Sheet, place: Rect, way: Way, primary: bool) -> None:
    """Enter takes the primary way too."""
    label, detail, key, deed = way
    sheet.button(place, "", deed, look=Look.PRIMARY if primary else Look.PLAIN, called=label)
    for each in (key, pygame.K_RETURN) if primary else (key,):
        sheet.hotkey(each, deed)
    ground = theme.GOLD if primary else theme.PANEL_RAISED
    ink = theme.ink_on(ground)
    faint = theme.mix(ink, ground, 0.25)
    left, middle = place.x + 20, place.centery
    sheet.write(label, (left, middle - 22), 20, ink, bold=True)
    sheet.write(detail, (left, middle + 4), 14, faint, width=place.width - 72)
    cap = Rect(0, 0, 26, 26).move_to(midright=(place.right - 16, middle))
    strokes.panel(sheet.surface, sheet.pixels(cap), ink, radius=sheet.px(6), alpha=28)
    sheet.write(pygame.key.name(key).upper(), cap.center, 13, faint, bold=True, anchor="center")
