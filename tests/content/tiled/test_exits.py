import pytest

from game.geometry import Line
from tests.content.tiled.map_builder import GRASS, SHEET, map_object, objects, tiles
from tests.marks import rule


@rule("T9")
@pytest.mark.parametrize(
    ("marks", "stretches"),
    [
        ([map_object(y=0)], [((2, 0), (4, 0))]),
        ([map_object(x=230)], [((24, 2), (24, 4))]),
        ([map_object(y=219.9)], [((2, 24), (4, 24))]),
        ([map_object(x=0, y=0)], [((0, 0), (2, 0)), ((0, 0), (0, 2))]),
        ([map_object('<polyline points="0,0 90,0"/>', x=0, y=0)], [((0, 0), (9, 0))]),
        ([map_object(y=0), map_object(y=0, x=30)], [((2, 0), (5, 0))]),
    ],
    ids=["touching", "across", "a slip short", "a corner", "a line", "overlapping"],
)
def test_an_exit_marks_the_stretch_of_edge_that_it_touches(builder, marks, stretches):
    terrain = builder.load(objects(*marks, name="Exits")).terrain
    assert terrain.exits == tuple(map(Line, stretches))
    assert not terrain.pieces


def test_tiles_may_mark_an_exit(builder):
    field = builder.load(SHEET, tiles({(0, 5): GRASS, (0, 6): GRASS}, name="exit"))
    assert field.terrain.exits == (Line(((0, 5), (0, 7))),)


def test_an_exit_in_the_middle_of_the_table_is_a_warning(builder):
    field = builder.load(objects(map_object(type="exit")))
    assert not field.terrain.exits
    assert "table's edge" in field.warnings[-1]
