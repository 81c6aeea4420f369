"""What a route is made of: the places where it may bend, and the straight legs between them."""

from functools import lru_cache
from math import acos, atan2, ceil, copysign, cos, hypot, inf, pi, sin, sqrt, tau

from msgspec import Struct

from game.geometry.curves import Stroke, contact
from game.geometry.footprints import Corner, Footprint
from game.geometry.shapes import Circle, Path, Point

Going = int
"""The ground that a leg of a cheapest path could be on: `EASY`, `SLOW`, both or neither."""

EASY, SLOW = 1, 2
ANY = EASY | SLOW

SLACK, _WADING_SLACK = 0.02, 0.3
"""The inches by which a leg may miss the directions allowed: pivots only stand near true bends."""

_INSIDE_THE_ARC = 0.05
"""The radians that a swing is let off, for a base that starts or ends a hair inside its arc."""

Cone = tuple[float, float, float, float]
"""Directions: x and y of a unit vector, the least cosine with it, and some inches of slack."""

_ALL_ROUND: Cone = 0.0, 0.0, -1.0, 0.0


class Inlet(Struct, frozen=True, gc=False):
    """The directions in which a cheapest path can come to a pivot, as cosines with an axis."""

    x: float = 0.0
    y: float = 0.0
    least_if_easy: float = -2.0
    most_if_easy: float = 2.0
    least_if_slow: float = -2.0
    slack_if_slow: float = SLACK


class Pivot(Struct, eq=False, gc=False):
    """A circle that the centre can swing round: clockwise, if its radius is positive.

    With no radius it is a point to pass through. Pivots, legs and arrivals refer to each other, but
    a search parts them when it ends, so the cycle collector is spared looking at them.
    """

    centre: Point
    radius: float = 0.0
    inlet: Inlet = Inlet()
    outlet: Cone = _ALL_ROUND
    """The directions in which a cheapest path can leave it."""
    going: Going = ANY
    head_start: float = 0.0
    """A leg from it begins so many inches away, as from the rim of a goal."""
    is_spent: bool = False
    """Whether no other way here is of use. Only the first to reach a point is."""
    arrivals: "list[Arrival]" = []
    legs: "list[Leg]" = []
    screens: list[Stroke] = []
    """What has stopped legs from here or to here, and so may well stop the next."""

    def reached(self, arrival: "Arrival") -> None:
        self.arrivals.append(arrival)
        self.is_spent = not self.radius

    def turn(self, before: Point, after: Point) -> float:
        """How far the centre swings, in radians, to get from one direction to another."""
        (ax, ay), (bx, by) = before, after
        turn = atan2(ax * by - ay * bx, ax * bx + ay * by)
        if self.radius < 0:
            turn = -turn
        return turn if turn > 0 else 0.0 if turn > -1e-6 else turn + tau

    def bends(self, unit: Point, turn: float, bulge: float) -> list[Point]:
        """Points just outside the arc that turns so many radians from a direction."""
        steps = max(1, ceil(turn / sqrt(8 * bulge / abs(self.radius))))
        heading, step = atan2(unit[1], unit[0]), copysign(turn / steps, self.radius)
        radius = self.radius / cos(step / 2)
        return [contact(self.centre, radius, heading + step * (at + 0.5)) for at in range(steps)]

    def clears(self, stroke: Stroke, radius: float) -> bool:
        """True only if a base of that radius cannot meet a stroke as it swings round."""
        return stroke.a == stroke.b == self.centre and stroke.radius + radius < abs(self.radius)


class Swing(Pivot):
    """The arc round a corner where sides meet. A path only brushes it."""

    def reached(self, arrival: "Arrival") -> None:
        self.arrivals.append(arrival)
        arrival.shut_at = pi + 0.2


