"""The pathfinder for one base: routes to a point, up to a target, or away from threats.

The modules that need numpy and shapely are imported where they are first used: together those two
take longer to load than the rest of the game, and many commands never need them.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from math import dist, inf, tau

from msgspec import Struct

from game.geometry.collision import Climb, Collider
from game.geometry.intersect import crossings, nearest_on
from game.geometry.measure import ahead, at_least, at_most, bearing, gap, length
from game.geometry.paths.astar import COST_MARGIN, AStarSearch, PathGoal, TooManyWallsError
from game.geometry.shapes import Circle, Path, Point, Polygon
from game.timeslice import may_pause

_ESCAPES_TRIED = 6
_CONTACTS_TRIED = 16
_DIRECTIONS = 24
_ESCAPE_SLACK = 1.0
"""The inches by which an `ApproximateMover`'s flight may end short of the best."""
_SHORT_BUDGET = 12.0
"""The budget up to which a move seldom meets many walls."""


class Route(Struct, frozen=True):
    """A legal path and its cost."""

    path: Path
    cost: float
    climbs: tuple[Climb, ...] = ()
    """E3: the rises and drops that the cost includes."""


def threat_distance(threats: Sequence[Circle], path: Path) -> float:
    """How far a path ends from the nearest threat."""
    return min([dist(path[-1], threat.centre) - threat.radius for threat in threats])


