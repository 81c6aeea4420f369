"""What version 1 wrote still opens, and what a later version writes is refused in plain words."""

import json
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import msgspec
import pygame
import pytest
from msgspec.structs import replace

from game.content.catalogue import shipped
from game.host.campaign import file_format
from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.saves import files
from game.host.saves.files import read_save
from game.host.scene_editor.saved_scenes import open_with_art
from game.host.scenes import open_scene
from game.host.setup import content_library, presets
from game.host.setups import Choices, resolve
from game.host.user_data import personal_bests, settings, won_artifacts
from game.host.user_data.settings import load_settings
from game.model.decisions import PickShot
from game.model.errors import BadInputError
from game.records import save_format
from game.records.range_and_sight_text import describe_finding
from game.rules import OPTIONS
from game.rules.verdicts import judge

SAMPLES = Path(__file__).parent / "samples"
SAVES = sorted(path.name for path in SAMPLES.glob("save-*.json"))
NEWER = "from a newer Huntfield"


def holds(whole, part):
    """Whether all of an old file's JSON is still there, beside any fields added since."""
    if isinstance(part, dict):
        return all(key in whole and holds(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(holds, whole, part))
    return whole == part


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


def install(name, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    return shutil.copy(SAMPLES / name, path)


def test_every_shipped_scenario_has_a_sample_save():
    sampled = {sample(name)["setup"]["scenario"]["id"] for name in SAVES}

    assert sampled == set(shipped().scenarios)


@pytest.mark.parametrize("name", SAVES)
def test_a_save_opens_whole(name):
    match = Match.load(SAMPLES / name)

    assert holds(json.loads(save_format.encode(match.to_save())), sample(name))
    assert match.decision or match.table.outcome


def test_a_save_paused_mid_move_at_a_snap_shot_plays_on_to_its_end():
    match = Match.load(SAMPLES / "save-1-snap-shot.json")
    assert isinstance(match.decision, PickShot)
    assert "travel" in [task.__struct_config__.tag for task in match.game.stack]

    for crew in match.table.crews:
        match.hand_over(crew, "greedy")
    match.play_out()

    assert match.table.outcome


@pytest.mark.parametrize("name", ["scene-1.json", "code-1.txt", "card-1.png"])
def test_a_scene_gives_the_answer_that_it_always_did(name):
    table = open_scene(SAMPLES / name).table

    headline = describe_finding(judge(table, "Archer", "Deer")).headline
    assert headline == "In range: 7.34” of 3–8” (Bow). Visible past Old barn."


def test_a_campaign_opens_whole_and_plays_on_with_none_of_todays_content(monkeypatch):
    monkeypatch.setattr(content_library, "library", pytest.fail)
    path = SAMPLES / "campaign-1.json"
    stored = file_format.decode(path.read_bytes(), path)
    assert holds(json.loads(file_format.encode(stored)), sample(path.name))

    session = CampaignSession.load(path)
    match = session.hunt()
    assert (len(match.commands), session.warning) == (6, None)
    match.hand_over(match.decision.crew, "random")
    match.play_out()
    session.finish_hunt(match)

    weeks = CampaignSession.load(session.path).campaign.chronicle
    assert [session.replay(week).setup.campaign.week for week in weeks] == [1, 2]


def test_a_pack_opens():
    setup = resolve(Choices(packs=(str(SAMPLES / "pack-1.toml"),)))

    assert [member.name for member in setup.crews[0].pack.members] == [
        "Ines",
        "Bram",
        "Sol",
        "Wren",
        "Mule",
    ]


def test_a_content_file_opens(home):
    install("content-1.toml", home / "content" / "bog-hunt.toml")

    setup = resolve(Choices(scenario="bog-hunt"))

    assert [member.name for member in setup.crews[0].pack.members][:2] == ["Marta", "Odo"]
    assert [minion.name for minion in setup.scenario.minions] == ["Wisp", "Wisp"]
    assert setup.scenario.herds[0][-1].name == "Tusker"


def test_settings_open_whole(home):
    install("settings-1.json", home / "settings.json")

    loaded = load_settings(pytest.fail)

    assert (loaded.ui_scale, loaded.speed, loaded.window) == (1.25, 2, (1600, 900))
    assert holds(json.loads(msgspec.json.encode(loaded)), sample("settings-1.json"))


def test_won_artifacts_open_whole(home):
    install("trophies-1.json", home / "trophies.json")

    won = json.loads(msgspec.json.encode(won_artifacts.load_won_artifacts()))

    assert holds(won, sample("trophies-1.json")["artifacts"])


def test_map_locations_open_whole(home):
    install("map-locations-1.json", home / "map-locations.json")

    loaded = files._MAP_LOCATIONS.load(pytest.fail)

    assert list(loaded.paths) == sample("map-locations-1.json")["paths"]


def test_personal_bests_open_whole(home):
    install("bests-1.json", home / "bests.json")

    loaded = personal_bests._FILE.load(pytest.fail)

    assert holds(json.loads(msgspec.json.encode(loaded)), sample("bests-1.json"))
    setup = resolve(Choices())
    rules = tuple(each for each in setup.scenario.rules if each not in (*OPTIONS, "pursuit"))
    then = {"rounds": 6, "ticks": 5, "adversary_round": 3, "rules": rules}
    prices = replace(setup.scenario.prices, packed=None)
    as_played = replace(setup, scenario=replace(setup.scenario, prices=prices, **then))
    assert personal_bests.load_best(personal_bests.BestCategory.of(as_played)).feat.ru > 0


def test_remembered_set_ups_open_whole(home):
    install("plans-1.json", home / "plans.json")

    (plan,) = presets.load_presets(pytest.fail)

    assert holds([json.loads(msgspec.json.encode(plan))], sample("plans-1.json")["plans"])
    assert len(plan.setup().crews) == 2


def test_a_scenes_art_opens_whole_and_a_newer_one_is_left_out(home):
    path = install("scene-1.json", home / "scenes" / "left.json")
    art = install("scene-1.art", path.with_suffix(".art"))

    scene = open_with_art(path)

    painted = [piece.painted for piece in scene.table.terrain.pieces]
    loaded = json.loads(msgspec.json.encode({"art": scene.art, "painted": painted}))
    assert holds(loaded, sample("scene-1.art"))
    art.write_text(json.dumps(sample("scene-1.art") | {"version": 2}))
    assert open_with_art(path) == open_scene(path)


def as_newer_version(name, path):
    """The sample, as version 2 might write it: with a field that this one does not know."""
    data = (SAMPLES / name).read_bytes()
    if name.endswith(".json"):
        data = json.dumps({"novelty": 1} | json.loads(data) | {"version": 2}).encode()
    elif name.endswith(".toml"):
        data = data.replace(b"version = 1", b"novelty = 1\nversion = 2")
    elif name.endswith(".txt"):
        data = data.replace(b"HF1-", b"HF2-")
    else:
        start = data.index(b"hfSc")
        end = start + 4 + int.from_bytes(data[start - 4 : start])
        chunk = b"hfSc\2" + data[start + 5 : end]
        data = data[:start] + chunk + zlib.crc32(chunk).to_bytes(4) + data[end + 4 :]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("save-1-wild-hunt.json", read_save),
        ("campaign-1.json", CampaignSession.load),
        ("scene-1.json", open_scene),
        ("code-1.txt", open_scene),
        ("card-1.png", open_scene),
        ("pack-1.toml", lambda path: resolve(Choices(packs=(str(path),)))),
        ("content-1.toml", content_library.scenario),
    ],
)
def test_a_file_from_a_newer_version_is_refused_as_such(name, read, tmp_path):
    with pytest.raises(BadInputError, match=NEWER):
        read(as_newer_version(name, tmp_path / name))


