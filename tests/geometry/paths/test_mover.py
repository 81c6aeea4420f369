import subprocess
import sys
from math import dist, hypot, pi, sqrt
from pathlib import Path

import pytest

from game.geometry import Circle, Edge, Ground, Mover, Piece, Route, Terrain, ahead, gap, touching
from tests.geometry.brute_force import outline
from tests.geometry.tables import CRAG, MARSH, WALL, WOOD, base, block, corners, ground, line
from tests.marks import rule

ROCK = block(WALL, 10, 5, 12, 15)
STREAM = block(MARSH, 8, 0, 11, 36)
PEN = line(WALL, *corners(20, 20, 26, 26), (20, 20))


def walker(*pieces, obstacles=(), friends=()):
    return Mover(ground(*pieces), 0.5, obstacles, friends)


@rule("T6")
def test_a_base_may_touch_anything_but_overlap_nothing():
    wolf, friend = base(20, 10), base(25, 10)
    mover = walker(ROCK, obstacles=[wolf], friends=[friend])
    assert all(mover.fits((x, 10)) for x in (0.5, 9.5, 19, 24))
    misfits = [mover.collision_at((x, 10)) for x in (0.49, 9.51, 11, 19.01, 24.01)]
    assert misfits == [Edge.WEST, ROCK, ROCK, wolf, friend]


@rule("T6")
def test_a_path_is_stopped_by_the_first_thing_in_its_way():
    wolf = base(20, 10)
    mover = walker(ROCK, obstacles=[wolf], friends=[base(25, 10)])
    assert mover.obstruction(((5, 10), (40, 10))) == ROCK
    assert mover.obstruction(((30, 10), (5, 10))) == wolf
    assert mover.obstruction(((22, 10), (40, 10))) == Edge.EAST
    assert mover.obstruction(((9.5, 1), (9.5, 20), (25, 20), (25, 1))) is None


@rule("T3")
def test_difficult_and_dangerous_ground_cost_double_once():
    pieces, path = (
        (STREAM, block(WOOD, 9, 0, 12, 36), block(CRAG, 13, 0, 14, 36)),
        ((5, 9), (15, 9)),
    )
    assert walker(*pieces).path_cost(path) == 15
    assert Mover(ground(*pieces), 1, is_slowed=False).path_cost(path) == 10


@rule("T3")
def test_only_the_centre_wades():
    assert walker(STREAM).path_cost(((7.9, 5), (7.9, 15))) == 10


@rule("T3", "T6")
def test_a_budget_runs_out_in_the_stream_or_before_a_friend():
    path = (5, 10), (20, 10)
    assert walker(STREAM).within_budget(path, 6) == ((5, 10), (9.5, 10))
    assert walker(STREAM).within_budget(path, 10) == ((5, 10), (12, 10))
    assert walker(friends=[base(10, 10), base(11, 10)]).within_budget(path, 6) == ((5, 10), (9, 10))
    assert walker(friends=[base(6, 10)]).within_budget(path, 1) == ((5, 10),)


@rule("T3")
def test_a_route_from_a_marsh_leaves_at_thirty_degrees_and_follows_the_bank():
    route = walker(block(MARSH, 0, 10, 36, 36)).route((5, 13), (25, 13))
    assert route.cost == pytest.approx(20 + 2 * 3 * sqrt(3), abs=0.02)


@rule("T3", "T8")
def test_a_route_skirts_a_difficult_area():
    mud = Piece("mud", MARSH, Circle((10, 10), 2))
    route = Mover(Ground(Terrain(36, 36), (mud,)), 0.5).route((6, 10), (14, 10))
    assert route.cost == pytest.approx(2 * sqrt(12) + 2 * pi / 3, abs=0.03)


@rule("T3")
def test_a_route_takes_the_lane_between_two_round_woods():
    woods = [Piece("wood", WOOD, Circle(ahead((18, 18), 1, way), 5)) for way in (-5.005, 5.005)]
    start, goal = (
        ahead(wood.shape.centre, 1 + way * pi / 2, 10)
        for wood, way in zip(woods, (1, -1), strict=True)
    )
    # From each end, a tangent to its wood and then a twelfth of the way round it.
    assert walker(*woods).route(start, goal).cost == pytest.approx(
        2 * (sqrt(75) + 5 * pi / 6), abs=0.05
    )


@rule("T6")
def test_a_base_squeezes_between_two_hostiles_its_own_width_apart():
    wolves = [base(*ahead((10, 10), 0.7, way), across=7) for way in (-4, 4)]
    for mover in (walker(obstacles=wolves), walker(block(MARSH, 0, 0, 36, 5), obstacles=wolves)):
        assert min(dist(point, (10, 10)) for point in mover.route((12, 2), (8, 20)).path) < 1


