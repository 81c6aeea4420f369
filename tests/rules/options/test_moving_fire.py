import pytest

from game.model.commands import Attack, DeclareMove, Errand, Move
from game.model.events import Attacked, Moved
from tests.marks import rule


@pytest.fixture
def archer(table):
    """Four dice, and a Bow that reaches from 3" to 8"."""
    table.option("moving-fire")
    return table.add("stalker", at=(5, 5))


@pytest.fixture
def deer(table):
    """DEF 5."""
    return table.add("deer", at=(7, 12))


def strafe(table, archer, target, inches):
    """A Move of 4" to the east, with a shot on the way."""
    return Move(archer, table.path(archer, (9, 5)), (Errand(inches, Attack(archer, target)),))


def modifiers(table):
    return [each.source for each in table.last(Attacked).modifiers]


@rule("M5", "M6")
def test_it_shoots_through_a_gap_in_the_middle_of_its_free_move(table, archer, deer):
    table.wall((0, 6, 6.8, 9))
    table.wall((7.2, 6, 14, 9))
    assert "out of sight" in table.refusal(strafe(table, archer, deer, 0))
    table.next_successes(1)

    table.do(strafe(table, archer, deer, 2))

    before, shot, after = table.events(Moved, Attacked)
    assert (before.paths[archer][-1], after.paths[archer][-1]) == ((7, 5), (9, 5))
    assert (shot.roll, shot.wounds, table.ticks_paid(archer)) == ("disadvantage", 1, 3)


@rule("M5")
def test_range_is_judged_from_the_point(table, archer):
    far = table.add("deer", at=(17, 5))

    assert "reaches 8”" in table.refusal(strafe(table, archer, far, 2.9))
    table.do(strafe(table, archer, far, 3))
    assert table.last(Attacked).target == far


@rule("M5", "T5")
@pytest.mark.parametrize(("inches", "found"), [(0, ["Cover (Scrub)", "Moving"]), (4, ["Moving"])])
def test_cover_is_judged_from_the_point(table, archer, deer, inches, found):
    table.terrain("obscuring", box=(4, 6, 6, 7), name="Scrub")

    table.do(strafe(table, archer, deer, inches))

    assert modifiers(table) == found


@rule("M5")
def test_only_a_shot_splits_a_move(table, archer):
    table.change(archer, at=(20, 20))
    brigand = table.add("brigand", at=(5, 5))

    assert "middle of a move" in table.refusal(strafe(table, brigand, table.add("deer", (7, 7)), 2))


@rule("M5", "R2")
def test_a_second_move_is_the_action_and_leaves_no_shot(table, archer, deer):
    table.move(archer, (5.5, 5))

    assert "has taken this Turn’s Action" in table.refusal(strafe(table, archer, deer, 2))


@rule("M5", "M6")
def test_with_the_option_off_a_move_is_not_split_and_costs_the_shot_nothing(table, deer):
    archer = table.add("stalker", at=(5, 5))
    assert "middle of a move" in table.refusal(strafe(table, archer, deer, 2))

    table.move(archer, (9, 5))

    assert table.plan(archer, deer).check.roll == "normal"


@rule("M6")
def test_moving_takes_four_dice_at_five_from_84_to_74_in_a_hundred(table, archer, deer):
    assert round(table.plan(archer, deer).hit_chance, 2) == 0.84

    table.move(archer, (6, 5))

    assert round(table.plan(archer, deer).hit_chance, 2) == 0.74


@rule("M6")
def test_a_shot_without_the_penalty_gives_up_the_move(table, archer, deer):
    table.attack(archer, deer)

    assert (modifiers(table), table.state.turn) == ([], None)


@rule("M6")
def test_saying_that_it_will_move_takes_the_penalty_and_keeps_the_move(table, archer, deer):
    table.do(DeclareMove(archer))
    table.attack(archer, deer)
    table.move(archer, (9, 5))

    assert (modifiers(table), table[archer].at) == (["Moving"], (9, 5))
    assert (table.ticks_paid(archer), table[archer].postures) == (3, ())


@rule("M6")
def test_a_melee_attack_is_no_harder_and_keeps_the_move(table, archer):
    brigand = table.add("brigand", at=(20, 20))
    table.attack(brigand, table.add("deer", at=(22, 20)))

    table.move(brigand, (17, 20))

    assert (modifiers(table), table[brigand].at) == (["Surrounded"], (17, 20))


@rule("M6", "F3")
def test_a_skulker_finishes_its_move_and_shoots_with_the_penalty(table, archer):
    table.foe_turn(table.add("skulker", at=(15, 5)))

    assert [type(each) for each in table.events(Moved, Attacked)] == [Moved, Attacked]
    assert (table.last(Attacked).shooting, modifiers(table)) == (True, ["Moving"])


@rule("M6", "F3")
def test_a_foe_that_stands_still_takes_no_penalty(table, archer):
    table.foe_turn(table.add("butterfly", at=(9, 5)))

    assert (table.last(Attacked).shooting, modifiers(table)) == (True, [])
