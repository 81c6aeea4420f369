import pytest

from game.model.commands import Charge, Switch
from game.model.decisions import PickOnward
from game.model.events import Attacked, Charged, Checked
from game.rules.preview.charges import run_distance
from game.rules.queries.sides import distance
from tests.marks import rule
from tests.tabletop import near


@pytest.fixture
def hunter(table):
    """SPD 4, with a Hand Weapon that reaches 1"."""
    table.option("passing-charge")
    return table.add("cazador", at=(5, 5))


def rival(table, at, **changes):
    """A Brigand: PROW 4, and a reach of 1"."""
    return table.add("brigand", at, side="blue", **changes)


def east(table, model, target, inches):
    x, y = table[model].at
    return Charge(model, target, table.path(model, (x + inches, y)))


def pass_by(table, hunter, target, *successes):
    """A Charge of 4" to (9, 5), beside a target at (9, 7)."""
    table.next_successes(*successes)
    table.do(east(table, hunter, target, 4))


@rule("M1")
def test_speed_four_runs_eight_inches(table, hunter):
    assert run_distance(table.state, table[hunter]) == 8


@rule("M1")
@pytest.mark.parametrize(("weapon", "ticks"), [("hand-weapon", 3 + 2), ("great-weapon", 4 + 2)])
def test_a_charge_is_the_whole_turn_and_strikes_with_advantage(table, hunter, weapon, ticks):
    charger, target = table.add("cazador", (5, 9), readied=[weapon]), rival(table, (15, 9))
    table.next_roll(difficulty=(9, 2), pool=[4, 1, 1])

    table.do(east(table, charger, target, 8))

    assert table.last(Attacked).hit
    assert (table[charger].at, table.ticks_paid(charger)) == ((13, 9), ticks)
    assert table.state.turn is None


@rule("M1")
@pytest.mark.parametrize(
    ("x", "inches", "reason"),
    [(8.5, 1.9, "at least 2”"), (15, 8.1, "has 8”"), (14, 6.9, "in melee reach")],
)
def test_a_charge_goes_from_half_its_speed_to_its_run_into_reach(table, hunter, x, inches, reason):
    assert reason in table.refusal(east(table, hunter, rival(table, (x, 5)), inches))


@rule("M1")
def test_the_target_must_be_in_sight_at_the_start(table, hunter):
    table.wall((4, 6.5, 8, 7))
    rival(table, (10, 2))
    round_the_wall = table.path(hunter, (8.6, 5.9), (8.6, 7.6), (7.5, 8))

    assert "in sight" in table.refusal(Charge(hunter, rival(table, (6, 8)), round_the_wall))


@rule("M1")
def test_a_charge_needs_the_free_move(table, hunter):
    target = rival(table, (12, 5))
    table.move(hunter, (6, 5))

    assert "free Move" in table.refusal(east(table, hunter, target, 4))


@rule("M1")
def test_nobody_charges_with_the_option_off(table):
    hunter, target = table.add("cazador", (5, 5)), rival(table, (11, 5))

    assert "no such order" in table.refusal(east(table, hunter, target, 4))


@rule("M1", "N1")
def test_a_charge_that_goes_on_is_still_one_move(table, hunter):
    table.afflict(hunter, "bleeding")
    pass_by(table, hunter, rival(table, (9, 7)), 0, 1)

    table.move(hunter, (13, 5))

    assert (table[hunter].at, table.wounds_lost(hunter)) == ((13, 5), 1)


@rule("M2", "C11")
def test_an_engaged_model_cannot_charge_but_may_walk_away(table, hunter):
    rival(table, (3, 5))
    assert "Engaged by Brigand" in table.refusal(east(table, hunter, rival(table, (11, 5)), 4))

    table.move(hunter, (9, 5))

    assert (table[hunter].at, table.events(Checked, Attacked)) == ((9, 5), [])


@rule("M2")
def test_reach_alone_engages(table, hunter):
    table.wall((3.9, 0, 4.1, 10))
    rival(table, (3, 5))

    assert "Engaged" in table.refusal(east(table, hunter, rival(table, (11, 5)), 4))


@rule("M2", "M4")
def test_herd_animals_engage_nobody(table, hunter):
    table.add("deer", at=(4, 5))
    table.add("deer", at=(11, 4))
    pass_by(table, hunter, rival(table, (9, 7)), 0, 1)

    table.move(hunter, (13, 5))

    assert table[hunter].at == (13, 5)


@rule("M3")
@pytest.mark.parametrize("successes", [0, 1])
def test_after_four_inches_it_may_go_four_more_hit_or_miss(table, hunter, successes):
    pass_by(table, hunter, rival(table, (9, 7)), successes, 1)
    assert table.decision.inches == near(4)

    table.move(hunter, (13, 5))

    assert (table[hunter].at, table.last_check()) == ((13, 5), ("athletics", 3, 4))


