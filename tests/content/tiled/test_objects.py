import pytest

from game.geometry import Circle, Line
from game.geometry.regions import to_shapely
from game.model.errors import BadInputError
from tests.content.tiled.map_builder import (
    CORNER_TILE,
    FLIP_H,
    SHEET,
    WALL,
    WALL_TILE,
    element,
    kinds_at,
    map_object,
    objects,
    properties,
)


def only_shape(field):
    (piece,) = field.terrain.pieces
    return piece.shape


def bounds(field):
    return to_shapely(only_shape(field)).bounds


def test_a_round_ellipse_is_a_true_circle_turned_about_its_corner(builder):
    field = builder.load(objects(map_object("<ellipse/>", type="rock", x=50, rotation=90)))
    assert only_shape(field) == Circle((4, 3), 1)


def test_a_capsule_has_straight_sides_and_round_ends(builder):
    field = builder.load(objects(map_object("<capsule/>", type="wall", width=80)))
    assert bounds(field) == (2, 2, 10, 4)
    assert kinds_at(field, 3, 2.01) == WALL
    assert kinds_at(field, 2.2, 2.2) == ()


def test_a_rectangle_with_no_height_is_a_line(builder):
    assert only_shape(builder.load(objects(map_object(type="wall", height=0)))) == Line(
        ((2, 2), (4, 2))
    )


@pytest.mark.parametrize("form", ["<point/>", "<text>Keep out</text>", '<polygon points="1,1"/>'])
def test_what_has_no_extent_is_left_out_with_a_warning(builder, form):
    field = builder.load(objects(map_object(form, type="wall")))
    assert not field.terrain.pieces
    assert "cannot be terrain" in field.warnings[-1]


def test_a_polygon_that_crosses_itself_is_repaired_with_a_warning(builder):
    field = builder.load(
        objects(map_object('<polygon points="0,0 40,40 40,0 0,40"/>', type="wall"))
    )
    assert [kinds_at(field, *at) for at in [(2.5, 4), (5.5, 4), (4, 2.5)]] == [WALL, WALL, ()]
    assert "crosses itself" in field.warnings[0]


def test_pixels_per_inch_sets_the_scale(builder):
    field = builder.load(properties(pixels_per_inch=5), objects(map_object(type="wall")))
    assert (field.terrain.width, field.terrain.height) == (48, 48)
    assert bounds(field) == (4, 4, 8, 8)


def test_an_oblong_tile_is_still_one_inch_each_way(builder):
    field = builder.load(objects(map_object("<ellipse/>", type="wall")), tileheight=20)
    assert bounds(field) == (2, 1, 4, 2)


@pytest.mark.parametrize(
    ("alignment", "expected"),
    [
        ("unspecified", (10, 8, 14, 10)),
        ("topleft", (10, 10, 14, 12)),
        ("center", (8, 9, 12, 11)),
        ("right", (6, 9, 10, 11)),
    ],
)
def test_a_tile_object_hangs_from_its_tilesets_anchor(builder, alignment, expected):
    sheet = SHEET.replace('name="sheet"', f'objectalignment="{alignment}"')
    field = builder.load(sheet, objects(map_object(gid=WALL_TILE, x=100, y=100, width=40)))
    assert bounds(field) == expected


def test_a_collision_shape_is_flipped_stretched_and_turned_with_its_object(builder):
    corner = map_object(gid=CORNER_TILE | FLIP_H, x=100, y=100, width=50, height=100, rotation=90)
    assert bounds(builder.load(SHEET, objects(corner))) == (18, 12, 20, 15)


def test_a_shape_off_the_table_is_left_out_but_one_may_overhang(builder):
    field = builder.load(
        objects(map_object(type="wood", x=-10), map_object(id=2, type="wood", x=400))
    )
    assert bounds(field) == (-1, 2, 1, 4)
    assert field.warnings[0].startswith("Object 2 on layer “things”: it lies off the table")


def test_an_object_overrides_its_template(builder):
    hedge = map_object(
        properties(kinds="blocking", painted="true"), "<ellipse/>", name="Hedge", x=90
    )
    builder.write("hedge.tx", element("template", hedge))
    own = element("object", properties(kinds="obscuring"), template="Hedge.TX", x=0, y=0, name="")
    (piece,) = builder.load(objects(own)).terrain.pieces
    assert (piece.name, piece.kinds, piece.painted) == ("Hedge", ("obscuring",), True)
    assert piece.shape == Circle((1, 1), 1)


def test_a_template_hides_its_objects_unless_they_say_otherwise(builder):
    builder.write("ghost.tx", element("template", map_object(type="wall", visible=0)))
    ghosts = map_object(template="ghost.tx"), map_object(template="ghost.tx", x=90, visible=1)
    assert bounds(builder.load(objects(*ghosts))) == (9, 2, 11, 4)


def test_a_template_that_refers_to_itself_is_refused(builder):
    builder.write("a.tx", element("template", map_object(template="b.tx")))
    builder.write("b.tx", element("template", map_object(template="a.tx")))
    with pytest.raises(BadInputError, match=r"“a\.tx” refers to itself"):
        builder.load(objects(map_object(template="a.tx")))
