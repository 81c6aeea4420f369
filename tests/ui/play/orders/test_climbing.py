"""Climbing by clicks on the table (E3)."""

from game.model.events import ActionTaken
from tests.marks import rule
from tests.ui.play.adversary_table import adversary_table
from tests.ui.play_driver import PlayDriver


def beside_a_barn(height, at, profile="cazador"):
    table = adversary_table()
    table.solid((6, 2, 12, 8), height)
    model = table.add(profile, at=at, SPD=4)
    table.add("cazador", at=(2, 20), due=50)
    return PlayDriver.at(table), model


def elevation(player, model):
    return player.table.elevation(player.table.models[model])


@rule("E3")
def test_the_reach_and_the_ghost_base_name_a_climb_that_the_move_pays_for():
    player, hunter = beside_a_barn(3, (5.5, 5))
    player.hover((3, 5))
    assert "climb 3”" in player.table_labels()
    player.hover((6.3, 5))
    assert any(each.endswith("of 4, climb 3”") for each in player.table_labels())
    player.tap((6.3, 5))
    player.settle()
    assert (elevation(player, hunter), player.table.turn.acted) == (3, False)


@rule("E3")
def test_a_click_on_too_tall_a_roof_climbs_as_the_action_and_then_moves_on():
    player, hunter = beside_a_barn(5, (5.5, 5))
    player.hover((9, 5))
    assert "Climb 5” as the Action: 5 Ticks" in player.table_labels()
    player.tap((9, 5))
    player.settle()
    assert round(player.table.models[hunter].at[0]) == 9
    assert [each.ticks for each in player.match.events if isinstance(each, ActionTaken)] == [5]


@rule("E3")
def test_a_click_from_further_off_walks_to_the_edge_first():
    player, hunter = beside_a_barn(5, (3, 4))
    player.hover((9, 6))
    assert "Standing order: climb 5” as an Action" in player.table_labels()
    player.tap((9, 6))
    player.settle()
    assert elevation(player, hunter) == 5


@rule("E3")
def test_a_click_on_a_roof_says_that_a_hound_cannot_climb():
    player, _ = beside_a_barn(3, (3, 4), "hound")
    player.tap((9, 6))
    assert player.sees("Hound cannot climb.")
