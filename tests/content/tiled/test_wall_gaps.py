import pytest
import shapely

from game.geometry.regions import to_shapely
from tests.content.tiled.map_builder import WALL, kinds_at, map_object, objects


def wall(*children, **values):
    return map_object(*children, type="wall", **values)


def solid(field):
    return shapely.union_all([to_shapely(piece.shape) for piece in field.terrain.pieces])


def test_a_slip_between_two_walls_is_closed_flush_with_their_faces(builder):
    field = builder.load(objects(wall(name="West"), wall(id=2, name="East", x=40.15)))
    assert kinds_at(field, 4.007, 3) == WALL
    assert len(field.terrain.pieces) == 2
    assert solid(field).bounds == pytest.approx((2, 2, 6.015, 4), abs=1e-4)
    (warning,) = field.warnings
    assert all(words in warning for words in ("West", "East", "was closed"))


@pytest.mark.parametrize(
    "other",
    [
        wall(x=40.1, y=40.1),
        wall("<ellipse/>", x=40.1),
        wall('<polyline points="0,0 30,0"/>', x=40.1, y=30),
        wall('<polyline points="0,0 0,20"/>', x=40.1),
    ],
    ids=["corner", "circle", "end of a line", "side of a line"],
)
def test_any_two_shapes_that_nearly_touch_are_joined(builder, other):
    field = builder.load(objects(other, wall()))
    figures = [to_shapely(piece.shape) for piece in field.terrain.pieces]
    assert figures[0].intersects(figures[1])


def test_a_slip_between_two_lines_is_patched(builder):
    line = '<polyline points="0,0 20,0"/>'
    assert kinds_at(builder.load(objects(wall(line), wall(line, x=40.1))), 4.005, 2) == WALL


def test_walls_that_meet_at_one_end_are_still_closed_at_the_other(builder):
    arch = wall('<polyline points="0,0 0,-15 20,-15 20,-0.1"/>')
    field = builder.load(objects(wall(), arch))
    assert kinds_at(field, 4, 1.995) == WALL
    assert kinds_at(field, 3, 1.5) == ()


@pytest.mark.parametrize(
    "others",
    [
        [wall(x=40.2)],
        [wall(x=40)],
        [wall('<polygon points="0,0 20,1 20,20 10,10 0,20"/>', x=39)],
        [map_object(type="wood", x=40.1)],
        [wall(x=40.1), wall(x=30, y=10, height=40)],
    ],
    ids=["a window", "touching", "overlapping", "not Blocking", "already covered"],
)
def test_nothing_else_is_changed(builder, others):
    field = builder.load(objects(wall(), *others))
    assert not field.warnings
    assert ((2, 2), (4, 2), (4, 4), (2, 4)) in [each.shape.points for each in field.terrain.pieces]
