from collections import Counter
from math import cos, sin, tau

import pytest

from game.model.events import HerdMoved, HerdRolled
from game.rules import Game
from game.rules.engine.state_machine import step
from game.rules.herds import ActivateHerd
from tests.marks import rule
from tests.tabletop import Tabletop

ACTIVATIONS = 10_000


def activate(table, seed):
    """The die, the heading, the distance and where the herd ends."""
    game, events = Game(table, (ActivateHerd(1),), seed), []
    while game.stack:
        game, more = step(game)
        events += more
    rolled, moved = (next(e for e in events if isinstance(e, k)) for k in (HerdRolled, HerdMoved))
    return rolled.die, rolled.heading, moved.distance, game.table.herd(1)[0].at


@pytest.fixture(scope="module")
def runs():
    """A Deer in the middle of an open table, with the nearest human due west of it."""
    hunt = Tabletop()
    hunt.scenario("herd-hunt")
    hunt.add("deer", at=(18, 18))
    hunt.add("cazador", at=(2, 18))
    return [activate(hunt.state, seed) for seed in range(ACTIVATIONS)]


def chi_squared(values, kinds):
    counts = Counter(values)
    expected = counts.total() / len(kinds)
    return sum((counts[kind] - expected) ** 2 / expected for kind in kinds)


@rule("H11")
def test_the_die_is_fair_and_deer_go_0_7_8_9_10_or_11_inches(runs):
    distances = {(die, round(inches, 3)) for die, _, inches, _ in runs}

    assert distances == {(1, 0), (2, 7), (3, 8), (4, 9), (5, 10), (6, 11)}
    assert chi_squared((die for die, *_ in runs), range(1, 7)) < 20.5  # 1 in 1,000 by chance.


@rule("H11")
def test_on_two_to_five_every_heading_is_as_likely_whatever_the_die(runs):
    cells = ((die, int(heading % tau / tau * 12)) for die, heading, *_ in runs if 1 < die < 6)

    kinds = [(die, sector) for die in range(2, 6) for sector in range(12)]
    assert chi_squared(cells, kinds) < 82.7  # 1 in 1,000 by chance.


@rule("H11")
def test_a_herd_ends_along_its_heading_and_a_six_runs_from_the_human(runs):
    for die, heading, inches, (x, y) in runs:
        way = heading if 1 < die < 6 else 0
        assert abs(x - 18 - inches * cos(way)) + abs(y - 18 - inches * sin(way)) < 0.001
