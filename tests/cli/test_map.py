import json

import pygame
import pytest

from tests.marks import rule

YARD = """<map orientation="orthogonal" width="20" height="12" tilewidth="32" tileheight="32">
<objectgroup name="things">
<object id="1" name="Boulder" class="rock" x="64" y="64" width="64" height="64"/>
<object id="2" name="Oops" class="rokc" x="256" y="64" width="64" height="64"/>
</objectgroup></map>"""


@rule("H2")
def test_a_small_map_is_reported_with_its_warning_and_what_it_lacks(huntfield, tmp_path):
    (tmp_path / "yard.tmx").write_text(YARD)

    result = huntfield("map", "yard.tmx", "--json", "--png", "yard.png")

    report = json.loads(result.out)
    assert (result.status, report["size"]) == (0, [20, 12])
    assert report["terrain"] == [{"name": "Boulder", "kinds": ["blocking", "impassable"]}]
    assert report["layers"] == [{"name": "things", "kinds": ["blocking", "impassable"]}]
    assert "Oops" in report["warnings"][0]
    assert "Oops" in result.err
    hunt = next(each for each in report["scenarios"] if each["id"] == "wild-hunt")
    assert (hunt["suits"], hunt["reason"]) == (True, None)
    assert "20” by 12”" in hunt["warnings"][0]
    assert huntfield("map", "yard.tmx").out.count("20” by 12”, not 36” square") == 1
    assert pygame.image.load(tmp_path / "yard.png").width == 1000


def test_a_shipped_map_is_reported_in_words(huntfield):
    out = huntfield("map", "greywater-vale").out

    assert "Blocking and Impassable" in out
    assert "Layer “Terrain” gives Blocking, " in out
    assert "No warnings." in out
    assert "Suits " in out


def test_a_missing_map_or_scene_is_refused_before_any_window_opens(huntfield):
    for command in "map", "sandbox":
        result = huntfield(command, "nowhere.tmx")

        assert (result.status, result.out) == (2, "")
        assert "nowhere.tmx: there is no such map file" in result.err


def test_a_random_table_is_reported_and_written_as_a_map_that_reports_the_same(huntfield):
    flags = "--seed", 5, "--land", "Fen", "--size", "36x40", "--out", "fen.tmx", "--json"
    made = json.loads(huntfield("map", "random", *flags).out)
    read = json.loads(huntfield("map", "fen.tmx", "--json").out)
    assert (made["generated"], made["size"]) == ("random-fen-36x40-5", [36, 40])
    for field in ("name", "size", "terrain", "warnings", "scenarios"):
        assert read[field] == made[field]


def test_a_scenes_terrain_is_written_as_a_map(huntfield, tmp_path):
    terrain = [{"name": "Idol", "kinds": ["blocking"], "circle": [5, 5, 1]}]
    (tmp_path / "idol.json").write_text(json.dumps({"table": [20, 12], "terrain": terrain}))
    assert huntfield("map", "idol.json", "--out", "idol.tmx").status == 0
    report = json.loads(huntfield("map", "idol.tmx", "--json").out)
    assert report["terrain"] == [{"name": "Idol", "kinds": ["blocking"]}]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("random --land more", "moor"),
        ("random --size 48", "such as 48x36"),
        ("random --size 12x48", "from 24” to 72”"),
        ("thornwick --seed 1", "only for"),
        ("random --out map.png", "must end in .tmx"),
    ],
)
def test_a_bad_flag_is_refused_and_nothing_is_written(huntfield, tmp_path, arguments, cause):
    result = huntfield("map", *arguments.split())
    assert (result.status, list(tmp_path.glob("map*"))) == (2, [])
    assert cause in result.err
