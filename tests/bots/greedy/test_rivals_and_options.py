"""Rival crews, and the options."""

from random import Random

import pytest

from game.model.commands import (
    Attack,
    Charge,
    EndTurn,
    Harvest,
    HoldFire,
    Move,
    Retreat,
    Scavenge,
    TakeShot,
)
from game.model.terms import Stance
from tests.bots.greedy.helpers import advice, greedy, kinds, turn


@pytest.fixture
def rivalry(hunt):
    hunt.scenario("herd-hunt")
    hunt.crew("blue", camp=(33, 3))
    hunt.add("deer", at=(33, 33))
    return hunt


@pytest.mark.parametrize("stance", Stance)
def test_only_an_offensive_crew_starts_a_fight(rivalry, stance):
    rivalry.crew("red", stance=stance)
    hunter = rivalry.add("duelist", at=(10, 10))
    rivalry.add("vicar", at=(11.5, 10), side="blue", load=3)

    assert isinstance(advice(rivalry, hunter), Attack) == (stance is Stance.OFFENSIVE)


def test_an_offensive_crew_makes_no_enemy_for_a_pittance(rivalry):
    rivalry.crew("red", stance=Stance.OFFENSIVE)
    hunter = rivalry.add("duelist", at=(10, 10))
    rivalry.add("vicar", at=(11.5, 10), side="blue")

    assert isinstance(advice(rivalry, hunter), Move)


def test_an_offensive_crew_raids_a_laden_mule(rivalry):
    rivalry.crew("red", stance=Stance.OFFENSIVE)
    hunter = rivalry.add("duelist", at=(10, 10))
    rivalry.add("deer", at=(8.5, 10))
    rivalry.add("cazador", at=(30, 10), side="blue")
    mule = rivalry.add("mule", at=(12, 10), side="blue", load=4)

    assert advice(rivalry, hunter).target == mule


def test_it_keeps_out_of_a_feud_between_two_other_crews(rivalry):
    rivalry.option("play-on")
    rivalry.crew("green")
    rivalry.crew("blue", fights=("green",))
    hunter = rivalry.add("duelist", at=(10, 10))
    rivalry.add("vicar", at=(11.5, 10), side="blue")

    assert isinstance(advice(rivalry, hunter), Move)


def test_a_defensive_crew_answers_an_aggressor(rivalry):
    rivalry.option("play-on")
    rivalry.crew("red", stance=Stance.DEFENSIVE)
    rivalry.crew("blue", fights=("red",))
    hunter = rivalry.add("duelist", at=(10, 10))
    aggressor = rivalry.add("vicar", at=(11.5, 10), side="blue")

    assert advice(rivalry, hunter).target == aggressor


def test_an_offensive_crew_scavenges_the_dead(rivalry):
    rivalry.option("play-on")
    rivalry.crew("red", stance=Stance.OFFENSIVE)
    hunter = rivalry.add("duelist", at=(10, 10))
    rivalry.add("cazador", at=(33, 3), side="blue")
    rivalry.wound(rivalry.add("vicar", at=(12, 10), side="blue"), 10)

    assert kinds(turn(rivalry, hunter))[:2] == [Move, Scavenge]


def test_it_takes_a_carcass_from_under_a_rivals_nose(rivalry):
    hunter = rivalry.add("cazador", at=(10, 10))
    rivalry.add("cazador", at=(15, 10), side="blue")
    rivalry.carcass(at=(13, 10))

    assert kinds(turn(rivalry, hunter))[:2] == [Move, Harvest]


def test_its_last_character_retreats_if_that_wins_the_game(rivalry):
    hunter = rivalry.add("cazador", at=(0.5, 10))
    rivalry.add("cazador", at=(30, 10), side="blue")
    assert isinstance(advice(rivalry, hunter), Move)

    rivalry.crew("red", banked=2)
    assert advice(rivalry, hunter) == Retreat(hunter)

    rivalry.option("play-on")
    assert isinstance(advice(rivalry, hunter), Move)


def test_it_does_not_end_the_hunt_while_a_rival_is_carrying_a_load_home(hunt):
    hunter = hunt.add("cazador", at=(10, 10))
    hunt.crew("blue")
    hunt.add("cazador", at=(30, 10), side="blue", load=1)

    assert advice(hunt, hunter) == EndTurn(hunter)


def test_it_charges_a_deer_that_would_bolt_before_it_could_walk_there(hunt):
    hunt.option("passing-charge")
    hunt.set_clock(1, 5)
    hunter = hunt.add("brigand", at=(10, 10))
    hunt.add("deer", at=(19, 10))

    assert isinstance(advice(hunt, hunter), Charge)


def test_an_archer_with_a_wolf_at_its_heels_shoots_as_it_runs(hunt):
    hunt.option("moving-fire")
    archer, wolf = hunt.add("stalker", at=(10, 10)), hunt.add("wolf", at=(12, 10))

    [errand] = advice(hunt, archer).errands

    assert errand.order == Attack(archer, wolf, "bow")


@pytest.mark.parametrize(("fights", "answer"), [((), HoldFire), (("red",), TakeShot)])
def test_it_snaps_a_shot_only_at_a_rival_who_has_started_a_fight(rivalry, fights, answer):
    rivalry.option("snap-shot")
    rivalry.crew("blue", fights=fights)
    rivalry.add("stalker", at=(10, 10), talents=["fast-shot"])
    rivalry.move(rivalry.add("strider", at=(15, 8), side="blue"), (15, 12))

    assert isinstance(greedy(rivalry.state, rivalry.decision, Random(0)), answer)
