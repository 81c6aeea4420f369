"""What a route is made of: the places where it may bend, and the straight legs between them."""

from math import atan2, ceil, copysign, cos, dist, hypot, inf, pi, sqrt, tau

from msgspec import Struct

from game.geometry.curves import Stroke, contact
from game.geometry.measure import TOLERANCE
from game.geometry.shapes import Path, Point

Going = int
"""The ground that a leg of a cheapest path could be on: `EASY`, `SLOW`, both or neither."""

EASY, SLOW = 1, 2
ANY = EASY | SLOW


class Pivot:
    """A circle that the centre can swing round: clockwise, if its radius is positive.

    With no radius it is a point to pass through, or to stop at if it `is_end`.
    """

    __slots__ = (
        "arrivals",
        "centre",
        "going",
        "is_end",
        "is_spent",
        "least_onward",
        "legs",
        "middle",
        "radius",
        "screens",
        "spread",
        "to_spend",
    )

    def __init__(
        self, centre: Point, radius: float = 0.0, going: Going = ANY, is_end: bool = False
    ) -> None:
        self.centre = centre
        self.radius = radius
        self.middle, self.spread = centre, abs(radius)
        """The centre and radius of a circle that holds every place where a path could touch it."""
        self.going = going
        self.is_end = is_end
        self.is_spent = False
        """Whether no other way here is of use. Only the first to reach a point is."""
        self.to_spend = inf
        """The most that the rest of a path may cost, once it has got here."""
        self.least_onward = 0.0
        """The least that a path costs to go on from here, over the inches to the centre."""
        self.arrivals: list[Arrival] = []
        self.legs: list[Leg] = []
        self.screens: dict[Stroke, None] = {}
        """What has stopped legs from here or to here, and so may well stop the next."""

    def reached(self, arrival: "Arrival") -> None:
        self.arrivals.append(arrival)
        self.is_spent = not self.radius

    def turn(self, before: Point, after: Point) -> float:
        """How far the centre swings, in radians, to get from one direction to another."""
        (ax, ay), (bx, by) = before, after
        turn = atan2(ax * by - ay * bx, ax * bx + ay * by) * (1 if self.radius > 0 else -1)
        return max(0.0, (turn + 1e-6) % tau - 1e-6)

    def bends(self, unit: Point, turn: float, bulge: float) -> list[Point]:
        """Points just outside the arc that turns so many radians from a direction."""
        steps = max(1, ceil(turn / sqrt(8 * bulge / abs(self.radius))))
        heading, step = atan2(unit[1], unit[0]), copysign(turn / steps, self.radius)
        radius = self.radius / cos(step / 2)
        return [contact(self.centre, radius, heading + step * (at + 0.5)) for at in range(steps)]

    def clears(self, stroke: Stroke, radius: float) -> bool:
        """True only if a base of that radius cannot meet a stroke as it swings round."""
        return stroke.a == stroke.b == self.centre and stroke.radius + radius < abs(self.radius)

    def allows(self, x: float, y: float, inches: float) -> Going:
        """For a leg that travels along a unit vector, and leaves here; or arrives, if negative."""
        return self.going


class Swing(Pivot):
    """The arc round a barrier's corner, between the `sides` that meet there."""

    __slots__ = ("_sides",)

    def __init__(self, centre: Point, radius: float, sides: tuple[Point, ...]) -> None:
        super().__init__(centre, radius)
        way = 1 if radius > 0 else -1
        self._sides = [(way * x, way * y) for x, y in (sides[0], sides[-1])]
        (ax, ay), (bx, by) = sides[0], sides[-1]
        if (sharpness := hypot(ax + bx, ay + by)) > 1e-6:
            out = -abs(radius) / sharpness
            self.middle = centre[0] + out * (ax + bx), centre[1] + out * (ay + by)
            self.spread *= 0.06 + 0.71 * sharpness  # No less than the chord of half the arc.

    def reached(self, arrival: "Arrival") -> None:
        super().reached(arrival)
        arrival.shut_at = pi + 0.2

    def allows(self, x: float, y: float, inches: float) -> Going:
        (ax, ay), (bx, by) = self._sides
        # Some slack, for a base that starts or ends a hair inside the arc.
        return ANY if y * ax - x * ay < 0.05 and y * bx - x * by < 0.05 else 0


