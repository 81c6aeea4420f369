"""Routes, reach and pushes among heights: worked cases, and beside a search on a grid."""

from heapq import heappop, heappush
from itertools import pairwise, product
from math import dist, gcd, hypot, inf, pi, tau
from random import Random

import numpy as np
import pytest
import shapely

from game.geometry import Circle, Ground, Kind, Line, Piece, Polygon, Terrain, ahead
from game.geometry.connectivity import main_region
from game.geometry.heights.mover import HeightMover
from game.geometry.regions import to_shapely
from tests.marks import rule


def block(left, top, right, bottom, height, kinds=(Kind.IMPASSABLE,)):
    corners = (left, top), (right, top), (right, bottom), (left, bottom)
    return Piece(f"Block {height}", kinds, Polygon(corners), height=height)


def mover(*pieces, can_climb=True, others=(), size=20):
    ground, heights = Ground(Terrain(size, size, pieces)), dict.fromkeys(others, 1.25)
    return HeightMover(ground, 0.5, others, can_climb=can_climb, height=1.25, heights=heights)


ROOF = block(8, 8, 12, 12, 3)


def near(inches):
    return pytest.approx(inches, abs=0.02)


@rule("E3")
def test_a_route_reports_each_climb_where_the_base_meets_and_leaves_the_solid():
    route = mover(block(8, 0, 12, 20, 3)).route((5, 10), (15, 10))

    assert route.cost == near(16)
    assert [(each.at, each.rise) for each in route.climbs] == [(near(2.5), 3), (near(7.5), -3)]


@rule("E3")
def test_a_beast_goes_round_to_the_side_where_a_tall_hill_has_a_step():
    hill, step = block(8, 8, 12, 12, 2), block(12, 8, 14, 12, 1)
    beast = mover(hill, step, can_climb=False)

    route = beast.route((5, 10), (10, 10))

    assert route.climbs == ()
    assert max(x for x, _ in route.path) > 12
    assert beast.obstruction(((5, 10), (10, 10))) == hill
    assert mover(hill, step).route((5, 10), (10, 10)).cost == near(7)
    assert mover(hill, can_climb=False).route((5, 10), (10, 10)) is None


@rule("E2")
def test_a_marsh_under_a_hill_does_not_slow_whoever_is_on_the_hill():
    marsh = block(6, 0, 14, 20, None, (Kind.DIFFICULT,))

    # The base is up from x = 7.5 to 12.5, which leaves 3" of the marsh's 8".
    assert mover(marsh, block(8, 0, 12, 20, 1)).route((5, 10), (15, 10)).cost == near(13)


@rule("E3")
@pytest.mark.parametrize(("budget", "x"), [(5, 7.5), (5.8, 7.5), (6, 8), (7, 9), (12.9, 12)])
def test_a_move_that_runs_out_stops_at_the_last_place_where_it_may(budget, x):
    assert mover(ROOF).within_budget(((5, 10), (15, 10)), budget)[-1] == (near(x), 10)


@rule("E6")
def test_contact_with_a_model_on_a_roof_needs_the_climb_but_a_bow_does_not():
    archer = Circle((8.2, 10), 0.5)
    moving = mover(ROOF, others=[archer])

    touch, shot = moving.contact((2, 10), archer), moving.approach((2, 10), archer, 3)

    assert [each.rise for each in touch.climbs] == [3]
    assert dist(touch.path[-1], archer.centre) == near(1)
    assert shot.cost == near(5.2 - (3**2 - 1.75**2) ** 0.5)


@rule("E8")
@pytest.mark.parametrize(
    ("piece", "start", "inches", "goes", "falls"),
    [
        (ROOF, 5, 6, 2.5, []),
        (block(8, 8, 12, 12, 1), 5, 5, 5, []),
        (block(8, 8, 12, 12, 1), 5, 2.8, 2.5, []),
        (ROOF, 10, 1.9, 1.9, []),
        (ROOF, 10, 2.1, 2.5, [-3]),
        (ROOF, 10, 5, 5, [-3]),
        (block(8, 8, 12, 12, 0), 5, 9, 2.5, []),
    ],
)
def test_a_push_stops_at_a_rise_or_a_gap_and_falls_over_a_drop(piece, start, inches, goes, falls):
    push = mover(piece).push((start, 10), 0, inches)

    assert (push.inches, [each.rise for each in push.falls]) == (near(goes), falls)


