"""The crypt has two rooms, from x = 8 to 19 to 30, a passage to the west edge, and void.

Its 1" doorway at (8, 15) is a gap in the wall, and a wall is drawn through the 2" one at (19, 15).
"""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.cli import main
from game.content.maps import load_map
from game.content.tiled.writer import write_map
from game.geometry import Ground, Kind, Line
from game.geometry.connectivity import main_region
from game.geometry.regions import to_shapely
from game.host.match import Match
from game.host.scene_editor.doorways_and_exits import add_exit, toggle_doorway
from game.host.scene_editor.own_tables import map_for_play
from game.host.scenes import open_scene, scene_code, scene_from_code
from game.host.setup.map_scale import scale_offer
from game.host.setups import Choices, map_art, resolve
from game.model.errors import BadInputError
from game.rules.queries.deployment import exits, nearest_exit
from tests.marks import rule

CRYPT = Path(__file__).parents[1] / "cases" / "crypt.dd2vtt"
PUBLIC = Path(__file__).parents[3] / "shared" / "cases" / "uvtt-public"
SOLID = {Kind.BLOCKING, Kind.IMPASSABLE}
PASSAGE, WEST_ROOM, EAST_ROOM, VOID = (3, 15), (14, 15), (25, 17), (40, 15)


def kinds_at(terrain, at):
    return {kind for piece in Ground(terrain).pieces_at(at) for kind in piece.kinds}


def changed(folder, **fields):
    path = folder / "changed.uvtt"
    path.write_text(json.dumps(json.loads(CRYPT.read_bytes()) | fields), encoding="utf-8")
    return path


def shut(scene, *names):
    for index, piece in enumerate(scene.table.terrain.pieces):
        if piece.name in names:
            scene = toggle_doorway(scene, index)
    return scene


def played_on(terrain):
    return [at for at in (PASSAGE, WEST_ROOM, EAST_ROOM, VOID) if main_region(terrain).contains(at)]


def test_walls_and_closed_objects_are_solid_and_portals_are_open():
    map = load_map(CRYPT)
    for at in (20, 9), (19, 13.9), (19, 16.1), (25, 12), (12, 11):
        assert kinds_at(map.terrain, at) == SOLID
    for at in (8, 15), (19, 15), (12.8, 11.3):
        assert kinds_at(map.terrain, at) == set()
    assert not map.warnings
    for piece in map.terrain.pieces:
        left, _, right, _ = to_shapely(piece.shape).bounds
        assert 0 <= left <= right <= 30


@rule("T7")
def test_play_is_on_the_ground_that_the_doorways_join():
    scene = open_scene(CRYPT)
    assert played_on(scene.table.terrain) == [PASSAGE, WEST_ROOM, EAST_ROOM]
    assert played_on(shut(scene, "Doorway 1").table.terrain) == [WEST_ROOM, EAST_ROOM]
    assert played_on(shut(scene, "Doorway 1", "Doorway 2").table.terrain) == [WEST_ROOM]


@rule("T9")
def test_the_only_edge_that_is_an_exit_is_where_the_passage_ends():
    (((x, top), (_, bottom)),) = exits(load_map(CRYPT).terrain)
    assert (x, top, bottom) == pytest.approx((0, 13, 17), abs=0.03)


@rule("T7", "T9")
def test_a_pack_comes_in_by_an_exit_inside_the_table_of_an_exported_map(tmp_path):
    scene = add_exit(shut(open_scene(CRYPT), "Doorway 2"), (26, 19), (28, 17))
    terrain = scene.table.terrain
    assert played_on(terrain) == [EAST_ROOM]
    assert nearest_exit(terrain, (26, 17)) == (27, 18)
    assert played_on(scene_from_code(scene_code(scene)).table.terrain) == [EAST_ROOM]

    write_map(replace(load_map(CRYPT), terrain=terrain), tmp_path / "crypt.tmx")
    again = load_map(tmp_path / "crypt.tmx")
    assert again.terrain.doorways == terrain.doorways
    assert again.terrain.exits == (Line(((26, 19), (28, 17))),)
    assert Path(again.art.stamps[0].image).read_bytes() == scene.art.stamps[0].data

    match = Match.new(
        resolve(Choices(scenario="adversary", map=again.label.source, seed=1)), ["greedy"]
    )
    while not all(model.on_table for model in match.table.models.values()):
        match.submit(match.bot_command())
    assert all(19 < model.at[0] < 30 and 9 < model.at[1] < 21 for model in match.table.standing)


def test_the_scale_offered_lets_the_foe_through_and_a_save_keeps_it(tmp_path):
    choices = Choices(scenario="adversary", map=str(CRYPT), seed=1)
    setup = resolve(choices)
    offer, base = scale_offer(setup), setup.scenario.adversary.base
    assert offer.scale == base  # The narrowest door is one square.
    wider = resolve(replace(choices, map=offer.map))
    assert scale_offer(wider) is None
    assert main_region(wider.terrain, base / 2).contains((3 * base, 15 * base))
    Match.new(wider, ["greedy"]).write(tmp_path / "save.json")
    loaded = Match.load(tmp_path / "save.json").setup
    assert loaded.terrain == wider.terrain
    assert map_art(loaded.map).stamps[0].size == (48 * base, 30 * base)


