import copy
import json
import random
import textwrap
import zlib
from base64 import b64encode
from itertools import permutations

import pytest
from msgspec.structs import replace

from game.content.maps import shipped_maps
from game.geometry import Circle, Kind, Piece, Polygon
from game.host.match import Match
from game.host.scenes import (
    blank_scene,
    examples,
    open_scene,
    scene_code,
    scene_from_code,
    scene_json,
    scene_of,
)
from game.host.setups import Choices, resolve
from game.model.errors import BadInputError
from game.model.scene_questions import AttackQuestion, Scene
from game.model.table_state import Area
from game.records.range_and_sight_text import describe_finding
from game.rules.queries.scene_answers import answer
from game.rules.verdicts import judge
from game.ui.proofs import proof_png

CORNER = examples()["Round a corner"]


@pytest.fixture
def reopen(tmp_path):
    def write_and_open(data, name="scene.json"):
        (tmp_path / name).write_bytes(
            data if isinstance(data, bytes) else json.dumps(data).encode()
        )
        return open_scene(tmp_path / name)

    return write_and_open


@pytest.fixture(scope="module")
def moments():
    """Every so often in a game, the game's own table and the scene made of it."""
    match, kept = Match.new(resolve(Choices(seed=4)), ["greedy"]), []
    for number in range(400):
        if not match.decision:
            break
        match.submit(match.bot_command())
        if number % 40 == 0:
            kept.append((match.table, scene_of(match)))
    return kept


def test_a_scene_copied_from_a_game_comes_back_whole_and_gives_its_odds(moments, reopen):
    for table, scene in moments:
        back = reopen(scene_json(scene))

        assert back == scene == scene_from_code(scene_code(scene))
        for a, b in permutations(table.standing[::3], 2):
            question = AttackQuestion(a.id, b.id)
            assert answer(back.table, question) == answer(table, question)
    assert any(model.lost for model in table.models.values())


@pytest.mark.parametrize("name", [*shipped_maps(), *examples()])
def test_every_map_and_example_opens_by_name_and_survives_its_code(name):
    scene = open_scene(name)

    assert scene_from_code(scene_code(scene)) == replace(scene, warnings=())


def test_holes_areas_and_altered_profiles_survive():
    yard = Polygon(((1, 1), (6, 1), (6, 6), (1, 6)), holes=(((2, 2), (5, 2), (5, 5)),))
    terrain = replace(CORNER.table.terrain, pieces=(Piece("Keep", (Kind.BLOCKING,), yard),))
    smoke = Area("Smoke", Circle((9, 9), 1.5), (Kind.OBSCURING,))
    archer = CORNER.table.models["Archer"]
    table = replace(CORNER.table, terrain=terrain, areas=(smoke,))
    table = table.with_model("Deer", name="Ünal <b>", profile=replace(archer.profile, base=2))
    table = replace(table, crews={**table.crews, "herds": replace(table.crews["blue"], id="herds")})

    assert scene_from_code(scene_code(Scene(table))).table == table


def test_a_painted_wall_is_drawn_where_its_art_cannot_follow():
    wall = Piece("Wall", (Kind.BLOCKING,), Circle((5, 5), 1), painted=True)
    table = blank_scene().table
    scene = Scene(replace(table, terrain=replace(table.terrain, pieces=(wall,))))

    assert not scene_from_code(scene_code(scene)).table.terrain.pieces[0].painted


def test_a_code_is_short_and_survives_a_chat_client(reopen):
    code = scene_code(CORNER)
    quoted = "\r\n".join(f"> {line} " for line in textwrap.wrap(code, 30))
    message = f"Told you!\r\n```{quoted}\u200b```\r\nsee you at 8"

    assert len(code) < 400
    assert scene_from_code(message) == scene_from_code(f"“{code}”") == CORNER
    assert reopen(message.encode("utf-16"), "code.txt") == open_scene(code) == CORNER


