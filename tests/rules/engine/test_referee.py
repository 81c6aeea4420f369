from math import nan

import pytest

from game.model.commands import (
    AddCarcass,
    AddModel,
    ChangeRu,
    CopyModel,
    Defend,
    Move,
    MoveModel,
    RemoveCarcass,
    RemoveModel,
    SetAggressor,
    SetAmmo,
    SetCondition,
    SetWounds,
    SkipTurn,
)
from game.model.decisions import TakeTurn
from game.model.events import HerdLeft, Refereed
from game.model.terms import Condition
from game.rules.queries.standings import objective_status, total
from tests.marks import rule


@pytest.fixture
def crews(hunt):
    """Red's Cazador and Brigand and Blue's Cazador, all due, with Red to play."""
    hunt.scenario("herd-hunt")
    red, brigand = hunt.add("cazador", at=(5, 5)), hunt.add("brigand", at=(5, 9))
    blue = hunt.add("cazador", at=(30, 30), side="blue")
    hunt.start_clock()
    return red, brigand, blue


@pytest.fixture(params=["at the start of a Turn", "in the middle of one"])
def moment(request, hunt, crews):
    """The decision that is open when the referee speaks."""
    if "middle" in request.param:
        hunt.move(crews[0], (6, 5))
    return hunt.decision


@pytest.mark.parametrize("whose", [0, 2])
def test_each_change_is_an_event_and_play_goes_on_where_it_was(hunt, crews, moment, whose):
    model, turn = crews[whose], hunt.state.turn
    rulings = [
        MoveModel(model, (15, 15)),
        SetWounds(model, 4),
        SetWounds(model, 9),
        SetCondition(model, Condition.POISONED, on=True),
        SetCondition(model, Condition.BURNING, on=True),
        SetCondition(model, Condition.POISONED, on=False),
    ]

    for ruling in rulings:
        hunt.do(ruling)

    assert (hunt[model].at, hunt[model].wounds_left) == ((15, 15), 9)
    assert hunt.conditions(model) == {"burning"}
    assert ([each.ruling for each in hunt.events(Refereed)], hunt.state.rulings) == (rulings, 6)
    assert (hunt.decision, hunt.state.turn, hunt.ticks_paid(model)) == (moment, turn, 0)


@rule("A16")
def test_a_skipped_turn_costs_a_pass(hunt, crews, moment):
    red = crews[0]

    hunt.do(SkipTurn(red))

    assert (hunt.ticks_paid(red), hunt.state.turn) == (1, None)
    assert red not in hunt.decision.models


@rule("A16")
def test_skipping_the_rest_of_a_turn_that_has_had_its_action_costs_no_more(hunt, crews):
    red, _, blue = crews
    hunt.do(Defend(red))

    hunt.do(SkipTurn(red))

    assert (hunt.ticks_paid(red), hunt.decision) == (2, TakeTurn("blue", (blue,)))


def test_skipping_another_models_turn_leaves_this_one_open(hunt, crews, moment):
    hunt.do(SkipTurn(crews[2]))

    assert (hunt.ticks_paid(crews[2]), hunt.decision) == (1, moment)


@rule("H15", "H19")
def test_killing_the_model_whose_turn_it_is_leaves_its_load_and_its_body(hunt, crews, moment):
    red = crews[0]
    hunt.change(red, load=1)

    hunt.do(SetWounds(red, 0))

    assert sorted(each.kind for each in hunt.state.tokens) == ["body", "carcass"]
    assert (hunt.state.turn, red in hunt.decision.models) == (None, False)


@rule("H21")
def test_a_ruling_ends_the_game_once_no_turn_is_under_way(hunt, crews, moment):
    hunt.do(SetWounds(crews[2], 0))
    hunt.end_turn()

    assert (hunt.state.outcome, hunt.decision) == ("slain", None)
    assert (hunt.state.crews["red"].scavenged, hunt.state.crews["red"].fights) == (0, ())


@rule("H21")
def test_killing_the_last_character_in_its_own_turn_ends_the_game(hunt, crews, moment):
    hunt.do(SetWounds(crews[1], 0))
    hunt.do(SetWounds(crews[0], 0))

    assert (hunt.state.outcome, hunt.state.turn) == ("slain", None)


@rule("N6", "N9")
def test_a_condition_binds_at_once_but_terror_puts_nobody_to_flight(hunt, crews, moment):
    red = crews[0]
    stood = hunt[red].at

    hunt.do(SetCondition(red, Condition.TERRIFIED, on=True))
    assert hunt[red].at == stood
    assert "no nearer" in hunt.refusal(Move(red, hunt.path(red, (7, 6))))

    hunt.do(SetCondition(red, Condition.KNOCKED_DOWN, on=True))
    assert "Knocked Down" in hunt.refusal(Defend(red))


@rule("H14")
def test_an_animal_moved_to_the_edge_takes_its_herd_away(hunt, crews):
    hunt.do(MoveModel(hunt.add("deer", at=(15, 15)), (0.5, 15)))

    assert len(hunt.events(HerdLeft)) == 1


@rule("F5")
@pytest.mark.parametrize("foe", ["wandering-son", "construct"])
def test_an_adversarys_wounds_stay_on_its_hit_locations(hunt, crews, foe):
    foe = hunt.add(foe, at=(18, 30), due=4)

    for left in (3, 15):
        hunt.do(SetWounds(foe, left))
        assert (hunt[foe].wounds_left, sum(hunt[foe].damage)) == (left, hunt[foe].lost)


