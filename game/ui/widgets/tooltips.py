"""Tooltips: their text from the glossary, and their drawing beside the pointer."""

import pygame
from pygame import Rect

from game.records.glossary import explain
from game.render import strokes, theme
from game.ui.keyboard import both_names, key_name
from game.ui.widgets.context import HitRegion, Tip, UiContext

HOVER_DELAY = 0.4
"""Seconds for which the pointer rests on a hit region before its tip shows."""

_MAX_WIDTH, _PAD, _GAP, _FOOT = 320, 12, 8, 20
_MAX_ANCHOR_HEIGHT = 120
"""A tip sits clear of a region up to this tall, and beside the pointer on a taller one."""


def tip(term: str) -> Tip | None:
    """The glossary's entry for a word, or for a member of one of the game's enums."""
    entry = explain(term)
    return Tip(entry.title, entry.text, entry.rule) if entry else None


def rule_link(rule: str) -> Tip | None:
    """A tip that never shows, and only lets F1 open a rule."""
    return Tip("", "", rule) if rule else None


class Tooltip:
    """Shows the tip of the hit region over which the pointer hovers."""

    def __init__(self) -> None:
        self._title: str | None = None
        self._hover_seconds = 0.0

    def hide(self) -> None:
        self._hover_seconds = 0.0

    def draw(self, ui: UiContext) -> None:
        """Draws the tooltip. Call it last, once every hit region is known."""
        region = ui.region_at(ui.pointer)
        title = region.tip.title if region and region.tip else None
        self._hover_seconds = self._hover_seconds + ui.seconds if title == self._title else 0.0
        self._title = title
        if region and region.tip and title and self._hover_seconds >= HOVER_DELAY:
            shown = region.tip
            if region.key and (keys := both_names(region.key)):
                shown = shown._replace(text=f"{shown.text}\nKey: {keys}")
            _draw_tip(ui, shown, _place(ui, region, _size(ui, shown)))


def _size(ui: UiContext, tip: Tip) -> tuple[int, int]:
    heading, foot = ui.width_of(tip.title, bold=True) + 2, ui.width_of(_footer(tip), 12)
    width = min(max(heading, foot, ui.width_of(tip.text, 14) + 2), _MAX_WIDTH)
    height = 22 + ui.height_of(tip.text, width, 14) + _FOOT * bool(tip.rule)
    return width + 2 * _PAD, height + 2 * _PAD - 4


def _footer(tip: Tip) -> str:
    return f"{key_name(pygame.K_F1)} opens rule {tip.rule}" if tip.rule else ""


def _place(ui: UiContext, region: HitRegion, size: tuple[int, int]) -> Rect:
    pointer = ui.points(Rect(ui.pointer, (0, 0)))
    anchor = ui.points(region.rect)
    if anchor.height > _MAX_ANCHOR_HEIGHT:
        anchor = pointer.inflate(0, 32)
    panel = Rect((pointer.x - 24, anchor.bottom + _GAP), size)
    room = ui.rect.inflate(-2 * _GAP, -2 * _GAP)
    if panel.bottom > room.bottom:
        panel.bottom = anchor.top - _GAP
    return panel.clamp(room)


def _draw_tip(ui: UiContext, tip: Tip, panel: Rect) -> None:
    box, radius, edge = ui.pixels(panel), ui.px(8), ui.px(1)
    strokes.panel(
        ui.surface, box, theme.PLATE, radius=radius, border=theme.BORDER, border_width=edge
    )
    inside = panel.inflate(-2 * _PAD, -2 * _PAD + 4)
    ui.write(_footer(tip), inside.bottomleft, 12, theme.ARCANE, anchor="bottomleft")
    ui.write(tip.title, inside.topleft, 15, theme.GOLD, bold=True, width=inside.width)
    ui.paragraph(tip.text, Rect(inside.x, inside.y + 22, inside.width, 0), 14)
