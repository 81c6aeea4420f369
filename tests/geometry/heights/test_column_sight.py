"""Sight between columns, beside a brute force that shares no code with it."""

from math import dist, tau
from random import Random

import numpy as np
import pytest
import shapely
from shapely import affinity

from game.geometry import (
    BaseKind,
    BaseShape,
    Circle,
    Column,
    Ground,
    Kind,
    Line,
    Piece,
    Polygon,
    ShapedBase,
    Terrain,
    ahead,
)
from game.geometry.regions import to_shapely
from game.geometry.sight.between_columns import column_sight, side_view
from game.geometry.sight.column_analysis import standing_column
from game.geometry.sight.dead_ground import column_seen_area
from tests.marks import rule

SOLID = (Kind.BLOCKING, Kind.IMPASSABLE)


def figure(base):
    if not isinstance(base, ShapedBase):
        return to_shapely(base, 64)
    is_oval = base.shape.kind is BaseKind.OVAL
    unit = shapely.Point(0, 0).buffer(1, 64) if is_oval else shapely.box(-1, -1, 1, 1)
    sized = affinity.scale(unit, base.shape.length / 2, base.shape.width / 2)
    return affinity.translate(affinity.rotate(sized, base.facing, (0, 0)), *base.centre)


def random_table(seed):
    rng = Random(seed)

    def spot(margin=1):
        return rng.uniform(margin, 14 - margin), rng.uniform(margin, 14 - margin)

    def piece(n):
        at, size, turn = spot(3), rng.uniform(1.5, 3), rng.uniform(0, tau)
        ring = tuple(ahead(at, turn + tau * k / 5, size * rng.uniform(0.5, 1)) for k in range(5))
        shape = [Polygon(ring), Circle(at, size / 2), Line(ring[:3])][n % 3]
        return Piece(f"Piece {n}", SOLID, shape, height=rng.choice([1, 1.5, 2, 2.2, 3]))

    def base():
        if rng.random() < 0.6:
            return Circle(spot(), rng.choice([0.5, 1]))
        return ShapedBase(
            spot(), BaseShape(rng.choice(list(BaseKind)), 2.4, 1.2), rng.random() * 360
        )

    ground, columns = Ground(Terrain(14, 14, tuple(map(piece, range(7))))), []
    while len(columns) < 6:
        new = standing_column(ground, base(), rng.choice([0.75, 1.25, 2.5]))
        if new.bottom > (3 if len(columns) % 3 == 0 else 0):
            continue
        if all(figure(new.base).disjoint(figure(each.base)) for each in columns):
            columns.append(new)
    return ground, columns


def clear(starts, ends, prisms):
    """Which lines miss every prism: a line's part at a prism's heights must miss its outline."""
    is_clear, rise = np.ones(len(starts), bool), ends[:, 2] - starts[:, 2]
    rise[rise == 0] = 1e-12
    for outline, bottom, top in prisms:
        shares = np.sort([(z - starts[:, 2]) / rise for z in (bottom, top)], axis=0)
        parts = starts[:, :2] + (ends - starts)[:, :2] * shares.clip(0, 1)[..., None]
        is_level = (shares[0] <= 1) & (shares[1] >= 0)
        shapely.prepare(outline)
        is_clear &= ~(
            is_level & shapely.intersects(outline, shapely.linestrings(parts.swapaxes(0, 1)))
        )
    return is_clear


def points_of(column, rng, count):
    rim = figure(column.base).buffer(-0.001).exterior
    places = shapely.get_coordinates(rim.interpolate(rng.random(count), normalized=True))
    heights = np.minimum(
        column.bottom + rng.random(count) * 4 * (column.top - column.bottom), column.top
    )
    return np.column_stack((places, heights))


