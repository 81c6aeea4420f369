"""Deployment: crews pick edges, deploy in their zones and mark their camps (H7, H8, S2)."""

from collections.abc import Iterator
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
from game.geometry.terrain import Box
from game.model.commands import ArrangeCrew, ChooseEdge, Command, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.errors import IllegalCommandError
from game.model.events import CampMarked, Deployed, EdgeChosen
from game.model.model_state import Model
from game.model.table import CLEARANCE, DeploymentZone, Table
from game.model.terms import CrewId, ModelId
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.movement.placement import CUT_OFF, Array, best_fit, gaps, main_spots
from game.rules.queries.obstacles import mover_among, placer, spot_objection
from game.rules.scenarios.exits import exit_gap, exits

_SPACING = 0.5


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


def fitting_zone(table: Table, crew: CrewId, edge: Edge | None, depth: int) -> DeploymentZone:
    """H7: the zone rolled, deepened until the crew fits, as far from rivals as can be had."""
    middle, sides = table.middle, (table.terrain.width, table.terrain.height)
    for deeper in count(depth):
        whole_table = deeper >= (max(sides) if edge else hypot(*sides))
        if whole_table or _arrangement(table, crew, DeploymentZone(edge, deeper, 0), middle):
            break
    if not whole_table and not rivals(table, crew):
        return DeploymentZone(edge, deeper, CLEARANCE)
    zones = (DeploymentZone(edge, deeper, clearance) for clearance in range(CLEARANCE, 0, -1))
    fitting = (zone for zone in zones if _arrangement(table, crew, zone, middle))
    return next(fitting, DeploymentZone(edge, deeper, 0))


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
    table: Table, crew: CrewId, zone: DeploymentZone, near: Point
) -> dict[ModelId, Point] | None:
    return _arrange(table, crew, zone, near, _SPACING) or _arrange(table, crew, zone, near, 0)


def _arrange(
    table: Table, crew: CrewId, zone: DeploymentZone, near: Point, room: float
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


def _spots(terrain: Terrain, zone: DeploymentZone, radius: float) -> Array:
    spots = main_spots(terrain, bounds(terrain, zone), radius)
    if zone.edge:
        return spots
    feet = (spots.clip(np.minimum(a, b), np.maximum(a, b)) for a, b in exits(terrain))
    nearest = np.min([((spots - foot) ** 2).sum(axis=1) for foot in feet], axis=0)
    near: Array = spots[nearest.round(6) <= (zone.depth + radius) ** 2]
    return near


def _zone(table: Table, crew: CrewId) -> DeploymentZone:
    zone = table.crews[crew].zone
    assert zone, "a crew chooses its edge before it deploys"
    return zone


def _holds(terrain: Terrain, zone: DeploymentZone, base: Circle) -> bool:
    left, top, right, bottom = bounds(terrain, zone)
    (x, y), radius = base.centre, base.radius
    inside = all(at_most(radius, room) for room in (x - left, y - top, right - x, bottom - y))
    return inside and (zone.edge is not None or at_most(exit_gap(terrain, base), zone.depth))


class EdgeDeployment(TableRule, name="edge-deployment"):
    """The table rule by which crews deploy at edges, in initiative order."""

    deploys = True

    def set_up(self, table: Table) -> Iterator[Task]:
        return map(AskEdge, range(len(table.crews)))


class AskEdge(Task, frozen=True, tag="ask_edge"):
    """Asks a crew for its edge, and rolls its zone's depth."""

    place: int
    """The crew's place in the initiative order."""

    def decision(self, table: Table) -> PickEdge:
        used = [crew.zone.edge for crew in table.crews.values() if crew.zone]
        fewest = min(map(used.count, Edge))
        free = tuple(edge for edge in Edge if used.count(edge) == fewest)
        return PickEdge(table.initiative[self.place], free)

    def answer(self, play: Play, command: Command) -> None:
        decision = self.decision(play.table)
        if not isinstance(command, ChooseEdge) or command.edge not in decision.edges:
            raise IllegalCommandError("Choose an edge that no other crew has.")
        dice = play.dice.d(6), play.dice.d(6)
        zone = fitting_zone(play.table, decision.crew, command.edge, sum(dice))
        play.do(EdgeChosen(decision.crew, dice, zone), DeployCrew(decision.crew))


class DeployCrew(Task, frozen=True, tag="muster"):
    """Takes a crew's deployment commands until it is ready."""

    crew: CrewId
    camps: bool = True

    def decision(self, table: Table) -> PlaceCrew:
        waiting = tuple(model.id for model in table.members(self.crew) if not model.on_table)
        return PlaceCrew(self.crew, waiting, self.camps)

    def answer(self, play: Play, command: Command) -> None:
        table = play.table
        match command:
            case Deploy(id, at) if id in table.models and table.models[id].side == self.crew:
                refuse(deploy_objection(table, table.models[id], at))
                play.do(Deployed({id: at}), self)
            case MarkCamp(at) if self.camps:
                refuse(camp_objection(table, self.crew, at))
                play.do(CampMarked(self.crew, at), self)
            case ArrangeCrew():
                self._arrange(play)
            case Ready():
                if waiting := self.decision(table).waiting:
                    refuse(f"{table.models[waiting[0]].name} is not deployed yet.")
                if self.camps and table.crews[self.crew].camp is None:
                    refuse("Mark the camp first.")
            case _:
                refuse("Deploy your own crew first.")

    def _arrange(self, play: Play) -> None:
        table, crew = play.table, play.table.crews[self.crew]
        camp = crew.camp or camp_site(table, crew.id)
        spots = arrangement(table, crew.id, camp) if camp else None
        if not camp or not spots:
            raise IllegalCommandError("The zone has no room for the whole crew.")
        if self.camps:
            play.do(CampMarked(crew.id, camp))
        play.do(Deployed(spots), self)
