"""Solid and dashed lines and arrows, with the cached sprites of their dashes and round ends."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

import pygame
from pygame import Vector2

from game.render.display_list import DrawTarget, draw_custom
from game.render.surface_cache import blank, cached_surface, css, from_svg
from game.render.theme import PLATE, Colour, Pixel
from game.timeslice import may_pause

_DEGREES, _PHASES = 3, 4
"""There is a picture for every so many degrees, and for so many places within a pixel."""


def blit_dashes(
    surface: DrawTarget,
    dashes: Iterable[tuple[Vector2, Vector2]],
    length: float,
    colour: Colour,
    width: float,
    edged: bool,
) -> None:
    """Blits cached dashes, each given as its middle and direction. Drawing each is slow.

    One may slip half a pixel along its line, which no eye notices, but only an eighth across it.
    """
    length = round(length * 2) / 2
    half, blits = math.ceil((length + width) / 2) + 2, []
    for (x, y), (run, rise) in dashes:
        if steep := abs(rise) > abs(run):
            x, y, run, rise = y, x, rise, run
        slope, along = rise / run, round(x)
        across, phase = divmod(round((y + (along - x) * slope) * _PHASES), _PHASES)
        tilt = round(math.degrees(math.atan(slope)) / _DEGREES)
        picture = _dash_sprite(steep, tilt, phase, half, length, colour, width, edged)
        corner = along - half, across - half
        blits.append((picture, corner[::-1] if steep else corner))
    surface.fblits(blits)


@cached_surface(megabytes=4)
def _dash_sprite(
    steep: bool,
    tilt: int,
    phase: int,
    half: int,
    length: float,
    colour: Colour,
    width: float,
    edged: bool,
) -> pygame.Surface:
    tip, middle = Vector2(length / 2, 0).rotate(tilt * _DEGREES), Vector2(0, phase / _PHASES)
    a, b = (end.yx if steep else end for end in (middle - tip, middle + tip))
    layers = [(PLATE, width + 2), (colour, width)] if edged else [(colour, width)]
    shapes = "".join(
        f'<path d="M{a.x:.2f} {a.y:.2f}L{b.x:.2f} {b.y:.2f}" fill="none" stroke="{css(paint)}" '
        f'stroke-width="{thick}" stroke-linecap="{"round" if thick >= 3 else "butt"}"/>'
        for paint, thick in layers
    )
    return _centred_svg(shapes, half)


def _centred_svg(shapes: str, half: int) -> pygame.Surface:
    return from_svg(shapes, (2 * half, 2 * half), f"{-half} {-half} {2 * half} {2 * half}")


def dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    """The shared picture of a small `disc`."""
    return _exact_dot(round(radius * 4) / 4, colour, alpha)


@cached_surface(megabytes=4)
def ring_sprite(
    radius: float, colour: Colour, width: float, dashes: int, edged: bool
) -> pygame.Surface:
    pattern = f'stroke-dasharray="{math.pi * radius / dashes:.3f}"' if dashes else ""
    layers = [(PLATE, width + 2), (colour, width)] if edged else [(colour, width)]
    shapes = "".join(
        f'<circle r="{radius}" fill="none" stroke="{css(paint)}" stroke-width="{thick}" {pattern}/>'
        for paint, thick in layers
    )
    return _centred_svg(shapes, math.ceil(radius + width / 2 + 1) + 1)


@cached_surface(megabytes=4)
def _exact_dot(radius: float, colour: Colour, alpha: int) -> pygame.Surface:
    shapes = f'<circle r="{radius}" fill="{css(colour)}" opacity="{alpha / 255:.3f}"/>'
    return _centred_svg(shapes, math.ceil(radius) + 1)


_Segment = tuple[Vector2, Vector2]
_Points = tuple[Pixel, ...]
_Style = tuple[Colour, float, bool, *tuple[float, ...]]
"""A colour, a width, whether it is edged, and whatever else its kind of line needs."""

_MAX_CACHED_AREA = 90_000
"""Pixels. A line with a larger box is quicker to draw again than to blit."""
_SEGMENTS_PER_SLICE = 24
_HALF_PIXEL = Vector2(0.5, 0.5)
"""pygame counts from the middle of a pixel, and our pictures from its corner."""


def line(
    surface: DrawTarget,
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
    surface: DrawTarget,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    edged: bool = False,
) -> None:
    """A run of lines with round joints and ends."""
    _draw_cached(surface, uncached_polyline, points, width, (colour, width, edged))


def dashed(
    surface: DrawTarget,
    points: Sequence[Pixel],
    colour: Colour,
    width: float = 2,
    *,
    dash: float = 8,
    edged: bool = False,
) -> None:
    """A polyline of dashes, with gaps as long, counted from its first point."""
    if len(points) < 2 or _is_small(_bounding_box(points, width)):
        _draw_cached(surface, _dashed, points, width, (colour, width, edged, dash))
        return
    whole, broken = _dashes(surface, points, width, dash)
    for start, end in broken:
        line(surface, (start.x, start.y), (end.x, end.y), colour, width, edged=edged)
    blit_dashes(surface, whole, dash, colour, width, edged)


def arrow(
    surface: DrawTarget,
    start: Pixel,
    end: Pixel,
    colour: Colour,
    width: float = 3,
    *,
    edged: bool = False,
) -> None:
    """A line whose solid head has its tip on `end`."""
    _draw_cached(surface, _arrow, (start, end), 2 * width + 3, (colour, width, edged))


def _draw_cached(
    surface: DrawTarget,
    draw: Callable[..., None],
    points: Sequence[Pixel],
    reach: float,
    style: _Style,
) -> None:
    """Draws with `draw`, from a cache if small. It keeps within `reach`, but for its edge."""
    if len(points) < 2:
        return
    left, top, *_ = box = _bounding_box(points, reach)
    if not _is_small(box):
        draw_custom(surface, box, draw, tuple((x, y) for x, y in points), *style)
    elif box.colliderect(surface.get_clip()):
        # Rounded, so that the picture is known again when the view has been panned.
        within = tuple((round((x - left) * 64) / 64, round((y - top) * 64) / 64) for x, y in points)
        surface.blit(_picture(draw, box.size, within, style), box)


def _bounding_box(points: Sequence[Pixel], reach: float) -> pygame.Rect:
    xs, ys = zip(*points, strict=True)
    margin = math.ceil(reach) + 4
    left, top = int(min(xs)) - margin, int(min(ys)) - margin
    return pygame.Rect(left, top, int(max(xs)) + margin - left, int(max(ys)) + margin - top)


def _is_small(box: pygame.Rect) -> bool:
    return box.width * box.height <= _MAX_CACHED_AREA


@cached_surface(megabytes=4)
def _picture(
    draw: Callable[..., None], size: tuple[int, int], points: _Points, style: _Style
) -> pygame.Surface:
    colour, _, edged, *_ = style
    picture = blank(size, PLATE if edged else colour)
    draw(picture, points, *style)
    return picture


def uncached_polyline(
    surface: pygame.Surface, points: Sequence[Pixel], colour: Colour, width: float, edged: bool
) -> None:
    """Draws a `polyline` without caching it, on a picture that will itself be cached."""
    segments = [segment for segment, _ in _visible_segments(surface, points, width)]
    _stroke(surface, segments, colour, width, edged)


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
    blit_dashes(surface, whole, dash, colour, width, edged)


def _dashes(
    surface: DrawTarget, points: Sequence[Pixel], width: float, dash: float
) -> tuple[list[_Segment], list[_Segment]]:
    """The middle and direction of each whole dash, and the ends of each that a bend cuts."""
    whole, broken = [], []
    for (start, end), travelled in _visible_segments(surface, points, width):
        length = start.distance_to(end)
        along = -(travelled % (2 * dash))
        while along < length:
            if along >= 0 and along + dash <= length:
                whole.append((start.move_towards(end, along + dash / 2), end - start))
            elif along + dash > 0:
                dash_start = start.move_towards(end, max(0, along))
                broken.append((dash_start, start.move_towards(end, along + dash)))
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
        uncached_polyline(surface, outline, PLATE, 4, False)
    uncached_polyline(surface, (start, (neck.x, neck.y)), colour, width, edged)
    if surface.get_clip().inflate(4 * head, 4 * head).collidepoint(tip):
        pygame.draw.polygon(surface, colour, [corner.move_towards(middle, 1) for corner in corners])
        uncached_polyline(surface, outline, colour, 2, False)


def _visible_segments(
    surface: DrawTarget, points: Sequence[Pixel], width: float
) -> Iterator[tuple[_Segment, float]]:
    """The part of each segment near the clip, and how far along the line that part begins."""
    view = pygame.FRect(surface.get_clip()).inflate(2 * width + 8, 2 * width + 8)
    travelled = 0.0
    for start, end in pairwise(points):
        if part := view.clipline(start, end):
            yield (Vector2(part[0]), Vector2(part[1])), travelled + math.dist(start, part[0])
        travelled += math.dist(start, end)


def _stroke(
    surface: pygame.Surface, segments: Sequence[_Segment], colour: Colour, width: float, edged: bool
) -> None:
    if edged:
        _stroke(surface, segments, PLATE, width + 2, edged=False)
    for n, (start, end) in enumerate(segments):
        if n % _SEGMENTS_PER_SLICE == 0:
            may_pause()
        if start != end:
            _thick_line(surface, start - _HALF_PIXEL, end - _HALF_PIXEL, colour, width)
    if width >= 3:
        cap = _exact_dot(width / 2 - 0.3, colour, 255)
        half = cap.width / 2
        joints = dict.fromkeys((end.x, end.y) for segment in segments for end in segment)
        surface.fblits([(cap, (round(x - half), round(y - half))) for x, y in joints])


def _thick_line(
    surface: pygame.Surface, start: Vector2, end: Vector2, colour: Colour, width: float
) -> None:
    """Draws a core between two hairlines, since pygame's thick lines are lumpy where they meet."""
    pygame.draw.aaline(surface, colour, start, end, max(1, int(width) - 1))
    if width > 1:
        side = (end - start).normalize().rotate(90) * (width - 1) / 2
        pygame.draw.aaline(surface, colour, start + side, end + side)
        pygame.draw.aaline(surface, colour, start - side, end - side)
