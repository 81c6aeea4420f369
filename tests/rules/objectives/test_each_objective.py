"""The ten Objectives, each by its own rule. The table is 36" square, so its centre is (18, 18)."""

import pytest

from game.geometry import Circle
from game.model.checks import Roll
from game.model.commands import (
    DropMarker,
    EndHunt,
    EndTurn,
    Flee,
    PerformRite,
    PickUpMarker,
    ReadyMarker,
    Reload,
    Rescue,
    Switch,
    UseMarker,
)
from game.model.events import MarkerAttacked, PatienceLost
from game.model.terms import Skill
from game.rules.foes.aggro import noticed
from game.rules.queries.attack_plan import is_surrounded
from game.rules.queries.offers import check_for, due, offers
from tests.marks import rule
from tests.rules.objectives.layout import (
    APART,
    add_pack,
    choose,
    leave,
    marker,
    place_foes,
    place_markers,
    renown,
    status,
)
from tests.tabletop import EAST, NORTH, SOUTH, WEST, near


def begin(table, id, *scatters, die=5, **cazador):
    """Returns the Pack, and a Wandering Son far off in the north-east."""
    choose(table, id)
    pack = add_pack(table, **cazador)
    place_markers(table, *scatters, die=die)
    return *pack, table.add("wandering-son", (33, 3))


def act(table, order, at=None, successes=1):
    """Gives an order that rolls a Check, in a Turn of its own."""
    table.end_turn()
    if at:
        table.change(order.model, at=at)
    table.next_successes(successes)
    table.do(order)


def foes(table):
    return [model for model in table.state.standing if model.is_foe]


# B1


@pytest.fixture
def vessel(table):
    choose(table, "vessel")
    pack = add_pack(table)
    table.next_scatter(4, EAST)
    place_foes(table)
    return pack


@rule("B1")
def test_the_vessel_stands_at_the_centre_and_the_adversary_scatters_from_it(table, vessel):
    assert [(each.name, each.at) for each in foes(table)] == [
        ("The Vessel", near((18, 18))),
        ("Wandering Son", near((22, 18))),
    ]
    assert [table.stat("vessel", name) for name in ("DEF", "TER", "WND")] == [6, 5, 10]
    assert table["vessel"].radius == 0.5


@rule("B1")
def test_the_vessel_never_acts_runs_or_surrounds(table, vessel):
    table.change(vessel[0], at=(17, 18))
    table.change("wandering-son-1", at=(33, 3))
    table.afflict("vessel", "terrified", by=vessel[0])

    assert table["vessel"].at == near((18, 18))
    assert table["vessel"] not in due(table.state)
    assert not is_surrounded(table.state, table[vessel[0]])
    table.end_round()
    assert "vessel" not in [each.model for each in table.events(PatienceLost)]


@rule("B1", "B13")
def test_killing_the_vessel_knocks_the_adversary_down_and_pays_d10_plus_2(table, vessel):
    table.wound("vessel", 9)
    assert (status(table).fate, status(table).done, status(table).needed) == ("open", 9, 10)
    table.wound("vessel", 1)

    assert table.conditions("wandering-son-1") == {"knocked-down"}
    leave(table, *vessel)
    assert renown(table, d10=[7]) == {"The Vessel destroyed": 9}


@rule("B1")
def test_a_vessel_left_standing_costs_a_d5(table, vessel):
    leave(table, *vessel)

    assert renown(table, d5=[4]) == {"The Vessel left standing": -4}


# B2


@rule("B2")
def test_the_well_heals_every_foe_one_shared_d5_and_a_band_once(table):
    *_, son = begin(table, "well", (3, EAST))
    wolf = table.add("wolf", (30, 30), lost=3)
    band = table.band("praetorians", (5, 5), (8, 5), (11, 5))
    table.next_cards("2♠ 2♥ 2♦ 2♣ 3♠ 3♥ 3♦ 3♣")
    table.wound(son, 4)
    table.wound(band[0], 4)
    table.next_dice(5, 2)
    table.end_round()

    assert marker(table, "the Well").circle == Circle((21, 18), 1)
    assert [table.wounds_lost(each) for each in (son, wolf, band[1])] == [2, 1, 2]


@rule("B2", "B11")
def test_a_rite_is_lore_at_dt_5_within_an_inch_for_4_ticks_and_may_be_tried_again(table):
    cazador, *_ = begin(table, "well", (3, EAST))
    rite = PerformRite(cazador, "the Well")
    table.change(cazador, at=(18.4, 18))
    assert "within 1”" in table.refusal(rite)

    act(table, rite, (18.5, 18), successes=0)
    assert (table.last_check(), table.ticks_paid(cazador)) == ((Skill.LORE, 5, 5), 4)
    assert status(table).fate == "open"
    act(table, rite)
    assert status(table).fate == "met"


