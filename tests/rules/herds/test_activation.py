from math import cos, radians, sin

import pytest
from shapely import LineString, Point

from game.model.events import (
    Attacked,
    DangerMet,
    HerdLeft,
    HerdMoved,
    HerdRolled,
    Moved,
    Shortfall,
    TurnBegan,
)
from game.model.terms import Stat
from game.rules.movement.forced import PushModel
from game.rules.movement.travel import PlaceModel
from game.rules.queries.sides import distance
from tests.marks import rule
from tests.tabletop import EAST, NORTH, WEST, near


@pytest.fixture
def hunter(hunt):
    """Out of the way, in the south-west corner."""
    return hunt.add("cazador", at=(2, 34))


@pytest.fixture
def herd(hunt, hunter):
    """Three Deer abreast, for a run to the east."""
    return [hunt.add("deer", at=(10, y)) for y in (10, 12, 14)]


def run(hunt, die, heading=None):
    """Ends the Round, and returns how far the herd went."""
    hunt.next_run(die, heading)
    hunt.end_round()
    return hunt.last(HerdMoved).distance


@rule("H10")
def test_a_deer_has_the_numbers_of_its_profile_and_takes_no_turns(hunt, hunter, herd):
    stats = hunt[herd[0]].profile.stats
    hunt.start_clock()

    numbers = {"SPD": 5, "ATK": 1, "WND": 3, "DEF": 5, "RNG": 0}
    assert {name: stats.get(Stat[name], 0) for name in numbers} == numbers
    assert (hunt.events(TurnBegan), hunt.decision.models) == ([], (hunter,))


@rule("H10")
def test_a_foe_goes_round_an_animal(hunt):
    wolf = hunt.add("wolf", at=(5, 5))
    hunt.add("deer", at=(7, 5))
    hunt.add("cazador", at=(30, 5))

    hunt.foe_turn(wolf)

    assert hunt[wolf].at[0] < 9.9
    [path] = (event.paths[wolf] for event in hunt.events(Moved))
    assert LineString(path).distance(Point(7, 5)) == pytest.approx(1, abs=0.03)


@rule("H11")
@pytest.mark.parametrize(("die", "inches"), [(2, 7), (3, 8), (4, 9), (5, 10)])
def test_a_herd_runs_the_die_plus_its_movement_where_the_numeral_points(hunt, herd, die, inches):
    assert run(hunt, die, EAST) == near(inches)
    assert [hunt[deer].at for deer in herd] == [near((10 + inches, y)) for y in (10, 12, 14)]


@rule("H11")
def test_a_herd_stays_on_a_one(hunt, herd):
    assert run(hunt, 1) == 0


@rule("H11", "H1")
def test_on_a_six_a_herd_runs_directly_away_from_the_nearest_character(hunt, herd):
    hunt.add("brigand", at=(5, 12))
    hunt.add("mule", at=(10, 16))
    hunt.add("hound", at=(10, 8))

    run(hunt, 6)

    assert hunt[herd[1]].at == near((21, 12))


@rule("H11")
def test_a_herd_runs_at_its_slowest_members_pace(hunt, herd):
    hunt.add("calf", at=(10, 16))

    assert run(hunt, 2, EAST) == near(5)


@rule("H11")
def test_herds_roll_in_the_order_placed(hunt, hunter):
    for herd in (2, 1):
        hunt.add("deer", at=(10, 10 * herd), herd=herd)
    hunt.next_run(1)

    run(hunt, 2, EAST)

    assert [(roll.herd, roll.die) for roll in hunt.events(HerdRolled)] == [(1, 1), (2, 2)]


@rule("H12")
@pytest.mark.parametrize("kind", ["difficult", "dangerous"])
def test_a_herd_pays_for_slow_ground_while_any_member_is_in_it(hunt, herd, kind):
    hunt.terrain(kind, box=(11, 9, 13, 11))
    hunt.terrain(kind, box=(12, 13, 14, 15))

    assert run(hunt, 5, EAST) == near(7)
    assert not hunt.events(DangerMet)
    assert (hunt.last(HerdRolled).turn, hunt.last(HerdMoved).shortfall) == (0, Shortfall.SLOWED)


