import pytest

from game.model.events import Attacked
from game.model.terms import Card, Suit
from tests.marks import rule

SLAM = Card("J", Suit.SPADES)
"""The Wandering Son goes for a hunter with SPD 5, and reaches 2”."""


def chase(table, son, hunter, apart):
    table.change(son, at=(2, 10), next_card=SLAM)
    table.change(hunter, at=(3.5 + apart, 10))
    table.foe_turn(son)
    return table.stat(son, "SPD")


@rule("F7")
def test_it_gains_two_speed_each_time_that_it_is_too_late_until_it_attacks(table):
    table.option("pursuit")
    hunter, son = table.add("cazador", at=(20, 10)), table.add("wandering-son", at=(2, 10), lost=1)
    table.next_successes(0)

    assert [chase(table, son, hunter, 9.5) for _ in range(3)] == [7, 9, 5]
    assert len(table.events(Attacked)) == 1


@rule("F7")
@pytest.mark.parametrize(("rules", "lost"), [(("pursuit",), 0), ((), 1)])
def test_there_is_none_while_it_is_unhurt_or_in_a_game_without_the_rule(table, rules, lost):
    table.option(*rules)
    hunter = table.add("cazador", at=(20, 10))
    son = table.add("wandering-son", at=(2, 10), lost=lost)

    assert chase(table, son, hunter, 9.5) == 5


@rule("W8")
@pytest.mark.parametrize(("apart", "attacks"), [(5, ["Bite"] * 6), (9, ["Venom Spit"])])
def test_the_hydra_spits_at_whoever_it_cannot_reach(table, apart, attacks):
    hydra = table.add("hydra", at=(5, 10))
    table.add("cazador", at=(7 + apart, 10))
    table.next_successes(*[0] * len(attacks))
    table.foe_turn(hydra)

    assert [each.weapon for each in table.events(Attacked)] == attacks
