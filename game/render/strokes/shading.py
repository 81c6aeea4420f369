"""Regions tinted with a colour. A region is its outline followed by its holes."""

import math
from collections.abc import Iterable, Sequence

import pygame
import shapely
from msgspec import Struct

from game.geometry.pauses import may_pause
from game.render.display_list import Target
from game.render.pictures import blank, kept, window_on
from game.render.strokes.lines import trace
from game.render.theme import Colour, Pixel

Region = Sequence[Sequence[Pixel]]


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


def shade(
    surface: Target,
    regions: Iterable[Region] | Outlines,
    colour: Colour,
    alpha: int,
    *,
    outline: Colour | None = None,
    width: float = 2,
    edged: bool = False,
    origin: tuple[int, int] = (0, 0),
) -> None:
    """Tint regions, once where they overlap. The same again costs a blit, from any `origin`."""
    outlines = regions if isinstance(regions, Outlines) else Outlines.of(regions)
    margin = 2 * (math.ceil(width) + 2)
    box = pygame.Rect(outlines.box).inflate(margin, margin)
    window = window_on(box, surface.get_clip().move(-origin[0], -origin[1]))
    if outlines.regions and window:
        tint = _tint(outlines, (*window,), colour, alpha, outline, width, edged)
        surface.blit(tint, window.move(origin))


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
    may_pause()
    # Cut off a little outside the window, so that the cut edges are never seen.
    frame = shapely.box(left, top, left + wide, top + tall).buffer(width + 4, join_style="mitre")
    whole = shapely.union_all(
        [shapely.make_valid(shapely.Polygon(region[0], region[1:])) for region in outlines.regions]
    )
    may_pause()
    parts = [
        p for p in shapely.get_parts(whole & frame) if isinstance(p, shapely.Polygon) and p.area
    ]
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
            trace(layer, points, outline, width, edged)
        else:
            pygame.draw.aalines(layer, (*colour, alpha), False, points)
    return layer
