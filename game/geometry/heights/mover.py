"""The pathfinder for one base on a table with heights (E2-E4, E6).

Most moves are found by the flat pathfinder, on one of the `Relief`'s two flat terrains. Only when a
climb might be cheaper than going round, or is needed, are the cliffs searched.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, partial
from itertools import pairwise
from math import dist, hypot, inf, sqrt

import shapely

from game.geometry.bases import Column
from game.geometry.free_space import vacant
from game.geometry.ground import NUDGE, Ground
from game.geometry.heights.collider import HeightCollider
from game.geometry.heights.reachable_area import with_climbs
from game.geometry.heights.search import ClimbSearch
from game.geometry.intersect import nearest_on, nearest_on_segment
from game.geometry.measure import TOLERANCE, ahead, at_least, at_most, bearing, gap
from game.geometry.outlines import vertical_gap
from game.geometry.paths.astar import simplified
from game.geometry.paths.mover import ApproximateMover, Mover, Route, threat_distance
from game.geometry.regions import polygons_of, region_of
from game.geometry.shapes import Circle, Path, Point, Polygon
from game.geometry.sight.between_columns import column_sight
from game.geometry.sight.column_analysis import standing_column
from game.geometry.terrain_pieces import IMPASSABLE, Piece, Terrain

_Ends = Callable[[Point], Iterable[Point]]
"""The places where a move may end by a straight leg from a point."""

_LEAST_SAVING = 0.01
_FAR = 24.0
"""The inches beyond which a route into contact is an `ApproximateMover`'s."""


