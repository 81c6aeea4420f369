import gzip
import struct
import zlib
from base64 import b64encode

import pytest
import zstandard

from game.geometry import Circle, Line
from game.geometry.regions import to_shapely
from tests.content.tiled.map_builder import (
    CORNER_TILE,
    GRASS,
    SHEET,
    WALL,
    WALL_TILE,
    WOOD_TILE,
    element,
    kinds_at,
    map_object,
    objects,
    tiles,
)

GIDS = [GRASS, 0, 0, WALL_TILE]
PACKED = struct.pack("<4I", *GIDS)


def base64_data(packed, compression):
    return element("data", b64encode(packed).decode(), encoding="base64", compression=compression)


def all_bounds(field):
    return sorted(to_shapely(piece.shape).bounds for piece in field.terrain.pieces)


@pytest.mark.parametrize(
    "data",
    [
        '<data encoding="csv">\n1,0,\n0,2\n</data>',
        '<data><tile gid="1"/><tile/><tile gid="0"/><tile gid="2"/></data>',
        base64_data(PACKED, ""),
        base64_data(zlib.compress(PACKED), "zlib"),
        base64_data(gzip.compress(PACKED, mtime=0), "gzip"),
        base64_data(zstandard.compress(PACKED), "zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_encoding_reads_alike(builder, data):
    field = builder.load(SHEET, element("layer", data, width=2, height=2), width=2, height=2)
    assert all_bounds(field) == [(1, 1, 2, 2)]


def test_adjacent_tiles_become_one_piece_with_only_its_corners(builder):
    ring = {(x, y): WOOD_TILE for x in range(2, 7) for y in range(2, 7) if (x, y) != (4, 4)}
    (wood,) = builder.load(SHEET, tiles(ring)).terrain.pieces
    assert set(wood.shape.points) == {(2, 2), (7, 2), (7, 7), (2, 7)}
    assert [set(hole) for hole in wood.shape.holes] == [{(4, 4), (5, 4), (5, 5), (4, 5)}]


def test_tiles_merge_across_layers_and_awkward_offsets_but_not_across_classes(builder):
    lower = tiles({(0, 0): WALL_TILE, (0, 1): WALL_TILE, (2, 0): WOOD_TILE})
    shifted = element("group", lower, tiles({(1, 0): WALL_TILE}), offsetx=10 / 3, offsety=10 / 7)
    field = builder.load(SHEET, shifted)
    assert [piece.style for piece in field.terrain.pieces] == ["wall", "wood"]
    assert all_bounds(field)[0] == pytest.approx((1 / 3, 1 / 7, 7 / 3, 15 / 7), abs=1e-5)


def test_a_tile_with_collision_shapes_contributes_only_those(builder):
    assert all_bounds(builder.load(SHEET, tiles({(3, 5): CORNER_TILE}))) == [(3, 5, 3.6, 5.2)]


def test_collision_lines_join_up_and_circles_stay_exact(builder):
    fence = '<object type="fence" x="0" y="5"><polyline points="0,0 10,0"/></object>'
    post = '<object x="4" y="4" width="2" height="2"><ellipse/></object>'
    sheet = SHEET.replace('<object id="1" x="0" y="0" width="6" height="2"/>', fence + post)
    field = builder.load(sheet, tiles({(1, 1): CORNER_TILE, (2, 1): CORNER_TILE}))
    assert [piece.shape for piece in field.terrain.pieces] == [
        Line(((1, 1.5), (3, 1.5))),
        Circle((1.5, 1.5), 0.1),
        Circle((2.5, 1.5), 0.1),
    ]


def test_a_large_tile_covers_what_it_is_drawn_over(builder):
    builder.image("tower.png", 20, 30)
    tower = element("tile", '<image source="tower.png"/>', id=0, type="building")
    tileset = element("tileset", '<tileoffset x="-5" y="0"/>', tower, firstgid=1)
    field = builder.load(tileset, tiles({(4, 9): 1}))
    assert all_bounds(field) == [(3.5, 7, 5.5, 10)]
    assert (field.art.stamps[0].centre, field.art.stamps[0].size) == ((4.5, 8.5), (2, 3))


def test_a_layers_name_makes_terrain_of_its_cells_not_of_what_overhangs_them(builder):
    builder.image("tower.png", 20, 30)
    tileset = element("tileset", element("tile", '<image source="tower.png"/>', id=0), firstgid=1)
    field = builder.load(tileset, tiles({(4, 9): 1}, name="Walls"))
    assert all_bounds(field) == [(4, 9, 5, 10)]
    assert "only the cells count" in field.warnings[0]


def test_a_hidden_layer_is_neither_terrain_nor_art(builder):
    field = builder.load(SHEET, tiles({(1, 1): WALL_TILE}, visible=0))
    assert (field.terrain.pieces, field.art.stamps) == ((), ())


def chunk_layer(x, y):
    chunk = element("chunk", ",".join(map(str, GIDS)), x=x, y=y, width=2, height=2)
    return element("layer", element("data", chunk, encoding="csv"))


def test_an_infinite_map_grows_to_hold_what_is_on_it(builder):
    field = builder.load(
        SHEET, chunk_layer(30, 0), objects(map_object(type="wall", y=405)), infinite=1
    )
    assert (field.terrain.width, field.terrain.height) == (32, 43)
    assert all_bounds(field) == [(2, 40.5, 4, 42.5), (31, 1, 32, 2)]
    assert not field.warnings


def test_an_infinite_map_painted_left_of_its_origin_moves_as_one(builder):
    field = builder.load(SHEET, chunk_layer(-4, -2), objects(map_object(type="wall")), infinite=1)
    assert (field.terrain.width, field.terrain.height) == (28, 26)
    assert kinds_at(field, 1.5, 1.5) == kinds_at(field, 7, 5) == WALL
    assert [stamp.centre for stamp in field.art.stamps] == [(0.5, 0.5), (1.5, 1.5)]
    assert "4” right and 2” down" in field.warnings[0]


def test_a_sheet_that_runs_past_the_next_firstgid_keeps_its_own_tiles(builder):
    animated = '<tile id="0"><animation><frame tileid="2" duration="9"/></animation></tile>'
    first = SHEET.replace("</tileset>", f"{animated}</tileset>")
    second = SHEET.replace('firstgid="1"', 'firstgid="3"')
    field = builder.load(first, second, tiles({(0, 0): 1, (1, 0): 3, (2, 0): 4 | 1 << 31}))
    assert [stamp.crop[0] for stamp in field.art.stamps] == [20, 0, 10]


def test_a_tileset_listed_twice_serves_both_ranges(builder):
    builder.write("sheet.tsx", SHEET)
    entries = (element("tileset", firstgid=gid, source="sheet.tsx") for gid in (1, 11))
    field = builder.load(*entries, tiles({(0, 0): 2, (1, 0): 13}))
    assert [stamp.crop[0] for stamp in field.art.stamps] == [10, 20]
