"""Antialiased drawing: `line`, `polyline`, `dashed`, `arrow`, `ring`, `disc`, `panel`, `shade`.

Everything is in pixels, keeps within the surface's clip, and costs only what is visible, however
far the shape runs off the screen. `edged=True` lays a dark edge under a stroke, so that it shows
on any ground. A region for `shade` is its outline followed by its holes.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import pygame
import shapely
from msgspec import Struct
from pygame import Vector2

from game.render.dashes import stamp_dashes
from game.render.pictures import blank, css, from_svg, kept, stamp
from game.render.slabs import slab
from game.render.theme import PLATE, Colour, Pixel

Region = Sequence[Sequence[Pixel]]
"""An outline, then the outline of each hole in it."""

_Leg = tuple[Vector2, Vector2]
_LARGEST_KEPT_RADIUS = 96
_HALF_PIXEL = Vector2(0.5, 0.5)
"""pygame counts from the middle of a pixel, and our pictures from its corner."""


class Outlines(Struct, frozen=True, cache_hash=True):
    """Regions made ready for `shade`. Keep it, to shade them again for nothing but the blit."""

    regions: tuple[Region, ...]
    box: tuple[int, int, int, int]

    @classmethod
    def of(cls, regions: Iterable[Region]) -> "Outlines":
        frozen = tuple(
            tuple(tuple((x, y) for x, y in loop) for loop in region if len(loop) > 2)
            for region in regions
            if region and len(region[0]) > 2
        )
        xs, ys = zip(
            *([point for region in frozen for point in region[0]] or [(0, 0)]), strict=True
        )
        left, top = int(min(xs)), int(min(ys))
        return cls(frozen, (left, top, int(max(xs)) - left, int(max(ys)) - top))


def line(
    surface: pygame.Surface,
    start: Pixel,
    end: Pixel,
    colour: Colour,
    width: float = 2,
    *,
    edged: bool = False,
) -> None:
    """A straight line with round ends."""
    polyline(surface, (start, end), colour, width, edged=edged)


def polyline(
    surface: pygame.Surface,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    edged: bool = False,
) -> None:
    """A run of lines with round joints and ends."""
    legs = [leg for leg, _ in _visible_legs(surface, points, width)]
    _stroke(surface, legs, colour, width, edged)


def dashed(
    surface: pygame.Surface,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    dash: float = 8,
    edged: bool = False,
) -> None:
    """A polyline of dashes, with gaps as long, counted from its first point."""
    whole, broken = [], []
    for (start, end), travelled in _visible_legs(surface, points, width):
        length = start.distance_to(end)
        along = -(travelled % (2 * dash))
        while along < length:
            if along >= 0 and along + dash <= length:
                whole.append((start.move_towards(end, along + dash / 2), end - start))
            elif along + dash > 0:
                broken.append(
                    (start.move_towards(end, max(0, along)), start.move_towards(end, along + dash))
                )
            along += 2 * dash
    _stroke(surface, broken, colour, width, edged)
    stamp_dashes(surface, whole, dash, colour, width, edged)


def arrow(
    surface: pygame.Surface,
    start: Pixel,
    end: Pixel,
    colour: Colour,
    width: float = 3,
    *,
    edged: bool = False,
) -> None:
    """A line whose solid head has its tip on `end`."""
    tip = Vector2(end)
    head = min(6 + 3 * width, tip.distance_to(start))
    if head < 1:
        return
    neck = tip.move_towards(start, head)
    barb = (tip - neck).rotate(90) * 0.45
    middle = neck.lerp(tip, 1 / 3)
    corners = [tip, neck + barb, neck - barb]
    outline = [(corner.x, corner.y) for corner in (*corners, tip)]
    if edged:
        polyline(surface, outline, PLATE, 4)
    line(surface, start, (neck.x, neck.y), colour, width, edged=edged)
    if surface.get_clip().inflate(4 * head, 4 * head).collidepoint(tip):
        pygame.draw.polygon(surface, colour, [corner.move_towards(middle, 1) for corner in corners])
        polyline(surface, outline, colour, 2)


def ring(
    surface: pygame.Surface,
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
    round_trip = math.tau * radius
    if dash:
        dash = round_trip / max(3, round(round_trip / dash / 2)) / 2
    if radius <= _LARGEST_KEPT_RADIUS:
        dashes = round(round_trip / dash / 2) if dash else 0
        stamp(surface, _hoop(round(radius * 4) / 4, colour, width, dashes, edged), centre)
        return
    if dash:
        count, view = round(round_trip / dash / 2), surface.get_clip().inflate(2 * dash, 2 * dash)
        spokes = (Vector2(radius, 0).rotate(360 * (n + 0.25) / count) for n in range(count))
        around = ((spoke + centre, spoke.rotate(90)) for spoke in spokes)
        shown = (each for each in around if view.collidepoint(each[0]))
        stamp_dashes(surface, shown, dash, colour, width, edged)
        return
    sides = math.ceil(6 * math.sqrt(radius))  # strays from the circle by under 0.15 px
    angles = (math.tau * side / sides for side in range(sides + 1))
    points = [(centre[0] + radius * math.cos(a), centre[1] + radius * math.sin(a)) for a in angles]
    polyline(surface, points, colour, width, edged=edged)


def disc(
    surface: pygame.Surface, centre: Pixel, radius: float, colour: Colour, alpha: int = 255
) -> None:
    """A filled circle, translucent if `alpha` is under 255."""
    if radius > _LARGEST_KEPT_RADIUS:
        circle = shapely.Point(centre).buffer(radius, math.ceil(2 * math.sqrt(radius)))
        shade(surface, [[[(x, y) for x, y in circle.exterior.coords]]], colour, alpha)
    elif radius > 0:
        stamp(surface, dot(radius, colour, alpha), centre)


def dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    """The shared picture of a small `disc`."""
    return _dot(round(radius * 4) / 4, colour, alpha)


def panel(
    surface: pygame.Surface,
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
        surface.blit(slab(rect.size, colour, radius, border, border_width, alpha), rect)


def shade(
    surface: pygame.Surface,
    regions: Iterable[Region] | Outlines,
    colour: Colour,
    alpha: int,
    *,
    outline: Colour | None = None,
    width: float = 2,
    edged: bool = False,
) -> None:
    """Tint regions, once where they overlap. The same picture again costs only a blit."""
    outlines = regions if isinstance(regions, Outlines) else Outlines.of(regions)
    if blit := shading(surface.get_clip(), outlines, colour, alpha, outline, width, edged):
        surface.blit(*blit)


def shading(
    clip: pygame.Rect,
    outlines: Outlines,
    colour: Colour,
    alpha: int,
    outline: Colour | None,
    width: float,
    edged: bool = False,
) -> tuple[pygame.Surface, pygame.Rect] | None:
    """The shared picture that `shade` would draw, and its place."""
    margin = 2 * (math.ceil(width) + 2)
    window = pygame.Rect(outlines.box).inflate(margin, margin).clip(clip)
    if not (outlines.regions and window):
        return None
    return _tint(outlines, tuple(window), colour, alpha, outline, width, edged), window


def _visible_legs(
    surface: pygame.Surface, points: Sequence[Pixel], width: float
) -> Iterator[tuple[_Leg, float]]:
    """The part of each leg near the clip, and how far along the whole run that part begins."""
    view = pygame.FRect(surface.get_clip()).inflate(2 * width + 8, 2 * width + 8)
    travelled = 0.0
    for start, end in pairwise(points):
        if part := view.clipline(start, end):
            yield (Vector2(part[0]), Vector2(part[1])), travelled + math.dist(start, part[0])
        travelled += math.dist(start, end)


def _stroke(
    surface: pygame.Surface, legs: Sequence[_Leg], colour: Colour, width: float, edged: bool
) -> None:
    if edged:
        _stroke(surface, legs, PLATE, width + 2, edged=False)
    for start, end in legs:
        if start != end:
            _bar(surface, start - _HALF_PIXEL, end - _HALF_PIXEL, colour, width)
    if width >= 3:
        cap = _dot(width / 2 - 0.3, colour, 255)
        half, joints = cap.width / 2, dict.fromkeys((end.x, end.y) for leg in legs for end in leg)
        surface.fblits([(cap, (round(x - half), round(y - half))) for x, y in joints])


def _bar(
    surface: pygame.Surface, start: Vector2, end: Vector2, colour: Colour, width: float
) -> None:
    """pygame's thick lines are lumpy where they meet, so one is only the core between hairlines."""
    pygame.draw.aaline(surface, colour, start, end, max(1, int(width) - 1))
    if width > 1:
        side = (end - start).normalize().rotate(90) * (width - 1) / 2
        pygame.draw.aaline(surface, colour, start + side, end + side)
        pygame.draw.aaline(surface, colour, start - side, end - side)


