"""The graph that A* searches: pivots where a path may bend, and the tangents and arcs between."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise
from math import acos, atan2, ceil, copysign, cos, hypot, inf, pi, sin, sqrt, tau

from msgspec import Struct

from game.geometry.collision import Barrier, Collider
from game.geometry.intersect import Capsule, tangent_point
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Circle, Path, Point
from game.geometry.terrain_pieces import Corner, Footprint

GroundMask = int
"""The ground that a leg of a cheapest path could be on: `EASY`, `SLOW`, both or neither."""

EASY, SLOW = 1, 2
ANY_GROUND = EASY | SLOW

SLACK, _SLOW_SLACK = 0.02, 0.3
"""The inches by which a leg may miss the directions allowed: pivots only stand near true bends."""

_ARC_SLACK = 0.05
"""The tolerance of a swing in radians, for a base that starts or ends just inside its arc."""

Cone = tuple[float, float, float, float]
"""Directions: x and y of a unit vector, the least cosine with it, and some inches of slack."""

_ANY_DIRECTION: Cone = 0.0, 0.0, -1.0, 0.0


class EntryCone(Struct, frozen=True, gc=False):
    """The directions in which a cheapest path can come to a pivot, as cosines with an axis."""

    x: float = 0.0
    y: float = 0.0
    least_if_easy: float = -2.0
    most_if_easy: float = 2.0
    least_if_slow: float = -2.0
    slack_if_slow: float = SLACK


class Pivot(Struct, eq=False, gc=False):
    """A node: a circle that the centre can swing round, clockwise if its radius is positive.

    With no radius it is a point to pass through. Pivots, legs and arrivals refer to each other, but
    a search unlinks them when it ends, so the cycle collector need not track them.
    """

    centre: Point
    radius: float = 0.0
    entry_cone: EntryCone = EntryCone()
    exit_cone: Cone = _ANY_DIRECTION
    """The directions in which a cheapest path can leave it."""
    ground_mask: GroundMask = ANY_GROUND
    start_offset: float = 0.0
    """The inches from the centre at which a leg begins, as from the rim of a goal."""
    is_closed: bool = False
    """Whether no other way here is of use. Only the first to reach a point is."""
    arrivals: "list[PartialPath]" = []
    legs: "list[TangentLeg]" = []
    blockers: list[Capsule] = []
    """What has stopped legs from here or to here, and so may well stop the next."""

    def reached(self, arrival: "PartialPath") -> None:
        self.arrivals.append(arrival)
        self.is_closed = not self.radius

    def turn(self, before: Point, after: Point) -> float:
        """How far the centre swings, in radians, to get from one direction to another."""
        (ax, ay), (bx, by) = before, after
        turn = atan2(ax * by - ay * bx, ax * bx + ay * by)
        if self.radius < 0:
            turn = -turn
        return turn if turn > 0 else 0.0 if turn > -1e-6 else turn + tau

    def clears(self, capsule: Capsule, radius: float) -> bool:
        """Whether a base of that radius is sure to miss a capsule as it swings round."""
        return capsule.a == capsule.b == self.centre and capsule.radius + radius < abs(self.radius)


class WallCorner(Pivot):
    """The pivot round a corner where sides meet. A path only touches it."""

    def reached(self, arrival: "PartialPath") -> None:
        self.arrivals.append(arrival)
        arrival.blocked_turn = pi + 0.2


def _corner_cones(corner: Corner, way: float) -> tuple[EntryCone, Cone]:
    """The directions that pass a corner and miss its sides: clockwise, if `way` is positive."""
    (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
    sharpness, sign = hypot(ax + bx, ay + by), copysign(1, way)
    if sharpness < 1e-6:  # In the middle of a straight line, either side of it will do.
        x, y, most = ay, -ax, sin(_ARC_SLACK)
        return EntryCone(x, y, -most, most, -most), _ANY_DIRECTION
    x, y = sign * (ay + by) / sharpness, -sign * (ax + bx) / sharpness
    least = cos(pi / 2 - acos(min(1, sharpness / 2)) + _ARC_SLACK)
    return EntryCone(x, y, least, 2, least), (x, y, least, SLACK)


def pivots_round(barrier: Barrier, radius: float, ground_mask: GroundMask) -> list[Pivot]:
    """Both ways round each of a barrier's corners, for a base of that radius."""
    if isinstance(barrier, Footprint) and barrier.corners[0].sides:
        return [WallCorner(*swing, ground_mask) for swing in _wall_corners(barrier, radius)]
    disc = barrier if isinstance(barrier, Circle) else barrier.corners[0]
    reach = disc.radius + radius
    return [Pivot(disc.centre, way * reach, ground_mask=ground_mask) for way in (1, -1)]


