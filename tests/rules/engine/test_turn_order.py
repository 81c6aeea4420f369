import msgspec
import pytest

from game.model.commands import ChooseFirst, Defend, EndTurn, Focus, Move, Ready
from game.model.decisions import PickFirst, TakeTurn
from game.model.events import (
    ActionTaken,
    Attacked,
    Checked,
    ConditionCleared,
    GameEnded,
    HerdRolled,
    TurnBegan,
    Wounded,
)
from game.model.terms import Skill
from tests.marks import rule
from tests.tabletop import Tabletop


def turns(table):
    return [event.model for event in table.events(TurnBegan)]


@rule("R1")
@pytest.mark.parametrize(("tick", "next_due"), [(1, (1, 4)), (9, (2, 2))])
def test_an_actions_ticks_set_when_the_model_is_next_due_across_rounds(table, tick, next_due):
    table.set_clock(round=1, tick=tick)
    hunter = table.add("cazador", at=(5, 5))
    rival = table.add("brigand", at=(6, 5), side="blue", due=99)
    table.start_clock()

    table.attack(hunter, rival)
    table.end_turn()

    assert table.state.when(table.state.clock.now) == next_due
    assert table.decision == TakeTurn("red", (hunter,))
    assert [type(e) for e in table.events(ActionTaken, Attacked)] == [ActionTaken, Attacked]


@rule("R1", "H3")
def test_an_action_happens_at_once_even_on_the_games_last_tick(hunt):
    hunt.set_clock(round=6, tick=5)
    hunter, deer = hunt.add("cazador", at=(5, 5)), hunt.add("deer", at=(6, 5))
    hunt.start_clock()
    hunt.next_successes(3)

    hunt.attack(hunter, deer)
    hunt.end_turn()

    assert not hunt[deer].alive
    assert hunt.state.outcome == "nightfall"
    assert hunt.refusal(EndTurn(hunter)) == "The game is over."


@rule("R2")
def test_the_free_move_comes_before_the_action_or_after_it(table):
    first, second = table.add("cazador", at=(5, 5)), table.add("brigand", at=(5, 9))

    table.move(first, (9, 5))
    table.do(Defend(first))
    table.do(Defend(second))
    table.move(second, (9, 9))

    assert (table.ticks_paid(first), table.ticks_paid(second)) == (2, 2)
    assert table.state.turn is None


@rule("R2", "A1")
def test_a_second_move_is_the_action_and_costs_two_ticks(table):
    hunter = table.add("cazador", at=(5, 5))

    table.move(hunter, (9, 5))
    assert table.ticks_paid(hunter) == 0
    table.move(hunter, (13, 5))

    assert table.ticks_paid(hunter) == 2
    assert table.state.turn is None


@rule("R2")
def test_a_turn_has_one_action(table):
    hunter = table.add("cazador", at=(5, 5))
    table.do(Defend(hunter))

    assert table.refusal(Focus(hunter)) == "Cazador has taken this Turn’s Action."


@rule("R2", "A16")
def test_taking_no_action_is_a_pass_of_one_tick(table):
    hunter = table.add("cazador", at=(5, 5))

    table.move(hunter, (9, 5))
    table.end_turn()

    assert (table.last(ActionTaken).action, table.ticks_paid(hunter)) == ("pass", 1)


@rule("R3")
@pytest.mark.parametrize("crews_first", [True, False])
def test_a_cazador_who_passes_leadership_against_the_highest_due_terror_picks(table, crews_first):
    hunter = table.add("cazador", at=(5, 5), skills={"leadership": 1})
    wolves = [table.add("wolf", at=(30, 30)), table.add("wolf", at=(32, 30), TER=4)]
    table.add("wandering-son", at=(30, 33), due=9)
    table.next_roll(difficulty=1, pool=[4, 1, 1, 1])

    table.start_clock()
    assert table.decision == PickFirst("red")
    table.do(ChooseFirst(crews_first))

    check = table.last(Checked).check
    assert (check.skill, check.dt) == (Skill.LEADERSHIP, 4)
    assert sorted(turns(table)) == ([] if crews_first else wolves)
    assert table.decision == TakeTurn("red", (hunter,))


