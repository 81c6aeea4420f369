import json
from pathlib import Path

import pytest

from game.content.maps import load_map, shipped_maps
from game.model.errors import BadInputError
from tests.content.tiled.map_builder import MapBuilder, kinds_at, properties

CASES = Path(__file__).parents[1] / "cases" / "maps.jsonl"
EXAMPLES = Path(__file__).parents[3] / "shared" / "cases" / "tiled-public"


@pytest.mark.parametrize(
    "case",
    [json.loads(line) for line in CASES.read_text(encoding="utf-8").splitlines()],
    ids=lambda case: case["name"],
)
def test_terrain_is_where_tiled_shows_it(case):
    field = load_map(case["scene"]["map"], beside=CASES)
    found = [list(kinds_at(field, *question["terrain"])) for question in case["scene"]["ask"]]
    assert found == [answer["kinds"] for answer in case["answers"]]


@pytest.mark.skipif(
    not EXAMPLES.is_dir(), reason="Tiled's example maps are not beside the checkout"
)
def test_each_of_tileds_examples_loads_or_is_refused_for_its_orientation():
    paths = {path.stem: path for path in EXAMPLES.rglob("*.tmx")}
    with pytest.raises(BadInputError, match="hexagonal, and only orthogonal"):
        load_map(paths.pop("hexagonal-mini"))
    fields = {name: load_map(path) for name, path in paths.items()}
    assert all(field.art.stamps for field in fields.values())
    assert [name for name in fields if fields[name].terrain.pieces] == ["perspective_walls"]


@pytest.mark.parametrize("name", shipped_maps())
def test_a_shipped_map_has_terrain_and_no_warnings(name):
    field = load_map(name)
    assert field.terrain.pieces
    assert (field.label.source, field.warnings) == (name, ())


def test_a_shipped_map_is_the_same_map_however_it_is_named():
    assert load_map(" Greywater Vale") is load_map(shipped_maps()["greywater-vale"])


def test_an_unknown_name_is_answered_with_the_nearest():
    with pytest.raises(BadInputError, match="the nearest shipped map is “greywater-vale”"):
        load_map("graywater")


def test_a_map_is_labelled_by_its_name_or_else_its_file(tmp_path):
    board = MapBuilder(tmp_path)
    plain, titled = board.load().label, board.load(properties(Title="The Ford")).label
    assert (plain.name, titled.name) == ("Test Field", "The Ford")
    assert plain.source == str((tmp_path / "test-field.tmx").resolve())
    assert plain.digest != titled.digest
