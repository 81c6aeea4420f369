import pytest

from game.model.commands import Attack
from game.rules.queries.line_of_sight import sees
from tests.marks import rule


def sight(table, a, b):
    """Whether each sees the other."""
    return sees(table.state, table[a], table[b]), sees(table.state, table[b], table[a])


@rule("T4", "C1")
def test_nobody_is_shot_through_a_wall(table):
    table.wall((7, 0, 8, 10))
    archer, wolf = table.add("stalker", at=(5, 5)), table.add("wolf", at=(11, 5))

    assert table.refusal(Attack(archer, wolf)) == "Wolf is out of sight behind Wall."


@rule("T4")
@pytest.mark.parametrize(("wall_ends", "seen"), [(5.4, True), (5.5, False)])
def test_any_line_between_the_bases_will_do_but_not_one_that_touches(table, wall_ends, seen):
    table.wall((7, 0, 8, wall_ends))
    archer, wolf = table.add("stalker", at=(5, 5)), table.add("wolf", at=(11, 5))

    assert sight(table, archer, wolf) == (seen, seen)


@rule("T4")
@pytest.mark.parametrize(("side", "seen"), [("red", True), ("blue", False)])
def test_a_third_model_blocks_only_if_it_is_hostile_to_both(table, side, seen):
    archer, wolf = table.add("stalker", at=(5, 5)), table.add("wolf", at=(11, 5))
    table.add("mule", at=(8, 5), side=side)

    assert sight(table, archer, wolf) == (seen, seen)


@rule("T4", "T5")
def test_models_see_into_and_out_of_a_thicket_but_not_through_it(table):
    table.terrain("blocking", box=(7, 0, 11, 10), name="Thicket")
    archer = table.add("stalker", at=(5, 5))
    inside, beyond = table.add("wolf", at=(10, 3)), table.add("wolf", at=(13, 5))

    assert sight(table, archer, inside) == (True, True)
    assert sight(table, archer, beyond) == (False, False)
    assert table.plan(archer, inside).check.roll == "disadvantage"


@rule("T5")
@pytest.mark.parametrize(("target_at", "weapon"), [((11, 5), "bow"), ((7, 5), "hand-weapon")])
@pytest.mark.parametrize(("hedge_ends", "roll"), [(4.6, "disadvantage"), (3.9, "normal")])
def test_obscuring_terrain_in_the_hull_of_two_bases_gives_cover_from_any_attack(
    table, target_at, weapon, hedge_ends, roll
):
    table.terrain("obscuring", box=(5.8, 0, 6.2, hedge_ends))
    hunter = table.add("cazador", at=(5, 5), readied=[weapon])
    giant = table.add("wandering-son", at=target_at)

    assert table.plan(hunter, giant).check.roll == roll
