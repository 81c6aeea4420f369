from collections import Counter

import pytest

from game.content.catalogue import shipped
from game.model.commands import (
    Attack,
    CastRitual,
    ChooseFirst,
    Defend,
    Flee,
    Move,
    Parry,
    Target,
    UseGear,
)
from game.model.events import (
    ActionCardTurned,
    ArtifactWon,
    Attacked,
    Checked,
    Died,
    WithdrawalSounded,
)
from game.model.setup import Pack, PackMember
from game.model.terms import Tactic
from game.rules import pack_problem
from tests.marks import rule
from tests.tabletop import Tabletop

LATER = 5
"""A Tick that a test does not reach by accident."""


@pytest.fixture
def hydra(table):
    """20 WND, and a reach of 2" from a 3" base."""
    table.scenario("guardian")
    return table.add("hydra", at=(20, 20))


def party(table, tactic, *losses):
    """Leaders of 10 WND, far from the Hydra and at an Exit, who have lost so many."""
    table.crew("red", tactic=Tactic(tactic))
    return [table.add("brigand", (1, 2 + 2 * n), lost=lost) for n, lost in enumerate(losses)]


def end_tick(table):
    """Nobody else acts on this Tick. Plays to the first order of the next."""
    table.end_turn()
    now = table.state.clock.now
    for model in table.state.standing:
        table.change(model.id, due=now + (LATER if model.is_foe else 1))
    table.start_clock()


@rule("W5")
@pytest.mark.parametrize(
    ("tactic", "losses", "withdraws"),
    [
        ("measured", (3, 2, 2), False),
        ("measured", (3, 3, 0), True),
        ("ambitious", (9, 6, 5, 5), False),
        ("ambitious", (6, 6, 6, 0), True),
        ("blaze-of-glory", (9, 9, 9, 9, 9), False),
    ],
)
def test_a_tactic_says_when_withdrawal_is_sounded(table, hydra, tactic, losses, withdraws):
    party(table, tactic, *losses)

    end_tick(table)

    assert table.state.crews["red"].withdrawing == withdraws


@rule("W5", "W7")
def test_the_dead_count_when_the_tick_ends_and_the_dozen_never(table, hydra):
    _, second, _ = party(table, "measured", 3, 0, 0)
    table.add("dozen", at=(5, 30), lost=20)
    end_tick(table)
    assert table.events(WithdrawalSounded) == []

    table.wound(second, 10)
    assert table.events(WithdrawalSounded) == []
    end_tick(table)

    assert table.events(WithdrawalSounded) == [WithdrawalSounded("red")]


@rule("W5")
def test_withdrawal_stands_though_the_wounded_are_healed(table, hydra):
    first, _ = party(table, "measured", 3, 3)
    end_tick(table)

    table.change(first, lost=0)
    end_tick(table)

    assert (table.state.crews["red"].withdrawing, len(table.events(WithdrawalSounded))) == (True, 1)


@rule("W5")
def test_a_withdrawing_crew_may_not_attack_parry_cast_or_set_traps(table, hydra):
    table.crew("red", withdrawing=True)
    gear, rituals = ["fire-bomb", "strangling-snare"], ["aria-of-reversal"]
    hunter = table.add("cazador", at=(17, 20), gear=gear, rituals=rituals)
    orders = [
        Attack(hunter, hydra),
        Parry(hunter, hydra),
        CastRitual(hunter, "aria-of-reversal", Target(hunter)),
        UseGear(hunter, 0, Target(points=((13, 20),))),
        UseGear(hunter, 1, Target(points=((15, 20),))),
    ]

    assert all("is withdrawing" in table.refusal(order) for order in orders)
    table.do(Defend(hunter))
    assert table.ticks_paid(hunter) == 2


@rule("W5", "A7")
def test_a_guard_raised_before_the_withdrawal_strikes_no_counter_blow(table, hydra):
    hunter = table.add("cazador", at=(17, 20))
    table.next_successes(1, 1, 0, 0, 0, 0, 0)
    table.do(Parry(hunter, hydra))
    table.crew("red", withdrawing=True)

    table.foe_turn(hydra)

    assert {each.attacker for each in table.events(Attacked)} == {hydra}


