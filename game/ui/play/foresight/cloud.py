"""The picture of where one herd may end: a glow, a dot for each run, and a cross if it leaves."""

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

_GRAIN = 4
"""Pixels to an inch in the glow, before it is stretched."""
_SPREAD = 1.1
"""Inches of glow round each end."""


class Cloud:
    """The glow is kept until the view changes. It is too soft to show what the ghost base does."""

    def __init__(self) -> None:
        self._subject: object = None
        self._glow: tuple[pygame.Surface, Rect] | None = None

    def draw(self, pen: Pen, herd: HerdForecast, occasion: object) -> None:
        wanders = [run for run in herd.runs if run.urge is Urge.WANDER]
        camera, clip = pen.camera, pen.surface.get_clip()
        if (
            subject := (occasion, herd.animals, camera.origin, camera.scale, clip)
        ) != self._subject:
            self._subject, self._glow = subject, _glow(pen, herd, wanders)
        if self._glow:
            pen.surface.blit(*self._glow)
        size = round(min(max(camera.scale * 0.3, 6 * pen.scale), 11 * pen.scale))
        marks, middle = (_mark(size, False), _mark(size, True)), herd.middle
        (left, top), scale = camera.origin, camera.scale
        ends = ((run.leaves, ahead(middle, run.heading, run.inches)) for run in wanders)
        pen.surface.fblits(
            (marks[leaves], (left + x * scale - size / 2, top + y * scale - size / 2))
            for leaves, (x, y) in ends
        )


def _glow(pen: Pen, herd: HerdForecast, runs: list[Run]) -> tuple[pygame.Surface, Rect] | None:
    camera, middle = pen.camera, herd.middle
    across = 2 * camera.pixels(max((run.inches for run in runs), default=0) + 2 * _SPREAD)
    box = Rect(0, 0, across, across).move_to(center=camera.to_screen(middle))
    if not runs or not (box := box.clip(pen.surface.get_clip())):
        return None
    shrink = _GRAIN / camera.scale
    small = blank((ceil(box.width * shrink), ceil(box.height * shrink)), theme.HERD)
    for run in runs:
        x, y = camera.to_screen(ahead(middle, run.heading, run.inches))
        at = (x - box.x) * shrink, (y - box.y) * shrink
        strokes.disc(small, at, _SPREAD * _GRAIN, theme.DANGER if run.leaves else theme.HERD, 20)
    return pygame.transform.smoothscale(pygame.transform.box_blur(small, 1), box.size), box


@kept(megabytes=1)
def _mark(size: int, leaves: bool) -> pygame.Surface:
    if not leaves:
        return from_svg(f'<circle r="27" fill="{css(theme.INK)}" opacity="0.85"/>', (size, size))
    cross = (
        '<path d="M-34-34 34 34M34-34-34 34" stroke-linecap="round" stroke="{}" stroke-width="{}"/>'
    )
    coats = cross.format(css(theme.PLATE), 36) + cross.format(css(theme.DANGER), 20)
    return from_svg(coats, (size, size))
