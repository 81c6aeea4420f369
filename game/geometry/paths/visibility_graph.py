"""The visibility graph of a terrain, for one size of base. Walls do not move, so it is cached.

A node is a circle that the base's centre can swing round, one way or the other, or a point on the
border of Difficult ground. An edge is a tangent that no wall stops, with its cost. Edges are
computed for a few neighbouring nodes at a time, when a search first asks for them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import compress, pairwise
from math import atan2, cos, dist, pi, sin, tau
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.geometry.collision import Collider
from game.geometry.ground import Ground
from game.geometry.intersect import Capsule, Span, crossings, nearest_on_segment
from game.geometry.measure import TOLERANCE, ahead, bearing
from game.geometry.paths.difficult_region import DifficultRegion, border_spacing
from game.geometry.paths.edge_costs import EdgeCosts
from game.geometry.regions import Floats, Indices, Mask, array_of, distances
from game.geometry.shapes import Circle, Point
from game.geometry.terrain_pieces import IMPASSABLE, Box, Footprint, Kinds, Terrain
from game.timeslice import may_pause

Node = tuple[float, float, float, float, float, float, float, float]
"""x, y, a radius that is positive for a clockwise swing, a unit normal, and three cosines.

The cosines are with the normal: the least for a point of contact, the least for an edge that leaves
over easy ground, and the most for one that leaves over Difficult ground.
"""

GraphEdge = tuple[int, float, float, float, float, float, float]
"""The node that it leads to, its cost, its heading, and x and y of its start and of its end."""

_BORDER_SPACING = 0.5
_BATCH = 32
"""How many nodes have their edges worked out together."""
_TILE = 8.0
"""Nodes are numbered by squares of this side, so that those of a batch are neighbours."""
_NEAREST_WALLS = (0, 4, 12, 40)
"""An edge is tried against its origin's nearest walls first, in rounds that end at these ranks."""
_PAIRS = 20_000
"""The most pairs of nodes to work on between pauses."""
_MIXED_GROUND_SLACK = 0.25
"""How much of an edge from a border node to another, or to a circle, may be on other ground."""
_NOISE = 1e-12
"""Keeps rounding from making two segments in line with each other cross."""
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


def circle_nodes(circle: Circle, normal: Point = (0.0, 0.0), least: float = -2.0) -> list[Node]:
    """The clockwise node, and then the anticlockwise one."""
    return [(*circle.centre, way * circle.radius, *normal, least, -2.0, 2.0) for way in (1, -1)]