@lru_cache(maxsize=1024)
def _wall_corners(wall: Footprint, radius: float) -> list[tuple[Point, float, EntryCone, Cone]]:
    ways = radius, -radius
    return [(each.centre, way, *_corner_cones(each, way)) for each in wall.corners for way in ways]


class DifficultCorner(Pivot):
    """A convex corner of Difficult ground. The axis of its entry cone points outward."""

    def reached(self, arrival: "PartialPath") -> None:
        """Narrows the exit cone: a path that turned away would be shorter without the corner."""
        super().reached(arrival)
        if arrival.leg.inches > 0.05:
            (x, y), cone = arrival.leg.unit, self.entry_cone
            out_x, out_y, sine = cone.x, cone.y, cone.most_if_easy
            along = copysign(sqrt(1 - sine * sine), y * out_x - x * out_y)
            # Halfway between straight on, and along the next side.
            x, y = x - along * out_y - sine * out_x, y + along * out_x - sine * out_y
            if size := hypot(x, y):
                self.exit_cone = x / size, y / size, size / 2, SLACK


class BorderPoint(Pivot):
    """A place to cross the border of Difficult ground. Its entry cone's axis points outward."""

    @classmethod
    def of(cls, row: list[float]) -> "BorderPoint":
        """Builds one from a row of `waypoints.border_points_at`."""
        x, y, out_x, out_y, _, least_if_easy, most_if_slow = row
        cone = EntryCone(out_x, out_y, -2.0, -least_if_easy, -most_if_slow - 0.02, _SLOW_SLACK)
        return cls((x, y), 0.0, cone)

    def reached(self, arrival: "PartialPath") -> None:
        """Sets the exit to the other kind of ground, since a path bends here only to cross."""
        super().reached(arrival)
        cone = self.entry_cone
        if arrival.leg.extra_cost == 0:
            self.ground_mask = SLOW
            self.exit_cone = -cone.x, -cone.y, cone.least_if_slow, _SLOW_SLACK
        elif arrival.leg.is_slow:
            self.ground_mask, self.exit_cone = EASY, (cone.x, cone.y, -cone.most_if_easy, SLACK)


class TangentLeg(Struct, gc=False):
    """An edge: a tangent from one pivot to another."""

    start: Point
    end: Point
    unit: Point
    to: Pivot
    ground_mask: GroundMask = ANY_GROUND
    inches: float = 0.0
    discs_checked: int = 0
    """How many of the search's blocking discs the leg is known to miss."""
    estimate: float = 0.0
    """A lower bound on the cost from the leg's start, tightened once `extra_cost` is known."""
    extra_cost: float | None = None
    """What Difficult ground adds to its length, once that has been worked out."""
    is_settled: bool = False
    """Whether it has been taken by the best way to it, or found to be blocked."""

    @property
    def is_slow(self) -> bool:
        return self.extra_cost is not None and self.extra_cost > 0.9 * self.inches


class PartialPath(Struct, gc=False):
    """A legal path from where the search began to the end of a leg."""

    leg: TangentLeg
    cost: float
    path: Path
    blocked_turn: float = inf
    """A turn from here that is known to be too far."""


BlockingDisc = tuple[float, float, float, GroundMask]
"""The x, y and radius of a circle that no leg crosses, unless it may be on that ground."""


