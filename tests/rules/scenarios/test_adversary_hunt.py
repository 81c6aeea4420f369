"""The Adversary Hunt, its Exits, and any Adversary in a Wild Hunt."""

from itertools import combinations
from math import dist

import pytest

from game.content.catalogue import shipped
from game.model.commands import ArrangeCrew, Deploy, Flee, Ready
from game.model.events import ActionCardTurned, FoeEntered
from game.model.setup import Pack, PackMember
from game.rules import pack_problem
from game.rules.queries.sides import distance
from game.rules.verdicts import illegal_positions
from tests.marks import rule
from tests.tabletop import EAST, SOUTH, Tabletop, near

ADVERSARIES = {"wandering-son": 1, "construct": 1, "praetorians": 3, "creature": 3, "wurm": 1}
"""With the number of Models that each brings to the table."""


@pytest.fixture
def lair(table):
    table.scenario("adversary")
    table.size(24, 24)
    return table


def against(table, adversary):
    table.scenario(table.state.scenario.id, adversary=shipped().profiles[adversary])


def entered(table):
    return [event.foe for event in table.events(FoeEntered)]


@rule("S1")
@pytest.mark.parametrize(
    ("companions", "fit"),
    [
        *(([n], 1 <= n <= 3) for n in range(5)),
        ([1, 1], True),
        ([1, 0], False),
        ([2, 0], False),
        ([0, 0, 0], True),
        ([1, 0, 0], False),
        ([0, 0, 0, 0], True),
        ([0, 0, 0, 0, 0], False),
    ],
)
def test_each_player_has_one_cazador_and_companions_by_how_many_play(lair, companions, fit):
    members = tuple(
        PackMember(id, shipped().profiles[id], player)
        for player, count in enumerate(companions, start=1)
        for id in ("cazador", *["brigand"] * count)
    )

    assert (pack_problem(lair.state.scenario, Pack("Pack", members)) is None) == fit


@rule("S2", "T7")
def test_the_adversary_scatters_from_the_centre_and_its_minions_from_it(lair):
    against(lair, "creature")
    for inches, heading in (4, EAST), (3, SOUTH), (5, SOUTH), (5, EAST):
        lair.next_scatter(inches, heading)

    lair.start()

    assert [foe.at for foe in entered(lair)] == [near((16, 12)), near((16, 15)), near((21, 12))]


@rule("S2")
def test_minions_are_three_inches_apart_whenever_there_is_room():
    for seed in range(25):
        table = Tabletop(seed)
        table.scenario("adversary", adversary=shipped().profiles["creature"])
        table.size(24, 24)
        table.start()

        assert distance(table.state, *entered(table)[1:]) >= 2.999


@rule("S2")
def test_each_praetorian_scatters_from_the_last(lair):
    against(lair, "praetorians")
    for inches, heading in (2, EAST), (3, SOUTH), (4, EAST):
        lair.next_scatter(inches, heading)

    lair.start()

    assert [foe.at for foe in entered(lair)] == [near((14, 12)), near((14, 15)), near((18, 15))]
    assert sorted(foe.part for foe in entered(lair)) == ["Axe", "Mace", "Sword"]


@rule("S2", "T9")
def test_the_pack_deploys_within_three_inches_of_a_marked_exit(lair):
    lair.exit((0, 4), (0, 10))
    lair.start()
    first = lair.decision.waiting[0]

    for at in (3.51, 7), (0.5, 20), (23, 7):
        assert "within 3” of an Exit" in lair.refusal(Deploy(first, at))
    lair.do(Deploy(first, (3.5, 7)))
    assert "not deployed" in lair.refusal(Ready())
    lair.do(ArrangeCrew())

    for x, y in (model.at for model in lair.state.members("crew-1")):
        assert dist((x, y), (0, min(max(y, 4), 10))) <= 3.501
    lair.do(Ready())
    assert lair.state.clock.round == 1


