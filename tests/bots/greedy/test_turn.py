from random import Random
from statistics import mean

import pytest

from game.geometry import Edge
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import (
    Attack,
    CoverGround,
    Drop,
    EndHunt,
    EndTurn,
    Harvest,
    Move,
    Recover,
    Reload,
    Switch,
)
from game.model.decisions import PickEdge, TakeTurn
from game.model.model_state import Item
from game.model.terms import Condition
from game.rules.queries.sides import distance
from game.rules.queries.standings import total
from tests.bots.greedy.helpers import greedy, kinds, turn


def test_it_comes_in_by_the_edge_nearest_the_game(hunt):
    for y in (16, 18, 20):
        hunt.add("deer", at=(28, y))

    assert greedy(hunt.state, PickEdge("red", tuple(Edge)), Random(0)).edge is Edge.EAST


def test_it_steps_up_to_a_deer_and_strikes(hunt):
    hunter, deer = hunt.add("cazador", at=(10, 10)), hunt.add("deer", at=(15, 10))

    move, attack, *_ = turn(hunt, hunter)

    assert isinstance(move, Move)
    assert attack == Attack(hunter, deer, "hand-weapon")


def test_it_walks_a_long_way_by_free_moves_which_cost_one_tick_each(hunt):
    hunter, deer = hunt.add("cazador", at=(5, 10)), hunt.add("deer", at=(30, 10))

    assert kinds(turn(hunt, hunter)) == [Move, EndTurn]
    assert distance(hunt.state, hunt[hunter], hunt[deer]) == pytest.approx(20)


def test_it_finishes_the_wounded_deer_first(hunt):
    hunter = hunt.add("strider", at=(10, 10))
    hunt.add("deer", at=(11.5, 10))
    wounded = hunt.add("deer", at=(10, 11.5), lost=2)

    assert turn(hunt, hunter)[0].target == wounded


def test_an_archer_steps_back_to_shoot_then_reloads(hunt):
    archer = hunt.add("stalker", at=(10, 10))
    deer = hunt.add("deer", at=(12, 10))
    hunt.next_successes(0)

    assert Attack(archer, deer, "bow") in turn(hunt, archer)
    assert Reload in kinds(turn(hunt, archer))


def test_an_archer_with_no_arrows_draws_a_blade(hunt):
    archer = hunt.add("stalker", at=(10, 10))
    bow, blade = hunt[archer].items
    hunt.change(archer, items=(Item(bow.weapon, readied=True, ammo=0, loaded=False), blade))
    hunt.add("deer", at=(20, 10))

    assert Switch(archer, (1,)) in turn(hunt, archer)


def test_the_wise_harvest_while_the_strong_kill(hunt):
    vicar, duelist = hunt.add("vicar", at=(10, 9)), hunt.add("duelist", at=(10, 11))
    hunt.add("deer", at=(11.5, 10))
    hunt.carcass(at=(9, 10))
    hunt.next_successes(0, 0)

    assert Harvest in kinds(turn(hunt, vicar))
    assert Attack in kinds(turn(hunt, duelist))


def test_it_loads_the_mule_with_the_move_that_a_harvest_leaves(hunt):
    hunter, mule = hunt.add("cazador", at=(10, 10)), hunt.add("mule", at=(14, 10))
    hunt.carcass(at=(10, 11))
    hunt.next_successes(1)

    assert kinds(turn(hunt, hunter)) == [Harvest, Move, Drop]
    assert hunt[mule].load == 1


def test_the_mule_goes_to_whoever_has_a_load(hunt):
    mule = hunt.add("mule", at=(10, 10))
    hunt.add("brigand", at=(7, 10))
    bearer = hunt.add("cazador", at=(15, 10), load=1)

    turn(hunt, mule)

    assert distance(hunt.state, hunt[mule], hunt[bearer]) == pytest.approx(0, abs=0.001)


