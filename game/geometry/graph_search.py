"""The cheapest path among many walls: A* over the terrain's visibility graph.

A search adds nodes for the two ends of the move. It starts out ignoring most bases, and runs again
with nodes for those that its path ran into. It works back from the goal, so one that is hemmed in
is found to be so at once.
"""

from collections import defaultdict
from collections.abc import Sequence
from heapq import heapify, heappop, heappush
from math import ceil, copysign, cos, dist, hypot, pi, sin, sqrt, tau
from typing import NamedTuple

import numpy as np

from game.geometry.chart import distances_to_strokes
from game.geometry.curves import Span, circles_along
from game.geometry.detours import ROUGH, Goal
from game.geometry.measure import TOLERANCE, bearing
from game.geometry.pauses import may_pause
from game.geometry.refraction import refracted
from game.geometry.regions import table_of
from game.geometry.room import Room
from game.geometry.shapes import Circle, Path, Point
from game.geometry.visibility_graph import (
    Edge,
    Node,
    Rim,
    VisibilityGraph,
    circle_nodes,
    point_node,
)

_NEARBY = 1.0
"""Bases within so many inches of a path that failed are likely to be in the way of the next."""
_TOUCH = 0.01
"""Bases this near a place where the move may end are known from the first."""
_BULGE = 0.004
"""The most that the legs which stand for an arc stray outside it."""
_ARC_EXCESS = 0.025
"""The most that those legs add to a whole path, in inches."""


class _Visit(NamedTuple):
    """A way to a node. It swings through `turn` radians round the last one, and takes an edge."""

    edge: Edge
    turn: float
    before: "_Visit | None"


_Entry = tuple[float, int, float, Edge, float, _Visit | None]
"""The least price of a whole path, a tie-breaker, the price so far, and the fields of a visit."""


def cheapest(room: Room, start: Point, goal: Goal, budget: float) -> Path | None:
    """The cheapest legal path to a goal, or perhaps None if that is over the budget."""
    search = _Search(room, start, goal, budget + ROUGH)
    while path := search.run():
        if not search.learn_from(path):
            return refracted(room, path, goal.region) if room.slowed_by else path
    return None