@rule("M3")
def test_after_four_point_one_inches_it_may_not_go_on(table, hunter):
    table.do(east(table, hunter, rival(table, (11, 5)), 4.1))

    assert (table.decision, table.state.turn) == (None, None)


@rule("M3")
def test_failing_to_disengage_from_a_foes_attack_ends_the_move(table, hunter):
    pass_by(table, hunter, table.add("wolf", (9, 7), ATK=6), 0, 0)

    table.move(hunter, (13, 5))

    assert (table[hunter].at, table.last_check()) == ((9, 5), ("athletics", 3, 6))
    assert table.state.turn is None


@rule("M3")
@pytest.mark.parametrize(
    ("target", "talents"),
    [({"lost": 9}, []), ({"has": ["knocked-down"]}, []), ({}, ["relentless"])],
)
def test_no_check_against_the_dead_or_the_fallen_or_for_the_relentless(table, target, talents):
    table.option("passing-charge")
    hunter = table.add("cazador", (5, 5), talents=talents)
    pass_by(table, hunter, rival(table, (9, 7), **target), 1)

    table.move(hunter, (13, 5))

    assert (table[hunter].at, table.events(Checked)) == ((13, 5), [])


@rule("M3")
def test_it_may_stay_and_roll_nothing(table, hunter):
    pass_by(table, hunter, rival(table, (9, 7)), 0)

    table.move(hunter)

    assert (table.events(Checked), table.state.turn) == ([], None)


@rule("M4")
def test_it_stops_in_a_second_hostiles_reach_with_no_second_attack_and_no_bonus(table, hunter):
    second = rival(table, (14, 5))
    pass_by(table, hunter, rival(table, (9, 7)), 0, 1)

    table.move(hunter, (13, 5))

    assert (table[hunter].at, len(table.events(Attacked))) == (near((12, 5)), 1)
    assert "Engaged" in table.refusal(east(table, hunter, second, 1))
    assert "Charge" not in [each.source for each in table.plan(hunter, second).check.modifiers]


def snare(table, at):
    """A rival sets a Strangling Snare from the north, and goes away."""
    trapper = table.add("cazador", (at[0], at[1] - 2.4), side="blue", gear=["strangling-snare"])
    table.do(Switch(trapper, (), (0,)))
    table.end_turn()
    table.next_successes(1)
    table.use(trapper, "strangling-snare", at)
    table.end_turn()
    table.change(trapper, at=(30, 30))


@rule("M1", "T8", "N6")
def test_a_snare_that_fells_a_charger_wastes_the_charge(table, hunter):
    snare(table, at=(8.5, 5))
    pass_by(table, hunter, rival(table, (9, 7)), 0)

    assert (table[hunter].at[0], table.conditions(hunter)) == (
        pytest.approx(7, abs=0.01),
        {"knocked-down"},
    )
    assert (table.events(Attacked), table.ticks_paid(hunter), table.state.turn) == ([], 5, None)


@rule("M1", "M3", "T8")
def test_a_charger_that_clears_the_snare_strikes_and_may_go_on(table, hunter):
    snare(table, at=(8.5, 5))
    pass_by(table, hunter, rival(table, (9, 7)), 1, 2)

    assert (table.last(Attacked).wounds, table.state.areas) == (2, ())
    assert isinstance(table.decision, PickOnward)


@rule("M3", "T8")
def test_a_snare_beyond_the_target_ends_the_run_on(table, hunter):
    snare(table, at=(12.5, 5))
    pass_by(table, hunter, rival(table, (9, 7)), 0, 1, 0)

    table.move(hunter, (13, 5))

    assert table[hunter].at[0] == pytest.approx(11, abs=0.01)


@rule("M1", "F3")
def test_a_wolf_charges_from_beyond_its_speed(table, hunter):
    wolf = table.add("wolf", at=(15, 5))

    table.foe_turn(wolf)

    assert (table.last(Charged).target, table.last(Attacked).roll) == (hunter, "advantage")
    assert (distance(table.state, table[wolf], table[hunter]), table.ticks_paid(wolf)) == (
        near(1),
        5,
    )


@rule("M3")
def test_a_wolf_is_relentless_and_runs_on_after_a_short_charge(table, hunter):
    wolf = table.add("wolf", at=(11, 5))
    table.next_successes(0)

    table.foe_turn(wolf)

    assert table.events(Checked) == []
    assert distance(table.state, table[wolf], table[hunter]) == pytest.approx(1 + 6, abs=0.05)


@rule("M1")
def test_other_foes_do_not_charge(table, hunter):
    table.foe_turn(table.add("hydra", at=(12, 5)))

    assert table.events(Charged) == []
