"""What scenery is made of: marks measured in inches, which paint themselves at any scale."""

from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import pygame
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.geometry import Point
from game.render.board.canvas import Canvas
from game.render.board.pigment import Array
from game.render.theme import WHITE, Colour

_CLEAR = (0, 0, 0, 0)
_SPRIG_SIZES = (40, 80, 160, 320, 640)


class Mark(Protocol):
    def paint(self, canvas: Canvas) -> None: ...


class Scenery(Struct, frozen=True):
    """One piece of terrain in four layers. Only the canopy fades over Models."""

    shore: Sequence[Mark] = ()
    """Under every piece's floor, so that no bank shows where two waters meet."""
    floor: Sequence[Mark] = ()
    body: Sequence[Mark] = ()
    canopy: Sequence[Mark] = ()


class Fill(Struct, frozen=True):
    """A region in one colour."""

    region: BaseGeometry
    colour: Colour
    opacity: float = 1.0

    def paint(self, canvas: Canvas) -> None:
        if not self.region.is_empty and (
            sheet := canvas.sheet(self.region.bounds, _fineness(canvas))
        ):
            ink = pygame.Color(*self.colour, round(255 * self.opacity)).premul_alpha()
            flood(sheet, self.region, ink)
            canvas.merge(sheet)


class Facets(Struct, frozen=True):
    """Many small polygons with the same number of corners, each in its own colour."""

    corners: Array
    """Indexed by polygon, corner and axis."""
    colours: Array

    def paint(self, canvas: Canvas) -> None:
        lows, highs = self.corners.min(1), self.corners.max(1)
        seen = ((highs >= canvas.bounds[:2]) & (lows <= canvas.bounds[2:])).all(1)
        if not seen.any():
            return
        (left, top), (right, bottom) = lows[seen].min(0), highs[seen].max(0)
        if sheet := canvas.sheet((left, top, right, bottom), _fineness(canvas)):
            Facets(self.corners[seen], self.colours[seen]).daub(sheet)
            canvas.merge(sheet)

    def daub(self, canvas: Canvas) -> None:
        """Paint with hard edges, on a canvas that will be shrunk."""
        outlines = np.floor(canvas.pixels(self.corners)).astype(int).tolist()
        for colour, outline in zip(self.colours.astype(int).tolist(), outlines, strict=True):
            pygame.draw.polygon(canvas.surface, colour, outline)


class Decal(Struct, frozen=True):
    """A picture laid flat."""

    picture: pygame.Surface
    centre: Point
    size: Point
    rotation: float = 0.0

    def paint(self, canvas: Canvas) -> None:
        canvas.lay(self.picture, self.centre, self.size, self.rotation)


class Inlay(Struct, frozen=True):
    """Marks cut off at a region's edge."""

    region: BaseGeometry
    marks: Sequence[Mark]

    def paint(self, canvas: Canvas) -> None:
        sheet = canvas.sheet(self.region.bounds)
        stencil = canvas.sheet(self.region.bounds, _fineness(canvas))
        if sheet and stencil:
            for mark in self.marks:
                mark.paint(sheet)
            flood(stencil, self.region, pygame.Color(WHITE))
            sheet.merge(stencil, pygame.BLEND_RGBA_MULT)
            canvas.merge(sheet)


Species = Callable[[int], Sequence[Facets]]
"""Draws the numbered variety of a plant, within the unit circle."""


class Sprig(Struct, frozen=True):
    """One plant. Each variety is drawn once, however many of it grow."""

    species: Species
    variety: int
    centre: Point
    radius: float

    def paint(self, canvas: Canvas) -> None:
        (x, y), reach = self.centre, self.radius
        left, top, right, bottom = canvas.bounds
        slack = reach + 1 / canvas.scale
        if not (left - slack < x < right + slack and top - slack < y < bottom + slack):
            return
        wanted = 4 * reach * canvas.scale
        side = next((side for side in _SPRIG_SIZES if side >= wanted), _SPRIG_SIZES[-1])

        def draw() -> pygame.Surface:
            rect = pygame.Rect(-side // 2, -side // 2, side, side)
            sheet = Canvas(pygame.Surface(rect.size, pygame.SRCALPHA), rect, side / 2, canvas.shelf)
            for facets in self.species(self.variety):
                facets.daub(sheet)
            return sheet.surface

        picture = canvas.shelf.fetch((self.species, self.variety, side), draw)
        canvas.lay(picture, self.centre, (2 * reach, 2 * reach))


def flood(canvas: Canvas, region: BaseGeometry, ink: pygame.Color) -> None:
    """Fill a region with hard edges, on a clear sheet."""
    left, top, right, bottom = canvas.bounds
    in_view = region & shapely.box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)
    parts = [part for part in shapely.get_parts(in_view) if part.area]
    # An island is drawn after the hole that it lies in.
    for part in sorted(parts, key=lambda part: -part.envelope.area):
        for index, ring in enumerate(shapely.get_rings(part)):
            outline = np.floor(canvas.pixels(shapely.get_coordinates(ring))).tolist()
            pygame.draw.polygon(canvas.surface, _CLEAR if index else ink, outline)


def _fineness(canvas: Canvas) -> int:
    return 4 if canvas.scale < 26 else 3 if canvas.scale < 50 else 2
