"""Terrain queries that need no mover: what is at a point, sight, Cover and a path's spans."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from math import dist
from typing import ClassVar

from game.geometry.bases import Base
from game.geometry.intersect import (
    ROUNDING,
    Capsule,
    PathLeg,
    Span,
    circles_along,
    legs,
    merged,
    spans_through,
)
from game.geometry.measure import TOLERANCE, length
from game.geometry.outlines import overlaps
from game.geometry.pymunk_index import PieceSpans, SpatialIndex, Wall
from game.geometry.shapes import Circle, Line, Path, Point, Polygon
from game.geometry.sight import along_path, line_of_sight
from game.geometry.sight.along_path import spans_where
from game.geometry.sight.line_of_sight import Sight, SightLineSearch
from game.geometry.terrain_pieces import (
    BLOCKING,
    IMPASSABLE,
    Box,
    Edge,
    Footprint,
    Kind,
    Kinds,
    Piece,
    Terrain,
    bounding_box,
    box_outline,
    circles_in,
)

NUDGE = 2 * TOLERANCE
"""A distance over an outline, or short of it, that is enough not to count as on it."""

_EDGES = tuple(Edge)
_WALLED_DENSITY = 0.3
"""Inches of Impassable outline to each square inch of table."""

_index_of_areas = lru_cache(maxsize=8)(SpatialIndex)


class Ground:
    """A terrain and the Areas that count as terrain (T8). Cheap to make.

    Pieces come back in the terrain's order, and Areas after them.
    """

    _latest: ClassVar["Ground | None"] = None

    def __init__(self, terrain: Terrain, areas: tuple[Piece, ...] = ()) -> None:
        self.terrain = terrain
        self.areas = areas
        self.box: Box = 0.0, 0.0, terrain.width, terrain.height
        # The index is kept on the terrain, since hashing a terrain costs more than a query.
        if "index" not in vars(terrain):
            vars(terrain)["index"] = SpatialIndex(terrain.pieces)
        self.index: SpatialIndex = vars(terrain)["index"]
        self._areas = _index_of_areas(tuple(areas), len(terrain.pieces)) if areas else None

    @classmethod
    def of(cls, terrain: Terrain, areas: tuple[Piece, ...] = ()) -> "Ground":
        """The last `Ground` made, with its caches, if nothing differs; otherwise a new one."""
        latest = cls._latest
        if latest is None or latest.terrain is not terrain or latest.areas != areas:
            latest = cls._latest = cls(terrain, areas)
        return latest

    @property
    def is_walled(self) -> bool:
        """Whether the terrain's Impassable pieces lie as close as in a maze or a building."""
        return self.index.impassable_outline > _WALLED_DENSITY * self.box[2] * self.box[3]

    def pieces_at(self, point: Point) -> tuple[Piece, ...]:
        """The pieces at a point. An outline or a line counts."""
        return self.pieces_near(Circle(point, 0.0), 0)

    def kinds_at(self, point: Point) -> tuple[Kind, ...]:
        return tuple(sorted({kind for piece in self.pieces_at(point) for kind in piece.kinds}))

    def pieces_near(self, base: Circle, inches: float) -> tuple[Piece, ...]:
        """The pieces whose gap from the base is at most so many inches (T2)."""
        nearby = self.footprints_near(base.centre, base.radius + inches + TOLERANCE + ROUNDING)
        return tuple([each.piece for each in nearby])

    def solids_under(self, base: Base) -> list[Footprint]:
        """E2: the solids that a base overlaps. Touching is not overlapping."""
        if not self.terrain.has_heights:
            return []
        core = max(base.radius - TOLERANCE - ROUNDING, ROUNDING)
        near = [e for e in self.index.near(base.centre, core, IMPASSABLE) if e.piece.is_solid]
        if isinstance(base, Circle):
            return near
        return [each for each in near if overlaps(base, each.piece.shape)]

    def elevation(self, base: Base) -> float:
        """E2: the height of the tallest solid that a base overlaps, or else 0."""
        return max([each.piece.top for each in self.solids_under(base)], default=0.0)

    def pieces_under(self, base: Base) -> tuple[Piece, ...]:
        """T3, E2: the terrain that a Model is in: what is at its centre, or what it stands on."""
        pieces, elevation = self.pieces_at(base.centre), self.elevation(base)
        if not elevation:
            return pieces
        return tuple([each for each in pieces if each.is_solid and each.top == elevation])

    def unfit_to_stand_on(self, centre: Point, overlapped: Sequence[Piece]) -> Piece | None:
        """T6, E2, E4: of the Impassable pieces that a base overlaps, one that forbids a stop."""
        tallest = max(overlapped, key=lambda each: each.top, default=None)
        if tallest is None or not tallest.is_solid:
            return tallest
        under = (each for each in self.pieces_at(centre) if not isinstance(each.shape, Line))
        return None if any(e.is_solid and e.top == tallest.top for e in under) else tallest

    def is_near(self, point: Point, inches: float, kinds: Kinds) -> bool:
        """Whether a piece of those kinds may be that near a point: False only if none is."""
        nearby = self.footprints(bounding_box((point,), inches), kinds)
        bounds = [each.bounding_circle for each in nearby]
        return any(dist(point, each.centre) < each.radius + inches for each in bounds)

    def pieces_in(self, left: float, top: float, right: float, bottom: float) -> tuple[Piece, ...]:
        """The pieces that reach into the box, and do not merely touch it."""
        box = left + TOLERANCE, top + TOLERANCE, right - TOLERANCE, bottom - TOLERANCE
        return tuple(each.piece for each in self.footprints(box) if _reaches_into(each, box))

    def edge_gap(self, base: Circle) -> tuple[Edge, float]:
        """The nearest edge of the table, and the base's gap from it."""
        x, y = base.centre
        inches = (y, self.terrain.width - x, self.terrain.height - y, x)
        nearest = min(inches)
        return _EDGES[inches.index(nearest)], max(0.0, nearest - base.radius)

    def sight(self, a: Circle, b: Circle, screens: Sequence[Circle] = ()) -> Sight:
        """T4: whether any line between two bases misses Blocking terrain and the screens."""
        ends = a.centre, b.centre
        walls = self.blocking_walls(*ends, line_of_sight.GRAZE)
        if not walls and not circles_along(screens, *ends, line_of_sight.GRAZE):
            return Sight(True, line_of_sight.centre_line(a, b))
        dividing: list[Footprint] = []
        for footprint, capsule in walls:
            if footprint not in dividing and line_of_sight.divides(footprint, capsule, a, b):
                dividing.append(footprint)
        if dividing:
            return Sight(False, pieces=tuple([each.piece for each in dividing]))
        return self._searched_sight(a, b, screens)

    def _searched_sight(self, a: Circle, b: Circle, screens: Sequence[Circle]) -> Sight:
        ends = a.centre, b.centre
        width = max(a.radius, b.radius) + line_of_sight.GRAZE
        walls = self.blocking_walls(*ends, width)
        blocking = [
            each
            for each in dict.fromkeys([footprint for footprint, _ in walls])
            if not (each.within(a.centre, 0) or each.within(b.centre, 0))
        ]
        walls = tuple([wall for wall in walls if wall[0] in blocking])
        bases = {at: Capsule.of(screens[at]) for at in circles_along(screens, *ends, width)}
        near_a = (each for each in blocking if each.within(a.centre, a.radius))
        solids = [each for each in near_a if each.within(b.centre, b.radius)]
        capsules = [*(capsule for _, capsule in walls), *bases.values()]
        search = SightLineSearch(a, b, capsules, solids)
        if line := search.clear_line():
            return Sight(True, line)
        blockers = dict.fromkeys([each for each, capsule in walls if capsule in search.blockers])
        return Sight(
            False,
            pieces=tuple([each.piece for each in blockers]),
            screens=tuple([at for at, capsule in bases.items() if capsule in search.blockers]),
        )

    def cover(self, a: Circle, b: Circle) -> tuple[Piece, ...]:
        """T5: Obscuring pieces in the bases' hull, and Blocking ones that hold a centre (T4)."""
        return tuple(
            each.piece
            for each in self.footprints(bounding_box((a.centre, b.centre), max(a.radius, b.radius)))
            if (Kind.OBSCURING in each.piece.kinds and line_of_sight.overlaps_hull(each, a, b))
            or (
                Kind.BLOCKING in each.piece.kinds
                and (each.within(a.centre, 0) or each.within(b.centre, 0))
            )
        )

    def sight_along(
        self, path: Path, radius: float, watcher: Circle, screens: Sequence[Circle] = ()
    ) -> list[Span]:
        """The spans of a path on which a base of that radius and a watcher see each other (T4).

        The base is seen at both ends of each. A path of one point gives `[(0, 0)]` or nothing.
        """
        box = bounding_box((*path, watcher.centre), max(radius, watcher.radius) + NUDGE)
        screens = circles_in(screens, box)
        blockers = along_path.in_view(self.blockers(box, watcher.centre), path, radius, watcher)
        cuts = along_path.sight_breakpoints(path, radius, watcher, blockers, screens)
        return spans_where(
            path, cuts, lambda at: self.sight(watcher, Circle(at, radius), screens).visible
        )

    def cover_along(self, path: Path, radius: float, watcher: Circle) -> list[Span]:
        """T5: the spans of a path on which there is Cover between such a base and a watcher."""
        box = bounding_box((*path, watcher.centre), max(radius, watcher.radius) + NUDGE)
        pieces = self.footprints(box, (Kind.OBSCURING, Kind.BLOCKING))
        pieces = along_path.in_view(pieces, path, radius, watcher)
        cuts = along_path.cover_breakpoints(path, radius, watcher, pieces)
        return spans_where(path, cuts, lambda at: bool(self.cover(watcher, Circle(at, radius))))

    def seen_area(
        self, base: Circle, screens: Sequence[Circle] = (), radius: float | None = None
    ) -> list[Polygon]:
        """The visibility polygons of a base (T4), out to a gap of `radius` if one is given.

        Thickets that the base is not in are left dark, though it may see a Model who is in one.
        """
        from game.geometry.sight.visibility_polygon import clipped_polygons, seen_from

        box = self.box if radius is None else bounding_box((base.centre,), base.radius + radius)
        blockers = self.blockers(box, base.centre)
        area = seen_from(base, blockers, circles_in(screens, box), box, sides=16)
        return clipped_polygons(area, self.box, base, radius)

    def centres_see(self, a: Circle, b: Circle, screens: Sequence[Circle] = ()) -> bool:
        """Other games' rule: whether the line from centre to centre is clear, thickets as in T4."""
        return self.sight(Circle(a.centre, 0.0), Circle(b.centre, 0.0), screens).visible

    def stretches(self, path: Path, kinds: Collection[Kind]) -> list[Span]:
        """T3: the spans of a path on which the centre is in a piece of any of those kinds."""
        visits = self.visits(path, tuple(kinds)).values()
        return merged(span for spans in visits for span in spans if span[1] - span[0] > ROUNDING)

    def entries(self, path: Path, kind: Kind) -> list[tuple[float, Piece]]:
        """How far along the path the centre enters each piece of a kind, in order (T3).

        Each entry is just inside, so the rest of a path split there does not enter again.
        """
        found = []
        for footprint, spans in self.visits(path, (kind,)).items():
            thin = isinstance(footprint.piece.shape, Line)
            for low, high in spans:
                if low <= ROUNDING and (thin or _begins_inside(legs(path)[0], footprint)):
                    continue
                if thin:
                    found.append((min(low + NUDGE, length(path)), footprint.piece))
                elif high - low > 4 * ROUNDING:
                    found.append((min(low + NUDGE, (low + high) / 2), footprint.piece))
        return sorted(found, key=lambda entry: entry[0])

    def visits(self, path: Path, kinds: Kinds) -> PieceSpans:
        """The spans of a path in each piece, of any of those kinds, that it meets."""
        found = self.index.visits(path, kinds)
        return {**found, **self._areas.visits(path, kinds)} if self._areas else found

    def footprints(self, box: Box, kinds: Kinds | None = None) -> list[Footprint]:
        """The pieces, of any of those kinds, whose bounding boxes meet a box."""
        found = self.index.in_box(box, kinds)
        return found + self._areas.in_box(box, kinds) if self._areas else found

    def footprints_near(
        self, point: Point, inches: float, kinds: Kinds | None = None
    ) -> list[Footprint]:
        """The pieces, of any of those kinds, that are less than so many inches from a point."""
        found = self.index.near(point, inches, kinds)
        return found + self._areas.near(point, inches, kinds) if self._areas else found

    def blockers(self, box: Box, *centres: Point) -> list[Footprint]:
        """T4: the Blocking pieces about a box, but for those that hold one of some centres."""
        blocking = self.footprints(box, BLOCKING)
        return [each for each in blocking if not any(each.within(at, 0) for at in centres)]

    def blocking_walls(self, a: Point, b: Point, radius: float) -> tuple[Wall, ...]:
        """The Blocking capsules within `radius` of a segment."""
        found = self.index.walls(a, b, radius, BLOCKING)
        return found + self._areas.walls(a, b, radius, BLOCKING) if self._areas else found

    def walls(self, a: Point, b: Point, radius: float) -> tuple[Wall, ...]:
        """The Impassable capsules within `radius` of a segment."""
        found = self.index.cached_walls(a, b, radius, IMPASSABLE)
        return found + self._areas.cached_walls(a, b, radius, IMPASSABLE) if self._areas else found


def _begins_inside(leg: PathLeg, footprint: Footprint) -> bool:
    spans = spans_through(footprint.piece.shape, leg.start, leg.unit)
    return any(low < -ROUNDING and high > -ROUNDING for low, high in spans)


def _reaches_into(footprint: Footprint, box: Box) -> bool:
    left, top, right, bottom = box
    shape = footprint.piece.shape
    x, y = footprint.capsules[0].a
    nearest = max(left, min(right, x)), max(top, min(bottom, y))
    if isinstance(shape, Circle):
        return footprint.encloses(nearest)
    return nearest == (x, y) or any(
        leg.clip(spans_through(shape, leg.start, leg.unit)) for leg in legs(box_outline(box))
    )
