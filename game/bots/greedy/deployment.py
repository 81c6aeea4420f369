"""The greedy bot's set-up: places herds, picks the edge nearest the animals, and deploys."""

from collections.abc import Sequence
from math import dist

from game.bots.greedy.stalking import scent_detour
from game.bots.movement import ring
from game.geometry import Edge
from game.model.commands import ArrangeCrew, ChooseEdge, Command, Ready, ScatterHerd, StampHerd
from game.model.decisions import PickEdge, PickHerdSite, PlaceCrew
from game.model.table_state import Table
from game.rules.queries.herds import CENTRE_RANGE, herd_formation, herd_objection

_ANIMALS_COUNTED = 9
"""A crew kills about this many animals in a Hunt, so the rest need not be near."""


def set_up(table: Table, decision: PickHerdSite | PickEdge | PlaceCrew) -> Command:
    match decision:
        case PickHerdSite(herd=herd):
            return _herd_site(table, herd)
        case PickEdge(edges=edges):
            return ChooseEdge(_best_edge(table, edges))
    return _deploy(table, decision)


def _herd_site(table: Table, herd: int) -> Command:
    """Places a herd near the middle, from where it must run furthest to leave the table."""
    for inches in range(0, int(CENTRE_RANGE), 2):
        for at in ring(table.middle, 0, inches):
            if not herd_objection(table, herd_formation(table, herd, at, 0)):
                return StampHerd(at)
    return ScatterHerd()


def _best_edge(table: Table, edges: Sequence[Edge]) -> Edge:
    (x, y), terrain = table.middle, table.terrain
    midpoints = {
        Edge.NORTH: (x, 0),
        Edge.EAST: (terrain.width, y),
        Edge.SOUTH: (x, terrain.height),
        Edge.WEST: (0, y),
    }

    def total_walk(edge: Edge) -> float:
        start, game = midpoints[edge], (each.at for each in table.standing if each.is_animal)
        walks = sorted(dist(start, at) + scent_detour(table, start, at) for at in game)
        return sum(walks[:_ANIMALS_COUNTED])

    return min(edges, key=total_walk)


def _deploy(table: Table, decision: PlaceCrew) -> Command:
    settled = not decision.waiting and (table.crews[decision.crew].camp or not decision.camps)
    return Ready() if settled else ArrangeCrew()
