"""Foresight, as a player meets it."""

import pytest

from game.host.match import Match
from game.host.setups import Choices, resolve
from game.host.user_data.settings import load_settings
from game.model.commands import Attack, Move
from game.model.terms import Card, Suit
from game.records.text_format import percent
from game.rules.preview.attack_positions import plan_from
from tests.tabletop import Tabletop
from tests.ui.driver import RIGHT
from tests.ui.play_driver import PlayDriver

LATER = 4
"""A Tick on which Foes are due, so that they wait for the player."""


def foreseen(hunter):
    """The table's labels, once the computations are done."""
    for _ in range(2):  # Work that was under way when the pointer moved is finished first.
        hunter.frame()
        hunter.wait_until(lambda: not hunter.screen.foresight.busy, seconds=600)
    return hunter.table_labels()


def given(hunter):
    hunter.settle()
    return [type(each) for each in hunter.match.commands if isinstance(each, Move | Attack)]


@pytest.fixture
def stalk():
    """An archer, and a Deer just out of range behind a bush."""
    table = Tabletop()
    table.terrain("obscuring", circle=((16, 10), 0.6), name="Bush")
    archer, deer = table.add("cazador", (10, 10), readied=["bow"]), table.add("deer", (19.5, 10))
    return PlayDriver.at(table), archer, deer


def test_pointing_at_a_target_writes_each_chance_once_and_one_click_still_attacks(stalk):
    hunter, archer, deer = stalk
    models = hunter.table.models
    plans = (plan_from(hunter.table, models[archer], models[deer], (12, y)) for y in (10, 13.4))
    hunter.hover(deer)
    written = " ".join(foreseen(hunter))
    assert [written.count(f"{percent(plan.hit_chance)} to hit") for plan in plans] == [1, 1]
    assert hunter.sees("Right-click to choose the spot")
    hunter.tap(deer)
    assert given(hunter) == [Move, Attack]


def test_with_a_target_picked_a_click_in_the_shading_moves_there_and_attacks(stalk):
    hunter, archer, deer = stalk
    hunter.tap(deer, button=RIGHT)
    hunter.tap((12.5, 12.5))
    assert given(hunter) == [Move, Attack]
    assert hunter.table.models[archer].at == pytest.approx((12.5, 12.5), abs=0.1)


@pytest.mark.parametrize(("key", "spot"), [("", (8, 10)), ("escape", (13, 12)), ("f5", (13, 12))])
def test_a_click_only_moves_outside_the_shading_or_once_that_is_gone(stalk, key, spot):
    hunter, _, deer = stalk
    hunter.tap(deer, button=RIGHT)
    if key:
        hunter.press(key)
    hunter.tap(spot)
    assert given(hunter) == [Move]


def test_the_herd_forecast_follows_the_ghost_base(table):
    table.add("deer", (11.2, 18))
    table.add("cazador", (11.2, 20))
    hunter = PlayDriver.at(table)
    hunter.hover((14, 18))
    assert "Herd 1: 17% to leave the table" in foreseen(hunter)
    hunter.hover((9, 19))
    table_labels = foreseen(hunter)
    assert "Herd 1" in table_labels
    assert not any("to leave" in each for each in table_labels)
    assert any(each.endswith("trample risk") for each in table_labels)


def test_the_ghost_base_says_who_would_attack_it_and_a_foe_shows_its_tree(table):
    table.add("cazador", (10, 18))
    wolf = table.add("wolf", (19, 18), due=LATER)
    hunter = PlayDriver.at(table)
    hunter.hover((7, 18))
    assert not any("attack here" in each for each in foreseen(hunter))
    hunter.hover((13.5, 18))
    assert "Wolf would attack here" in foreseen(hunter)
    hunter.hover(wolf)
    foreseen(hunter)
    assert all(map(hunter.sees, ["Wolf, if it acted now", "1  Close Combat", "2  Aggress"]))


def test_each_is_switched_off_by_its_button_or_key_and_stays_off(table):
    table.add("cazador", (10, 18), readied=["bow"])
    table.add("wolf", (15, 20), due=LATER)
    table.terrain("obscuring", circle=((8, 15), 0.6), name="Bush")  # So that the chances differ.
    deer = table.add("deer", (6, 12))
    hunter = PlayDriver.at(table)
    hunter.press("f9")
    hunter.hover(deer)
    before = foreseen(hunter)
    hunter.click("Odds")
    hunter.press("f6")
    hunter.press("f7")
    hunter.hover(deer)
    gone = "\n".join(set(before) - set(foreseen(hunter)))
    assert all(words in gone for words in ("% to hit", "to leave the table", "would attack"))
    kept = load_settings(pytest.fail)
    assert not any([kept.attack_from_here, kept.herd_forecast, kept.foe_intent])


