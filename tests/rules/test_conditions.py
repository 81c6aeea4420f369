import pytest

from game.model.commands import Attack, CoverGround, Defend, EndTurn, Hide, Move, Recover
from game.model.events import Attacked, Checked, ConditionGained, Moved, TurnEnded
from game.model.terms import Condition, Skill
from game.rules.movement.forced import PushModel
from game.rules.queries.odds import skill_check
from game.rules.queries.stats import speed
from tests.marks import rule
from tests.tabletop import near


def hampered(table, model):
    """The Skills that it rolls with Disadvantage."""
    checks = (skill_check(table.state, table[model], skill) for skill in Skill)
    return {check.skill for check in checks if check.roll == "disadvantage"}


@rule("N2")
def test_a_condition_gained_twice_does_not_stack(table):
    hunter = table.add("cazador", at=(5, 5))

    table.afflict(hunter, "burning")
    table.afflict(hunter, "burning")
    table.end_round()

    assert (len(table.events(ConditionGained)), table.wounds_lost(hunter)) == (1, 4)


@rule("N5", "R4")
def test_every_condition_but_hidden_outlasts_the_round(table):
    hunter = table.add("cazador", at=(5, 5), has=list(Condition))

    table.end_round()

    assert table.conditions(hunter) == set(Condition) - {"hidden"}


@rule("N1")
def test_bleeding_costs_a_wound_after_each_move_and_cover_ground(table):
    hunter = table.add("cazador", at=(5, 5), has=["bleeding"])

    table.move(hunter, (6, 5), (6, 6))
    table.next_successes(1)
    table.do(CoverGround(hunter))
    table.move(hunter, (9, 6))

    assert table.wounds_lost(hunter) == 2


@rule("N1")
def test_bleeding_costs_nothing_for_going_nowhere_or_for_a_forced_move(table):
    hunter, wolf = table.add("cazador", at=(15, 5), has=["bleeding"]), table.add("wolf", at=(9, 5))

    table.move(hunter)
    table.next_successes(0)
    table.do(CoverGround(hunter))
    table.run_tasks(PushModel(hunter, source=(9, 5), inches=2))
    table.afflict(hunter, "terrified", by=wolf)

    assert (table[hunter].at, table.wounds_lost(hunter)) == (near((21, 5)), 0)


@rule("N1", "T3")
def test_a_move_that_is_cut_short_bleeds_once(table):
    table.terrain("dangerous", box=(6, 0, 9, 10))
    hunter = table.add("cazador", at=(5, 5), has=["bleeding"])
    table.next_successes(0)

    table.move(hunter, (7, 5))

    assert table.wounds_lost(hunter) == 1


@rule("N1", "C2")
def test_a_model_that_bleeds_to_death_in_its_own_turn_does_nothing_more(table):
    hunter = table.add("cazador", at=(5, 5), has=["bleeding"], lost=11)
    friend = table.add("brigand", at=(5, 9))
    table.start_clock()

    table.move(hunter, (8, 5))

    assert not table[hunter].alive
    assert table.events(TurnEnded) == [TurnEnded(hunter)]
    assert table.decision.models == (friend,)


@rule("N1", "F1")
def test_a_foe_that_bleeds_to_death_on_its_way_never_strikes(table):
    wolf = table.add("wolf", at=(5, 5), has=["bleeding"], lost=3)
    table.add("cazador", at=(9, 5))
    table.next_successes(0)

    table.foe_turn(wolf)

    assert not table[wolf].alive
    assert (table.events(Attacked), table.state.turn) == ([], None)


@rule("N2", "N7")
@pytest.mark.parametrize(
    ("has", "wounds"), [(["burning"], 4), (["poisoned"], 1), (["burning", "poisoned"], 5)]
)
def test_burning_and_poison_bite_at_the_end_of_every_round(table, has, wounds):
    hunter = table.add("cazador", at=(5, 5), has=has)

    table.end_round()
    table.end_round()

    assert table.wounds_lost(hunter) == 2 * wounds


@rule("N3", "N6", "K2")
@pytest.mark.parametrize("condition", ["defenceless", "knocked-down"])
def test_attacks_on_the_defenceless_face_the_difficulty_die_alone(table, condition):
    hunter = table.add("cazador", at=(5, 5))
    giant = table.add("wandering-son", at=(7, 5), has=[condition])
    table.next_roll(difficulty=3, pool=[2, 3, 4])

    table.attack(hunter, giant)

    assert (table.last(Attacked).dt, table.wounds_lost(giant)) == (None, 2)


@rule("N4")
@pytest.mark.parametrize(("full", "left"), [(4, 2), (1, 0)])
def test_freezing_takes_two_from_speed_and_hampers_stealth_and_athletics(table, full, left):
    hunter = table.add("cazador", at=(5, 5), has=["freezing"], SPD=full)

    assert speed(table.state, table[hunter]) == left
    assert hampered(table, hunter) == {"stealth", "athletics"}


@rule("N4")
def test_the_wandering_son_is_immune_to_freezing(table):
    giant = table.add("wandering-son", at=(5, 5))

    table.afflict(giant, "freezing")

    assert table.conditions(giant) == set()


@rule("N5")
def test_a_foe_cannot_pick_a_hidden_model(table):
    wolf = table.add("wolf", at=(5, 5))
    table.add("cazador", at=(6, 5), has=["hidden"])

    table.foe_turn(wolf)

    assert not table.events(Attacked, Moved)


