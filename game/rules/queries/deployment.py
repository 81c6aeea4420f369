"""Deployment zones and Exits: where a crew may enter the table and leave it (H7, T9)."""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot, pi

from game import geometry
from game.geometry import Circle, Edge, Kind, Point, Polygon, Terrain
from game.geometry.connectivity import STANDARD_RADIUS, main_region, open_edges, region_at
from game.geometry.measure import between
from game.geometry.terrain_pieces import Box
from game.model.model_state import Model
from game.model.table_state import DeploymentZone, Table
from game.model.terms import CrewId
from game.rules.engine.hooks import table_rules
from game.rules.movement.placement import CUT_OFF, Array, gaps, main_spots
from game.rules.queries.paths import placer, spot_objection

EXIT_REACH = 1.0
_SHALLOWEST_ZONE = 2
_CORNER_SHARE = 0.2
"""The share of an edge, at each end, that is no crew's own room, since another edge's is near."""
_SPOTS_FOR_A_CREW = 36
"""Half-inch spots in the shallowest zone: a stretch of about 6"."""


def exits(terrain: Terrain) -> list[tuple[Point, Point]]:
    """Returns the Exits as straight stretches. A map that marks none has all four edges.

    With doorways, it has only what the main ground reaches of them, if that is anything.
    """
    if terrain.doorways and not terrain.exits and (reached := open_edges(terrain)):
        return list(reached)
    width, height = terrain.width, terrain.height
    whole_rim = ((0.0, 0.0), (width, 0.0), (width, height), (0.0, height), (0.0, 0.0))
    runs = [line.points for line in terrain.exits] or [whole_rim]
    return [stretch for run in runs for stretch in pairwise(run)]


def nearest_exit(terrain: Terrain, at: Point) -> Point:
    def foot(a: Point, b: Point) -> Point:
        if a[0] != b[0] and a[1] != b[1]:
            dx, dy = b[0] - a[0], b[1] - a[1]
            share = ((at[0] - a[0]) * dx + (at[1] - a[1]) * dy) / (dx * dx + dy * dy)
            return between(a, b, min(max(share, 0), 1))
        x, y = (sorted((a[axis], at[axis], b[axis]))[1] for axis in (0, 1))
        return x, y

    feet = (foot(a, b) for a, b in exits(terrain))
    return min(feet, key=lambda point: hypot(point[0] - at[0], point[1] - at[1]))


def exit_gap(terrain: Terrain, base: Circle) -> float:
    (x, y), (exit_x, exit_y) = base.centre, nearest_exit(terrain, base.centre)
    return max(0.0, hypot(exit_x - x, exit_y - y) - base.radius)


def bounds(terrain: Terrain, zone: DeploymentZone) -> Box:
    width, height, depth = terrain.width, terrain.height, zone.depth
    return {
        None: (0, 0, width, height),
        Edge.NORTH: (0, 0, width, min(depth, height)),
        Edge.EAST: (max(width - depth, 0), 0, width, height),
        Edge.SOUTH: (0, max(height - depth, 0), width, height),
        Edge.WEST: (0, 0, min(depth, width), height),
    }[zone.edge]


def outlines(terrain: Terrain, zone: DeploymentZone) -> list[Polygon]:
    """Returns a zone's polygons, for drawing. Near an Exit, a base need only reach into it."""
    if zone.edge:
        left, top, right, bottom = bounds(terrain, zone)
        return [Polygon(((left, top), (right, top), (right, bottom), (left, bottom)))]

    def round_end(end: Point, other: Point) -> list[Point]:
        arc = (
            geometry.ahead(end, geometry.bearing(other, end) + n * pi / 16, zone.depth)
            for n in range(-8, 9)
        )
        return [(min(max(x, 0), terrain.width), min(max(y, 0), terrain.height)) for x, y in arc]

    return [Polygon((*round_end(a, b), *round_end(b, a))) for a, b in exits(terrain)]


def rivals(table: Table, crew: CrewId) -> list[Model]:
    return [model for model in table.standing if model.is_crew and model.side != crew]


def animals(table: Table) -> list[Model]:
    return [model for model in table.standing if model.is_animal]


def herd_clearance(table: Table) -> int:
    """V7: the inches that crews keep from animals where they can, or 0 with no such rule."""
    return max(rule.herd_clearance for rule in table_rules(table))


