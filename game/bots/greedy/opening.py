"""Before the Hunt: come in where the game is thickest, and camp as far forward as you may."""

from collections.abc import Sequence
from math import dist, tau

from game.geometry import Edge, ahead
from game.model.commands import ArrangeCrew, ChooseEdge, Command, Ready, ScatterHerd, StampHerd
from game.model.decisions import PickEdge, PickHerdSite, PlaceCrew
from game.model.table import Table
from game.rules.herds.placing import HEARTLAND, herd_objection, stamp

_SPOKES = 12
_ENOUGH_GAME = 9
"""A crew kills about this many animals in a Hunt, so the rest need not be near."""


def set_up(table: Table, decision: PickHerdSite | PickEdge | PlaceCrew) -> Command:
    match decision:
        case PickHerdSite(herd=herd):
            return _herd_site(table, herd)
        case PickEdge(edges=edges):
            return ChooseEdge(_best_edge(table, edges))
    return _muster(table, decision)


def _herd_site(table: Table, herd: int) -> Command:
    """Near the middle, from where a herd must run furthest to leave the table."""
    for inches in range(0, int(HEARTLAND), 2):
        for spoke in range(_SPOKES):
            at = ahead(table.middle, tau * spoke / _SPOKES, inches)
            if not herd_objection(table, stamp(table, herd, at, 0)):
                return StampHerd(at)
    return ScatterHerd()


def _best_edge(table: Table, edges: Sequence[Edge]) -> Edge:
    (x, y), terrain = table.middle, table.terrain
    gates = {
        Edge.NORTH: (x, 0),
        Edge.EAST: (terrain.width, y),
        Edge.SOUTH: (x, terrain.height),
        Edge.WEST: (0, y),
    }

    def trek(edge: Edge) -> float:
        walks = sorted(dist(gates[edge], each.at) for each in table.standing if each.is_animal)
        return sum(walks[:_ENOUGH_GAME])

    return min(edges, key=trek)


def _muster(table: Table, decision: PlaceCrew) -> Command:
    settled = not decision.waiting and (table.crews[decision.crew].camp or not decision.camps)
    return Ready() if settled else ArrangeCrew()
