from itertools import combinations, product
from math import dist, inf
from random import Random

import pytest

from game.geometry import Edge
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.commands import ArrangeCrew, ChooseEdge, Ready, ScatterHerd, StampHerd
from game.model.decisions import PickEdge, PickHerdSite
from game.model.events import EdgeChosen, HerdLeftOut, HerdPlaced
from game.rules.queries.herds import herd_formation, herd_objection
from game.rules.queries.sides import distance
from tests.marks import rule


@pytest.fixture
def table(table):
    table.scenario("herd-hunt")
    return table


@rule("H5")
@pytest.mark.parametrize(("crews", "each"), [(1, 6), (2, 3), (3, 2), (4, 1), (5, 1), (6, 1)])
def test_players_take_turns_in_initiative_order(table, crews, each):
    table.next_dice(10, *range(1, crews + 1))
    table.start(crews)

    placers = []
    while isinstance(table.decision, PickHerdSite):
        placers.append(table.decision.crew)
        table.do(ScatterHerd())

    assert placers == [f"crew-{n}" for n in range(crews, 0, -1)] * each


@rule("H5", "H6")
def test_a_mixed_herd_stands_together_where_it_is_put(table):
    table.start()
    table.do(StampHerd((10, 10)))

    table.do(StampHerd((25, 25), heading=1))

    herd = table.last(HerdPlaced).animals
    assert [each.profile.id for each in herd] == ["deer", "deer", "calf"]
    assert all(0 < distance(table.state, a, b) <= 2 for a, b in combinations(herd, 2))
    assert all(dist(each.at, (25, 25)) < 1.5 for each in herd)


@rule("H6")
@pytest.mark.parametrize(
    ("command", "limit"),
    [
        (StampHerd((3, 3)), "less than 18” from the table’s centre"),
        (StampHerd((-40, 18)), "less than 18” from the table’s centre"),
        (StampHerd((18, 23)), "at least 4” apart"),
        (StampHerd((1, 18)), "touch an edge"),
        (StampHerd((-0.7, 18)), "touch an edge"),
        (StampHerd((8, 10)), "touch Wall"),
        (StampHerd((10, 15)), "touch Wall"),
        (StampHerd((inf, 18)), "Place the herd"),
        (ChooseEdge(Edge.NORTH), "Place the herd"),
    ],
)
def test_a_bad_spot_says_which_limit_it_breaks(table, command, limit):
    table.wall((6, 6, 14, 14))
    table.start()
    table.do(StampHerd((18, 18)))

    assert limit in table.refusal(command)


@rule("H5", "H6")
def test_a_herd_with_no_room_anywhere_is_left_out_and_set_up_goes_on(table):
    for box in ((0, 0, 36, 15), (0, 21, 36, 36), (0, 15, 15, 21), (21, 15, 36, 21)):
        table.wall(box)
    table.start(crews=4)
    table.do(StampHerd((18, 18)))

    for _ in range(3):
        table.do(ScatterHerd())

    assert (len(table.events(HerdLeftOut)), type(table.decision)) == (3, PickEdge)


def take_most_blocking_spot(match, choose):
    """Takes, of some legal spots, the one that leaves the next herd fewest."""
    table, herd = match.table, match.decision.herd
    spots = product(range(2, 36, 2), repeat=2)
    legal = [at for at in spots if not herd_objection(table, herd_formation(table, herd, at, 0))]
    tried = choose.sample(legal, min(len(legal), 20))
    return StampHerd(max(tried, key=lambda at: sum(dist(at, other) < 7 for other in legal)))


@rule("H5", "H6", "H7")
@pytest.mark.parametrize("seed", range(3))
def test_six_crews_who_hog_a_cramped_table_leave_nobody_stuck(seed):
    choices = Choices(scenario="herd-hunt", map="thornwick", crews=6, seed=seed)
    match, choose = Match.new(resolve(choices), [None] * 6), Random(seed)

    for _ in range(5):
        match.submit(take_most_blocking_spot(match, choose))
    match.submit(ScatterHerd())
    offered = []
    for _ in range(6):
        offered.append(len(match.decision.edges))
        for command in (ChooseEdge(choose.choice(match.decision.edges)), ArrangeCrew(), Ready()):
            match.submit(command)

    assert (len(match.table.standing), match.table.clock.round) == (6 * 3 + 6 * 5, 1)
    assert offered == [4, 3, 2, 1, 4, 3]
    deployed = []
    for event in (each for each in match.events if isinstance(each, EdgeChosen)):
        crew = match.table.members(event.crew)
        gaps = [distance(match.table, ours, theirs) for ours in crew for theirs in deployed]
        assert min(gaps, default=12) >= event.zone.clearance - 0.001
        deployed += crew
