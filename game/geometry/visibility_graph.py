"""The visibility graph of a terrain, for one size of base. Walls do not move, so it is cached.

A node is a circle that the base's centre can swing round, one way or the other, or a point on the
border of Difficult ground. An edge is a tangent that no wall stops, with its price. Edges are
worked out for a few neighbouring nodes at a time, when a search first asks for them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, cos, dist, pi, sin, tau
from typing import NamedTuple

import numpy as np

from game.geometry.chart import Chart, distances_to_strokes
from game.geometry.curves import Span, Stroke, crossings, foot
from game.geometry.footprints import Footprint
from game.geometry.ground import Ground
from game.geometry.measure import TOLERANCE, ahead, bearing
from game.geometry.pauses import may_pause
from game.geometry.regions import Floats, Mask, Places, table_of
from game.geometry.room import Room
from game.geometry.shapes import Circle, Point
from game.geometry.terrain import IMPASSABLE, Piece, Terrain

Node = tuple[float, float, float, float, float, float, float, float]
"""x, y, a radius that is positive for a clockwise swing, a unit normal, and three cosines.

The cosines are with the normal: the least for a point of contact, the least for an edge that leaves
over easy ground, and the most for one that leaves over Difficult ground.
"""

Edge = tuple[int, float, float, float, float, float, float]
"""The node that it leads to, its price, its heading, and x and y of its start and of its end."""

_GATE_SPACING = 0.5
_BATCH = 32
"""How many nodes have their edges worked out together."""
_TILE = 8.0
"""Nodes are numbered by squares of this side, so that those of a batch are neighbours."""
_NEAREST_WALLS = (0, 4, 12, 32)
"""An edge is tried against its origin's nearest walls first, in rounds that end at these ranks."""
_PAIRS = 20_000
"""The most pairs of nodes to work on between pauses."""
_PURE = 0.25
"""An edge from a gate keeps to one kind of ground, but for so many inches."""
_TIGHT = 0.01
"""A gap with less room to spare than this needs finely drawn arcs."""


class Rim(NamedTuple):
    """What a base meets as it swings round a circle. Angles are bearings from the centre."""

    stops: tuple[float, ...]
    """An angle in each part of the rim where the base cannot be."""
    slow: tuple[Span, ...]
    """The parts in Difficult ground, between 0 and a full turn."""
    is_tight: bool


def point_node(point: Point) -> Node:
    return *point, 0.0, 0.0, 0.0, -2.0, -2.0, 2.0


def gate_nodes(gates: Floats) -> list[Node]:
    """From rows of `waypoints.gates_at`."""
    return [(x, y, 0.0, nx, ny, -2.0, easy, slow) for x, y, nx, ny, _, easy, slow in gates.tolist()]


def circle_nodes(circle: Circle, normal: Point = (0.0, 0.0), least: float = -2.0) -> list[Node]:
    """The clockwise node, and then the anticlockwise one."""
    return [(*circle.centre, way * circle.radius, *normal, least, -2.0, 2.0) for way in (1, -1)]


