"""Draws overlays on the table, in inches, and caches those that have not changed."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache, partial
from math import dist
from typing import Any, TypeVarTuple

import pygame

from game.geometry import Base, Circle, Line, Point, Polygon, Shape, offset_outline
from game.injectables import injectable
from game.model.model_state import Model
from game.model.table_state import Table
from game.render import strokes, theme
from game.render.dim_overlay import dim_outside
from game.render.display_list import Box, DrawCache
from game.render.label_layout import LabelPriority, TableLabel
from game.render.surface_cache import cached_surface, clipped
from game.render.table import TableRenderer
from game.render.theme import Colour, Pixel
from game.rules.queries.herds import middle_of
from game.scheduler import BackgroundTask
from game.ui.widgets.context import UiContext

_Disc = tuple[float, ...]
"""A circle's centre and radius, in pixels."""


class OverlayPainter:
    """Draws paths, rings, shading and labels at table coordinates."""

    def __init__(self, ui: UiContext, renderer: TableRenderer) -> None:
        self.ui, self.surface, self.scale = ui, ui.surface, ui.scale
        self.renderer, self.camera = renderer, renderer.camera
        self.view = self.camera.view, self.scale

    def offscreen(self) -> "OverlayPainter":
        """Returns a painter that draws as this one does, but on nothing that will be shown."""
        ui = self.ui.offscreen()
        ui.surface.set_clip(self.surface.get_clip())
        return OverlayPainter(ui, self.renderer.scratch_copy())

    def clip_to_table(self) -> AbstractContextManager[None]:
        """Clips drawing to the table, off the rim and the panels."""
        spill = round(6 * self.scale)
        table = self.camera.table_rect.inflate(2 * spill, 2 * spill)
        return clipped(self.surface, table.clip(self.camera.viewport))

    @injectable
    def path(
        self, points: Sequence[Point], colour: Colour, width: float = 2.5, dashed: bool = False
    ) -> None:
        if len(points) > 1:
            draw = strokes.dashed if dashed else strokes.polyline
            draw(self.surface, self.pixels(points), colour, width * self.scale, edged=True)

    @injectable
    def ring(self, circle: Circle, colour: Colour, width: float = 2, dashed: bool = False) -> None:
        centre, radius = self.camera.to_screen(circle.centre), self.camera.pixels(circle.radius)
        dash = 7 * self.scale if dashed else 0
        strokes.ring(self.surface, centre, radius, colour, width * self.scale, dash=dash)

    def halo(self, base: Base, colour: Colour, width: float = 2.5, dashed: bool = False) -> None:
        """Draws a ring just outside a base."""
        clear = 4 * self.scale / self.camera.scale
        self.ring_round(base, clear, colour, width, dashed)

    def ring_round(
        self, base: Base, inches: float, colour: Colour, width: float = 2, dashed: bool = False
    ) -> None:
        """Draws the line that is everywhere so many inches from a base."""
        if isinstance(limit := offset_outline(base, inches), Circle):
            self.ring(limit, colour, width, dashed)
        else:
            self.path((*limit.points, limit.points[0]), colour, width, dashed)

    def dot(self, at: Point, colour: Colour) -> None:
        strokes.disc(self.surface, self.camera.to_screen(at), 5.5 * self.scale, theme.PLATE)
        strokes.disc(self.surface, self.camera.to_screen(at), 4 * self.scale, colour)

    def ghost(self, table: Table, model: Model, at: Point, legal: bool = True) -> None:
        self.renderer.draw_ghost(self.surface, table, model, at, legal=legal, ui_scale=self.scale)

    def shade(
        self, regions: Iterable[Polygon], colour: Colour, alpha: int = 55, width: float = 1.5
    ) -> None:
        rings, origin = _outlines(tuple(regions), self.camera.scale), self.camera.origin
        surface, width = self.surface, width * self.scale
        strokes.shade(surface, rings, colour, alpha, outline=colour, width=width, origin=origin)

    def darken_outside(self, regions: Iterable[Polygon], edge: Colour) -> None:
        """Darkens the rest of the table. Unlike `shade`, it can change on every frame."""
        loops = (self.pixels(ring) for each in regions for ring in (each.points, *each.holes))
        dim_outside(self.surface, self.camera.table_rect, loops, edge)

    def tint_between(self, inner: Circle, outer: Circle, colour: Colour) -> None:
        """Tints the band between two circles, one inside the other."""
        camera, (left, top) = self.camera, self.camera.origin
        rim, hole = ((*map(camera.pixels, (*c.centre, c.radius)),) for c in (outer, inner))
        x, y, radius = rim
        box = pygame.Rect(x - radius, y - radius, 2 * radius + 1, 2 * radius + 1)
        box = box.clip(self.surface.get_clip().move(-left, -top))
        self.surface.blit(_band((*box,), rim, hole, colour), box.move(left, top))

    def outline(self, shape: Shape, colour: Colour, width: float = 2) -> None:
        if isinstance(shape, Circle):
            self.ring(shape, colour, width)
        elif isinstance(shape, Line):
            self.path(shape.points, colour, width)
        else:
            for ring in (shape.points, *shape.holes):
                self.path((*ring, ring[0]), colour, width)

    def shade_box(self, box: Sequence[float], colour: Colour, alpha: int = 55) -> None:
        left, top, right, bottom = box
        corners = (left, top), (right, top), (right, bottom), (left, bottom)
        self.shade([Polygon(corners)], colour, alpha)

    def label(
        self,
        words: str,
        on: Circle,
        colour: Colour = theme.INK,
        detail: str = "",
        key: Hashable = None,
        priority: LabelPriority | None = None,
    ) -> None:
        """Offers a label. One with the key "ghost" says what a click would do, so comes first."""
        priority = LabelPriority.ORDER if key == "ghost" else priority
        anchor, clear = self.camera.to_screen(on.centre), self.camera.pixels(on.radius)
        clear += 5 * self.scale
        layout = self.renderer.label_layout
        layout.add(words, anchor, clear, colour, detail=detail, key=key, priority=priority)

    def pixels(self, points: Iterable[Point]) -> tuple[Pixel, ...]:
        (left, top), scale = self.camera.origin, self.camera.scale
        return tuple([(left + x * scale, top + y * scale) for x, y in points])