@pytest.mark.parametrize(
    ("name", "kept"),
    [
        ("settings", settings._FILE),
        ("plans", presets._FILE),
        ("trophies", won_artifacts._FILE),
        ("bests", personal_bests._FILE),
    ],
)
def test_so_is_one_that_is_kept_in_the_data_folder(name, kept, home):
    path = as_newer_version(f"{name}-1.json", home / f"{name}.json")
    written, complaints = path.read_bytes(), []

    warning = kept.save(kept.load(complaints.append))

    assert re.search(NEWER, str(*complaints))
    assert re.search(NEWER, warning)
    assert {each: each.read_bytes() for each in home.iterdir()} == {path: written}


WITHOUT_RULES = """
import sys
from pathlib import Path

sys.modules["game.rules"] = None

import pygame

from game.model.maps import MapArt
from game.model.table_state import Table
from game.records import replay, save_format
from game.render.playback import Playback
from game.render.table.still_images import table_picture

save = save_format.decode(Path(sys.argv[1]).read_text(encoding="utf-8"), "the sample")
playback = Playback(Table.opening(save.setup))
playback.enqueue(save.events)
while playback.busy:
    playback.update(1)
assert playback.table == replay.table_after(save.setup, save.events)
pygame.image.save(table_picture(playback.table, MapArt()), sys.argv[2])
print(playback.table.outcome, len(playback.lines))
"""


def test_a_game_is_replayed_and_drawn_without_the_rules(tmp_path):
    save, picture = SAMPLES / "save-1-adversary.json", tmp_path / "end.png"

    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_RULES, save, picture], capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    outcome, lines = done.stdout.split()
    assert outcome == Match.load(save).table.outcome
    assert int(lines) > 20
    assert min(pygame.transform.average_color(pygame.image.load(picture))[:2]) > 50
