"""Maps as people make them: collision, everyday words and hidden layers, and their warnings."""

import json

import pytest

from game.model.asset_paths import MAPS
from game.model.maps import TerrainLayer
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

IMPASSABLE, WOOD = ("impassable",), ("difficult", "obscuring")


def sheet(*children, height=10, **values):
    """A tileset whose first tile has these children and attributes, and whose second is plain."""
    image, tile = element("image", source="sheet.png"), element("tile", *children, id=0, **values)
    return element("tileset", image, tile, firstgid=1, tilewidth=10, tileheight=height)


@pytest.mark.parametrize(
    ("name", "kinds"),
    [
        ("collision", IMPASSABLE),
        ("Collisions", IMPASSABLE),
        ("CollisionLayer", IMPASSABLE),
        ("wall_colliders 2", IMPASSABLE),
        ("rocks_blocking", WALL),
        ("smoke-blocking", ("blocking",)),
        ("walls_obscuring", ("obscuring",)),
        ("Scree (difficult and dangerous)", ("dangerous", "difficult")),
        ("Hedges", ("blocking", "difficult")),
        ("ruin", WOOD),
        ("River", ("difficult",)),
        ("trees", WOOD),
        ("Houses", WALL),
        ("churches", WALL),
        ("Walls 2", WALL),
        ("lake", IMPASSABLE),
        ("Roads", ()),
    ],
)
def test_a_word_gives_the_same_terrain_as_a_layers_name_or_as_a_class(builder, name, kinds):
    other = objects(map_object(type="water", x=100))
    for layer in (
        objects(map_object(), name=name),
        objects(map_object(type=name)),
        objects(map_object(), class_=name),
    ):
        field = builder.load(layer, other)
        assert (kinds_at(field, 3, 3), field.warnings) == (kinds, ())


@pytest.mark.parametrize("name", ["non_blocking", "NoCollision", "Walls level 2", "unblocking"])
def test_a_name_that_only_contains_a_word_gives_no_terrain(builder, name):
    assert not builder.load(SHEET, tiles({(2, 2): GRASS}, name=name)).terrain.pieces


def test_an_everyday_word_names_the_piece_and_takes_its_classs_look(builder):
    (piece,) = builder.load(objects(map_object(type="Hedges"))).terrain.pieces
    assert (piece.name, piece.style, piece.painted) == ("Hedge", "thicket", False)


@pytest.mark.parametrize("visible", [0, 1])
def test_collision_counts_hidden_or_not_and_is_never_art(builder, visible):
    for parts in (
        [SHEET, tiles({(2, 2): GRASS}, name="Collision", visible=visible)],
        [SHEET, element("group", tiles({(2, 2): GRASS}), name="Collision", visible=visible)],
        [SHEET, objects(map_object(gid=GRASS, y=40), name="Collision", visible=visible)],
        [sheet(type="collision"), tiles({(2, 2): 1}, visible=visible)],
        [objects(map_object(type="collision", visible=visible))],
        [objects(map_object(type="platform", visible=visible), name="Collision")],
    ):
        field = builder.load(*parts)
        assert (kinds_at(field, 2.5, 2.5), field.art.stamps, field.warnings) == (IMPASSABLE, (), ())


@pytest.mark.parametrize(
    ("layer", "kinds", "drawn"),
    [
        ({}, IMPASSABLE, 2),
        ({"visible": 0}, IMPASSABLE, 0),
        ({"name": "Trees"}, ("difficult", "impassable", "obscuring"), 2),
    ],
)
def test_a_tile_that_collides_is_impassable(builder, layer, kinds, drawn):
    field = builder.load(sheet(properties(collides="true")), tiles({(2, 2): 1, (5, 2): 2}, **layer))
    assert kinds_at(field, 2.5, 2.5) == kinds
    assert "impassable" not in kinds_at(field, 5.5, 2.5)
    assert len(field.art.stamps) == drawn
    assert all(piece.painted for piece in field.terrain.pieces)


@pytest.mark.parametrize("value", ["false", "top"])
def test_any_other_value_of_collides_is_ignored(builder, value):
    assert not builder.load(sheet(properties(collides=value)), tiles({(2, 2): 1})).terrain.pieces


@pytest.mark.parametrize(
    ("parts", "kinds"),
    [
        ([objects(map_object(properties(obscuring="true"), type="hedge"))], ("obscuring",)),
        ([objects(map_object(properties(dangerous="true")), name="Trees")], ("dangerous",)),
        ([objects(map_object(), name="Walls", class_="trees")], WALL),
        ([element("group", objects(map_object(), name="River"), class_="wall")], WALL),
        ([objects(map_object(type="water"), name="Collision")], ("difficult",)),
        ([objects(properties(kinds="none"), map_object(), name="Houses")], ()),
        ([sheet(properties(collides="true"), type="wood"), tiles({(2, 2): 1})], WOOD),
    ],
)
def test_a_class_or_a_property_comes_before_any_other_word(builder, parts, kinds):
    assert kinds_at(builder.load(*parts), 2.5, 2.5) == kinds


