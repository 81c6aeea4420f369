"""Histograms on one scale, one above another, each with its average marked."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import gcd, isqrt

import pygame
from msgspec import Struct
from pygame import Rect

from game.records.text_format import signed
from game.render import strokes
from game.render.charts import round_step
from game.render.sprites import emblem
from game.render.surface_cache import blit_centred
from game.render.text import measure, write
from game.render.theme import BORDER, INK, INK_DIM, LIVERIES, PANEL, PANEL_RAISED, PLATE, mix

_FEWEST_BARS, _MOST_BARS, _MOST_TICKS = 12, 40, 10
_AXIS, _HEADING, _GUTTER = 46, 30, 44


class ScoreHistogram(Struct, frozen=True, kw_only=True):
    """One crew's scores over many games, and their mean."""

    name: str
    note: str
    livery: int
    values: Sequence[int]
    mean: tuple[float | None, float, float | None]
    """Between the ends of its interval, if it has one."""


def draw_histograms(
    surface: pygame.Surface, rect: Rect, histograms: Sequence[ScoreHistogram], unit: str
) -> None:
    """Draws the histograms. There must be at least one, and each must have a value."""
    values = {value for each in histograms for value in each.values}
    least, most, grain = min(values), max(values), gcd(10, *values)
    bars = min(_MOST_BARS, _FEWEST_BARS + isqrt(2 * max(len(each.values) for each in histograms)))
    step = round_step(most - least, bars, grain)
    first, last = least // step - 1, most // step + 1
    plot = Rect(rect.x + _GUTTER, rect.y, rect.width - _GUTTER, rect.height - _AXIS)

    def place(value: float) -> float:
        """Scores come in multiples of the grain, and a bar is centred on those that it holds."""
        share = ((value + grain / 2) / step - first) / (last + 1 - first)
        return plot.left + plot.width * min(max(share, 0), 1)

    tallies = [Counter(value // step for value in each.values) for each in histograms]
    tallest, pitch = max(max(tally.values()) for tally in tallies), plot.height // len(histograms)
    for number, (histogram, tally) in enumerate(zip(histograms, tallies, strict=True)):
        row = Rect(plot.x, plot.y + number * pitch, plot.width, pitch - 12)
        _draw_heading(surface, Rect(rect.x, row.y, rect.width, _HEADING), histogram)
        box = Rect(row.x, row.y + _HEADING + 8, row.width, row.height - _HEADING - 8)
        _draw_scale(surface, box, tallest)
        ink = LIVERIES[histogram.livery].ink
        for bin, games in tally.items():
            left, right = (round(place(each * step - grain / 2)) for each in (bin, bin + 1))
            height = max(2, round(box.height * games / tallest))
            bar = Rect(left + 1, box.bottom - height, right - left - 2, height)
            surface.fill(mix(ink, PANEL, 0.3), bar)
            surface.fill(ink, bar.move_to(height=2))
        _draw_mean(surface, box, histogram, place)
    every = round_step((last - first) * step, _MOST_TICKS, grain)
    for tick in range(-(-first * step // every) * every, last * step + 1, every):
        at = place(tick), plot.bottom
        write(surface, signed(tick).removeprefix("+"), at, 15, INK_DIM, anchor="midtop")
    key = f"{unit}. A bar counts games; the dot is the average, on its 95% interval."
    write(surface, key, (plot.centerx, rect.bottom), 14, INK_DIM, anchor="midbottom")


def _draw_heading(surface: pygame.Surface, row: Rect, histogram: ScoreHistogram) -> None:
    blit_centred(surface, emblem(LIVERIES[histogram.livery], 26), (row.x + 13, row.centery))
    room = row.width - _GUTTER - measure(histogram.note, 15)[0] - 12
    at = row.x + _GUTTER, row.centery
    write(surface, histogram.name, at, 17, INK, bold=True, anchor="midleft", width=room)
    write(surface, histogram.note, row.midright, 15, INK_DIM, anchor="midright")


def _draw_scale(surface: pygame.Surface, box: Rect, tallest: int) -> None:
    every = round_step(tallest, max(2, box.height // 50))
    for games in range(every, tallest + 1, every):
        y = box.bottom - round(box.height * games / tallest)
        surface.fill(PANEL_RAISED, (box.x, y, box.width, 1))
        write(surface, str(games), (box.x - 8, y), 13, INK_DIM, anchor="midright")
    surface.fill(BORDER, (box.x, box.bottom, box.width, 1))


def _draw_mean(
    surface: pygame.Surface, box: Rect, histogram: ScoreHistogram, place: Callable[[float], float]
) -> None:
    (low, mean, high), y = histogram.mean, box.bottom
    if low is not None and high is not None:
        strokes.line(surface, (place(low), y), (place(high), y), INK, 4, edged=True)
    strokes.disc(surface, (place(mean), y), 7.5, PLATE)
    strokes.disc(surface, (place(mean), y), 5.5, INK)