@rule("B2")
def test_a_hostile_within_an_inch_of_the_well_prevents_the_rite(table):
    cazador, *others, _ = begin(table, "well", (3, EAST))
    wolf = table.add("wolf", (23.5, 18), lost=1)
    table.change(cazador, at=(19, 18))
    assert table.refusal(PerformRite(cazador, "the Well")) == "Wolf is within 1” of the Well."

    table.change(wolf, at=(23.6, 18))
    act(table, PerformRite(cazador, "the Well"))
    table.end_round()
    assert table.wounds_lost(wolf) == 1
    leave(table, cazador, *others)
    assert renown(table, d10=[1]) == {"The Well closed": 3}


# B3


def weapons(table, model):
    return [(item.weapon.id, item.ammo) for item in table[model].items]


@pytest.fixture
def capture(table):
    """The Cazador, with the Net in hand, 4" from a Son that has two Hit Locations emptied."""
    *pack, son = begin(table, "capture", readied=["hand-weapon"])
    table.change(son, at=(18, 18), damage=(5, 5, 0, 0), lost=10)
    table.change(pack[0], at=(13.5 - table[son].radius, 18))
    return pack, son


def throw(table, thrower, target, successes=1):
    table.end_turn()
    table.next_successes(successes)
    table.attack(thrower, target, "net")


@rule("B3")
def test_the_borrower_of_the_net_gives_up_a_weapon_only_if_it_has_three(table):
    cazador, *_ = begin(table, "capture", readied=["spear"], stowed=["hand-weapon", "bow"])

    assert weapons(table, cazador) == [("spear", None), ("hand-weapon", None), ("net", 2)]


@rule("B3", "B13")
def test_a_netted_adversary_is_captured_by_a_die_for_each_emptied_location(table, capture):
    (cazador, *_), son = capture
    throw(table, cazador, son)
    # Two dice against the higher of 5 and a d10: 1 - (5 × 0.4² + 0.5² + ... + 0.9²) / 10.
    assert list(status(table).odds.values()) == [pytest.approx(0.665)]
    table.next_successes(1)

    assert renown(table, d5=[1, 2], d10=[3]) == {
        "Hit Locations emptied": 3,
        "The Adversary captured": 8,
    }
    assert table.last_check()[1:] == (2, 5)
    assert (table.state.outcome, status(table).adversary) == ("victory", "captured")


@rule("B3")
def test_a_failed_capture_needs_a_new_hit_and_a_miss_brings_no_roll(table, capture):
    (cazador, *_), son = capture
    throw(table, cazador, son)
    table.next_successes(0)
    table.end_round()
    table.do(Reload(cazador, 1))
    throw(table, cazador, son, successes=0)
    checks = len(table.log)
    table.end_round()

    assert "check" not in [each.__struct_config__.tag for each in table.log[checks:]]
    assert status(table).fate == "open"


@rule("B3")
def test_a_thrown_net_lies_where_its_target_stood_and_anybody_may_recover_it(table, capture):
    (cazador, brigand, _), son = capture
    throw(table, cazador, son, successes=0)
    table.change(son, at=(30, 5))
    assert marker(table, "net 1").circle.centre == near((18, 18))

    act(table, PickUpMarker(brigand, "net 1"), (18, 20))
    assert table.last_check()[::2] == (Skill.HUNT, 5)
    assert weapons(table, brigand)[-1] == weapons(table, cazador)[-1] == ("net", 1)


@rule("B3", "B11")
def test_a_net_that_is_put_down_is_ammo_no_more(table, capture):
    (cazador, *_), _ = capture
    table.do(DropMarker(cazador, "net 2"))
    assert weapons(table, cazador)[-1] == ("net", 1)

    table.wound(cazador, 99)
    assert [each.name for each in table.state.ground_markers] == ["net 1", "net 2"]


@rule("B3", "B11")
def test_the_capture_fails_once_the_last_net_has_left_the_table(table, capture):
    leave(table, capture[0][0])

    assert status(table).fate == "failed"


@rule("B3", "B12")
def test_killing_the_adversary_fails_the_capture_and_earns_nothing_for_the_kill(table, capture):
    table.wound(capture[1], 10)

    assert renown(table, d5=[1, 1, 1, 1, 5]) == {"Hit Locations emptied": 4, "No capture": -5}
    assert table.state.outcome == "draw"


