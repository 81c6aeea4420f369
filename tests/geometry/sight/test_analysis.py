from math import dist, tau
from random import Random

import pytest
import shapely

from game.geometry import Circle, Mover, ahead
from game.geometry.sight.analysis import sees_whole, step_to_see
from tests.geometry.brute_force import blockers, rays_reach
from tests.geometry.tables import THICKET, WALL, any_questions, base, block, cluttered, ground
from tests.marks import rule

ARCHER, DEER = base(5, 10), base(15, 10)


def verdicts(table, screens=()):
    return (
        table.sight(ARCHER, DEER, screens).visible,
        table.centres_see(ARCHER, DEER, screens),
        sees_whole(table, ARCHER, DEER, screens),
    )


def wall_down_to(y, x=10):
    return ground(block(WALL, x - 0.5, 0, x + 0.5, y))


def test_the_three_rules_part_ways_as_a_wall_comes_across():
    assert verdicts(wall_down_to(9.4, x=13)) == (True, True, True)
    assert verdicts(wall_down_to(9.9, x=13)) == (True, True, False)
    assert verdicts(wall_down_to(10.3, x=13)) == (True, False, False)
    assert verdicts(wall_down_to(10.6, x=13)) == (False, False, False)


def test_a_post_hides_the_centre_but_no_part_of_the_base():
    assert verdicts(ground(), [base(7, 10, across=0.2)]) == (True, False, True)


def test_a_centre_on_the_corner_of_a_thicket_is_in_it():
    assert ground(block(THICKET, 9, 11, 13, 16)).centres_see(base(3, 1), base(13, 16))


def test_all_three_rules_see_into_a_thicket():
    assert verdicts(ground(block(THICKET, 12, 5, 20, 15))) == (True, True, True)


@pytest.mark.parametrize("seed", range(8))
def test_the_other_rules_agree_with_rays(seed):
    table = cluttered(rng := Random(seed), walls=3, woods=2)
    for a, b, screens in any_questions(rng, 8):
        solid, axis = blockers(table, a, b, screens), shapely.LineString([a.centre, b.centre])
        assert table.centres_see(a, b, screens) == (solid.is_empty or solid.distance(axis) > 1e-5)
        rim = [ahead(b.centre, tau * at / 48, b.radius) for at in range(48)]
        if sees_whole(table, a, b, screens):
            within = [ahead(b.centre, tau * at / 24, b.radius - 0.1) for at in range(24)]
            assert rays_reach(solid, a, within).all()
        elif not solid.intersects(shapely.Polygon(rim)):
            assert not rays_reach(solid.buffer(0.03), a, rim).all()


@rule("T4")
def test_one_who_sees_need_not_step():
    assert step_to_see(ground(), ARCHER, DEER) == ARCHER.centre


@rule("T4")
def test_the_step_is_to_the_edge_of_the_shadow():
    step = step_to_see(ground(), base(5, 10), base(15, 10), [base(10, 10, across=3)])
    # The shadow's edge touches both the deer and the screen, so it leans out 1 in 5.
    assert dist(step, (5, 10)) == pytest.approx(2, abs=0.02)


@rule("T4")
def test_a_step_into_a_thicket_sees_out_of_it():
    table = ground(block(THICKET, 7, 0, 12, 36))
    assert step_to_see(table, ARCHER, DEER) == pytest.approx((7, 10), abs=0.05)
    assert step_to_see(table, ARCHER, DEER, within=1.9) is None


@rule("T4", "T6")
@pytest.mark.parametrize("seed", range(8))
def test_no_place_that_sees_is_nearer_than_the_step(seed):
    table = cluttered(rng := Random(seed))
    for a, b, screens in any_questions(rng, 5):
        if table.sight(a, b, screens).visible:
            continue
        mover, step = Mover(table, a.radius, [b, *screens]), step_to_see(table, a, b, screens, 4)
        nearest = dist(step, a.centre) if step else 4
        rivals = [
            ahead(a.centre, tau * n / 40, (nearest - 0.1) * (1 - n % 3 / 4)) for n in range(120)
        ]
        for place in [*rivals * (nearest > 0.1), *filter(None, [step])]:
            sees = mover.fits(place) and table.sight(Circle(place, a.radius), b, screens).visible
            assert sees == (place == step)
