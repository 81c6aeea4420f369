"""Scene files: what they put on the table, and what is refused."""

import json
import re
from math import cos, inf, nan, sin
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.io.json_parser import read_json
from game.content.maps import load_map
from game.content.scenes.reader import scene_from
from game.content.scenes.writer import scene_text
from game.geometry import Circle, Kind, Line, Piece, Polygon
from game.model.errors import BadInputError
from game.model.scene_questions import (
    AttackQuestion,
    RouteQuestion,
    Scene,
    SightQuestion,
    TerrainQuestion,
)
from game.model.terms import Condition, Skill, Stat
from game.rules.verdicts import judge
from tests.marks import rule

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "scenes.md").read_text("utf-8")
EXAMPLE = re.findall(r"```json\n(.*?)```", MANUAL, re.S)[0]
ANA = {"id": "ana", "side": "red", "at": [5, 5]}
BO = {"id": "bo", "side": "blue", "at": [9, 5]}
BUSH = {"kinds": ["obscuring"], "circle": [20, 20, 2]}


def scene(**fields):
    return scene_from({"table": [36, 24], "models": [ANA, BO]} | fields, "duel.json", ROOT)


def ana(**fields):
    return {"models": [BO, ANA | fields]}


def model(**fields):
    return scene(**ana(**fields)).table.models["ana"]


def weapons(model):
    return [(item.weapon.id, item.readied) for item in model.items]


def test_a_bare_table_is_a_scene():
    bare = scene_from({"table": [36, 24]}, "bare.json", ROOT)

    assert (bare.table.terrain.width, bare.table.terrain.height) == (36, 24)
    assert (bare.table.models, bare.questions, bare.warnings) == ({}, (), ())
    assert bare.table.scenario.name == "Range & Sight"


def test_each_shape_becomes_a_named_piece():
    wall = {"name": "Wall", "kinds": ["impassable", "blocking"], "line": [[1, 1], [1, 4]]}
    pond = {"kinds": ["difficult"], "polygon": [[0, 0], [2, 0], [0, 2]]}

    assert scene(terrain=[wall, BUSH, pond]).table.terrain.pieces == (
        Piece("Wall", (Kind.BLOCKING, Kind.IMPASSABLE), Line(((1, 1), (1, 4)))),
        Piece("Terrain 2", (Kind.OBSCURING,), Circle((20, 20), 2)),
        Piece("Terrain 3", (Kind.DIFFICULT,), Polygon(((0, 0), (2, 0), (0, 2)))),
    )


def test_a_bow_tie_is_repaired_with_a_warning():
    tied = scene(terrain=[{"kinds": ["blocking"], "polygon": [[0, 0], [2, 2], [2, 0], [0, 2]]}])

    assert len(tied.table.terrain.pieces) == 2
    assert tied.warnings == ("terrain[0].polygon: the outline crosses itself, and was repaired.",)


def test_a_scenes_terrain_goes_on_top_of_its_map():
    vale = load_map("greywater-vale")

    read = scene_from({"map": "Greywater Vale", "terrain": [BUSH]}, "vale.json", ROOT)

    *old, new = read.table.terrain.pieces
    assert (tuple(old), new.shape) == (vale.terrain.pieces, Circle((20, 20), 2))
    assert read.art == vale.art


def test_a_model_is_a_new_cazador_unless_it_says_otherwise():
    plain = model()

    assert (plain.profile.id, plain.on_table, plain.base) == ("cazador", True, Circle((5, 5), 0.5))
    assert weapons(plain) == [("hand-weapon", True)]


@rule("C5")
def test_special_gear_is_readied_or_stowed_beside_three_weapons():
    laden = model(readied=["Fire Bomb", "spear"], stowed=["bow", "whip", "poison-vial"])

    assert weapons(laden) == [("spear", True), ("bow", False), ("whip", False)]
    assert [(each.gear.id, each.readied, each.ammo) for each in laden.gear] == [
        ("fire-bomb", True, 2),
        ("poison-vial", False, 2),
    ]


@rule("W4")
def test_an_artifact_is_borne_without_being_readied():
    hero = model(artifacts=["spear-of-achilles"], lost=15)

    assert (hero.full_wounds, weapons(hero)) == (16, [("hand-weapon", True)])


@rule("W4")
def test_whoever_wields_an_artifact_bears_it():
    assert model(readied=["spear-of-achilles"]).full_wounds == 16


def test_gear_and_artifacts_survive_being_written():
    first = scene(**ana(readied=["fire-bomb"], artifacts=["helm-of-hector"]))

    assert scene_from(json.loads(scene_text(first)), "copy.json", ROOT) == first


