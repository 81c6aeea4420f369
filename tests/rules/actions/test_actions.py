import pytest

from game.model.commands import (
    Attack,
    Defend,
    EndTurn,
    Focus,
    Harvest,
    Hide,
    Recover,
    Reload,
    Switch,
)
from game.model.events import Attacked, Checked
from game.model.terms import Condition, Skill
from game.rules.queries.offers import offers
from tests.marks import rule


@rule("A3", "C3")
@pytest.mark.parametrize(
    ("weapon", "ticks"), [("hand-weapon", 3), ("great-weapon", 4), ("whip", 2)]
)
def test_an_attack_costs_three_ticks_and_the_weapons(table, weapon, ticks):
    hunter = table.add("cazador", at=(5, 5), readied=[weapon])

    table.attack(hunter, table.add("wolf", at=(6, 5)))

    assert table.ticks_paid(hunter) == ticks


@rule("A4")
def test_defending_gives_attacks_on_it_disadvantage_until_its_next_turn(table):
    hunter, archer = table.add("cazador", at=(5, 5)), table.add("stalker", at=(11, 5), side="blue")

    table.do(Defend(hunter))
    assert table.ticks_paid(hunter) == 2
    table.end_round()
    assert table.plan(archer, hunter).check.roll == "disadvantage"

    table.move(hunter, (5, 6))
    assert table.plan(archer, hunter).check.roll == "normal"


@rule("A5")
def test_focus_outlasts_a_free_move_and_gives_one_attack_advantage(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(9, 5))
    table.do(Focus(hunter))
    assert table.ticks_paid(hunter) == 2
    table.end_round()

    table.move(hunter, (7, 5))
    table.attack(hunter, giant)

    assert table.last(Attacked).roll == "advantage"
    assert table.plan(hunter, giant).check.roll == "normal"


@rule("A5")
@pytest.mark.parametrize("action", [Defend, EndTurn])
def test_focus_is_lost_if_the_next_action_is_no_attack(table, action):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(7, 5))
    table.do(Focus(hunter))
    table.end_turn()

    table.do(action(hunter))

    assert table.plan(hunter, giant).check.roll == "normal"


@rule("A5")
def test_focus_is_lost_to_a_move_that_is_not_free(table):
    hunter, giant = table.add("cazador", at=(5, 5)), table.add("wandering-son", at=(9, 5))
    table.do(Focus(hunter))
    table.end_turn()

    table.move(hunter, (6, 5))
    table.move(hunter, (7, 5))

    assert table.plan(hunter, giant).check.roll == "normal"


@rule("A5")
def test_only_a_focused_attack_on_an_adversary_can_be_aimed(table):
    hunter, wolf = table.add("cazador", at=(5, 5)), table.add("wolf", at=(4, 5))
    giant = table.add("wandering-son", at=(7, 5))

    assert "Only a Focused Attack" in table.refusal(Attack(hunter, giant, aimed=True))
    table.do(Focus(hunter))
    table.end_turn()
    assert "on an Adversary" in table.refusal(Attack(hunter, wolf, aimed=True))


@rule("A6")
@pytest.mark.parametrize("kind", ["obscuring", "blocking"])
@pytest.mark.parametrize(("successes", "conditions"), [(1, {"hidden"}), (0, set())])
def test_hiding_is_a_stealth_check_of_three_ticks(table, kind, successes, conditions):
    table.terrain(kind, box=(6.5, 0, 8, 10))
    hunter = table.add("cazador", at=(5, 5))
    table.next_successes(successes)

    table.do(Hide(hunter))

    check = table.last(Checked).check
    assert (check.skill, check.dt, table.ticks_paid(hunter)) == (Skill.STEALTH, None, 3)
    assert table.conditions(hunter) == conditions


@rule("A6")
def test_hiding_needs_obscuring_or_blocking_terrain_within_an_inch(table):
    table.terrain("obscuring", box=(6.51, 0, 8, 10))
    table.terrain("difficult", box=(0, 0, 6, 10))

    assert "within 1”" in table.refusal(Hide(table.add("cazador", at=(5, 5))))


