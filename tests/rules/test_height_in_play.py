"""Climbing, gaps and falls in a game, for crews, Foes, herds and bots (E2-E4, E8)."""

from random import Random

import pytest
from msgspec.structs import replace

from game.bots import greedy
from game.host.standing_orders import move_order, move_step
from game.model.commands import Defend, Move
from game.model.decisions import TakeTurn
from game.model.events import DangerMet, Fell, HerdRolled, MarkerAttacked, Moved, ShakenDown
from game.records.log_text import line_for
from game.rules.herds import ActivateHerd
from game.rules.movement.forced import PushModel
from game.rules.preview.attack_positions import attack_zones
from game.rules.queries.line_of_sight import cover
from game.rules.queries.paths import mover, path_warnings
from game.rules.queries.stalking import spots
from tests.marks import rule
from tests.tabletop import EAST, Tabletop, near

BARN = 10, 8, 16, 14


@pytest.fixture
def table():
    return Tabletop()


def elevation(table, model):
    return table.state.elevation(table[model])


def ditch(table, box):
    table.terrain("impassable", box=box, name="Ditch", height=0)


@rule("E3")
def test_a_move_pays_the_height_of_a_climb_and_the_log_names_it(table):
    table.solid(BARN)
    hunter = table.add("cazador", (9.5, 11), SPD=4)
    before = table.state
    table.move(hunter, (10.5, 11))
    assert (elevation(table, hunter), table.ticks_paid(hunter)) == (3, 0)
    assert line_for(table.last(Moved), before).text == "Cazador climbs 3” up Barn."


@rule("E3")
def test_a_climb_that_a_move_cannot_pay_for_is_the_action_and_keeps_the_free_move(table):
    table.solid(BARN, height=4.5)
    hunter = table.add("cazador", (9.5, 11), SPD=4)
    table.move(hunter, (10.2, 11))
    assert (table.ticks_paid(hunter), table.state.turn.acted) == (5, True)
    table.move(hunter, (14, 11))
    assert table.ticks_paid(hunter) == 5


@rule("E3")
def test_a_climbing_action_needs_the_edge_the_action_and_a_climber(table):
    table.solid(BARN, height=5)
    far, mule = table.add("cazador", (9, 9), SPD=4), table.add("mule", (9.25, 13))
    busy = table.add("cazador", (9.5, 11), SPD=4)
    assert "costs 6.200”" in table.refusal(Move(far, table.path(far, (10.2, 9))))
    assert "cannot climb" in table.refusal(Move(mule, table.path(mule, (10.2, 13))))
    assert "costs 7.500”" in table.refusal(Move(busy, table.path(busy, (12, 11))))
    table.do(Defend(busy))
    assert "takes an Action" in table.refusal(Move(busy, table.path(busy, (10.2, 11))))


@rule("E3")
def test_a_standing_order_walks_to_the_edge_and_climbs_in_one_turn(table):
    table.solid(BARN, height=5)
    hunter = table.add("cazador", (7, 9), SPD=4)
    order = move_order(table.state, table[hunter], [(13, 12)])
    for _ in range(2):
        step = move_step(table.state, table[hunter], order)
        table.do(step.order)
    assert (elevation(table, hunter), table.ticks_paid(hunter)) == (5, 5)


@rule("E3")
def test_a_foe_climbs_as_its_action_but_goes_round_what_is_cheaper_to_go_round(table):
    table.solid(BARN, height=5)
    table.solid((24, 10, 25, 12), name="Shed")
    table.add("cazador", (12, 11))
    foe = table.add("skulker", (8, 11), SPD=4)
    table.change(foe, profile=replace(table[foe].profile, strikes=()))
    table.foe_turn(foe)
    assert (elevation(table, foe), table.ticks_paid(foe)) == (5, 5)
    table.add("cazador", (27, 11), WND=1)
    table.change(foe, at=(22, 11))
    table.foe_turn(foe)
    assert not mover(table.state, table[foe]).climbs(table.last(Moved).paths[foe])
    assert table[foe].at[0] > 25


