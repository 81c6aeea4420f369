"""The two small charts of the side panel: `damage_chart` and `wounds_bar`.

Each fills the rectangle it is given, and is cached. `percent` words a chance as they do.
"""

import math
from collections.abc import Sequence

import pygame

from game.render import strokes
from game.render.display_list import Target
from game.render.pictures import blank, kept
from game.render.text import measure, write
from game.render.theme import (
    BORDER,
    GOLD,
    INK,
    INK_DIM,
    PANEL,
    PANEL_RAISED,
    WHITE,
    WOUNDS,
    Colour,
    mix,
)

_MISS = mix(PANEL, INK_DIM, 0.35)
_HURT = mix(PANEL, INK_DIM, 0.8)
_NEGLIGIBLE = 0.0005


def percent(chance: float) -> str:
    """A chance in whole percents, which never rounds a doubt to 0% or 100%."""
    if 1e-9 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1 - 1e-9:
        return ">99%"
    return f"{chance:.0%}"


def damage_chart(
    surface: Target,
    rect: pygame.Rect,
    chances: Sequence[float],
    kills_at: int,
    ui_scale: float = 1,
) -> None:
    """A bar for the chance of dealing each number of Wounds from 0, gold from `kills_at` up.

    It wants a height of 100 px or more at a scale of 1. A tail too thin to see is left off.
    """
    shown = list(chances)
    while len(shown) > 1 and shown[-1] < _NEGLIGIBLE:
        shown.pop()
    if shown and rect.width > 0 and rect.height > 0:
        surface.blit(_damage_chart(rect.size, tuple(shown), kills_at, ui_scale), rect)


def wounds_bar(
    surface: Target, rect: pygame.Rect, left: int, full: int, colour: Colour = WOUNDS
) -> None:
    """A pip for each of `full` Wounds: solid for those `left`, hollow for those lost.

    Where pips would be under 3 px wide, it is one unbroken bar.
    """
    if full > 0 and rect.width > 0 and rect.height > 0:
        surface.blit(_wounds_bar(rect.size, max(0, min(left, full)), full, colour), rect)


@kept(megabytes=4)
def _damage_chart(
    size: tuple[int, int], chances: tuple[float, ...], kills_at: int, ui_scale: float
) -> pygame.Surface:
    chart = blank(size)
    small = round(12 * ui_scale)
    row = measure("0", small)[1]
    floor = size[1] - 2 * row - 2
    pitch = min(size[0] / len(chances), 48 * ui_scale)
    gap = max(1, round(pitch / 6))
    start = (size[0] - pitch * len(chances) + gap) / 2
    bars = []
    for wounds, chance in enumerate(chances):
        height = max(1, round((floor - row) * chance / max(chances))) if chance else 0
        bar = pygame.Rect(round(start + wounds * pitch), floor - height, pitch - gap, height)
        colour = GOLD if wounds >= kills_at else _HURT if wounds else _MISS
        _pip(chart, bar, colour, radius=min(3, gap))
        bars.append(bar)
    chart.fill(BORDER, (0, floor, size[0], 1))

    every = math.ceil((measure(str(len(chances) - 1), small)[0] + 6) / pitch)
    for wounds in range(kills_at % every, len(bars), every):
        kills = wounds >= kills_at
        at = (bars[wounds].centerx, floor + 2)
        write(chart, str(wounds), at, small, GOLD if kills else INK_DIM, anchor="midtop")
    _label_chances(chart, bars, chances, small)
    caption = f"Wounds dealt ({kills_at} to kill)"
    write(chart, caption, (size[0] / 2, size[1]), small, INK_DIM, anchor="midbottom")
    return chart


def _label_chances(
    chart: pygame.Surface, bars: list[pygame.Rect], chances: tuple[float, ...], size: int
) -> None:
    """Write each chance over its bar, likeliest first, wherever it would touch nothing."""
    taken = list(bars)
    for bar, chance in sorted(zip(bars, chances, strict=True), key=lambda pair: -pair[1]):
        box = pygame.Rect((0, 0), measure(percent(chance), size))
        box = box.move_to(midbottom=bar.midtop).clamp(chart.get_rect())
        if chance and box.inflate(2, -2).collidelist(taken) < 0:
            taken.append(write(chart, percent(chance), box.topleft, size, INK))


@kept(megabytes=1)
def _wounds_bar(size: tuple[int, int], left: int, full: int, colour: Colour) -> pygame.Surface:
    bar = blank(size)
    width, height = size
    if width / full < 4:
        strokes.panel(bar, bar.get_rect(), PANEL_RAISED, radius=2)
        _pip(bar, pygame.Rect(0, 0, math.ceil(width * left / full), height), colour, radius=2)
        return bar
    gap = max(1, min(round(width / full / 6), height // 3))
    pitch = (width + gap) / full
    for index in range(full):
        x = round(index * pitch)
        pip = pygame.Rect(x, 0, round((index + 1) * pitch) - x - gap, height)
        if index < left:
            _pip(bar, pip, colour, radius=gap)
        else:
            strokes.panel(bar, pip, PANEL, radius=gap, border=BORDER)
    return bar


def _pip(surface: Target, rect: pygame.Rect, colour: Colour, radius: int) -> None:
    """A rounded block that catches the light along its top."""
    strokes.panel(surface, rect, mix(colour, WHITE, 0.3), radius=radius)
    strokes.panel(
        surface, pygame.Rect(rect.x, rect.y + 1, rect.w, rect.h - 1), colour, radius=radius
    )
