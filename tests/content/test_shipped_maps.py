import json

import pytest
from msgspec.structs import replace

from game.content.maps import load_map, shipped_maps
from game.content.tiled.terrain_classes import EXIT, HEIGHT_CLASSES, TERRAIN_CLASSES
from game.geometry import Ground, Kind, Mover
from game.geometry.heights.mover import HeightMover
from game.host.match import Match
from game.host.setups import Choices, resolve
from game.model.asset_paths import MAPS
from game.model.model_state import HERDS, Whereabouts
from tests.marks import rule

STARTER = MAPS / "starter"


def test_between_them_the_maps_use_every_class_of_scenery():
    styles = {piece.style for id in shipped_maps() for piece in load_map(id).terrain.pieces}
    assert styles == {*TERRAIN_CLASSES, *HEIGHT_CLASSES} - set(Kind) - {EXIT}


@pytest.mark.parametrize("id", shipped_maps())
def test_each_piece_has_its_own_name(id):
    names = [piece.name for piece in load_map(id).terrain.pieces]
    assert len(set(names)) == len(names) >= 12


@rule("H2", "H5", "H7")
@pytest.mark.parametrize("id", ["thornwick", "curlew-moor"])
def test_six_herds_and_six_crews_fit(id):
    setup = resolve(Choices(map=id, seed=1, minions=0, adversary="none"))
    crews = tuple(replace(setup.crews[0], name=f"Crew {n}", livery=n) for n in range(6))
    match = Match.new(replace(setup, crews=crews), ["greedy"] * 6)
    while not match.table.clock.round:
        match.submit(match.bot_command())
    models = match.table.models.values()
    assert sum(model.side == HERDS for model in models) == 6 * 3
    assert all(model.whereabouts is Whereabouts.TABLE for model in models)


@rule("T9")
def test_the_pass_is_left_only_by_its_road():
    exits = [stretch.points for stretch in load_map("wolfjaw-pass").terrain.exits]
    assert exits == [((5, 0), (12, 0)), ((12, 24), (19, 24))]


@pytest.mark.parametrize("edge", [(15, 1.5), (28.5, 15), (15, 28.5), (1.5, 15)])
def test_a_three_inch_monster_can_go_straight_from_the_shrine_to_each_edge(edge):
    monster = Mover(Ground(load_map("hydras-fen").terrain), 1.5, is_slowed=False)
    assert monster.route((15, 15), edge).cost == pytest.approx(13.5)


@pytest.mark.parametrize(
    ("id", "scenario"), [("kestrel-downs", "wild-hunt"), ("beacon-keep", "adversary")]
)
def test_a_map_about_height_suits_its_scenario_with_no_warning(id, scenario):
    warnings = []
    setup = resolve(Choices(scenario=scenario, map=id, seed=1), warnings.append)
    assert (setup.terrain.has_heights, warnings) == (True, [])


@rule("E3")
def test_the_stairs_are_a_free_way_onto_the_barracks_and_its_wall_is_a_climb():
    ground = Ground(load_map("beacon-keep").terrain)
    mover = HeightMover(ground, 0.5, (), can_climb=True, height=1.25, heights={})
    assert not mover.climbs(((16, 19.8), (19.7, 19.8), (19.7, 17)))
    assert len(mover.climbs(((19, 14), (19, 17)))) == 1


def test_the_starter_is_ready_to_hunt_on_but_is_not_offered():
    warnings = []
    setup = resolve(Choices(map=str(STARTER / "starter.tmx")), warnings.append)
    assert (setup.terrain.width, setup.terrain.height, warnings) == (48, 48, [])
    assert "starter" not in shipped_maps()


def test_the_tiled_project_defines_exactly_the_classes_that_are_read():
    project = json.loads((STARTER / "huntfield.tiled-project").read_text(encoding="utf-8"))
    shapes = [each for each in project["propertyTypes"] if "object" in each["useAs"]]
    assert sorted(each["name"] for each in shapes) == sorted(
        [*TERRAIN_CLASSES, *HEIGHT_CLASSES, "doorway"]
    )
    assert len({each["color"] for each in shapes}) == len(shapes)
    members = {member["name"] for each in project["propertyTypes"] for member in each["members"]}
    assert members == {"height", "kinds", "painted", "pixels_per_inch", "name", "scenery"}