@lru_cache(maxsize=16)
def _outlines(regions: tuple[Polygon, ...], scale: float) -> strokes.PreparedRegions:
    return strokes.PreparedRegions.of(
        [[(x * scale, y * scale) for x, y in ring] for ring in (each.points, *each.holes)]
        for each in regions
    )


@cached_surface(megabytes=12)
def _band(box: Box, outer: _Disc, inner: _Disc, colour: Colour) -> pygame.Surface:
    left, top, width, height = box
    band = pygame.Surface((width, height), pygame.SRCALPHA)
    for (x, y, radius), alpha in ((outer, 40), (inner, 0)):
        pygame.draw.circle(band, (*colour, alpha), (x - left, y - top), radius)
    return band


Args = TypeVarTuple("Args")


class CachedOverlay:
    """Caches an overlay and its labels until its arguments or the view change."""

    def __init__(self, capacity: int = 1) -> None:
        """Give a `capacity` of two if the next is drawn offscreen while the last is showing."""
        self._cache: DrawCache[list[TableLabel]] = DrawCache(capacity)

    def draw(
        self, painter: OverlayPainter, draw: Callable[[OverlayPainter, *Args], object], *args: *Args
    ) -> None:
        """Calls `draw`, or replays it. It must depend only on `args`, which must not be mutated."""
        labels = painter.renderer.label_layout.labels
        first = len(labels)

        def record() -> list[TableLabel]:
            draw(painter, *args)
            return labels[first:]

        labels[first:] = self._cache.draw(painter.surface, (draw, args, painter.view), record)


class PrerenderedOverlay:
    """An overlay that renders each change off screen first, and shows the last until then."""

    def __init__(self) -> None:
        self.task: BackgroundTask[tuple[Any, ...]] = BackgroundTask()
        self._overlay = CachedOverlay(capacity=2)

    def draw(
        self, painter: OverlayPainter, draw: Callable[[OverlayPainter, *Args], object], *args: *Args
    ) -> None:
        """Draws as a cached overlay does. Always pass the same `draw`."""
        if self.task.would_start(args):
            work = partial(_prerender, self._overlay, painter.offscreen(), draw, args)
            self.task.request(args, work)
        if self.task.result:
            self._overlay.draw(painter, draw, *self.task.result)


def _prerender(
    cache: CachedOverlay, painter: OverlayPainter, draw: Callable[..., Any], args: tuple[Any, ...]
) -> tuple[Any, ...]:
    cache.draw(painter, draw, *args)
    return args


def herd_circle(animals: Sequence[Model]) -> Circle:
    """A circle that encloses a herd, so that it can be outlined and pointed at as one."""
    middle = middle_of(animals)
    return Circle(middle, max(dist(middle, each.at) + each.radius for each in animals))
