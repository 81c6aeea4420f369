import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.content.validate.terrain_shapes import line_through, outline_of
from game.geometry import Line, Polygon
from game.geometry.regions import to_shapely
from game.model.errors import BadInputError


def test_repeated_vertices_are_dropped_without_fuss():
    outline = outline_of([(0, 0), (2, 0), (2, 0), (2, 2), (0, 0)], "scene")
    assert (outline.shapes, outline.warnings) == ((Polygon(((0, 0), (2, 0), (2, 2))),), ())


def test_a_bow_tie_becomes_its_two_lobes():
    outline = outline_of([(0, 0), (2, 2), (2, 0), (0, 2)], "scene", "Rock")
    assert [to_shapely(shape).area for shape in outline.shapes] == [1, 1]
    assert outline.warnings == ("Rock: the outline crosses itself, and was repaired.",)


def test_an_outline_with_no_area_is_a_line():
    assert outline_of([(0, 0), (3, 0), (1, 0)], "scene").shapes == (Line(((0, 0), (3, 0))),)


@pytest.mark.parametrize("read", [outline_of, line_through])
@pytest.mark.parametrize(
    ("points", "cause"),
    [([], "two different"), ([(1, 1)] * 3, "two different"), ([(0, 0), (1e300, 0)], "limit")],
)
def test_points_that_make_no_shape_are_refused(read, points, cause):
    with pytest.raises(BadInputError, match=f"scene: Rock: .*{cause}"):
        read(points, "scene", "Rock")


def test_a_scribble_is_refused_before_it_is_repaired():
    rng = random.Random(1)
    with pytest.raises(BadInputError, match="limit of 100,000 vertices"):
        outline_of([(rng.random(), rng.random()) for _ in range(3000)], "scene")


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), max_size=12).filter(
        lambda points: len(set(points)) > 1
    )
)
def test_any_outline_becomes_valid_shapes(points):
    shapes = outline_of(points, "scene").shapes
    assert shapes
    assert all(to_shapely(shape).is_valid for shape in shapes)
