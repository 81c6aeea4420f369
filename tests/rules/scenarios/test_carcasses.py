import pytest

from game.model.commands import Defend, Drop, Errand, Harvest, Move, Retreat
from game.model.effects import Inflict
from game.model.events import Checked, Suppressed
from game.model.profiles import AttackProfile
from game.model.terms import Condition, Skill
from game.rules.combat.attack_roll import RollAttack
from game.rules.movement.forced import PushModel
from tests.marks import rule
from tests.tabletop import near


def carcasses(hunt):
    return [token.at for token in hunt.state.carcasses]


@rule("H15")
def test_a_killed_animal_leaves_a_carcass_that_blocks_nothing(hunt):
    hunter, deer = hunt.add("cazador", at=(5, 5)), hunt.add("deer", at=(6, 5))
    hunt.next_successes(3)

    hunt.attack(hunter, deer)
    hunt.move(hunter, (6, 5))

    assert carcasses(hunt) == [hunt[hunter].at] == [(6, 5)]


@rule("H25")
def test_a_dead_adversary_leaves_three_carcasses_and_a_wolf_none(hunt):
    hunt.wound(hunt.add("wandering-son", at=(5, 5)), 20)
    hunt.wound(hunt.add("wolf", at=(9, 5)), 4)

    assert carcasses(hunt) == [(5, 5)] * 3


@rule("H15")
@pytest.mark.parametrize(("face", "load"), [(5, 8), (4, 7)])
def test_a_harvest_is_a_hunt_check_of_three_ticks_with_no_limit_to_the_load(hunt, face, load):
    hunter = hunt.add("cazador", at=(5, 5), skills={"hunt": 1}, load=7)
    hunt.next_roll(difficulty=1, pool=[face, 1, 1, 1])

    hunt.do(Harvest(hunter, hunt.carcass(at=(6, 5))))

    assert (hunt.last(Checked).check.skill, hunt.ticks_paid(hunter)) == (Skill.HUNT, 3)
    assert (hunt[hunter].load, len(carcasses(hunt))) == (load, 8 - load)


@rule("H15", "H1")
def test_only_a_character_in_contact_can_harvest(hunt):
    carcass = hunt.carcass(at=(6, 5))

    assert "must touch" in hunt.refusal(Harvest(hunt.add("cazador", at=(4.99, 5)), carcass))
    assert "a beast" in hunt.refusal(Harvest(hunt.add("hound", at=(7, 5)), carcass))
    assert "a pack animal" in hunt.refusal(Harvest(hunt.add("mule", at=(6, 6.25)), carcass))


@rule("H15")
@pytest.mark.parametrize("bearer", ["cazador", "mule"])
def test_the_dead_drop_what_they_carry(hunt, bearer):
    model = hunt.add(bearer, at=(5, 5), load=2)

    hunt.wound(model, 12)

    assert (carcasses(hunt), hunt[model].load) == ([(5, 5)] * 2, 0)


@rule("H16")
def test_dropping_is_free_at_the_end_of_the_turn(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=3)
    hunt.move(hunter, (6, 5))
    hunt.do(Defend(hunter))

    hunt.do(Drop(hunter, 2, ends_turn=True))

    assert (carcasses(hunt), hunt[hunter].load) == ([(6, 5)] * 2, 1)
    assert (hunt.ticks_paid(hunter), hunt.state.turn) == (2, None)


@rule("H16", "H15")
def test_dropping_earlier_costs_a_tick_is_no_action_and_needs_a_new_harvest(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=1)
    hunt.do(Drop(hunter, 1))
    hunt.next_successes(1)

    hunt.do(Harvest(hunter, hunt.state.carcasses[0].id))

    assert (hunt[hunter].load, hunt.ticks_paid(hunter)) == (1, 1 + 3)


@rule("H16")
@pytest.mark.parametrize("count", [0, -1, 3])
def test_a_model_drops_only_what_it_carries(hunt, count):
    assert "cannot Drop" in hunt.refusal(Drop(hunt.add("cazador", at=(5, 5), load=2), count))


