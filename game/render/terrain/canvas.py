"""A canvas over one patch of the table, and the shapes, in inches, that paint themselves on it."""

import math
import weakref
from collections.abc import Callable, Sequence
from typing import Protocol

import numpy as np
import pygame
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.geometry import Point
from game.render.surface_cache import SurfaceCache
from game.render.terrain.lighting import Array
from game.render.theme import WHITE, Colour

Bounds = tuple[float, float, float, float]
"""Left, top, right and bottom, in inches."""

_MAX_CACHED_SIDE = 640
"""Pixels a side. Of a picture that comes out larger, only the part in view is scaled."""
_MAX_ENLARGEMENT = 200


class Canvas:
    """A surface that shows one patch of the table, `rect`, in pixels from its top left corner."""

    def __init__(
        self, surface: pygame.Surface, rect: pygame.Rect, scale: float, cache: SurfaceCache
    ) -> None:
        self.surface = surface
        self.rect = rect
        self.scale = scale
        self.cache = cache
        self.bounds = bounds_of(rect, scale)

    def pixels(self, points: Array) -> Array:
        return np.asarray(points * self.scale - self.rect.topleft)

    def new_layer(self, bounds: Bounds, supersampling: int = 1) -> "Canvas | None":
        """Returns a transparent layer over the part of the patch within the bounds, if any."""
        rect = self.rect.clip(rect_of(bounds, self.scale))
        if not rect:
            return None
        fine = pygame.Rect([side * supersampling for side in rect])
        surface = pygame.Surface(fine.size, pygame.SRCALPHA)
        return Canvas(surface, fine, self.scale * supersampling, self.cache)

    def merge(self, layer: "Canvas", blend: int = pygame.BLEND_PREMULTIPLIED) -> None:
        """Blends a layer onto the canvas. Shrinking a supersampled one antialiases it."""
        supersampling = round(layer.scale / self.scale)
        rect = pygame.Rect([side // supersampling for side in layer.rect])
        picture = _scaled(layer.surface, rect.size)
        self.surface.blit(picture, rect.move(-self.rect.x, -self.rect.y), None, blend)

    def draw_picture(
        self, picture: pygame.Surface, centre: Point, size: Point, rotation: float = 0.0
    ) -> None:
        """Draws a picture of that size in inches, turned clockwise. Neighbours meet exactly."""
        x, y, scale = centre[0], centre[1], self.scale
        left, top = _round_edge((x - size[0] / 2) * scale), _round_edge((y - size[1] / 2) * scale)
        width = max(1, _round_edge((x + size[0] / 2) * scale) - left)
        height = max(1, _round_edge((y + size[1] / 2) * scale) - top)
        place = pygame.Rect(left - self.rect.x, top - self.rect.y, width, height)
        if not rotation and not place.colliderect(self.surface.get_rect()):
            return
        if max(width, height) <= _MAX_CACHED_SIDE:
            ready = self._cached_transform(picture, place.size, rotation)
            self._blit(ready, ready.get_rect(center=place.center).topleft)
        elif rotation or max(width / picture.width, height / picture.height) > _MAX_ENLARGEMENT:
            self._draw_by_sampling(picture, place, rotation)
        else:
            self._draw_visible_part(picture, place)

    def _cached_transform(
        self, picture: pygame.Surface, size: tuple[int, int], rotation: float
    ) -> pygame.Surface:
        def prepare() -> pygame.Surface:
            scaled = _scaled(picture, size)
            return pygame.transform.rotozoom(scaled, -rotation, 1) if rotation else scaled

        # A weak reference, so that the cache does not keep a large original alive.
        return self.cache.get_or_make((weakref.ref(picture), size, rotation), prepare)

    def _draw_visible_part(self, picture: pygame.Surface, place: pygame.Rect) -> None:
        x, columns, left, width = _span(picture.width, place.x, place.width, self.rect.width)
        y, rows, top, height = _span(picture.height, place.y, place.height, self.rect.height)
        self._blit(_scaled(picture.subsurface(x, y, columns, rows), (width, height)), (left, top))

    def _draw_by_sampling(
        self, picture: pygame.Surface, place: pygame.Rect, rotation: float
    ) -> None:
        """Draws pixel by pixel, which is slow but copes with any angle and any enlargement."""
        size = min(place.width, 2 * _MAX_CACHED_SIDE), min(place.height, 2 * _MAX_CACHED_SIDE)
        source = pygame.surfarray.pixels2d(self._cached_transform(picture, size, 0.0))
        cos, sin = math.cos(math.radians(rotation)), math.sin(math.radians(rotation))
        x = np.arange(self.rect.width, dtype=np.float32)[:, None] - place.centerx
        y = np.arange(self.rect.height, dtype=np.float32) - place.centery
        across = (x * cos + y * sin) / place.width + 0.5
        down = (y * cos - x * sin) / place.height + 0.5
        on = (across >= 0) & (across < 1) & (down >= 0) & (down < 1)
        columns, rows = (across[on] * size[0]).astype(int), (down[on] * size[1]).astype(int)
        sampled = pygame.Surface(self.rect.size, pygame.SRCALPHA)
        pygame.surfarray.pixels2d(sampled)[on] = source[columns % size[0], rows % size[1]]
        self._blit(sampled, (0, 0))

    def _blit(self, picture: pygame.Surface, corner: tuple[int, int]) -> None:
        self.surface.blit(picture, corner, None, pygame.BLEND_PREMULTIPLIED)


def bounds_of(rect: pygame.Rect, scale: float) -> Bounds:
    return rect.left / scale, rect.top / scale, rect.right / scale, rect.bottom / scale


def rect_of(bounds: Bounds, scale: float) -> pygame.Rect:
    """The whole pixels that hold the bounds."""
    left, top, right, bottom = (math.floor(side * scale) for side in bounds)
    return pygame.Rect(left, top, right - left + 1, bottom - top + 1)


def _round_edge(pixels: float) -> int:
    """Rounds just off the half, where two tiles' values for a shared edge might fall either way."""
    return math.floor(pixels + 0.4993)


def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    if picture.size == size:
        return picture
    smooth = min(picture.size) > 1
    return (pygame.transform.smoothscale if smooth else pygame.transform.scale)(picture, size)


def _span(cells: int, start: int, length: int, view: int) -> tuple[int, int, int, int]:
    """Along one axis: the first cell in view, how many are, and the pixels that they cover."""
    # Enlarging runs from the first cell's centre to the last's; shrinking, from edge to edge.
    spare = 1 if length > cells else 0
    step = length / (cells - spare)
    first = max(0, math.floor(-start / step))
    last = min(cells - spare, math.ceil((view - start) / step))
    left, right = round(first * step), round(last * step)
    return first, last - first + spare, start + left, max(1, right - left)


_CLEAR = (0, 0, 0, 0)
_PLANT_SIZES = (40, 80, 160, 320, 640)


class Paintable(Protocol):
    """Anything measured in inches that paints itself on a canvas of any scale."""

    def paint(self, canvas: Canvas) -> None: ...


class Scenery(Struct, frozen=True):
    """One piece of terrain in four layers. Only the canopy fades over Models."""

    shore: Sequence[Paintable] = ()
    """Under every piece's floor, so that no bank shows where two waters meet."""
    floor: Sequence[Paintable] = ()
    body: Sequence[Paintable] = ()
    canopy: Sequence[Paintable] = ()


class Fill(Struct, frozen=True):
    """A region in one colour."""

    region: BaseGeometry
    colour: Colour
    opacity: float = 1.0

    def paint(self, canvas: Canvas) -> None:
        if not self.region.is_empty and (
            layer := canvas.new_layer(self.region.bounds, _supersampling(canvas))
        ):
            ink = pygame.Color(*self.colour, round(255 * self.opacity)).premul_alpha()
            fill_region(layer, self.region, ink)
            canvas.merge(layer)


class PolygonBatch(Struct, frozen=True):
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
        if layer := canvas.new_layer((left, top, right, bottom), _supersampling(canvas)):
            PolygonBatch(self.corners[seen], self.colours[seen]).paint_aliased(layer)
            canvas.merge(layer)

    def paint_aliased(self, canvas: Canvas) -> None:
        """Paint with hard edges, on a canvas that will be shrunk."""
        outlines = np.floor(canvas.pixels(self.corners)).astype(int).tolist()
        for colour, outline in zip(self.colours.astype(int).tolist(), outlines, strict=True):
            pygame.draw.polygon(canvas.surface, colour, outline)


class Decal(Struct, frozen=True):
    """A picture with a place, size and rotation on the table."""

    picture: pygame.Surface
    centre: Point
    size: Point
    rotation: float = 0.0

    def paint(self, canvas: Canvas) -> None:
        canvas.draw_picture(self.picture, self.centre, self.size, self.rotation)


class Masked(Struct, frozen=True):
    """Shapes clipped to a region."""

    region: BaseGeometry
    shapes: Sequence[Paintable]

    def paint(self, canvas: Canvas) -> None:
        layer = canvas.new_layer(self.region.bounds)
        stencil = canvas.new_layer(self.region.bounds, _supersampling(canvas))
        if layer and stencil:
            for shape in self.shapes:
                shape.paint(layer)
            fill_region(stencil, self.region, pygame.Color(WHITE))
            layer.merge(stencil, pygame.BLEND_RGBA_MULT)
            canvas.merge(layer)


Species = Callable[[int], Sequence[PolygonBatch]]
"""Draws the numbered variety of a plant, within the unit circle."""


class Plant(Struct, frozen=True):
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
        side = next((side for side in _PLANT_SIZES if side >= wanted), _PLANT_SIZES[-1])

        def draw() -> pygame.Surface:
            rect = pygame.Rect(-side // 2, -side // 2, side, side)
            layer = Canvas(pygame.Surface(rect.size, pygame.SRCALPHA), rect, side / 2, canvas.cache)
            for facets in self.species(self.variety):
                facets.paint_aliased(layer)
            return layer.surface

        picture = canvas.cache.get_or_make((self.species, self.variety, side), draw)
        canvas.draw_picture(picture, self.centre, (2 * reach, 2 * reach))


def fill_region(canvas: Canvas, region: BaseGeometry, ink: pygame.Color) -> None:
    """Fills a region with hard edges, on a transparent layer."""
    left, top, right, bottom = canvas.bounds
    in_view = region & shapely.box(left - 0.5, top - 0.5, right + 0.5, bottom + 0.5)
    parts = [part for part in shapely.get_parts(in_view) if part.area]
    # An island is drawn after the hole that it lies in.
    for part in sorted(parts, key=lambda part: -part.envelope.area):
        for index, ring in enumerate(shapely.get_rings(part)):
            outline = np.floor(canvas.pixels(shapely.get_coordinates(ring))).tolist()
            pygame.draw.polygon(canvas.surface, _CLEAR if index else ink, outline)


def _supersampling(canvas: Canvas) -> int:
    return 4 if canvas.scale < 26 else 3 if canvas.scale < 50 else 2