def crosses_disc(
    start: Point, x: float, y: float, inches: float, discs: list[BlockingDisc], mask: GroundMask
) -> bool:
    """Whether a leg along a unit vector crosses a disc. The quickest test, and it rejects most."""
    across, along = x * start[1] - y * start[0], x * start[0] + y * start[1]
    for at_x, at_y, radius, allowed in discs:
        if (
            -radius < x * at_y - y * at_x - across < radius
            and 0.0 < x * at_x + y * at_y - along < inches
            and not mask & allowed
        ):
            return True
    return False


def legs_from(
    origin: Pivot, pivots: Iterable[Pivot], discs: list[BlockingDisc]
) -> list[TangentLeg]:
    """The tangents that a cheapest path could take.

    A search spends more time here than anywhere, so a pair that fails costs no call.
    """
    (ax, ay), radius, ahead, legs = origin.centre, origin.radius, origin.start_offset, []
    out_x, out_y, least_out, slack = origin.exit_cone
    for to in pivots:
        ground_mask = origin.ground_mask & to.ground_mask
        if to.is_closed or not ground_mask:
            continue
        bx, by = to.centre
        x, y, offset = bx - ax, by - ay, to.radius - radius
        squared = x * x + y * y
        if squared > offset * offset:
            inches = sqrt(squared - offset * offset)
        elif squared and abs(offset) <= sqrt(squared) + TOLERANCE + 1e-9:
            inches, squared = 0.0, abs(offset) * sqrt(squared)
        else:
            continue
        x, y = (x * inches + y * offset) / squared, (y * inches - x * offset) / squared
        if (least_out - x * out_x - y * out_y) * inches > slack:
            continue
        cone = to.entry_cone
        cosine = x * cone.x + y * cone.y
        if (cone.least_if_slow - cosine) * inches > cone.slack_if_slow:
            ground_mask &= EASY
        if (cone.least_if_easy - cosine) * inches > SLACK or (
            (cosine - cone.most_if_easy) * inches > SLACK
        ):
            ground_mask &= SLOW
        if ground_mask and inches >= ahead:
            start = ax + radius * y + ahead * x, ay - radius * x + ahead * y
            inches -= ahead
            if not crosses_disc(start, x, y, inches, discs, ground_mask):
                end = bx + to.radius * y, by - to.radius * x
                legs.append(TangentLeg(start, end, (x, y), to, ground_mask, inches, len(discs)))
    return legs


PATH_ARC_ERROR = 0.004
"""The most that the legs which stand for an arc stray outside it."""


def arc_points(
    centre: Point, radius: float, heading: float, turn: float, arc_error: float
) -> list[Point]:
    """Points just outside the arc that turns so many radians on from a heading, or back from it."""
    steps = max(1, ceil(abs(turn) / sqrt(8 * arc_error / abs(radius))))
    step = turn / steps * copysign(1, radius)
    radius /= cos(step / 2)
    return [tangent_point(centre, radius, heading + step * (at + 0.5)) for at in range(steps)]


def arc_between(
    collider: Collider, before: TangentLeg, turn: float, after: TangentLeg
) -> tuple[Path | None, list[Barrier]]:
    """The arc from one leg to the next as a polyline, or None if blocked; and what it ran into."""
    pivot, first, last = before.to, before.end, after.start
    stray = abs(pivot.radius) * (1 - cos(turn / 2)) + 2 * PATH_ARC_ERROR
    nearby = [
        (barrier, capsule)
        for barrier, capsule in collider.barriers(first, last, stray)
        if not pivot.clears(capsule, collider.core_radius)
    ]
    met: list[Barrier] = []
    heading = atan2(before.unit[1], before.unit[0])
    for arc_error in (PATH_ARC_ERROR, TOLERANCE / 4):  # The second fits a gap of the base's width.
        arc = first, *arc_points(pivot.centre, pivot.radius, heading, turn, arc_error), last
        hits = (
            (barrier, capsule)
            for a, b in pairwise(arc)
            for barrier, capsule in nearby
            if capsule.is_near(a, b, collider.core_radius)
        )
        if nearby and (hit := next(hits, None)):
            met.append(hit[0])
            if min(map(hit[1].distance, arc)) < collider.core_radius - 2 * PATH_ARC_ERROR:
                break
        elif all(map(collider.on_table, arc)):
            return arc, met
    return None, met