@rule("E3")
def test_a_move_that_is_cut_short_does_not_end_in_the_crack_between_two_roofs(table):
    table.solid((6, 8, 10, 14), height=5)
    table.solid((11.005, 8, 16, 14), height=5)
    hunter = table.add("cazador", (9, 11))
    moving = mover(table.state, table[hunter])
    assert moving.within_budget(table.path(hunter, (14, 11)), 1.8)[-1] == near((10, 11))


@rule("E3")
def test_a_wolf_stays_below(table):
    table.solid(BARN)
    table.add("cazador", (11, 11))
    wolf = table.add("wolf", (7, 11))
    table.foe_turn(wolf)
    assert (elevation(table, wolf), table[wolf].at[0]) == (0, pytest.approx(9.5, abs=0.1))


@rule("E3")
def test_a_foe_with_a_dart_takes_a_hill_to_shoot_from(table):
    table.solid((6, 13, 9, 16), height=1, name="Hill")
    table.add("cazador", (14, 11))
    foe = table.add("skulker", (6, 11.5))
    table.foe_turn(foe)
    assert elevation(table, foe) == 1


@rule("E3", "E8")
def test_an_adversary_shakes_down_whom_it_cannot_climb_up_to(table):
    table.terrain("blocking", "impassable", circle=((12, 11), 0.6), name="Pillar", height=6)
    hunter = table.add("cazador", (12, 11))
    giant = table.add("wandering-son", (7, 11))
    table.foe_turn(giant, "J♠")
    assert table.last(ShakenDown) == ShakenDown(hunter, giant, "Pillar")
    assert (elevation(table, hunter), table.ticks_paid(giant)) == (0, 3)
    assert len(table.last(MarkerAttacked).throw.dice) == 6


@rule("E4")
def test_a_foe_leaps_a_narrow_gap_and_goes_round_a_wide_one(table):
    ditch(table, (10, 0, 12, 20))
    ditch(table, (24, 8, 29, 14))
    prey = table.add("cazador", (16, 11))
    wolf = table.add("wolf", (9.5, 11))
    table.foe_turn(wolf)
    assert table[wolf].at == near((14.5, 11))
    table.change(prey, at=(31, 11))
    table.change(wolf, at=(23.5, 11))
    table.foe_turn(wolf)
    assert table[wolf].at[0] > 25


@rule("E4")
def test_a_herd_turns_from_a_gap(table):
    ditch(table, (12, 9, 12.5, 13))
    deer = table.add("deer", (10, 11))
    table.next_run(3, EAST)
    table.run_tasks(ActivateHerd(1))
    assert table.last(HerdRolled).avoided == "Ditch"
    assert not mover(table.state, table[deer]).leaps(table.last(Moved).paths[deer])


@rule("E2", "E3")
def test_a_herd_runs_up_a_hill_and_stops_where_every_animal_has_footing(table):
    table.solid((12, 5, 17.8, 20), height=1, name="Hill")
    table.terrain("difficult", box=(13, 5, 16, 20))
    herd = table.add("deer", (10, 11)), table.add("deer", (9.6, 13))
    table.next_run(3, EAST)  # 8”, which would leave the first hanging over the far edge.
    table.run_tasks(ActivateHerd(1))
    assert [table[each].at for each in herd] == [near((17.8, 11)), near((17.4, 13))]


@rule("E5")
def test_a_herd_sees_a_hunter_over_a_low_wall_but_not_in_dead_ground(table):
    table.solid((12, 0, 12.5, 10), height=0.75)
    table.solid((12, 14, 12.5, 30), height=2)
    pairs = [(table.add("deer", (10, y)), table.add("cazador", (14, y))) for y in (5, 22)]
    assert [spots(table.state, table[a], table[b]) for a, b in pairs] == [True, False]


