import pytest

from game.model.commands import (
    Aid,
    Attack,
    CastRitual,
    Defend,
    Flee,
    Focus,
    Move,
    Parry,
    SpotWeakness,
    Switch,
    Target,
    UseGear,
)
from game.model.events import AreaEntered
from game.model.terms import Condition, Posture, Tactic
from game.rules.queries.sides import distance
from tests.bots.greedy.helpers import advice, kinds, turn
from tests.tabletop import Tabletop


@pytest.fixture
def table():
    tabletop = Tabletop()
    tabletop.scenario("adversary")
    tabletop.crew("red")
    return tabletop


@pytest.fixture
def giant(table):
    """Too slow off the mark to be worth a Parry."""
    return table.add("wandering-son", at=(18, 18), due=9)


def test_it_goes_for_the_adversary_and_not_its_minion(table, giant):
    hunter = table.add("duelist", at=(16, 18))
    table.add("butterfly", at=(14.5, 18))

    assert advice(table, hunter) == Attack(hunter, giant, "hand-weapon")


def test_the_swift_wait_for_the_slow_until_the_fight_is_joined(table, giant):
    swift, slow = table.add("strider", at=(18, 8)), table.add("vigilant", at=(17, 2))

    assert isinstance(advice(table, slow), Move)
    assert not isinstance(advice(table, swift), Move)


def test_the_weakest_arm_spots_a_weakness_for_the_rest(table, giant):
    vicar = table.add("vicar", at=(18, 13))
    for at in ((16, 18), (20, 18), (18, 20)):
        table.add("duelist", at=at)

    assert advice(table, vicar) == SpotWeakness(vicar, giant)


def test_a_marksman_with_few_shots_and_no_arm_for_melee_focuses(table):
    table.add("praetorians", at=(18, 18), due=9)
    marksman = table.add("cazador", at=(18, 10), SHRP=7, PROW=2, readied=["flintlock-rifle"])

    assert advice(table, marksman) == Focus(marksman)


def test_focus_is_spent_on_aiming_when_it_has_advantage_anyway(table, giant):
    hunter = table.add("duelist", at=(16, 18), has=["hidden"], postures=(Posture.FOCUSED,))

    assert advice(table, hunter).aimed


def test_alone_before_a_blow_that_is_about_to_fall_it_parries(table, giant):
    table.change(giant, due=2)
    hunter = table.add("cazador", at=(16, 18), WND=20)

    assert advice(table, hunter) == Parry(hunter, giant)


def test_it_beats_out_a_friends_flames(table, giant):
    vicar = table.add("vicar", at=(16, 18))
    friend = table.add("brigand", at=(16, 16), has=["burning"])

    assert advice(table, vicar) == Aid(vicar, friend, Condition.BURNING)


def test_it_saves_its_healing_for_somebody_who_needs_it(table, giant):
    healer = table.add("cazador", at=(16, 18), WIT=6, rituals=["aria-of-reversal"])
    friend = table.add("brigand", at=(16, 16), lost=1)
    assert isinstance(advice(table, healer), Attack)

    table.change(friend, lost=6)
    assert advice(table, healer) == CastRitual(healer, "aria-of-reversal", Target(friend))


def test_it_coats_its_blade_while_the_enemy_is_far_off(table, giant):
    hunter = table.add("cazador", at=(2, 2), gear=["burning-pitch"])

    assert advice(table, hunter) == UseGear(hunter, 0, Target(weapon=0))


@pytest.mark.parametrize(("gear", "apart"), [("fire-bomb", 5), ("strangling-snare", 2.4)])
def test_it_gets_out_a_bomb_or_a_trap_for_a_huddle_of_weaklings(table, gear, apart):
    hunter = table.add("cazador", at=(18, 18 - apart), SHRP=6, WIT=6, PROW=1, gear=[gear])
    for at in ((18, 18), (17, 18), (19, 18)):
        table.add("butterfly", at=at, due=9)

    assert isinstance(advice(table, hunter), Switch)
    table.do(advice(table, hunter))
    table.end_turn()
    assert isinstance(advice(table, hunter), UseGear)


def test_it_walks_round_a_fire(table, giant):
    bomber = table.add("cazador", at=(14, 12), gear=["fire-bomb"])
    table.next_successes(1)
    table.use(bomber, "fire-bomb", (18, 12))
    table.end_turn()
    hunter = table.add("strider", at=(18, 10))
    table.change(bomber, at=(14, 18))

    turn(table, hunter)

    assert table[hunter].at[1] > 13
    assert not table.events(AreaEntered)


@pytest.mark.parametrize(
    ("tactic", "order"),
    [(Tactic.MEASURED, Flee), (Tactic.AMBITIOUS, Move), (Tactic.BLAZE_OF_GLORY, Move)],
)
def test_its_tactic_says_when_a_fight_is_lost(table, giant, tactic, order):
    table.crew("red", tactic=tactic)
    hunter = table.add("brigand", at=(18, 1), lost=4)
    table.add("brigand", at=(20, 1), lost=4)

    assert isinstance(advice(table, hunter), order)


def test_it_does_not_give_up_with_the_kill_in_sight(table, giant):
    table.crew("red", tactic=Tactic.MEASURED)
    table.wound(giant, 19)
    hunter = table.add("brigand", at=(16, 18), lost=4)
    table.add("brigand", at=(20, 18), lost=4)

    assert isinstance(advice(table, hunter), Attack)


def test_it_makes_for_an_exit_once_withdrawal_is_sounded(table):
    table.scenario("guardian")
    table.crew("red", withdrawing=True)
    hydra, hunter = table.add("hydra", at=(18, 9), due=9), table.add("brigand", at=(18, 5))

    assert kinds(turn(table, hunter)) == [Move, Flee]
    assert distance(table.state, table[hunter], table[hydra]) > 5


def test_the_dozen_stand_their_ground_until_the_last_leader_is_clear(table):
    table.scenario("guardian")
    table.crew("red", withdrawing=True)
    table.add("hydra", at=(18, 12), due=9)
    dozen, straggler = table.add("dozen", at=(18, 8)), table.add("brigand", at=(21, 12))
    assert advice(table, dozen) == Defend(dozen)

    table.change(straggler, at=(30, 2))
    assert isinstance(advice(table, dozen), Move)


@pytest.mark.parametrize(("hydra_lost", "order"), [(0, Move), (53, Attack)])
def test_it_sees_the_withdrawal_coming_and_stays_only_for_the_kill(table, hydra_lost, order):
    table.scenario("guardian")
    table.crew("red", tactic=Tactic.MEASURED)
    table.add("hydra", at=(18, 12), due=4, lost=hydra_lost)
    for x in (15, 21):
        table.wound(table.add("rogue", at=(x, 12), due=4), 5)

    assert isinstance(advice(table, table.add("duelist", at=(18, 9.5))), order)


@pytest.mark.parametrize("tactic", Tactic)
def test_only_a_measured_leader_steps_back_after_its_blow(table, giant, tactic):
    table.crew("red", tactic=tactic)
    hunter = table.add("duelist", at=(16, 18))

    assert (kinds(turn(table, hunter))[:2] == [Attack, Move]) == (tactic is Tactic.MEASURED)