class Mover(Collider):
    """The pathfinder for one base. From a start that is not legal, it finds no move."""

    def among(
        self, obstacles: Sequence[Circle], friends: Sequence[Circle], is_approximate: bool = False
    ) -> "Mover":
        """The same base's pathfinder among other bases; if approximate, the bots' quicker one."""
        kind = ApproximateMover if is_approximate else Mover
        return kind(self.ground, self.radius, obstacles, friends, bool(self.slowed_by))

    def leaping(self, inches: float) -> "Mover":
        """E4: the same pathfinder, with routes that go round a gap too wide for so long a Move."""
        return self

    def sees(self, spot: Point, target: Circle) -> bool:
        """T4: whether the base would see a target from a spot, other bases aside."""
        return self.ground.sight(Circle(spot, self.radius), target).visible

    def route(self, start: Point, goal: Point, budget: float = inf) -> Route | None:
        """T6: the cheapest legal move; None if the base cannot fit, get there or afford it."""
        could_afford = at_most(dist(start, goal), budget)
        if not could_afford or not self.fits(goal) or self.obstruction((start,)):
            return None
        if start == goal:
            return Route((start,), 0.0)
        there = PathGoal(Circle(goal, 0), (goal,))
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
        sees_from = partial(self.sees, target=target)
        route = self.approach(start, target)
        if route is None or sees_from(route.path[-1]):
            return route
        rim = Circle(target.centre, target.radius + self.radius)
        headings = (tau * step / _CONTACTS_TRIED for step in range(_CONTACTS_TRIED))
        around = (ahead(rim.centre, at, rim.radius) for at in headings)
        spots = (*self._contact_points(start, rim), *around)
        routes = (self.route(start, spot) for spot in spots if self.fits(spot) and sees_from(spot))
        return min(filter(None, routes), key=lambda each: each.cost, default=None)

    def nearest_to(self, start: Point, target: Circle) -> Route:
        """F3: the move that ends as near a target as the base can get."""
        from game.geometry.free_space import nearest_reachable, reachable_points

        stay = Route((start,), 0.0)
        if self.obstruction((start,)):
            return stay
        nearest = dist(nearest_reachable(self, start, target.centre), target.centre)
        # Free space is drawn a little large, so its nearest point may be just out of reach.
        for slack in (0.01, 0.1):
            region = Circle(target.centre, max(nearest, target.radius + self.radius) + slack)
            if route := self._enter(start, region, inf, partial(reachable_points, self, start)):
                return route
        return stay

    def away(self, start: Point, threats: Sequence[Circle], budget: float) -> Path:
        """N9, F3: the move within a budget that ends furthest from the nearest threat."""
        if not threats or at_most(budget, 0.01) or self.obstruction((start,)):
            return (start,)
        worst = min(threats, key=lambda threat: dist(start, threat.centre) - threat.radius)
        straight = self.follow((start, ahead(start, bearing(worst.centre, start), budget)), budget)
        score = partial(threat_distance, threats)
        if at_least(score(straight), score((start,)) + budget):
            return straight
        return self.escape(straight, threats, budget)

    def reach(self, start: Point, budget: float) -> list[Polygon]:
        """The polygons in which the centre can end, for drawing. `route` says what is legal."""
        from game.geometry.paths.reachable_area import reachable_polygons

        if at_most(budget, 0.01) or self.obstruction((start,)):
            return []
        return reachable_polygons(self, start, budget)

    def weighted_path(self, first_try: Path, goal: PathGoal, budget: float) -> Path | None:
        """The path to a goal, when Difficult ground slows the obvious one."""
        from game.geometry.paths.weighted_search import cheapest

        return cheapest(self, first_try, goal, budget)

    def escape(self, straight: Path, threats: Sequence[Circle], budget: float) -> Path:
        """The path away from some threats, when a straight run from the nearest is hampered."""
        from game.geometry.paths.reachable_area import escape_paths

        moves, score = [straight[:1], straight], partial(threat_distance, threats)
        for path in islice(escape_paths(self, straight[0], budget, threats), _ESCAPES_TRIED):
            if score(path) <= max(map(score, moves)):
                break
            moves.append(self.follow(path, budget))
        best = max(map(score, moves))
        return next(move for move in moves if at_least(score(move), best - 0.01))

    def follow(self, path: Path, budget: float) -> Path:
        """The legal and affordable part of a path whose last leg may be neither."""
        last, heading = path[-2], bearing(*path[-2:])
        end = ahead(last, heading, self.slide(last, heading, dist(*path[-2:])))
        return self.within_budget((*path[:-1], end), budget)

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
        spots = tuple(filter(self.fits, worth_trying(self._contact_points(start, region))))
        # With no spot where the base only just fits, it fits all round the rim or nowhere.
        return self._cheapest(start, PathGoal(region, spots), budget) if spots or is_free else None

    def _straight(self, start: Point, goal: Point) -> Route | None:
        """The straight move between two legal places, if nothing stops or slows it."""
        return None if self.barriers(start, goal) else self._if_unslowed((start, goal))

    def _if_unslowed(self, path: Path) -> Route | None:
        cost = self.path_cost(path)
        return Route(path, cost) if at_most(cost, length(path)) else None

    def _cheapest(self, start: Point, goal: PathGoal, budget: float) -> Route | None:
        may_pause()
        ground, line = self.ground, (start, nearest_on(goal.region, start))
        if budget > _SHORT_BUDGET and ground.is_walled and ground.walls(*line, self.core_radius):
            route = self._by_visibility_graph(start, goal, budget)
        else:
            try:
                route = self._by_astar(line, goal, budget)
            except TooManyWallsError:
                route = self._by_visibility_graph(start, goal, budget)
        return route if route and at_most(route.cost, budget) else None

    def _by_visibility_graph(self, start: Point, goal: PathGoal, budget: float) -> Route | None:
        from game.geometry.paths.visibility_graph import VisibilityGraph
        from game.geometry.paths.visibility_graph_search import cheapest

        path = cheapest(VisibilityGraph.of(self), self, start, goal, budget + COST_MARGIN)
        return Route(path, self.path_cost(path)) if path else None

    def _by_astar(self, first_try: Path, goal: PathGoal, budget: float) -> Route | None:
        start, route = first_try[0], None
        if self._if_unslowed(first_try):  # Then the shortest way may well be unslowed too.
            if (shortest := AStarSearch(self, start, goal, budget + COST_MARGIN).run()) is None:
                return None
            first_try, route = shortest, self._if_unslowed(shortest)
        if route is None and (path := self.weighted_path(first_try, goal, budget)):
            route = Route(path, self.path_cost(path))
        return route

    def _contact_points(self, start: Point, region: Circle) -> tuple[Point, ...]:
        """Where the base may only just fit on a region's rim, or past a friend who stands on it."""
        crowd = [Circle(friend.centre, friend.radius + self.radius) for friend in self.friends]
        crowd = [
            rim
            for rim in crowd
            if abs(dist(rim.centre, region.centre) - region.radius) < rim.radius
            or dist(rim.centre, start) < rim.radius
        ]
        limits = self.contact_curves(region)
        rims = region, *crowd
        spots = [spot for rim in rims for each in limits for spot in crossings(rim, each)]
        spots += [nearest_on(rim, start) for rim in crowd]
        inside = (spot for spot in spots if at_most(dist(spot, region.centre), region.radius))
        return tuple(dict.fromkeys(inside))

    def _radial_moves(self, start: Point, inches: float) -> list[Path]:
        """Straight moves all round, each ending at the nearest place that is on the table."""
        left, top, right, bottom = self.bounds
        tips = (ahead(start, tau * at / _DIRECTIONS, inches) for at in range(_DIRECTIONS))
        return [(start, (min(max(x, left), right), min(max(y, top), bottom))) for x, y in tips]


class ApproximateMover(Mover):
    """A quicker `Mover` for bots, never the rules.

    Its moves are legal and exactly costed, and seldom an inch worse than the best.
    """

    def weighted_path(self, first_try: Path, goal: PathGoal, budget: float) -> Path | None:
        from game.geometry.paths.weighted_search import nearly_cheapest

        return nearly_cheapest(self, first_try, goal, budget)

    def escape(self, straight: Path, threats: Sequence[Circle], budget: float) -> Path:
        """Any straight move that ends nearly as far off as one over open ground could."""
        score = partial(threat_distance, threats)
        lines = sorted(self._radial_moves(straight[0], budget), key=score, reverse=True)
        enough = score(lines[0]) - _ESCAPE_SLACK
        moves = (self.follow(line, budget) for line in lines if score(line) >= enough)
        move = next((each for each in moves if score(each) >= enough), None)
        return max(straight, move, key=score) if move else super().escape(straight, threats, budget)
