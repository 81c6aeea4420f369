"""Where a crew may deploy and camp, and a sensible way to do both (H7, H8, S2)."""

from itertools import count, groupby
from math import hypot, pi

import numpy as np

from game.geometry import (
    Circle,
    Edge,
    Kind,
    Point,
    Polygon,
    Terrain,
    ahead,
    at_least,
    at_most,
    bearing,
    gap,
)
from game.geometry.connectivity import STANDARD_RADIUS, main_region, region_at
from game.model.models import Model
from game.model.table import CLEARANCE, Table, Zone
from game.model.terms import CrewId, ModelId
from game.rules.movement.paths import mover_among, placer, spot_objection
from game.rules.movement.spots import CUT_OFF, Array, Box, best_fit, gaps, main_spots
from game.rules.scenarios.exits import exit_gap, exits

_ELBOW_ROOM = 0.5


def bounds(terrain: Terrain, zone: Zone) -> Box:
    width, height, depth = terrain.width, terrain.height, zone.depth
    return {
        None: (0, 0, width, height),
        Edge.NORTH: (0, 0, width, min(depth, height)),
        Edge.EAST: (max(width - depth, 0), 0, width, height),
        Edge.SOUTH: (0, max(height - depth, 0), width, height),
        Edge.WEST: (0, 0, min(depth, width), height),
    }[zone.edge]


def outlines(terrain: Terrain, zone: Zone) -> list[Polygon]:
    """The zone as a picture. Near an Exit, a base need only reach into it."""
    if zone.edge:
        left, top, right, bottom = bounds(terrain, zone)
        return [Polygon(((left, top), (right, top), (right, bottom), (left, bottom)))]

    def round_end(end: Point, other: Point) -> list[Point]:
        arc = (ahead(end, bearing(other, end) + n * pi / 16, zone.depth) for n in range(-8, 9))
        return [(min(max(x, 0), terrain.width), min(max(y, 0), terrain.height)) for x, y in arc]

    return [Polygon((*round_end(a, b), *round_end(b, a))) for a, b in exits(terrain)]


def rivals(table: Table, crew: CrewId) -> list[Model]:
    return [model for model in table.standing if model.is_crew and model.side != crew]


def deploy_objection(table: Table, model: Model, at: Point) -> str | None:
    zone, base = _zone(table, model.side), Circle(at, model.radius)
    if not _holds(table.terrain, zone, base):
        where = f"the {zone.edge} edge" if zone.edge else "an Exit"
        return f"The {'whole ' if zone.edge else ''}base must be within {zone.depth:g}” of {where}."
    for rival in rivals(table, model.side):
        if not at_least(gap(base, rival.base), zone.clearance):
            return f"That is within {zone.clearance:g}” of {rival.name}, a rival."
    if reason := spot_objection(table, model, at, placer(table, model)):
        return reason
    return None if main_region(table.terrain, model.radius).contains(at) else CUT_OFF


def camp_objection(table: Table, crew: CrewId, at: Point) -> str | None:
    zone = _zone(table, crew)
    if not _holds(table.terrain, zone, Circle(at, 0)):
        return f"The camp must be within {zone.depth:g}” of the {zone.edge} edge."
    for piece in table.ground.pieces_at(at):
        if Kind.IMPASSABLE in piece.kinds:
            return f"{piece.name} is Impassable."
    main = main_region(table.terrain)
    # A camp may be in a corner, which no base can quite cover.
    near = at_most(main.distance(at), 2 * STANDARD_RADIUS)
    return None if near and region_at(table.terrain, STANDARD_RADIUS, at) is main else CUT_OFF


def roomy_zone(table: Table, crew: CrewId, edge: Edge | None, depth: int) -> Zone:
    """H7: the zone rolled, deepened until the crew fits, as far from rivals as can be had."""
    middle, sides = table.middle, (table.terrain.width, table.terrain.height)
    for deeper in count(depth):
        whole_table = deeper >= (max(sides) if edge else hypot(*sides))
        if whole_table or _arrangement(table, crew, Zone(edge, deeper, 0), middle):
            break
    if not whole_table and not rivals(table, crew):
        return Zone(edge, deeper, CLEARANCE)
    zones = (Zone(edge, deeper, clearance) for clearance in range(CLEARANCE, 0, -1))
    fitting = (zone for zone in zones if _arrangement(table, crew, zone, middle))
    return next(fitting, Zone(edge, deeper, 0))


def camp_site(table: Table, crew: CrewId) -> Point | None:
    """The clear point of the zone that is nearest the middle of the table."""
    zone, member = _zone(table, crew), table.members(crew)[0]
    spots = _spots(table.terrain, zone, member.radius)
    spots = spots[
        gaps(spots, member.radius, (r.base for r in rivals(table, crew))) >= zone.clearance
    ]
    middle = Circle(table.middle, 0)
    return best_fit(mover_among(table, member, ()), spots, gaps(spots, 0, [middle]))


def arrangement(table: Table, crew: CrewId, camp: Point) -> dict[ModelId, Point] | None:
    """Legal spots for a whole crew, round its camp if they fit there."""
    zone = _zone(table, crew)
    return _arrangement(table, crew, zone, camp) or _arrangement(table, crew, zone, table.middle)


def _arrangement(
    table: Table, crew: CrewId, zone: Zone, near: Point
) -> dict[ModelId, Point] | None:
    return _arrange(table, crew, zone, near, _ELBOW_ROOM) or _arrange(table, crew, zone, near, 0)


def _arrange(
    table: Table, crew: CrewId, zone: Zone, near: Point, room: float
) -> dict[ModelId, Point] | None:
    taken = [other.base for other in table.standing if other.side != crew]
    taken += [Circle(near, room)] if room else []
    shunned = [rival.base for rival in rivals(table, crew)]
    chosen = {}
    widest_first = sorted(table.members(crew), key=lambda model: -model.radius)
    for radius, models in groupby(widest_first, key=lambda model: model.radius):
        spots = _spots(table.terrain, zone, radius)
        spots = spots[gaps(spots, radius, shunned) >= zone.clearance]
        free, walks = gaps(spots, radius, taken) >= room, gaps(spots, 0, [Circle(near, 0)])
        for model in models:
            spot = best_fit(mover_among(table, model, ()), spots[free], walks[free])
            if spot is None:
                return None
            chosen[model.id] = spot
            taken.append(Circle(spot, radius))
            free &= gaps(spots, radius, taken[-1:]) >= room
    return chosen


def _spots(terrain: Terrain, zone: Zone, radius: float) -> Array:
    spots = main_spots(terrain, bounds(terrain, zone), radius)
    if zone.edge:
        return spots
    feet = (spots.clip(np.minimum(a, b), np.maximum(a, b)) for a, b in exits(terrain))
    nearest = np.min([((spots - foot) ** 2).sum(axis=1) for foot in feet], axis=0)
    near: Array = spots[nearest.round(6) <= (zone.depth + radius) ** 2]
    return near


def _zone(table: Table, crew: CrewId) -> Zone:
    zone = table.crews[crew].zone
    assert zone, "a crew chooses its edge before it deploys"
    return zone


def _holds(terrain: Terrain, zone: Zone, base: Circle) -> bool:
    left, top, right, bottom = bounds(terrain, zone)
    (x, y), radius = base.centre, base.radius
    inside = all(at_most(radius, room) for room in (x - left, y - top, right - x, bottom - y))
    return inside and (zone.edge is not None or at_most(exit_gap(terrain, base), zone.depth))