def test_art_on_a_layer_called_trees_is_terrain_only_if_the_map_marks_none_by_class(builder):
    art = SHEET, tiles({(9, 9): GRASS}, name="Trees")
    assert kinds_at(builder.load(*art, tiles({(0, 0): GRASS}, name="Walls")), 9.5, 9.5) == WOOD

    traced = builder.load(*art, objects(map_object(type="wood")))
    assert kinds_at(traced, 9.5, 9.5) == ()
    assert traced.warnings[0].startswith("Layer “Trees”: it counts only as art")

    classed = tiles({(9, 9): GRASS}, name="Trees", class_="tree")
    assert (
        kinds_at(builder.load(SHEET, classed, objects(map_object(type="wood"))), 9.5, 9.5) == WOOD
    )


def test_hidden_terrain_is_left_out_with_one_warning(builder):
    field = builder.load(
        SHEET,
        objects(map_object(type="wood", x=100)),
        objects(map_object(), map_object(id=2), name="walls", visible=0),
        tiles({(0, 0): WALL_TILE}, name="old", visible=0),
        tiles({(0, 0): GRASS}, name="sketch", visible=0),
        objects(map_object(type="coin"), map_object(), name="notes", visible=0),
    )
    assert [piece.style for piece in field.terrain.pieces] == ["wood"]
    assert field.warnings == (
        "Layer “old”: it is hidden, so its terrain is left out. To use it, show it in Tiled. "
        "The same goes for layer “walls”.",
    )


def test_a_hidden_exit_is_no_exit_even_on_a_collision_layer(builder):
    assert not builder.load(
        objects(map_object(type="exit", x=0), name="Collision", visible=0)
    ).terrain.exits


def test_a_fault_in_something_hidden_never_refuses_the_map(builder):
    field = builder.load(
        objects(map_object(type="wood"), map_object(properties(painted="maybe"), visible=0)),
        objects(map_object(template="gone.tx"), visible=0),
        tiles({(0, 0): 99}, name="Collision", visible=0),
    )
    (warning,) = field.warnings
    assert warning.startswith("Layer “Collision”: hidden collision is left out: uses the tile")


def test_only_a_shape_that_nothing_describes_is_warned_of_as_having_no_class(builder):
    quiet = (
        map_object("<text/>"),
        map_object("<point/>"),
        map_object(gid=GRASS),
        map_object(properties(kinds="none")),
    )
    field = builder.load(
        SHEET, objects(map_object(type="wood"), map_object(id=2, name="Wall"), *quiet)
    )
    (warning,) = field.warnings
    assert warning.startswith("Object 2 “Wall” on layer “things”: it has no class")
    assert "same goes" not in warning


def test_each_cause_is_warned_of_once_and_a_name_is_suggested_only_if_near(builder):
    coins = [map_object(id=n, type="coin") for n in range(1, 41)]
    strays = [map_object(id=n, type="rock", x=900) for n in range(41, 60)]
    others = map_object(type="wood"), map_object(type="hegde"), map_object(type="door")
    coin, hedge, door, stray = builder.load(objects(*coins, *strays, *others)).warnings
    assert coin == (
        "Object 1 on layer “things”: the class “coin” is unknown, and gives no terrain. The same "
        "goes for object 2 on layer “things”; object 3 on layer “things”; and 37 more."
    )
    assert "the nearest is “hedge”" in hedge
    assert "nearest" not in door
    assert "off the table" in stray


def test_a_map_knows_which_layers_gave_terrain(builder):
    field = builder.load(
        SHEET,
        tiles({(0, 0): GRASS}, name="Ground"),
        tiles({(2, 2): GRASS}, name="Walls"),
        objects(map_object(), name="Collisions"),
        objects(map_object(x=900), name="Woods"),
    )
    assert field.layers == (TerrainLayer("Walls", WALL), TerrainLayer("Collisions", IMPASSABLE))


def test_the_class_defaults_that_tileds_export_writes_change_nothing(builder):
    project = json.loads((MAPS / "starter" / "huntfield.tiled-project").read_text("utf-8"))
    defaults = {
        each["name"]: properties(**{m["name"]: str(m["value"]).lower() for m in each["members"]})
        for each in project["propertyTypes"]
    }
    table = defaults.pop("table")
    plain = builder.load(objects(*(map_object(type=name) for name in defaults)))
    exported = builder.load(
        table, objects(*(map_object(d, type=name) for name, d in defaults.items()))
    )
    assert (exported.terrain, exported.warnings) == (plain.terrain, plain.warnings)
    assert exported.label.name == plain.label.name
