import pytest

from game.host import standing_orders
from game.rules.movement.paths import mover
from tests.tabletop import Tabletop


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

    assert standing_orders.arrival(state, model, mover(state, model), path) == tick