class _Search:
    """Its own nodes are numbered on from the graph's, and the first of them is the start."""

    def __init__(self, room: Room, start: Point, goal: Goal, limit: float) -> None:
        self._room, self._start, self._limit = room, start, limit
        self._graph = graph = VisibilityGraph.of(room)
        self._nodes, self._rows = list(graph.nodes), graph.rows
        self._last = len(self._nodes)
        self._added: defaultdict[int, list[Edge]] = defaultdict(list)
        self._first_edges: list[Edge] = []
        self._known: list[Circle] = []
        self._unknown = list(dict.fromkeys(room.obstacles))

        region, spots = goal.region, list(goal.spots)
        if region.radius:
            spots += filter(room.fits, graph.mire.crossings(region))
        ends = [Circle(spot, 0.0) for spot in spots] + [region] * bool(region.radius)
        self._ends = table_of((point_node(end.centre) for end in ends), 8)
        self._head_starts = np.array([end.radius for end in ends])
        touched = [
            each
            for each in self._unknown
            if each.centre != region.centre or each.radius + room.radius > region.radius + TOLERANCE
            if any(dist(spot, each.centre) < each.radius + room.radius + _TOUCH for spot in spots)
        ]
        self._add([point_node(start), *self._learn(touched)], first_target=0)

    def learn_from(self, path: Path) -> bool:
        """Adds the bases that are near a path, if it runs into any. Returns whether it does."""
        if not self._unknown:
            return False
        bases = table_of(((*each.centre, each.radius) for each in self._unknown), 3)
        points = np.array(path)
        legs = np.column_stack((points[:-1], points[1:], np.zeros(len(path) - 1)))
        gaps = distances_to_strokes(bases, legs).min(axis=1) - bases[:, 2] - self._room.core
        if gaps.min() >= 0:
            return False
        near = [each for each, gap in zip(self._unknown, gaps, strict=True) if gap < _NEARBY]
        self._add(self._learn(near), first_target=len(self._nodes))
        return True

    def run(self) -> Path | None:
        """The cheapest path that runs into none of the bases it knows."""
        nodes, known, core = self._nodes, self._known, self._room.core
        (to_x, to_y), limit = self._start, self._limit
        queue: list[_Entry] = [
            (edge[1] + hypot(edge[5] - to_x, edge[6] - to_y), at, edge[1], edge, 0.0, None)
            for at, edge in enumerate(self._first_edges)
        ]
        heapify(queue)
        tickets, settled = len(queue), set[int]()
        arrivals: defaultdict[int, list[tuple[float, float, float]]] = defaultdict(list)
        while queue:
            least, _, cost, edge, turn, before = heappop(queue)
            node = edge[0]
            if least >= limit:
                break
            if node in settled or self._is_dominated(edge, cost, arrivals[node]):
                continue
            if known and circles_along(known, edge[3:5], edge[5:7], core):
                continue
            may_pause()
            visit = _Visit(edge, turn, before)
            if node == self._last:
                return self._path(visit)
            if nodes[node][2]:
                offers = self._swings(edge, cost, arrivals[node])
            else:
                settled.add(node)
                offers = [(cost, 0.0, onward) for onward in self._edges(node)]
            for price, turn, onward in offers:
                if onward[0] not in settled:
                    price += onward[1]
                    tickets += 1
                    # Rounded, so that of two mirrored ways the first found is taken.
                    least = price + hypot(onward[5] - to_x, onward[6] - to_y) + 1e6 - 1e6
                    heappush(queue, (least, tickets, price, onward, turn, visit))
        return None

    def _learn(self, bases: list[Circle]) -> list[Node]:
        """The nodes that some bases call for: round each, and where it meets Difficult ground."""
        self._known += bases
        self._unknown = [each for each in self._unknown if each not in bases]
        radius, mire = self._room.radius, self._graph.mire
        rims = (Circle(each.centre, each.radius + radius) for each in bases)
        nooks = [point_node(nook) for each in bases for nook in mire.nooks(each, radius)]
        return [node for rim in rims for node in circle_nodes(rim)] + nooks

    def _add(self, new: list[Node], first_target: int) -> None:
        """Joins new nodes to all others, and the ends of the move to those from `first_target`."""
        graph, nodes, first = self._graph, self._nodes, len(self._nodes)
        rows = table_of(new, 8)
        nodes += new
        self._rows = np.vstack((self._rows, rows))
        origins = np.vstack((rows, self._ends))
        head_starts = np.append(np.zeros(len(new)), self._head_starts)
        for origin, edge in graph.edges_between(origins, self._rows, head_starts):
            to, price, heading, x, y, end_x, end_y = edge
            if origin >= len(new):
                if to >= first_target and not self._room.friend_at((x, y)):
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

    def _edges(self, node: int) -> list[Edge]:
        if node >= self._last:
            return self._added[node]
        fixed = self._graph.edges_from(node)
        return fixed + self._added[node] if node in self._added else fixed

    def _rim(self, node: int) -> Rim:
        x, y, radius = self._nodes[node][:3]
        return self._graph.rim(x, y, abs(radius))

    def _is_dominated(
        self, edge: Edge, cost: float, arrivals: list[tuple[float, float, float]]
    ) -> bool:
        """Whether an earlier way to a circle can swing on to the end of an edge for no more."""
        for heading, earlier, most in arrivals:
            radius = self._nodes[edge[0]][2]
            turn = _turn(heading, edge[2], radius)
            if turn < most and earlier + turn * abs(radius) <= cost + 1e-9:
                slow = self._rim(edge[0]).slow
                if not slow or earlier + _arc_price(slow, heading, turn, radius) <= cost + 1e-9:
                    return True
        return False

    def _swings(
        self, edge: Edge, cost: float, arrivals: list[tuple[float, float, float]]
    ) -> list[tuple[float, float, Edge]]:
        """Records an arrival at a circle. Gives each edge it can swing to, after price and turn."""
        node, heading = edge[0], edge[2]
        x, y, radius = self._nodes[node][:3]
        size = abs(radius)
        stops, slow, _ = self._graph.rim(x, y, size)
        for base in self._known:
            apart, reach = dist((x, y), base.centre), base.radius + self._room.radius
            if apart and abs(apart - size) < reach - 0.75 * TOLERANCE:
                stops += (bearing((x, y), base.centre),)
        contact = heading - copysign(pi / 2, radius)
        most = min([_turn(contact, stop, radius) for stop in stops], default=tau)
        arrivals.append((heading, cost, most))
        return [
            (cost + (_arc_price(slow, heading, turn, radius) if slow else turn * size), turn, each)
            for each in self._edges(node)
            if (turn := _turn(heading, each[2], radius)) < most
        ]

    def _path(self, last: _Visit) -> Path:
        """From the start to the goal. The more it turns, the more finely its arcs are drawn."""
        visits = [last]
        while visits[-1].before:
            visits.append(visits[-1].before)
        turning = sum(visit.turn for visit in visits)
        bulge = min(_BULGE, 1.5 * _ARC_EXCESS / max(turning, 1.0))
        points = [self._start]
        for edge, turn, before in visits:
            if before and turn:
                points += self._arc(before.edge[0], edge[2], turn, bulge)
            elif not before or not self._nodes[before.edge[0]][2]:
                points.append(edge[3:5])
        return tuple(points)

    def _arc(self, node: int, heading: float, turn: float, bulge: float) -> list[Point]:
        """Points just outside the arc that ends on a heading, from its end back to its start."""
        x, y, radius = self._nodes[node][:3]
        reach = abs(radius) + self._room.radius
        gaps = (dist((x, y), each.centre) - each.radius - reach for each in self._known)
        if self._rim(node).is_tight or any(-TOLERANCE <= gap < 2 * _BULGE for gap in gaps):
            bulge = TOLERANCE / 4
        steps = ceil(turn / sqrt(8 * bulge / abs(radius)))
        step = copysign(turn / steps, radius)
        radius /= cos(step / 2)
        headings = [heading - step * (at + 0.5) for at in range(steps)]
        return [(x + radius * sin(each), y - radius * cos(each)) for each in headings]


def _turn(before: float, after: float, way: float) -> float:
    """The radians from one angle to another: clockwise, if `way` is positive."""
    turn = (after - before if way > 0 else before - after) % tau
    return turn if turn < tau - 1e-6 else 0.0


def _arc_price(slow: Sequence[Span], heading: float, turn: float, radius: float) -> float:
    """The price of a swing from a heading, round a circle with those parts in Difficult ground."""
    first = (heading - pi / 2 if radius > 0 else heading + pi / 2 - turn) % tau
    waded = sum(
        max(0.0, min(high + lap, first + turn) - max(low + lap, first))
        for low, high in slow
        for lap in (0.0, tau)
    )
    return (turn + waded) * abs(radius)
