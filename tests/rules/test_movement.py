from math import nan

import pytest

from game.geometry import overlapping
from game.model.commands import Attack, CoverGround, Move
from game.model.decisions import PickPath
from game.model.events import Checked, DangerMet
from game.model.terms import Skill
from game.rules.movement.forced import PushModel
from game.rules.movement.travel import PlaceModel
from tests.marks import rule
from tests.tabletop import near


@rule("T1")
def test_bases_are_an_inch_across_unless_the_profile_says_otherwise(table):
    models = [table.add(id, at=(5 * n, 5)) for n, id in enumerate(["wolf", "mule"], start=1)]
    models.append(table.add("wandering-son", at=(20, 5)))

    assert [table[model].radius * 2 for model in models] == [1, 1.5, 2]


@rule("A1", "T2")
def test_a_move_goes_up_to_speed_and_a_thousandth_over_is_at_the_limit(table):
    hunter = table.add("cazador", at=(5, 5))

    assert "has 4”" in table.refusal(Move(hunter, ((5, 5), (9.002, 5))))
    table.move(hunter, (9.001, 5))

    assert table[hunter].at == (9.001, 5)


@rule("T6")
def test_a_move_may_bend_and_pays_for_every_leg(table):
    hunter = table.add("cazador", at=(5, 5))

    assert "costs 5.000”" in table.refusal(Move(hunter, ((5, 5), (8, 5), (8, 7))))
    table.move(hunter, (8, 5), (8, 6))

    assert table[hunter].at == (8, 6)


@rule("T6")
def test_the_whole_base_stays_on_the_table_but_may_touch_its_edge(table):
    hunter = table.add("cazador", at=(2, 5))

    assert "stay on the table" in table.refusal(Move(hunter, ((2, 5), (0.4, 5))))
    table.move(hunter, (0.5, 5))

    assert table[hunter].at == (0.5, 5)


@rule("T3", "T6")
def test_no_part_of_a_base_enters_impassable_terrain_but_it_may_touch(table):
    table.terrain("impassable", box=(7, 0, 8, 10), name="The Mere")
    hunter = table.add("cazador", at=(5, 5))

    assert table.refusal(Move(hunter, ((5, 5), (6.6, 5)))) == "The Mere is Impassable."
    table.move(hunter, (6.5, 5), (6.5, 7))

    assert table[hunter].at == (6.5, 7)


@rule("T6", "H10")
@pytest.mark.parametrize("hostile", ["wolf", "deer"])
def test_a_move_cannot_pass_through_a_hostile(table, hostile):
    hunter = table.add("cazador", at=(5, 5))
    table.add(hostile, at=(7, 5))

    assert "cannot pass through" in table.refusal(Move(hunter, ((5, 5), (9, 5))))


@rule("T6")
def test_a_move_passes_through_a_friend_but_never_ends_on_one(table):
    hunter = table.add("cazador", at=(5, 5))
    table.add("brigand", at=(7, 5))

    assert "cannot stand on Brigand" in table.refusal(Move(hunter, ((5, 5), (7.9, 5))))
    table.move(hunter, (8, 5))

    assert table[hunter].at == (8, 5)


@rule("T6")
@pytest.mark.parametrize("path", [(), ((5, 5), (nan, 5)), ((6, 5), (7, 5))])
def test_a_path_must_be_real_and_start_at_the_model(table, path):
    hunter = table.add("cazador", at=(5, 5))

    assert "path" in table.refusal(Move(hunter, path))


@rule("T3")
@pytest.mark.parametrize("pieces", [["difficult"], ["dangerous"], ["difficult", "difficult"]])
def test_each_inch_with_the_centre_in_slow_ground_costs_two_and_no_more(table, pieces):
    for kind in pieces:
        table.terrain(kind, box=(7, 0, 12, 10))
    hunter = table.add("cazador", at=(5, 5))

    assert "costs 4.200”" in table.refusal(Move(hunter, ((5, 5), (8.1, 5))))


@rule("T3")
def test_a_base_that_only_overhangs_difficult_ground_is_not_slowed(table):
    table.terrain("difficult", box=(0, 5.2, 12, 10))
    hunter = table.add("cazador", at=(5, 5))

    table.move(hunter, (9, 5))

    assert table[hunter].at == (9, 5)


@rule("T3", "N6")
def test_failing_athletics_on_entering_dangerous_ground_fells_and_stops(table):
    table.terrain("dangerous", box=(7, 0, 12, 10))
    hunter = table.add("cazador", at=(5, 5))
    table.next_successes(0)

    table.move(hunter, (8, 5))

    check = table.last(Checked).check
    assert (check.skill, check.dt) == (Skill.ATHLETICS, None)
    assert table[hunter].at == near((7, 5))
    assert table.conditions(hunter) == {"knocked-down"}


@rule("T3")
def test_dangerous_ground_is_tested_once_per_piece_per_turn(table):
    table.terrain("dangerous", box=(6, 0, 6.5, 10))
    table.terrain("dangerous", box=(7, 0, 7.5, 10))
    hunter = table.add("cazador", at=(5, 5))
    table.next_successes(1, 1, 1)

    table.move(hunter, (8, 5))
    table.move(hunter, (5, 5))
    assert len(table.events(DangerMet)) == 2

    table.move(hunter, (6.25, 5))
    assert len(table.events(DangerMet)) == 3


