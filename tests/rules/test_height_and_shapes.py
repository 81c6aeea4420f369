"""Heights, shaped bases and templates in a scene, as the rules answer for them."""

from pathlib import Path

import pytest

from game.content.maps import load_map
from game.content.scenes.base_sizes import parse_base_size
from game.content.scenes.reader import scene_from
from game.content.tiled.writer import write_map
from game.geometry import (
    BaseKind,
    BaseShape,
    Circle,
    Coverage,
    cone_template,
    coverage,
    line_template,
)
from game.host.scenes import scene_code, scene_from_code
from game.model.errors import BadInputError
from game.model.maps import Map, MapArt, MapLabel
from game.records.range_and_sight_text import describe_finding
from game.rules.queries.line_of_sight import distance_to_point, exposure, sees_point
from game.rules.verdicts import finding, illegal_positions, judge
from tests.marks import rule

SOLID = ["blocking", "impassable"]
ROOF = {
    "name": "Barn",
    "kinds": SOLID,
    "polygon": [[8, 8], [12, 8], [12, 12], [8, 12]],
    "height": 3,
}
WAGON = {"base": {"rectangle": [4, 2]}, "facing": 90}


def scene(*models, terrain=(), ask=()):
    models = [
        {"id": "abc"[n], "side": "red" if n == 0 else "blue"} | m for n, m in enumerate(models)
    ]
    data = {"table": [20, 20], "terrain": list(terrain), "models": models, "ask": list(ask)}
    return scene_from(data, "scene.json", Path())


def wording(made):
    return describe_finding(finding(made.table, made.questions[0]))


@rule("E1")
def test_a_profiles_height_counts_only_once_the_table_is_not_flat():
    def sees_past_a_wolf(**more):
        models = (
            {"at": [2, 10]} | more,
            {"at": [12, 10]},
            {"at": [7, 10], "profile": "wolf", "side": "x"},
        )
        return judge(scene(*models).table, "a", "b").visible

    assert (sees_past_a_wolf(), sees_past_a_wolf(height=1.25)) == (False, True)


@rule("E2")
@pytest.mark.parametrize(("x", "elevation", "flaws"), [(7.5, 0, 0), (7.6, 3, 1), (8, 3, 0)])
def test_a_base_that_overlaps_a_roof_is_up_but_may_stop_only_with_its_centre_over_it(
    x, elevation, flaws
):
    table = scene({"at": [x, 10]}, terrain=[ROOF]).table

    assert (table.elevation(table.models["a"]), len(illegal_positions(table))) == (elevation, flaws)


@rule("E5")
def test_the_fix_for_dead_ground_is_a_step_toward_the_edge():
    table = scene({"at": [10, 10]}, {"at": [13, 10]}, terrain=[ROOF]).table

    verdict = judge(table, "a", "b")

    # From 4.25" up to 1.25" at x = 13.5, a line clears (12, 3) from x = 12 - 1.5 * 1.25 / 1.75.
    assert not verdict.visible
    assert verdict.side_view.line.margin < 0
    assert 12 - 1.5 * 1.25 / 1.75 - 10.5 < verdict.sidestep.east <= 0.5


@rule("E5")
def test_a_mover_is_seen_once_it_leaves_the_dead_ground():
    table = scene({"at": [10, 10]}, {"at": [12.5, 10]}, terrain=[ROOF]).table

    seen = exposure(table, table.models["b"], ((12.5, 10), (18, 10)), table.models["a"], None).seen

    assert seen == [(pytest.approx(10.5 + 1.5 * 3 / 1.25 - 13, abs=0.02), 5.5)]


@rule("E5")
def test_a_point_is_seen_and_measured_as_a_model_standing_there_would_be():
    table = scene({"at": [10, 10]}, terrain=[ROOF]).table
    thrower = table.models["a"]

    assert [sees_point(table, thrower, (x, 10)) for x in (14, 14.2)] == [False, True]
    assert distance_to_point(table, thrower, (16.5, 10)) == pytest.approx(6.25)


@rule("E6")
def test_the_move_into_range_is_measured_on_the_level():
    table = scene({"at": [11.5, 10]}, {"at": [18.5, 10]}, terrain=[ROOF]).table

    verdict = judge(table, "a", "b", 5)

    assert verdict.distance == pytest.approx(6.25)
    assert verdict.closer == pytest.approx(6 - (25 - 1.75**2) ** 0.5, abs=0.01)


