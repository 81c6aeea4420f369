"""Routes that Difficult ground bends, with prices worked out by hand."""

from math import dist, hypot, inf, sqrt
from random import Random

import pytest

from game.geometry import Circle, Line, Mover, Piece, Polygon
from game.geometry.paths import weighted_search
from tests.geometry.tables import MARSH, any_fit, any_mover, base, block, ground
from tests.marks import rule


@pytest.fixture(params=[inf, 0], ids=["leg by leg", "by visibility graph"])
def either_search(request, monkeypatch):
    monkeypatch.setattr(weighted_search, "_MAX_STEPS", request.param)


pytestmark = pytest.mark.usefixtures("either_search")


@rule("T3", "T6")
def test_a_route_skirts_a_marsh_that_costs_more_to_cross():
    route = Mover(ground(block(MARSH, 10, 10, 16, 16)), 0.5).route((6, 12), (20, 12))

    assert route.cost == pytest.approx(2 * hypot(4, 2) + 6, abs=0.01)


@rule("T3", "T6")
def test_a_route_between_two_places_in_a_marsh_goes_by_the_bank():
    route = Mover(ground(block(MARSH, 2, 10, 34, 20)), 0.5).route((8, 11), (20, 12))

    # It wades out and in at 30° to the normal, which adds √3 for each inch of depth.
    assert route.cost == pytest.approx(12 + 3 * sqrt(3), abs=0.01)


@rule("T3", "T6")
@pytest.mark.parametrize("width", [0.2, 1, 4])
def test_a_route_bends_as_light_does_to_cross_a_river(width):
    river = block(MARSH, 10, 0, 10 + width, 36)
    drifts = (at / 500 for at in range(2000))
    best = min(hypot(10, 12 - drift) + 2 * hypot(width, drift) for drift in drifts)

    route = Mover(ground(river), 0.5).route((5, 8.3), (15 + width, 20.3))

    assert route.cost == pytest.approx(best, abs=0.05)


@rule("T3", "T6")
def test_a_route_wades_past_a_base_that_stands_on_the_bank():
    marsh, ogre = block(MARSH, 0, 10, 36, 20), base(18, 6.2, across=7)
    fence = [base(18, y, across=2) for y in (1, 2)]

    route = Mover(ground(marsh), 0.5, [ogre, *fence]).route((10, 9.9), (26, 9.9))

    assert 16 + 2 * sqrt(4**2 - 3.8**2) < route.cost < 19


@rule("T3", "T6")
@pytest.mark.parametrize(
    "speck",
    [Circle((8, 12), 0), Line(((8, 12), (8, 12))), Polygon(((7, 12), (8, 12), (9, 12.0)))],
    ids=["circle", "line", "polygon"],
)
def test_difficult_ground_with_no_area_does_not_upset_a_route(speck):
    table = ground(block(MARSH, 10, 10, 16, 16), Piece("speck", MARSH, speck))

    route = Mover(table, 0.5).route((6, 12), (20, 12))

    assert route.cost == pytest.approx(2 * hypot(4, 2) + 6, abs=0.01)


@rule("T3", "T6")
@pytest.mark.parametrize("seed", range(3))
def test_a_route_costs_the_same_both_ways(seed):
    rng = Random(seed)
    mover = any_mover(rng, walls=3)
    for _ in range(4):
        start, goal = any_fit(rng, mover), any_fit(rng, mover)
        if route := mover.route(start, goal):
            assert dist(start, goal) <= route.cost + 1e-9
            assert mover.route(goal, start).cost == pytest.approx(route.cost, abs=0.1)


@rule("T3", "T6")
def test_a_marsh_of_many_small_pieces_costs_what_one_large_one_does():
    tiles = [block(MARSH, x, y, x + 1, y + 1) for x in range(10, 16) for y in range(10, 16)]

    route = Mover(ground(*tiles), 0.5).route((6, 12), (20, 12))

    assert route.cost == pytest.approx(2 * hypot(4, 2) + 6, abs=0.01)


@rule("T3", "T6")
def test_a_route_that_the_budget_just_buys_is_found_and_one_that_it_does_not_is_not():
    mover, price = Mover(ground(block(MARSH, 10, 10, 16, 16)), 0.5), 2 * hypot(4, 2) + 6

    assert mover.route((6, 12), (20, 12), price + 0.01).cost == pytest.approx(price, abs=0.01)
    assert mover.route((6, 12), (20, 12), price - 0.02) is None


@rule("T3", "T6")
@pytest.mark.parametrize("seed", range(3))
def test_a_budget_changes_no_approach_that_it_buys(seed):
    rng = Random(seed)
    mover = any_mover(rng, walls=3)
    for target in mover.obstacles:
        start = any_fit(rng, mover)
        if route := mover.approach(start, target, 1):
            bought = mover.approach(start, target, 1, route.cost + 0.02)
            assert bought.cost == pytest.approx(route.cost, abs=0.02)
            assert not route.cost or mover.approach(start, target, 1, route.cost - 0.15) is None


@rule("T6")
def test_a_goal_that_is_hemmed_in_beyond_a_marsh_has_no_route():
    ring = [base(24 + x, 12 + y, across=2) for x in (-2, 0, 2) for y in (-2, 0, 2) if x or y]

    assert Mover(ground(block(MARSH, 10, 10, 16, 16)), 0.5, ring).route((6, 12), (24, 12)) is None
