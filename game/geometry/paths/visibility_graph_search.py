"""The cheapest path among many walls: A* over the terrain's visibility graph.

A search adds nodes for the two ends of the move. It starts out ignoring most bases, and runs again
with nodes for those that its path ran into. It works back from the goal, so one that is hemmed in
is found to be so at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from itertools import compress, count
from math import atan2, copysign, dist, hypot, inf, pi, tau
from typing import TypeAlias

import numpy as np
import shapely

from game.geometry.collision import Collider
from game.geometry.free_space import connected_space
from game.geometry.ground import NUDGE
from game.geometry.intersect import Span, nearest_on_segment
from game.geometry.measure import TOLERANCE
from game.geometry.paths import visibility_graph
from game.geometry.paths.astar import PathGoal
from game.geometry.paths.edge_costs import distances_to_capsules
from game.geometry.paths.refine_crossings import refine_crossings
from game.geometry.paths.tangent_graph import PATH_ARC_ERROR, arc_points
from game.geometry.paths.visibility_graph import GraphEdge, Node, Rim, VisibilityGraph, point_node
from game.geometry.regions import array_of
from game.geometry.shapes import Circle, Path, Point
from game.timeslice import may_pause

_CROWD = 8
"""So many obstacles are likely to shut some corridor."""
_NEARBY = 1.0
"""Bases within so many inches of a path that failed are likely to be in the way of the next."""
_TOUCH = 0.01
"""Bases this near a place where the move may end are known from the first."""
_MIN_TURN = 1e-6
"""A swing of no more radians than this, either way, is no swing."""
_ARC_EXCESS = 0.025
"""The most that the legs which stand for arcs add to a whole path, in inches."""


_Visit: TypeAlias = "tuple[float, int, float, GraphEdge, float, _Visit | None]"
"""A way to a node: a lower bound on a whole path by it, a tie-breaker, its own cost, its last
edge, the radians that it swung through to take that edge, and the visit before."""

_Arrival = tuple[float, float, float]
"""A way onto a circle: its heading, its cost, and the furthest that it can swing."""


def cheapest(
    graph: VisibilityGraph, collider: Collider, start: Point, goal: PathGoal, limit: float
) -> Path | None:
    """The cheapest legal path to a goal, among those that cost less than `limit`."""
    # Bases shut corridors, and to learn that one base at a time takes many searches. Among a few
    # bases, free space is not worth computing until one is in the way.
    is_walled, is_crowded = collider.ground.is_walled, len(collider.obstacles) >= _CROWD
    if is_walled and is_crowded and not _may_connect(collider, start, goal):
        return None
    search = _Search(graph, collider, start, goal, limit)
    while (path := search.run()) and (bases := search.bases_near(path)):
        if is_walled and not _may_connect(collider, start, goal):
            return None
        search.add_bases(bases)
    return refine_crossings(collider, path, goal.region) if path and collider.slowed_by else path


def _may_connect(collider: Collider, start: Point, goal: PathGoal) -> bool:
    """Whether the start may join the goal: False only if walls and obstacles part them."""
    region = goal.region
    space = connected_space(collider, start)
    return bool(shapely.dwithin(space, shapely.Point(region.centre), region.radius + NUDGE))


class _Search:
    """One A* search. Its own nodes are numbered on from the graph's, and the first is the start."""

    def __init__(
        self, graph: VisibilityGraph, collider: Collider, start: Point, goal: PathGoal, limit: float
    ) -> None:
        self._collider, self._start, self._limit = collider, start, limit
        self._graph = graph
        self._nodes, self._rows = list(graph.nodes), graph.rows
        self._last = len(self._nodes)
        self._added: defaultdict[int, list[GraphEdge]] = defaultdict(list)
        self._first_edges: list[GraphEdge] = []
        self._known: list[Circle] = []
        self._rims: list[tuple[float, float, float]] = []
        """For each known base, x, y and how near to there the centre may come."""
        self._unknown = list(dict.fromkeys(collider.obstacles))

        region, spots = goal.region, list(goal.spots)
        if region.radius:
            spots += filter(collider.fits, graph.difficult.crossings(region))
        ends = [Circle(spot, 0.0) for spot in spots] + [region] * bool(region.radius)
        self._ends = array_of((point_node(end.centre) for end in ends), 8)
        self._start_offsets = np.array([end.radius for end in ends])
        radius = collider.radius
        touched = [
            each
            for each in self._unknown
            if each.centre != region.centre or each.radius + radius > region.radius + TOLERANCE
            if any(dist(spot, each.centre) < each.radius + radius + _TOUCH for spot in spots)
        ]
        border_nodes = graph.border_nodes_near((start, *goal.spots))
        nodes = [point_node(start), *border_nodes, *self._nodes_for_bases(touched)]
        self._add(nodes, first_target=0)

    def bases_near(self, path: Path) -> list[Circle]:
        """The obstacles near a path that have yet to be added, if the path runs into any."""
        if not self._unknown:
            return []
        bases = array_of(((*each.centre, each.radius) for each in self._unknown), 3)
        points = np.array(path)
        legs = np.column_stack((points[:-1], points[1:], np.zeros(len(path) - 1)))
        apart = distances_to_capsules(bases, legs).min(axis=1)
        gaps = apart - bases[:, 2] - self._collider.core_radius
        return list(compress(self._unknown, gaps < _NEARBY)) if gaps.min() < 0 else []

    def add_bases(self, bases: list[Circle]) -> None:
        self._add(self._nodes_for_bases(bases), first_target=len(self._nodes))

    def run(self) -> Path | None:
        """The cheapest path that runs into none of the bases added so far."""
        nodes, (to_x, to_y) = self._nodes, self._start
        queue: list[_Visit] = [
            (edge[1] + hypot(edge[5] - to_x, edge[6] - to_y), at, edge[1], edge, 0.0, None)
            for at, edge in enumerate(self._first_edges)
            if self._is_clear(edge)
        ]
        heapify(queue)
        tie_breakers = count(len(queue))
        best = [inf] * len(nodes)  # For points only: what a circle costs depends on the swing.
        arrivals: defaultdict[int, list[_Arrival]] = defaultdict(list)
        while queue and (visit := heappop(queue))[0] < self._limit:
            cost, edge = visit[2:4]
            node = edge[0]
            if cost > best[node]:
                continue
            if node == self._last:
                return self._path(visit)
            may_pause()
            if nodes[node][2]:
                offers = self._swings(edge, cost, arrivals[node])
            else:
                offers = [
                    (cost + each[1], 0.0, each)
                    for each in self._edges(node)
                    if cost + each[1] < best[each[0]]
                ]
            for price, turn, onward in offers:
                to = onward[0]
                if price < best[to] - 1e-9 and self._is_clear(onward):
                    best[to] = inf if nodes[to][2] else price
                    # Rounded, so that of two mirrored ways the first found is taken.
                    least = price + hypot(onward[5] - to_x, onward[6] - to_y) + 1e6 - 1e6
                    heappush(queue, (least, next(tie_breakers), price, onward, turn, visit))
        return None

    def _is_clear(self, edge: GraphEdge) -> bool:
        """Whether an edge misses the bases added so far."""
        _, price, _, x, y, end_x, end_y = edge
        run, rise = end_x - x, end_y - y
        for base_x, base_y, reach in self._rims:
            is_near_line = abs(run * (base_y - y) - rise * (base_x - x)) <= reach * price
            if is_near_line and hypot(base_x - x, base_y - y) < price + reach:
                centre = base_x, base_y
                if dist(centre, nearest_on_segment(centre, (x, y), (end_x, end_y))) < reach:
                    return False
        return True

    def _nodes_for_bases(self, bases: list[Circle]) -> list[Node]:
        """The nodes that some bases call for: round each, and where it meets Difficult ground."""
        self._known += bases
        self._rims += [(*each.centre, each.radius + self._collider.core_radius) for each in bases]
        self._unknown = [each for each in self._unknown if each not in bases]
        radius, difficult = self._collider.radius, self._graph.difficult
        rims = (Circle(each.centre, each.radius + radius) for each in bases)
        contacts = [at for each in bases for at in difficult.barrier_contacts(each, radius)]
        return [
            *(node for rim in rims for node in visibility_graph.circle_nodes(rim)),
            *map(point_node, contacts),
        ]

    def _add(self, new: list[Node], first_target: int) -> None:
        """Joins new nodes to all others, and the ends of the move to those from `first_target`."""
        graph, nodes, first = self._graph, self._nodes, len(self._nodes)
        rows = array_of(new, 8)
        nodes += new
        self._rows = np.vstack((self._rows, rows))
        origins = np.vstack((rows, self._ends))
        start_offsets = np.append(np.zeros(len(new)), self._start_offsets)
        for origin, edge in graph.edges_between(origins, self._rows, start_offsets):
            to, price, heading, x, y, end_x, end_y = edge
            if origin >= len(new):
                if to >= first_target and not self._collider.friend_at((x, y)):
                    self._first_edges.append(edge)
                continue
            self._added[first + origin].append(edge)
            if to < first:
                back = self._reversed(first + origin), price, heading + pi, end_x, end_y, x, y
                self._added[self._reversed(to)].append(back)

    def _reversed(self, node: int) -> int:
        """The node that goes the other way round the same circle."""
        radius = self._nodes[node][2]
        return node + (radius > 0) - (radius < 0)

    def _edges(self, node: int) -> list[GraphEdge]:
        if node >= self._last:
            return self._added[node]
        fixed = self._graph.edges_from(node)
        return fixed + self._added[node] if node in self._added else fixed

    def _rim(self, node: int) -> Rim:
        x, y, radius = self._nodes[node][:3]
        return self._graph.rim(x, y, abs(radius))

    def _swings(
        self, edge: GraphEdge, cost: float, arrivals: list[_Arrival]
    ) -> list[tuple[float, float, GraphEdge]]:
        """Records an arrival at a circle. Returns the cost, turn and edge of each way on from it.

        There are none if an earlier arrival can swing on to the same place for no more.
        """
        node, heading = edge[0], edge[2]
        x, y, radius = self._nodes[node][:3]
        size, way = abs(radius), copysign(1, radius)
        stops, slow, _ = self._graph.rim(x, y, size)
        for earlier, price, most in arrivals:
            turn = (way * (heading - earlier) + _MIN_TURN) % tau - _MIN_TURN
            price += _arc_cost(slow, earlier, turn, radius) if slow else turn * size
            if turn < most and price <= cost + 1e-9:
                return []
        for base_x, base_y, reach in self._rims:
            apart = hypot(base_x - x, base_y - y)
            if apart and abs(apart - size) < reach + TOLERANCE / 4:
                stops += (atan2(base_y - y, base_x - x),)
        most = min([(way * (stop - heading) + pi / 2) % tau for stop in stops], default=tau)
        arrivals.append((heading, cost, most))
        return [
            (
                cost + each[1] + (_arc_cost(slow, heading, turn, radius) if slow else turn * size),
                turn,
                each,
            )
            for each in self._edges(node)
            if (turn := (way * (each[2] - heading) + _MIN_TURN) % tau - _MIN_TURN) < most
        ]

    def _path(self, last: _Visit) -> Path:
        """The path from the start to the goal. The more it turns, the finer its arcs."""
        visits = [last]
        while before := visits[-1][5]:
            visits.append(before)
        turning = sum(visit[4] for visit in visits)
        arc_error = min(PATH_ARC_ERROR, 1.5 * _ARC_EXCESS / max(turning, 1.0))
        points = [self._start]
        for *_, edge, turn, before in visits:
            if not before or not self._nodes[before[3][0]][2]:
                points.append(edge[3:5])
            elif turn > _MIN_TURN:
                points += self._arc(before[3][0], edge[2], turn, arc_error)
        return tuple(points)

    def _arc(self, node: int, heading: float, turn: float, arc_error: float) -> list[Point]:
        """Points just outside the arc that ends on a heading, from its end back to its start."""
        x, y, radius = self._nodes[node][:3]
        reach = abs(radius) + self._collider.radius
        gaps = (dist((x, y), each.centre) - each.radius - reach for each in self._known)
        if self._rim(node).is_tight or any(-TOLERANCE <= gap < 2 * PATH_ARC_ERROR for gap in gaps):
            arc_error = TOLERANCE / 4
        return arc_points((x, y), radius, heading, -turn, arc_error)


def _arc_cost(slow: Sequence[Span], heading: float, turn: float, radius: float) -> float:
    """The cost of a swing from a heading, round a circle with those parts in Difficult ground."""
    first = (heading - pi / 2 if radius > 0 else heading + pi / 2 - turn) % tau
    last, slowed = first + turn, 0.0
    for low, high in slow:
        if low < last and first < high:
            slowed += min(high, last) - max(low, first)
        if low + tau < last:
            slowed += min(high + tau, last) - low - tau
    return (turn + slowed) * abs(radius)
