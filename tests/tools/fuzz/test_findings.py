"""Small files, each of a kind that once got past a reader."""

import json

import pytest
from msgspec.structs import replace

from game.content.catalogue import extend_catalogue, parse_content_file, shipped
from game.content.io.json_parser import parse_json
from game.content.maps import load_map
from game.host.match import Match
from game.host.scenes import open_scene
from game.host.setups import Choices, resolve
from game.host.user_data import won_artifacts
from game.model.errors import BadInputError

ANA = {"id": "ana", "side": "red", "at": [5, 5]}


def scene_in(folder, **fields):
    path = folder / "scene.json"
    path.write_text(json.dumps({"table": [36, 36], "models": [ANA]} | fields))
    return open_scene(path)


def test_a_scene_takes_options_but_not_the_rules_of_scenarios(tmp_path):
    assert scene_in(tmp_path, options=["Snap Shot"]).table.options == ("snap-shot",)
    with pytest.raises(BadInputError, match="there is no option “herd-hunt”"):
        scene_in(tmp_path, options=["herd-hunt"])


@pytest.mark.parametrize(
    ("state", "complaint"),
    [
        ({"ambushes": [{"shooter": "ana", "mover": "x", "left": 1}]}, "no Model “x”"),
        ({"clock": {"last_crew": "x"}}, "no crew “x”"),
        ({"crews": {"red": {"id": "red", "name": "Red", "livery": 6}}}, "livery.*from 0 to 5"),
        ({"tokens": [{"id": 1, "kind": "carcass", "at": [1, 1]}] * 2}, "the same id"),
    ],
)
def test_the_state_of_a_scene_must_make_sense(tmp_path, state, complaint):
    with pytest.raises(BadInputError, match=complaint):
        scene_in(tmp_path, state=state)


def test_a_collision_shape_whose_template_is_its_own_tile_is_only_a_shape(tmp_path):
    shape = '<objectgroup><object template="loop.tx"/></objectgroup>'
    uses = '<tileset firstgid="1" source="set.tsx"/>'
    files = {
        "set.tsx": f'<tileset tilewidth="8" tileheight="8"><tile id="0">{shape}</tile></tileset>',
        "loop.tx": f'<template>{uses}<object gid="1" type="wall" width="8" height="8"/></template>',
        "map.tmx": f'<map width="9" height="9" tilewidth="8" tileheight="8">{uses}{shape}</map>',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    assert len(load_map(tmp_path / "map.tmx").terrain.pieces) == 1


def test_brackets_and_dots_in_text_are_not_nesting(tmp_path):
    text = '\\"' + "[." * 40 + "\\"
    toml = f"# {text}\n[[armour]]\nname = {json.dumps(text)}\nid = '''{text}'''\nrating = 1"

    assert parse_json(json.dumps([text, text]), "a.json") == [text, text]
    assert parse_content_file(toml, tmp_path).form.armour[0].name == text


@pytest.mark.parametrize(("bonus", "times"), [(-20, 1), (20, 2)])
def test_invalid_artifacts_count_as_damaged(home, bonus, times):
    artifact = {"id": "horn", "name": "Horn", "power": 1, "bonus": bonus}
    home.mkdir()
    (home / "trophies.json").write_text(json.dumps({"artifacts": [artifact] * times}))

    assert won_artifacts.load_won_artifacts() == ()


def test_a_game_with_the_toughest_animal_that_a_file_can_give_opens_from_its_save(tmp_path):
    text = '[[animal]]\nname = "Aurochs"\nprofile = "-/99/-/99/99/99/-/-"'
    known = extend_catalogue(shipped(), [parse_content_file(text, tmp_path / "aurochs.toml")])
    setup = resolve(Choices(seed=1))
    scenario = replace(setup.scenario, herds=((known.profiles["aurochs"],),))
    match = Match.new(replace(setup, scenario=scenario), [None])

    match.write(tmp_path / "save.json")

    assert Match.load(tmp_path / "save.json").table == match.table