def test_a_laden_mule_keeps_away_from_the_giant(hunt):
    mule = hunt.add("mule", at=(15, 15), load=3)
    hunt.add("cazador", at=(24, 15), load=1)
    giant = hunt.add("wandering-son", at=(21, 15))
    before = distance(hunt.state, hunt[mule], hunt[giant])

    turn(hunt, mule)

    assert distance(hunt.state, hunt[mule], hunt[giant]) > before


def test_it_leaves_the_deer_to_get_its_load_home_before_nightfall(hunt):
    hunt.set_clock(6, 3)
    hunter = hunt.add("cazador", at=(3, 19), load=3)
    hunt.add("deer", at=(3, 17))

    for tick in (3, 4, 5):
        hunt.set_clock(6, tick)
        turn(hunt, hunter)

    assert hunt.state.crews["red"].banked == 3


def test_it_covers_ground_when_two_moves_would_fall_short_at_nightfall(hunt):
    hunt.set_clock(6, 5)
    hunter = hunt.add("cazador", at=(3, 22), load=1)
    hunt.next_successes(2)

    assert kinds(turn(hunt, hunter)) == [Move, CoverGround, Move, Drop]
    assert hunt.state.crews["red"].banked == 1


def test_it_stops_its_bleeding_before_it_goes_anywhere(hunt):
    hunter = hunt.add("cazador", at=(10, 10), has=["bleeding"])
    hunt.add("deer", at=(20, 10))
    hunt.next_successes(0)

    assert turn(hunt, hunter) == [Recover(hunter, Condition.BLEEDING), EndTurn(hunter)]


def test_it_turns_from_a_deer_to_help_kill_a_wolf(hunt):
    hunter = hunt.add("duelist", at=(10, 10))
    hunt.add("deer", at=(8.5, 10))
    hunt.add("brigand", at=(14, 10))
    wolf = hunt.add("wolf", at=(12, 10), lost=2)

    assert turn(hunt, hunter)[0].target == wolf


def test_it_fights_the_giant_only_if_he_can_be_killed_in_time(hunt):
    hunt.set_clock(6, 1)
    hunter = hunt.add("duelist", at=(10, 10))
    giant = hunt.add("wandering-son", at=(12, 10))
    assert Attack not in kinds(turn(hunt, hunter))

    hunt.set_clock(3, 1)
    hunt.change(hunter, at=(10, 10))
    hunt.change(giant, lost=16)
    assert Attack in kinds(turn(hunt, hunter))


def test_a_hunter_at_deaths_door_runs(hunt):
    hunter = hunt.add("cazador", at=(15, 15), lost=10)
    giant = hunt.add("wandering-son", at=(17, 15))

    assert Attack not in kinds(turn(hunt, hunter))
    assert distance(hunt.state, hunt[hunter], hunt[giant]) > 4


def test_it_calls_it_a_day_once_nothing_is_left_and_all_is_stowed(hunt):
    hunter = hunt.add("cazador", at=(10, 10))

    assert greedy(hunt.state, TakeTurn("red", (hunter,)), Random(0)) == EndHunt(hunter)


def test_it_brings_home_far_more_than_chance_does():
    def ru(bot, seed):
        match = Match.new(resolve(Choices(scenario="herd-hunt", seed=seed)), [bot])
        match.play_out()
        return total(match.table, "crew-1")

    assert mean(ru("greedy", seed) for seed in range(3)) > 200
    assert mean(ru("random", seed) for seed in range(3)) < 150


def test_it_brings_home_far_more_from_a_wild_hunt_than_heedless_play_does():
    def ru(seed):
        match = Match.new(resolve(Choices(scenario="wild-hunt", seed=seed)), ["greedy"])
        match.play_out()
        return total(match.table, "crew-1")

    # Heedless play averages 136 RU, and par is 260. A mean of four varies by about 35.
    assert mean(ru(seed) for seed in range(4)) > 200