class Cape(Pivot):
    """A corner of Difficult ground that juts out, which a dry path only brushes."""

    __slots__ = ("_inbound", "_outward", "_sine")

    def __init__(self, centre: Point, outward: Point, sine: float) -> None:
        super().__init__(centre)
        self._outward = outward
        self._sine = sine
        self._inbound = 0.0, 0.0

    def reached(self, arrival: "Arrival") -> None:
        super().reached(arrival)
        if arrival.leg.inches > 0.05:
            (x, y), (out_x, out_y) = arrival.leg.unit, self._outward
            way = copysign(1, x * out_y - y * out_x)
            self._inbound = way * x, way * y

    def allows(self, x: float, y: float, inches: float) -> Going:
        (out_x, out_y), (in_x, in_y) = self._outward, self._inbound
        if (abs(x * out_x + y * out_y) - self._sine) * abs(inches) > 0.02:
            return 0
        # A path that turned away from the mire here would be shorter if it missed the corner.
        return EASY if in_x * y - in_y * x <= 1e-6 else 0


class Gate(Pivot):
    """A place to cross the shore, made from a row of `waypoints.gates_at`."""

    __slots__ = ("_least_if_easy", "_most_if_slow", "_outward")

    def __init__(self, row: list[float]) -> None:
        x, y, out_x, out_y, _, self._least_if_easy, self._most_if_slow = row
        super().__init__((x, y))
        self._outward = out_x, out_y

    def reached(self, arrival: "Arrival") -> None:
        """A path has no cause to bend here but to cross, so it leaves on the other ground."""
        super().reached(arrival)
        if arrival.leg.toll == 0:
            self.going = SLOW
        elif arrival.leg.is_slow:
            self.going = EASY

    def allows(self, x: float, y: float, inches: float) -> Going:
        out, inches = (x * self._outward[0] + y * self._outward[1]) * inches, abs(inches)
        going = EASY if out >= self._least_if_easy * inches - 0.02 else 0
        if out <= (self._most_if_slow + 0.02) * inches + 0.3:
            going |= SLOW
        return going & self.going


class Leg(Struct):
    """A tangent from one pivot to another."""

    start: Point
    end: Point
    unit: Point
    to: Pivot
    inches: float = 0.0
    guess: float = 0.0
    """Its likely price; the true one once the toll is known."""
    toll: float | None = None
    """What Difficult ground adds to its length, once that has been worked out."""
    is_settled: bool = False
    """Whether it has been taken by the best way to it, or found to be shut."""

    @property
    def is_slow(self) -> bool:
        return self.toll is not None and self.toll > 0.9 * self.inches


class Arrival(Struct):
    """A legal way from the start to the end of a leg."""

    leg: Leg
    cost: float
    path: Path
    shut_at: float = inf
    """A turn from here that is known to be too far."""


def leg_between(origin: Pivot, to: Pivot, short: float = 0.0) -> Leg | None:
    """The tangent, if a cheapest path could take it. It stops so many inches `short`."""
    (ax, ay), (bx, by) = origin.centre, to.centre
    run, rise, offset = bx - ax, by - ay, to.radius - origin.radius
    squared = run * run + rise * rise
    if squared > offset * offset:
        inches = sqrt(squared - offset * offset)
    elif squared and abs(offset) <= sqrt(squared) + TOLERANCE + 1e-9:
        inches, squared = 0.0, abs(offset) * sqrt(squared)
    else:
        return None
    x, y = (run * inches + rise * offset) / squared, (rise * inches - run * offset) / squared
    going = origin.allows(x, y, inches)
    if not going or inches < short or not (going := going & to.allows(x, y, -inches)):
        return None
    start = ax + origin.radius * y, ay - origin.radius * x
    end = bx + to.radius * y - short * x, by - to.radius * x - short * y
    inches = dist(start, end)
    return Leg(start, end, (x, y), to, inches, 2 * inches if going == SLOW else inches)
