from math import sqrt

import pytest

from game.host.batch.stats import Estimate, average, rate


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (15, 148, 0.0624, 0.1605), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1)],
)
def test_a_rate_has_wilsons_interval(wins, games, low, high):
    """The answers are from Newcombe's comparison of seven methods (1998), and the last mirrored."""
    found = rate(wins, games)

    assert (found.low, found.value, found.high) == pytest.approx(
        (low, wins / games, high), abs=5e-5
    )


@pytest.mark.parametrize(
    ("games", "t"), [(2, 12.706), (3, 4.303), (10, 2.262), (31, 2.042), (1001, 1.962)]
)
def test_an_average_has_the_interval_of_students_table(games, t):
    values = [1, -1] + [0] * (games - 2)

    assert average(values).margin == pytest.approx(t * sqrt(2 / (games - 1) / games), rel=3e-4)


def test_one_game_gives_no_interval_and_a_count_none_below_nothing():
    assert average([40]) == Estimate(40, None, None)
    assert average([0, 0, 1], least=0).low == 0