# B4


@rule("B4")
def test_the_ambush_scatters_the_pack_from_the_centre_and_each_foe_from_another_of_it(table):
    choose(table, "ambush", "creature")
    pack = add_pack(table)
    for scatter in (5, EAST), (5, WEST), (5, SOUTH), *[(4, NORTH)] * 3:
        table.next_scatter(*scatter)
    place_foes(table)

    assert [table[each].at for each in pack] == [near((23, 18)), near((13, 18)), near((18, 23))]
    spots = sorted((round(foe.at[0]), round(foe.at[1])) for foe in foes(table))
    assert spots == [(13, 14), (18, 19), (23, 14)]


@rule("B4")
@pytest.mark.parametrize(("away", "outcome"), [(2, "defeat"), (3, "victory")])
def test_the_ambush_is_met_if_more_than_half_get_away(table, away, outcome):
    *pack, _ = begin(table, "ambush")
    pack.append(table.add("brigand", (8, 34)))
    leave(table, *pack[:away])
    for model in pack[away:]:
        table.wound(model, 99)

    assert renown(table, d5=[3] * 4) == {
        "Fled the ambush": (3 + 1) * away,
        "Did not get away": -3 * (4 - away),
    }
    assert table.state.outcome == outcome


# B5


@rule("B5")
@pytest.mark.parametrize(("adversary", "wolves"), [("wandering-son", 2), ("creature", 0)])
def test_an_adversary_with_no_minions_gets_two_wolves(table, adversary, wolves):
    choose(table, "exterminate", adversary)
    add_pack(table)
    place_foes(table)

    assert [foe.profile.id for foe in foes(table)].count("wolf") == wolves
    assert len(foes(table)) == 3


@rule("B5", "B12", "B13")
def test_the_extermination_goes_on_after_the_kill_until_the_last_foe_dies(table):
    *_, son = begin(table, "exterminate")
    wolf = table.add("wolf", (30, 30))
    table.wound(son, 20)
    table.end_round()
    assert table.state.outcome is None

    table.wound(wolf, 4)
    assert renown(table, d5=[1, 2, 3, 4, 5], d10=[6]) == {
        "Hit Locations emptied": 10,
        "The Adversary killed": 5,
        "Every Foe killed": 11,
    }


@rule("B5")
def test_each_foe_left_costs_a_d5(table):
    *pack, _ = begin(table, "exterminate")
    table.add("wolf", (30, 30))
    leave(table, *pack)

    assert renown(table, d5=[2, 5]) == {"Foes left": -7}


# B6


def ward(table, model, *numbers):
    for number in numbers:
        name = f"point {number}"
        act(table, PerformRite(model, name), marker(table, name).circle.centre)


@rule("B6", "B11")
def test_points_scatter_a_d10_and_again_until_they_are_3_inches_apart(table):
    begin(table, "seal", (10, EAST), (7, EAST), (6, EAST), (1, WEST), die=10)

    points = [each.circle.centre for each in table.state.ground_markers]
    assert points == [near((28, 18)), near((24, 18)), near((17, 18))]


@rule("B6")
def test_three_models_carry_talc_and_a_fourth_needs_to_pick_some_up(table):
    choose(table, "seal")
    cazador, *_ = add_pack(table)
    fourth = table.add("brigand", (24, 19), WIT=1)
    place_markers(table, *APART, die=10)
    table.add("wandering-son", (33, 3))
    assert "no talc" in table.refusal(PerformRite(fourth, "point 1"))

    table.change(cazador, at=(24, 20.5))
    table.wound(cazador, 99)
    act(table, PickUpMarker(fourth, "talc 1"))
    ward(table, fourth, 1, 2)
    assert (status(table).done, status(table).needed) == (2, 3)


@rule("B6")
@pytest.mark.parametrize(
    ("at", "more"), [((18, 16), {"The Adversary sealed in": 9}), ((18, 25), {})]
)
def test_the_seal_pays_a_second_d10_for_an_adversary_inside_at_the_last_rite(table, at, more):
    *pack, son = begin(table, "seal", *APART, die=10)
    ward(table, pack[0], 1, 2)
    table.change(son, at=at)
    ward(table, pack[0], 3)
    table.change(son, at=(33, 3))
    leave(table, *pack)

    assert renown(table, d10=[4, *more.values()]) == {"The Seal completed": 4} | more


@rule("B6")
def test_each_point_unwarded_costs_a_d5(table):
    *pack, _ = begin(table, "seal", *APART, die=10)
    ward(table, pack[0], 2)
    leave(table, *pack)

    assert renown(table, d5=[1, 3]) == {"Points unwarded": -4}