def test_a_model_takes_its_overrides():
    hurt = model(base=2, stats={"PROW": 5, "melee": 2}, lost=4, conditions=["Knocked Down"])

    assert (hurt.radius, hurt.wounds_left, hurt.bloodied) == (1, 8, True)
    assert (hurt.profile.stats[Stat.PROW], hurt.profile.stats[Stat.SHRP]) == (5, 3)
    assert hurt.profile.skills == {Skill.MELEE: 2}
    assert list(hurt.conditions) == [Condition.KNOCKED_DOWN]


def test_readied_replaces_all_the_weapons_and_stowed_only_the_stowed():
    assert weapons(model(profile="stalker", readied=["spear"])) == [("spear", True)]
    assert weapons(model(profile="stalker", readied=[])) == []
    assert weapons(model(profile="stalker", stowed=["net"])) == [("bow", True), ("net", False)]


def test_only_sides_with_crew_models_are_crews():
    deer = {"id": "deer", "side": "herd", "at": [1, 1], "profile": "deer"}

    table = scene(models=[ANA, deer, BO, ANA | {"id": "al", "side": " RED"}]).table

    assert [(crew.id, crew.livery) for crew in table.crews.values()] == [("red", 0), ("blue", 1)]
    assert [each.id for each in table.members("red")] == ["ana", "al"]


def test_positions_that_play_forbids_are_still_read():
    table = scene(models=[ANA | {"at": [-3, 99]}, BO, BO | {"id": "twin"}]).table

    assert [each.at for each in table.standing] == [(-3, 99), (9, 5), (9, 5)]


def test_each_kind_of_question():
    ask = [
        {"sight": ["ana", "bo"], "range": 0},
        {"route": "bo", "to": [1, 2]},
        {"attack": ["bo", "ana"], "weapon": "Hand Weapon"},
        {"attack": ["bo", "ana"], "weapon": "unarmed"},
        {"terrain": [0, 0]},
    ]

    assert scene(ask=ask).questions == (
        SightQuestion("ana", "bo", 0),
        RouteQuestion("bo", (1, 2)),
        AttackQuestion("bo", "ana", "hand-weapon"),
        AttackQuestion("bo", "ana", "unarmed"),
        TerrainQuestion((0, 0)),
    )


def test_an_option_that_the_game_knows_is_put_in_play():
    data = {"table": [9, 9], "options": ["Snap Shot"]}

    assert scene_from(data, "s.json", ROOT, ["snap-shot"]).table.options == ("snap-shot",)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_people_really_save_it_reads_like_a_clean_one(tmp_path, encoding):
    untidy = EXAMPLE
    for clean in ("models", "kinds", "blocking", "stalker", "SHRP", "route"):
        untidy = untidy.replace(f'"{clean}"', f'" {clean.swapcase()} "')
    path = tmp_path / "scene.json"
    path.write_text(untidy.replace('["Sol"', '["sol "'), encoding, newline="\r\n")

    assert scene_from(read_json(path), "saved", ROOT) == scene_from(
        json.loads(EXAMPLE), "clean", ROOT
    )


