import pytest

from game.bots.greedy.attacks import can_strike, close_with
from game.model.commands import Move
from game.model.events import Attacked
from game.rules.preview.moves import move_and_attack
from tests.marks import rule
from tests.tabletop import near


def preview(table, attacker, target, inches=4, weapon=None):
    return move_and_attack(table.state, table[attacker], table[target], inches, weapon)


@rule("C1")
@pytest.mark.parametrize(
    ("readied", "gap", "cost"),
    [
        (["hand-weapon"], 1, 0),
        (["hand-weapon"], 5, 4),
        (["hand-weapon", "whip"], 5, 3),
        ([], 3, 3),
        (["bow"], 10, 2),
        (["bow"], 1, 2),
    ],
)
def test_a_move_and_attack_goes_just_far_enough_to_be_in_range(table, readied, gap, cost):
    hunter, wolf = (
        table.add("cazador", (10, 10), readied=readied),
        table.add("wolf", (11 + gap, 10)),
    )

    assert preview(table, hunter, wolf).cost == near(cost)


@rule("C1", "T3")
def test_there_is_no_move_and_attack_that_the_move_cannot_pay_for(table):
    table.terrain("difficult", box=(11, 0, 12, 36))
    hunter, wolf = table.add("cazador", at=(10, 10)), table.add("wolf", at=(16, 10))

    assert preview(table, hunter, wolf, inches=4) is None
    assert preview(table, hunter, wolf, inches=5).cost == near(5)


@rule("C6")
def test_a_move_and_attack_with_a_chosen_weapon_closes_to_its_range(table):
    hunter = table.add("cazador", at=(10, 10), readied=["whip", "hand-weapon"])

    found = preview(table, hunter, table.add("wolf", at=(15, 10)), weapon="hand-weapon")

    assert (found.plan.means.id, found.cost) == ("hand-weapon", near(3))


@rule("T4", "C1")
def test_a_move_and_attack_steps_round_a_wall_and_the_attack_rolls_what_it_showed(table):
    table.wall((12, 9, 13, 11))
    table.terrain("obscuring", circle=((17, 10), 1))
    archer, wolf = table.add("stalker", at=(10, 10)), table.add("wolf", at=(17, 10))

    found = preview(table, archer, wolf)
    table.do(Move(archer, found.path))
    table.attack(archer, wolf)

    attack, shown = table.last(Attacked), found.plan.check
    assert (len(attack.dice), attack.dt, attack.roll) == (shown.pool, shown.dt, shown.roll)
    assert (shown.pool, shown.dt, shown.roll) == (4, 4, "disadvantage")


@rule("F3")
def test_a_foe_does_not_stop_just_out_of_reach_when_another_route_arrives(table):
    """Contact is round the side of its Friend, 0.06” too far for reach. Straight on is 5.9”."""
    hunter = table.add("cazador", at=(10, 10), WND=20)
    table.add("wolf", at=(9, 10), due=99)
    wolf = table.add("wolf", at=(2.1, 10), SPD=6, RNG=1)

    table.foe_turn(wolf)

    assert table[wolf].at == near((8, 10))
    assert (table.last(Attacked).attacker, table.last(Attacked).target) == (wolf, hunter)


@pytest.mark.parametrize(("x", "friend"), [(4.05, True), (7.9984, False)])
def test_nor_does_a_bot(table, x, friend):
    deer = table.add("deer", at=(10, 10))
    if friend:
        table.add("brigand", at=(9, 10))
    hunter = table.add("cazador", at=(x, 10), readied=["hand-weapon"])

    table.do(close_with(table.state, table[hunter], table[deer]))

    assert can_strike(table.state, table[hunter], table[deer])