def code_holding(data):
    body = b64encode(zlib.compress(data)).decode().rstrip("=")
    return f"HF1-{len(body)}-{body}"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda code: code[:-20], "cut short"),
        (lambda code: code[:40] + code[40:60].swapcase() + code[60:], "damaged"),
        (lambda code: code.replace("HF1", "HF2", 1), "newer Huntfield"),
        (lambda code: "hello", "is not a scene code"),
        (lambda code: code_holding(b" " * 53_000_000), "limit of 50 MB"),
        (lambda code: code_holding(b'{"table": [NaN, 3]}'), "not a finite number"),
        (lambda code: code_holding(b'{"table": [300, 3]}'), "240"),
        (lambda code: code_holding(b'{" Map": "mine.tmx"}'), "its own terrain"),
    ],
)
def test_a_bad_code_says_what_is_wrong(spoil, cause):
    with pytest.raises(BadInputError, match=cause):
        scene_from_code(spoil(scene_code(CORNER)))


def test_a_proof_card_opens_as_its_scene_and_a_spoilt_one_says_why_not(reopen):
    png = proof_png(CORNER)
    chunk = png.index(b"hfSc") - 4

    assert reopen(png, "card.PNG") == CORNER
    for spoilt, cause in (
        (png[:chunk] + png[-12:], "holds no scene"),
        (png[:5000], "cut short"),
        (png[:chunk] + b"\xff\xff\xff\xff" + png[chunk + 4 :], "cut short or damaged"),
        (png[: chunk + 40] + b"???" + png[chunk + 43 :], "scene in this picture is damaged"),
    ):
        with pytest.raises(BadInputError, match=cause):
            reopen(spoilt, "card.png")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 2, "update the game"),
        (("profiles", "deer", "base"), -1, r"profiles.deer.base: must be from 0.01"),
        (("profiles", "deer", "stats", "ATK"), 10**6, r"stats.ATK: must be from 0 to 100"),
        (("profiles", "deer", "id"), " ", "must not be blank"),
        (("profiles", "deer", "bass"), 1, "there is no field “bass”"),
        (("profiles", "deer", "name"), "a\nb", "one line of text"),
        (("models", 0, "state"), {"conditions": {"terrified": "Ghost"}}, "no Model “Ghost”"),
        (("models", 0, "state"), {"damage": [1]}, "each Hit Location"),
        (("models", 0, "state"), {"whereabouts": "dead"}, "is not on the table"),
        (("models", 0, "state"), {"at": [1, 1]}, "there is no field “at”"),
        (("state",), {"scenario": {"id": "x", "name": "x", "rules": ["odd"]}}, "no rule “odd”"),
        (("state",), {"crews": {}, "initiative": []}, "no crew “blue”"),
        (("terrain", 0, "holes"), [[[0, 0], [1, 0], [1, 1]]], "must lie apart"),
    ],
)
def test_what_is_written_in_full_is_checked_as_strictly_as_the_rest(reopen, path, value, message):
    data = json.loads(scene_json(CORNER))
    put(data, path, value)

    with pytest.raises(BadInputError, match=message):
        reopen(data)


def test_any_value_anywhere_in_a_games_scene_is_answered_or_refused(moments, reopen):
    whole, chance = json.loads(scene_json(moments[-1][1])), random.Random(1)
    whole["terrain"] = whole["terrain"][:2]
    paths, opened = list(paths_in(whole)), 0
    for path in chance.sample(paths, 150):
        data = copy.deepcopy(whole)
        put(data, path, chance.choice([None, -1, 0, 10**30, 1e300, "", "x", [], {}, [[]], True]))
        try:
            table = reopen(data).table
        except BadInputError:
            continue
        opened += 1
        for a, b in zip(table.standing[:4], table.standing[::-1], strict=False):
            assert describe_finding(judge(table, a.id, b.id)).headline
    assert 0 < opened < 150


def paths_in(data, path=()):
    if isinstance(data, dict | list):
        for key, each in data.items() if isinstance(data, dict) else enumerate(data):
            yield (*path, key)
            yield from paths_in(each, (*path, key))


def put(data, path, value):
    for key in path[:-1]:
        data = data[key]
    data[path[-1]] = value


def test_thrown_gear_cannot_be_asked_about_as_an_attack_on_a_model(reopen):
    models = [
        {"id": "Sol", "side": "blue", "at": [5, 5], "profile": "stalker", "readied": ["fire-bomb"]},
        {"id": "Bram", "side": "red", "at": [9, 5], "profile": "stalker"},
    ]
    questions = [{"attack": ["Sol", "Bram"], "weapon": "fire-bomb"}]

    with pytest.raises(BadInputError, match="thrown at a point, and cannot be asked about"):
        reopen({"version": 1, "table": [36, 36], "models": models, "ask": questions})
