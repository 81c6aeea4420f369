"""Lines, solid or dashed, and arrows."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from game.geometry.pauses import may_pause
from game.render.display_list import Target, drawn
from game.render.pictures import blank, kept
from game.render.strokes.dashes import stamp_dashes
from game.render.strokes.dots import exact_dot
from game.render.theme import PLATE, Colour, Pixel

_Leg = tuple[Vector2, Vector2]
_Points = tuple[Pixel, ...]
_Style = tuple[Colour, float, bool, *tuple[float, ...]]
"""A colour, a width, whether it is edged, and whatever else its kind of line needs."""

_LARGEST_KEPT = 90_000
"""Pixels. A line with a larger box is quicker to draw again than to blit."""
_LEGS_AT_A_TIME = 24
_HALF_PIXEL = Vector2(0.5, 0.5)
"""pygame counts from the middle of a pixel, and our pictures from its corner."""


def line(
    surface: Target,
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
    surface: Target,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    edged: bool = False,
) -> None:
    """A run of lines with round joints and ends."""
    _lay(surface, trace, points, width, (colour, width, edged))


def dashed(
    surface: Target,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    dash: float = 8,
    edged: bool = False,
) -> None:
    """A polyline of dashes, with gaps as long, counted from its first point."""
    if len(points) < 2 or _is_small(_box_round(points, width)):
        _lay(surface, _dashed, points, width, (colour, width, edged, dash))
        return
    whole, broken = _dashes(surface, points, width, dash)
    for start, end in broken:
        line(surface, (start.x, start.y), (end.x, end.y), colour, width, edged=edged)
    stamp_dashes(surface, whole, dash, colour, width, edged)


def arrow(
    surface: Target,
    start: Pixel,
    end: Pixel,
    colour: Colour,
    width: float = 3,
    *,
    edged: bool = False,
) -> None:
    """A line whose solid head has its tip on `end`."""
    _lay(surface, _arrow, (start, end), 2 * width + 3, (colour, width, edged))


def _lay(
    surface: Target, draw: Callable[..., None], points: Sequence[Pixel], reach: float, style: _Style
) -> None:
    """`draw` puts no ink further than `reach` from the points, but for its edge."""
    if len(points) < 2:
        return
    left, top, *_ = box = _box_round(points, reach)
    if not _is_small(box):
        drawn(surface, box, draw, tuple((x, y) for x, y in points), *style)
    elif box.colliderect(surface.get_clip()):
        # Rounded, so that the picture is known again when the view has been panned.
        within = tuple((round((x - left) * 64) / 64, round((y - top) * 64) / 64) for x, y in points)
        surface.blit(_picture(draw, box.size, within, style), box)


def _box_round(points: Sequence[Pixel], reach: float) -> pygame.Rect:
    xs, ys = zip(*points, strict=True)
    margin = math.ceil(reach) + 4
    left, top = int(min(xs)) - margin, int(min(ys)) - margin
    return pygame.Rect(left, top, int(max(xs)) + margin - left, int(max(ys)) + margin - top)


def _is_small(box: pygame.Rect) -> bool:
    return box.width * box.height <= _LARGEST_KEPT


@kept(megabytes=4)
def _picture(
    draw: Callable[..., None], size: tuple[int, int], points: _Points, style: _Style
) -> pygame.Surface:
    colour, _, edged, *_ = style
    picture = blank(size, PLATE if edged else colour)
    draw(picture, points, *style)
    return picture


def trace(
    surface: pygame.Surface, points: Sequence[Pixel], colour: Colour, width: float, edged: bool
) -> None:
    """A `polyline` that is not kept, for a picture that will be."""
    legs = [leg for leg, _ in _visible_legs(surface, points, width)]
    _stroke(surface, legs, colour, width, edged)


def _dashed(
    surface: pygame.Surface,
    points: Sequence[Pixel],
    colour: Colour,
    width: float,
    edged: bool,
    dash: float,
) -> None:
    whole, broken = _dashes(surface, points, width, dash)
    _stroke(surface, broken, colour, width, edged)
    stamp_dashes(surface, whole, dash, colour, width, edged)


def _dashes(
    surface: Target, points: Sequence[Pixel], width: float, dash: float
) -> tuple[list[_Leg], list[_Leg]]:
    """The middle and the way of each whole dash; and the ends of each part that a bend cuts off."""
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
    return whole, broken


def _arrow(
    surface: pygame.Surface, points: Sequence[Pixel], colour: Colour, width: float, edged: bool
) -> None:
    start, tip = points[0], Vector2(points[1])
    head = min(6 + 3 * width, tip.distance_to(start))
    if head < 1:
        return
    neck = tip.move_towards(start, head)
    barb = (tip - neck).rotate(90) * 0.45
    middle = neck.lerp(tip, 1 / 3)
    corners = [tip, neck + barb, neck - barb]
    outline = [(corner.x, corner.y) for corner in (*corners, tip)]
    if edged:
        trace(surface, outline, PLATE, 4, False)
    trace(surface, (start, (neck.x, neck.y)), colour, width, edged)
    if surface.get_clip().inflate(4 * head, 4 * head).collidepoint(tip):
        pygame.draw.polygon(surface, colour, [corner.move_towards(middle, 1) for corner in corners])
        trace(surface, outline, colour, 2, False)


def _visible_legs(
    surface: Target, points: Sequence[Pixel], width: float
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
    for n, (start, end) in enumerate(legs):
        if n % _LEGS_AT_A_TIME == 0:
            may_pause()
        if start != end:
            _bar(surface, start - _HALF_PIXEL, end - _HALF_PIXEL, colour, width)
    if width >= 3:
        cap = exact_dot(width / 2 - 0.3, colour, 255)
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
