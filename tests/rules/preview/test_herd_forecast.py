"""The herd forecast, against figures worked out by hand and against real activations."""

from math import acos, pi, radians, sqrt

import pytest
from msgspec.structs import replace

from game.model.events import Urge
from game.rules.preview.herd_forecast import HerdForecaster
from tests.marks import rule
from tools.herd_forecast import TOLERANCE, gaps


@pytest.fixture
def table(table):
    table.scenario("herd-hunt")
    return table


def forecast(table, ghost=None):
    return HerdForecaster().forecast(table.state, ghost)


@rule("H11", "H14")
def test_a_deer_near_an_edge_leaves_by_the_headings_that_reach_it(table):
    deer = table.add("deer", (6, 18))
    table.add("cazador", (30, 18))
    to_go = 6 - table[deer].radius
    wandering = sum(acos(to_go / inches) / pi for inches in (7, 8, 9, 10))
    assert forecast(table).herds[1].leaves == pytest.approx((wandering + 1) / 6, abs=0.005)


@rule("H11")
def test_a_hunter_who_gets_between_the_herd_and_the_edge_turns_its_six(table):
    table.add("deer", (11.2, 18))
    hunter, forecaster = table.add("cazador", (20, 18)), HerdForecaster()
    assert forecaster.forecast(table.state).herds[1].leaves == pytest.approx(1 / 6)
    turned = forecaster.forecast(table.state, replace(table[hunter], at=(8, 18)))
    assert turned.herds[1].leaves == 0
    assert turned.herds[1].runs[-1][1:5] == (Urge.BOLT, hunter, 0, 11)


@rule("H11", "H12")
def test_runs_turn_aside_from_a_rock_and_go_their_whole_distance(table):
    """A Deer must pass 1" from the centre of a rock 4" off: asin(1/4) is 14.5°."""
    table.add("deer", (18, 18))
    table.add("cazador", (3, 18))
    table.terrain("impassable", circle=((22, 18), 0.5))
    herd = forecast(table).herds[1]
    assert {(run.die, run.inches) for run in herd.runs[72:]} == {(n, n + 5) for n in range(2, 7)}
    assert herd.six.heading == pytest.approx(radians(15))


@rule("H13")
def test_a_hunter_in_the_way_of_a_six_is_trampled_at_least_that_often(table):
    table.add("deer", (18, 18))
    driver, waiting = table.add("cazador", (15, 18)), table.add("cazador", (28.9, 18))
    far = table.add("cazador", (2, 2))
    trampled = forecast(table).trampled
    assert 1 / 6 < trampled[waiting] < 1 / 6 + 0.02
    assert 0 < trampled[driver] < 1 / 6
    assert far not in trampled


@rule("H12")
def test_a_knocked_down_herd_stays_and_a_stunned_animal_tramples_nobody(table):
    table.add("deer", (3, 18), has=["knocked-down"])
    table.add("deer", (18, 18), has=["stunned"], herd=2)
    table.add("cazador", (15, 18))
    told = forecast(table)
    assert {run.inches for run in told.herds[1].runs} == {0}
    assert told.trampled == {}


@rule("H11", "H12")
def test_a_herd_meets_an_earlier_one_where_that_has_gone(table):
    table.add("cazador", (5, 18))
    first, second = table.add("deer", (21, 18)), table.add("deer", (10, 18), herd=2)

    def sixes_cut_short():
        runs = forecast(table).herds[table[second].herd].runs
        return sum(run.inches < 11 for run in runs if run.die == 6) * 6 / len(runs)

    assert sixes_cut_short() == pytest.approx(1 / 6, abs=0.03)
    table.change(first, herd=3)
    assert sixes_cut_short() == 1


def test_what_it_remembers_never_goes_stale(table):
    deer = table.add("deer", (8, 18))
    table.add("cazador", (14, 18))
    forecaster, wolf = HerdForecaster(), table.add("wolf", (30, 30))
    for model, changes in ((wolf, {"at": (5, 18)}), (deer, {"at": (9, 9)}), (deer, {"lost": 1})):
        forecaster.forecast(table.state)
        table.change(model, **changes)
        assert forecaster.forecast(table.state) == forecast(table)


def test_it_knows_nothing_of_the_dice_to_come(table):
    table.add("deer", (8, 18))
    table.add("cazador", (12, 18))
    later = replace(table.state, dice_drawn=99)
    assert HerdForecaster().forecast(later) == forecast(table)


def test_it_agrees_with_real_activations(table):
    """To 2 points, beyond two standard errors of so short a count. The tool plays 10,000."""
    table.wall((12, 6, 13, 14))
    table.terrain("difficult", circle=((6, 17), 2.5))
    for herd, at in ((1, (8, 10)), (1, (8, 11.5)), (2, (10, 19))):
        table.add("deer", at, herd=herd)
    table.add("wolf", (4, 7))
    table.add("cazador", (9, 15))
    table.add("cazador", (11, 24))
    found = gaps(table.state, 1000)
    assert len(found) > 6
    assert found[0][0] < TOLERANCE + 2 * 50 / sqrt(1000), found[0]