@rule("W5", "A15")
@pytest.mark.parametrize(("withdrawing", "roll"), [(False, "normal"), (True, "advantage")])
def test_a_withdrawing_crew_flees_with_advantage(table, hydra, withdrawing, roll):
    (leader,) = party(table, "measured", 0)
    table.crew("red", withdrawing=withdrawing)

    table.do(Flee(leader))

    assert table.last(Checked).check.roll == roll


@rule("W5")
def test_nobody_flees_from_a_blaze_of_glory(table, hydra):
    (leader,) = party(table, "blaze-of-glory", 9)

    assert "Blaze of Glory" in table.refusal(Flee(leader))


@rule("W5")
def test_elsewhere_a_tactic_binds_no_player(table):
    table.scenario("adversary")
    table.add("wandering-son", at=(20, 20))
    party(table, "measured", 9, 9)

    end_tick(table)

    assert not table.state.crews["red"].withdrawing


@rule("W6")
@pytest.mark.parametrize(
    ("leaders", "others", "players", "fits"),
    [
        (1, ["dozen"], 1, True),
        (5, ["dozen"], 4, True),
        (5, ["dozen"], 5, False),
        (6, ["dozen"], 1, False),
        (0, ["dozen"], 1, False),
        (3, [], 1, False),
        (3, ["dozen", "mule"], 1, False),
    ],
)
def test_one_to_four_players_share_up_to_five_leaders_and_the_dozen(leaders, others, players, fits):
    ids = enumerate(["brigand"] * leaders + others)
    members = tuple(PackMember(id, shipped().profiles[id], 1 + n % players) for n, id in ids)

    reason = pack_problem(shipped().scenarios["guardian"].scenario, Pack("Party", members))

    assert (reason is None) == fits


@rule("W6", "W2")
def test_grievous_wounds_are_always_on_for_the_dozen_too(table, hydra):
    unhurt, mauled = table.add("dozen", (16, 20)), table.add("dozen", (24, 20), lost=15)

    assert table.plan(mauled, hydra).hit_chance == pytest.approx(
        table.plan(unhurt, hydra).hit_chance / 2
    )


@rule("W6", "S3")
@pytest.mark.parametrize(("leader_loses", "prizes"), [(9, ["spear-of-achilles"]), (10, [])])
def test_the_artifact_is_won_if_the_guardian_dies_and_a_leader_lives(
    table, hydra, leader_loses, prizes
):
    (leader,) = party(table, "ambitious", 0)
    table.add("dozen", at=(5, 30))
    table.wound(leader, leader_loses)
    table.wound(hydra, 54)

    table.end_round()

    assert table.state.outcome == "victory"
    assert [each.artifact.id for each in table.events(ArtifactWon)] == prizes


@rule("W6", "S3")
@pytest.mark.parametrize(
    ("tactic", "outcome"), [("measured", "draw"), ("blaze-of-glory", "defeat")]
)
def test_twenty_rounds_are_a_draw_and_for_a_blaze_of_glory_a_loss(table, hydra, tactic, outcome):
    party(table, tactic, 0)
    table.set_clock(round=20, tick=10)

    table.end_round()

    assert table.state.outcome == outcome


@rule("W7", "W6")
@pytest.mark.parametrize(
    ("tactic", "outcome"), [("measured", "draw"), ("blaze-of-glory", "defeat")]
)
def test_both_sides_can_die_together(table, hydra, tactic, outcome):
    table.crew("red", tactic=Tactic(tactic))
    brigand = table.add("brigand", at=(17, 20))
    table.change(hydra, lost=32)
    table.wound(hydra, 18)
    table.next_successes(3, 3, 3, 1, 0, 0, 4)
    table.start_clock()

    table.attack(brigand, hydra)

    assert {each.model for each in table.events(Died)} == {brigand, hydra}
    assert (table.state.outcome, table.events(ArtifactWon)) == (outcome, [])


