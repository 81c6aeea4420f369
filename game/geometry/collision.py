"""Collision checks: where one base may stand and pass (T6), and what a path costs it (T3)."""

from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from math import dist, hypot, inf

from msgspec import Struct

from game.geometry import intersect
from game.geometry.ground import Ground
from game.geometry.intersect import Capsule, Curve, circles_along, crossings, inches_in
from game.geometry.measure import TOLERANCE, ahead, length, split
from game.geometry.pymunk_index import PieceSpans
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import IMPASSABLE, SLOWING, Edge, Footprint, Piece, box_outline
from game.timeslice import may_pause

Barrier = Footprint | Circle
"""An Impassable piece or an obstacle."""

Obstruction = Edge | Piece | Circle
"""What stops a base: the table's edge, a piece or another base."""

_OUTWARD = {Edge.NORTH: (0, -1), Edge.EAST: (1, 0), Edge.SOUTH: (0, 1), Edge.WEST: (-1, 0)}

FREE_STEP = 1.0
"""E3: the greatest rise or drop that costs nothing."""


class Climb(Struct, frozen=True):
    """E3: a rise or a drop that is not free."""

    at: float
    """The inches along the path."""
    rise: float
    """Less than 0 for a drop."""
    piece: Piece
    """The solid on the higher side."""


class Leap(Struct, frozen=True):
    """E4: a stretch of a path on which a base is over a gap."""

    at: float
    """The inches along the path."""
    inches: float
    piece: Piece


class PushOutcome(Struct, frozen=True):
    """T7, E8: how far a pushed base goes, and the drops that it falls on the way."""

    inches: float
    """More than the push itself, if it is carried on to clear an edge."""
    falls: tuple[Climb, ...] = ()


def bounding_circle(barrier: Barrier) -> Circle:
    return barrier if isinstance(barrier, Circle) else barrier.bounding_circle