@rule("R3")
def test_foes_go_first_when_the_leadership_check_fails(table):
    table.add("cazador", at=(5, 5))
    wolf = table.add("wolf", at=(30, 30))
    table.next_successes(0)

    table.start_clock()

    assert turns(table) == [wolf]


@rule("R3")
def test_foes_go_first_with_no_check_when_no_cazador_is_due(table):
    table.add("cazador", at=(5, 5), due=2)
    table.add("brigand", at=(7, 5))
    wolf = table.add("wolf", at=(30, 30))

    table.start_clock()

    assert (turns(table), table.events(Checked)) == ([wolf], [])


@rule("R3")
def test_the_due_cazador_with_the_highest_resolve_leads(table):
    table.add("cazador", at=(5, 5))
    table.add("cazador", at=(5, 20), side="blue", RES=4)
    table.add("cazador", at=(5, 30), RES=7, due=2)
    table.add("wolf", at=(30, 30))
    table.next_successes(1)

    table.start_clock()

    assert table.decision == PickFirst("blue")


@rule("R3")
def test_a_player_orders_their_own_due_models_one_turn_at_a_time(table):
    hunter, brigand = table.add("cazador", at=(5, 5)), table.add("brigand", at=(7, 5))
    late = table.add("strider", at=(9, 5), due=2)
    table.start_clock()

    assert table.decision == TakeTurn("red", (hunter, brigand))
    assert table.refusal(Defend(late)) == "It is not Strider’s Turn."
    table.do(Defend(brigand))
    assert table.refusal(Defend(hunter)) == "It is not Cazador’s Turn."


@rule("R3")
def test_the_adversary_acts_before_minions_who_go_in_random_order():
    orders = set()
    for seed in range(12):
        table = Tabletop(seed)
        table.add("brigand", at=(2, 2))
        a, b = table.add("wolf", at=(30, 30)), table.add("wolf", at=(32, 30))
        giant = table.add("wandering-son", at=(30, 33))
        table.start_clock()
        orders.add(tuple(turns(table)))

    assert orders == {(giant, a, b), (giant, b, a)}


@rule("R4")
def test_a_round_ends_with_conditions_then_herds_then_expiry_then_the_test_for_the_end(hunt):
    hunt.set_clock(round=6, tick=1)
    hunt.add("cazador", at=(5, 5), has=["hidden", "poisoned"])
    hunt.add("deer", at=(18, 18))
    hunt.next_run(1)

    hunt.end_round()

    kinds = [Wounded, HerdRolled, ConditionCleared, GameEnded]
    assert [type(event) for event in hunt.events(*kinds)] == kinds


@rule("H9")
def test_crews_alternate_in_initiative_order_and_the_lead_passes_on_each_round(hunt):
    for y, side in ((5, "red"), (15, "blue"), (25, "green")):
        for x in (5, 7) if side != "blue" else (5,):
            hunt.add("brigand", at=(x, y), side=side)
    hunt.start_clock()

    sides = []
    while hunt.state.clock.now <= 6:
        sides.append(hunt.decision.crew)
        hunt.do(EndTurn(hunt.decision.models[0]))

    assert sides[:5] == sides[5:10] == ["red", "blue", "green", "red", "green"]
    assert sides[-5:] == ["blue", "green", "red", "green", "red"]


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        (Ready(), "Give an order to a Model that is due."),
        (Defend("nobody"), "Give an order to a Model that is due."),
        (Move("cazador-1", ((5, 5), (15, 5))), "That path costs 10.000”, and Cazador has 4”."),
    ],
)
def test_an_illegal_command_changes_nothing_and_says_why(table, command, reason):
    table.add("cazador", at=(5, 5))
    table.start_clock()
    before = msgspec.json.encode(table.game)

    assert table.refusal(command) == reason
    assert msgspec.json.encode(table.game) == before
