"""Rings, discs, rounded panels and tinted regions. A region is its outline, then its holes."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache

import pygame
import shapely
from msgspec import Struct
from pygame import Vector2

from game.render.display_list import DrawTarget, draw_custom
from game.render.strokes.lines import blit_dashes, dot, polyline, ring_sprite, uncached_polyline
from game.render.surface_cache import (
    area_to_paint,
    blank,
    blit_centred,
    cached_surface,
    css,
    from_svg,
)
from game.render.theme import PLATE, Colour, Pixel
from game.timeslice import may_pause

Region = Sequence[Sequence[Pixel]]

_ROWS_PER_SLICE = 48


class PreparedRegions(Struct, frozen=True, cache_hash=True):
    """Regions made ready for `shade`. Shading the same one again costs only a blit."""

    regions: tuple[Region, ...]
    box: tuple[int, int, int, int]

    @classmethod
    def of(cls, regions: Iterable[Region]) -> "PreparedRegions":
        frozen = tuple(
            tuple(tuple((x, y) for x, y in loop) for loop in region if len(loop) > 2)
            for region in regions
            if region and len(region[0]) > 2
        )
        points = [point for region in frozen for point in region[0]] or [(0, 0)]
        xs, ys = zip(*points, strict=True)
        left, top = int(min(xs)), int(min(ys))
        return cls(frozen, (left, top, int(max(xs)) - left, int(max(ys)) - top))


def shade(
    surface: DrawTarget,
    regions: Iterable[Region] | PreparedRegions,
    colour: Colour,
    alpha: int,
    *,
    outline: Colour | None = None,
    width: float = 2,
    edged: bool = False,
    origin: tuple[int, int] = (0, 0),
) -> None:
    """Tint regions, once where they overlap. The same again costs a blit, from any `origin`."""
    outlines = regions if isinstance(regions, PreparedRegions) else PreparedRegions.of(regions)
    margin = 2 * (math.ceil(width) + 2)
    box = pygame.Rect(outlines.box).inflate(margin, margin)
    window = area_to_paint(box, surface.get_clip().move(-origin[0], -origin[1]))
    if outlines.regions and window:
        tint = _tint(outlines, (*window,), colour, alpha, outline, width, edged)
        surface.blit(tint, window.move(origin))


@cached_surface(megabytes=20)
def _tint(
    outlines: PreparedRegions,
    window: tuple[int, ...],
    colour: Colour,
    alpha: int,
    outline: Colour | None,
    width: float,
    edged: bool,
) -> pygame.Surface:
    left, top, wide, tall = window
    layer = pygame.Surface((wide, tall), pygame.SRCALPHA)
    for y in range(0, tall, _ROWS_PER_SLICE):  # As `blank` would, which is too slow for one slice.
        layer.fill((*colour, 0), (0, y, wide, _ROWS_PER_SLICE))
        may_pause()
    # Cut off a little outside the window, so that the cut edges are never seen.
    bounds = shapely.box(left, top, left + wide, top + tall).buffer(width + 4, join_style="mitre")
    whole = shapely.union_all(
        [shapely.make_valid(shapely.Polygon(region[0], region[1:])) for region in outlines.regions]
    )
    may_pause()
    visible = shapely.get_parts(whole & bounds)
    parts = [p for p in visible if isinstance(p, shapely.Polygon) and p.area]
    edges = []
    # Largest first, so that an island is painted after the hole it stands in.
    for part in sorted(parts, key=lambda part: -part.envelope.area):
        for index, loop in enumerate((part.exterior, *part.interiors)):
            may_pause()
            points = [(x - left, y - top) for x, y in loop.simplify(0.15).coords]
            pygame.draw.polygon(layer, (*colour, 0 if index else alpha), points)
            edges.append(points)
    for points in edges:
        may_pause()
        if outline:
            uncached_polyline(layer, points, outline, width, edged)
        else:
            pygame.draw.aalines(layer, (*colour, alpha), False, points)
    return layer


_MAX_CACHED_RADIUS = 96
_ARC = 110
"""Pixels. A large dashed ring is cached as arcs of about this length, which waste few pixels."""


def ring(
    surface: DrawTarget,
    centre: Pixel,
    radius: float,
    colour: Colour,
    width: float = 2,
    *,
    dash: float = 0,
    edged: bool = False,
) -> None:
    """A circle whose stroke straddles `radius`; with `dash`, in dashes of about that length."""
    if radius <= 0:
        return
    dashes = max(3, round(math.pi * radius / dash)) if dash else 0
    if radius <= _MAX_CACHED_RADIUS:
        sprite = ring_sprite(round(radius * 4) / 4, colour, width, dashes, edged)
        blit_centred(surface, sprite, centre)
    elif dashes:
        x, y = round(centre[0]), round(centre[1])
        runs, boxes = _arcs(radius, dashes, width)
        for n in surface.get_clip().move(-x, -y).collidelistall(boxes):
            arc = _arc(radius, dashes, runs[n], (*boxes[n],), colour, width, edged)
            surface.blit(arc, boxes[n].move(x, y))
    else:
        sides = math.ceil(6 * math.sqrt(radius))  # strays from the circle by under 0.15 px
        angles = (math.tau * side / sides for side in range(sides + 1))
        rim = [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]
        polyline(surface, rim, colour, width, edged=edged)


def disc(
    surface: DrawTarget, centre: Pixel, radius: float, colour: Colour, alpha: int = 255
) -> None:
    """A filled circle, translucent if `alpha` is under 255."""
    if radius > _MAX_CACHED_RADIUS:
        circle = shapely.Point(centre).buffer(radius, math.ceil(2 * math.sqrt(radius)))
        shade(surface, [[[(x, y) for x, y in circle.exterior.coords]]], colour, alpha)
    elif radius > 0:
        blit_centred(surface, dot(radius, colour, alpha), centre)


@lru_cache(maxsize=32)
def _arcs(radius: float, dashes: int, width: float) -> tuple[list[range], list[pygame.Rect]]:
    """The dashes in each arc, and its box about the ring's centre."""
    length = math.pi * radius / dashes
    step, margin = math.ceil(_ARC / length / 2), 2 * math.ceil(length / 2 + width + 6)
    runs = [range(first, min(first + step, dashes)) for first in range(0, dashes, step)]
    boxes = []
    for run in runs:
        ends = (run[0], run[len(run) // 2], run[-1])
        first, *rest = (pygame.Rect(_dash_offset(radius, dashes, n), (1, 1)) for n in ends)
        boxes.append(first.unionall(rest).inflate(margin, margin))
    return runs, boxes


@cached_surface(megabytes=8)
def _arc(
    radius: float,
    dashes: int,
    run: range,
    box: tuple[int, ...],
    colour: Colour,
    width: float,
    edged: bool,
) -> pygame.Surface:
    left, top, wide, tall = box
    picture = blank((wide, tall), PLATE if edged else colour)
    spokes = (_dash_offset(radius, dashes, n) for n in run)
    placed = ((spoke - (left, top), spoke.rotate(90)) for spoke in spokes)
    blit_dashes(picture, placed, math.pi * radius / dashes, colour, width, edged)
    return picture


def _dash_offset(radius: float, dashes: int, dash: int) -> Vector2:
    """The vector from a ring's centre to the middle of a dash."""
    return Vector2(radius, 0).rotate(360 * (dash + 0.25) / dashes)


def panel(
    surface: DrawTarget,
    rect: pygame.Rect,
    colour: Colour,
    *,
    radius: int = 8,
    border: Colour | None = None,
    border_width: int = 1,
    alpha: int = 255,
) -> None:
    """A rounded rectangle. Its border lies inside `rect`, and is opaque whatever `alpha` is."""
    if rect.width > 0 and rect.height > 0:
        picture = _nine_slice_panel(rect.size, colour, radius, border, border_width, alpha)
        surface.blit(picture, rect)


def rect_outline(
    surface: DrawTarget, rect: pygame.Rect, colour: Colour, width: int, radius: int = 0
) -> None:
    """A hard-edged outline that lies inside `rect`."""
    if radius:
        draw_custom(surface, rect, pygame.draw.rect, colour, (*rect,), width, radius)
        return
    # As four fills, since it then costs nothing when only what it encloses is repainted.
    level, upright = rect.move_to(height=width), rect.move_to(width=width)
    bottom, right = level.move_to(bottom=rect.bottom), upright.move_to(right=rect.right)
    for side in level, upright, bottom, right:
        surface.fill(colour, side.clip(surface.get_clip()))


@cached_surface(megabytes=16)
def _nine_slice_panel(
    size: tuple[int, int],
    colour: Colour,
    radius: int,
    border: Colour | None,
    border_width: int,
    alpha: int,
) -> pygame.Surface:
    """A panel made by stretching the middle of the smallest one, since SVG is slow when large."""
    half = max(radius, border_width) + 1
    width, height = min(size[0], 2 * half + 1), min(size[1], 2 * half + 1)
    smallest = _smallest_panel((width, height), colour, radius, border, border_width, alpha)
    stretched = blank(size)
    for x, wide, to_x, to_wide in _thirds(width, size[0]):
        for y, tall, to_y, to_tall in _thirds(height, size[1]):
            part = pygame.transform.scale(smallest.subsurface(x, y, wide, tall), (to_wide, to_tall))
            stretched.blit(part, (to_x, to_y), special_flags=pygame.BLEND_RGBA_MAX)
    return stretched


@cached_surface(megabytes=1)
def _smallest_panel(
    size: tuple[int, int],
    colour: Colour,
    radius: int,
    border: Colour | None,
    border_width: int,
    alpha: int,
) -> pygame.Surface:
    (width, height), inset = size, border_width / 2 if border else 0
    edge = f'stroke="{css(border)}" stroke-width="{border_width}"' if border else ""
    return from_svg(
        f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" '
        f'rx="{max(0, min(radius, width / 2, height / 2) - inset)}" fill="{css(colour)}" '
        f'fill-opacity="{alpha / 255:.3f}" {edge}/>',
        size,
        f"0 0 {width} {height}",
    )


def _thirds(length: int, stretched: int) -> list[tuple[int, int, int, int]]:
    """Start and length of two ends and a middle, before and after the middle is stretched."""
    if length == stretched:
        return [(0, length, 0, length)]
    end = length // 2
    middle = (end, 1, end, stretched - 2 * end)
    return [(0, end, 0, end), middle, (end + 1, end, stretched - end, end)]
