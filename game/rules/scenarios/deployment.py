"""Deployment: crews pick edges, deploy in their zones and mark their camps (H7, H8, S2)."""

from collections.abc import Iterator
from itertools import count, groupby
from math import hypot

import shapely
from msgspec.structs import replace

from game.geometry import Circle, Edge, Point, Terrain
from game.model.commands import ArrangeCrew, ChooseEdge, Command, Deploy, MarkCamp, Ready
from game.model.decisions import PickEdge, PlaceCrew
from game.model.errors import IllegalCommandError
from game.model.events import CampMarked, Deployed, EdgeChosen
from game.model.table_state import CLEARANCE, DeploymentZone, Table
from game.model.terms import CrewId, ModelId
from game.rules.engine.hooks import TableRule
from game.rules.engine.tasks import Play, Task, refuse
from game.rules.movement.placement import Array, best_fit, gaps, main_spots
from game.rules.queries import deployment
from game.rules.queries.paths import mover_among

_SPACING = 0.5


def fitting_zone(table: Table, crew: CrewId, edge: Edge | None, depth: int) -> DeploymentZone:
    """H7, V7: the zone rolled, as far from rivals, and then from animals, as can be had."""
    zone = _zone_clear_of_rivals(table, crew, edge, depth)
    most = deployment.herd_clearance(table) if deployment.animals(table) else 0
    zones = (replace(zone, herd_clearance=inches) for inches in range(most, 0, -1))
    return next((each for each in zones if _arrangement(table, crew, each, table.middle)), zone)


def _zone_clear_of_rivals(
    table: Table, crew: CrewId, edge: Edge | None, depth: int
) -> DeploymentZone:
    """H7: the zone rolled, deepened until the crew fits, as far from rivals as can be had."""
    middle, sides = table.middle, (table.terrain.width, table.terrain.height)
    for deeper in count(depth):
        whole_table = deeper >= (max(sides) if edge else hypot(*sides))
        if whole_table or _arrangement(table, crew, DeploymentZone(edge, deeper, 0), middle):
            break
    if not whole_table and not deployment.rivals(table, crew):
        return DeploymentZone(edge, deeper, CLEARANCE)
    zones = (DeploymentZone(edge, deeper, clearance) for clearance in range(CLEARANCE, 0, -1))
    fitting = (zone for zone in zones if _arrangement(table, crew, zone, middle))
    return next(fitting, DeploymentZone(edge, deeper, 0))


def camp_site(table: Table, crew: CrewId) -> Point | None:
    """The clear point of the zone that is nearest the middle of the table."""
    zone, member = deployment.zone_of(table, crew), table.members(crew)[0]
    spots = _clear_spots(table, crew, zone, member.radius)
    middle = Circle(table.middle, 0)
    return best_fit(mover_among(table, member, ()), spots, gaps(spots, 0, [middle]))


def arrangement(table: Table, crew: CrewId, camp: Point) -> dict[ModelId, Point] | None:
    """Legal spots for a whole crew, round its camp if they fit there."""
    zone = deployment.zone_of(table, crew)
    return _arrangement(table, crew, zone, camp) or _arrangement(table, crew, zone, table.middle)


def _arrangement(
    table: Table, crew: CrewId, zone: DeploymentZone, near: Point
) -> dict[ModelId, Point] | None:
    return _arrange(table, crew, zone, near, _SPACING) or _arrange(table, crew, zone, near, 0)


def _arrange(
    table: Table, crew: CrewId, zone: DeploymentZone, near: Point, room: float
) -> dict[ModelId, Point] | None:
    taken = [other.base for other in table.standing if other.side != crew or other.inert]
    taken += [Circle(near, room)] if room else []
    chosen = {}
    widest_first = sorted(table.pack(crew), key=lambda model: -model.radius)
    for radius, models in groupby(widest_first, key=lambda model: model.radius):
        spots = _clear_spots(table, crew, zone, radius)
        free, walks = gaps(spots, radius, taken) >= room, gaps(spots, 0, [Circle(near, 0)])
        for model in models:
            spot = best_fit(mover_among(table, model, ()), spots[free], walks[free])
            if spot is None:
                return None
            chosen[model.id] = spot
            taken.append(Circle(spot, radius))
            free &= gaps(spots, radius, taken[-1:]) >= room
    return chosen


def _clear_spots(table: Table, crew: CrewId, zone: DeploymentZone, radius: float) -> Array:
    """The spots of a zone that are far enough from rivals and animals."""
    spots = _spots(table.terrain, zone, radius)
    rivals = (each.base for each in deployment.rivals(table, crew))
    spots = spots[gaps(spots, radius, rivals) >= zone.clearance]
    if zone.herd_clearance:
        animals = (each.base for each in deployment.animals(table))
        spots = spots[gaps(spots, radius, animals) >= zone.herd_clearance]
    return spots


def _spots(terrain: Terrain, zone: DeploymentZone, radius: float) -> Array:
    spots = main_spots(terrain, deployment.bounds(terrain, zone), radius)
    if zone.edge:
        return spots
    exits = shapely.MultiLineString(deployment.exits(terrain))
    nearest = shapely.distance(exits, shapely.points(spots)) ** 2
    near: Array = spots[nearest.round(6) <= (zone.depth + radius) ** 2]
    return near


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
                refuse(deployment.deploy_objection(table, table.models[id], at))
                play.do(Deployed({id: at}), self)
            case MarkCamp(at) if self.camps:
                refuse(deployment.camp_objection(table, self.crew, at))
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
