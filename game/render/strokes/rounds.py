"""Rings and discs of any size."""

import math
from functools import lru_cache

import pygame
import shapely
from pygame import Vector2

from game.render.display_list import Target
from game.render.pictures import blank, kept, stamp
from game.render.strokes.dashes import stamp_dashes
from game.render.strokes.dots import dot, hoop
from game.render.strokes.lines import polyline
from game.render.strokes.shading import shade
from game.render.theme import PLATE, Colour, Pixel

_LARGEST_KEPT_RADIUS = 96
_ARC = 110
"""Pixels. A large dashed ring is kept as arcs of about this length, which are nearly all ink."""


def ring(
    surface: Target,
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
    if radius <= _LARGEST_KEPT_RADIUS:
        stamp(surface, hoop(round(radius * 4) / 4, colour, width, dashes, edged), centre)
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


def disc(surface: Target, centre: Pixel, radius: float, colour: Colour, alpha: int = 255) -> None:
    """A filled circle, translucent if `alpha` is under 255."""
    if radius > _LARGEST_KEPT_RADIUS:
        circle = shapely.Point(centre).buffer(radius, math.ceil(2 * math.sqrt(radius)))
        shade(surface, [[[(x, y) for x, y in circle.exterior.coords]]], colour, alpha)
    elif radius > 0:
        stamp(surface, dot(radius, colour, alpha), centre)


@lru_cache(maxsize=32)
def _arcs(radius: float, dashes: int, width: float) -> tuple[list[range], list[pygame.Rect]]:
    """The dashes in each arc, and its box about the ring's centre."""
    length = math.pi * radius / dashes
    step, margin = math.ceil(_ARC / length / 2), 2 * math.ceil(length / 2 + width + 6)
    runs = [range(first, min(first + step, dashes)) for first in range(0, dashes, step)]
    boxes = []
    for run in runs:
        ends = (run[0], run[len(run) // 2], run[-1])
        first, *rest = (pygame.Rect(_spoke(radius, dashes, n), (1, 1)) for n in ends)
        boxes.append(first.unionall(rest).inflate(margin, margin))
    return runs, boxes


@kept(megabytes=8)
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
    spokes = (_spoke(radius, dashes, n) for n in run)
    placed = ((spoke - (left, top), spoke.rotate(90)) for spoke in spokes)
    stamp_dashes(picture, placed, math.pi * radius / dashes, colour, width, edged)
    return picture


def _spoke(radius: float, dashes: int, dash: int) -> Vector2:
    """From the centre to the middle of a dash."""
    return Vector2(radius, 0).rotate(360 * (dash + 0.25) / dashes)
