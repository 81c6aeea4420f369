"""What is meant for sharing names no folder, and no file leads the game to a network path."""

import json
import os
import shutil
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from game.content.maps import load_map
from game.host.match import Match
from game.host.saves import autosaves
from game.host.saves.autosaves import Autosaver
from game.host.saves.crash_report import report_error
from game.host.scene_editor import saved_scenes
from game.host.scenes import open_scene, scene_json, scene_of
from game.host.setups import Choices, map_art, resolve
from game.host.user_data.path_redaction import without_folders
from game.host.user_data.personal_bests import BestCategory
from game.model.errors import BadInputError
from game.model.maps import MapArt
from game.records import save_format
from tests.host.user_maps import user_map

USER = "marta o'lopez"
NETWORK_MAP = "//server.invalid/share/club.tmx"


def match_on(map):
    return Match.new(resolve(Choices(map=str(map), seed=1)), [None])


@pytest.fixture
def match(tmp_path):
    return match_on(user_map(tmp_path / USER))


@pytest.fixture
def network_calls(monkeypatch):
    """Each attempt to reach the network path, none of which gets to the system."""
    calls = []

    def guard(real):
        def guarded(path, *more, **options):
            if "server.invalid" in str(path):
                calls.append(path)
                raise FileNotFoundError
            return real(path, *more, **options)

        return guarded

    for name in ("stat", "lstat", "listdir", "scandir"):
        monkeypatch.setattr(os, name, guard(getattr(os, name)))
    for name in ("open", "resolve", "is_file", "is_dir", "exists"):
        monkeypatch.setattr(Path, name, guard(getattr(Path, name)))
    return calls


@pytest.mark.parametrize("way", ["named", "autosave", "background"])
def test_a_save_names_no_folder_and_still_finds_its_art(match, tmp_path, way):
    if way == "named":
        match.write(tmp_path / "save.json")
    elif way == "autosave":
        autosaves.autosave(match)
    else:
        Autosaver(match, pytest.fail).flush()
    path = match.path or tmp_path / "save.json"

    opened = Match.load(path).setup

    assert USER not in path.read_text("utf-8")
    assert json.loads(path.read_bytes())["setup"]["map"]["source"] == "club.tmx"
    assert map_art(opened.map) == load_map(tmp_path / USER / "club.tmx").art != MapArt()
    assert BestCategory.of(opened) == BestCategory.of(match.setup)


def test_a_save_finds_its_own_among_maps_of_one_name(match, tmp_path):
    other = user_map(tmp_path / "other")
    other.write_text(other.read_text().replace("Gorse", "Broom"))
    match.write(tmp_path / "save.json")
    match_on(other).write(tmp_path / "other.json")

    assert Match.load(tmp_path / "save.json").setup == match.setup
    assert Match.load(tmp_path / "other.json").setup.map.source == str(other.resolve())


def test_an_older_save_keeps_its_art_and_loses_its_folder_when_saved_again(match, tmp_path):
    path = tmp_path / "save.json"
    path.write_bytes(save_format.encode(match.to_save()))
    assert USER in path.read_text("utf-8")

    Match.load(path).write(path)

    assert USER not in path.read_text("utf-8")
    assert Match.load(path).setup == match.setup


def test_a_scene_names_no_folder(match):
    assert USER.encode() not in scene_json(scene_of(match))


def test_an_error_report_names_no_folder(match, tmp_path):
    source = match.setup.map.source
    with pytest.raises(OSError, match="gone") as caught:
        (tmp_path / USER / "gone.toml").read_bytes()

    path = report_error(caught.value, match, ["play", f"--map={source}", "--pack", source]).path

    text = path.read_text("utf-8")
    assert json.loads(text)["arguments"] == ["play", "--map=club.tmx", "--pack", "club.tmx"]
    assert "gone.toml" in text
    assert "test_path_redaction.py" in text
    for folder in ("lopez", tmp_path.name, json.dumps(str(Path(__file__).parent))[1:-1]):
        assert folder not in text


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("No such file: '/home/ana maría/maps/a.tmx'", "No such file: 'a.tmx'"),
        (r"Denied: 'C:\\Users\\Ana\\a.tmx'", "Denied: 'a.tmx'"),
        (r"\\nas\ana\a.json could not be written", "a.json could not be written"),
        ("../../home/ana/a.tmx", "a.tmx"),
        ("return hits / (shots + 1) or a/b", "return hits / (shots + 1) or a/b"),
        ("half = total // 2", "half = total // 2"),
    ],
)
def test_a_full_path_is_cut_down_to_its_name(text, left):
    assert without_folders(text) == left


def test_a_network_path_in_a_save_is_never_looked_for(match, tmp_path, network_calls):
    setup = replace(match.setup, map=replace(match.setup.map, source=NETWORK_MAP))
    (tmp_path / "sent.json").write_bytes(save_format.encode(replace(match.to_save(), setup=setup)))

    opened = Match.load(tmp_path / "sent.json")
    autosaves.autosave(opened)

    assert map_art(opened.setup.map) == map_art(Match.load(opened.path).setup.map) == MapArt()
    assert network_calls == []


def test_a_network_path_in_a_scene_is_refused_unopened(tmp_path, network_calls):
    (tmp_path / "scene.json").write_text(json.dumps({"map": NETWORK_MAP}))

    with pytest.raises(BadInputError, match=r"scene\.json.*network path"):
        open_scene(tmp_path / "scene.json")
    assert network_calls == []


@pytest.mark.parametrize("field", ["map", "pack"])
def test_a_network_path_in_a_scenario_is_refused_unopened(tmp_path, network_calls, field):
    fields = {"name": "Sent", "rules": ["herd-hunt"], "map": "thornwick", "pack": "longwatch"}
    lines = (f"{key} = {json.dumps(each)}" for key, each in (fields | {field: NETWORK_MAP}).items())
    (tmp_path / "sent.toml").write_text("\n".join(["[scenario]", *lines]))

    with pytest.raises(BadInputError, match=rf"scenario\.{field}.*server\.invalid.*network path"):
        resolve(Choices(scenario=str(tmp_path / "sent.toml")))
    assert network_calls == []


def test_a_network_path_that_the_user_types_is_looked_for(network_calls):
    with pytest.raises(BadInputError, match="no such map"):
        load_map(NETWORK_MAP)
    assert network_calls


def test_art_that_comes_with_a_scene_may_not_name_a_network_path(match, home, tmp_path):
    saved_scenes.autosave_scene(scene_of(match))
    (path,) = saved_scenes.recent().values()
    sent = Path(shutil.copy(path, tmp_path / "sent.json"))
    looks = msgspec.json.decode(path.with_suffix(".art").read_bytes())
    looks["art"]["stamps"][0]["image"] = NETWORK_MAP
    sent.with_suffix(".art").write_bytes(msgspec.json.encode(looks))

    assert saved_scenes.open_with_art(path).art.stamps
    assert saved_scenes.open_with_art(sent).art == MapArt()


def test_range_and_sight_deletes_no_scene(home):
    scene = open_scene("round-a-corner")
    (home / "scenes").mkdir(parents=True)
    for day in range(10, 20):
        saved_scenes.save(scene, home / "scenes" / f"2020-01-{day}-120000-000000.json")

    saved_scenes.autosave_scene(scene)

    assert len(list((home / "scenes").iterdir())) == 11
    assert len(saved_scenes.recent()) == 6