@rule("H12")
def test_a_herd_turns_aside_by_the_least_angle_that_clears_impassable_terrain(hunt, herd):
    """The southmost Deer must pass 1" from the centre of a rock 4" off: asin(1/4) is 14.5°."""
    hunt.terrain("impassable", circle=((14, 14), 0.5), name="Rock")
    hunt.terrain("impassable", circle=((18, 17), 1))  # In the way of 15° to the right.

    assert run(hunt, 5, EAST) == near(10)

    rolled, left = hunt.last(HerdRolled), radians(-15)
    assert (rolled.heading, rolled.turn, rolled.avoided) == (0, -15, "Rock")
    assert hunt[herd[0]].at == near((10 + 10 * cos(left), 10 + 10 * sin(left)))
    assert hunt.last(HerdMoved).shortfall is None


@rule("H12", "H11")
def test_a_herd_that_bolts_at_a_wall_which_it_touches_runs_along_it_to_its_right(hunt, herd):
    hunt.wall((10.5, 0, 11, 36))
    hunt.add("brigand", at=(5, 12))

    assert run(hunt, 6) == near(11)
    assert (hunt.last(HerdRolled).turn, hunt[herd[1]].at) == (90, near((10, 23)))


@rule("H12")
def test_a_herd_that_is_blocked_every_way_goes_farthest_and_never_turns_back(hunt, hunter):
    """Its centre has 2" of room ahead and to each side, so the corners are farthest."""
    hunt.add("deer", at=(20, 20))
    hunt.terrain("impassable", box=(22.5, 17, 23, 23), name="Fold")
    hunt.terrain("impassable", box=(10, 17, 23, 17.5), name="Fold")
    hunt.terrain("impassable", box=(10, 22.5, 23, 23), name="Fold")

    assert run(hunt, 5, EAST) == near(8**0.5)

    moved = hunt.last(HerdMoved)
    assert hunt.last(HerdRolled).turn == 45
    assert (moved.shortfall, moved.obstacle) == (Shortfall.BLOCKED, "Fold")


@rule("H12", "T3")
def test_a_herd_does_not_turn_from_a_wall_that_difficult_ground_keeps_it_short_of(hunt, herd):
    hunt.terrain("difficult", box=(5, 5, 16, 20))
    hunt.wall((17, 0, 18, 36))

    assert (run(hunt, 5, EAST), hunt.last(HerdRolled).turn) == (near(5), 0)


@rule("H12", "H10")
def test_a_herd_turns_aside_from_a_foe(hunt, herd):
    """The northmost Deer must pass 1" from the centre of a Wolf 4" off: asin(1/4) is 14.5°."""
    wolf = hunt.add("wolf", at=(14, 10))

    assert run(hunt, 5, EAST) == near(10)
    assert (hunt.last(HerdRolled).turn, hunt.last(HerdRolled).avoided) == (15, hunt[wolf].name)
    assert not hunt.events(Attacked)


@rule("H12")
def test_a_herd_crosses_another_and_ends_at_the_farthest_point_that_is_clear(hunt, herd):
    for at in ((13, 10), (16.5, 12), (15, 14)):
        hunt.add("deer", at, herd=2)
    hunt.next_run(2, EAST)

    run(hunt, 1)

    assert hunt[herd[0]].at == near((14, 10))


@rule("H12")
def test_animals_split_by_a_kill_close_up_even_on_a_one(hunt, herd):
    hunt.wound(herd[1], 3)

    run(hunt, 1)

    assert distance(hunt.state, hunt[herd[0]], hunt[herd[2]]) == near(2)


@rule("H12")
def test_a_lone_animal_is_exempt_from_closing_up(hunt, herd):
    hunt.wound(herd[1], 3)
    hunt.wound(herd[2], 3)

    run(hunt, 1)

    assert hunt[herd[0]].at == (10, 10)


