"""Nobody is put on ground that is cut off (T7)."""

from math import dist

import pytest

from game.content.catalogue import shipped
from game.geometry import Circle, Edge
from game.model.commands import (
    ArrangeCrew,
    ChooseEdge,
    Deploy,
    MarkCamp,
    MoveModel,
    Ready,
    StampHerd,
)
from game.model.events import EdgeChosen, ExitsOpened, FoeEntered
from game.model.table_state import Area
from game.rules.movement.forced import PlaceBeside
from game.rules.movement.hazards import LayAreas
from game.rules.movement.travel import PlaceModel
from game.rules.scenarios.wild_hunt import SpawnWildFoe
from tests.marks import rule
from tests.tabletop import EAST, near


def room(table, left, top, right, bottom):
    """Walls 0.5" thick round the outside of a box."""
    table.wall((left - 0.5, top - 0.5, right + 0.5, top))
    table.wall((left - 0.5, bottom, right + 0.5, bottom + 0.5))
    table.wall((left - 0.5, top, left, bottom))
    table.wall((right, top, right + 0.5, bottom))


@rule("T7")
def test_a_model_thrown_into_a_closed_room_lands_outside_its_nearest_wall(table):
    room(table, 10, 10, 20, 20)
    thrown = table.add("stalker", (8, 15))

    table.run_tasks(PlaceModel(thrown, (12, 14)))

    assert table[thrown].at == near((9, 14))


@rule("T7")
def test_a_model_that_stands_in_a_closed_room_may_be_placed_in_it(table):
    room(table, 10, 10, 20, 20)
    thrown = table.add("stalker", (15, 15))

    table.run_tasks(PlaceModel(thrown, (12, 14)))

    assert table[thrown].at == near((12, 14))


@rule("T7")
def test_a_wide_base_is_not_placed_beyond_a_door_that_is_too_narrow_for_it(table):
    table.wall((26, 0, 27, 17))
    table.wall((26, 19, 27, 36))
    wide, slim = table.add("hydra", (20, 5)), table.add("stalker", (20, 30))

    table.run_tasks(PlaceModel(wide, (30, 5)), PlaceModel(slim, (30, 30)))

    assert (table[wide].at, table[slim].at) == (near((24.5, 5)), near((30, 30)))


@rule("T7")
def test_a_model_placed_in_contact_keeps_to_its_own_side_of_a_wall(table):
    room(table, 10, 10, 20, 20)
    diver = table.add("stalker", (30, 15))

    table.run_tasks(PlaceBeside(diver, Circle((11, 15), 1.5)))

    assert table[diver].at[0] <= 9.001


@rule("T7")
def test_the_referee_may_put_a_model_in_a_closed_room(table):
    room(table, 10, 10, 20, 20)
    model = table.add("stalker", (5, 5))
    table.start_clock()

    table.do(MoveModel(model, (15, 15)))

    assert table[model].at == (15, 15)


@rule("T7", "T8")
@pytest.mark.parametrize(("twin", "taken"), [((15, 15), False), ((25, 5), True)])
def test_a_portal_does_not_lead_into_a_closed_room(table, twin, taken):
    room(table, 10, 10, 20, 20)
    model = table.add("stalker", (5, 5))

    table.run_tasks(LayAreas((Area("Portal", Circle((5, 5), 1), leads_to=twin),), model))

    assert (dist(table[model].at, twin) < 3) is taken


@rule("H6")
def test_a_player_may_not_put_a_herd_in_a_closed_room(table):
    table.scenario("herd-hunt")
    room(table, 10, 10, 20, 20)
    table.start()

    assert "cut off" in table.refusal(StampHerd((15, 15)))


@rule("H7", "H8")
def test_nobody_deploys_or_camps_in_a_closed_room_of_the_zone(hunt):
    hunt.scenario("wild-hunt", herds=())
    room(hunt, 2, 14, 8, 22)
    hunt.start()
    hunt.next_dice(6, 4, 4)
    hunt.do(ChooseEdge(Edge.WEST))

    assert "cut off" in hunt.refusal(Deploy("crew-1-1", (5, 18)))
    assert "cut off" in hunt.refusal(MarkCamp((2.1, 18)))
    hunt.do(ArrangeCrew())
    spots = [hunt.state.crews["crew-1"].camp, *(m.at for m in hunt.state.members("crew-1"))]
    assert not any(2 < x < 8 and 14 < y < 22 for x, y in spots)
    hunt.do(MarkCamp((0, 0)))


@rule("H7", "H23")
def test_where_every_edge_is_walled_off_crews_and_foes_start_inside_the_walls(hunt):
    hunt.scenario("wild-hunt", herds=(), adversary_round=1)
    room(hunt, 4, 4, 32, 32)
    hunt.start()
    hunt.next_dice(6, 1, 1)

    for command in (ChooseEdge(Edge.NORTH), ArrangeCrew(), Ready()):
        hunt.do(command)

    foes = [event.foe for event in hunt.events(FoeEntered)]
    assert hunt.last(EdgeChosen).zone.depth == 6, "4 to the wall, and room for the mule's 1.5"
    assert [foe.role for foe in foes] == ["minion", "minion", "adversary"]
    assert all(4 < inches < 32 for m in (*foes, *hunt.state.standing) for inches in m.at)


@rule("H23")
@pytest.mark.parametrize("foe", ["wolf", "wandering-son"])
def test_a_foe_does_not_enter_in_a_closed_corner_however_far_that_is(hunt, foe):
    room(hunt, 28, 28, 36, 36)
    hunt.add("stalker", (1, 1))

    hunt.run_tasks(SpawnWildFoe(shipped().profiles[foe]))

    assert min(hunt.last(FoeEntered).foe.at) < 27.5


@rule("S2")
def test_the_lair_and_the_pack_are_on_the_main_ground(table):
    table.scenario("adversary")
    room(table, 12, 12, 24, 24)
    table.wall((0, 5, 36, 6))
    table.exit((10, 0), (20, 0))
    table.next_scatter(3, EAST)

    table.start()
    table.do(ArrangeCrew())

    foe = table.events(FoeEntered)[0].foe
    assert foe.at == near((24.5 + foe.radius, 18))
    assert table.last(ExitsOpened).zone.depth in (6, 7)
    assert all(model.at[1] > 6 for model in table.state.standing)


@rule("T7")
def test_a_scenarios_own_places_move_out_of_a_closed_room(table):
    table.scenario("first-hunt")
    room(table, 0, 0, 31, 13)

    table.start()

    spots = [table.state.crews["crew-1"].camp, *(model.at for model in table.state.standing)]
    assert len(spots) > 3
    assert all(x > 31.5 or y > 13.5 for x, y in spots)
