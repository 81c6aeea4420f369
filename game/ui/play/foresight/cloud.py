"""The picture of where one herd may end: a glow, a dot for each run, and a cross if it leaves."""

from collections.abc import Iterator
from math import ceil

import pygame
from pygame import Rect

from game.geometry import ahead
from game.model.events import Urge
from game.render import strokes, theme
from game.render.pictures import blank, css, from_svg, kept
from game.rules.herds.forecast import HerdForecast
from game.rules.herds.runs import Run
from game.ui.pen import Pen

_Mark = tuple[pygame.Surface, theme.Pixel]

_GRAIN = 4
"""Pixels to an inch in the glow, before it is stretched."""
_SPREAD = 1.1
"""Inches of glow round each end."""


class Cloud:
    """For one herd on one table. The glow is too soft to show what the ghost base does to a run."""

    def __init__(self) -> None:
        self._view: object = None
        self._herd: HerdForecast | None = None
        self._glow: tuple[pygame.Surface, Rect] | None = None
        self._marks: dict[Run, _Mark] = {}
        self._blits: list[_Mark] = []

    def draw(self, pen: Pen, herd: HerdForecast) -> None:
        view = herd.animals, pen.camera.view, pen.clip
        if view != self._view or herd is not self._herd:
            wanders = [run for run in herd.runs if run.urge is Urge.WANDER]
            if view != self._view:
                self._glow, self._marks = _glow(pen, herd, wanders), {}
            # A new place for the ghost base changes only the few runs that it gets in the way of.
            placed = self._marks
            placed.update(_placed(pen, herd, [run for run in wanders if run not in placed]))
            self._marks = {run: placed[run] for run in wanders}
            self._view, self._herd = view, herd
            self._blits = [self._marks[run] for run in wanders]
        if self._glow:
            pen.wash(*self._glow)
        pen.surface.fblits(self._blits)


def _ends(pen: Pen, herd: HerdForecast, runs: list[Run]) -> Iterator[tuple[Run, theme.Pixel]]:
    middle = herd.middle
    ends = pen.pixels(ahead(middle, run.heading, run.inches) for run in runs)
    return zip(runs, ends, strict=True)


def _placed(pen: Pen, herd: HerdForecast, runs: list[Run]) -> dict[Run, _Mark]:
    size = round(min(max(pen.camera.scale * 0.35, 7 * pen.scale), 11 * pen.scale))
    marks, half = {leaves: _mark(size, leaves) for leaves in (False, True)}, size // 2
    return {
        run: (marks[run.leaves], (x - half, y - half)) for run, (x, y) in _ends(pen, herd, runs)
    }


def _glow(pen: Pen, herd: HerdForecast, runs: list[Run]) -> tuple[pygame.Surface, Rect] | None:
    camera, middle = pen.camera, herd.middle
    across = 2 * camera.pixels(max((run.inches for run in runs), default=0) + 2 * _SPREAD)
    box = Rect(0, 0, across, across).move_to(center=camera.to_screen(middle))
    if not runs or not (box := box.clip(pen.clip)):
        return None
    shrink = _GRAIN / camera.scale
    small = blank((ceil(box.width * shrink), ceil(box.height * shrink)), theme.HERD)
    stays, leaves = (strokes.dot(_SPREAD * _GRAIN, c, 20) for c in (theme.HERD, theme.DANGER))
    half, blits = stays.width / 2, []
    for run, (x, y) in _ends(pen, herd, runs):
        corner = round((x - box.x) * shrink - half), round((y - box.y) * shrink - half)
        blits.append((leaves if run.leaves else stays, corner))
    small.fblits(blits)
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), box.size), box


@kept(megabytes=1)
def _mark(size: int, leaves: bool) -> pygame.Surface:
    if not leaves:
        return from_svg(f'<circle r="24" fill="{css(theme.INK)}" opacity="0.85"/>', (size, size))
    cross = (
        '<path d="M-34-34 34 34M34-34-34 34" stroke-linecap="round" stroke="{}" stroke-width="{}"/>'
    )
    coats = cross.format(css(theme.PLATE), 36) + cross.format(css(theme.DANGER), 20)
    return from_svg(coats, (size, size))