@rule("T3", "T6")
def test_a_model_felled_while_passing_through_a_friend_does_not_stay_on_it(table):
    table.terrain("dangerous", box=(6, 0, 7, 10))
    hunter = table.add("cazador", at=(5, 5))
    friend = table.add("brigand", at=(6.3, 5))
    table.next_successes(0)

    table.move(hunter, (8, 5))

    assert not overlapping(table[hunter].base, table[friend].base)
    assert table[hunter].at == near((5.3, 5))


@rule("T3")
def test_an_adversary_ignores_difficult_and_dangerous_ground(table):
    table.terrain("dangerous", box=(6, 0, 14, 36))
    giant = table.add("wandering-son", at=(5, 5))
    table.add("cazador", at=(13, 5))

    table.foe_turn(giant, "J♠")

    assert table[giant].at == near((10, 5))
    assert not table.events(DangerMet)


@rule("A2")
def test_covering_ground_adds_an_inch_per_success_for_three_ticks(table):
    hunter = table.add("cazador", at=(5, 5), skills={"athletics": 1})
    table.next_roll(difficulty=5, pool=[5, 8, 4, 1])

    table.do(CoverGround(hunter))
    assert table.decision == PickPath("red", hunter, 6)
    assert "has 6”" in table.refusal(Move(hunter, ((5, 5), (11.1, 5))))
    table.move(hunter, (11, 5))

    assert table[hunter].at == (11, 5)
    assert table.ticks_paid(hunter) == 3


@rule("A2", "R2")
def test_failing_to_cover_ground_wastes_the_ticks_but_not_the_free_move(table):
    hunter = table.add("cazador", at=(5, 5))
    table.next_successes(0)

    table.do(CoverGround(hunter))
    assert table[hunter].at == (5, 5)
    table.move(hunter, (9, 5))

    assert (table[hunter].at, table.ticks_paid(hunter)) == ((9, 5), 3)


@rule("A2")
def test_nothing_but_a_path_answers_a_passed_cover_ground(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6, 5))
    table.next_successes(1)
    table.do(CoverGround(hunter))

    assert table.refusal(Attack(hunter, wolf)) == "Choose where Cazador runs."


@rule("C11")
def test_leaving_melee_needs_no_test_and_draws_no_strike(table):
    hunter = table.add("cazador", at=(5, 5))
    table.add("wolf", at=(6, 5))

    table.move(hunter, (1, 5))

    assert (table[hunter].at, table.state.dice_drawn) == ((1, 5), 0)


@rule("T7")
def test_a_push_goes_straight_away_from_its_source_and_pays_for_nothing(table):
    table.terrain("difficult", box=(0, 0, 36, 36))
    hunter = table.add("cazador", at=(8, 9))

    table.run_tasks(PushModel(hunter, source=(5, 5), inches=2))

    assert table[hunter].at == near((9.2, 10.6))


@rule("T7")
def test_a_push_stops_at_a_wall(table):
    table.wall((7, 0, 8, 10))
    hunter = table.add("cazador", at=(6, 5))

    table.run_tasks(PushModel(hunter, source=(4, 5), inches=2))

    assert table[hunter].at == near((6.5, 5))


@rule("T7")
def test_a_push_stops_at_the_edge(table):
    hunter = table.add("cazador", at=(1.5, 5))

    table.run_tasks(PushModel(hunter, source=(4, 5), inches=2))

    assert table[hunter].at == near((0.5, 5))


@rule("T7")
def test_a_push_shoves_those_in_the_way_just_far_enough(table):
    row = [table.add("brigand", at=(x, 5)) for x in (5, 6.5, 8, 11)]

    table.run_tasks(PushModel(row[0], source=(3, 5), inches=2))

    assert [table[each].at[0] for each in row] == near([7, 8, 9, 11])


@rule("T7")
def test_a_push_stops_when_whoever_it_shoves_meets_a_wall(table):
    table.wall((7.5, 0, 8, 10))
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(6.5, 5))

    table.run_tasks(PushModel(hunter, source=(3, 5), inches=2))

    assert (table[hunter].at, table[wolf].at) == (near((6, 5)), near((7, 5)))


@rule("T7")
def test_a_placed_model_is_lifted_over_whatever_is_between(table):
    table.wall((7, 0, 8, 36))
    hunter = table.add("cazador", at=(5, 5))

    table.run_tasks(PlaceModel(hunter, (10, 5)))

    assert table[hunter].at == near((10, 5))


@rule("T7")
def test_a_model_placed_on_a_wall_or_a_base_takes_the_nearest_legal_spot(table):
    table.wall((7, 0, 9, 36))
    hunter, friend = table.add("cazador", at=(5, 5)), table.add("brigand", at=(20, 5))

    table.run_tasks(PlaceModel(hunter, (8.5, 5)))
    assert table[hunter].at == near((9.5, 5))

    table.run_tasks(PlaceModel(hunter, (20, 5.2)))
    assert table[hunter].at == near((20, 6))
    assert table[friend].at == (20, 5)


@rule("T3", "T7")
def test_being_pushed_or_placed_into_dangerous_ground_is_entering_it(table):
    table.terrain("dangerous", box=(6, 0, 12, 10))
    pushed, placed = table.add("cazador", at=(5, 5)), table.add("brigand", at=(5, 8))
    table.next_successes(0, 0)

    table.run_tasks(PushModel(pushed, source=(3, 5), inches=2), PlaceModel(placed, (10, 8)))

    assert (table[pushed].at, table[placed].at) == (near((6, 5)), near((10, 8)))
    assert table.conditions(pushed) == table.conditions(placed) == {"knocked-down"}