def test_a_picture_may_have_a_prefix_or_be_damaged(tmp_path):
    image = json.loads(CRYPT.read_bytes())["image"]
    assert load_map(changed(tmp_path, image=f"data:image/png;base64,{image}")).art.stamps
    map = load_map(changed(tmp_path, image="é"))
    assert "not drawn" in map.warnings[0]
    assert not any(piece.painted for piece in map.terrain.pieces)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"resolution": {}}, "resolution: .*map_size"),
        ({"resolution": {"map_size": {"x": 0, "y": 5}}}, "more than 0"),
        ({"line_of_sight": [[{"x": "1", "y": 2}]]}, r"line_of_sight\[0\]\[0\].x"),
        ({"line_of_sight": [[{"x": 1e300, "y": 2}]]}, r"line_of_sight\[0\]: .*limit"),
        ({"portals": [{"bounds": []}]}, r"portals\[0\].bounds"),
    ],
)
def test_a_bad_file_is_refused_with_the_place(tmp_path, fields, words):
    with pytest.raises(BadInputError, match=f"changed.uvtt.*{words}"):
        load_map(changed(tmp_path, **fields))


@pytest.mark.skipif(not PUBLIC.is_dir(), reason="the public Universal VTT files are not here")
def test_real_exports_have_their_walls_and_portals():
    for line in (PUBLIC / "cases.jsonl").read_text(encoding="utf-8").splitlines():
        case = json.loads(line)
        terrain = load_map(PUBLIC / case["scene"]["map"]).terrain
        found = [sorted(kinds_at(terrain, tuple(each["terrain"]))) for each in case["scene"]["ask"]]
        assert found == [each["kinds"] for each in case["answers"]]


def test_the_map_command_exports_at_a_scale(tmp_path):
    assert main(["map", str(CRYPT), "--scale", "1.5", "--out", str(tmp_path / "out.tmx")]) == 0
    terrain = load_map(tmp_path / "out.tmx").terrain
    assert (terrain.width, terrain.height) == (72, 45)
    assert terrain.doorways[0].shape == Line(((12, 21.75), (12, 23.25)))
    assert main(["map", "thornwick", "--scale", "2"]) == 2
    assert main(["map", str(CRYPT), "--scale", "0"]) == 2


@rule("T7")
@pytest.mark.parametrize(("front", "inside"), [(14, True), (34, False)])
def test_a_foe_too_wide_for_the_doors_starts_inside_unless_most_ground_is_outside(
    tmp_path, front, inside
):
    """Open ground runs from the west edge to `front`. Behind it are three rooms in a row."""

    def line(*points):
        return [{"x": x, "y": y} for x, y in points]

    doors = front, front + 10, front + 20
    walls = [line((x, 0 if x == front else 3), (x, 24 if x == front else 21)) for x in doors]
    walls.append(line((front, 3), (front + 32, 3), (front + 32, 21), (front, 21)))
    path = changed(
        tmp_path,
        resolution={"map_size": {"x": front + 34, "y": 24}},
        line_of_sight=walls,
        objects_line_of_sight=[],
        portals=[{"bounds": line((x, 11.5), (x, 12.5))} for x in doors],
        image=None,
    )
    setup = resolve(Choices(scenario="adversary", map=str(path), seed=1))
    foe = Match.new(setup, [None]).table.standing[0]

    assert foe.radius > 0.5
    assert front + 20 < foe.at[0] < front + 32 if inside else foe.at[0] < front
    assert scale_offer(setup).scale == 2 * foe.radius
    assert main_region(setup.terrain, foe.radius).contains((2, 12))  # For a Mule to deploy on.


def test_play_here_keeps_the_offer_of_a_scale_even_once_the_map_is_edited(tmp_path):
    scene = open_scene(CRYPT)
    setup = resolve(Choices(scenario="adversary", map=str(map_for_play(scene)), seed=1))
    assert scale_offer(setup).scale == setup.scenario.adversary.base

    edited = shut(scene, "Doorway 2")
    assert load_map(map_for_play(edited)).terrain.doorways == edited.table.terrain.doorways
    choices = Choices(scenario="adversary", map=str(map_for_play(edited)), seed=1)
    offer = scale_offer(resolve(choices))
    assert (offer.scale, offer.label) == (2, "2 × the size")

    wider = resolve(replace(choices, map=offer.map))
    Match.new(wider, ["greedy"]).write(tmp_path / "save.json")
    loaded = Match.load(tmp_path / "save.json").setup

    assert scale_offer(loaded) is None
    assert loaded.terrain == shut(open_scene(f"{CRYPT}@2"), "Doorway 2").table.terrain
    assert map_art(loaded.map).stamps[0].size == (96, 60)