@rule("E2")
def test_dangerous_ground_under_a_solid_counts_only_once_a_model_steps_down_into_it(table):
    table.solid(BARN, height=1)
    table.terrain("dangerous", box=(12, 8, 20, 14))
    hunter = table.add("cazador", (11, 11), SPD=4)
    table.move(hunter, (15, 11))
    assert not table.events(DangerMet)
    table.next_successes(1)
    table.move(hunter, (17, 11))
    assert len(table.events(DangerMet)) == 1


@rule("E8")
def test_a_push_over_an_edge_is_an_attack_with_a_die_for_each_whole_inch(table):
    table.solid(BARN, height=3.5)
    hunter = table.add("cazador", (14.2, 11))
    table.next_successes(2)
    table.run_tasks(PushModel(hunter, (12, 11), 2))
    assert table[hunter].at == near((16.5, 11))
    assert table.last(Fell) == Fell(hunter, 3.5)
    assert (len(table.last(MarkerAttacked).throw.dice), table.wounds_lost(hunter)) == (3, 2)


@rule("E8", "E4")
def test_a_push_stops_at_a_cliff_or_a_gap_and_a_step_down_is_no_fall(table):
    table.solid(BARN)
    table.solid((10, 20, 16, 24), height=1)
    ditch(table, (10, 28, 10.2, 32))
    starts = (9, 11), (15, 22), (9, 30)
    models = [table.add("cazador", at) for at in starts]
    table.run_tasks(*(PushModel(m, (0, y), 2) for m, (_, y) in zip(models, starts, strict=True)))
    assert [table[m].at for m in models] == [near((9.5, 11)), near((17, 22)), near((9.5, 30))]
    assert not table.events(Fell)


@rule("E8")
@pytest.mark.parametrize(("inches", "falls"), [(1, []), (5, [3])])
def test_a_model_that_is_thrown_falls_only_if_it_lands_below(table, inches, falls):
    table.solid(BARN)
    hunter, giant = table.add("cazador", (14, 11)), table.add("wandering-son", (12, 11))
    table.next_successes(1, 0)
    table.next_scatter(inches, EAST)
    table.foe_turn(giant, "Q♠")
    assert table[hunter].at == near((14 + inches, 11))
    assert [each.inches for each in table.events(Fell)] == falls


@rule("E8")
def test_a_move_warns_of_a_place_from_which_a_push_would_be_a_fall(table):
    table.solid(BARN)
    hunter = table.add("cazador", (13, 11))
    table.add("wandering-son", (6, 11))
    labels = [
        [each.label for each in path_warnings(table.state, table[hunter], table.path(hunter, at))]
        for at in ((15, 11), (12, 11))
    ]
    assert labels == [["If pushed: falls 3”"], []]


def _archer_behind_a_hedge(table):
    table.solid((6, 12, 9, 16), height=2)
    table.terrain("obscuring", box=(10, 0, 11.6, 30), height=0.5)
    archer = table.add("cazador", (8, 11), SPD=4, readied=["bow"])
    return archer, table.add("wandering-son", (16, 12))


@rule("E7")
def test_a_bot_climbs_to_shoot_over_cover(table):
    table.scenario("adversary")
    archer, giant = _archer_behind_a_hedge(table)
    assert cover(table.state, table[archer], table[giant])
    table.do(greedy.decide(table.state, TakeTurn("red", (archer,)), Random(0)))
    assert elevation(table, archer) == 2
    assert not cover(table.state, table[archer], table[giant])


@rule("E6", "E7")
def test_the_best_ground_to_attack_from_says_what_it_takes_to_climb(table):
    archer, giant = (table[each] for each in _archer_behind_a_hedge(table))
    area = mover(table.state, archer).reach(archer.at, 4)
    best, worse = attack_zones(table.state, archer, giant, area)
    assert ([each.rise for each in best.climbs], worse.climbs) == ([2], ())