def ring(corners):
    turns = (6.28 * n / corners for n in range(corners))
    return {"kinds": ["blocking"], "polygon": [[cos(turn), sin(turn)] for turn in turns]}


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        ({"version": 2, "weather": "rain"}, "version", "from a newer Huntfield"),
        ({"modles": []}, "", "there is no field “modles”; the nearest is “models”"),
        ({"table": None}, "", "needs “table” or “map”"),
        ({"map": "greywater-vale"}, "", "has both “table” and “map”"),
        ({"table": None, "map": "gone.tmx"}, "map", "gone.tmx: there is no such map file"),
        ({"table": [36, -1]}, "table", "more than 0”"),
        ({"table": [nan, 36]}, "table", "more than 0”"),
        ({"table": [36, 241]}, "table", "limit of 240”"),
        ({"options": ["snap-shot"]}, "options[0]", "there is no option “snap-shot”"),
        ({"terrain": [BUSH | {"circle": [1, 1, -2]}]}, "terrain[0].circle[2]", "more than 0"),
        ({"terrain": [BUSH | {"kinds": ["obscurring"]}]}, "terrain[0].kinds[0]", "“obscuring”"),
        ({"terrain": [{"kinds": []}]}, "terrain[0]", "needs “polygon”, “circle” or “line”"),
        ({"terrain": [{"kinds": [], "line": [[1, 1]] * 2}]}, "terrain[0].line", "two different"),
        ({"terrain": [BUSH] * 5_001}, "terrain", "limit of 5,000"),
        ({"terrain": [ring(1_000)] * 101}, "terrain", "limit of 100,000 vertices"),
        ({"models": [ANA] * 501}, "models", "limit of 500"),
        ({"models": [ANA, ANA | {"id": "Ana "}]}, "models[1].id", "already the id"),
        ({"models": [{"id": "a", "side": "red"}]}, "models[0].at", "is missing"),
        (ana(at=[1]), "models[1].at", "must be a list of 2 numbers, not [1]"),
        (ana(at=[1, nan]), "models[1].at[1]", "not NaN"),
        (ana(at=[inf, 1]), "models[1].at[0]", "not Infinity"),
        (ana(base=-1), "models[1].base", "not -1"),
        (ana(side=" "), "models[1].side", "must be text"),
        (ana(profile="dear"), "models[1].profile", "the nearest is “deer”"),
        (ana(stats={"SHARP": 4}), "models[1].stats", "the nearest is “SHRP”"),
        (ana(stats={"PROW": True}), "models[1].stats.PROW", "not true"),
        (ana(lost=12), "models[1].lost", "less than its 12 Wounds"),
        (ana(readied=["bow", "torch"]), "models[1].readied", "need 3 hands"),
        (ana(profile="wolf", readied=["bow"]), "models[1].readied", "uses no weapons"),
        (ana(readied=["sawbones-kit", "spear"]), "models[1].readied", "need 3 hands"),
        (ana(stowed=["fire-bomb"] * 3), "models[1].stowed", "at most 2 pieces"),
        (ana(profile="wolf", artifacts=["helm-of-hector"]), "models[1].artifacts", "Character"),
        (ana(artifacts=["helm"]), "models[1].artifacts[0]", "there is no artifact “helm”"),
        ({"ask": [{"sight": ["ana", "bob"]}]}, "ask[0].sight[1]", "the nearest is “bo”"),
        ({"ask": [{"sight": ["ana", "bo"], "range": -1}]}, "ask[0].range", "not -1"),
        ({"ask": [{"terrain": [1, 1], "range": 2}]}, "ask[0].range", "belongs with “sight”"),
        ({"ask": [{"route": "ana"}]}, "ask[0].to", "is missing"),
        ({"ask": [{"attack": ["ana", "bo"], "weapon": "bwo"}]}, "ask[0].weapon", "“bow”"),
        ({"ask": [{}]}, "ask[0]", "needs “sight”, “route”, “attack”, “terrain” or “template”"),
    ],
)
def test_a_fault_is_named_with_its_file_and_place(fields, place, cause):
    with pytest.raises(BadInputError) as caught:
        scene(**fields)

    assert (caught.value.source, caught.value.place) == ("duel.json", place)
    assert cause in caught.value.cause


def test_a_name_that_fits_two_models_is_refused():
    twins = [ANA | {"id": "red-1"}, BO | {"id": "red_1"}]

    with pytest.raises(BadInputError, match="ambiguous"):
        scene(models=twins, ask=[{"route": "red 1", "to": [1, 1]}])


def slots(value):
    """Every list or object in parsed JSON, with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


def outcome(data):
    try:
        return scene_from(data, "odd.json", ROOT)
    except BadInputError as error:
        return str(error)


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text()


@given(st.data(), SCALARS | st.lists(SCALARS) | st.dictionaries(st.text(), SCALARS))
def test_any_value_anywhere_is_read_or_refused_in_one_line(data, value):
    odd = json.loads(EXAMPLE)
    holder, key = data.draw(st.sampled_from(list(slots(odd))))
    holder[key] = value

    result = outcome(odd)

    assert isinstance(result, Scene) or re.fullmatch(r"odd\.json: .+", result)


@pytest.mark.parametrize(("gap", "visible"), [(0.01, False), (0.03, True)])
def test_a_gap_under_a_fiftieth_of_an_inch_between_walls_is_closed(gap, visible):
    walls = [[[7, 0], [7, 5]], [[7, 5 + gap], [7, 24]]]
    read = scene(terrain=[{"kinds": ["blocking"], "line": line} for line in walls])

    assert judge(read.table, "ana", "bo", None).visible is visible
    assert ["was closed" in warning for warning in read.warnings] == ([] if visible else [True])


def test_a_scene_whose_gaps_were_closed_is_unchanged_by_saving_and_opening():
    corners = (4, 6), (4.005, 8.005), (6.019, 8.012)
    squares = [[[x, y], [x + 2, y], [x + 2, y + 2], [x, y + 2]] for x, y in corners]
    first = scene(terrain=[{"kinds": ["blocking"], "polygon": each} for each in squares])

    again = scene_from(json.loads(scene_text(first)), "again.json", ROOT)

    assert (again.table.terrain, again.warnings) == (first.table.terrain, ())
