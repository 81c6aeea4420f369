"""Pricing many legs together gives what pricing each alone would."""

from random import Random

import numpy as np
import pytest

from game.geometry import SLOWING, Circle, Ground, Kind, Line, Mover, Piece, Polygon, Terrain
from game.geometry.paths.edge_costs import EdgeCosts
from tools.benchmark import random_terrain

_AWKWARD = (
    Polygon(((2, 2), (9, 2), (9, 3), (3, 3), (3, 8), (9, 8), (9, 9), (2, 9))),
    Polygon(((14, 14), (22, 14), (22, 22), (14, 22)), (((15, 15), (21, 15), (21, 21), (15, 21)),)),
    Line(((14, 2), (18, 8), (22, 2))),
    Circle((5, 18), 1.5),
)


def test_a_crowd_of_legs_among_hollow_thin_and_round_barriers_is_priced_as_each_alone():
    rng = Random(1)
    walls = tuple(Piece("Wall", (Kind.IMPASSABLE,), shape) for shape in _AWKWARD)
    terrain = Terrain(24, 24, (*walls, *random_terrain.scattered(24, 24, 5, rng).pieces))
    ground, whole = Ground(terrain), (0, 0, 24, 24)
    bases = random_terrain.bases(terrain, 53, rng)
    others, ends = bases[:3], bases[3:]
    mover = Mover(ground, 0.5, others)
    slow = tuple(each.piece.shape for each in ground.footprints(whole, SLOWING))
    edge_costs = EdgeCosts(mover, [*ground.footprints(whole, (Kind.IMPASSABLE,)), *others], slow)
    legs = [(a.centre, b.centre) for a in ends for b in ends if a != b]
    starts, goals = np.array(legs).transpose(1, 0, 2)

    prices = edge_costs.costs(starts, goals, edge_costs.difficult.holds(goals))

    alone = [np.inf if mover.obstruction(leg) else mover.path_cost(leg) for leg in legs]
    assert 0.1 < np.isfinite(prices).mean() < 0.9
    assert prices == pytest.approx(alone, abs=0.05)
