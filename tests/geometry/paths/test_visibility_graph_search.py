"""Routes over the visibility graph: in mazes, and against brute force on cluttered tables."""

from math import acos, dist, hypot, inf, pi, sqrt
from random import Random

import pytest

from game.geometry import Circle, Ground, Mover, Piece, Terrain, gap
from game.geometry.paths import astar, weighted_search
from game.geometry.paths.visibility_graph import VisibilityGraph
from tests.geometry.brute_force import cheapest_prices
from tests.geometry.tables import MARSH, WALL, any_fit, any_mover, base, block, ground, line
from tests.marks import rule

START, END = (1.5, 5.0), (46.5, 5.0)


def zigzag(*others):
    """Fifteen walls 3" apart on a table 10" deep, from the north and the south edge by turns."""
    ends = ((0, 7), (10, 3))
    walls = [line(WALL, *((3 * at + 3, y) for y in ends[at % 2])) for at in range(15)]
    return Ground(Terrain(48, 10, (*walls, *others)))


def round_the_zigzag(radius):
    """The tips of the walls are 5" apart, and each end is 2.5" from one, all at the same slope."""
    slope = acos(3 / 5)
    across, last = sqrt(5**2 - (2 * radius) ** 2), sqrt(2.5**2 - radius**2)
    turn = 2 * (slope + pi / 2 - acos(2 * radius / 5))
    return 14 * across + 2 * last + 15 * turn * radius


@rule("T6")
@pytest.mark.parametrize("radius", [0.5, 1, 1.5])
def test_a_long_route_through_a_maze_is_as_short_as_a_taut_string(radius):
    mover = Mover(zigzag(), radius)

    route = mover.route(START, END)

    assert route.cost == pytest.approx(round_the_zigzag(radius), abs=0.03)
    assert mover.obstruction(route.path) is None


@rule("T6")
def test_a_base_wider_than_the_corridors_has_no_route():
    table = ground(*(line(WALL, (x, 3), (x, 30)) for x in range(3, 34, 3)), size=36)

    assert Mover(table, 1.51).route((18, 33), (18, 1.6)) is None


@rule("T6", "F3")
def test_a_base_that_shuts_a_corridor_leaves_no_route_but_a_nearest_place():
    guard, quarry = base(22.5, 5, across=2), base(*END)
    mover = Mover(zigzag(), 0.5, [guard, quarry])

    assert mover.approach(START, quarry) is None
    # It stops against the wall at x = 24, where the guard meets it.
    end = mover.nearest_to(START, quarry).path[-1]
    assert dist(end, END) == pytest.approx(dist((23.5, 5 + sqrt(1.5**2 - 1)), END), abs=0.02)


@rule("T6")
def test_an_approach_in_a_maze_goes_round_a_base_on_the_way():
    guard, quarry = base(22.5, 5), base(*END)
    mover = Mover(zigzag(), 0.5, [guard, quarry])

    route = mover.approach(START, quarry)

    assert mover.obstruction(route.path) is None
    assert gap(Circle(route.path[-1], 0.5), quarry) <= 0.001
    assert 0.1 < route.cost - (round_the_zigzag(0.5) - 1) < 2


@rule("T6", "T8")
def test_an_impassable_area_shuts_a_corridor_only_while_it_lasts():
    terrain = zigzag().terrain
    area = Piece("ice", WALL, Circle((22.5, 5), 1))

    assert Mover(Ground(terrain, (area,)), 0.5).route(START, END) is None
    assert Mover(Ground(terrain), 0.5).route(START, END)


def test_a_graph_is_prepared_once_for_a_terrain_and_a_size_of_base():
    graph = VisibilityGraph.of(Mover(zigzag(), 0.5))

    assert VisibilityGraph.of(Mover(zigzag(), 0.5, [base(22.5, 5)])) is graph
    assert VisibilityGraph.of(Mover(zigzag(), 1)) is not graph


@rule("T3", "T6")
@pytest.mark.parametrize("overlap", [0, 0.01, 0.05])
def test_a_route_crosses_where_two_marshes_meet_at_a_corner(overlap):
    marshes = block(MARSH, 8, 8, 10 + overlap, 10 + overlap), block(MARSH, 10, 10, 12, 12)

    route = Mover(ground(*marshes), 0.5).route((9, 11), (13, 9.5))

    assert route.cost == pytest.approx(hypot(1, 1) + hypot(3, 0.5), abs=0.1)


def among_tiles(rng):
    """Marshes on a grid, so that many share a side or just a corner."""
    mover = any_mover(rng, walls=3, woods=0)
    places = ((rng.randrange(1, 14), rng.randrange(1, 14)) for _ in range(16))
    tiles = [block(MARSH, x, y, x + rng.randint(1, 3), y + rng.randint(1, 3)) for x, y in places]
    table = ground(*mover.ground.terrain.pieces, *tiles, size=16)
    return Mover(table, mover.radius, mover.obstacles, mover.friends)


@rule("T3", "T6")
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("deal", [among_tiles, any_mover])
def test_every_search_is_as_cheap_as_brute_force(deal, seed, monkeypatch):
    rng = Random(seed + 20)
    mover = deal(rng)
    start, goals = any_fit(rng, mover), [any_fit(rng, mover) for _ in range(12)]
    prices = cheapest_prices(mover, start, goals)

    # The search that learns as it goes, its fallback, and the graph of the whole table.
    for patience, corners in ((inf, inf), (0, inf), (0, -1)):
        monkeypatch.setattr(weighted_search, "_MAX_STEPS", patience)
        monkeypatch.setattr(astar, "_MOST_CORNERS", corners)
        monkeypatch.setattr(astar, "_MOST_CORNERS_IF_WALLED", corners)
        for goal, price in zip(goals, prices, strict=True):
            route = mover.route(start, goal)
            assert (route.cost if route else inf) <= price + 0.1
            assert route is None or mover.obstruction(route.path) is None
