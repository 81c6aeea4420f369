import pytest

from game.model.events import Attacked, Checked, ConditionCleared, Moved, PatienceLost, StepTaken
from game.model.terms import Tree
from game.rules.queries.sides import distance
from tests.marks import rule
from tests.tabletop import Tabletop, near

DIAMOND, CLUB = "J♦", "J♣"
"""The Wandering Son's plain melee card, on the Defensive and Sentry trees."""


def steps(table):
    return [event.step for event in table.events(StepTaken)]


def victims(table):
    return [attack.target for attack in table.events(Attacked)]


@rule("F1")
def test_a_foe_trades_its_free_move_for_a_recover_and_then_fights(table):
    wolf, hunter = table.add("wolf", (5, 5), has=["knocked-down"]), table.add("cazador", (6, 5))
    table.next_roll(difficulty=1, pool=[5, 1])

    table.foe_turn(wolf)

    assert (table.conditions(wolf), victims(table), table.ticks_paid(wolf)) == (set(), [hunter], 3)


@rule("F1")
@pytest.mark.parametrize("condition", ["knocked-down", "stunned"])
@pytest.mark.parametrize("second", [0, 1])
def test_a_foe_still_down_or_stunned_pays_for_a_second_recover_and_stops(table, condition, second):
    wolf = table.add("wolf", at=(5, 5), has=[condition])
    table.add("cazador", at=(6, 5))
    table.next_successes(0, second)

    table.foe_turn(wolf)

    assert len(table.events(Checked)) == 2
    assert table.conditions(wolf) == (set() if second else {condition})
    assert (victims(table), table.ticks_paid(wolf)) == ([], 2)


@rule("F1")
def test_after_a_recover_any_move_is_the_foes_action(table):
    wolf = table.add("wolf", at=(5, 5), has=["poisoned"])
    table.add("cazador", at=(9, 5))
    table.next_successes(0)

    table.foe_turn(wolf)

    assert (table[wolf].at, victims(table), table.ticks_paid(wolf)) == (near((8, 5)), [], 2)


@rule("F1", "N9")
def test_a_terrified_foe_may_not_aggress_on_the_source(table):
    wolf, hunter = table.add("wolf", at=(7, 5)), table.add("cazador", at=(5, 5))
    table.afflict(wolf, "terrified", by=hunter)
    table.next_successes(0)

    table.foe_turn(wolf)

    assert (steps(table), table[wolf].at) == (["hold"], near((12, 5)))


@rule("A11", "F1")
def test_the_condition_that_a_foe_clears_is_random():
    cleared = set()
    for seed in range(12):
        table = Tabletop(seed)
        table.next_successes(1)
        table.foe_turn(table.add("wolf", at=(5, 5), has=["bleeding", "burning"]))
        cleared.add(table.last(ConditionCleared).condition)

    assert cleared == {"bleeding", "burning"}


@rule("F2", "F6")
@pytest.mark.parametrize(("card", "picked"), [("K♠", 0), ("K♦", 1), ("K♣", 2)])
def test_aggro_picks_the_healthiest_the_weakest_or_the_nearest(table, card, picked):
    giant = table.add("wandering-son", at=(18, 18))
    crew = [
        table.add("cazador", at=(24, 18)),
        table.add("cazador", at=(12, 18), lost=5),
        table.add("cazador", at=(18, 22), lost=1),
    ]

    table.foe_turn(giant, card)

    assert table.events(StepTaken)[0].target == crew[picked]


@rule("F2")
def test_aggro_ties_are_random():
    picked = set()
    for seed in range(12):
        table = Tabletop(seed)
        crew = {table.add("cazador", at=(4, 5)), table.add("cazador", at=(6, 5))}
        table.foe_turn(table.add("wolf", at=(5, 5)))
        picked.update(victims(table))

    assert picked == crew