@rule("N5")
def test_an_attack_on_all_hostiles_still_reaches_a_hidden_model(table):
    giant = table.add("wandering-son", at=(10, 10))
    seen, hidden = table.add("brigand", at=(12, 10)), table.add("cazador", (8, 10), has=["hidden"])

    table.foe_turn(giant, "A♠")

    assert [attack.target for attack in table.events(Attacked)] == [seen, hidden]


@rule("N5")
def test_hidden_outlasts_moves_and_the_attack_that_ends_it_has_advantage(table):
    hunter = table.add("cazador", at=(5, 5), has=["hidden"])
    giant = table.add("wandering-son", at=(15, 5))

    table.move(hunter, (9, 5))
    table.move(hunter, (13, 5))
    table.attack(hunter, giant)

    assert (table.last(Attacked).roll, table.conditions(hunter)) == ("advantage", set())


@rule("N5")
@pytest.mark.parametrize("action", [Defend, EndTurn])
def test_any_action_but_a_move_ends_hidden(table, action):
    hunter = table.add("cazador", at=(5, 5), has=["hidden"])

    table.do(action(hunter))

    assert table.conditions(hunter) == set()


@rule("N6")
def test_a_knocked_down_model_can_only_recover(table):
    hunter = table.add("cazador", at=(5, 5), has=["knocked-down"])
    wolf = table.add("wolf", at=(6, 5))

    for order in (Move(hunter, ((5, 5), (4, 5))), Attack(hunter, wolf), Defend(hunter)):
        assert "is Knocked Down, and cannot" in table.refusal(order)
    table.next_successes(1)
    table.do(Recover(hunter, Condition.KNOCKED_DOWN))

    assert table.plan(wolf, hunter).check.dt == 4


@rule("N7")
def test_poison_hampers_fortitude_even_to_recover_from_it(table):
    hunter = table.add("cazador", at=(5, 5), has=["poisoned"])
    assert hampered(table, hunter) == {"fortitude"}
    table.next_roll(difficulty=(2, 8), pool=[7, 7, 7])

    table.do(Recover(hunter, Condition.POISONED))

    assert table.last(Checked).throw.successes == 0


@rule("N8")
def test_a_stunned_model_can_only_move_or_recover(table):
    hunter, wolf = table.add("cazador", at=(5, 5), has=["stunned"]), table.add("wolf", at=(4, 5))

    for order in (Attack(hunter, wolf), CoverGround(hunter), Defend(hunter), Hide(hunter)):
        assert "is Stunned, and cannot" in table.refusal(order)
    table.move(hunter, (9, 5))
    table.move(hunter, (13, 5))
    table.next_successes(1)
    table.do(Recover(hunter, Condition.STUNNED))

    assert (table[hunter].at, table.conditions(hunter)) == ((13, 5), set())


@rule("N6", "N8")
@pytest.mark.parametrize("condition", ["knocked-down", "stunned"])
def test_ending_a_helpless_turn_with_no_action_costs_one_tick(table, condition):
    hunter = table.add("cazador", at=(5, 5), has=[condition])

    table.do(EndTurn(hunter))

    assert table.ticks_paid(hunter) == 1


@rule("N9")
def test_a_terrified_model_flees_its_full_speed_at_once_and_at_no_cost(table):
    hunter, wolf = table.add("cazador", at=(10, 5)), table.add("wolf", at=(8, 5))

    table.afflict(hunter, "terrified", by=wolf)

    assert (table[hunter].at, table.ticks_paid(hunter)) == (near((14, 5)), 0)


@rule("N9")
def test_a_cornered_model_flees_as_far_as_it_can(table):
    for box in ((6, 3, 14, 4.5), (6, 5.5, 14, 7), (12, 3, 14, 7)):
        table.wall(box)
    hunter, wolf = table.add("cazador", at=(10, 5)), table.add("wolf", at=(8, 5))

    table.afflict(hunter, "terrified", by=wolf)

    assert table[hunter].at == near((11.5, 5))


@rule("N9")
def test_a_knocked_down_model_does_not_flee(table):
    hunter = table.add("cazador", at=(10, 5), has=["knocked-down"])

    table.afflict(hunter, "terrified", by=table.add("wolf", at=(8, 5)))

    assert table[hunter].at == (10, 5)


@rule("N9")
def test_no_later_path_comes_nearer_the_source_than_where_it_began(table):
    hunter, wolf = table.add("cazador", at=(10, 5)), table.add("wolf", at=(8, 5))
    table.afflict(hunter, "terrified", by=wolf)

    feint = Move(hunter, table.path(hunter, (13.5, 5), (16, 5)))
    assert table.refusal(feint) == "Cazador is Terrified of Wolf, and may go no nearer."
    table.move(hunter, (14, 8))

    assert table[hunter].at == (14, 8)


@rule("N9")
def test_terror_clears_when_its_source_dies(table):
    hunter, source = table.add("cazador", at=(10, 5)), table.add("wolf", at=(8, 5))
    table.afflict(hunter, "terrified", by=source)

    table.wound(table.add("wolf", at=(8, 9)), 4)
    assert table.conditions(hunter) == {"terrified"}
    table.wound(source, 4)
    assert table.conditions(hunter) == set()