@rule("A15", "T9")
@pytest.mark.parametrize("at", [(1.5, 12), (22.5, 12), (12, 1.5), (12, 22.5)])
@pytest.mark.parametrize(("successes", "whereabouts"), [(1, "gone"), (0, "table")])
def test_fleeing_by_any_edge_is_three_ticks_and_athletics_against_seven(
    lair, at, successes, whereabouts
):
    hunter = lair.add("cazador", at, skills={"athletics": 1})
    lair.next_successes(successes)

    lair.do(Flee(hunter))

    assert (lair.last_check(), lair.ticks_paid(hunter)) == (("athletics", 4, 7), 3)
    assert (lair[hunter].whereabouts, lair[hunter].alive) == (whereabouts, True)


@rule("A15", "T9")
@pytest.mark.parametrize("at", [(1.51, 7), (0.5, 11.5), (23.5, 7)])
def test_where_exits_are_marked_nobody_flees_from_over_an_inch_off_one(lair, at):
    lair.exit((0, 4), (0, 10))

    assert "within 1” of an Exit" in lair.refusal(Flee(lair.add("cazador", at)))


@rule("S3")
def test_the_pack_wins_at_the_end_of_the_round_and_minions_need_not_die(lair):
    lair.add("cazador", at=(2, 2))
    lair.add("butterfly", at=(20, 20), due=9)
    lair.wound(lair.add("creature", at=(12, 12)), 25)
    lair.start_clock()
    assert lair.state.outcome is None

    lair.end_round()

    assert (lair.state.outcome, lair.state.clock.round) == ("victory", 1)


@rule("S3", "R4")
def test_it_is_a_draw_if_the_last_of_the_pack_burns_after_the_kill(lair):
    lair.add("cazador", at=(2, 2), lost=8, has=["burning"])
    lair.wound(lair.add("wurm", at=(12, 12)), 25)

    lair.end_round()

    assert lair.state.outcome == "draw"


@rule("S3", "A15")
@pytest.mark.parametrize(("wounds", "outcome"), [(19, "defeat"), (20, "victory")])
def test_it_ends_at_once_when_the_last_living_model_flees(lair, wounds, outcome):
    hunter = lair.add("cazador", at=(1, 12))
    lair.wound(lair.add("brigand", at=(5, 5)), 10)
    lair.wound(lair.add("wandering-son", at=(20, 12)), wounds)
    lair.next_successes(1)
    lair.do(Flee(hunter))

    lair.start_clock()

    assert (lair.state.outcome, lair.state.clock.now) == (outcome, 1)


@rule("S3")
def test_it_is_lost_at_once_when_the_pack_is_dead_though_the_adversary_burns(lair):
    lair.add("wandering-son", at=(20, 12), has=["burning"], lost=19, damage=(5, 5, 5, 4))
    lair.wound(lair.add("cazador", at=(1, 12)), 12)

    lair.start_clock()

    assert lair.state.outcome == "defeat"


@rule("S3")
@pytest.mark.parametrize(("round", "outcome"), [(19, None), (20, "draw")])
def test_it_is_a_draw_after_twenty_rounds(lair, round, outcome):
    lair.add("cazador", at=(2, 2))
    lair.add("wurm", at=(20, 20))
    lair.set_clock(round, 1)

    lair.end_round()

    assert lair.state.outcome == outcome


@rule("S3", "F5")
def test_the_hunt_goes_on_while_one_praetorian_stands(lair):
    lair.add("cazador", at=(2, 2))
    band = lair.band("praetorians", (10, 10), (14, 10), (10, 14))
    lair.wound(band[0], 29)

    lair.end_round()

    assert (sum(lair[each].alive for each in band), lair.state.outcome) == (1, None)


@rule("H23", "S2")
@pytest.mark.parametrize("adversary", ADVERSARIES)
def test_any_adversary_enters_a_wild_hunt_and_plays_its_cards(hunt, adversary):
    hunt.scenario("wild-hunt", adversary=shipped().profiles[adversary], adversary_round=3)
    hunt.add("brigand", at=(2, 2))
    hunt.end_round()

    hunt.end_round()

    foes = entered(hunt)
    assert (len(foes), illegal_positions(hunt.state)) == (ADVERSARIES[adversary], [])
    assert foes[0].at == near((36 - foes[0].radius,) * 2)
    assert all(a.id != b.id for a, b in combinations(foes, 2))
    hunt.start_clock()
    assert len(hunt.events(ActionCardTurned)) == 1