@rule("H16")
def test_a_model_may_drop_part_of_the_way_along_a_move(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=2)
    errands = Errand(1, Drop(hunter, 1)), Errand(3, Drop(hunter, 1))

    hunt.do(Move(hunter, ((5, 5), (9, 5)), errands))

    assert carcasses(hunt) == [near((6, 5)), near((8, 5))]
    assert (hunt[hunter].at, hunt.ticks_paid(hunter)) == ((9, 5), 2)


@rule("H16")
def test_drops_along_one_move_may_not_come_to_more_than_the_load(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=2)
    errands = Errand(1, Drop(hunter, 2)), Errand(3, Drop(hunter, 1))

    assert "cannot Drop 3" in hunt.refusal(Move(hunter, ((5, 5), (9, 5)), errands))


@rule("H16", "T2")
def test_a_drop_at_the_very_start_of_a_move_does_not_end_it(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=1)

    hunt.do(Move(hunter, ((5.0005, 5), (9, 5)), (Errand(0, Drop(hunter, 1)),)))

    assert (carcasses(hunt), hunt[hunter].at) == ([(5, 5)], (9, 5))


@rule("H16")
def test_a_drop_beyond_the_end_of_a_move_is_refused(hunt):
    hunter = hunt.add("cazador", at=(5, 5), load=1)
    move = Move(hunter, ((5, 5), (7, 5)), (Errand(3, Drop(hunter, 1)),))

    assert hunt.refusal(move) == "That is not on the way."


@rule("H16", "T3")
def test_a_model_felled_on_the_way_keeps_what_it_meant_to_drop_further_on(hunt):
    hunt.terrain("dangerous", box=(6, 0, 6.5, 10))
    hunter = hunt.add("cazador", at=(5, 5), load=1)
    hunt.next_successes(0)

    hunt.do(Move(hunter, ((5, 5), (8, 5)), (Errand(2, Drop(hunter, 1)),)))

    assert (hunt[hunter].load, hunt[hunter].at) == (1, near((6, 5)))


@rule("H16")
@pytest.mark.parametrize(
    ("side", "camp", "banked"), [("red", (6.5, 5), 2), ("red", (6.51, 5), 0), ("blue", (5, 5), 0)]
)
def test_carcasses_dropped_within_an_inch_of_its_own_camp_are_banked(hunt, side, camp, banked):
    hunt.crew(side, camp=camp)

    hunt.do(Drop(hunt.add("cazador", at=(5, 5), load=2), 2))

    assert (hunt.state.crews["red"].banked, len(carcasses(hunt))) == (banked, 2 - banked)


@rule("H16")
@pytest.mark.parametrize(
    ("side", "x", "loaded"), [("red", 6.25, 2), ("red", 6.3, 0), ("blue", 6.25, 0)]
)
def test_carcasses_dropped_in_contact_with_its_own_pack_animal_are_loaded(hunt, side, x, loaded):
    mule = hunt.add("mule", at=(x, 5), side=side)

    hunt.do(Drop(hunt.add("cazador", at=(5, 5), load=2), 2))

    assert (hunt[mule].load, len(carcasses(hunt))) == (loaded, 2 - loaded)


@rule("H17")
def test_a_character_wounded_by_a_shot_who_fails_fortitude_drops_everything_and_flees(hunt):
    archer, hunter = hunt.add("stalker", (5, 5), side="blue"), hunt.add("cazador", (11, 5), load=2)
    hunt.next_successes(1)
    hunt.next_roll(difficulty=1, pool=[4, 4, 4])

    hunt.attack(archer, hunter)

    assert hunt.last(Checked).check.skill is Skill.FORTITUDE
    assert (carcasses(hunt), hunt[hunter].at) == ([(11, 5)] * 2, near((15, 5)))
    assert hunt.conditions(hunter) == set()


