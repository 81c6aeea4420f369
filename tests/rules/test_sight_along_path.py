import pytest
import shapely

from game.content.catalogue import shipped
from game.geometry import Line
from game.host.scene_editor import edits
from game.host.scenes import blank_scene
from game.model.scene_questions import RangeLimits
from game.rules.queries.line_of_sight import exposure, seen_area
from tests.marks import rule


def cast_of(scene=None, **places):
    scene = scene or blank_scene()
    for profile, at in places.items():
        scene = edits.add_model(
            scene, edits.new_model(scene.table, shipped().profiles[profile], at)
        )
    return scene.table, *scene.table.standing


@rule("T4", "C1")
def test_a_runner_is_seen_only_once_it_is_past_the_wall_and_in_range_outside_the_minimum():
    walled = edits.add_piece(blank_scene(), edits.new_piece("Wall", Line(((0, 10), (20, 10)))))
    table, archer, deer = cast_of(walled, stalker=(10, 20), deer=(10, 2))

    exposed = exposure(table, deer, ((10, 2), (10, 18)), archer, RangeLimits(8, least=3))

    assert exposed.seen == [pytest.approx((7.5, 16), abs=0.01)]
    assert exposed.seen_in_range == [pytest.approx((9, 14), abs=0.01)]


@rule("T4")
@pytest.mark.parametrize("between", ["wandering-son", "mule"])
def test_a_model_that_is_not_hostile_to_both_hides_nothing(between):
    table, archer, deer, _ = cast_of(stalker=(5, 5), deer=(15, 5), **{between: (10, 5)})

    assert exposure(table, deer, ((15, 5), (20, 5)), archer, None).seen == [(0, 5)]
    assert shows(seen_area(table, archer, deer), (15, 5))


@rule("T4")
def test_a_model_that_is_hostile_to_both_casts_a_shadow():
    table, archer, rival, _ = cast_of(stalker=(5, 5), rogue=(15, 5), **{"wandering-son": (10, 5)})
    table = table.with_model(rival.id, side="rivals")
    rival = table.models[rival.id]

    assert exposure(table, rival, ((15, 5), (20, 5)), archer, None).seen == []
    assert not shows(seen_area(table, archer, rival), (15, 5))


def shows(area, point):
    return any(shapely.contains_xy(shapely.Polygon(p.points, p.holes), *point) for p in area)
