import pytest

from game.geometry import Circle, Piece, Polygon
from tests.geometry.tables import SCRUB, THICKET, WALL, base, block, corners, ground, line
from tests.marks import rule

ARCHER, DEER = base(5, 10), base(15, 10)


@rule("T4")
def test_in_the_open_the_line_runs_from_rim_to_rim():
    start, end = ground().sight(ARCHER, DEER).line
    assert (*start, *end) == pytest.approx((5.5, 10, 14.5, 10), abs=0.001)


@rule("T4")
def test_a_slanting_line_through_two_staggered_slits_is_enough():
    near, far = line(WALL, (7, 0), (7, 10.2)), line(WALL, (13, 9.8), (13, 20))
    assert ground(near, far).sight(ARCHER, DEER).visible


@rule("T4")
def test_two_walls_that_block_only_together_are_both_named():
    near, far = line(WALL, (9, 0), (9, 10.2)), line(WALL, (11, 9.8), (11, 20))
    sight = ground(near, block(WALL, 9, 25, 11, 30), far).sight(ARCHER, DEER)
    assert (sight.visible, sight.line, sight.pieces) == (False, None, (near, far))


@rule("T4")
def test_a_base_of_the_same_size_squarely_between_blocks():
    sight = ground().sight(ARCHER, DEER, [base(10, 20), base(10, 10)])
    assert (sight.visible, sight.screens) == (False, (1,))
    assert ground().sight(ARCHER, DEER, [base(10, 10.01)]).visible


@rule("T4")
def test_a_model_sees_out_of_one_thicket_but_not_through_another():
    home, other = block(THICKET, 3, 5, 8, 15), block(THICKET, 10, 5, 12, 15)
    assert ground(home).sight(ARCHER, DEER).visible
    assert ground(home).cover(ARCHER, DEER) == (home,)
    assert ground(home, other).sight(ARCHER, DEER).pieces == (other,)


@rule("T4")
def test_leaning_into_a_thicket_from_both_sides_is_not_being_in_it():
    assert not ground(block(THICKET, 5.2, 5, 14.8, 15)).sight(ARCHER, DEER).visible


@rule("T4")
def test_a_rim_that_pokes_through_a_hedge_sees_past_it():
    assert ground(block(THICKET, 5.2, 5, 5.4, 15)).sight(ARCHER, DEER).visible


@rule("T4")
def test_a_clearing_is_not_part_of_its_thicket():
    ring = Piece("ring", THICKET, Polygon(corners(1, 5, 9, 15), (corners(3, 8, 7, 12),)))
    assert not ground(ring).sight(ARCHER, DEER).visible


@rule("T5")
def test_a_bush_that_only_clips_the_hull_gives_cover():
    clipping, clear = (Piece("bush", SCRUB, Circle((10, y), 1)) for y in (11.49, 11.51))
    assert ground(clipping, clear).cover(ARCHER, DEER) == (clipping,)


@rule("T5")
def test_the_hull_flares_towards_the_larger_base():
    near, far = line(SCRUB, (6, 11), (6, 20)), line(SCRUB, (14, 11), (14, 20))
    assert ground(near, far).cover(ARCHER, base(15, 10, across=3)) == (far,)


@rule("T5")
def test_a_fence_at_the_targets_back_gives_no_cover():
    assert ground(line(SCRUB, (15.5, 5), (15.5, 15))).cover(ARCHER, DEER) == ()
