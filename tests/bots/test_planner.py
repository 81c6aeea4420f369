from random import Random

import pytest
from msgspec.structs import replace

from game.bots import ABOUT, BOTS
from game.bots.planner import Motive, advise
from game.bots.planner.search import branches
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import Attack, Drop, EndTurn, Harvest, Move, Retreat
from game.model.decisions import TakeTurn
from game.rules.preview.order_outcomes import game_at
from game.rules.queries.sides import distance
from tests.marks import rule
from tools.harness.game_matrix import GameSpec
from tools.harness.random_setups import random_setup


def advice(table, *models):
    return advise(table.state, TakeTurn(table[models[0]].side, models))


def kinds(advised):
    return [type(each) for each in advised.commands]


def under_way(setup, decisions):
    match = Match.new(setup, ["greedy"] * len(setup.crews))
    while match.decision and len(match.commands) < decisions:
        match.submit(match.bot_command())
    return match


@rule("H15")
@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_harvests_a_carcass_that_a_mule_stands_on(hunt, bot):
    hunt.carcass((14, 10))
    hunt.add("mule", at=(14, 10), due=9)
    hunter = hunt.add("cazador", at=(10, 10))
    decision = TakeTurn(hunt[hunter].side, (hunter,))

    hunt.do(BOTS[bot](hunt.state, decision, Random(0)))

    assert isinstance(BOTS[bot](hunt.state, hunt.decision, Random(0)), Harvest)


def test_every_bot_is_explained():
    assert list(ABOUT) == list(BOTS)


@pytest.mark.parametrize("scenario", ["wild-hunt", "adversary"])
def test_its_answer_does_not_depend_on_the_seed_of_the_game(scenario):
    match = under_way(resolve(Choices(scenario=scenario, seed=1)), 12)
    match.hand_over("crew-1", "planner")

    for _ in range(5):
        twin = Match(replace(match.setup, seed=99), match.seats, replace(match.game, seed=99), [])
        later = replace(match.table, dice_drawn=match.table.dice_drawn + 7)
        command = match.bot_command()

        assert twin.bot_command() == command
        assert BOTS["planner"](later, match.decision, Random(5)) == command
        match.submit(command)


@pytest.mark.parametrize("seed", range(6))
def test_it_takes_over_any_crew_on_any_ground_and_is_never_refused(seed):
    match = under_way(random_setup(GameSpec(seed)), 8 * seed)
    begun = len(match.commands)
    for crew in match.table.crews:
        match.hand_over(crew, "planner")

    while match.decision and len(match.commands) < begun + 10:
        match.submit(match.bot_command())

    assert match.table.outcome or len(match.commands) == begun + 10


@rule("K2")
def test_it_weighs_what_the_real_rules_do_by_the_exact_odds(hunt):
    """One die at DT 5 passes on 0.6 for a Difficulty Die up to 5, then 0.5 down to 0.1."""
    ines, carcass = hunt.add("strider", at=(10, 10), WIT=1), hunt.carcass((11, 10))

    results = branches(game_at(hunt.state, TakeTurn("red", (ines,))), Harvest(ines, carcass))

    loads = {each.game.table.models[ines].load: each.chance for each in results}
    assert loads == pytest.approx({0: 0.55, 1: 0.45})


def test_its_few_outcomes_of_a_blow_keep_the_chance_to_kill_and_the_average_wounds(hunt):
    bram, boar = hunt.add("brigand", at=(10, 10)), hunt.add("boar", at=(11.5, 10))
    plan = hunt.plan(bram, boar)

    results = branches(game_at(hunt.state, TakeTurn("red", (bram,))), Attack(bram, boar))

    outcomes = [(each.chance, each.game.table.models[boar]) for each in results]
    assert sum(p for p, after in outcomes if not after.alive) == pytest.approx(plan.kill_chance)
    assert sum(p * after.lost for p, after in outcomes) == pytest.approx(plan.mean_wounds)


