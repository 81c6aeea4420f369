"""The picture of where one herd may end: a glow, a dot for each run, and a cross if it leaves."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil

import pygame
from pygame import Rect

from game.geometry import Point, ahead
from game.geometry.pauses import may_pause
from game.model.events import Urge
from game.render import strokes, theme
from game.render.display_list import Box
from game.render.pictures import blank, css, from_svg, kept, window_on
from game.rules.herds.forecast import HerdForecast
from game.rules.herds.runs import RUNS, Run
from game.ui.pen import Pen
from game.ui.tracing import Tracing

_GRAIN = 4
"""Pixels to an inch in the glow, before it is stretched."""
_SPREAD = 1.1
"""Inches of glow round each end."""
_BATCH = 18
"""Runs. A new place for the ghost base changes only the few that it gets in the way of."""
_STRIP = 64
"""Pixels."""


class Cloud:
    """For one herd on one table. The glow is too soft to show what the ghost base does to a run."""

    def __init__(self, herd: HerdForecast) -> None:
        self._first, self._glow = herd, Tracing()
        self._batches = {start: Tracing() for start in range(0, RUNS, _BATCH)}

    def draw(self, pen: Pen, herd: HerdForecast) -> None:
        if herd.animals != self._first.animals:
            self._first = herd
        self._glow.draw(pen, _draw_glow, self._first.middle, self._first.runs)
        for start, batch in self._batches.items():
            may_pause()
            batch.draw(pen, _draw_dots, herd.middle, herd.runs[start : start + _BATCH])


def _ends(middle: Point, runs: Sequence[Run], scale: float) -> Iterator[tuple[float, float, bool]]:
    """Of each wander: its pixels from the table's corner, and whether it leaves."""
    for run in runs:
        if run.urge is Urge.WANDER:
            x, y = ahead(middle, run.heading, run.inches)
            yield x * scale, y * scale, run.leaves


def _draw_dots(pen: Pen, middle: Point, runs: Sequence[Run]) -> None:
    size = round(min(max(pen.camera.scale * 0.35, 7 * pen.scale), 11 * pen.scale))
    left, top = (each - size // 2 for each in pen.camera.origin)
    marks, ends = (_mark(size, False), _mark(size, True)), _ends(middle, runs, pen.camera.scale)
    pen.surface.fblits([(marks[leaves], (left + x, top + y)) for x, y, leaves in ends])


def _draw_glow(pen: Pen, middle: Point, runs: Sequence[Run]) -> None:
    camera, (left, top) = pen.camera, pen.camera.origin
    scale, ends = camera.scale, tuple(_ends(middle, runs, camera.scale))
    furthest = max((run.inches for run in runs if run.urge is Urge.WANDER), default=0)
    across = 2 * scale * (furthest + 2 * _SPREAD)
    box = Rect(0, 0, across, across).move_to(center=(middle[0] * scale, middle[1] * scale))
    if ends and (box := window_on(box, pen.surface.get_clip().move(-left, -top))):
        strips = _glow(ends, (*box,), scale)
        pen.surface.fblits((strip, (left + x, top + y)) for strip, (x, y) in strips)


@lru_cache(maxsize=4)
def _glow(
    ends: tuple[tuple[float, float, bool], ...], box: Box, scale: float
) -> list[tuple[pygame.Surface, tuple[int, int]]]:
    """In strips, each no wider than its light, with their places."""
    (left, top, width, height), shrink = box, _GRAIN / scale
    small = blank((ceil(width * shrink), ceil(height * shrink)), theme.HERD)
    dots = [strokes.dot(_SPREAD * _GRAIN, colour, 20) for colour in (theme.HERD, theme.DANGER)]
    half = dots[0].width / 2
    may_pause()
    small.fblits(
        (dots[leaves], (round((x - left) * shrink - half), round((y - top) * shrink - half)))
        for x, y, leaves in ends
    )
    may_pause()
    small = pygame.transform.box_blur(small, 1)
    may_pause()
    tall, strips = pygame.transform.smoothscale(small, (small.width, height)), []
    for y in range(0, height, _STRIP):
        may_pause()
        rows = tall.subsurface(0, y, tall.width, min(_STRIP, height - y))
        strip = pygame.transform.smoothscale(rows, (width, rows.height))
        may_pause()
        if lit := strip.get_bounding_rect():
            strips.append((strip.subsurface(lit), (left + lit.x, top + y + lit.y)))
    return strips


@kept(megabytes=1)
def _mark(size: int, leaves: bool) -> pygame.Surface:
    if not leaves:
        return from_svg(f'<circle r="24" fill="{css(theme.INK)}" opacity="0.85"/>', (size, size))
    cross = (
        '<path d="M-34-34 34 34M34-34-34 34" stroke-linecap="round" stroke="{}" stroke-width="{}"/>'
    )
    coats = cross.format(css(theme.PLATE), 36) + cross.format(css(theme.DANGER), 20)
    return from_svg(coats, (size, size))
