"""The planner's set-up: picks the edge and camp with the shortest walk to the animals."""

from collections.abc import Iterator
from math import dist
from statistics import fmean

from game.bots.greedy.stalking import scent_detour
from game.bots.planner.advice import Advice, Motive
from game.bots.planner.estimates import difficult_inches
from game.geometry import Circle, Edge, Point, gap
from game.model.commands import ChooseEdge, MarkCamp
from game.model.decisions import PickEdge, PlaceCrew
from game.model.table_state import DeploymentZone, Table
from game.rules.queries import deployment

_USUAL_DEPTH = 7
"""A zone's average depth: 2d6 (H7)."""
_LIKELY_DEPTHS = 5, 9
_ROW_SPACING = 2
"""The inches between the rows of camp sites that are tried."""
_SITES = 24
"""How many points along the front of a zone are tried."""
_FIRST_KILLS = (3, 3, 3, 2, 2, 2, 1, 1, 1, 1, 1, 1)
"""How much the walk to each animal matters, the nearest first. The far ones will have run."""


def pick_edge(table: Table, decision: PickEdge) -> Advice:
    def shortest(edge: Edge) -> float:
        return min(_walk(table, at) for at in _front(table, DeploymentZone(edge, _USUAL_DEPTH, 0)))

    edge = min(decision.edges, key=shortest)
    return Advice(commands=(ChooseEdge(edge),), motive=Motive.GAME_NEAR, inches=shortest(edge))


def pick_stalking_edge(table: Table, decision: PickEdge) -> Advice:
    """Returns the edge whose camp would have the shortest stalk, and the shortest haul back.

    V7 keeps a camp away from the herds, so the edge nearest to them may offer only its corners.
    """
    animals, clearance = deployment.animals(table), deployment.herd_clearance(table)

    def crowding(at: Point) -> float:
        return max([0, *(clearance - gap(Circle(at, 1), each.base) for each in animals)])

    def walk(edge: Edge, depth: int) -> float:
        zones = (DeploymentZone(edge, inches, 0) for inches in range(depth, 0, -_ROW_SPACING))
        sites = (at for zone in zones for at in _front(table, zone))
        camp = min(sites, key=lambda at: (crowding(at), dist(at, table.middle)))
        stalks = sorted(dist(camp, e.at) + scent_detour(table, camp, e.at) for e in animals)
        return fmean(stalks[: len(_FIRST_KILLS)] or [0]) + dist(camp, table.middle)

    edge = min(decision.edges, key=lambda edge: sum(walk(edge, each) for each in _LIKELY_DEPTHS))
    return Advice(commands=(ChooseEdge(edge),), motive=Motive.DOWNWIND)


def choose_camp(table: Table, decision: PlaceCrew) -> Advice | None:
    """Returns where to camp; None with no camp to mark, or no clear site for one."""
    crew = table.crews[decision.crew]
    if crew.camp or not decision.camps or not crew.zone or not crew.zone.edge:
        return None
    rivals, clearance = deployment.rivals(table, crew.id), crew.zone.clearance
    sites = [
        at
        for at in _front(table, crew.zone)
        if not deployment.camp_objection(table, crew.id, at)
        and all(dist(at, each.at) > clearance + 3 for each in rivals)
    ]
    if not sites:
        return None
    camp = min(sites, key=lambda at: _walk(table, at))
    return Advice(commands=(MarkCamp(camp),), motive=Motive.GAME_NEAR, inches=_walk(table, camp))


def _front(table: Table, zone: DeploymentZone) -> Iterator[Point]:
    """Points just inside the side of a zone that faces the table."""
    left, top, right, bottom = deployment.bounds(table.terrain, zone)
    for n in range(1, _SITES):
        x, y = left + (right - left) * n / _SITES, top + (bottom - top) * n / _SITES
        yield {
            Edge.NORTH: (x, bottom - 0.5),
            Edge.EAST: (left + 0.5, y),
            Edge.SOUTH: (x, top + 0.5),
        }.get(zone.edge or Edge.WEST, (right - 0.5, y))


def _walk(table: Table, start: Point) -> float:
    """The average inches to the nearest game, and half as much again in Difficult ground."""
    game = sorted((dist(start, e.at), e.at) for e in table.standing if e.is_animal)
    nearest = game[: len(_FIRST_KILLS)]
    walks = [inches + difficult_inches(table, start, at) / 2 for inches, at in nearest]
    return fmean(walks, _FIRST_KILLS[: len(walks)]) if walks else dist(start, table.middle)
