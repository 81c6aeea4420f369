import pytest

from game.model.commands import EndHunt, Retreat, Scavenge
from game.model.events import Scored
from game.model.terms import Stance
from game.rules.queries.standings import total, winners
from tests.marks import rule


@pytest.fixture
def rivalry(hunt):
    """A Wild Hunt for several crews."""
    hunt.scenario(
        "wild-hunt", most_crews=6, rules=(*hunt.state.scenario.rules, "rivals"), adversary=None
    )
    return hunt


def ru(hunt, crew="red"):
    return total(hunt.state, crew)


def final_ru(hunt):
    return {event.crew: event.total for event in hunt.events(Scored)}


def fights(hunt):
    return {crew.id: len(crew.fights) for crew in hunt.state.crews.values()}


@rule("H19", "H22")
@pytest.mark.parametrize(
    ("stance", "score"), [("offensive", 80), ("neutral", 90), ("defensive", 80)]
)
def test_the_worked_example(rivalry, stance, score):
    rivalry.crew(
        "red", stance=Stance(stance), banked=2, silent_kills=3, scavenged=1, fights=("blue",)
    )
    rivalry.add("cazador", at=(5, 5), load=1)
    rivalry.add("stalker", at=(7, 5))
    rivalry.add("brigand", at=(9, 5), lost=3)
    rivalry.wound(rivalry.add("strider", at=(11, 5)), 9)
    rivalry.add("cazador", at=(30, 30), side="blue")
    rivalry.set_clock(round=6, tick=5)

    rivalry.end_round()

    assert final_ru(rivalry)["red"] == score


@rule("H22", "W1")
@pytest.mark.parametrize(("lost", "cost"), [(2, 0), (3, -10), (5, -10), (6, -15), (10, -20)])
def test_a_characters_tier_at_the_end_is_a_deduction(hunt, lost, cost):
    hunt.wound(hunt.add("brigand", at=(5, 5)), lost)

    assert ru(hunt) == cost


@rule("H22")
def test_beasts_and_pack_animals_cost_nothing_and_a_dead_ones_load_is_lost(hunt):
    hunt.add("cazador", at=(5, 5))
    mule = hunt.add("mule", at=(9, 5), load=2)
    assert ru(hunt) == 100

    hunt.wound(mule, 8)
    hunt.wound(hunt.add("hound", at=(12, 5)), 10)

    assert ru(hunt) == 0


@rule("H22", "H18", "H21")
def test_loads_still_score_after_a_retreat_and_the_last_character_off_ends_the_game(hunt):
    hunter, mule = hunt.add("cazador", (0.5, 5), load=2), hunt.add("mule", (0.75, 9), load=1)
    hunt.add("hound", at=(9, 9))
    hunt.start_clock()

    hunt.do(Retreat(mule))
    assert hunt.state.outcome is None
    hunt.do(Retreat(hunter))

    assert (hunt.state.outcome, final_ru(hunt)) == ("withdrawn", {"red": 2 * 20 + 50})


@rule("H22")
def test_loose_carcasses_go_to_nobody_in_a_solo_game_or_while_two_crews_remain(rivalry):
    rivalry.add("cazador", at=(5, 5))
    rivalry.carcass(at=(9, 9))
    assert ru(rivalry) == 0

    rivalry.add("cazador", at=(30, 30), side="blue")
    assert ru(rivalry) == 0


@rule("H22", "H21")
def test_loose_carcasses_go_to_the_last_crew_remaining(rivalry):
    leaver = rivalry.add("cazador", at=(0.5, 5))
    rivalry.add("cazador", at=(30, 30), side="blue")
    rivalry.carcass(at=(9, 9))
    rivalry.start_clock()

    rivalry.do(Retreat(leaver))

    assert final_ru(rivalry) == {"red": 0, "blue": 20}


@rule("H22")
def test_most_resource_units_win_and_then_fewest_dead(rivalry):
    rivalry.add("cazador", at=(5, 5), load=1)
    rivalry.wound(rivalry.add("brigand", at=(7, 5)), 10)
    rivalry.add("cazador", at=(30, 30), side="blue")
    assert (ru(rivalry), ru(rivalry, "blue"), winners(rivalry.state)) == (0, 0, ["blue"])

    rivalry.crew("red", banked=1)
    assert winners(rivalry.state) == ["red"]


@rule("H19")
@pytest.mark.parametrize(
    ("readied", "x", "gain"), [(["bow"], 10, 10), ([], 6, 10), (["flintlock-rifle"], 10, 0)]
)
def test_the_killing_blow_decides_whether_a_kill_is_silent(hunt, readied, x, gain):
    hunter, deer = hunt.add("cazador", (5, 5), readied=readied), hunt.add("deer", (x, 5), lost=2)
    hunt.next_successes(1)

    hunt.attack(hunter, deer)

    assert (hunt[deer].alive, ru(hunt)) == (False, gain)


@rule("H19")
def test_neither_a_death_from_a_condition_nor_a_foes_is_a_silent_kill(hunt):
    hunter, deer = hunt.add("cazador", at=(5, 5)), hunt.add("deer", at=(15, 15))
    hunt.afflict(deer, "burning", by=hunter)
    hunt.next_successes(1)

    hunt.attack(hunter, hunt.add("wolf", at=(6, 5), lost=3))
    hunt.end_round()

    assert (hunt[deer].alive, ru(hunt)) == (False, 0)