@rule("E4")
def test_a_straight_run_stops_at_a_gap_or_a_drop_and_a_leap_cannot_end_in_the_gap():
    ditch = block(8, 0, 10, 20, 0)

    assert mover(ditch).slide((5, 10), 0, 10) == near(2.5)
    assert mover(ROOF).slide((10, 10), pi, 10) == near(2)
    assert mover(ditch).within_budget(((5, 10), (15, 10)), 5)[-1] == (near(7.5), 10)


def test_the_main_ground_has_the_hills_but_not_the_roofs():
    ground = main_region(Terrain(20, 20, (ROOF, block(2, 2, 6, 6, 1))))

    assert (ground.contains((4, 4)), ground.contains((10, 10))) == (True, False)


SIZE, PITCH = 12, 0.25
STEPS = [each for each in product(range(-3, 4), repeat=2) if gcd(*each) == 1]


def random_pieces(rng):
    def piece(n):
        at = rng.uniform(2, SIZE - 2), rng.uniform(2, SIZE - 2)
        size, turn = rng.uniform(1.2, 2.8), rng.uniform(0, tau)
        ring = tuple(ahead(at, turn + tau * k / 5, size * rng.uniform(0.5, 1)) for k in range(5))
        shape = [Polygon(ring), Polygon(ring), Circle(at, size / 2), Line(ring[:3])][n % 4]
        return Piece(f"Piece {n}", (Kind.IMPASSABLE,), shape, height=rng.choice([0, 1, 1, 2, 2, 3]))

    return [piece(n) for n in range(6)]


def climb_costs(pieces, starts, ends, samples, can_climb):
    """What each leg's climbs cost, from its elevation at evenly spaced points."""
    points = starts + (ends - starts) * np.linspace(0, 1, samples)[:, None, None]
    elevations = np.zeros(points.shape[:2])
    for piece in pieces:
        over = shapely.contains_xy(to_shapely(piece.shape).buffer(0.499, 32), *points.T).T
        elevations = np.maximum(elevations, over * piece.height)
    rises = np.abs(np.diff(elevations, axis=0))
    return np.where(rises > 1, rises if can_climb else inf, 0).sum(axis=0)


def grid_costs(pieces, start, can_climb):
    nodes = list(product(range(2, round(SIZE / PITCH) - 1), repeat=2))
    places, costs, queue = np.array(nodes) * PITCH, {}, [(0.0, start)]
    climbs = [
        climb_costs(pieces, places, places + np.array(e) * PITCH, 9, can_climb) for e in STEPS
    ]
    legs = dict(zip(nodes, np.array(climbs).T.tolist(), strict=True))
    while queue:
        cost, node = heappop(queue)
        if node in legs and node not in costs and cost < inf:
            costs[node] = cost
            for (x, y), climb in zip(STEPS, legs[node], strict=True):
                if (onward := (node[0] + x, node[1] + y)) not in costs:
                    heappush(queue, (cost + hypot(x, y) * PITCH + climb, onward))
    return {(x * PITCH, y * PITCH): cost for (x, y), cost in costs.items()}


def check_table(seed, goals=25):
    rng, can_climb = Random(seed), seed % 3 > 0
    pieces = random_pieces(rng)
    moving = mover(*pieces, can_climb=can_climb, size=SIZE)
    spots = [(rng.randint(2, 46) * PITCH, rng.randint(2, 46) * PITCH) for _ in range(goals)]
    start, *spots = filter(moving.fits, spots)
    costs = grid_costs(pieces, (round(start[0] / PITCH), round(start[1] / PITCH)), can_climb)
    area = shapely.union_all([to_shapely(each) for each in moving.reach(start, 8)])
    for goal in spots:
        route = moving.route(start, goal)
        cost = route.cost if route else inf
        assert cost <= costs.get(goal, inf) + 0.05, (start, goal)
        if route and len(route.path) > 1:
            legs = np.array(list(pairwise(route.path)))
            paid = climb_costs(pieces, legs[:, 0], legs[:, 1], 1500, can_climb).sum()
            assert cost == near(shapely.LineString(route.path).length + paid), (start, goal)
        if abs(cost - 8) > 0.15:
            assert area.dwithin(shapely.Point(goal), 0.05 * (cost < 8)) == (cost < 8), (start, goal)


@rule("E3")
@pytest.mark.parametrize("seed", [2, 3])
def test_a_route_costs_what_it_says_and_no_more_than_a_search_on_a_grid_and_reach_agrees(seed):
    check_table(seed)
