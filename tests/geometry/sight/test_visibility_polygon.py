from math import pi
from random import Random

import numpy as np
import pytest
import shapely

from game.geometry import Circle, hull
from tests.geometry.brute_force import blockers, outline, rays_reach
from tests.geometry.tables import THICKET, WALL, any_questions, base, block, cluttered, ground, line
from tests.marks import rule

ARCHER = base(5, 10)


def area(polygons):
    return shapely.union_all([outline(polygon) for polygon in polygons])


@rule("T4")
def test_all_of_a_bare_table_is_seen():
    (table,) = ground().seen_area(ARCHER)
    assert sorted(table.points) == [(0, 0), (0, 36), (36, 0), (36, 36)]


@rule("T2")
def test_a_radius_is_measured_from_the_rim():
    seen = area(ground().seen_area(base(18, 18), radius=12))
    assert seen.area == pytest.approx(pi * 12.5**2, rel=0.002)


@rule("T4")
def test_a_base_of_the_same_size_casts_a_shadow_as_wide_as_itself():
    seen = area(ground().seen_area(ARCHER, [base(8, 10)]))
    assert shapely.LineString([(30, 0), (30, 36)]).difference(seen).length == pytest.approx(1, 0.05)


@rule("T4")
def test_a_base_sees_out_of_its_own_thicket_and_not_through_another():
    seen = area(
        ground(block(THICKET, 3, 8, 7, 12), block(THICKET, 20, 0, 22, 36)).seen_area(ARCHER)
    )
    assert seen.bounds == pytest.approx((0, 0, 20, 36), abs=0.01)


@rule("T4")
@pytest.mark.parametrize(
    "wall",
    [
        [line(WALL, (5.5, 0), (5.5, 36))],
        [block(WALL, 5.5, 0, 7, 10), block(WALL, 5.5, 10, 7, 36)],
        [block(WALL, 5.5, 0, 7, 11), block(WALL, 7, 11, 8, 36)],
    ],
)
def test_nothing_is_seen_through_a_touched_wall_or_a_seam(wall):
    assert area(ground(*wall).seen_area(ARCHER)).bounds[2] < 7.01


@rule("T4")
@pytest.mark.parametrize("seed", range(12))
def test_the_seen_area_is_what_rays_from_the_rim_reach(seed):
    table = cluttered(rng := Random(seed))
    for viewer, _, screens in any_questions(rng, 3):
        seen = area(table.seen_area(viewer, screens))
        points = np.array([(rng.uniform(0, 16), rng.uniform(0, 16)) for _ in range(100)])
        points = points[shapely.distance(outline(viewer), shapely.points(points)) > 0]
        solid = blockers(table, viewer, viewer, screens)
        reached = rays_reach(solid.buffer(0.025), viewer, points)
        assert shapely.dwithin(seen, shapely.points(points[reached]), 0.1).all()
        for point in points[shapely.contains_xy(seen.buffer(-0.02), points)]:
            assert table.sight(viewer, Circle(tuple(point), 0.02), screens).visible


@rule("T5")
@pytest.mark.parametrize("other", [base(15, 14, 3), base(5.2, 10, 3), base(9, 10), ARCHER])
def test_the_hull_is_a_band_round_both_bases(other):
    band = outline(ARCHER).union(outline(other)).convex_hull
    assert outline(hull(ARCHER, other)).hausdorff_distance(band) < 0.01