class EdgeRoom:
    """V7: the spots along each edge at which a crew is far enough from a table's animals."""

    def __init__(self, table: Table) -> None:
        terrain, self._clearance = table.terrain, herd_clearance(table)
        self._strips: list[tuple[Edge, Box, Array]] = []
        for edge in Edge:
            left, top, right, bottom = bounds(terrain, DeploymentZone(edge, _SHALLOWEST_ZONE, 0))
            across = edge in (Edge.NORTH, Edge.SOUTH)
            x, y = (_CORNER_SHARE * right, 0.0) if across else (0.0, _CORNER_SHARE * bottom)
            box = left + x, top + y, right - x, bottom - y
            spots = self._clear_of(animals(table), box, main_spots(terrain, box, STANDARD_RADIUS))
            if len(spots) >= _SPOTS_FOR_A_CREW:
                self._strips.append((edge, box, spots))

    def edges(self, more_animals: Sequence[Model] = ()) -> list[Edge]:
        """The edges on which a crew could keep its distance, whatever it rolls."""
        return [
            edge
            for edge, box, spots in self._strips
            if len(self._clear_of(more_animals, box, spots)) >= _SPOTS_FOR_A_CREW
        ]

    def _clear_of(self, herd: Sequence[Model], box: Box, spots: Array) -> Array:
        """The spots, all in a box, that are far enough from some animals."""
        left, top, right, bottom = box
        reach = self._clearance + 2 * STANDARD_RADIUS
        near = [
            each.base
            for each in herd
            if max(left - each.at[0], each.at[0] - right, top - each.at[1], each.at[1] - bottom)
            < reach + each.radius
        ]
        return spots[gaps(spots, STANDARD_RADIUS, near) >= self._clearance] if near else spots


def _too_near_an_animal(table: Table, zone: DeploymentZone, base: Circle) -> str | None:
    for animal in animals(table) if zone.herd_clearance else ():
        if not geometry.at_least(geometry.gap(base, animal.base), zone.herd_clearance):
            return f"That is within {zone.herd_clearance:g}” of Herd {animal.herd}."
    return None


def deploy_objection(table: Table, model: Model, at: Point) -> str | None:
    if model.inert:
        return f"{model.name} is not yours to deploy."
    zone, base = zone_of(table, model.side), Circle(at, model.radius)
    if not _holds(table.terrain, zone, base):
        where = f"the {zone.edge} edge" if zone.edge else "an Exit"
        return f"The {'whole ' if zone.edge else ''}base must be within {zone.depth:g}” of {where}."
    for rival in rivals(table, model.side):
        if not geometry.at_least(geometry.gap(base, rival.base), zone.clearance):
            return f"That is within {zone.clearance:g}” of {rival.name}, a rival."
    if reason := _too_near_an_animal(table, zone, base):
        return reason
    if reason := spot_objection(table, model, at, placer(table, model)):
        return reason
    return None if main_region(table.terrain, model.radius).contains(at) else CUT_OFF


def camp_objection(table: Table, crew: CrewId, at: Point) -> str | None:
    zone = zone_of(table, crew)
    if not _holds(table.terrain, zone, Circle(at, 0)):
        return f"The camp must be within {zone.depth:g}” of the {zone.edge} edge."
    if reason := _too_near_an_animal(table, zone, Circle(at, 0)):
        return reason
    for piece in table.ground.pieces_at(at):
        is_hill = piece.is_solid and main_region(table.terrain).contains(at)
        if Kind.IMPASSABLE in piece.kinds and not is_hill:
            return f"{piece.name} is Impassable."
    main = main_region(table.terrain)
    # A camp may be in a corner, which no base can quite cover.
    near = geometry.at_most(main.distance(at), 2 * STANDARD_RADIUS)
    nearest = region_at(table.terrain, STANDARD_RADIUS, at)
    return None if near and nearest.centres == main.centres else CUT_OFF


def zone_of(table: Table, crew: CrewId) -> DeploymentZone:
    zone = table.crews[crew].zone
    assert zone, "a crew chooses its edge before it deploys"
    return zone


def _holds(terrain: Terrain, zone: DeploymentZone, base: Circle) -> bool:
    left, top, right, bottom = bounds(terrain, zone)
    (x, y), radius = base.centre, base.radius
    inside = all(
        geometry.at_most(radius, room) for room in (x - left, y - top, right - x, bottom - y)
    )
    return inside and (
        zone.edge is not None or geometry.at_most(exit_gap(terrain, base), zone.depth)
    )
