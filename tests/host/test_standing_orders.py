import msgspec
import pytest
from msgspec.structs import replace

from game.host import group_orders, hauling_orders, standing_orders
from game.host.auto_answers import AutoAnswers, Disturbance, Purpose, StandingOrder
from game.host.order_runner import HaltNotice, OrderRunner, describe_halts
from game.model.commands import Attack, EndTurn, Harvest, Move
from game.model.terms import Condition
from game.rules.queries.paths import mover
from game.rules.queries.sides import distance
from tests.tabletop import Tabletop, near


@pytest.mark.parametrize(
    ("friends", "tick"),
    [
        pytest.param([], 2, id="4 + 3"),
        pytest.param([13, 14], 3, id="2 + 4 + 1, as the first Move stops short"),
        pytest.param([13.5], 3, id="2.5 + 4 + 0.5"),
        pytest.param([11.5], 2, id="4 + 3, through a Friend"),
    ],
)
def test_an_order_arrives_on_the_tick_promised_though_friends_are_in_the_way(friends, tick):
    table = Tabletop()
    walker = table.add("cazador", at=(10, 10))
    for x in friends:
        table.add("brigand", at=(x, 10), due=99)
    state, model, path = table.state, table[walker], ((10, 10), (17, 10))

    assert standing_orders.arrival_tick(state, model, mover(state, model), path) == tick


def follow(table, walker, order):
    """Gives each of the order's Moves a Turn, and returns how many there were."""
    for moves in range(1, 9):
        move, order = standing_orders.move_step(table.state, table[walker], order)
        table.do(move)
        table.end_turn()
        if order is None:
            return moves
    raise AssertionError("it never arrives")


@pytest.mark.parametrize(
    "friends",
    [
        pytest.param([(x, 10) for x in range(11, 16)], id="a file longer than a Move"),
        pytest.param([(x, y) for x in range(11, 16) for y in (9, 10, 11)], id="three abreast"),
    ],
)
def test_an_order_goes_round_friends_that_it_cannot_get_through(friends):
    table = Tabletop()
    walker = table.add("cazador", at=(10, 10))
    for at in friends:
        table.add("brigand", at=at, due=99)

    moves = follow(
        table, walker, standing_orders.move_order(table.state, table[walker], [(19, 10)])
    )

    assert (table[walker].at, moves) == (near((19, 10)), 3)


def test_an_order_halts_in_a_passage_that_friends_fill():
    table = Tabletop()
    table.wall((0, 0, 36, 9.4))
    table.wall((0, 10.6, 36, 36))
    walker = table.add("cazador", at=(10, 10))
    for x in range(11, 16):
        table.add("brigand", at=(x, 10), due=99)
    order = standing_orders.move_order(table.state, table[walker], [(19, 10)])

    assert (
        standing_orders.move_step(table.state, table[walker], order).why == "it can get no nearer"
    )


def test_a_chase_ends_in_reach_though_a_friend_has_taken_its_spot():
    table = Tabletop()
    walker = table.add("cazador", at=(10, 10), readied=["hand-weapon"])
    deer = table.add("deer", at=(19, 10))
    order = standing_orders.move_order(table.state, table[walker], [(17, 10)], table[deer])
    table.add("brigand", at=(17.05, 10), due=99)

    assert follow(table, walker, order) == 2
    assert distance(table.state, table[walker], table[deer]) <= 1.001


def test_so_does_an_order_to_go_up_to_something():
    table = Tabletop()
    walker, mule = table.add("cazador", at=(10, 10)), table.add("brigand", at=(18, 10))
    order = standing_orders.move_order(table.state, table[walker], [(17, 10)])
    table.add("brigand", at=(16.98, 10), due=99)

    assert follow(table, walker, replace(order, near=(18, 10), within=0.5)) == 2
    assert distance(table.state, table[walker], table[mule]) == near(0)


def test_an_order_that_terror_stops_says_so():
    table = Tabletop()
    wolf = table.add("wolf", at=(20, 10))
    walker = table.add("cazador", at=(10, 10), conditions={Condition.TERRIFIED: wolf})
    order = standing_orders.move_order(table.state, table[walker], [(17, 10)])

    assert "Terrified of Wolf" in standing_orders.move_step(table.state, table[walker], order).why


def test_a_failed_harvest_is_tried_again_and_the_load_then_sets_off_for_camp():
    table = Tabletop()
    table.scenario("herd-hunt")
    table.crew("red", camp=(3, 3))
    hunter = table.add("cazador", at=(20, 20))
    table.add("deer", at=(30, 30))
    table.carcass((20.5, 20))
    order = hauling_orders.harvest_order(table.state, table[hunter], table.state.carcasses[0])
    auto_answers, given = AutoAnswers({hunter: order}), []
    table.next_successes(0, 1)

    for _ in range(4):
        given.append(OrderRunner(table.state, auto_answers).next_order([table[hunter]]))
        table.do(given[-1])

    assert [type(each) for each in given] == [Harvest, EndTurn, Harvest, Move]
    assert table[hunter].load == 1


def test_an_order_saved_before_orders_had_purposes_still_moves():
    table = Tabletop()
    walker = table.add("cazador", at=(10, 10))
    order = msgspec.json.decode('{"waypoints": [[13, 10]], "lost": 0}', type=StandingOrder)

    step = OrderRunner(table.state, AutoAnswers({walker: order})).next_order([table[walker]])

    assert step == Move(walker, ((10, 10), (13, 10)))