class HeightMover(HeightCollider, Mover):
    """The `Mover` of a base `height` tall, which pays for climbs, or else takes only free steps.

    `heights` says how tall the Models on some bases are. To one of those, distance is between
    columns (E6); to any other circle, it is as seen from above.
    """

    def __init__(
        self,
        ground: Ground,
        radius: float,
        obstacles: Sequence[Circle] = (),
        friends: Sequence[Circle] = (),
        is_slowed: bool = True,
        *,
        can_climb: bool,
        height: float,
        heights: Mapping[Circle, float],
    ) -> None:
        super().__init__(ground, radius, obstacles, friends, is_slowed, can_climb)
        self._height, self._heights = height, heights
        self._flat_pathfinder: type[Mover] = Mover
        self._longest_leap = inf

    def among(
        self, obstacles: Sequence[Circle], friends: Sequence[Circle], is_approximate: bool = False
    ) -> Mover:
        other = self._copy(self.ground, obstacles, friends)
        other._flat_pathfinder = ApproximateMover if is_approximate else Mover
        return other

    def leaping(self, inches: float) -> Mover:
        """E4: the same pathfinder, with routes that go round a gap too wide for so long a Move.

        With no way round, a route still leads to the gap, unless the base may not leap.
        """
        other = self._copy(self.ground, self.obstacles, self.friends)
        other._longest_leap = inches
        return other

    def _copy(
        self, ground: Ground, obstacles: Sequence[Circle], friends: Sequence[Circle]
    ) -> "HeightMover":
        other = HeightMover(
            ground,
            self.radius,
            obstacles,
            friends,
            bool(self.slowed_by),
            can_climb=self.can_climb,
            height=self._height,
            heights=self._heights,
        )
        other._flat_pathfinder, other._longest_leap = self._flat_pathfinder, self._longest_leap
        return other

    def route(self, start: Point, goal: Point, budget: float = inf) -> Route | None:
        if not at_most(dist(start, goal), budget) or not self.fits(goal) or self._is_stuck(start):
            return None
        if start == goal:
            return Route((start,), 0.0)

        def on_the_flat(flat: Mover) -> Route | None:
            return flat.route(start, goal, budget)

        there = Circle(goal, 0)
        best = self._best(start, there, budget, on_the_flat, self.fits, lambda: lambda _: (goal,))
        return self._round_wide_gaps(best, lambda other: other.route(start, goal, budget))

    def approach(
        self, start: Point, target: Circle, within: float = 0, budget: float = inf
    ) -> Route | None:
        if not at_most(gap(Circle(start, self.radius), target) - within, budget):
            return None
        if self._is_stuck(start):
            return None
        arrives = partial(self._is_within, target, within)
        if arrives(start):
            return Route((start,), 0.0)

        def on_the_flat(flat: Mover) -> Route | None:
            return flat.approach(start, target, within, budget)

        region = Circle(target.centre, target.radius + self.radius + within)
        ends = partial(self._ends_within, start, target, within)
        best = self._best(start, region, budget, on_the_flat, arrives, ends)
        return self._round_wide_gaps(best, lambda m: m.approach(start, target, within, budget))

    def contact(self, start: Point, target: Circle) -> Route | None:
        """F3: the move into base contact. From far off, its route is only nearly the best."""
        if self._flat_pathfinder is Mover and dist(start, target.centre) > _FAR:
            return self.among(self.obstacles, self.friends, True).contact(start, target)
        return super().contact(start, target)

    def sees(self, spot: Point, target: Circle) -> bool:
        own = standing_column(self.ground, Circle(spot, self.radius), self._height)
        other = standing_column(self.ground, target, self._heights.get(target, self._height))
        return column_sight(self.ground, own, other).visible

    def nearest_to(self, start: Point, target: Circle) -> Route:
        routes = [Route((start,), 0.0)]
        if self._is_stuck(start):
            return routes[0]
        path = self.within_budget(self._walled.nearest_to(start, target).path, inf)
        routes.append(self._costed(path))
        if self.relief.cliffs:
            spot = self.nearest_fit(self._levelled.nearest_to(start, target).path[-1])
            routes += filter(None, [spot and self.route(start, spot)])
        return min(routes, key=lambda each: round(dist(each.path[-1], target.centre), 2))

    def escape(self, straight: Path, threats: Sequence[Circle], budget: float) -> Path:
        """The best of the flight that climbs nothing and some straight runs."""
        start, score = straight[0], partial(threat_distance, threats)
        level = self.within_budget(self._walled.away(start, threats, budget), budget)
        moves = [(start,), straight, level]
        for line in sorted(self._radial_moves(start, budget), key=score, reverse=True):
            if score(line) > max(map(score, moves)):
                moves.append(self.follow(line, budget))
        best = max(map(score, moves))
        return next(move for move in moves if at_least(score(move), best - _LEAST_SAVING))

    def follow(self, path: Path, budget: float) -> Path:
        last, heading = path[-2], bearing(*path[-2:])
        end = ahead(last, heading, self.levelled.slide(last, heading, dist(*path[-2:])))
        return self.within_budget((*path[:-1], end), budget)

    def reach(self, start: Point, budget: float) -> list[Polygon]:
        if at_most(budget, 0.01) or self._is_stuck(start):
            return []
        level = [region_of(each) for each in self._walled.reach(start, budget)]
        area = shapely.union_all([shapely.Polygon(), *level])
        climb_cost = self._least_climb_cost(start, Circle(start, budget), budget)
        if climb_cost < budget or self._walled.obstruction((start,)):
            area = vacant(self, with_climbs(self, start, budget, area))
        parts = shapely.get_parts(area.difference(self.relief.no_stopping).buffer(0))
        return polygons_of(shapely.GeometryCollection([e for e in parts if e.area > TOLERANCE]))

    @cached_property
    def _levelled(self) -> Mover:
        return self._flat_mover(self.relief.levelled)

    @cached_property
    def _walled(self) -> Mover:
        return self._flat_mover(self.relief.walled)

    def _flat_mover(self, terrain: Terrain) -> Mover:
        ground, is_slowed = self.relief.ground(terrain, self.ground.areas), bool(self.slowed_by)
        return self._flat_pathfinder(ground, self.radius, self.obstacles, self.friends, is_slowed)

    def _round_wide_gaps(
        self, route: Route | None, find_route: Callable[[Mover], Route | None]
    ) -> Route | None:
        """The route; or, if it has too long a leap, one that is found with that gap as a wall."""
        if route is None or self._longest_leap == inf:
            return route
        for leap in self.leaps(route.path):
            wall = Piece(leap.piece.name, IMPASSABLE, leap.piece.shape)
            if not at_most(leap.inches, self._longest_leap) and wall not in self.ground.areas:
                ground = Ground(self.ground.terrain, (*self.ground.areas, wall))
                detour = find_route(self._copy(ground, self.obstacles, self.friends))
                return detour or (route if self._longest_leap else None)
        return route

    def _is_stuck(self, start: Point) -> bool:
        return self.levelled.collision_at(start) is not None

    def _best(
        self,
        start: Point,
        goal: Circle,
        budget: float,
        on_the_flat: Callable[[Mover], Route | None],
        arrives: Callable[[Point], bool],
        ends: Callable[[], _Ends],
    ) -> Route | None:
        """The cheapest move to a goal: from the flat pathfinder, where that is sure to be right."""

        def if_legal(flat: Route | None) -> Route | None:
            is_legal = flat and arrives(flat.path[-1]) and not self.obstruction(flat.path)
            return self._costed(flat.path) if flat and is_legal else None

        best = if_legal(around := on_the_flat(self._walled))
        longest = min(best.cost if best else inf, budget)
        # What any move must pay to climb, if it is to do better than going round.
        climb_cost = 0.0
        if not self._walled.obstruction((start,)) and (best or not around):
            is_up_and_down = not goal.radius and self._walled.fits(goal.centre)
            climb_cost = self._least_climb_cost(start, goal, longest)
            climb_cost *= 2 if is_up_and_down else 1
        if longest > dist(start, goal.centre) - goal.radius + climb_cost + TOLERANCE:
            if (across := on_the_flat(self._levelled) if self.relief.cliffs else around) is None:
                return None
            if (real := if_legal(across)) and real.cost < longest + TOLERANCE * (not best):
                best, longest = real, real.cost
            if (not real or real.climbs) and longest > across.cost + climb_cost + _LEAST_SAVING:
                limit = longest - _LEAST_SAVING if best else longest + TOLERANCE
                path = ClimbSearch(self, start, goal, limit).cheapest(ends())
                if path:
                    best = self._straightened(path) or best
        return best if best and at_most(best.cost, budget) else None

    def _least_climb_cost(self, start: Point, goal: Circle, longest: float) -> float:
        """The least cost of getting onto any solid with a cliff that a move so long could reach."""
        least = inf
        for footprint, climb_cost in self.relief.cliffs.items():
            bounds = footprint.bounding_circle
            there, on = (
                max(0.0, dist(bounds.centre, end) - bounds.radius - self.radius - spread)
                for end, spread in ((start, 0.0), (goal.centre, goal.radius))
            )
            if there + on < longest and (self.can_climb or not climb_cost):
                least = min(least, climb_cost)
        return least

    def _costed(self, path: Path) -> Route:
        return Route(path, *self.cost_and_climbs(path))

    def _straightened(self, path: Path) -> Route | None:
        """A searched path as a route, with each slowed leg bent where the flat pathfinder would."""
        better = path[:1]
        for leg in pairwise(simplified(path)):
            found = self._levelled.route(*leg) if self.slow_spans(leg) else None
            is_better = found and not self.obstruction(found.path)
            if found and is_better and self.path_cost(found.path) < self.path_cost(leg):
                better += found.path[1:]
            else:
                better += leg[1:]
        return None if self.obstruction(better) else self._costed(better)

    def _rise_to(self, target: Circle, elevation: float) -> float:
        """E6: the inches up or down between this column, at some elevation, and a target's."""
        if target not in self._heights:
            return 0.0
        own = Column(target, elevation, elevation + self._height)
        return vertical_gap(own, standing_column(self.ground, target, self._heights[target]))

    def _is_within(self, target: Circle, inches: float, spot: Point) -> bool:
        base = Circle(spot, self.radius)
        if not at_most(across := gap(base, target), inches) or not self.fits(spot):
            return False
        return at_most(hypot(across, self._rise_to(target, self.ground.elevation(base))), inches)

    def _ends_within(self, start: Point, target: Circle, inches: float) -> _Ends:
        """Where a move may end within range: on the limit for some elevation, or a solid's edge."""
        touch, arrives = target.radius + self.radius, partial(self._is_within, target, inches)
        near = self.ground.footprints_near(target.centre, touch + inches + self.radius, IMPASSABLE)
        solids = [each for each in near if each.piece.is_solid]
        rises = {self._rise_to(target, top) for top in (0.0, *(each.piece.top for each in solids))}
        reaches = [
            sqrt(max(inches**2 - each**2, 0)) for each in sorted(rises) if at_most(each, inches)
        ]
        rims = [Circle(target.centre, touch + each) for each in reaches]
        fixed = [spot for rim in rims for spot in self._contact_points(start, rim) if arrives(spot)]
        sides = [side for each in solids for side in each.capsules]

        def ends_from(point: Point) -> Iterable[Point]:
            spots = [nearest_on(rim, point) for rim in rims]
            for a, b, radius in sides if inches else ():
                on_axis = nearest_on_segment(point, a, b)
                heading = bearing(on_axis, point)
                spots += [ahead(on_axis, heading, radius + by) for by in (0, self.radius + NUDGE)]
                spots.append(ahead(on_axis, heading, radius - self.radius - NUDGE))
            return [*fixed, *filter(arrives, spots)]

        return ends_from