def check_table(seed, lines=600):
    ground, columns = random_table(seed)
    rng, answers = np.random.default_rng(seed), []
    for a, b in zip(columns, (*columns[1:], columns[0]), strict=True):
        screens = [each for each in columns if each not in (a, b)]
        prisms = [(figure(each.shape), -1, each.height) for each in ground.terrain.pieces]
        prisms += [(figure(each.base), each.bottom, each.top) for each in screens]
        visible, line = (
            column_sight(ground, a, b, screens).visible,
            side_view(ground, a, b, screens).line,
        )
        assert line.is_clear == visible == column_sight(ground, b, a, screens).visible
        if visible:
            ends = [np.array([[*at, z]]) for at, z in zip(line[:2], line.heights, strict=True)]
            assert clear(*ends, prisms)[0]
            for column, at, z in zip((a, b), line[:2], line.heights, strict=True):
                assert figure(column.base).distance(shapely.Point(at)) < 0.001
                assert column.bottom <= z <= column.top
        else:
            wider = [(each.buffer(0.01), low - 0.01, high + 0.01) for each, low, high in prisms]
            assert not clear(points_of(a, rng, lines), points_of(b, rng, lines), wider).any()
        answers.append(visible)
    return answers


@rule("E5")
def test_a_clear_line_is_clear_and_no_sampled_line_is_where_none_is_found():
    answers = [answer for seed in range(8) for answer in check_table(seed)]

    assert 5 < sum(answers) < len(answers) - 5


def roof_and_wall():
    roof = Piece("Roof", SOLID, Polygon(((2, 8), (6, 8), (6, 12), (2, 12))), height=3)
    wall = Piece("Wall", SOLID, Line(((11, 0), (11, 20))), height=2)
    ground = Ground(Terrain(30, 20, (roof, wall)))
    return ground, standing_column(ground, Circle((5, 10), 0.5), 1.25)


# From (5.5, 4.25) over (11, 2), a line is down to 0.75 at x = 5.5 + 5.5 * 3.5 / 2.25.
LIMIT = 5.5 + 5.5 * 3.5 / 2.25


@rule("E5")
@pytest.mark.parametrize("beyond", [-0.02, 0.02])
def test_the_far_rim_of_a_low_target_comes_into_sight_where_the_line_over_a_wall_meets_it(beyond):
    ground, archer = roof_and_wall()
    target = Column(Circle((LIMIT - 0.5 + beyond, 10), 0.5), 0, 0.75)

    view = side_view(ground, archer, target)

    assert column_sight(ground, archer, target).visible == (beyond > 0)
    assert view.line.margin == pytest.approx(2.25 - 3.5 * 5.5 / (LIMIT + beyond - 5.5), abs=0.001)
    assert [(e.piece.name, round(e.end, 2)) for e in view.sections] == [
        ("Roof", 0.5),
        ("Wall", 5.5),
    ]


@rule("E5")
def test_the_seen_area_leaves_dead_ground_behind_a_wall_and_under_the_roof():
    ground, archer = roof_and_wall()
    seen = shapely.union_all([to_shapely(each) for each in column_seen_area(ground, archer, 0.75)])

    def shows(x):
        return seen.contains(shapely.Point(x, 10))

    # The line over the roof's edge, 0.5" away and 1.25" down, is 3.5" down after 1.4".
    assert [shows(x) for x in (5.8, 6.8, 7.0, 10.9, 11.1)] == [True, False, True, True, False]
    assert [shows(LIMIT - 0.05), shows(LIMIT + 0.05)] == [False, True]


@rule("E5")
def test_a_line_may_pass_under_a_screen_and_through_a_slit():
    platform = Piece("Platform", (Kind.IMPASSABLE,), Circle((10, 10), 2), height=1)
    ground = Ground(Terrain(20, 20, (platform,)))
    a, b, screen = (standing_column(ground, Circle((x, 10), 0.5), 1.25) for x in (4, 16, 10))
    halves = Line(((10, 0), (10, 10.21))), Line(((10, 10.215), (10, 20)))
    slit = Ground(Terrain(20, 20, tuple(Piece("Wall", SOLID, e, height=2) for e in halves)))
    wagon = Column(ShapedBase((16, 10), BaseShape(BaseKind.OVAL, 3, 2), 30), 0, 1.25)

    assert column_sight(ground, a, b, [screen]).visible
    assert not column_sight(ground, a, b, [Column(screen.base, 0, 1.25)]).visible
    assert dist(*column_sight(slit, a, wagon).line) > 9