@rule("E7")
@pytest.mark.parametrize(("x", "has_cover"), [(14, False), (18, True)])
def test_a_fence_covers_only_where_the_lowest_line_from_a_roof_is_down_to_it(x, has_cover):
    fence = {"kinds": ["obscuring"], "line": [[x, 0], [x, 20]], "height": 0.75}
    table = scene({"at": [11.5, 10]}, {"at": [19, 10]}, terrain=[ROOF, fence]).table

    assert bool(judge(table, "a", "b").cover) == has_cover


@rule("E9")
def test_a_shaped_base_is_measured_by_its_outline_and_routes_go_round_it():
    asks = [{"route": "a", "to": [12, 10]}, {"route": "b", "to": [1, 1]}]
    made = scene({"at": [8.5, 10]}, {"at": [10, 10]} | WAGON, ask=asks)

    verdict = judge(made.table, "a", "b")
    round_it, refused = (finding(made.table, each) for each in made.questions)

    assert (verdict.contact, verdict.flaws, verdict.attack.hit > 0) == (True, (), True)
    # Up its side, a quarter turn, along its end, and then round the corner and straight there.
    assert round_it.cost == pytest.approx(2 + 0.785 + 2 + 0.666 + 4.75**0.5, abs=0.03)
    assert "not round" in describe_finding(refused).notes[0]


@rule("E10")
def test_a_template_lists_who_is_under_it():
    ask = [{"template": {"circle": [10, 10, 2]}}]
    text = wording(
        scene({"at": [11.5, 10]}, {"at": [7.5, 10]} | WAGON, {"at": [10, 12.5]}, ask=ask)
    )
    cone, line = cone_template((0, 0), (8, 0)), line_template((0, 0), (8, 0))

    assert text.notes == ("Wholly: a.", "Partly: b.")
    assert [coverage(cone, Circle((x, 0), 0.5)) for x in (0.9, 1, 7.5, 8.5)] == [
        Coverage.PARTLY,
        Coverage.WHOLLY,
        Coverage.WHOLLY,
        Coverage.NONE,
    ]
    assert [coverage(line, Circle((4, y), 0.5)) for y in (0, 1)] == [Coverage.WHOLLY, Coverage.NONE]


def test_heights_shapes_and_templates_travel_in_a_code():
    ditch = {"kinds": ["impassable"], "circle": [3, 3, 1], "height": 0}
    ask = [{"template": {"polygon": [[1, 1], [5, 1], [5, 5]]}}]
    made = scene({"at": [10, 10], "height": 2} | WAGON, terrain=[ROOF, ditch], ask=ask)

    assert scene_from_code(scene_code(made)) == made


def test_heights_travel_in_a_tiled_file_whatever_the_class(tmp_path):
    looks = ("roof", 3), ("hill", 2.5), ("ditch", 0), ("wall", 1), ("roof", None), (None, 0)
    pieces = [
        {"kinds": SOLID, "circle": [2 + 3 * n, 5, 1], "style": style, "height": height}
        for n, (style, height) in enumerate(looks)
    ]
    terrain = scene(terrain=pieces).table.terrain

    write_map(Map(MapLabel("Hills", "hills", ""), terrain, MapArt(), ()), tmp_path / "hills.tmx")

    read = load_map(tmp_path / "hills.tmx").terrain.pieces
    assert [each.height for each in read] == [height for _, height in looks]


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ({"base": {"ovel": [2, 1]}}, "base: there is no field “ovel”; the nearest is “oval”"),
        ({"base": {"oval": [2, 0]}}, "base.oval[1]: must be a number from 0.01"),
        ({"base": {"oval": [2]}}, "base.oval: must be a list of 2 numbers"),
        ({"base": {}}, "base: needs “oval” or “rectangle”"),
        ({"height": 0}, "height: must be a number from 0.01"),
    ],
)
def test_a_bad_base_or_height_is_refused_with_its_place(fields, fault):
    with pytest.raises(BadInputError) as error:
        scene({"at": [5, 5]} | fields)

    assert fault in str(error.value)


def test_base_sizes_are_read_as_millimetres():
    assert parse_base_size("25.4 mm") == 1
    assert parse_base_size(" 60 × 35") == BaseShape(BaseKind.OVAL, 60 / 25.4, 35 / 25.4)
    assert parse_base_size("50.8X25,4 rect") == BaseShape(BaseKind.RECTANGLE, 2, 1)
    for text in ("", "60x", "0x35", "60x35x2", "nan", "99999"):
        with pytest.raises(BadInputError):
            parse_base_size(text)