@rule("W7", "W3")
def test_a_guardian_that_has_just_been_killed_bites_at_full_strength(table, hydra):
    hunter = table.add("cazador", at=(17, 20))
    table.wound(hydra, 54)
    table.next_successes(1, 3, 0, 0, 0, 0, 0)
    table.start_clock()
    table.do(ChooseFirst(crews=False))

    table.do(Defend(hunter))
    table.end_turn()

    assert (table.wounds_lost(hunter), table[hydra].alive) == (3, False)


@rule("W7")
def test_the_killed_may_only_attack_from_where_they_stand_and_cannot_be_healed(table, hydra):
    brigand = table.add("brigand", at=(17, 20), lost=5)
    vicar = table.add("cazador", at=(14, 20), rituals=["aria-of-reversal"])
    table.wound(brigand, 5)
    table.next_successes(1)
    table.cast(vicar, "aria-of-reversal", on=brigand)

    assert "mortally wounded" in table.refusal(Move(brigand, table.path(brigand, (17, 22))))
    assert "mortally wounded" in table.refusal(Defend(brigand))
    table.attack(brigand, hydra)
    end_tick(table)
    assert not table[brigand].alive


@rule("W7", "W2")
def test_wounds_and_conditions_tell_from_the_next_tick(table, hydra):
    brigand = table.add("brigand", at=(17, 20))
    fresh = table.plan(brigand, hydra).hit_chance
    table.wound(brigand, 6)
    table.afflict(brigand, "bleeding")
    assert (table.plan(brigand, hydra).hit_chance, table.conditions(brigand)) == (fresh, set())

    end_tick(table)

    assert table.plan(brigand, hydra).hit_chance == pytest.approx(fresh / 2)
    assert table.conditions(brigand) == {"bleeding"}


@rule("W7", "A15")
def test_fleeing_does_not_outrun_wounds_already_dealt(table, hydra):
    (leader,) = party(table, "measured", 0)
    table.wound(leader, 4)
    table.next_successes(1)

    table.do(Flee(leader))
    end_tick(table)

    assert (table.wounds_lost(leader), table.state.outcome) == (4, "defeat")


@rule("W7", "T3")
def test_a_fall_in_dangerous_ground_stops_the_move_and_tells_when_the_tick_ends(table, hydra):
    table.terrain("dangerous", box=(6, 0, 12, 10))
    brigand = table.add("brigand", at=(5, 5))
    table.next_successes(0)

    table.move(brigand, (7.5, 5))

    assert (table[brigand].at[0], table.conditions(brigand)) == (pytest.approx(6, abs=0.01), set())
    end_tick(table)
    assert table.conditions(brigand) == {"knocked-down"}


@rule("W8")
def test_the_guardian_makes_six_attacks_for_three_ticks_and_turns_no_card(table, hydra):
    table.add("cazador", at=(17, 20))

    table.foe_turn(hydra)

    assert (len(table.events(Attacked)), table.ticks_paid(hydra)) == (6, 3)
    assert table.events(ActionCardTurned) == []


@rule("W8")
def test_each_attack_has_its_own_target_at_random_among_those_in_reach():
    bitten, shared = Counter(), 0
    for seed in range(100):
        table = Tabletop(seed)
        table.scenario("guardian")
        hydra = table.add("hydra", at=(20, 20))
        in_reach = [table.add("brigand", at) for at in ((16, 20), (22, 20), (20, 23))]
        table.add("brigand", at=(20, 15.9))
        table.foe_turn(hydra)
        targets = [each.target for each in table.events(Attacked)]
        bitten.update(targets)
        shared += len(set(targets)) > 1

    # 200 each, give or take three standard deviations of 11.5. One Turn in 243 has one target.
    assert bitten == dict.fromkeys(in_reach, pytest.approx(200, abs=35))
    assert shared >= 97
