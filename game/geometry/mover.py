"""The moves that a base might want: to a place, up to something, or away."""

from collections.abc import Sequence
from math import dist, tau

from msgspec import Struct

from game.geometry.curves import Curve, crossings, nearest_on
from game.geometry.detours import Goal, shortest
from game.geometry.measure import ahead, at_most, bearing, gap
from game.geometry.room import Room
from game.geometry.shapes import Circle, Path, Point, Polygon


class Route(Struct, frozen=True):
    """A legal path and its price."""

    path: Path
    cost: float


class Mover(Room):
    """One base that wants to move."""

    def route(self, start: Point, goal: Point) -> Route | None:
        """T6: the cheapest legal move; None if the base does not fit there or cannot get there."""
        if not self.fits(goal) or self.obstruction((start,)):
            return None
        if start == goal:
            return Route((start,), 0.0)
        return self._cheapest(start, Goal(Circle(goal, 0.0), (goal,)))

    def approach(self, start: Point, target: Circle, within: float = 0) -> Route | None:
        """The cheapest legal move that ends with a gap of at most `within` from the target."""
        if at_most(gap(Circle(start, self.radius), target), within) and self.fits(start):
            return Route((start,), 0.0)
        if self.obstruction((start,)):
            return None
        region = Circle(target.centre, target.radius + self.radius + within)
        return self._cheapest(start, Goal(region, self._spots(start, region)))

    def nearest_to(self, start: Point, target: Circle) -> Route:
        heading = bearing(start, target.centre)
        end = ahead(start, heading, self.slide(start, heading, dist(start, target.centre)))
        path = self.afford((start, end), 1e9)
        return Route(path, self.price(path))

    def away(self, start: Point, threats: Sequence[Circle], budget: float) -> Path:
        paths = [(start,), *(self._dash(start, tau * at / 48, budget) for at in range(48))]
        return max(paths, key=lambda p: min((gap(Circle(p[-1], 0), t) for t in threats), default=0))

    def reach(self, start: Point, budget: float) -> list[Polygon]:
        return [Polygon(tuple(self._dash(start, tau * at / 96, budget)[-1] for at in range(96)))]

    def _dash(self, start: Point, heading: float, budget: float) -> Path:
        return self.afford(
            (start, ahead(start, heading, self.slide(start, heading, budget))), budget
        )

    def _cheapest(self, start: Point, goal: Goal) -> Route | None:
        path = shortest(self, start, goal)
        return Route(path, self.price(path)) if path else None

    def _spots(self, start: Point, region: Circle) -> tuple[Point, ...]:
        """Where the base only just fits on a region's rim, or past a friend who stands on it."""
        rims: list[Curve] = [region]
        for friend in self.friends:
            rim = Circle(friend.centre, friend.radius + self.radius)
            if abs(dist(friend.centre, region.centre) - region.radius) < rim.radius:
                rims.append(rim)
        limits = self.limits(region)
        spots = [spot for rim in rims for limit in limits for spot in crossings(rim, limit)]
        spots += [nearest_on(rim, start) for rim in rims[1:]]
        return tuple(
            spot
            for spot in dict.fromkeys(spots)
            if at_most(dist(spot, region.centre), region.radius) and self.fits(spot)
        )
