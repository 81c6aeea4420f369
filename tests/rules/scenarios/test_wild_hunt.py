import pytest

from game.geometry import Edge
from game.model.commands import ArrangeCrew, ChooseEdge, MarkCamp, Ready
from game.model.events import Attacked, FoeEntered, StepTaken
from tests.marks import rule
from tests.tabletop import near


@rule("H23")
def test_two_wolves_start_as_far_from_the_crew_as_they_can(hunt):
    hunt.scenario("wild-hunt", herds=())
    hunt.start()
    for command in (ChooseEdge(Edge.WEST), MarkCamp((1, 1)), ArrangeCrew(), Ready()):
        hunt.do(command)

    first, second = (event.foe for event in hunt.events(FoeEntered))
    assert (first.profile.id, first.at) == ("wolf", near((35.5, 35.5)))
    assert second.profile.id == "wolf"
    assert sorted(second.at) == near([34.5, 35.5])


@rule("H23")
def test_the_adversary_enters_in_its_round_at_the_farthest_edge_and_is_due_at_once(hunt):
    hunt.scenario("wild-hunt", adversary_round=3)
    for at in ((2, 2), (34, 2), (2, 34), (34, 34), (18, 2), (2, 18), (34, 18)):
        hunt.add("brigand", at)
    hunt.end_round()
    assert not hunt.events(FoeEntered)

    hunt.end_round()

    giant = hunt.last(FoeEntered).foe
    assert (giant.profile.id, giant.at) == ("wandering-son", near((18, 35)))
    assert hunt.state.when(giant.due) == (3, 1)


@rule("H24")
@pytest.mark.parametrize(("load", "ends_at"), [(1, (20, 5)), (0, (15, 10))])
def test_a_foe_prowls_toward_a_carcass_bearer_or_else_the_nearest_hidden_or_not(
    hunt, load, ends_at
):
    wolf = hunt.add("wolf", at=(15, 5))
    hunt.add("wolf", at=(2, 5))
    hunt.add("cazador", at=(15, 13), has=["hidden"])
    hunt.add("mule", at=(34, 5), load=load)

    hunt.foe_turn(wolf)

    assert hunt.last(StepTaken).step == "prowl"
    assert (hunt[wolf].at, hunt.ticks_paid(wolf)) == (near(ends_at), 1)


@rule("H24")
def test_prowl_is_a_no_with_a_target_within_ten_inches(hunt):
    giant = hunt.add("wandering-son", at=(5, 5))
    hunt.add("cazador", at=(16.5, 5))

    hunt.foe_turn(giant, "J♣")

    assert hunt.last(StepTaken).step == "hold"


@rule("H24")
def test_a_prowling_foe_attacks_if_it_then_can(hunt):
    giant, hunter = hunt.add("wandering-son", at=(5, 5)), hunt.add("cazador", at=(17, 5))

    hunt.foe_turn(giant, "K♣")

    assert (hunt[giant].at, hunt.last(Attacked).target) == (near((10, 5)), hunter)