@rule("N9")
def test_a_route_from_the_rim_of_a_keep_out_circle_goes_round_it():
    route = walker(obstacles=[Circle((18, 18), 8)]).route((9.5, 18), (26.5, 18))
    assert route.cost == pytest.approx(8.5 * pi, abs=0.03)


@rule("T6")
def test_there_is_no_route_into_a_pen_or_out_of_a_wall():
    assert walker(PEN).route((5, 5), (23, 23)) is None
    assert walker(ROCK).route((11, 10), (5, 5)) is None


@rule("F3")
def test_an_approach_stops_at_base_contact_or_at_range():
    deer = base(15, 10)
    mover = walker(obstacles=[deer])
    assert mover.approach((5, 10), deer).cost == pytest.approx(9)
    assert mover.approach((5, 10), deer, within=3).cost == pytest.approx(6)
    assert mover.approach((5, 10), deer, within=9) == Route(((5, 10),), 0)


@rule("F3", "T6")
def test_an_approach_takes_the_place_beside_a_friend():
    deer = base(15, 10)
    route = walker(obstacles=[deer], friends=[base(14, 10)]).approach((5, 10), deer)
    assert touching(Circle(route.path[-1], 0.5), deer)
    assert route.cost == pytest.approx(hypot(9.5, sqrt(3) / 2), abs=0.03)


@rule("F3", "T6")
def test_a_surrounded_target_cannot_be_approached():
    deer, pack = base(15, 10), [base(*ahead((15, 10), at * pi / 2, 1)) for at in range(4)]
    mover = walker(obstacles=[deer], friends=pack)
    assert mover.approach((5, 10), deer) is None
    end = Circle(mover.nearest_to((5, 10), deer).path[-1], 0.5)
    assert gap(end, deer) == pytest.approx(sqrt(2) - 1, abs=0.02)


@rule("F3")
def test_a_foe_with_no_route_gets_as_near_as_it_can():
    route = walker(PEN).nearest_to((5, 23), base(25, 23))
    assert route.path[-1] == pytest.approx((26.5, 23), abs=0.2)


@rule("N9")
def test_flight_is_straight_away_in_the_open():
    assert walker().away((10, 10), [base(8, 10)], 6) == ((10, 10), (16, 10))


@rule("N9")
def test_flight_runs_along_a_wall_and_stays_put_in_a_corner():
    x, y = walker().away((0.5, 10), [base(3, 9)], 6)[-1]
    assert (x, y) == pytest.approx((0.5, 16), abs=0.05)
    assert walker().away((0.5, 0.5), [base(3, 3)], 2) == ((0.5, 0.5),)


@rule("T7")
def test_a_slide_stops_at_a_wall_a_hostile_or_the_edge():
    mover = walker(ROCK, STREAM, obstacles=[base(5, 20)], friends=[base(7, 10)])
    slides = [mover.slide((5, 10), heading, 20) for heading in (0, pi / 2, pi)]
    assert slides == pytest.approx([4.5, 9, 4.5])


@rule("T7")
def test_a_base_touching_a_wall_slides_along_it_or_away():
    slides = [walker(ROCK).slide((9.5, 10), heading, 8) for heading in (0, pi / 2, pi)]
    assert slides == [0, 8, 8]


@rule("T7")
def test_a_placed_base_goes_to_the_nearest_legal_spot():
    mover = walker(ROCK, friends=[base(20, 10), base(21, 10)])
    assert mover.nearest_fit((5, 5)) == (5, 5)
    assert mover.nearest_fit((11.4, 10)) == pytest.approx((12.5, 10))
    assert mover.nearest_fit((20.5, 10.1)) == pytest.approx((20.5, 10 + sqrt(3) / 2))
    assert mover.nearest_fit((-9, -9)) == pytest.approx((0.5, 0.5))
    assert walker(block(WALL, 0, 0, 36, 36)).nearest_fit((5, 5)) is None


@rule("T6")
def test_reach_is_a_disc_with_a_hole_for_a_friend():
    [reach] = walker(friends=[base(20, 18)]).reach((18, 18), 6)
    assert outline(reach).area == pytest.approx(pi * (36 - 1), abs=0.2)


def test_open_ground_needs_neither_numpy_nor_shapely():
    script = (
        "import sys; from game.geometry import *;"
        "Mover(Ground(Terrain(9, 9)), 0.5, [Circle((4, 4), 1)]).route((1, 1), (8, 8));"
        "sys.exit('numpy' in sys.modules or 'shapely' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[3]).returncode
        == 0
    )
