import zlib
from base64 import b64encode

import pytest
import zstandard

from game.content.io.size_limits import MAX_FILE_BYTES
from game.content.maps import load_map
from game.model.errors import BadInputError
from tests.content.tiled.map_builder import (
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


def layer_of(text, **coding):
    return element("layer", element("data", text, **coding), name="ground", width=2, height=2)


def nested(depth):
    return "<group>" * depth + objects(map_object(type="wall")) + "</group>" * depth


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "is empty"),
        ("hello", "neither XML nor JSON"),
        ("\n<map>\n<layer></map>", "line 3, column 10: is broken XML"),
        ("<svg/>", "is a picture, not a Tiled map"),
        ("<note/>", "is not a Tiled map. A map is a .tmx or .tmj file"),
        ("<!DOCTYPE html><html><br>", "is a web page, not a Tiled map"),
        ("<tileset/>", "is a Tiled tileset, not a map"),
        ('{"table": [36, 36]}', "is not a Tiled map"),
        ('{"layers": [7]}', "layers: expected a JSON object"),
        ('<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>', "XML entity “a”"),
        ("<map/>", "has no tilewidth"),
    ],
)
def test_a_file_that_is_no_map_is_refused_by_name(builder, text, cause):
    with pytest.raises(BadInputError, match=rf"bad\.tmx: .*{cause}"):
        load_map(builder.write("bad.tmx", text))


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"orientation": "isometric"}, "isometric, and only orthogonal"),
        ({"width": 241}, "limit of 240” a side"),
        ({"width": -3}, "width must be a whole number of at least 1"),
        ({"tilewidth": "NaN"}, "tilewidth must be a finite number"),
    ],
)
def test_a_table_that_cannot_be_is_refused(builder, attributes, cause):
    with pytest.raises(BadInputError, match=cause):
        builder.load(**attributes)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (properties(pixels_per_inch=-4), "pixels_per_inch must be more than 0"),
        ('<tileset firstgid="9" source="gone.tsx"/>', "the tileset “gone.tsx” is missing"),
        (SHEET, "two tilesets have the firstgid 1"),
        (objects(map_object(template="gone.tx")), "the template “gone.tx” is missing"),
        (
            objects(map_object(type="wall", name="Keep", x="inf")),
            "object 1 “Keep”: x must be a finite",
        ),
        (objects(map_object(type="wall", width=-5)), "width cannot be negative"),
        (objects(map_object('<polygon points="0,0 1"/>', type="wall")), "y must be a number"),
        (objects(map_object(properties(blocking="maybe"))), "blocking must be true or false"),
        (tiles({(0, 0): 99}), "gid 99, which no tileset has"),
        (layer_of("1,1,1", encoding="csv"), "“ground”: should hold 2 × 2 tiles, but holds 3"),
        (layer_of("1,1,1,1,1", encoding="csv"), "but holds more"),
        (layer_of("1,1,x,-1", encoding="csv"), "csv tile data is damaged"),
        (layer_of("AAAA", encoding="base64", compression="zlib"), "tile data is damaged"),
        (layer_of("AAAA", encoding="base64", compression="lzma"), "“lzma” is unknown"),
        (nested(33), "limit of 32"),
        (nested(5000), "limit of 32"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_in_a_map_is_refused_with_its_cause(builder, content, cause):
    with pytest.raises(BadInputError, match=cause):
        builder.load(SHEET, content)


def test_groups_may_nest_up_to_the_limit(builder):
    assert kinds_at(builder.load(nested(32)), 3, 3) == WALL


@pytest.mark.parametrize(("name", "library"), [("zlib", zlib), ("zstd", zstandard)])
def test_a_layer_may_not_unpack_past_the_limit(builder, name, library):
    packed = b64encode(library.compress(bytes(MAX_FILE_BYTES + 4), 1)).decode()
    with pytest.raises(BadInputError, match="limit of 50 MB once decompressed"):
        builder.load(layer_of(packed, encoding="base64", compression=name))


def test_pieces_are_counted_after_adjacent_tiles_are_merged(builder):
    solid = {(x, y): WALL_TILE for x in range(144) for y in range(144)}
    apart = {(x, y): WALL_TILE for x, y in solid if x % 2 == y % 2 == 0}
    assert (
        len(builder.load(SHEET, tiles(solid, side=144), width=144, height=144).terrain.pieces) == 1
    )
    with pytest.raises(BadInputError, match="limit of 5,000 terrain pieces"):
        builder.load(SHEET, tiles(apart, side=144), width=144, height=144)


def test_too_many_vertices_are_refused(builder):
    with pytest.raises(BadInputError, match="limit of 100,000 vertices"):
        builder.load(
            objects(map_object(f'<polyline points="{"0,0 1,1 " * 50_001}"/>', type="wall"))
        )