def test_a_click_on_a_target_attacks_it_wherever_there_is_shading():
    """The only shot is through two slits, at none of the angles that a quick search tries."""
    table = Tabletop()
    table.wall((15, 2, 15.3, 17.55))
    table.wall((15, 17.6, 15.3, 34))
    table.wall((19, 2, 19.3, 17.25))
    table.wall((19, 17.3, 19.3, 34))
    table.add("cazador", (13, 20), readied=["bow"])
    deer = table.add("deer", (20, 17.2))
    hunter = PlayDriver.at(table)
    hunter.hover(deer)
    foreseen(hunter)
    hunter.tap(deer)
    assert given(hunter) == [Move, Attack]


@pytest.mark.parametrize(("scenario", "herds"), [("wild-hunt", True), ("adversary", False)])
def test_only_a_game_with_herds_has_a_switch_for_their_forecast(scenario, herds):
    hunter = PlayDriver(Match.new(resolve(Choices(scenario=scenario, seed=1)), [None]))

    assert hunter.can("Foes")
    assert hunter.can("Herds") == herds


def test_one_foe_that_may_attack_several_friends_has_one_label(table):
    table.add("cazador", (4, 4))
    for name, x in (("Ana", 15), ("Bo", 21)):
        table.add("cazador", (x, 18), name=name, due=LATER)
    table.add("wolf", (18, 18), due=LATER)

    table_labels = foreseen(PlayDriver.at(table))

    assert [each for each in table_labels if "attack" in each] == ["Wolf would attack"]


def test_a_herd_that_is_pointed_at_has_the_labels_to_itself(table):
    table.add("cazador", (10, 10), readied=["bow"])
    for x in (13, 15, 17):
        table.add("cazador", (x, 14), due=LATER)
    deer = [table.add("deer", (15, y)) for y in (8, 10, 12)]
    table.add("deer", (33, 33), herd=2)
    hunter = PlayDriver.at(table, attack_from_here=False)

    hunter.hover(deer[1])
    table_labels = foreseen(hunter)

    assert sum("” · " in each for each in table_labels) == 1
    assert sum("to leave" in each for each in table_labels) == 1
    assert 1 <= sum("trample risk" in each for each in table_labels) <= 2


def test_a_face_up_card_is_put_away_while_a_full_sheet_is_open():
    table = Tabletop()
    table.option("tells")
    table.add("cazador", (10, 10))
    son = table.add("wandering-son", (12.5, 10), due=LATER, next_card=Card("J", Suit.CLUBS))
    hunter = PlayDriver.at(table)
    hunter.hover(son)
    assert hunter.sees("It will attack")

    hunter.press("f2")

    assert hunter.sees("Action cards")
    assert not hunter.sees("It will attack")


def test_a_face_up_card_says_whom_it_will_attack_and_follows_the_ghost_base():
    table = Tabletop()
    table.option("tells")
    name = table[table.add("cazador", (10, 10))].name
    son = table.add("wandering-son", (12.5, 10), due=LATER, next_card=Card("J", Suit.CLUBS))
    hunter = PlayDriver.at(table)

    hunter.hover(son)
    assert any("Overhead Slam will strike here" in each for each in foreseen(hunter))
    assert hunter.sees(f"It will attack {name}.")
    assert hunter.sees("Wandering Son, in 3 Ticks")
    assert not hunter.sees("Its next card")

    hunter.hover((7, 10))
    assert not any("strike here" in each for each in foreseen(hunter))
    assert hunter.sees("It will attack nobody")


def test_a_tell_promises_no_attack_after_the_last_round():
    table = Tabletop()
    table.option("tells")
    table.add("cazador", (10, 10))
    due = table.state.scenario.last_tick + 1
    table.add("wandering-son", (12.5, 10), due=due, next_card=Card("J", Suit.CLUBS))
    hunter = PlayDriver.at(table)

    foreseen(hunter)

    assert hunter.sees("The last Round ends before its Turn.")