class VisibilityGraph:
    """Bases are not in it: a search adds nodes of its own, and asks for their `edges_between`."""

    def __init__(self, room: Room) -> None:
        ground = room.ground
        table = 0.0, 0.0, ground.terrain.width, ground.terrain.height
        walls = ground.footprints(table, IMPASSABLE)
        slow = tuple(each.piece.shape for each in ground.footprints(table, room.slowed_by))
        self._room, self._chart = room, Chart(room, walls, slow)
        self.mire = self._chart.mire
        self._walls = table_of(((*a, *b, r) for each in walls for a, b, r in each.strokes), 5)
        may_pause()
        points = gate_nodes(self.mire.gates[self.mire.ranks >= _GATE_SPACING])
        points += [point_node((x, y)) for x, y, *_ in self._chart.nooks().tolist()]
        nodes = [*_corner_nodes(walls, room.radius), *self.open_among(points)]
        self.nodes = sorted(nodes, key=lambda node: (node[0] // _TILE, node[1] // _TILE))
        self.rows = table_of(self.nodes, 8)
        self.rim = lru_cache(maxsize=len(nodes) + 256)(self._rim)
        self._edges: dict[int, list[Edge]] = {}

    @staticmethod
    def of(room: Room) -> "VisibilityGraph":
        """The graph for a room's walls, Difficult ground and size of base."""
        kinds = {*IMPASSABLE, *room.slowed_by}
        areas = tuple(area for area in room.ground.areas if kinds.intersection(area.kinds))
        return _graph(room.ground.terrain, areas, room.radius, bool(room.slowed_by))

    def edges_from(self, node: int) -> list[Edge]:
        if node not in self._edges:
            first = node - node % _BATCH
            found: list[list[Edge]] = [[] for _ in self.nodes[first : first + _BATCH]]
            for origin, edge in self.edges_between(self.rows[first : first + _BATCH], self.rows):
                found[origin].append(edge)
            self._edges.update(enumerate(found, first))
        return self._edges[node]

    def open_among(self, points: list[Node]) -> list[Node]:
        """Those where the base is on the table and clear of the walls."""
        is_open = self._chart.is_open(table_of(points, 8)[:, :2])
        return [point for point, kept in zip(points, is_open, strict=True) if kept]

    def edges_between(
        self, origins: Floats, targets: Floats, head_starts: Floats | None = None
    ) -> Iterator[tuple[int, Edge]]:
        """Each edge, after its origin's row. It begins its origin's head start along its line."""
        size = max(1, _PAIRS // max(1, len(targets)))
        if head_starts is None:
            head_starts = np.zeros(len(origins))
        for first in range(0, len(origins), size):
            may_pause()
            some = slice(first, first + size)
            tails, heads, columns = self._priced(origins[some], targets, head_starts[some])
            edges = zip(heads.tolist(), *columns.tolist(), strict=True)
            yield from zip((tails + first).tolist(), edges, strict=True)

    def _priced(
        self, origins: Floats, targets: Floats, head_starts: Floats
    ) -> tuple[Places, Places, Floats]:
        """The origin and the target of each edge, and the rest of its fields as a column."""
        tails, heads, lines = _tangents(origins, targets, head_starts)
        kept = self._unscreened(origins, tails, lines)
        tails, heads, lines = tails[kept], heads[kept], lines[:, kept]
        starts, ends, (x, y, inches) = lines[:2].T, lines[2:4].T, lines[4:]
        prices, real = np.zeros(len(kept)), inches > 1e-9
        prices[real] = self._chart.prices(starts[real], ends[real], self.mire.holds(ends[real]))
        is_mixed = np.minimum(prices - inches, 2 * inches - prices) > _PURE
        has_gate = (origins[tails, 7] < 2) | (targets[heads, 7] < 2)
        (kept,) = (np.isfinite(prices) & ~(is_mixed & has_gate)).nonzero()
        is_open = self._chart.is_open(np.vstack((starts[kept], ends[kept])))
        kept = kept[is_open.reshape(2, -1).all(axis=0)]
        columns = np.vstack((prices, np.arctan2(y, x), lines[:4]))
        return tails[kept], heads[kept], columns[:, kept]

    def _unscreened(self, origins: Floats, tails: Places, lines: Floats) -> Places:
        """The lines that cross none of their origin's nearest walls. In a maze, few are left."""
        nearest = distances_to_strokes(origins, self._walls).argsort(axis=1)
        kept = np.arange(len(tails))
        for low, high in pairwise(_NEAREST_WALLS):
            ax, ay, bx, by = self._walls.T[:4, nearest[:, low:high].T].take(tails[kept], axis=2)
            x, y, to_x, to_y = lines[:4].take(kept, axis=1)
            run, rise, along_x, along_y = to_x - x, to_y - y, bx - ax, by - ay
            ax -= x
            ay -= y
            skew, across = run * along_y - rise * along_x, run * ay - rise * ax
            before = along_y * ax - along_x * ay
            crosses = (across * (across + skew) < 0) & (before * (before - skew) < 0)
            kept = kept[~crosses.any(axis=0)]
        return kept

    def _rim(self, x: float, y: float, radius: float) -> Rim:
        room, centre = self._room, (x, y)
        circle, stops, is_tight = Circle(centre, radius), [], False
        for angle, gap in self._gaps(circle):
            if gap < -0.75 * TOLERANCE:
                stops.append(angle)
            else:
                is_tight |= gap < _TIGHT
        slow: list[Span] = []
        if room.slowed_by and room.ground.is_near(centre, radius, room.slowed_by):
            angles = sorted(bearing(centre, each) % tau for each in self.mire.crossings(circle))
            parts = pairwise((0.0, *angles, tau))
            slow = [
                (a, b) for a, b in parts if self.mire.covers(ahead(centre, (a + b) / 2, radius))
            ]
        return Rim(tuple(stops), tuple(slow), is_tight)

    def _gaps(self, circle: Circle) -> Iterator[tuple[float, float]]:
        """The angles at which a base on a rim is nearest to each wall or edge, with its gap."""
        room, centre = self._room, circle.centre
        (x, y), (left, top, right, bottom) = centre, room.bounds
        for quarter, inches in enumerate((right - x, bottom - y, x - left, y - top)):
            yield quarter * pi / 2, inches - circle.radius
        for _, stroke in room.ground.walls(centre, centre, circle.radius + room.radius + _TIGHT):
            for point in _nearest_points(stroke, circle):
                angle = bearing(centre, point)
                yield angle, stroke.distance(ahead(centre, angle, circle.radius)) - room.radius


@lru_cache(maxsize=12)
def _graph(
    terrain: Terrain, areas: tuple[Piece, ...], radius: float, wades: bool
) -> VisibilityGraph:
    return VisibilityGraph(Room(Ground(terrain, areas), radius, wades=wades))


def _nearest_points(stroke: Stroke, circle: Circle) -> set[Point]:
    """Points of a stroke's segment, in the directions where a rim may come nearest to it."""
    points = {stroke.a, stroke.b, foot(circle.centre, stroke.a, stroke.b)}
    if stroke.a != stroke.b:
        points.update(crossings(circle, (stroke.a, stroke.b)))
    return {point for point in points if dist(point, circle.centre) > 1e-9}


def _corner_nodes(walls: Iterable[Footprint], radius: float) -> list[Node]:
    """Both ways round each corner that juts out, when all the walls that meet there are counted."""
    sides: dict[Circle, list[Point]] = {}
    for corner in (corner for wall in walls for corner in wall.corners):
        sides.setdefault(Circle(corner.centre, corner.radius + radius), []).extend(corner.sides)
    nodes = []
    for circle, units in sides.items():
        if not units:
            nodes += circle_nodes(circle)
            continue
        width, middle = _widest_angle(units)
        if width > pi + 1e-9:
            nodes += circle_nodes(circle, (cos(middle), sin(middle)), cos((width - pi) / 2 + 0.05))
    return nodes


def _widest_angle(units: Sequence[Point]) -> tuple[float, float]:
    """The size and the middle of the widest angle between neighbours among some directions."""
    angles = sorted(atan2(y, x) for x, y in units)
    return max((b - a, (a + b) / 2) for a, b in pairwise((*angles, angles[0] + tau)))


def _tangents(
    origins: Floats, targets: Floats, head_starts: Floats
) -> tuple[Places, Places, Floats]:
    """The origin, the target and the line of each tangent that a cheapest path could take.

    A line is a column: x and y of its start, of its end and of its direction, and its length.
    """
    a, b = origins.T[:, :, None], targets.T[:, None, :]
    x, y, offset = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    apart, least = np.sqrt(x * x + y * y), np.abs(offset)
    inches = np.sqrt(np.maximum(apart * apart - offset * offset, 0))
    scale = np.maximum(apart * np.maximum(apart, least), 1e-18)
    x, y = (x * inches + y * offset) / scale, (y * inches - x * offset) / scale
    exists = (apart > 1e-9) & (least <= apart + TOLERANCE + 1e-9) & (inches >= head_starts[:, None])
    exists &= np.sign(a[2]) * (y * a[3] - x * a[4]) >= a[5]
    exists &= np.sign(b[2]) * (y * b[3] - x * b[4]) >= b[5]
    easy, slow = _obeys_snell(a, x, y, inches)
    easy_back, slow_back = _obeys_snell(b, -x, -y, inches)
    exists &= (easy & easy_back) | (slow & slow_back)

    tails, heads = exists.nonzero()
    x, y, inches, skipped = x[exists], y[exists], inches[exists], head_starts[tails]
    (ax, ay, ar), (bx, by, br) = origins[tails, :3].T, targets[heads, :3].T
    start = ax + ar * y + skipped * x, ay - ar * x + skipped * y
    return tails, heads, np.array((*start, bx + br * y, by - br * x, x, y, inches - skipped))


def _obeys_snell(nodes: Floats, x: Floats, y: Floats, inches: Floats) -> tuple[Mask, Mask]:
    """Where a line may leave a node over easy ground, and where over Difficult ground.

    Short lines are given more licence, as gates only stand near the true crossings.
    """
    cosine = x * nodes[3] + y * nodes[4]
    return (nodes[6] - cosine) * inches <= 0.02, (cosine - nodes[7] - 0.02) * inches <= 0.3