@rule("A6")
@pytest.mark.parametrize(("watcher", "dt"), [("deer", 3), ("wandering-son", 7), ("brigand", 4)])
def test_hiding_is_against_the_highest_attack_or_prowess_within_three_inches(table, watcher, dt):
    table.terrain("obscuring", box=(4, 4, 6, 6))
    hunter = table.add("cazador", at=(5, 5))
    table.add("wolf", at=(1, 5))
    table.add("wolf", at=(5, 9.1), ATK=9)
    table.add(watcher, at=(9, 5), side="blue")

    table.do(Hide(hunter))

    assert table.last(Checked).check.dt == dt


@rule("A9", "C3")
@pytest.mark.parametrize(("weapon", "ticks"), [("bow", 1), ("crossbow", 2), ("flintlock-rifle", 3)])
def test_a_reload_costs_one_tick_and_the_weapons(table, weapon, ticks):
    archer = table.add("stalker", at=(5, 5), readied=[weapon])
    table.attack(archer, table.add("wandering-son", at=(11, 5)))
    table.end_turn()

    table.do(Reload(archer, slot=0))

    assert (table[archer].items[0].loaded, table.ticks_paid(archer)) == (True, ticks)


@rule("A9")
def test_only_a_readied_unloaded_weapon_is_reloaded(table):
    archer = table.add("stalker", at=(5, 5))
    assert "loaded already" in table.refusal(Reload(archer, slot=0))

    table.attack(archer, table.add("wandering-son", at=(11, 5)))
    table.end_turn()
    table.do(Switch(archer, slots=(1,)))
    table.end_turn()

    assert "no Shooting weapon Readied" in table.refusal(Reload(archer, slot=0))


@rule("A10", "C3")
def test_a_switch_readies_any_set_that_two_hands_hold_for_one_tick(table):
    hunter = table.add("cazador", at=(5, 5), readied=["bow"], stowed=["hand-weapon", "shield"])

    for slots in [(0, 1), (0, 1, 2), (1, 1), (3,)]:
        assert "two hands" in table.refusal(Switch(hunter, slots))
    table.do(Switch(hunter, slots=(2, 1)))

    assert [item.readied for item in table[hunter].items] == [False, True, True]
    assert table.ticks_paid(hunter) == 1


@rule("A11")
@pytest.mark.parametrize(("face", "left"), [(5, {"bleeding"}), (4, {"bleeding", "burning"})])
def test_recovering_clears_the_chosen_condition_on_fortitude_five_and_heals_nothing(
    table, face, left
):
    hunter = table.add("cazador", at=(5, 5), has=["bleeding", "burning"], lost=3)
    table.next_roll(difficulty=1, pool=[face, 1, 1])

    table.do(Recover(hunter, Condition.BURNING))

    assert table.last(Checked).check.skill is Skill.FORTITUDE
    assert table.conditions(hunter) == left
    assert (table.wounds_lost(hunter), table.ticks_paid(hunter)) == (3, 2)


@rule("A11")
def test_a_model_recovers_only_from_a_condition_that_it_has(table):
    well, ill = table.add("cazador", at=(5, 5)), table.add("brigand", at=(9, 5), has=["bleeding"])

    assert "no Condition" in table.refusal(Recover(well, Condition.BURNING))
    assert "is not Burning" in table.refusal(Recover(ill, Condition.BURNING))


def test_an_order_of_another_scenario_is_refused(table):
    hunter = table.add("cazador", at=(5, 5))

    assert table.refusal(Harvest(hunter, table.carcass(at=(5, 6)))) == "Core has no such order."


def test_every_choice_offered_is_legal_and_costs_what_it_says(hunt):
    hunt.terrain("obscuring", box=(0, 0, 3, 3))
    hunter = hunt.add("cazador", at=(0.5, 2), readied=["whip"], stowed=["bow"], has=["poisoned"])
    hunt.add("wolf", at=(2, 2))
    hunt.carcass(at=(0.5, 3))
    before = hunt.state

    open_offers = [offer for offer in offers(before, hunt[hunter]) if offer.choices]
    for offer in open_offers:
        for order in reversed(offer.choices):
            hunt.state, hunt.game = before, None
            hunt.do(order)
        assert hunt.ticks_paid(hunter) == offer.ticks

    assert len(open_offers) == 12