@rule("W7")
def test_against_the_guardian_a_ruling_does_not_wait_for_the_tick_to_end(table):
    table.scenario("guardian")
    brigand, hydra = table.add("brigand", at=(5, 5)), table.add("hydra", at=(20, 20), due=4)
    table.start_clock()

    table.do(SetWounds(hydra, 0))
    table.do(SetCondition(brigand, Condition.BLEEDING, on=True))

    assert (table[hydra].alive, table.conditions(brigand)) == (False, {"bleeding"})


def test_a_ruling_that_play_could_not_go_on_from_is_refused_with_its_reason(hunt, crews, moment):
    red = crews[0]
    deer = hunt.add("deer", at=(15, 15))
    hunt.wall((20, 20, 22, 22))
    refused = {
        MoveModel(red, (21, 21)): "Wall is Impassable",
        MoveModel(red, (5.5, 9)): "cannot stand on Brigand",
        MoveModel(red, (0.4, 5)): "stay on the table",
        MoveModel(red, (nan, 5)): "off the table",
        MoveModel("nobody", (9, 9)): "not on the table",
        SetWounds(red, 13): "from 0 to 12",
        SetWounds(red, -1): "from 0 to 12",
        SetWounds(red, 12): "another number",
        SetCondition(red, Condition.STUNNED, on=False): "is not Stunned",
        SkipTurn(deer): "take no Turns",
        SetAmmo(red, 9, 1): "no such thing",
        SetAmmo(red, -1, 1): "no such thing",
        RemoveModel(red): "keeps the Cazador",
        CopyModel(red, (9, 9)): "keeps the Cazador",
        CopyModel(deer, (5, 9)): "cannot stand on Brigand",
        RemoveModel(hunt.add("wandering-son", at=(30, 8), due=9)): "Set its Wounds instead",
        AddModel("hydra", (9, 9)): "no such animal or Minion",
        AddModel("deer", (nan, 9)): "off the table",
        AddModel("deer", (hunt[deer].radius, 20)): "touch an edge",
        AddCarcass((21, 21)): "Wall is Impassable",
        AddCarcass((-3, 5)): "stay on the table",
        RemoveCarcass(7): "no such carcass",
        ChangeRu("red", 0): "how many RU",
        ChangeRu("red", 1001): "1000 RU at most",
        ChangeRu("green", 5): "no such crew",
        SetAggressor("red", "red"): "with a rival",
        SetAggressor("red", None): "not an Aggressor",
    }

    for ruling, reason in refused.items():
        assert reason in hunt.refusal(ruling)


@rule("J1")
def test_ru_are_added_to_the_score_and_taken_from_it(hunt, crews, moment):
    before = total(hunt.state, "red"), total(hunt.state, "blue")

    hunt.do(ChangeRu("red", 30))
    hunt.do(ChangeRu("red", -42))

    assert (total(hunt.state, "red"), total(hunt.state, "blue")) == (before[0] - 12, before[1])


@rule("J1", "H20")
def test_aggressor_is_set_and_cleared(hunt, crews, moment):
    hunt.do(SetAggressor("red", "blue"))
    assert hunt.state.crews["red"].fights == ("blue",)
    assert "already" in hunt.refusal(SetAggressor("red", "blue"))

    hunt.do(SetAggressor("red", None))
    assert hunt.state.crews["red"].fights == ()


@rule("J1")
def test_an_added_animal_joins_a_herd_within_two_inches_or_starts_its_own(hunt, crews):
    deer = hunt.add("deer", at=(15, 15))

    hunt.do(AddModel("deer", (17, 15)))
    hunt.do(CopyModel(deer, (25, 15)))

    herd = hunt[deer].herd
    assert (hunt["added-1"].herd, hunt["added-2"].herd) == (herd, herd + 1)


@rule("J1")
def test_an_added_companion_is_unhurt_and_due_at_once(hunt, crews):
    hunt.change(crews[1], lost=2)

    hunt.do(CopyModel(crews[1], (9, 9)))

    assert (hunt["added-1"].lost, hunt["added-1"].side) == (0, "red")
    assert "added-1" in hunt.decision.models


@rule("J1")
def test_a_model_removed_in_its_turn_leaves_its_load_and_no_body(hunt, crews):
    brigand = crews[1]
    hunt.change(brigand, load=1)
    hunt.move(brigand, (6, 9))

    hunt.do(RemoveModel(brigand))

    assert [each.kind for each in hunt.state.tokens] == ["carcass"]
    assert (hunt[brigand].alive, hunt[brigand].on_table, hunt.state.turn) == (True, False, None)


@rule("J1", "B5")
def test_an_objective_keeps_its_pack_and_does_not_count_a_removed_foe(table):
    table.scenario("adversary", objective="exterminate")
    brigand, wolf = table.add("brigand", at=(5, 5)), table.add("wolf", at=(20, 20), due=4)
    table.add("wandering-son", at=(30, 30), due=4)
    table.start_clock()

    table.do(RemoveModel(wolf))

    status = objective_status(table.state)
    assert (status.done, status.needed) == (0, 1)
    assert "Pack that set out" in table.refusal(RemoveModel(brigand))
    assert "Pack that set out" in table.refusal(CopyModel(brigand, (9, 9)))
    assert "no such animal" in table.refusal(AddModel("deer", (9, 9)))
    assert "no carcasses" in table.refusal(AddCarcass((9, 9)))
    assert "not played for RU" in table.refusal(ChangeRu("red", 5))
