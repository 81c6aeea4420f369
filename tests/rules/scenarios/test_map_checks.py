import pytest
from msgspec.structs import replace

from game.content.maps import shipped_maps
from game.geometry import Circle, Kind, Piece, Terrain
from game.host.setups import Choices, resolve
from game.rules import map_problem
from game.rules.scenarios.map_checks import map_warnings
from tests.geometry.tables import WALL, block
from tests.marks import rule

SCRUB = (Kind.OBSCURING,)


def warnings(terrain, scenario="wild-hunt"):
    setup = replace(resolve(Choices(scenario=scenario)), terrain=terrain)
    assert map_problem(setup.scenario, terrain, [setup.crews[0].pack]) is None
    return dict(map_warnings(setup))


@pytest.mark.parametrize("scenario", ["wild-hunt", "herd-hunt", "adversary", "guardian"])
def test_a_scenarios_own_map_has_no_warning(scenario):
    assert map_warnings(resolve(Choices(scenario=scenario, crews=1))) == []


@pytest.mark.parametrize("map", shipped_maps())
def test_no_shipped_map_is_too_narrow_for_the_hydra(map):
    assert map_warnings(resolve(Choices(scenario="guardian", map=map))) == []


@rule("H2")
def test_one_warning_names_the_size_and_every_bare_quarter():
    [text] = warnings(Terrain(44, 30, (block(SCRUB, 4, 4, 6, 6),))).values()

    assert "44” by 30”, not 36” square or larger" in text
    assert "its north-east, south-west and south-east quarters have no terrain" in text


@rule("H2")
def test_an_impassable_piece_serves_no_quarter_and_another_piece_may_serve_several():
    pieces = block(SCRUB, 10, 10, 26, 18), block(SCRUB, 4, 30, 6, 32), block(WALL, 30, 30, 32, 32)
    [text] = warnings(Terrain(36, 36, pieces)).values()

    assert text.endswith("(H2): its south-east quarter has no terrain that can be entered.")
    assert warnings(Terrain(36, 36, (*pieces, Piece("Scrub", SCRUB, Circle((18, 18), 1))))) == {}


@rule("H5", "H6")
def test_herds_that_do_not_fit_are_warned_of():
    """Six herds, each 4" from the next, cannot stand on 12" square."""
    assert "of the 6 herds" in warnings(Terrain(12, 12))["Not every herd fits"]
    assert "No herd fits" in warnings(Terrain(60, 2))


@rule("T7")
def test_a_foe_that_cannot_pass_the_doors_is_warned_of_with_the_share_that_it_can_reach():
    halves = Terrain(41, 20, (block(WALL, 20, 0, 21, 9), block(WALL, 20, 11, 21, 20)))

    assert warnings(halves, "adversary") == {}
    text = warnings(halves, "guardian")["Hydra is too wide"]
    assert text.endswith("its 3” base can reach only 50% of the ground.")


@rule("T7", "T9")
def test_ground_that_is_cut_off_and_edges_that_are_walled_off_are_warned_of():
    sides = (3, 3, 21, 4), (3, 20, 21, 21), (3, 3, 4, 21), (20, 3, 21, 21)
    yard = Terrain(24, 24, tuple(block(WALL, *side) for side in sides))

    found = warnings(yard, "adversary")

    assert "50% of the open ground" in found["Much ground is cut off"], "252 of 508 square inches"
    assert "nobody can Flee" in found["No Exit is open"]
    assert "nobody can Retreat" in warnings(yard)["No edge is open"]


@rule("T7")
def test_a_table_of_closed_cells_is_refused_however_many_there_are():
    walls = [block(WALL, n, 0, n + 0.2, 36) for n in range(4, 36, 4)]
    walls += [block(WALL, 0, n, 36, n + 0.2) for n in range(4, 36, 4)]
    scenario = resolve(Choices()).scenario

    assert "too little open ground" in map_problem(scenario, Terrain(36, 36, tuple(walls)))


@rule("S2")
def test_a_map_with_no_room_for_the_adversary_that_must_be_killed_is_refused():
    scenario = resolve(Choices(scenario="guardian")).scenario

    assert map_problem(scenario, Terrain(60, 2.5)) == "it has no room for the 3” base of Hydra"


@rule("H7")
def test_a_table_that_holds_one_crew_is_refused_to_six_who_could_not_all_deploy():
    setup, strip = resolve(Choices(crews=6)), Terrain(25, 3)
    packs = [crew.pack for crew in setup.crews]

    assert map_problem(setup.scenario, strip, packs[:1]) is None
    assert "for 30 Models" in map_problem(setup.scenario, strip, packs)