# B7


@pytest.fixture
def raze(table):
    """The Pack and the Son, with a barrel just set in a lair at (21, 18)."""
    cazador, *rest = begin(table, "raze", (3, EAST))
    table.do(ReadyMarker(cazador, "barrel 1"))
    act(table, UseMarker(cazador, "barrel 1"), (21, 18))
    table.change(cazador, at=(2, 34))
    return cazador, *rest


@rule("B7")
def test_a_barrel_takes_both_hands_and_is_set_in_the_lair_by_hunt_at_dt_5(table):
    cazador, *_ = begin(table, "raze", (3, EAST), readied=["spear"])
    setting = UseMarker(cazador, "barrel 1")
    table.change(cazador, at=(19.1, 18))
    assert table.refusal(setting) == "The barrel must be Readied first."

    table.do(ReadyMarker(cazador, "barrel 1"))
    assert (table[cazador].items[0].readied, table.ticks_paid(cazador)) == (False, 1)
    table.end_turn()
    table.change(cazador, at=(18.9, 18))
    assert "must be in the lair" in table.refusal(setting)
    act(table, setting, (19.1, 18), successes=0)
    assert (table.last_check(), marker(table, "barrel 1").bearer) == ((Skill.HUNT, 5, 5), cazador)
    table.end_turn()
    table.do(Switch(cazador, (0,)))
    table.end_turn()
    assert table.refusal(setting) == "The barrel must be Readied first."


@rule("B7")
def test_a_barrel_explodes_as_the_next_round_ends_with_5_dice_on_all_within_5_inches(table, raze):
    cazador, near_by, clear, son = raze
    table.change(near_by, at=(27, 18))
    table.change(clear, at=(14.9, 18))
    table.change(son, at=(21, 14))
    table.end_round()
    assert not table.events(MarkerAttacked)

    table.next_successes(2, 3)
    table.next_cards("2♠ 2♥ 2♦")
    table.end_round()
    assert [len(each.throw.dice) for each in table.events(MarkerAttacked)] == [5, 5]
    assert [table.wounds_lost(each) for each in raze] == [0, 2, 0, 3]
    leave(table, cazador, near_by, clear)
    assert renown(table, d10=[5], d5=[2]) == {
        "The lair razed": 7,
        "A Friend caught in the blast": -2,
    }


@rule("B7")
def test_the_razing_fails_if_the_pack_leaves_before_the_blast(table, raze):
    table.end_round()
    leave(table, *raze[:3])

    assert renown(table) == {}
    assert (table.state.outcome, status(table).fate) == ("defeat", "failed")


@rule("B7")
def test_a_dropped_barrel_is_picked_up_at_dt_5_and_a_set_one_never(table, raze):
    cazador, brigand, *_ = raze
    table.wound(brigand, 99)
    table.change(cazador, at=(21, 19))
    assert "a dropped barrel" in table.refusal(PickUpMarker(cazador, "barrel 1"))

    act(table, PickUpMarker(cazador, "barrel 2"), (4, 33))
    assert (table.last_check(), marker(table, "barrel 2").bearer) == ((Skill.HUNT, 5, 5), cazador)


# B8


@pytest.fixture
def relics(table):
    """The Pack and the Son. The Cazador carries two relics."""
    cazador, *rest = begin(table, "relics", (3, EAST), (4, EAST), (5, WEST))
    act(table, PickUpMarker(cazador, "relic 1"), (21.5, 18))
    assert status(table).fate == "open"
    act(table, PickUpMarker(cazador, "relic 2"))
    return cazador, *rest


@rule("B8")
def test_two_relics_brought_out_meet_it_for_a_d5_each_less_1_for_the_third(table, relics):
    assert (table.last_check(), table.ticks_paid(relics[0])) == ((Skill.HUNT, 5, None), 3)
    leave(table, *relics[:3])

    assert renown(table, d5=[2, 4]) == {"Relics brought out": 6, "Relics left": -1}
    assert table.state.outcome == "victory"


@rule("B8", "B11")
def test_the_dead_drop_their_relics(table, relics):
    table.wound(relics[0], 99)
    assert [marker(table, f"relic {n}").circle.centre for n in (1, 2)] == [(21.5, 18)] * 2

    leave(table, *relics[1:3])
    assert renown(table) == {"Relics left": -3}


