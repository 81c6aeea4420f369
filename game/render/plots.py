"""A chart of RU by Round, whose lines are told apart by emblem and dash as well as by colour."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, count, cycle, pairwise

import pygame
from msgspec import Struct
from pygame import Vector2

from game.records.phrases import signed
from game.render import strokes
from game.render.display_list import Target
from game.render.miniatures import emblem
from game.render.pictures import blank, kept, stamp
from game.render.text import write
from game.render.theme import BORDER, INK_DIM, INK_DISABLED, LIVERIES, PANEL_RAISED, Pixel

_DASHES = ((), (12, 7), (1, 6), (14, 6, 1, 6), (5, 6), (14, 6, 1, 5, 1, 6))
"""For each livery, the lengths of its strokes and gaps in turn."""
_MOST_LABELS = 12
_BADGE = 22


class Series(Struct, frozen=True):
    livery: int
    scores: tuple[int, ...]
    """At the start, and then after each Round."""


def score_chart(
    surface: Target, rect: pygame.Rect, series: Sequence[Series], ui_scale: float = 1
) -> None:
    """Fills the rectangle, and is cached. Each line ends at its crew's emblem."""
    surface.blit(_chart(rect.size, tuple(series), ui_scale), rect)


def crew_line(surface: Target, points: Sequence[Pixel], livery: int, ui_scale: float = 1) -> None:
    """A line in a livery's own colour and dash, as the chart draws it."""
    pattern = [length * ui_scale for length in _DASHES[livery]]
    for run in _dashes(points, pattern) if pattern else [points]:
        strokes.polyline(surface, run, LIVERIES[livery].ink, 2.5 * ui_scale)


@kept(megabytes=12)
def _chart(size: tuple[int, int], series: tuple[Series, ...], scale: float) -> pygame.Surface:
    chart, small = blank(size), round(12 * scale)
    plot = pygame.Rect(42 * scale, 14 * scale, size[0] - 92 * scale, size[1] - 54 * scale)
    rounds = max(1, *(len(each.scores) - 1 for each in series))
    marks = _marks([score for each in series for score in each.scores])

    def place(round: int, score: int) -> Pixel:
        share = (score - marks[0]) / (marks[-1] - marks[0])
        return plot.left + plot.width * round / rounds, plot.bottom - plot.height * share

    for mark in marks:
        y = place(0, mark)[1]
        chart.fill(PANEL_RAISED if mark else INK_DISABLED, (plot.left, y, plot.width, 1))
        label, at = signed(mark).removeprefix("+"), (plot.left - 8 * scale, y)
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
    series: Sequence[Series],
    place: Callable[[int, int], Pixel],
    scale: float,
) -> None:
    ranked = sorted(series, key=lambda each: -each.scores[-1])
    lines = [[place(*point) for point in enumerate(each.scores)] for each in ranked]
    heights = _spread([line[-1][1] for line in lines], (_BADGE + 1) * scale, plot.bottom)
    for each, line, y in zip(ranked, lines, heights, strict=True):
        badge = plot.right + 34 * scale, y
        strokes.line(chart, line[-1], badge, BORDER, scale)
        crew_line(chart, line, each.livery, scale)
        stamp(chart, emblem(LIVERIES[each.livery], round(_BADGE * scale)), badge)


def _marks(scores: Sequence[int]) -> range:
    """A few round numbers that take in 0 and every score."""
    least, most = min(0, *scores), max(10, *scores)
    steps = (lead * 10**power for power in count(1) for lead in (1, 2, 5))
    step = next(step for step in steps if most - least <= 5 * step)
    return range(least // step * step, most + step, step)


def _spread(heights: Sequence[float], apart: float, floor: float) -> list[float]:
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