class VisibilityGraph:
    """The nodes and edges of a terrain without bases. A search adds its own by `edges_between`."""

    def __init__(self, collider: Collider) -> None:
        ground = collider.ground
        walls = ground.footprints(ground.box, IMPASSABLE)
        slow = tuple(each.piece.shape for each in ground.footprints(ground.box, collider.slowed_by))
        self._collider, self._edge_costs = collider, EdgeCosts(collider, (), slow)
        walled = EdgeCosts(collider, walls, slow)
        self.difficult = self._edge_costs.difficult
        capsules = ((*a, *b, r) for each in walls for a, b, r in each.capsules)
        self._walls = array_of(capsules, 5).T.copy()
        """A column for each capsule: x and y of one end and of the other, and its radius."""
        ax, ay, bx, by, widths = self._walls
        halves = np.hypot(bx - ax, by - ay) / 2 + widths
        self._bounds = np.column_stack(((ax + bx) / 2, (ay + by) / 2, halves))
        """A circle round each capsule."""
        may_pause()
        points = _border_nodes(self.difficult)
        points += [point_node((x, y)) for x, y, *_ in walled.border_contacts().tolist()]
        is_open = walled.is_open(array_of(points, 8)[:, :2])
        nodes = [*_corner_nodes(walls, collider.radius), *compress(points, is_open)]
        self.nodes = sorted(nodes, key=lambda node: (node[0] // _TILE, node[1] // _TILE))
        self.rows = array_of(self.nodes, 8)
        self.rim = lru_cache(maxsize=len(nodes) + 256)(self._rim)
        self._edges: dict[int, list[GraphEdge]] = {}

    @staticmethod
    def of(collider: Collider, box: Box | None = None) -> "VisibilityGraph":
        """The graph for a collider's terrain and size of base: all of it, or enough for a box."""
        return cached_graph(_terrain_in(collider.ground, box, collider.slowed_by), collider.radius)

    def edges_from(self, node: int) -> list[GraphEdge]:
        if node not in self._edges:
            first = node - node % _BATCH
            found: list[list[GraphEdge]] = [[] for _ in self.nodes[first : first + _BATCH]]
            for origin, edge in self.edges_between(self.rows[first : first + _BATCH], self.rows):
                found[origin].append(edge)
            self._edges.update(enumerate(found, first))
        return self._edges[node]

    def border_nodes_near(self, points: Iterable[Point]) -> list[Node]:
        """Extra border nodes for those of some points that are in Difficult ground.

        The graph's own are too far apart for a point that is only just inside.
        """
        difficult = self.difficult
        if not (inside := [point for point in points if difficult.covers(point)]):
            return []
        inches = np.min([difficult.inches_to(point) for point in inside], axis=0)
        ranks = difficult.ranks
        are_needed = (border_spacing(inches) <= ranks) & (ranks < _BORDER_SPACING)
        nearest = [point_node(difficult.nearest_on_border(point)) for point in inside]
        return nearest + _as_nodes(difficult.border_points[are_needed])

    def edges_between(
        self, origins: Floats, targets: Floats, start_offsets: Floats | None = None
    ) -> Iterator[tuple[int, GraphEdge]]:
        """Each origin's row number and an edge from it, which starts its offset along its line."""
        size = max(1, _PAIRS // max(1, len(targets)))
        if start_offsets is None:
            start_offsets = np.zeros(len(origins))
        for first in range(0, len(origins), size):
            may_pause()
            some = slice(first, first + size)
            tails, heads, columns = self._costed_edges(origins[some], targets, start_offsets[some])
            edges = zip(heads.tolist(), *columns.tolist(), strict=True)
            yield from zip((tails + first).tolist(), edges, strict=True)

    def _costed_edges(
        self, origins: Floats, targets: Floats, start_offsets: Floats
    ) -> tuple[Indices, Indices, Floats]:
        """The origin and the target of each edge, and the rest of its fields as a column."""
        tails, heads, lines = _tangents(origins, targets, start_offsets)
        kept = self._miss_nearest_walls(origins, tails, lines)
        kept = kept[self._are_clear(lines[:, kept])]
        tails, heads, lines = tails[kept], heads[kept], lines[:, kept]

        x, y, inches = lines[4:]
        costs, real = inches.copy(), inches > 1e-9
        if len(self.difficult.sides):
            starts, ends = lines[:2, real].T, lines[2:4, real].T
            costs[real] = self._edge_costs.costs(starts, ends, self.difficult.holds(ends))
        is_mixed = np.minimum(costs - inches, 2 * inches - costs) > _MIXED_GROUND_SLACK
        on_border = np.array((origins[tails, 7], targets[heads, 7])) < 2
        are_circles = np.array((origins[tails, 2], targets[heads, 2])) != 0
        is_redundant = is_mixed & on_border.any(axis=0) & (on_border | are_circles).all(axis=0)
        (kept,) = (~is_redundant).nonzero()
        return tails[kept], heads[kept], np.vstack((costs, np.arctan2(y, x), lines[:4]))[:, kept]

    def _miss_nearest_walls(self, origins: Floats, tails: Indices, lines: Floats) -> Indices:
        """The lines that cross none of their origin's nearest walls. In a maze, few are left."""
        nearest = (distances(origins, self._bounds) - self._bounds[:, 2]).argsort(axis=1).T
        kept = np.arange(len(tails))
        for low, high in pairwise(_NEAREST_WALLS):
            walls = self._walls[:4, nearest[low:high]].take(tails[kept], axis=2)
            kept = kept[~_cross(walls, lines[:4].take(kept, axis=1)).any(axis=0)]
        return kept

    def _are_clear(self, lines: Floats) -> Mask:
        """The lines along which the base stays on the table, and clear of every wall."""
        terrain, core = self._collider.ground.terrain, self._collider.core_radius
        furthest = np.array([[terrain.width], [terrain.height]] * 2) - core
        are_clear: Mask = ((lines[:4] >= core) & (lines[:4] <= furthest)).all(axis=0)
        size = max(1, 3 * _PAIRS // max(1, len(self._bounds)))
        for first in range(0, len(are_clear), size):
            may_pause()
            wall, line = _may_be_near(self._bounds, lines[:, first : first + size], core).nonzero()
            line += first
            walls, segments = self._walls.take(wall, axis=1), lines[:4].take(line, axis=1)
            are_clear[line[_cross(walls[:4], segments)]] = False
            (left,) = are_clear[line].nonzero()
            walls, segments = walls.take(left, axis=1), segments.take(left, axis=1)
            are_clear[line[left[_apart(walls[:4], segments) < walls[4] + core]]] = False
        return are_clear

    def _rim(self, x: float, y: float, radius: float) -> Rim:
        collider, centre = self._collider, (x, y)
        circle, stops, is_tight = Circle(centre, radius), [], False
        for angle, gap in self._gaps(circle):
            if gap < -0.75 * TOLERANCE:
                stops.append(angle)
            else:
                is_tight |= gap < _TIGHT
        slow: list[Span] = []
        if collider.slowed_by and collider.ground.is_near(centre, radius, collider.slowed_by):
            difficult = self.difficult
            angles = sorted(bearing(centre, each) % tau for each in difficult.crossings(circle))
            parts = pairwise((0.0, *angles, tau))
            slow = [arc for arc in parts if difficult.covers(ahead(centre, sum(arc) / 2, radius))]
            # The legs that stand for an arc must not stray into ground that the arc only grazes.
            inner, outer = (Circle(centre, radius + way * _TIGHT) for way in (-1, 1))
            is_tight |= len(difficult.crossings(inner)) != len(difficult.crossings(outer))
        return Rim(tuple(stops), tuple(slow), is_tight)

    def _gaps(self, circle: Circle) -> Iterator[tuple[float, float]]:
        """The angles at which a base on a rim is nearest to each wall or edge, with its gap."""
        collider, centre = self._collider, circle.centre
        (x, y), (left, top, right, bottom) = centre, collider.bounds
        for quarter, inches in enumerate((right - x, bottom - y, x - left, y - top)):
            yield quarter * pi / 2, inches - circle.radius
        reach = circle.radius + collider.radius + _TIGHT
        for _, capsule in collider.ground.walls(centre, centre, reach):
            for point in _nearest_points(capsule, circle):
                angle = bearing(centre, point)
                yield angle, capsule.distance(ahead(centre, angle, circle.radius)) - collider.radius


@lru_cache(maxsize=16)
def cached_graph(terrain: Terrain, radius: float) -> VisibilityGraph:
    return VisibilityGraph(Collider(Ground(terrain), radius))


@lru_cache(maxsize=8)
def _terrain_in(ground: Ground, box: Box | None, slowed_by: Kinds) -> Terrain:
    """The pieces and Areas about a box that stop or slow a base, as a terrain of their own."""
    found = ground.footprints(box or ground.box, IMPASSABLE + slowed_by)
    pieces = (each.piece if slowed_by else replace(each.piece, kinds=IMPASSABLE) for each in found)
    return Terrain(ground.terrain.width, ground.terrain.height, tuple(pieces))


def _nearest_points(capsule: Capsule, circle: Circle) -> set[Point]:
    """Points of a capsule's segment, in the directions where a rim may come nearest to it."""
    points = {capsule.a, capsule.b, nearest_on_segment(circle.centre, capsule.a, capsule.b)}
    if capsule.a != capsule.b:
        points.update(crossings(circle, (capsule.a, capsule.b)))
    return {point for point in points if dist(point, circle.centre) > 1e-9}


def _border_nodes(difficult: DifficultRegion) -> list[Node]:
    """Every corner of the border, and points along each side that is longer than their spacing."""
    is_spaced = difficult.ranks >= _BORDER_SPACING
    rows, is_corner = difficult.border_points[is_spaced], np.isinf(difficult.ranks[is_spaced])
    spans = np.hypot(*(np.roll(rows[:, :2], 1, axis=0) - np.roll(rows[:, :2], -1, axis=0)).T)
    return _as_nodes(rows[is_corner | (spans > 0.9 * _BORDER_SPACING)])


def _as_nodes(border_points: Floats) -> list[Node]:
    rows = border_points.tolist()
    return [(x, y, 0.0, nx, ny, -2.0, easy, slow) for x, y, nx, ny, _, easy, slow in rows]


def _corner_nodes(walls: Iterable[Footprint], radius: float) -> list[Node]:
    """The nodes both ways round each convex corner, counting all the walls that meet there."""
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
    origins: Floats, targets: Floats, start_offsets: Floats
) -> tuple[Indices, Indices, Floats]:
    """The origin, the target and the line of each tangent that a cheapest path could take.

    A line is a column: x and y of its start, of its end and of its direction, and its length.
    """
    a, b = origins.T[:, :, None], targets.T[:, None, :]
    x, y, offset = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    apart, least = np.sqrt(x * x + y * y), np.abs(offset)
    inches = np.sqrt(np.maximum(apart * apart - offset * offset, 0))
    scale = np.maximum(apart * np.maximum(apart, least), 1e-18)
    x, y = (x * inches + y * offset) / scale, (y * inches - x * offset) / scale
    exists = (apart > 1e-9) & (least <= apart + TOLERANCE + 1e-9)
    exists &= inches >= start_offsets[:, None]
    exists &= np.sign(a[2]) * (y * a[3] - x * a[4]) >= a[5]
    exists &= np.sign(b[2]) * (y * b[3] - x * b[4]) >= b[5]
    easy, slow = _obeys_snell(a, x, y, inches)
    easy_back, slow_back = _obeys_snell(b, -x, -y, inches)
    exists &= (easy & easy_back) | (slow & slow_back)

    tails, heads = exists.nonzero()
    x, y, inches, skipped = x[exists], y[exists], inches[exists], start_offsets[tails]
    (ax, ay, ar), (bx, by, br) = origins[tails, :3].T, targets[heads, :3].T
    start = ax + ar * y + skipped * x, ay - ar * x + skipped * y
    return tails, heads, np.array((*start, bx + br * y, by - br * x, x, y, inches - skipped))


def _cross(walls: Floats, lines: Floats) -> Mask:
    """Which pairs of segments cross. Each has x and y of one end, then of the other, on axis 0."""
    (ax, ay, bx, by), (x, y, to_x, to_y) = walls, lines
    run, rise, along_x, along_y = to_x - x, to_y - y, bx - ax, by - ay
    ax, ay = ax - x, ay - y
    skew = run * along_y - rise * along_x
    across, before = run * ay - rise * ax, along_y * ax - along_x * ay
    crosses: Mask = (across * (across + skew) < -_NOISE) & (before * (before - skew) < -_NOISE)
    return crosses


def _apart(ones: Floats, others: Floats) -> Floats:
    """The distance between each pair of segments, written as for `_cross`, that do not cross."""
    x, y = np.array((ones[:2], ones[2:], others[:2], others[2:])).swapaxes(0, 1)
    ax, ay, bx, by = np.array((others, others, ones, ones)).swapaxes(0, 1)
    x, y, run, rise = x - ax, y - ay, bx - ax, by - ay
    share = ((x * run + y * rise) / np.maximum(run * run + rise * rise, 1e-18)).clip(0, 1)
    inches: Floats = np.sqrt(((x - run * share) ** 2 + (y - rise * share) ** 2).min(axis=0))
    return inches


def _may_be_near(circles: Floats, lines: Floats, radius: float) -> Mask:
    """Whether each circle may be within `radius` of each line: False only if it is not."""
    x, y, _, _, ux, uy, inches = lines
    along = circles[:, :2] @ lines[4:6] - (ux * x + uy * y + inches / 2)
    across = circles[:, :2] @ np.array((-uy, ux)) - (ux * y - uy * x)
    are_near: Mask = np.maximum(abs(across), abs(along) - inches / 2) < circles[:, 2:] + radius
    return are_near


def _obeys_snell(nodes: Floats, x: Floats, y: Floats, inches: Floats) -> tuple[Mask, Mask]:
    """Where a line may leave a node over easy ground, and where over Difficult ground.

    Short lines get more tolerance, as border nodes only stand near the true crossings.
    """
    cosine = x * nodes[3] + y * nodes[4]
    return (nodes[6] - cosine) * inches <= 0.02, (cosine - nodes[7] - 0.02) * inches <= 0.3
