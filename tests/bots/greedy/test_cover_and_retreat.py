"""Cover, healing, and knowing when to leave."""

from math import dist

import pytest

from game.geometry import Kind
from game.model.commands import Attack, CastRitual, Defend, Hide, Move, Retreat, Target
from game.model.terms import Tactic
from game.rules.queries.line_of_sight import cover
from game.rules.queries.sides import distance
from tests.bots.greedy.helpers import advice, kinds, turn


@pytest.mark.parametrize("y", [11, 8], ids=["in range", "a Move away"])
def test_an_archer_steps_round_a_bush_for_a_clear_shot(hunt, y):
    hunt.terrain(Kind.OBSCURING, circle=((10, 14), 0.4))
    archer, deer = hunt.add("stalker", at=(10, y)), hunt.add("deer", at=(10, 17.5))
    hunt.next_successes(0)

    assert kinds(turn(hunt, archer))[:2] == [Move, Attack]
    assert not cover(hunt.state, hunt[archer], hunt[deer])


def test_it_strikes_at_once_at_a_deer_that_has_cover_from_every_side(hunt):
    hunt.terrain(Kind.OBSCURING, circle=((10, 15), 2))
    archer, deer = hunt.add("stalker", at=(10, 10)), hunt.add("deer", at=(10, 15))

    assert advice(hunt, archer) == Attack(archer, deer, "bow")


def test_a_hunter_who_cannot_outrun_a_blow_takes_cover(hunt):
    hunt.terrain(Kind.OBSCURING, circle=((15, 19), 1))
    hunter = hunt.add("cazador", at=(15, 15), lost=10)
    hunt.add("brigand", at=(3, 3))
    giant = hunt.add("wandering-son", at=(17, 15))

    hunt.do(advice(hunt, hunter))

    assert cover(hunt.state, hunt[giant], hunt[hunter])


@pytest.mark.parametrize(("scrub", "order"), [(True, Hide), (False, Defend)])
def test_at_nightfall_a_laden_mule_that_is_caught_hides_if_it_can(hunt, scrub, order):
    if scrub:
        hunt.terrain(Kind.OBSCURING, circle=((15, 15), 6))
    hunt.set_clock(6, 5)
    mule = hunt.add("mule", at=(15, 15), load=1)
    for x in (30, 32, 34):
        hunt.add("brigand", at=(x, 30))
    hunt.add("wandering-son", at=(17, 15))

    assert kinds(turn(hunt, mule))[:2] == [Move, order]


def test_with_nothing_left_to_hunt_it_heals_a_friend(hunt):
    healer = hunt.add("cazador", at=(10, 10), rituals=["aria-of-reversal"])
    friend = hunt.add("brigand", at=(12, 10), lost=5)

    assert advice(hunt, healer) == CastRitual(healer, "aria-of-reversal", Target(friend))


def test_a_badly_hurt_hunter_hauls_its_load_home_wide_of_the_giant(hunt):
    hunt.crew("red", camp=(18, 33))
    hunter = hunt.add("cazador", at=(18, 9), lost=10, load=1)
    hunt.add("brigand", at=(3, 3))
    giant = hunt.add("wandering-son", at=(18, 18))

    turn(hunt, hunter)

    assert hunt[hunter].at[1] > 10
    assert distance(hunt.state, hunt[hunter], hunt[giant]) > 7


def test_it_goes_round_friends_who_leave_it_no_room_to_stop(hunt):
    dozen = hunt.add("dozen", at=(10, 10))
    hunt.add("brigand", at=(12, 10))
    deer = hunt.add("deer", at=(25, 10))
    before = distance(hunt.state, hunt[dozen], hunt[deer])

    turn(hunt, dozen)

    assert distance(hunt.state, hunt[dozen], hunt[deer]) < before - 0.5


def beset(hunt, wolves):
    """Two hunters, one at the northern edge, with Wolves on their way."""
    hunt.add("deer", at=(20, 12))
    hunt.add("brigand", at=(22, 5))
    for number in range(wolves):
        hunt.add("wolf", at=(20 + 2 * number, 34))
    return hunt.add("brigand", at=(20, 0.5))


@pytest.mark.parametrize(
    ("wolves", "tactic", "leaves"),
    [(8, Tactic.AMBITIOUS, True), (2, Tactic.AMBITIOUS, False), (8, Tactic.BLAZE_OF_GLORY, False)],
)
def test_an_outmatched_crew_retreats_unless_in_a_blaze_of_glory(hunt, wolves, tactic, leaves):
    hunt.crew("red", tactic=tactic)
    hunter = beset(hunt, wolves)

    assert (advice(hunt, hunter) == Retreat(hunter)) == leaves


def test_an_outmatched_crew_stays_if_night_will_fall_before_it_does(hunt):
    hunt.set_clock(6, 1)
    hunter = beset(hunt, 8)

    order = advice(hunt, hunter)

    assert isinstance(order, Move)
    assert dist(order.path[-1], (20, 12)) < 8, "it sets off for the Deer"


@pytest.mark.parametrize(("load", "leaves"), [(0, False), (1, False), (6, True)])
def test_the_mule_leaves_with_a_load_that_is_too_much_to_risk(hunt, load, leaves):
    beset(hunt, 2)
    mule = hunt.add("mule", at=(25, 0.75), load=load)

    assert (advice(hunt, mule) == Retreat(mule)) == leaves


def test_the_mule_banks_such_a_load_instead_if_camp_is_as_near(hunt):
    beset(hunt, 2)
    mule = hunt.add("mule", at=(3, 29), load=6)

    turn(hunt, mule)

    assert hunt.state.crews["red"].banked == 6
