"""Before the Hunt: come in where the game is thickest, and camp as far forward as you may."""

from collections.abc import Sequence
from math import dist

from game.geometry import Edge
from game.model.commands import ArrangeCrew, Command, Ready
from game.model.decisions import PlaceCrew
from game.model.table import Table

_ENOUGH_GAME = 9
"""A crew kills about this many animals in a Hunt, so the rest need not be near."""


def best_edge(table: Table, edges: Sequence[Edge]) -> Edge:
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


def muster(table: Table, decision: PlaceCrew) -> Command:
    settled = table.crews[decision.crew].camp and not decision.waiting
    return Ready() if settled else ArrangeCrew()
