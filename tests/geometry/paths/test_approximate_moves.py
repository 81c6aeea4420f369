"""Approximate moves: always legal, and about as good as the exact ones."""

from math import dist, hypot
from random import Random

import pytest

from game.geometry import ApproximateMover, Mover
from tests.geometry.tables import MARSH, WALL, any_base, any_fit, any_mover, base, block, ground
from tests.marks import rule


def approximate(mover):
    return ApproximateMover(mover.ground, mover.radius, mover.obstacles, mover.friends)


@rule("T3", "T6")
def test_it_skirts_a_marsh_that_costs_more_to_cross():
    route = ApproximateMover(ground(block(MARSH, 10, 10, 16, 16)), 0.5).route((6, 12), (20, 12))

    assert route.cost == pytest.approx(2 * hypot(4, 2) + 6, abs=0.01)


@rule("T3", "T6")
def test_it_wades_a_river_that_has_no_end():
    route = ApproximateMover(ground(block(MARSH, 10, 0, 13, 36)), 0.5).route((5, 12), (20, 12))

    assert route.cost == pytest.approx(15 + 3, abs=0.01)


@rule("T3", "T6")
def test_it_leaves_a_marsh_by_the_nearest_bank_rather_than_wade_its_length():
    route = ApproximateMover(ground(block(MARSH, 2, 10, 30, 20)), 0.5).route((4, 11), (32, 10))

    assert route.cost == pytest.approx(2 * 1 + 28, abs=0.01)


@rule("T6")
@pytest.mark.parametrize("seed", range(4))
def test_it_finds_a_legal_route_wherever_there_is_one(seed):
    rng = Random(seed)
    exact = any_mover(rng, walls=3)
    for _ in range(6):
        start, goal = any_fit(rng, exact), any_fit(rng, exact)
        best, guess = exact.route(start, goal), approximate(exact).route(start, goal)

        assert (best is None) == (guess is None)
        if guess:
            assert (guess.path[0], guess.path[-1]) == (start, goal)
            assert exact.obstruction(guess.path) is None
            assert guess.cost == pytest.approx(exact.path_cost(guess.path))
            assert guess.cost > best.cost - 0.1


@rule("T6")
@pytest.mark.parametrize("seed", range(4))
def test_its_flight_is_legal_and_ends_within_an_inch_of_the_best(seed):
    rng = Random(seed)
    exact = any_mover(rng, walls=3)
    for _ in range(4):
        start, threat = any_fit(rng, exact), any_base(rng)
        best, guess = exact.away(start, [threat], 5), approximate(exact).away(start, [threat], 5)

        assert exact.obstruction(guess) is None
        assert exact.fits(guess[-1])
        assert exact.path_cost(guess) <= 5.001
        assert dist(guess[-1], threat.centre) > dist(best[-1], threat.centre) - 1.1


@rule("T6")
def test_with_no_straight_way_out_it_flees_round_the_corner():
    lane = ground(
        block(WALL, 4, 8, 13, 9.4), block(WALL, 12, 8, 13, 30), block(WALL, 4, 10.6, 10.8, 30)
    )
    wolf = base(8, 10)

    flight = ApproximateMover(lane, 0.5, [wolf]).away((9.5, 10), [wolf], 8)

    assert flight == Mover(lane, 0.5, [wolf]).away((9.5, 10), [wolf], 8)
    assert flight[-1][1] > 15
