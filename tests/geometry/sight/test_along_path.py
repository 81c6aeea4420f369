from itertools import chain
from math import sqrt
from random import Random

import pytest

from game.geometry import Circle, length, point_along
from tests.geometry.tables import (
    SCRUB,
    THICKET,
    WALL,
    any_base,
    any_questions,
    base,
    block,
    cluttered,
    ground,
    line,
)
from tests.marks import rule

ARCHER = base(10, 5)
DASH = (2, 15), (18, 15)


def ends(spans):
    return pytest.approx(list(chain(*spans)), abs=0.002)


@rule("T4")
def test_a_dash_in_the_open_is_seen_all_the_way():
    assert ground().sight_along(((2, 15), (10, 15), (10, 20)), 0.5, ARCHER) == [(0, 13)]


@rule("T4")
def test_a_base_that_stands_still_is_seen_or_not():
    wall = ground(line(WALL, (5, 10), (15, 10)))
    assert wall.sight_along(((10, 15),), 0.5, ARCHER) == []
    assert wall.sight_along(((10, 8),), 0.5, ARCHER) == [(0, 0)]


@rule("T4")
@pytest.mark.parametrize("slit", [0.2, 0.02])
def test_a_dash_past_a_slit_is_caught(slit):
    wall = ground(
        line(WALL, (0, 10), (10 - slit / 2, 10)), line(WALL, (10 + slit / 2, 10), (36, 10))
    )

    ((first, last),) = wall.sight_along(DASH, 0.5, ARCHER)

    # The widest line touches the archer's rim, the slit's far side and the mover's rim.
    slope = (0.5 * sqrt(25 + slit**2 / 4 - 0.25) + 2.5 * slit) / 24.75
    half = slit / 2 + 5 * slope + 0.5 * sqrt(1 + slope**2)
    assert (first, last) == pytest.approx((8 - half, 8 + half), abs=0.002)


@rule("T4")
def test_a_mover_is_seen_in_a_thicket_and_lost_when_its_centre_leaves():
    thicket = ground(block(THICKET, 0, 10, 36, 14))
    assert ends(thicket.sight_along(((10, 8), (10, 20)), 0.5, ARCHER)) == [0, 6]


@rule("T4")
def test_a_mover_is_seen_over_a_hedge_until_all_its_base_is_across():
    hedge = ground(line(THICKET, (0, 10), (36, 10)))
    assert ends(hedge.sight_along(((10, 8), (10, 20)), 0.5, ARCHER)) == [0, 2.5]


@rule("T4")
def test_a_mover_is_lost_only_while_a_screen_swallows_it_whole():
    spans = ground().sight_along(DASH, 0.5, ARCHER, [base(4, 15, across=1.2)])
    assert ends(spans[-1:]) == [2.1, 16]


@rule("T5")
def test_cover_starts_when_the_base_reaches_the_scrub():
    scrub = ground(block(SCRUB, 0, 10, 36, 14))
    assert ends(scrub.cover_along(((10, 8), (10, 20)), 0.5, ARCHER)) == [1.5, 12]


def assert_spans_match(path, spans, holds):
    """Spans hold at their ends, and agree with the plain question at close steps."""
    assert all(holds(point_along(path, end)) for end in chain(*spans))
    for step in range(120):
        inches = length(path) * (step + 0.37) / 120
        assert holds(point_along(path, inches)) == any(a <= inches <= b for a, b in spans)


def any_moves(rng):
    for mover, watcher, screens in any_questions(rng, 4):
        path = mover.centre, any_base(rng).centre, any_base(rng).centre
        yield path, mover.radius, watcher, screens


@rule("T4")
@pytest.mark.parametrize("seed", range(12))
def test_sight_along_a_move_is_sight_at_each_point_of_it(seed):
    table = cluttered(rng := Random(seed))
    for path, radius, watcher, screens in any_moves(rng):
        assert_spans_match(
            path,
            table.sight_along(path, radius, watcher, screens),
            lambda at, r=radius, w=watcher, s=screens: table.sight(w, Circle(at, r), s).visible,
        )


@rule("T5")
@pytest.mark.parametrize("seed", range(12))
def test_cover_along_a_move_is_cover_at_each_point_of_it(seed):
    table = cluttered(rng := Random(seed), walls=2)
    for path, radius, watcher, _ in any_moves(rng):
        assert_spans_match(
            path,
            table.cover_along(path, radius, watcher),
            lambda at, r=radius, w=watcher: bool(table.cover(w, Circle(at, r))),
        )