@rule("H19")
@pytest.mark.parametrize(("load", "score"), [(0, 0), (1, 20 + 20)])
def test_a_defensive_crew_that_leaves_early_gains_only_if_it_has_hunted(hunt, load, score):
    hunt.crew("red", stance=Stance.DEFENSIVE)
    hunter = hunt.add("cazador", at=(0.5, 5), load=load)
    hunt.start_clock()

    hunt.do(Retreat(hunter))

    assert final_ru(hunt) == {"red": score}


@rule("H19", "H3")
def test_a_defensive_crew_that_sees_the_last_round_out_gains_for_the_never_wounded(hunt):
    hunt.crew("red", stance=Stance.DEFENSIVE)
    hunt.add("cazador", at=(5, 5))
    hunt.add("brigand", at=(7, 5), bloodied=True)
    hunt.add("mule", at=(9, 5))

    while not hunt.state.outcome:
        hunt.end_round()

    assert (hunt.state.clock.now, final_ru(hunt)) == (6 * 5, {"red": 20})


@rule("H19")
def test_a_rivals_body_is_scavenged_once_in_contact_for_three_ticks_with_no_check(rivalry):
    rivalry.crew("red", stance=Stance.OFFENSIVE)
    hunter, mate = rivalry.add("cazador", (4, 5)), rivalry.add("cazador", (7, 5), side="blue")
    rivalry.wound(rivalry.add("brigand", at=(6, 5), side="blue"), 10)
    (body,) = rivalry.state.tokens
    assert "must touch a rival’s" in rivalry.refusal(Scavenge(mate, body.id))
    assert "must touch a rival’s" in rivalry.refusal(Scavenge(hunter, body.id))

    rivalry.move(hunter, (6, 5))
    rivalry.do(Scavenge(hunter, body.id))

    assert (ru(rivalry), rivalry.ticks_paid(hunter), rivalry.state.dice_drawn) == (20, 3, 0)
    assert "unsearched" in rivalry.refusal(Scavenge(hunter, body.id))


@rule("H20", "H1")
def test_a_crew_pays_once_for_each_peaceful_rival_that_it_attacks_hit_or_miss(rivalry):
    red, blue, green = (
        rivalry.add("cazador", at, side=side)
        for side, at in (("red", (5, 5)), ("blue", (6, 5)), ("green", (5, 6)))
    )

    def miss(attacker, target):
        rivalry.next_successes(0)
        rivalry.attack(attacker, target)
        rivalry.end_turn()

    miss(red, blue)
    miss(red, blue)
    miss(blue, red)
    miss(green, red)
    assert fights(rivalry) == {"red": 1, "blue": 0, "green": 0}

    miss(red, green)
    miss(blue, green)
    assert fights(rivalry) == {"red": 2, "blue": 1, "green": 0}
    assert ru(rivalry) == -60


@rule("H20")
@pytest.mark.parametrize("target", ["deer", "wolf"])
def test_attacking_an_animal_or_a_foe_starts_no_fight(rivalry, target):
    rivalry.attack(rivalry.add("cazador", at=(5, 5)), rivalry.add(target, at=(6, 5)))

    assert fights(rivalry) == {"red": 0}


@rule("H21")
def test_the_crew_whose_blow_ends_the_game_scavenges_that_body(rivalry):
    hunter = rivalry.add("cazador", at=(5, 5))
    rival = rivalry.add("cazador", at=(7, 5), side="blue", lost=11)
    rivalry.add("cazador", at=(30, 30), side="green")
    rivalry.start_clock()
    rivalry.next_successes(1)

    rivalry.attack(hunter, rival)
    assert rivalry.state.outcome is None
    rivalry.end_turn()

    assert (rivalry.state.outcome, rivalry.state.crews["red"].scavenged) == ("slain", 1)


@rule("H21", "R4")
def test_the_end_is_tested_after_an_end_phase_too(hunt):
    hunt.add("cazador", at=(5, 5), lost=11, has=["poisoned"])

    hunt.end_round()

    assert (hunt.state.outcome, hunt.state.clock.round) == ("slain", 1)


@rule("H21", "H19")
def test_with_nothing_left_to_hunt_the_players_may_end_as_if_the_last_round_were_over(hunt):
    hunt.crew("red", stance=Stance.DEFENSIVE)
    hunter = hunt.add("cazador", at=(5, 5))
    hunt.start_clock()

    hunt.do(EndHunt(hunter))

    assert (hunt.state.outcome, final_ru(hunt)) == ("agreed", {"red": 20})


@rule("H21")
def test_the_hunt_cannot_be_called_off_while_an_animal_or_a_loose_carcass_is_left(hunt):
    hunter, deer = hunt.add("cazador", at=(5, 5)), hunt.add("deer", at=(15, 15))

    assert "still on the table" in hunt.refusal(EndHunt(hunter))
    hunt.wound(deer, 3)
    assert "still on the table" in hunt.refusal(EndHunt(hunter))
