from math import dist

import pytest

from game.bots import BOTS
from game.bots.movement import towards
from game.host.match import Match
from game.model.events import Attacked, Died, Harvested
from tests.tabletop import Tabletop
from tools.harness.game_matrix import GameSpec
from tools.harness.random_setups import random_setup

QUICK = [name for name in BOTS if name != "planner"]
"""Whole games of the planner's take seconds each. `test_planner.py` has it play parts of them."""


def played(bot, seed):
    setup = random_setup(GameSpec(seed))
    match = Match.new(setup, [bot] * len(setup.crews))
    match.play_out()
    return match


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("bot", QUICK)
def test_a_bot_plays_any_crew_on_any_ground_to_the_end_and_is_never_refused(bot, seed):
    assert played(bot, seed).table.outcome


@pytest.mark.parametrize("bot", QUICK)
def test_a_bot_remembers_nothing_from_one_game_to_the_next(bot):
    assert played(bot, 1).commands == played(bot, 1).commands


def test_random_play_gets_as_far_as_fights_kills_and_carcasses():
    games = (played("random", seed) for seed in range(10))

    assert any({Attacked, Died, Harvested} <= set(map(type, game.events)) for game in games)


def test_a_bot_goes_round_a_thin_wall_that_its_target_stands_against():
    table = Tabletop()
    table.wall((8, 0, 8.0001, 7))
    hunter, wolf = table.add("cazador", at=(7.5, 5)), table.add("wolf", at=(8.5, 5))

    move = towards(table.state, table[hunter], table[wolf].base, inches=10)

    assert max(y for _, y in move.path) == pytest.approx(7.5, abs=0.02)
    assert dist(move.path[-1], (8.5, 5)) == pytest.approx(1, abs=0.001)
