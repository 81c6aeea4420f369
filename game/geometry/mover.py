"""The moves that a base might want: to a place, up to something, or away.

The modules that need numpy and shapely are imported where they are first used: together those two
take longer to load than the rest of the game, and many commands never need them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from math import dist, inf, tau

from msgspec import Struct

from game.geometry.curves import crossings, nearest_on
from game.geometry.detours import ROUGH, Goal, Search, TooManyWallsError
from game.geometry.measure import ahead, at_least, at_most, bearing, gap, length
from game.geometry.pauses import may_pause
from game.geometry.room import Room
from game.geometry.shapes import Circle, Path, Point, Polygon

_ESCAPES_TRIED = 6
_CONTACTS_TRIED = 16
_SHORT = 12.0
"""A move with no more inches than this to spend seldom meets many walls."""


class Route(Struct, frozen=True):
    """A legal path and its price."""

    path: Path
    cost: float


def safety(threats: Sequence[Circle], path: Path) -> float:
    """How far a path ends from the nearest threat."""
    return min([dist(path[-1], threat.centre) - threat.radius for threat in threats])


class Mover(Room):
    """One base that wants to move. From a start that is not legal, it goes nowhere."""

    def route(self, start: Point, goal: Point, budget: float = inf) -> Route | None:
        """T6: the cheapest legal move; None if the base cannot fit, get there or afford it."""
        could_afford = at_most(dist(start, goal), budget)
        if not could_afford or not self.fits(goal) or self.obstruction((start,)):
            return None
        if start == goal:
            return Route((start,), 0.0)
        there = Goal(Circle(goal, 0), (goal,))
        return self._straight(start, goal) or self._cheapest(start, there, budget)

    def approach(
        self, start: Point, target: Circle, within: float = 0, budget: float = inf
    ) -> Route | None:
        """The cheapest legal move that ends with a gap of at most `within` from the target."""
        walk = gap(Circle(start, self.radius), target) - within
        if not at_most(walk, budget) or self.obstruction((start,)):
            return None
        region = Circle(target.centre, target.radius + self.radius + within)
        return self._enter(start, region, budget)

    def contact(self, start: Point, target: Circle) -> Route | None:
        """F3: the move into base contact with a target, but not through a thin Blocking wall.

        Where the nearest contact is through one, it is the cheapest of several round the target.
        """

        def sees_from(spot: Point) -> bool:
            return self.ground.sight(Circle(spot, self.radius), target).visible

        route = self.approach(start, target)
        if route is None or sees_from(route.path[-1]):
            return route
        rim = Circle(target.centre, target.radius + self.radius)
        headings = (tau * step / _CONTACTS_TRIED for step in range(_CONTACTS_TRIED))
        spots = *self._spots(start, rim), *(ahead(rim.centre, at, rim.radius) for at in headings)
        routes = (self.route(start, spot) for spot in spots if self.fits(spot) and sees_from(spot))
        return min(filter(None, routes), key=lambda each: each.cost, default=None)

    def nearest_to(self, start: Point, target: Circle) -> Route:
        """F3: the move that ends as near a target as the base can get."""
        from game.geometry.floor import nearest_on_floor, on_floor

        stay = Route((start,), 0.0)
        if self.obstruction((start,)):
            return stay
        nearest = dist(nearest_on_floor(self, start, target.centre), target.centre)
        # The floor is drawn a little large, so its nearest point may be just out of reach.
        for slack in (0.01, 0.1):
            region = Circle(target.centre, max(nearest, target.radius + self.radius) + slack)
            if route := self._enter(start, region, inf, partial(on_floor, self, start)):
                return route
        return stay

    def away(self, start: Point, threats: Sequence[Circle], budget: float) -> Path:
        """N9, F3: the move within a budget that ends furthest from the nearest threat."""
        if not threats or at_most(budget, 0.01) or self.obstruction((start,)):
            return (start,)
        worst = min(threats, key=lambda threat: dist(start, threat.centre) - threat.radius)
        bolt = self.follow((start, ahead(start, bearing(worst.centre, start), budget)), budget)
        if at_least(safety(threats, bolt), safety(threats, (start,)) + budget):
            return bolt
        return self.escape(bolt, threats, budget)

    def reach(self, start: Point, budget: float) -> list[Polygon]:
        """A picture of where the centre can end. It is `route` that says what is legal."""
        from game.geometry.reach import picture

        if at_most(budget, 0.01) or self.obstruction((start,)):
            return []
        return picture(self, start, budget)

    def wade(self, first_try: Path, goal: Goal, budget: float) -> Path | None:
        """The way to a goal, when Difficult ground slows the obvious one."""
        from game.geometry.wading import cheapest

        return cheapest(self, first_try, goal, budget)

    def escape(self, bolt: Path, threats: Sequence[Circle], budget: float) -> Path:
        """The way from some threats, when something hampers a bolt from the nearest."""
        from game.geometry.reach import escapes

        moves, merit = [bolt[:1], bolt], partial(safety, threats)
        for path in islice(escapes(self, bolt[0], budget, threats), _ESCAPES_TRIED):
            if merit(path) <= max(map(merit, moves)):
                break
            moves.append(self.follow(path, budget))
        best = max(map(merit, moves))
        return next(move for move in moves if at_least(merit(move), best - 0.01))

    def follow(self, path: Path, budget: float) -> Path:
        """As much as is legal and affordable of a path whose last leg may not be."""
        last, heading = path[-2], bearing(*path[-2:])
        end = ahead(last, heading, self.slide(last, heading, dist(*path[-2:])))
        return self.afford((*path[:-1], end), budget)

    def _enter(
        self,
        start: Point,
        region: Circle,
        budget: float,
        worth_trying: Callable[[Sequence[Point]], tuple[Point, ...]] = tuple,
    ) -> Route | None:
        """The cheapest legal move from a legal start that ends with the centre in a region."""
        apart = dist(start, region.centre)
        if at_most(apart, region.radius) and self.fits(start):
            return Route((start,), 0.0)
        nearest = nearest_on(region, start)
        is_free = self.fits(nearest)
        if is_free and apart > region.radius and (route := self._straight(start, nearest)):
            return route
        may_pause()
        spots = tuple(filter(self.fits, worth_trying(self._spots(start, region))))
        # With no spot where the base only just fits, it fits all round the rim or nowhere.
        return self._cheapest(start, Goal(region, spots), budget) if spots or is_free else None

    def _straight(self, start: Point, goal: Point) -> Route | None:
        """The straight move between two legal places, if nothing stops or slows it."""
        if self.barriers(start, goal):
            return None
        return self._if_unslowed((start, goal))

    def _if_unslowed(self, path: Path) -> Route | None:
        price = self.price(path)
        return Route(path, price) if at_most(price, length(path)) else None

    def _cheapest(self, start: Point, goal: Goal, budget: float) -> Route | None:
        may_pause()
        ground, line = self.ground, (start, nearest_on(goal.region, start))
        if budget > _SHORT and ground.index.is_walled and ground.walls(*line, self.core):
            route = self._among_walls(start, goal, budget)
        else:
            try:
                route = self._in_the_open(line, goal, budget)
            except TooManyWallsError:
                route = self._among_walls(start, goal, budget)
        return route if route and at_most(route.cost, budget) else None

    def _among_walls(self, start: Point, goal: Goal, budget: float) -> Route | None:
        from game.geometry.graph_search import cheapest
        from game.geometry.visibility_graph import VisibilityGraph

        path = cheapest(VisibilityGraph.of(self), self, start, goal, budget + ROUGH)
        return Route(path, self.price(path)) if path else None

    def _in_the_open(self, first_try: Path, goal: Goal, budget: float) -> Route | None:
        start, route = first_try[0], None
        if self._if_unslowed(first_try):  # Then the shortest way may well be dry too.
            if (shortest := Search(self, start, goal, budget + ROUGH).run()) is None:
                return None
            first_try, route = shortest, self._if_unslowed(shortest)
        if route is None and (path := self.wade(first_try, goal, budget)):
            route = Route(path, self.price(path))
        return route

    def _spots(self, start: Point, region: Circle) -> tuple[Point, ...]:
        """Where the base may only just fit on a region's rim, or past a friend who stands on it."""
        crowd = [Circle(friend.centre, friend.radius + self.radius) for friend in self.friends]
        crowd = [
            rim
            for rim in crowd
            if abs(dist(rim.centre, region.centre) - region.radius) < rim.radius
            or dist(rim.centre, start) < rim.radius
        ]
        limits = self.limits(region)
        spots = [
            spot for rim in (region, *crowd) for each in limits for spot in crossings(rim, each)
        ]
        spots += [nearest_on(rim, start) for rim in crowd]
        return tuple(
            spot
            for spot in dict.fromkeys(spots)
            if at_most(dist(spot, region.centre), region.radius)
        )
