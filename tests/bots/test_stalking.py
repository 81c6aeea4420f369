import pytest
from msgspec.structs import replace

from game.bots.planner import Motive, StalkReason, advise
from game.model.commands import Attack, Drop, EndTurn, Hide, Move
from game.model.decisions import TakeTurn
from game.model.events import HerdAlerted
from game.rules.queries.sides import distance
from game.rules.queries.standings import total
from game.ui.play.planner_hint import describe_advice
from tests.bots.greedy.helpers import advice, kinds, turn
from tests.marks import rule


@pytest.fixture
def wary(hunt):
    """Wary herds and heavy loads, and a wind that blows west."""
    hunt.option("wary-herds", "heavy-loads")
    hunt.wind("west")
    return hunt


def hunter(table, at, **changes):
    return table.add("duelist", at, SPD=5, **changes)


def hint(table, model):
    """The planner's advice, which must be the greedy bot's order, and the Hint's words for it."""
    order, decision = advice(table, model), TakeTurn("red", (model,))
    found = advise(table.state, decision)
    assert found.commands == (order,)
    return found, describe_advice(table.state, decision, found)


def test_it_hides_by_cover_before_the_herd_can_see_it(wary):
    wary.terrain("obscuring", box=(2, 16, 5, 20))
    wary.add("deer", (20, 18))

    found, words = hint(wary, hunter(wary, (6, 18), name="Ines"))

    assert kinds(found.commands) == [Hide]
    assert "Herd 1 cannot see a Hidden hunter" in words


def test_from_upwind_it_goes_round_and_strikes_a_herd_that_is_still_calm(wary):
    deer, ines = wary.add("deer", (18, 18)), hunter(wary, (29, 18.5), has=["hidden"])
    assert "the wind would carry your scent to Herd 1" in hint(wary, ines)[1]

    wary.next_successes(1)
    orders = []
    while Attack not in kinds(orders) and len(orders) < 10:
        orders += turn(wary, ines)

    assert not wary[deer].alive
    assert not wary.events(HerdAlerted)


@pytest.mark.parametrize(("tick", "order"), [(1, EndTurn), (5, Move)])
def test_it_waits_for_a_hidden_friend_unless_the_herd_is_about_to_run(wary, tick, order):
    wary.set_clock(1, tick)
    wary.add("deer", (18, 18)), wary.add("deer", (18, 20))
    ines = hunter(wary, (13, 18), has=["hidden"])
    hunter(wary, (8, 20), has=["hidden"], name="Bram", due=tick)

    found, words = hint(wary, ines)

    assert kinds(found.commands) == [order]
    assert ("wait for Bram and strike together" in words) == (order is EndTurn)


def test_it_drives_an_alert_herd_onto_a_hidden_friend(wary):
    wary.set_clock(1, 2)
    deer = wary.add("deer", (18, 18), alert_since=1)
    bram, wren = hunter(wary, (5, 18), has=["hidden"], name="Bram"), hunter(wary, (28, 18))

    assert "Herd 1 will bolt toward Bram" in hint(wary, wren)[1]
    turn(wary, wren)
    wary.end_tick()

    assert distance(wary.state, wary[deer], wary[bram]) <= 6


def test_it_lies_in_wait_by_cover_when_the_herds_are_about_to_run(wary):
    wary.set_clock(1, 5)
    wary.terrain("obscuring", box=(2, 16, 5, 20))
    wary.add("deer", (20, 18))
    ines = hunter(wary, (4, 18), has=["hidden"])

    assert hint(wary, ines)[0].stalk.reason is StalkReason.LIE_IN_WAIT
    turn(wary, ines)
    wary.end_round()

    assert "hidden" in wary[ines].conditions


def test_the_mule_does_not_follow_into_a_herds_sight(wary):
    wary.add("deer", (24, 18))
    hunter(wary, (20, 18), has=["hidden"])
    mule = wary.add("mule", (10, 18))

    turn(wary, mule)

    assert not wary.events(HerdAlerted)


def test_a_full_mule_ferries_its_load_to_camp(wary):
    wary.add("deer", (33, 3))
    hunter(wary, (20, 25))
    mule = wary.add("mule", (12, 33), load=4)

    assert "unloading makes room for more" in hint(wary, mule)[1]
    assert kinds(turn(wary, mule) + turn(wary, mule))[-1] is Drop
    assert wary.state.crews["red"].banked == 4


@rule("H22")
def test_the_mule_gets_home_by_nightfall_where_its_load_is_worth_more(wary):
    scenario = wary.state.scenario
    wary.scenario("wild-hunt", rules=scenario.rules, prices=replace(scenario.prices, packed=30))
    wary.set_clock(6, 5)
    wary.add("deer", (33, 3))
    hunter(wary, (20, 25))
    mule = wary.add("mule", (12, 33), load=2)
    assert total(wary.state, "red") == 60

    turn(wary, mule)

    assert total(wary.state, "red") == 100


@rule("H22")
@pytest.mark.parametrize(("round", "turns_home"), [(1, False), (6, True)])
def test_the_planner_turns_for_camp_with_just_time_to_bank_a_load(wary, round, turns_home):
    scenario = wary.state.scenario
    wary.scenario("wild-hunt", rules=scenario.rules, prices=replace(scenario.prices, packed=30))
    wary.set_clock(round, 2)
    wary.add("deer", (30, 30))
    ines = hunter(wary, (18, 33), load=1)

    found = advise(wary.state, TakeTurn("red", (ines,)))

    assert (found.motive is Motive.NIGHTFALL) == turns_home
    if turns_home:
        assert found.commands[0].path[-1] == pytest.approx((14, 33), abs=0.1)
