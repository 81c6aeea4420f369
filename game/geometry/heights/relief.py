"""What a terrain's heights mean to one size of base: its cliffs, and two flat stand-ins for it.

A cliff is any part of a solid's outline where the rise is not free (E3).
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.geometry.collision import FREE_STEP
from game.geometry.ground import Ground
from game.geometry.intersect import ROUNDING
from game.geometry.regions import buffered, point_of, polygons_of, region_of, rings_of
from game.geometry.shapes import Line, Point
from game.geometry.terrain_pieces import SLOWING, Footprint, Kind, Piece, Terrain

_MARGIN = 0.02
"""How far outside a solid its rise is measured, so that one outline on another is one edge."""
_OUTLINE_ERROR = 0.04
"""How roughly Difficult ground is cut round a solid. Each corner saved speeds every route."""
_JUNCTION_RADIUS = 0.06


class Relief:
    """The heights of a terrain for a base of one radius. `of` caches it on the terrain."""

    def __init__(self, terrain: Terrain, radius: float) -> None:
        self._terrain, self._radius = terrain, radius
        self._grounds: dict[int, Ground] = {}
        self.solids = [piece for piece in terrain.pieces if piece.is_solid]
        self._grown = np.array([buffered(each.shape, radius) for each in self.solids], dtype=object)
        self._tree = shapely.STRtree(self._grown)
        self._with_cliffs = [at for at in range(len(self.solids)) if self._has_cliff(at)]
        self.cliffs = {
            Footprint(self.solids[at], at): self._climb_cost(at) for at in self._with_cliffs
        }
        """Each solid with a cliff, and the least cost of getting onto it from any other ground."""

    @classmethod
    def of(cls, terrain: Terrain, radius: float) -> "Relief":
        known: dict[float, Relief] = vars(terrain).setdefault("reliefs", {})
        if radius not in known:
            known[radius] = cls(terrain, radius)
        return known[radius]

    def ground(self, flat: Terrain, areas: tuple[Piece, ...]) -> Ground:
        """The `Ground` of one of the flat terrains. It is kept, as other caches are keyed by it."""
        known = self._grounds.get(id(flat))
        if known is None or known.areas != areas:
            known = self._grounds[id(flat)] = Ground(flat, areas)
        return known

    @cached_property
    def levelled(self) -> Terrain:
        """The flat terrain with no solids or gaps. No real move is cheaper than one on this."""
        return replace(self._terrain, pieces=tuple(self._flat_pieces()))

    @cached_property
    def walled(self) -> Terrain:
        """The same, with a wall for each solid that has a cliff. A move on this never climbs."""
        walls = tuple(Piece(e.piece.name, (Kind.IMPASSABLE,), e.piece.shape) for e in self.cliffs)
        return (
            replace(self.levelled, pieces=self.levelled.pieces + walls) if walls else self.levelled
        )

    @cached_property
    def no_stopping(self) -> BaseGeometry:
        """E2, E4: where the centre may pass but not stop."""
        higher: BaseGeometry = shapely.Polygon()
        parts = []
        for top in sorted({each.top for each in self.solids}, reverse=True):
            level = [at for at, each in enumerate(self.solids) if each.top == top]
            tops = _union(self.solids[at] for at in level)
            overlapped = shapely.union_all(self._grown[level])
            parts.append(overlapped.difference(higher).difference(tops))
            higher = higher.union(overlapped)
        gaps = [buffered(each.shape, self._radius) for each in self._terrain.pieces if each.is_gap]
        return shapely.union_all([*parts, shapely.union_all(gaps).difference(higher)])

    @cached_property
    def junctions(self) -> list[Point]:
        """Points on every side of each place where a cliff changes height or turns inward."""
        found: list[Point] = []
        for at in self._with_cliffs:
            rim = self._grown[at].boundary
            found += _inward_corners(buffered(self.solids[at].shape, self._radius - _MARGIN / 2))
            for other in self._neighbours(at):
                if other > at or other not in self._with_cliffs:
                    other_rim = self._grown[other].boundary
                    found += _sides_of_crossings(rim, other_rim)
        return found

    def _neighbours(self, at: int) -> list[int]:
        near = self._tree.query(self._grown[at], "dwithin", 2 * _MARGIN)
        return sorted(other for other in near.tolist() if other != at)

    def _has_cliff(self, at: int) -> bool:
        solid, radius, terrain = self.solids[at], self._radius, self._terrain
        lowest = solid.top - FREE_STEP - ROUNDING
        if lowest <= 0:
            return False
        steps = [self._grown[n] for n in self._neighbours(at) if self.solids[n].top >= lowest]
        table = shapely.box(radius, radius, terrain.width - radius, terrain.height - radius)
        rim = buffered(solid.shape, radius + _MARGIN).boundary.intersection(table.buffer(_MARGIN))
        return not rim.difference(shapely.union_all(steps)).is_empty if steps else not rim.is_empty

    def _climb_cost(self, at: int) -> float:
        top, grown = self.solids[at].top, self._grown[at]
        beside = (n for n in self._neighbours(at) if n not in self._with_cliffs)
        tops = [self.solids[n].top for n in beside if not grown.covers(self._grown[n])]
        rise = top - max(tops, default=0.0)
        return rise if rise > FREE_STEP + ROUNDING else 0.0

    def _flat_pieces(self) -> Iterator[Piece]:
        """The endless walls, and what slows a base: up on a solid, only that solid does (E2)."""
        for piece in self._terrain.pieces:
            if piece.height is None and Kind.IMPASSABLE in piece.kinds:
                yield piece
            elif kinds := tuple(kind for kind in piece.kinds if kind in SLOWING):
                floor, region = piece.top if piece.is_solid else 0, region_of(piece.shape)
                over = sorted(self._tree.query(region, "intersects").tolist())
                hiding = [self._grown[n] for n in over if self.solids[n].top > floor]
                shapes = [piece.shape]
                if hiding and region.area:
                    hidden = shapely.union_all(hiding).simplify(_OUTLINE_ERROR)
                    shapes = [*polygons_of(region.difference(hidden).buffer(0))]
                yield from (Piece(piece.name, kinds, shape) for shape in shapes)


def _union(pieces: Iterable[Piece]) -> BaseGeometry:
    tops = [region_of(each.shape) for each in pieces if not isinstance(each.shape, Line)]
    return shapely.union_all([shapely.Polygon(), *tops])


def _inward_corners(region: BaseGeometry) -> Iterator[Point]:
    for ring in rings_of(region):
        after = np.diff(ring, axis=0)
        before = np.roll(after, 1, axis=0)
        turns = before[:, 0] * after[:, 1] - before[:, 1] * after[:, 0]
        yield from map(point_of, ring[:-1][turns < -ROUNDING])


def _sides_of_crossings(one: BaseGeometry, other: BaseGeometry) -> Iterator[Point]:
    shared = shapely.get_parts(one.intersection(other))
    lines = [each for each in shared if each.length]
    met = shapely.line_merge(shapely.multilinestrings(lines)).boundary if lines else None
    points = [each for each in shared if not (each.length or each.is_empty)]
    for crossing in (*points, *shapely.get_parts(met)):
        disc = crossing.buffer(_JUNCTION_RADIUS, 2)
        cuts = shapely.union_all([each.intersection(disc.buffer(_MARGIN)) for each in (one, other)])
        for side in shapely.get_parts(disc.difference(cuts.buffer(_MARGIN / 4))):
            if side.area:
                yield point_of(shapely.get_coordinates(side.representative_point())[0])
