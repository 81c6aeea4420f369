"""Closes hairline gaps between Blocking pieces: they are slips of the mouse, not windows."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.content.limits import MAX_PIECES, check_count
from game.content.outlines import figure_of, shapes_of
from game.content.tiled.pieces import Feature
from game.geometry import Kind, Polygon

SLIP = 0.02
"""Inches. Anything narrower was meant to touch."""

_HALF_SLIP = SLIP / 2 - 1e-7
_TOUCHING = 1e-6
_OVERLAP = 1e-5
"""A patch bites this far into both sides, so that rounding cannot leave a seam."""
_MOST_NEIGHBOURS = 10 * MAX_PIECES


def close_gaps(features: list[Feature], source: Path, warnings: list[str]) -> list[Feature]:
    """The features with each gap patched. Nothing moves, and no patch sticks out of a wall."""
    walls = [n for n, feature in enumerate(features) if Kind.BLOCKING in feature.meaning.kinds]
    figures = [figure_of(features[n].shape) for n in walls]
    patches: dict[int, list[BaseGeometry]] = {}
    for first, second, patch in _gaps(figures, source):
        a, b = features[walls[first]], features[walls[second]]
        middle = patch.representative_point()
        warnings.append(
            f"A gap of under {SLIP}” between {a.label} and {b.label}, "
            f"at ({middle.x:.2f}”, {middle.y:.2f}”), was closed."
        )
        owner = first if isinstance(a.shape, Polygon) else second
        patches.setdefault(walls[owner], []).append(patch)
    return [
        patched
        for n, feature in enumerate(features)
        for patched in (_patched(feature, patches[n]) if n in patches else [feature])
    ]


def _patched(feature: Feature, patches: list[BaseGeometry]) -> list[Feature]:
    """A polygon takes its patches in. A circle or a line stays exact, with them beside it."""
    absorbs = isinstance(feature.shape, Polygon)
    whole = shapely.union_all([figure_of(feature.shape), *patches] if absorbs else patches)
    parts = [replace(feature, shape=shape) for shape in shapes_of(whole)]
    return parts if absorbs else [feature, *parts]


def _gaps(figures: list[BaseGeometry], source: Path) -> Iterator[tuple[int, int, BaseGeometry]]:
    """Each place where two figures nearly touch, even if they do touch somewhere else."""
    index = shapely.STRtree(figures)

    @cache
    def grown(n: int) -> BaseGeometry:
        return figures[n].buffer(_HALF_SLIP)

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
    figures: list[BaseGeometry], index: shapely.STRtree, source: Path
) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = []
    for first, figure in enumerate(figures):
        near = index.query(figure, predicate="dwithin", distance=2 * _HALF_SLIP)
        pairs += ((first, second) for second in sorted(near[near > first].tolist()))
        check_count(len(pairs), _MOST_NEIGHBOURS, "pairs of touching Blocking pieces", source)
    return pairs


def _patch(a: BaseGeometry, b: BaseGeometry, seam: BaseGeometry) -> BaseGeometry | None:
    """What fills the gap along a seam, or None if the two figures meet there."""
    zone = seam.buffer(1.1 * _HALF_SLIP)
    near_a, near_b = a.intersection(zone), b.intersection(zone)
    if near_a.is_empty or near_b.is_empty or near_a.distance(near_b) <= _TOUCHING:
        return None
    between = shapely.GeometryCollection([near_a, near_b]).convex_hull.intersection(zone)
    return between.buffer(_OVERLAP, cap_style="square", join_style="mitre").simplify(_TOUCHING)
