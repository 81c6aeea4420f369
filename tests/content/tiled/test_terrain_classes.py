import pytest

from tests.content.tiled.map_builder import (
    GRASS,
    SHEET,
    WALL,
    WALL_TILE,
    element,
    kinds_at,
    map_object,
    objects,
    properties,
    tiles,
)


@pytest.mark.parametrize(
    ("written", "style", "name", "kinds"),
    [
        (" Walls ", "wall", "Wall", WALL),
        ("THICKET", "thicket", "Thicket", ("blocking", "difficult")),
        ("forests", "forest", "Forest", ("difficult", "obscuring")),
        ("Marshes", "marsh", "Marsh", ("difficult",)),
        ("Deep Water", "deep-water", "Deep water", ("impassable",)),
        ("bramble", "bramble", "Bramble", ("dangerous",)),
        ("dangerous", "dangerous", "Dangerous terrain", ("dangerous",)),
    ],
)
def test_a_class_gives_kinds_however_it_is_spelt(builder, written, style, name, kinds):
    (piece,) = builder.load(objects(map_object(type=written))).terrain.pieces
    assert (piece.style, piece.name, piece.kinds) == (style, name, kinds)


def test_a_named_object_keeps_its_name_as_one_line(builder):
    (piece,) = builder.load(objects(map_object(type="rock", name=" Old&#10;stone "))).terrain.pieces
    assert piece.name == "Old stone"


@pytest.mark.parametrize(
    ("layer", "own", "style"),
    [
        ({"name": "Woods"}, {}, "wood"),
        ({"name": "Woods", "class_": "water"}, {}, "water"),
        ({"name": "Woods", "class_": "scenery"}, {}, "wood"),
        ({"name": "Woods"}, {"type": "rock"}, "rock"),
    ],
)
def test_something_with_no_class_takes_its_layers_class_or_name(builder, layer, own, style):
    (piece,) = builder.load(objects(map_object(**own), **layer)).terrain.pieces
    assert piece.style == style


def test_a_tiles_class_comes_before_its_layers_name(builder):
    field = builder.load(SHEET, tiles({(0, 0): WALL_TILE, (5, 0): GRASS}, name="water"))
    assert kinds_at(field, 0.5, 0.5) == WALL
    assert kinds_at(field, 5.5, 0.5) == ("difficult",)


def test_a_group_lends_its_class_but_not_its_name(builder):
    assert builder.load(element("group", objects(map_object()), class_="wall")).terrain.pieces
    assert not builder.load(
        element("group", objects(map_object()), name="Buildings")
    ).terrain.pieces


@pytest.mark.parametrize(
    ("overrides", "kinds"),
    [
        ({"kinds": "Obscuring,  difficult"}, ("difficult", "obscuring")),
        ({"blocking": "false"}, ("impassable",)),
        ({"Obscuring": "true"}, ("blocking", "impassable", "obscuring")),
        ({"kinds": "none"}, ()),
    ],
)
def test_properties_override_the_class(builder, overrides, kinds):
    field = builder.load(objects(map_object(properties(**overrides), type="wall")))
    assert kinds_at(field, 3, 3) == kinds


def test_a_class_of_ones_own_with_kinds_is_terrain(builder):
    field = builder.load(objects(map_object(properties(kinds="obscuring"), type="hedge")))
    assert [piece.name for piece in field.terrain.pieces] == ["Hedge"]
    assert not field.warnings


def test_a_misspelt_kind_is_a_warning_and_leaves_the_wall_standing(builder):
    field = builder.load(objects(map_object(properties(kinds="blokking"), type="wall")))
    assert kinds_at(field, 3, 3) == WALL
    assert "“blokking” is unknown; the nearest is “blocking”" in field.warnings[0]


@pytest.mark.parametrize(
    ("written", "height"),
    [("2", 2), ("2.5", 2.5), (".5", 0.5), ("5e-1", 0.5), ("241", 1), ("1" * 200_000 + "x", 1)],
    ids=range(6),
)
def test_a_height_is_a_number_of_inches_or_else_a_warning(builder, written, height):
    field = builder.load(objects(map_object(properties(height=written), type="hill")))
    assert field.terrain.pieces[0].height == height
    assert len(field.warnings) == (height == 1)


def test_an_unknown_class_is_a_warning_that_names_the_object_and_the_nearest(builder):
    field = builder.load(
        objects(map_object(type="wood"), map_object(id=7, name="Keep", type="biulding"))
    )
    assert field.warnings == (
        "Object 7 “Keep” on layer “things”: the class “biulding” is unknown; "
        "the nearest is “building”.",
    )


def test_a_map_with_no_terrain_says_how_to_add_some(builder):
    how, slip = builder.load(objects(map_object(), name="Forrest")).warnings
    assert "no terrain" in how
    assert "Class" in how
    assert "was “forest” meant?" in slip


def test_painted_may_be_set_on_the_shape_its_layer_or_the_map(builder):
    painted, wall = properties(painted="true"), map_object(type="wall")
    fields = [
        builder.load(objects(wall)),
        builder.load(objects(map_object(painted, type="wall"))),
        builder.load(objects(painted, wall)),
        builder.load(painted, objects(wall)),
    ]
    assert [field.terrain.pieces[0].painted for field in fields] == [False, True, True, True]
