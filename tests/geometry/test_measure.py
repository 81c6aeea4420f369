from math import pi

import pytest

from game.geometry import ahead, at_most, gap, overlapping, spans_within, split, touching
from tests.geometry.tables import base
from tests.marks import rule


@rule("T1")
def test_a_quarter_turn_from_east_goes_down_the_table():
    assert ahead((5, 5), pi / 2, 3) == pytest.approx((5, 8))


@rule("T2")
def test_distance_is_between_nearest_points():
    assert gap(base(0, 0), base(3, 4, across=2)) == 3.5


@rule("T2")
def test_a_thousandth_past_a_limit_is_at_the_limit():
    assert at_most(12.001, 12)
    assert not at_most(12.0011, 12)


@rule("T2")
def test_bases_in_contact_touch_without_overlapping():
    a, b = base(0.1, 0.2), base(0.7, 1.0)
    assert touching(a, b)
    assert not overlapping(a, b)


def test_both_halves_of_a_split_path_hold_the_cut():
    assert split(((0, 0), (4, 0), (4, 4)), 5) == (((0, 0), (4, 0), (4, 1)), ((4, 1), (4, 4)))


@rule("T2")
def test_a_runner_is_in_range_for_one_span_even_round_a_bend():
    path = (0, 0), (10, 0), (10, 10)
    assert spans_within(path, 0.5, base(10, 0), inches=2) == [(7, 13)]


@rule("T2")
def test_a_runner_comes_into_range_twice():
    path = (0, 3), (20, 3), (20, -3), (0, -3)
    assert spans_within(path, 0.5, base(10, 0), inches=4) == [(6, 14), (32, 40)]


@rule("T2")
def test_brushing_past_a_base_is_contact_for_an_instant():
    assert spans_within(((0, 1.0005), (20, 1.0005)), 0.5, base(10, 0)) == [(10, 10)]
    assert spans_within(((0, 1.002), (20, 1.002)), 0.5, base(10, 0)) == []


@rule("T2")
def test_stopping_or_standing_in_contact_counts():
    assert spans_within(((0, 0), (8.9995, 0)), 0.5, base(10, 0)) == [(8.9995, 8.9995)]
    assert spans_within(((9, 0),), 0.5, base(10, 0)) == [(0, 0)]