@rule("F2", "F3")
def test_close_combat_picks_only_among_those_in_reach_and_ends_the_turn(table):
    wolf, weak = table.add("wolf", at=(5, 5)), table.add("cazador", at=(7, 5), lost=6)
    table.add("cazador", at=(5, 8))

    table.foe_turn(wolf)

    assert (victims(table), table[wolf].at, table.ticks_paid(wolf)) == ([weak], (5, 5), 3)


@rule("F2")
def test_aggress_prefers_whoever_is_in_sight_and_within_ten_inches(table):
    table.wall((13, 10, 14, 26))
    wolf, seen = table.add("wolf", at=(15, 18)), table.add("cazador", at=(26, 18), lost=6)
    table.add("cazador", at=(12, 18))
    table.add("cazador", at=(15, 29.1))

    table.foe_turn(wolf)

    assert table.events(StepTaken)[0].target == seen


@rule("F2")
def test_aggress_with_nobody_in_sight_goes_for_the_nearest(table):
    table.wall((13, 14, 14, 22))
    wolf, nearest = table.add("wolf", at=(15, 18)), table.add("cazador", at=(12, 18), lost=6)
    table.add("cazador", at=(9, 18))

    table.foe_turn(wolf)

    assert table.events(StepTaken)[0].target == nearest


@rule("F3")
def test_aggress_moves_to_base_contact_and_then_attacks(table):
    wolf, hunter = table.add("wolf", at=(5, 5)), table.add("cazador", at=(9, 5))

    table.foe_turn(wolf)

    assert steps(table) == ["aggress", "close-combat"]
    assert (table[wolf].at, victims(table), table.ticks_paid(wolf)) == (near((8, 5)), [hunter], 3)


@rule("F3")
def test_aggress_with_nobody_to_attack_takes_a_second_move(table):
    wolf = table.add("wolf", at=(5, 5))
    table.add("cazador", at=(14, 5))

    table.foe_turn(wolf)

    assert (table[wolf].at, victims(table), table.ticks_paid(wolf)) == (near((13, 5)), [], 2)


@rule("F3")
def test_a_foe_goes_round_a_wall_by_the_shortest_route(table):
    table.wall((7, 0, 8, 6))
    wolf, hunter = table.add("wolf", at=(5, 5)), table.add("cazador", at=(11, 5))

    table.foe_turn(wolf)

    assert victims(table) == [hunter]
    assert max(y for _, y in table.events(Moved)[0].paths[wolf]) == pytest.approx(6.5, abs=0.02)


@rule("F3")
@pytest.mark.parametrize("start", [(5, 5), (7.5, 5)])
def test_a_foe_goes_round_a_thin_wall_that_its_target_stands_against(table, start):
    table.wall((8, 0, 8.0001, 7))
    wolf, hunter = table.add("wolf", at=start), table.add("cazador", at=(8.5, 5))

    table.foe_turn(wolf)

    assert victims(table) == [hunter]
    assert not table.events(StepTaken)[0].no_route


@rule("F3")
def test_a_foe_that_touches_its_target_through_an_endless_wall_has_no_route(table):
    table.wall((8, 0, 8.0001, 36))
    wolf = table.add("wolf", at=(7.5, 5))
    table.add("cazador", at=(8.5, 5))

    table.foe_turn(wolf)

    assert table.last(StepTaken).no_route
    assert (table[wolf].at, victims(table)) == (near((7.5, 5)), [])


@rule("F3")
def test_a_foe_with_no_route_gets_as_near_as_it_can_and_says_why(table):
    table.terrain("impassable", box=(8, 0, 11, 36))
    wolf = table.add("wolf", at=(5, 5))
    table.add("cazador", at=(13, 5))

    table.foe_turn(wolf)

    assert table.last(StepTaken).no_route
    assert table[wolf].at == pytest.approx((7.5, 5), abs=0.1)


@rule("F3", "H10")
def test_a_foe_with_no_target_and_nowhere_to_go_holds(table):
    wolf = table.add("wolf", at=(5, 5))
    table.add("deer", at=(6, 5))
    table.add("cazador", at=(16.1, 5))

    table.foe_turn(wolf)

    assert (steps(table), table[wolf].at, table.ticks_paid(wolf)) == (["hold"], (5, 5), 1)