class Collider:
    """Collision checks and path costs for one base.

    The base may touch `obstacles` but not enter them, and pass through `friends` but not end on
    them. Unless it `is_slowed`, it ignores Difficult and Dangerous ground.
    """

    def __init__(
        self,
        ground: Ground,
        radius: float,
        obstacles: Sequence[Circle] = (),
        friends: Sequence[Circle] = (),
        is_slowed: bool = True,
    ) -> None:
        self.ground = ground
        self.radius = radius
        self.obstacles = obstacles
        self.friends = friends
        self.slowed_by = SLOWING if is_slowed else ()
        self.bounds = radius, radius, ground.terrain.width - radius, ground.terrain.height - radius
        """The box that keeps the base on the table, if it holds the centre."""
        self.core_radius = max(radius - TOLERANCE - intersect.ROUNDING, intersect.ROUNDING)
        """The radius of the part of the base that nothing may reach: the rest only touches."""

    def fits(self, point: Point) -> bool:
        return self.collision_at(point) is None

    def collision_at(self, point: Point) -> Obstruction | None:
        """What stops the base from ending a move at a point (T6)."""
        return self._solid_at(point) or self.friend_at(point)

    def friend_at(self, point: Point) -> Circle | None:
        return self._overlapped(self.friends, point)

    def obstruction(self, path: Path) -> Obstruction | None:
        """T6: the first thing on the way that makes a path illegal. Friends never do."""
        if reason := self._solid_at(path[0]):
            return reason
        for a, b in pairwise(path):
            if stops := self._collisions(a, b, self.core_radius):
                return min(stops, key=lambda stop: stop[0])[1]
        return None

    def path_cost(self, path: Path) -> float:
        """A path's length, with each inch of Difficult ground counted twice (T3)."""
        visits = self.slowed_by and self.slow_spans(path)
        return length(path) + inches_in(chain(*visits.values())) if visits else length(path)

    def slow_spans(self, path: Path) -> PieceSpans:
        """The spans of a path in each piece that slows the base."""
        return self.ground.visits(path, self.slowed_by)

    def climbs(self, path: Path) -> tuple[Climb, ...]:
        """E3: the rises and drops on a path that are not free. A flat table has none."""
        return ()

    def leaps(self, path: Path) -> tuple[Leap, ...]:
        """E4: where a path crosses gaps, in order. A flat table has none."""
        return ()

    def affordable_inches(self, path: Path, budget: float) -> float:
        """How far along a path a budget pays for; infinity if it pays for all of it."""
        if self.path_cost(path) <= budget + TOLERANCE:
            return inf
        inches = budget
        for low, high in self.ground.stretches(path, self.slowed_by) if self.slowed_by else ():
            inches -= max(0.0, min(high - low, (inches - low) / 2))
        return inches

    def within_budget(self, path: Path, budget: float) -> Path:
        """The longest part of a path that is within the budget and ends where the base fits."""
        affordable = split(path, self.affordable_inches(path, budget))[0]
        if self.fits(affordable[-1]):
            return affordable
        distances = sorted(self._contact_distances(affordable), reverse=True)
        stops = (split(affordable, inches)[0] for inches in distances)
        return next((stop for stop in stops if self.fits(stop[-1])), path[:1])

    def slide(self, start: Point, heading: float, inches: float) -> float:
        """T7: how much of a straight line the base can go before something solid stops it."""
        stops = self._collisions(start, ahead(start, heading, inches), self.radius)
        return min([inches, *(max(0.0, at) for at, _ in stops if at > -inf)])

    def clearance(self, start: Point, heading: float, inches: float) -> float:
        """As `slide`, but the base may end where it has no footing (E2)."""
        return self.slide(start, heading, inches)

    def last_footing(self, path: Path) -> float:
        """E2: how far along a path the ground last lets the base stop; 0 if it never does."""
        return length(path)

    def push(self, start: Point, heading: float, inches: float) -> PushOutcome:
        """T7, E8: where a push of so many inches ends."""
        return PushOutcome(self.slide(start, heading, inches))

    def nearest_fit(self, point: Point) -> Point | None:
        """T7: the nearest place where the base fits, if there is any."""
        if self.fits(point):
            return point
        left, top, right, bottom = self.bounds
        x, y = point
        furthest = hypot(max(x - left, right - x), max(y - top, bottom - y))
        searched, radius = -1.0, self.radius + 1
        while searched < furthest:
            limits = self.contact_curves(Circle(point, radius))
            spots = [intersect.nearest_on(curve, point) for curve in limits]
            for at, curve in enumerate(limits, start=1):
                may_pause()
                spots += [spot for other in limits[at:] for spot in crossings(curve, other)]
            ranked = sorted((round(dist(spot, point), 9), spot) for spot in spots)
            for inches, spot in ranked:
                may_pause()
                if searched < inches <= radius and self.fits(spot):
                    return spot
            searched, radius = radius, radius * 1.5
        return None

    def contact_curves(self, region: Circle) -> list[Curve]:
        """Curves that include every place in a region where the base just touches something."""
        centre, near = region.centre, region.radius + self.radius + TOLERANCE
        bases = [*self.obstacles, *self.friends]
        capsules = [capsule for _, capsule in self.ground.walls(centre, centre, near)]
        capsules += [Capsule.of(bases[at]) for at in circles_along(bases, centre, centre, near)]
        rims = dict.fromkeys(rim for each in capsules for rim in each.offset_curves(self.radius))
        return [*rims, *pairwise(box_outline(self.bounds))]

    def barriers(self, a: Point, b: Point, margin: float = 0) -> list[tuple[Barrier, Capsule]]:
        """What the base, widened by a margin, runs into on one straight leg, and which part."""
        radius, obstacles = self.core_radius + margin, self.obstacles
        found: list[tuple[Barrier, Capsule]] = [*self.ground.walls(a, b, radius)]
        for at in circles_along(obstacles, a, b, radius):
            found.append((obstacles[at], Capsule.of(obstacles[at])))
        return found

    def on_table(self, point: Point) -> bool:
        (x, y), terrain, core = point, self.ground.terrain, self.core_radius
        return core <= x <= terrain.width - core and core <= y <= terrain.height - core

    def _solid_at(self, point: Point) -> Obstruction | None:
        if not self.on_table(point):
            return self.ground.edge_gap(Circle(point, self.radius))[0]
        if touched := self.ground.footprints_near(point, self.core_radius, IMPASSABLE):
            return touched[0].piece
        return self._overlapped(self.obstacles, point)

    def _overlapped(self, bases: Sequence[Circle], point: Point) -> Circle | None:
        core = self.core_radius
        for base in bases:
            if dist(base.centre, point) < base.radius + core:
                return base
        return None

    def _collisions(self, a: Point, b: Point, radius: float) -> list[tuple[float, Obstruction]]:
        """What a leg runs into, and how far along it a base of that radius first touches each."""
        unit = intersect.direction(a, b)
        stops: list[tuple[float, Obstruction]] = []
        for barrier, capsule in self.barriers(a, b):
            what = barrier if isinstance(barrier, Circle) else barrier.piece
            stops.append((_contact_distance(a, unit, capsule, radius), what))
        if not self.on_table(b):
            terrain = self.ground.terrain
            for edge, (x, y) in _OUTWARD.items():
                limit = max(0.0, x * terrain.width + y * terrain.height)
                closing = x * unit[0] + y * unit[1]
                if closing > 0 and x * b[0] + y * b[1] > limit - self.core_radius:
                    stops.append(((limit - radius - x * a[0] - y * a[1]) / closing, edge))
        return stops

    def _contact_distances(self, path: Path) -> Iterator[float]:
        """How far along a path the base just touches something."""
        for leg in intersect.legs(path):
            for curve in self.contact_curves(Circle(leg.start, leg.inches)):
                for point in crossings((leg.start, leg.end), curve):
                    yield leg.offset + dist(leg.start, point)


def _contact_distance(start: Point, unit: Point, capsule: Capsule, radius: float) -> float:
    """How far a base goes before it touches a capsule in its way; -inf if it is leaving it."""
    a, b, reach = capsule.a, capsule.b, capsule.radius + radius
    nearest = intersect.nearest_on_segment(start, a, b)
    if dist(start, nearest) <= reach:
        closing = unit[0] * (nearest[0] - start[0]) + unit[1] * (nearest[1] - start[1])
        return 0.0 if closing > intersect.ROUNDING else -inf
    touches = [span[0] for end in (a, b) if (span := intersect.chord(start, unit, end, reach))]
    if a != b:
        x, y = intersect.direction(a, b)
        across, closing = x * (start[1] - a[1]) - y * (start[0] - a[0]), y * unit[0] - x * unit[1]
        if across * closing > 0:
            inches = (abs(across) - reach) / abs(closing)
            at = start[0] + unit[0] * inches, start[1] + unit[1] * inches
            along = x * (at[0] - a[0]) + y * (at[1] - a[1])
            if 0 <= along <= dist(a, b):
                touches.append(inches)
    return min((inches for inches in touches if inches >= -intersect.ROUNDING), default=0.0)
