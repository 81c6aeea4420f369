"""Draws overlays on a table, in inches."""

from collections.abc import Hashable, Iterable, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache

import pygame

from game.geometry import Circle, Line, Point, Polygon, Shape
from game.render import strokes, theme
from game.render.pictures import clipped
from game.render.stage import Stage
from game.render.theme import Colour, Pixel
from game.render.veil import veil
from game.ui.sheet import Sheet


class Pen:
    def __init__(self, sheet: Sheet, stage: Stage) -> None:
        self._surface, self.scale = sheet.surface, sheet.scale
        self.stage, self.camera = stage, stage.camera

    @property
    def surface(self) -> pygame.Surface:
        """With the ground on it, if that was waiting for more washes."""
        self.stage.underlay.lay(self._surface)
        return self._surface

    @property
    def clip(self) -> pygame.Rect:
        return self._surface.get_clip()

    def wash(self, picture: pygame.Surface, place: pygame.Rect) -> None:
        """A broad picture that seldom changes. Those that come first on the ground cost nothing."""
        self.stage.underlay.wash(self._surface, picture, place)

    def on_the_table(self) -> AbstractContextManager[None]:
        """Keeps what is drawn off the rim and the panels."""
        spill = round(6 * self.scale)
        table = self.camera.table_rect.inflate(2 * spill, 2 * spill)
        return clipped(self._surface, table.clip(self.camera.viewport))

    def path(
        self, points: Sequence[Point], colour: Colour, width: float = 2.5, dashed: bool = False
    ) -> None:
        if len(points) > 1:
            draw = strokes.dashed if dashed else strokes.polyline
            draw(self.surface, self.pixels(points), colour, width * self.scale, edged=True)

    def ring(self, circle: Circle, colour: Colour, width: float = 2, dashed: bool = False) -> None:
        centre, radius = self.camera.to_screen(circle.centre), self.camera.pixels(circle.radius)
        dash = 7 * self.scale if dashed else 0
        strokes.ring(self.surface, centre, radius, colour, width * self.scale, dash=dash)

    def halo(self, base: Circle, colour: Colour, width: float = 2.5, dashed: bool = False) -> None:
        """A ring just outside a base."""
        clear = 4 * self.scale / self.camera.scale
        self.ring(Circle(base.centre, base.radius + clear), colour, width, dashed)

    def dot(self, at: Point, colour: Colour) -> None:
        strokes.disc(self.surface, self.camera.to_screen(at), 5.5 * self.scale, theme.PLATE)
        strokes.disc(self.surface, self.camera.to_screen(at), 4 * self.scale, colour)

    def shade(self, regions: Iterable[Polygon], colour: Colour, alpha: int = 55) -> None:
        outlines = _outlines(tuple(regions), self.camera.origin, self.camera.scale)
        if blit := strokes.shading(self.clip, outlines, colour, alpha, colour, 1.5 * self.scale):
            self.wash(*blit)

    def veil_all_but(self, regions: Iterable[Polygon], edge: Colour) -> None:
        """Darkens the rest of the table. Unlike `shade`, it can change on every frame."""
        loops = (self.pixels(ring) for each in regions for ring in (each.points, *each.holes))
        veil(self.surface, self.camera.table_rect, loops, edge)

    def tint_between(self, inner: Circle, outer: Circle, colour: Colour) -> None:
        """The band between two circles, one inside the other."""
        radius = self.camera.pixels(outer.radius)
        box = pygame.Rect(0, 0, 2 * radius, 2 * radius)
        box = box.move_to(center=self.camera.to_screen(outer.centre)).clip(self.surface.get_clip())
        layer = pygame.Surface(box.size, pygame.SRCALPHA)
        for circle, alpha in ((outer, 40), (inner, 0)):
            centre = pygame.Vector2(self.camera.to_screen(circle.centre)) - box.topleft
            pygame.draw.circle(layer, (*colour, alpha), centre, self.camera.pixels(circle.radius))
        self.surface.blit(layer, box)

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
    ) -> None:
        anchor, clear = self.camera.to_screen(on.centre), self.camera.pixels(on.radius)
        self.stage.plates.add(words, anchor, clear + 5 * self.scale, colour, detail=detail, key=key)

    def pixels(self, points: Iterable[Point]) -> list[Pixel]:
        (left, top), scale = self.camera.origin, self.camera.scale
        return [(left + x * scale, top + y * scale) for x, y in points]


@lru_cache(maxsize=16)
def _outlines(regions: tuple[Polygon, ...], origin: Pixel, scale: float) -> strokes.Outlines:
    left, top = origin
    return strokes.Outlines.of(
        [[(left + x * scale, top + y * scale) for x, y in ring] for ring in (r.points, *r.holes)]
        for r in regions
    )