@rule("B8", "B12")
def test_a_bearer_who_lives_to_the_end_has_brought_its_relics_out(table, relics):
    table.wound(relics[3], 20)
    table.end_round()
    assert table.state.outcome is None

    table.do(EndHunt(relics[1]))
    table.start_clock()
    assert (table.state.outcome, status(table).fate) == ("victory", "met")


# B9


def lift(table, model, number, die=None):
    table.next_dice(10, *[die] if die else [])
    name = f"icon {number}"
    act(table, PerformRite(model, name), marker(table, name).circle.centre)


def truths(table):
    return [each.state for each in table.state.markers.values()]


@rule("B9")
def test_an_icon_is_true_on_9_and_then_the_others_are_false(table):
    cazador, *_ = begin(table, "icon", *APART, die=10)
    assert list(status(table).odds.values()) == [0.2]
    lift(table, cazador, 2, 9)

    assert (truths(table), status(table).fate) == (["false", "true", "false"], "met")


@rule("B9")
def test_each_icon_is_rolled_for_once_and_the_last_is_true(table):
    *pack, _ = begin(table, "icon", *APART, die=10)
    lift(table, pack[0], 1, 8)
    table.do(DropMarker(pack[0], "icon 1"))
    lift(table, pack[0], 1)
    lift(table, pack[0], 2, 1)
    assert list(status(table).odds.values()) == [1]
    lift(table, pack[1], 3)
    assert truths(table) == ["false", "false", "true"]

    leave(table, *pack)
    assert renown(table, d10=[6]) == {"The true icon brought out": 6, "False icons brought out": 2}


@rule("B9")
def test_the_icon_fails_if_its_bearer_dies(table):
    *pack, _ = begin(table, "icon", *APART, die=10)
    lift(table, pack[0], 1, 10)
    table.wound(pack[0], 99)
    leave(table, *pack[1:])

    assert renown(table, d5=[3]) == {"The true icon left": -3}


# B10


@pytest.fixture
def captive(table):
    """The Pack. The Son is at (22, 18), and the Prisoner 4" south of him."""
    choose(table, "prisoner")
    pack = add_pack(table)
    table.next_scatter(4, EAST)
    table.next_scatter(4, SOUTH)
    place_foes(table)
    return pack


@rule("B10")
def test_foes_leave_the_prisoner_alone_until_an_aid_frees_it_from_the_next_tick(table, captive):
    assert table["prisoner"].at == near((22, 22))
    assert [table.stat("prisoner", each) for each in ("SPD", "PROW", "RES", "WND")] == [3, 2, 2, 10]
    assert not noticed(table.state, table["wandering-son-1"])
    assert table["prisoner"] not in due(table.state)
    table.change(captive[0], at=(22, 26.1))
    assert "within 3”" in table.refusal(Rescue(captive[0], "prisoner"))

    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    assert table.last_check() == (Skill.LEADERSHIP, 5, 5)
    assert table["prisoner"] in noticed(table.state, table["wandering-son-1"])
    assert (table["prisoner"].due, table["prisoner"].side) == (2, "red")


@rule("B10")
def test_the_prisoner_can_only_move_cover_ground_recover_aid_flee_and_pass(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    table.end_turn()
    table.change("prisoner", at=(0.5, 32), conditions={"poisoned": None})
    table.change(captive[1], at=(0.5, 30), conditions={"poisoned": None})
    table.add("wolf", (1.5, 32))

    able = {each.title for each in offers(table.state, table["prisoner"]) if not each.refusal}
    assert able == {"Move", "Cover Ground", "Recover", "Aid", "Flee", "End Turn"}


@rule("B10")
def test_a_later_aid_gives_advantage_to_a_flee_on_the_prisoners_next_turn_only(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.NORMAL
    act(table, Rescue(captive[0], "prisoner"))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.ADVANTAGE

    table.do(EndTurn("prisoner"))
    assert check_for(table.state, Flee("prisoner")).roll is Roll.NORMAL


@rule("B10")
def test_the_prisoner_pays_2_for_its_freedom_and_a_d10_if_it_flees(table, captive):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    leave(table, "prisoner", *captive)

    assert renown(table, d10=[8]) == {"The Prisoner freed": 2, "The Prisoner away": 8}


@rule("B10", "B12")
@pytest.mark.parametrize("flees", [False, True])
def test_the_prisoner_is_no_pack_model_for_the_ending(table, captive, flees):
    act(table, Rescue(captive[0], "prisoner"), (22, 26))
    leave(table, *["prisoner"] * flees)
    for model in captive:
        table.wound(model, 99)
    table.start_clock()

    assert (table.state.outcome, status(table).fate) == ("defeat", "met" if flees else "failed")
