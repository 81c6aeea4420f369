"""Closes hairline gaps between Blocking pieces, which are drawing errors."""

from collections.abc import Iterator, Sequence
from functools import cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.content.io.size_limits import MAX_PIECES, check_count
from game.content.io.warning_log import WarningLog
from game.content.validate.terrain_shapes import from_shapely
from game.geometry import Kind, Piece, Polygon, Terrain
from game.geometry.regions import to_shapely
from game.model.errors import BadInputError

GAP_TOLERANCE = 0.02
"""Inches. Anything narrower was meant to touch."""

_HALF_GAP = GAP_TOLERANCE / 2 - 1e-7
_TOUCHING = 1e-6
_OVERLAP = 1e-5
"""A patch overlaps both sides by this much, so that rounding cannot leave a seam."""
_MOST_NEIGHBOURS = 10 * MAX_PIECES
_MOST_PASSES = 4
"""Passes over a scene's gaps: a patch can leave a new one, and a saved scene must not change."""


def close_gaps(
    pieces: Sequence[Piece], labels: Sequence[str], source: object, warnings: WarningLog
) -> tuple[Piece, ...]:
    """The pieces with each gap patched. Nothing moves, and no patch sticks out of a wall.

    `labels` are what a warning calls each piece.
    """
    walls = [n for n, piece in enumerate(pieces) if Kind.BLOCKING in piece.kinds]
    figures = [to_shapely(pieces[n].shape) for n in walls]
    patches: dict[int, list[BaseGeometry]] = {}
    for first, second, patch in _gaps(figures, source):
        a, b, middle = walls[first], walls[second], patch.representative_point()
        warnings.add(
            f"the gap between {labels[a]} and {labels[b]}, at ({middle.x:.2f}”, {middle.y:.2f}”)",
            f"it is under {GAP_TOLERANCE}” wide, and was closed.",
        )
        owner = a if isinstance(pieces[a].shape, Polygon) else b
        if pieces[a].top != pieces[b].top:  # The patch is only as tall as the lower side.
            owner = min(a, b, key=lambda n: pieces[n].top)
        patches.setdefault(owner, []).append(patch)
    return tuple(
        patched
        for n, piece in enumerate(pieces)
        for patched in (_patched(piece, patches[n]) if n in patches else [piece])
    )


def with_gaps_closed(terrain: Terrain, source: object, warnings: WarningLog) -> Terrain:
    """A scene's terrain with its gaps closed. With none, it is the same object, index and all."""
    for _ in range(_MOST_PASSES):
        labels = [f"“{piece.name}”" for piece in terrain.pieces]
        try:
            pieces = close_gaps(terrain.pieces, labels, source, warnings)
        except BadInputError as error:  # Unlike a map, a scene is not refused for this.
            warnings.add("the terrain", f"it {error.cause}, so gaps were left open.")
            break
        if pieces == terrain.pieces:
            break
        terrain = replace(terrain, pieces=pieces)
    return terrain


def _patched(piece: Piece, patches: list[BaseGeometry]) -> list[Piece]:
    """Merges patches into a polygon. A circle or a line stays exact, with them beside it."""
    absorbs = isinstance(piece.shape, Polygon)
    whole = shapely.union_all([to_shapely(piece.shape), *patches] if absorbs else patches)
    parts = [replace(piece, shape=shape) for shape in from_shapely(whole)]
    return parts if absorbs else [piece, *parts]


def _gaps(figures: list[BaseGeometry], source: object) -> Iterator[tuple[int, int, BaseGeometry]]:
    """Each place where two figures nearly touch, even if they do touch somewhere else."""
    index = shapely.STRtree(figures)

    @cache
    def grown(n: int) -> BaseGeometry:
        return figures[n].buffer(_HALF_GAP)

    @cache
    def convex(n: int) -> bool:
        return figures[n].equals(figures[n].convex_hull)

    for first, second in _neighbours(figures, index, source):
        a, b = figures[first], figures[second]
        if convex(first) and convex(second) and a.intersects(b):
            continue
        for seam in shapely.get_parts(grown(first).intersection(grown(second))):
            patch = _patch(a, b, seam)
            if patch is None:
                continue
            others = (figures[n] for n in index.query(patch) if n not in (first, second))
            if not any(other.buffer(2 * _OVERLAP).covers(patch) for other in others):
                yield first, second, patch


def _neighbours(
    figures: list[BaseGeometry], index: shapely.STRtree, source: object
) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for first, figure in enumerate(figures):
        near = index.query(figure, predicate="dwithin", distance=2 * _HALF_GAP)
        pairs += ((first, second) for second in sorted(near[near > first].tolist()))
        check_count(len(pairs), _MOST_NEIGHBOURS, "pairs of touching Blocking pieces", source)
    return pairs


def _patch(a: BaseGeometry, b: BaseGeometry, seam: BaseGeometry) -> BaseGeometry | None:
    """What fills the gap along a seam, or None if the two figures meet there."""
    zone = seam.buffer(1.1 * _HALF_GAP)
    near_a, near_b = a.intersection(zone), b.intersection(zone)
    if near_a.is_empty or near_b.is_empty or near_a.distance(near_b) <= _TOUCHING:
        return None
    between = shapely.GeometryCollection([near_a, near_b]).convex_hull.intersection(zone)
    return between.buffer(_OVERLAP, cap_style="square", join_style="mitre").simplify(_TOUCHING)
