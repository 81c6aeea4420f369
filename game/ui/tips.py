"""Tooltips: what a term means, and the plate that says so beside the pointer."""

import pygame
from pygame import Rect

from game.records.glossary import explain
from game.render import strokes, theme
from game.ui.keyboard import both_names, key_name
from game.ui.sheet import Sheet, Spot, Tip

REST = 0.4
"""Seconds for which the pointer rests on a spot before its tip shows."""

_WIDEST, _PAD, _GAP, _FOOT = 320, 12, 8, 20
_LARGEST_NEIGHBOUR = 120
"""A tip sits clear of a spot up to this tall, and beside the pointer on a taller one."""


def tip(term: str) -> Tip | None:
    """The glossary's entry for a word, or for a member of one of the game's enums."""
    entry = explain(term)
    return Tip(entry.title, entry.text, entry.rule) if entry else None


def link(rule: str) -> Tip | None:
    """A tip that never shows, and only lets F1 open a rule."""
    return Tip("", "", rule) if rule else None


class Tooltip:
    """Shows the tip of the spot on which the pointer has come to rest."""

    def __init__(self) -> None:
        self._title: str | None = None
        self._rested = 0.0

    def hide(self) -> None:
        self._rested = 0.0

    def draw(self, sheet: Sheet, seconds: float) -> None:
        """Call it last, with the time since the frame before."""
        spot = sheet.spot_at(sheet.pointer)
        title = spot.tip.title if spot and spot.tip else None
        self._rested = self._rested + seconds if title == self._title else 0.0
        self._title = title
        if spot and spot.tip and title and self._rested >= REST:
            shown = spot.tip
            if spot.key and (keys := both_names(spot.key)):
                shown = shown._replace(text=f"{shown.text}\nKey: {keys}")
            _draw_tip(sheet, shown, _place(sheet, spot, _size(sheet, shown)))


def _size(sheet: Sheet, tip: Tip) -> tuple[int, int]:
    heading, foot = sheet.width_of(tip.title, bold=True) + 2, sheet.width_of(_foot(tip), 12)
    width = min(max(heading, foot, sheet.width_of(tip.text, 14) + 2), _WIDEST)
    height = 22 + sheet.height_of(tip.text, width, 14) + _FOOT * bool(tip.rule)
    return width + 2 * _PAD, height + 2 * _PAD - 4


def _foot(tip: Tip) -> str:
    return f"{key_name(pygame.K_F1)} opens rule {tip.rule}" if tip.rule else ""


def _place(sheet: Sheet, spot: Spot, size: tuple[int, int]) -> Rect:
    pointer = sheet.points(Rect(sheet.pointer, (0, 0)))
    subject = sheet.points(spot.rect)
    if subject.height > _LARGEST_NEIGHBOUR:
        subject = pointer.inflate(0, 32)
    plate = Rect((pointer.x - 24, subject.bottom + _GAP), size)
    room = sheet.rect.inflate(-2 * _GAP, -2 * _GAP)
    if plate.bottom > room.bottom:
        plate.bottom = subject.top - _GAP
    return plate.clamp(room)


def _draw_tip(sheet: Sheet, tip: Tip, plate: Rect) -> None:
    box, radius, edge = sheet.pixels(plate), sheet.px(8), sheet.px(1)
    strokes.panel(
        sheet.surface, box, theme.PLATE, radius=radius, border=theme.BORDER, border_width=edge
    )
    inside = plate.inflate(-2 * _PAD, -2 * _PAD + 4)
    sheet.write(_foot(tip), inside.bottomleft, 12, theme.ARCANE, anchor="bottomleft")
    sheet.write(tip.title, inside.topleft, 15, theme.GOLD, bold=True, width=inside.width)
    sheet.paragraph(tip.text, Rect(inside.x, inside.y + 22, inside.width, 0), 14)