@rule("F3")
def test_a_lonely_foe_repositions_toward_the_largest_group_of_minions(table):
    wolf = table.add("wolf", at=(15, 5))
    for at in ((8, 5), (30, 5), (32, 5)):
        table.add("wolf", at)
    table.add("wandering-son", at=(15, 13))

    table.foe_turn(wolf)

    assert (steps(table), table.ticks_paid(wolf)) == (["reposition"], 1)
    assert table[wolf].at == near((20, 5))


@rule("F3")
@pytest.mark.parametrize(("giant_at", "ends_at"), [((5, 11.5), (5, 5)), ((5, 20), (5, 10))])
def test_a_lone_minion_over_five_inches_from_the_adversary_joins_him(table, giant_at, ends_at):
    wolf = table.add("wolf", at=(5, 5))
    table.add("wandering-son", giant_at)

    table.foe_turn(wolf)

    assert table[wolf].at == near(ends_at)


@rule("F3")
def test_a_sentry_that_repositions_attacks_whoever_it_then_reaches(table):
    giant, hunter = table.add("wandering-son", at=(5, 5)), table.add("cazador", at=(10, 8))
    table.add("wolf", at=(25, 5))

    table.foe_turn(giant, CLUB)

    assert (steps(table), victims(table)) == (["reposition", "close-combat"], [hunter])


@rule("F3")
def test_a_sentry_does_not_go_after_a_hostile(table):
    giant = table.add("wandering-son", at=(5, 5))
    table.add("cazador", at=(10, 5))

    table.foe_turn(giant, CLUB)

    assert steps(table) == ["hold"]


@rule("F3")
@pytest.mark.parametrize(("card", "shoots", "ticks"), [("K♦", True, 3), (DIAMOND, False, 1)])
def test_a_defensive_foe_in_reach_retreats_and_then_shoots_or_holds(table, card, shoots, ticks):
    giant, hunter = table.add("wandering-son", at=(15, 15)), table.add("cazador", at=(13, 15))

    table.foe_turn(giant, card)

    assert (steps(table)[0], table[giant].at) == ("retreat", near((20, 15)))
    assert (victims(table), table.ticks_paid(giant)) == ([hunter] * shoots, ticks)


@rule("F3")
def test_a_defensive_foe_seeks_company_before_it_aggresses(table):
    giant = table.add("wandering-son", at=(15, 15))
    table.add("cazador", at=(9, 15))
    table.add("wolf", at=(30, 15))

    table.foe_turn(giant, DIAMOND)

    assert steps(table) == ["reposition"]


@rule("F3")
def test_a_foe_that_held_for_a_whole_round_hunts_without_limit_until_it_attacks(table):
    giant, hunter = table.add("wandering-son", at=(5, 5)), table.add("cazador", at=(22, 5))
    table.foe_turn(giant, CLUB)
    table.end_round()
    assert table.events(PatienceLost) == [PatienceLost(giant)]

    table.foe_turn(giant, "Q♣")
    assert (table.last(StepTaken).tree, table[giant].at) == (Tree.AGGRESSIVE, near((15, 5)))

    table.next_successes(0)
    table.foe_turn(giant, DIAMOND)
    assert distance(table.state, table[giant], table[hunter]) == near(0.5)
    table.next_successes(0)
    table.foe_turn(giant, "A♣")
    assert table.last(StepTaken).tree is Tree.SENTRY


@rule("F3")
def test_a_foe_that_did_anything_but_hold_keeps_its_patience(table):
    wolf = table.add("wolf", at=(5, 5))
    table.add("wandering-son", at=(5, 14), stirred=1)
    table.foe_turn(wolf)
    table.foe_turn(wolf)

    table.end_round()

    assert (steps(table), table.events(PatienceLost)) == (["reposition", "hold"], [])
