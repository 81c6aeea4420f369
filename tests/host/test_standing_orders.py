import msgspec
import pytest
from msgspec.structs import replace

from game.host import hauling_orders, standing_orders
from game.host.auto_answers import AutoAnswers, StandingOrder
from game.host.order_runner import OrderRunner
from game.model.commands import EndTurn, Harvest, Move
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
    habits, given = AutoAnswers({hunter: order}), []
    table.next_successes(0, 1)

    for _ in range(4):
        given.append(OrderRunner(table.state, habits).next_order([table[hunter]]))
        table.do(given[-1])

    assert [type(each) for each in given] == [Harvest, EndTurn, Harvest, Move]
    assert table[hunter].load == 1


def test_an_order_saved_before_orders_had_purposes_still_moves():
    table = Tabletop()
    walker = table.add("cazador", at=(10, 10))
    order = msgspec.json.decode('{"waypoints": [[13, 10]], "lost": 0}', type=StandingOrder)

    step = OrderRunner(table.state, AutoAnswers({walker: order})).next_order([table[walker]])

    assert step == Move(walker, ((10, 10), (13, 10)))