@rule("H17")
def test_a_character_who_passes_stands_firm(hunt):
    archer, hunter = hunt.add("stalker", (5, 5), side="blue"), hunt.add("cazador", (11, 5), load=2)
    hunt.next_successes(1)
    hunt.next_roll(difficulty=1, pool=[5, 1, 1])

    hunt.attack(archer, hunter)

    assert (hunt[hunter].load, hunt[hunter].at) == (2, (11, 5))


@rule("H17")
@pytest.mark.parametrize(
    ("weapon", "target", "x", "successes"),
    [
        ("bow", "cazador", 10, 0),
        ("net", "cazador", 10, 2),
        ("bow", "mule", 10, 2),
        ("staff", "cazador", 7, 2),
    ],
)
def test_only_a_character_who_loses_wounds_to_a_shot_is_tested(hunt, weapon, target, x, successes):
    attacker = hunt.add("stalker", at=(5, 5), side="blue", readied=[weapon])
    hunt.next_successes(successes)

    hunt.attack(attacker, hunt.add(target, at=(x, 5)))

    assert not hunt.events(Checked, Suppressed)


@rule("H17")
def test_terrified_flight_counts_as_suppression_and_a_push_does_not(hunt):
    hunter, wolf = hunt.add("cazador", at=(10, 5), load=1), hunt.add("wolf", at=(8, 5))

    hunt.run_tasks(PushModel(hunter, source=(8, 5), inches=2))
    assert hunt[hunter].load == 1
    hunt.afflict(hunter, "terrified", by=wolf)
    assert carcasses(hunt) == [near((12, 5))]


@rule("H17")
def test_one_attack_causes_one_flight_at_most(hunt):
    wolf, hunter = hunt.add("wolf", at=(5, 5)), hunt.add("cazador", at=(10, 5))
    howl = AttackProfile(name="Howl", shooting=True, on_hit=(Inflict(Condition.TERRIFIED),))
    hunt.next_successes(1)

    hunt.run_tasks(RollAttack(wolf, hunter, howl))

    assert (hunt[hunter].at, hunt.events(Checked)) == (near((14, 5)), [])


@rule("H18", "T9")
def test_a_model_that_ends_its_turn_at_any_edge_may_retreat_with_its_load(hunt):
    hunter = hunt.add("cazador", at=(2, 5), load=2)
    assert "must touch an edge" in hunt.refusal(Retreat(hunter))

    hunt.move(hunter, (0.5, 5))
    hunt.do(Defend(hunter))
    hunt.do(Retreat(hunter))

    assert (hunt[hunter].on_table, hunt[hunter].alive, hunt[hunter].load) == (False, True, 2)
    assert (hunt.events(Checked), hunt.state.turn) == ([], None)
    assert "not Cazador’s Turn" in hunt.refusal(Defend(hunter))


@rule("H15")
@pytest.mark.parametrize("profile", ["mule", "construct"])
def test_a_base_that_stands_on_a_carcass_does_not_stop_a_harvest(hunt, profile):
    hunt.carcass((10, 10))
    radius = hunt[hunt.add(profile, at=(10, 10), due=9)].radius
    hunter, apart = (
        hunt.add("cazador", (10.5 + radius, 10)),
        hunt.add("brigand", (9.4 - radius, 10)),
    )
    token = hunt.state.carcasses[0].id
    assert "must touch a carcass" in hunt.refusal(Harvest(apart, token))
    hunt.next_successes(1)

    hunt.do(Harvest(hunter, token))

    assert (hunt[hunter].load, carcasses(hunt)) == (1, [])


@rule("H15")
def test_a_base_that_only_overlaps_a_carcass_does_not_bring_it_within_reach(hunt):
    hunt.carcass((9, 10))
    hunt.add("mule", at=(10, 10))
    hunter = hunt.add("cazador", at=(11.25, 10))

    assert "must touch a carcass" in hunt.refusal(Harvest(hunter, hunt.state.carcasses[0].id))
