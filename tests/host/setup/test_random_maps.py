import json

import pytest

from game.content import maps
from game.content.generator.request import MapRequest
from game.host.batch.runner import Batch
from game.host.match import Match
from game.host.scenes import scene_code, scene_from_code, scene_of
from game.host.setups import Choices, map_art, resolve
from game.model.errors import BadInputError


def setup(scenario, map="random", seed=3):
    return resolve(Choices(scenario=scenario, map=map, seed=seed))


@pytest.mark.parametrize(
    ("scenario", "size"),
    [("wild-hunt", (48, 48)), ("guardian", (30, 30)), ("first-hunt", (32, 24))],
)
def test_a_random_table_has_the_size_of_the_scenarios_own_map(scenario, size):
    terrain = setup(scenario).terrain
    assert (terrain.width, terrain.height) == size


def test_the_games_seed_chooses_the_table_unless_its_name_has_one():
    first = setup("adversary")
    assert first.terrain != setup("adversary", seed=4).terrain
    assert first.terrain == setup("adversary", first.map.source, seed=4).terrain


def test_a_save_shows_its_art_without_the_generator(tmp_path, monkeypatch):
    played = setup("adversary", "random-snow")
    art = maps.load_map(played.map.source).art
    Match.new(played, [None]).write(tmp_path / "save.json")
    monkeypatch.setattr(maps, "generate_map", None)
    loaded = Match.load(tmp_path / "save.json").setup
    assert (loaded.terrain, map_art(loaded.map)) == (played.terrain, art)


def test_a_save_with_an_oversized_ground_is_refused(tmp_path):
    path = tmp_path / "save.json"
    Match.new(setup("adversary"), [None]).write(path)
    save = json.loads(path.read_bytes())
    save["setup"]["map"]["art"]["size"] = [24, 9000]
    path.write_text(json.dumps(save))
    with pytest.raises(BadInputError, match=r"art\.size"):
        Match.load(path)


def test_a_shared_scene_keeps_its_ground_and_scenery():
    scene = scene_of(Match.new(setup("adversary", "random-snow"), [None]))
    art = scene_from_code(scene_code(scene)).art
    assert (art.scenery, art.stamps) == ("snow", scene.art.stamps[: 24 * 24])


def test_each_game_of_a_batch_is_on_its_own_seeds_table(tmp_path):
    request = MapRequest(size=(24, 24))
    batch = Batch(setup("adversary"), ("greedy",), 2, tmp_path, map_request=request)
    save = batch.play(1).report.save
    assert Match.load(tmp_path / save).setup.terrain == setup("adversary", seed=4).terrain