def _brushing(corner: Corner, way: float) -> tuple[Inlet, Cone]:
    """The directions that pass a corner and miss its sides: clockwise, if `way` is positive."""
    (ax, ay), (bx, by) = corner.sides[0], corner.sides[-1]
    sharpness, sign = hypot(ax + bx, ay + by), copysign(1, way)
    if sharpness < 1e-6:  # In the middle of a straight line, either side of it will do.
        x, y, most = ay, -ax, sin(_INSIDE_THE_ARC)
        return Inlet(x, y, -most, most, -most), _ALL_ROUND
    x, y = sign * (ay + by) / sharpness, -sign * (ax + bx) / sharpness
    least = cos(pi / 2 - acos(min(1, sharpness / 2)) + _INSIDE_THE_ARC)
    return Inlet(x, y, least, 2, least), (x, y, least, SLACK)


def pivots_round(barrier: Footprint | Circle, radius: float, going: Going) -> list[Pivot]:
    """Both ways round each of a barrier's corners, for a base of that radius."""
    if isinstance(barrier, Footprint) and barrier.corners[0].sides:
        return [Swing(*swing, going) for swing in _swings(barrier, radius)]
    post = barrier if isinstance(barrier, Circle) else barrier.corners[0]
    return [Pivot(post.centre, way * (post.radius + radius), going=going) for way in (1, -1)]


@lru_cache(maxsize=1024)
def _swings(wall: Footprint, radius: float) -> list[tuple[Point, float, Inlet, Cone]]:
    ways = radius, -radius
    return [(each.centre, way, *_brushing(each, way)) for each in wall.corners for way in ways]


class Cape(Pivot):
    """A corner of Difficult ground that juts out. The axis of its inlet points outward."""

    def reached(self, arrival: "Arrival") -> None:
        """A path that turned away from the mire here would be shorter if it missed the corner."""
        super().reached(arrival)
        if arrival.leg.inches > 0.05:
            (x, y), inlet = arrival.leg.unit, self.inlet
            out_x, out_y, sine = inlet.x, inlet.y, inlet.most_if_easy
            along = copysign(sqrt(1 - sine * sine), y * out_x - x * out_y)
            # Halfway between straight on, and along the next bank.
            x, y = x - along * out_y - sine * out_x, y + along * out_x - sine * out_y
            if size := hypot(x, y):
                self.outlet = x / size, y / size, size / 2, SLACK


def past_cape(outward: Point, sine: float) -> Inlet:
    """For a corner at which the shore turns by twice the angle of that sine."""
    return Inlet(*outward, -sine, sine, inf)


class Gate(Pivot):
    """A place to cross the shore. The axis of its inlet points outward."""

    @classmethod
    def of(cls, row: list[float]) -> "Gate":
        """From a row of `waypoints.gates_at`."""
        x, y, out_x, out_y, _, least_if_easy, most_if_slow = row
        inlet = Inlet(out_x, out_y, -2.0, -least_if_easy, -most_if_slow - 0.02, _WADING_SLACK)
        return cls((x, y), 0.0, inlet)

    def reached(self, arrival: "Arrival") -> None:
        """A path has no cause to bend here but to cross, so it leaves on the other ground."""
        super().reached(arrival)
        inlet = self.inlet
        if arrival.leg.toll == 0:
            self.going, self.outlet = SLOW, (-inlet.x, -inlet.y, inlet.least_if_slow, _WADING_SLACK)
        elif arrival.leg.is_slow:
            self.going, self.outlet = EASY, (inlet.x, inlet.y, -inlet.most_if_easy, SLACK)


class Leg(Struct, gc=False):
    """A tangent from one pivot to another."""

    start: Point
    end: Point
    unit: Point
    to: Pivot
    going: Going = ANY
    inches: float = 0.0
    blots: int = 0
    """How many of the search's blots it is known to miss."""
    onward: float = 0.0
    """The least that a path costs from its start; with its true price, once its toll is known."""
    toll: float | None = None
    """What Difficult ground adds to its length, once that has been worked out."""
    is_settled: bool = False
    """Whether it has been taken by the best way to it, or found to be shut."""

    @property
    def is_slow(self) -> bool:
        return self.toll is not None and self.toll > 0.9 * self.inches


class Arrival(Struct, gc=False):
    """A legal way from where the search set out to the end of a leg."""

    leg: Leg
    cost: float
    path: Path
    shut_at: float = inf
    """A turn from here that is known to be too far."""