def test_it_moves_and_strikes_and_says_the_odds(hunt):
    ines, deer = hunt.add("duelist", at=(10, 10)), hunt.add("deer", at=(14, 10))

    advised = advice(hunt, ines)

    assert kinds(advised) == [Move, Attack]
    assert (advised.motive, advised.whom) == (Motive.STRIKE, deer)
    hunt.do(advised.commands[0])
    assert advised.chance == hunt.plan(ines, deer).hit_chance


def test_of_two_deer_it_finishes_the_wounded_one(hunt):
    wren = hunt.add("strider", at=(10, 10))
    hunt.add("deer", at=(11.5, 10))
    wounded = hunt.add("deer", at=(10, 13.5), lost=2)

    assert advice(hunt, wren).whom == wounded


def test_it_does_not_put_off_the_last_job_on_the_table(hunt):
    wren = hunt.add("strider", at=(10, 10))
    hunt.carcass((11, 10))

    assert Harvest in kinds(advice(hunt, wren))


def test_on_the_last_tick_it_harvests_from_where_it_can_load_the_mule(hunt):
    hunt.set_clock(6, 5)
    wren = hunt.add("strider", at=(10, 10))
    hunt.add("mule", at=(15, 10), due=31)
    hunt.carcass((13, 10))
    hunt.next_successes(1)

    for order in advice(hunt, wren).commands:
        hunt.do(order)

    assert advice(hunt, wren).commands == (Drop(wren, 1, ends_turn=True),)


def test_the_mule_goes_to_a_hunter_who_could_not_reach_it_in_time(hunt):
    hunt.set_clock(6, 5)
    mule = hunt.add("mule", at=(10, 10))
    wren = hunt.add("strider", at=(23, 10), load=2)

    hunt.do(advice(hunt, mule).commands[0])

    assert distance(hunt.state, hunt[mule], hunt[wren]) < 10


def test_a_laden_mule_keeps_away_from_an_adversary(hunt):
    mule, giant = hunt.add("mule", at=(16, 18), load=2), hunt.add("wandering-son", at=(23, 18))
    for y in (12, 14):
        hunt.add("strider", at=(18, y), due=3)
    before = distance(hunt.state, hunt[mule], hunt[giant])

    advised = advice(hunt, mule)
    hunt.do(advised.commands[0])

    assert advised.motive is Motive.SHELTER
    assert distance(hunt.state, hunt[mule], hunt[giant]) > before + 3


def test_it_takes_the_carcass_that_a_rival_would_before_the_one_that_is_safe(hunt):
    wren = hunt.add("strider", at=(15, 10))
    hunt.add("strider", at=(25, 10), side="blue", due=2)
    hunt.carcass((12, 10))
    contested = hunt.carcass((19, 10))

    assert advice(hunt, wren).commands[-1] == Harvest(wren, contested)


@pytest.mark.parametrize(("load", "raids"), [(0, False), (6, True)])
def test_it_starts_a_fight_only_when_that_pays(hunt, load, raids):
    hunt.set_clock(6, 5)
    ines = hunt.add("duelist", at=(10, 10))
    hunt.add("strider", at=(30, 30), side="blue", due=31)
    hunt.add("deer", at=(30, 5))
    hunt.add("mule", at=(13, 10), side="blue", load=load, lost=5, due=31)

    assert (Attack in kinds(advice(hunt, ines))) is raids


@pytest.mark.parametrize(("banked", "order"), [(3, Retreat), (0, EndTurn)])
def test_its_last_hunter_ends_the_game_only_when_ahead(hunt, banked, order):
    hunt.crew("red", banked=banked)
    hunt.crew("blue", banked=1)
    wren = hunt.add("strider", at=(0.5, 10))
    hunt.add("strider", at=(30, 30), side="blue")
    hunt.add("deer", at=(20, 20))

    assert kinds(advice(hunt, wren))[-1] is order