@rule("H12")
def test_a_knocked_down_animal_gets_up_and_holds_its_herd_still(hunt, herd):
    hunt.afflict(herd[0], "knocked-down")

    assert run(hunt, 5) == 0
    assert hunt.conditions(herd[0]) == set()


@rule("H12")
def test_a_terrified_animal_sends_the_run_straight_away_from_the_source(hunt, herd):
    hunt.afflict(herd[1], "terrified", by=hunt.add("brigand", at=(5, 12)))
    assert hunt[herd[1]].at == (10, 12)

    run(hunt, 2)

    assert (hunt[herd[1]].at, hunt.conditions(herd[1])) == (near((17, 12)), set())


@rule("H12")
def test_a_stunned_animal_runs_but_tramples_nobody(hunt, herd):
    hunt.add("brigand", at=(13, 10))
    hunt.afflict(herd[0], "stunned")

    assert run(hunt, 2, EAST) == near(7)
    assert (hunt.events(Attacked), hunt.conditions(herd[0])) == ([], set())


@rule("N1")
def test_a_bleeding_animal_loses_a_wound_after_each_run(hunt, herd):
    hunt.afflict(herd[0], "bleeding")

    run(hunt, 1)
    run(hunt, 2, EAST)

    assert hunt.wounds_lost(herd[0]) == 1


@rule("H13")
def test_each_animal_attacks_each_character_it_meets_once_and_the_herd_runs_on(hunt, herd):
    between, behind = hunt.add("brigand", at=(13, 11)), hunt.add("strider", at=(16, 10))
    hunt.add("mule", at=(13, 14))
    for _ in range(3):
        hunt.next_roll(difficulty=2, pool=[9])

    assert run(hunt, 5, EAST) == near(10)

    trampled = [(attack.attacker, attack.target) for attack in hunt.events(Attacked)]
    assert trampled == [(herd[0], between), (herd[1], between), (herd[0], behind)]
    assert (hunt.wounds_lost(between), hunt.wounds_lost(behind)) == (2, 1)


@rule("H13", "H12")
def test_a_herd_that_cannot_clear_a_character_ends_in_contact_and_tramples(hunt, herd):
    brigand = hunt.add("brigand", at=(17, 10))

    assert run(hunt, 2, EAST) == near(6)
    assert [attack.target for attack in hunt.events(Attacked)] == [brigand]
    moved = hunt.last(HerdMoved)
    assert (moved.shortfall, moved.obstacle) == (Shortfall.CROWDED, hunt[brigand].name)


@rule("H13")
@pytest.mark.parametrize(("heading", "attacks"), [(EAST, 1), (WEST, 0)])
def test_an_animal_that_starts_in_contact_tramples_only_if_it_runs_into_them(
    hunt, herd, heading, attacks
):
    hunt.add("brigand", at=(11, 10))

    run(hunt, 2, heading)

    assert len(hunt.events(Attacked)) == attacks


@rule("H13")
def test_a_herd_runs_on_over_a_character_that_it_kills(hunt, herd):
    brigand = hunt.add("brigand", at=(13, 11), lost=9)
    hunt.next_successes(1)

    assert run(hunt, 2, EAST) == near(7)
    assert (hunt[brigand].alive, len(hunt.events(Attacked))) == (False, 1)


@rule("H14")
def test_when_one_animal_runs_to_an_edge_the_whole_herd_leaves(hunt, herd):
    run(hunt, 5, NORTH)

    assert hunt.events(HerdLeft) == [HerdLeft(1, "north")]
    assert all(hunt[deer].alive and not hunt[deer].on_table for deer in herd)


@rule("H14")
@pytest.mark.parametrize(
    "force", [lambda deer: PushModel(deer, (12, 10), 10), lambda deer: PlaceModel(deer, (0.5, 10))]
)
def test_a_herd_leaves_whatever_brought_an_animal_to_the_edge(hunt, herd, force):
    hunt.run_tasks(force(herd[0]))

    assert not any(hunt[deer].on_table for deer in herd)