@pytest.mark.parametrize(
    ("mule_x", "hunter_load", "last_round", "purpose"),
    [
        pytest.param(10, 0, False, Purpose.BANK, id="camp is at hand"),
        pytest.param(10, 1, False, Purpose.FOLLOW, id="but a hunter has more for it"),
        pytest.param(20, 0, False, Purpose.FOLLOW, id="camp is far"),
        pytest.param(20, 1, True, Purpose.BANK, id="and the Hunt is nearly over"),
    ],
)
def test_a_part_loaded_mule_banks_when_that_pays(mule_x, hunter_load, last_round, purpose):
    table = Tabletop()
    table.scenario("herd-hunt")
    table.option("heavy-loads")
    table.crew("red", camp=(3, 10))
    table.change(table.add("cazador", at=(mule_x + 4, 10)), load=hunter_load)
    mule = table.add("mule", at=(mule_x, 10))
    table.change(mule, load=1)
    table.set_clock(table.state.scenario.rounds if last_round else 1, 1)
    auto_answers = AutoAnswers()

    OrderRunner(table.state, auto_answers).next_order([table[mule]])

    assert auto_answers.orders[mule].purpose is purpose


def test_a_waiting_hunter_halts_when_a_foe_comes_near_the_mule():
    table = Tabletop()
    hunter, wolf = table.add("cazador", at=(5, 10)), table.add("wolf", at=(34, 10))
    table.add("mule", at=(12, 10))
    order = standing_orders.wait_order(table.state, table[hunter])
    assert not standing_orders.interruption(table.state, table[hunter], order)

    table.change(wolf, at=(21, 10))

    assert standing_orders.interruption(table.state, table[hunter], order) == "Wolf is near Mule"
    again = standing_orders.wait_order(table.state, table[hunter])
    assert not standing_orders.interruption(table.state, table[hunter], again)


def test_a_hunter_gathers_for_a_strike_beside_a_friend_and_not_behind():
    table = Tabletop()
    table.option("wary-herds")
    deer = table.add("deer", at=(20, 10), herd=1, alert_since=0)
    table.add("cazador", at=(13.5, 10), SPD=5, readied=["hand-weapon"], due=99)
    second = table.add("cazador", at=(10, 10), SPD=5, readied=["hand-weapon"])
    order = standing_orders.move_order(table.state, table[second], [(20, 10)], table[deer])
    order = replace(order, purpose=Purpose.STRIKE, accepted=(Disturbance(1),))

    table.do(group_orders.gather_step(table.state, table[second], {second: order}).order)

    assert distance(table.state, table[second], table[deer]) <= 5 + 1


def test_strikers_gather_in_reach_of_different_animals_so_a_kill_strands_nobody():
    table = Tabletop()
    deer, mate = table.add("deer", at=(20, 10)), table.add("deer", at=(22.5, 10))
    first = table.add("cazador", at=(18.5, 10), readied=["hand-weapon"], due=2)
    second = table.add("cazador", at=(14, 12), SPD=5, readied=["hand-weapon"])
    assert not standing_orders.can_strike(table.state, table[second], table[mate])
    orders = group_orders.plan_strike(
        table.state, [table[first], table[second]], table[deer]
    ).orders

    table.do(group_orders.gather_step(table.state, table[second], orders).order)
    table.end_turn()
    table.wound(deer, table[deer].wounds_left)

    assert standing_orders.can_strike(replace(table.state, turn=None), table[second], table[mate])


def test_a_striker_whose_target_has_fallen_attacks_another_of_the_herd():
    table = Tabletop()
    deer, mate = table.add("deer", at=(20, 10)), table.add("deer", at=(20, 12))
    hunter = table.add("cazador", at=(14, 10), readied=["bow"])
    order = group_orders.plan_strike(table.state, [table[hunter]], table[deer]).orders[hunter]
    table.wound(deer, table[deer].wounds_left)

    order = replace(order, strike_tick=table.state.clock.now)
    assert group_orders.strike_step(table.state, table[hunter], order).order == Attack(hunter, mate)


def test_a_strike_on_a_foe_that_has_fallen_says_so():
    table = Tabletop()
    hunter, wolf = table.add("cazador", at=(10, 10)), table.add("wolf", at=(12, 10))
    order = group_orders.plan_strike(table.state, [table[hunter]], table[wolf]).orders[hunter]
    table.wound(wolf, 4)

    assert group_orders.strike_step(table.state, table[hunter], order).why == "Wolf is down"


def test_halts_and_herds_are_each_named_once():
    table = Tabletop()
    ines, sol = (table.add("cazador", (9, y), name=name) for y, name in ((9, "Ines"), (12, "Sol")))
    halts = [HaltNotice((each,), "Wolf is near") for each in (ines, sol)]
    herds = Disturbance(2), Disturbance(6, True), Disturbance(4)

    assert describe_halts(table.state, halts) == "Ines and Sol halt: Wolf is near."
    assert standing_orders.describe_disturbance(*herds) == (
        "Herds 2 and 4 would notice, and Herd 6 would bolt"
    )
