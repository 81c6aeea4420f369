"""Cached charts: the chance of each amount of damage, the Wounds bar, and RU by Round."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, cycle, pairwise

import pygame
from msgspec import Struct
from pygame import Vector2

from game.records.text_format import percent, signed
from game.render import strokes
from game.render.display_list import DrawTarget
from game.render.sprites import emblem
from game.render.surface_cache import blank, blit_centred, cached_surface
from game.render.text import measure, write
from game.render.theme import (
    BORDER,
    GOLD,
    INK,
    INK_DIM,
    INK_DISABLED,
    LIVERIES,
    PANEL,
    PANEL_RAISED,
    WHITE,
    WOUNDS,
    Colour,
    Pixel,
    mix,
)

_DASHES = ((), (12, 7), (1, 6), (14, 6, 1, 6), (5, 6), (14, 6, 1, 5, 1, 6))
"""For each livery, the lengths of its strokes and gaps in turn."""
_MOST_LABELS = 12
_BADGE = 22
_MISS = mix(PANEL, INK_DIM, 0.35)
_HURT = mix(PANEL, INK_DIM, 0.8)
_NEGLIGIBLE = 0.0005


class ScoreSeries(Struct, frozen=True):
    """One crew's line on the score chart."""

    livery: int
    scores: tuple[int, ...]
    """At the start, and then after each Round."""


def score_chart(
    surface: DrawTarget, rect: pygame.Rect, series: Sequence[ScoreSeries], ui_scale: float = 1
) -> None:
    """Draws RU by Round. The crews' lines differ by emblem and dash as well as by colour."""
    surface.blit(_score_chart(rect.size, tuple(series), ui_scale), rect)


def crew_line(
    surface: DrawTarget, points: Sequence[Pixel], livery: int, ui_scale: float = 1
) -> None:
    """A line in a livery's own colour and dash, as the chart draws it."""
    pattern = [length * ui_scale for length in _DASHES[livery]]
    for run in _dashes(points, pattern) if pattern else [points]:
        strokes.polyline(surface, run, LIVERIES[livery].ink, 2.5 * ui_scale)


@cached_surface(megabytes=12)
def _score_chart(
    size: tuple[int, int], series: tuple[ScoreSeries, ...], scale: float
) -> pygame.Surface:
    chart, small = blank(size), round(12 * scale)
    plot = pygame.Rect(42 * scale, 14 * scale, size[0] - 92 * scale, size[1] - 54 * scale)
    rounds = max(1, *(len(each.scores) - 1 for each in series))
    ticks = _axis_ticks([score for each in series for score in each.scores])

    def place(round: int, score: int) -> Pixel:
        share = (score - ticks[0]) / (ticks[-1] - ticks[0])
        return plot.left + plot.width * round / rounds, plot.bottom - plot.height * share

    for tick in ticks:
        y = place(0, tick)[1]
        chart.fill(PANEL_RAISED if tick else INK_DISABLED, (plot.left, y, plot.width, 1))
        label, at = signed(tick).removeprefix("+"), (plot.left - 8 * scale, y)
        write(chart, label, at, small, INK_DIM, anchor="midright")
    for number in range(0, rounds + 1, math.ceil(rounds / _MOST_LABELS)):
        at = place(number, 0)[0], plot.bottom + 6 * scale
        write(chart, str(number or "Start"), at, small, INK_DIM, anchor="midtop")
    write(chart, "Round", (plot.centerx, size[1]), small, INK_DIM, anchor="midbottom")
    _draw_lines(chart, plot, series, place, scale)
    return chart


def _draw_lines(
    chart: pygame.Surface,
    plot: pygame.Rect,
    series: Sequence[ScoreSeries],
    place: Callable[[int, int], Pixel],
    scale: float,
) -> None:
    ranked = sorted(series, key=lambda each: -each.scores[-1])
    lines = [[place(*point) for point in enumerate(each.scores)] for each in ranked]
    heights = _spaced_apart([line[-1][1] for line in lines], (_BADGE + 1) * scale, plot.bottom)
    for each, line, y in zip(ranked, lines, heights, strict=True):
        badge = plot.right + 34 * scale, y
        strokes.line(chart, line[-1], badge, BORDER, scale)
        crew_line(chart, line, each.livery, scale)
        blit_centred(chart, emblem(LIVERIES[each.livery], round(_BADGE * scale)), badge)


def round_step(span: int, most: int, least: int = 1) -> int:
    """The smallest round multiple of `least` that goes into the span no more than so often."""
    steps: Iterator[int] = (lead * 10**power for power in count() for lead in (1, 2, 5))
    return next(step for step in steps if step % least == 0 and span <= most * step)


def _axis_ticks(scores: Sequence[int]) -> range:
    """Returns a few round numbers that span 0 and every score."""
    least, most = min(0, *scores), max(10, *scores)
    step = round_step(most - least, 5, 10)
    return range(least // step * step, most + step, step)


def _spaced_apart(heights: Sequence[float], apart: float, floor: float) -> list[float]:
    """Ascending heights, moved until they are so far apart and none is past the floor."""
    pushed = accumulate(heights, lambda above, y: max(y, above + apart))
    return [min(y, floor - (len(heights) - 1 - n) * apart) for n, y in enumerate(pushed)]


def _dashes(points: Sequence[Pixel], pattern: Sequence[float]) -> Iterator[Sequence[Pixel]]:
    lengths, inked = cycle(pattern), True
    left = next(lengths)
    for start, end in pairwise(points):
        at = Vector2(start)
        while (ahead := at.distance_to(end)) > 0:
            to = at.move_towards(end, left)
            if inked:
                yield (at.x, at.y), (to.x, to.y)
            at, left = to, left - ahead
            if left <= 0:
                left, inked = next(lengths), not inked


def damage_chart(
    surface: DrawTarget,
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


def wounds_bar(surface: DrawTarget, rect: pygame.Rect, left: int, full: int) -> None:
    """A pip for each of `full` Wounds: solid for those `left`, hollow for those lost.

    Where pips would be under 3 px wide, it is one unbroken bar.
    """
    if full > 0 and rect.width > 0 and rect.height > 0:
        surface.blit(_wounds_bar(rect.size, max(0, min(left, full)), full), rect)


@cached_surface(megabytes=4)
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


@cached_surface(megabytes=1)
def _wounds_bar(size: tuple[int, int], left: int, full: int) -> pygame.Surface:
    bar = blank(size)
    width, height = size
    if width / full < 4:
        strokes.panel(bar, bar.get_rect(), PANEL_RAISED, radius=2)
        _pip(bar, pygame.Rect(0, 0, math.ceil(width * left / full), height), WOUNDS, radius=2)
        return bar
    gap = max(1, min(round(width / full / 6), height // 3))
    pitch = (width + gap) / full
    for index in range(full):
        x = round(index * pitch)
        pip = pygame.Rect(x, 0, round((index + 1) * pitch) - x - gap, height)
        if index < left:
            _pip(bar, pip, WOUNDS, radius=gap)
        else:
            strokes.panel(bar, pip, PANEL, radius=gap, border=BORDER)
    return bar


def _pip(surface: DrawTarget, rect: pygame.Rect, colour: Colour, radius: int) -> None:
    """Draws a rounded block with a highlight along its top."""
    strokes.panel(surface, rect, mix(colour, WHITE, 0.3), radius=radius)
    below = pygame.Rect(rect.x, rect.y + 1, rect.w, rect.h - 1)
    strokes.panel(surface, below, colour, radius=radius)