def _round_picture(shapes: str, radius: float) -> pygame.Surface:
    half = math.ceil(radius) + 1
    return from_svg(shapes, (2 * half, 2 * half), f"{-half} {-half} {2 * half} {2 * half}")


@kept(megabytes=4)
def _hoop(radius: float, colour: Colour, width: float, dashes: int, edged: bool) -> pygame.Surface:
    pattern = f'stroke-dasharray="{math.pi * radius / dashes:.3f}"' if dashes else ""
    coats = [(PLATE, width + 2), (colour, width)] if edged else [(colour, width)]
    shapes = "".join(
        f'<circle r="{radius}" fill="none" stroke="{css(paint)}" stroke-width="{thick}" {pattern}/>'
        for paint, thick in coats
    )
    return _round_picture(shapes, radius + width / 2 + 1)


@kept(megabytes=4)
def _dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    shapes = f'<circle r="{radius}" fill="{css(colour)}" opacity="{alpha / 255:.3f}"/>'
    return _round_picture(shapes, radius)


@kept(megabytes=20)
def _tint(
    outlines: Outlines,
    window: tuple[int, ...],
    colour: Colour,
    alpha: int,
    outline: Colour | None,
    width: float,
    edged: bool,
) -> pygame.Surface:
    left, top, wide, tall = window
    layer = blank((wide, tall), colour)
    # Cut off a little outside the window, so that the cut edges are never seen.
    frame = shapely.box(left, top, left + wide, top + tall).buffer(width + 4, join_style="mitre")
    whole = shapely.union_all(
        [shapely.make_valid(shapely.Polygon(region[0], region[1:])) for region in outlines.regions]
    )
    parts = [
        p for p in shapely.get_parts(whole & frame) if isinstance(p, shapely.Polygon) and p.area
    ]
    edges = []
    # Largest first, so that an island is painted after the hole it stands in.
    for part in sorted(parts, key=lambda part: -part.envelope.area):
        for index, loop in enumerate((part.exterior, *part.interiors)):
            points = [(x - left, y - top) for x, y in loop.simplify(0.15).coords]
            pygame.draw.polygon(layer, (*colour, 0 if index else alpha), points)
            edges.append(points)
    for points in edges:
        if outline:
            polyline(layer, points, outline, width, edged=edged)
        else:
            pygame.draw.aalines(layer, (*colour, alpha), False, points)
    return layer
