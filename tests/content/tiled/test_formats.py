import json

import pytest

from game.content.maps import load_map
from tests.content.tiled.map_builder import (
    CORNER_TILE,
    FLIP_H,
    SHEET,
    element,
    map_object,
    objects,
    properties,
    tiles,
)


def test_the_json_formats_read_like_the_xml_ones(builder):
    square = {"x": 20, "y": 20, "width": 20, "height": 20}
    kinds = [{"name": "kinds", "type": "list", "value": [{"value": "difficult"}]}]
    collision = {"objects": [{"id": 1, "x": 0, "y": 0, "width": 6, "height": 2}]}
    sheet = {"tilewidth": 10, "tileheight": 10, "image": "../sheet.png"}
    sheet["tiles"] = [{"id": 3, "type": "wall", "objectgroup": collision}]
    builder.write("parts/sheet.tsj", json.dumps(sheet))
    template = {"tileset": {"firstgid": 9, "source": "sheet.tsj"}, "object": square | {"gid": 12}}
    builder.write("parts/corner.tj", json.dumps(template))
    triangle = [{"x": 0, "y": 0}, {"x": 30, "y": 0}, {"x": 0, "y": 30}]
    things = [
        square | {"type": "wood", "ellipse": True},
        square | {"properties": kinds, "polygon": triangle},
        square | {"type": "wall", "visible": False},
        {"template": "parts/corner.tj", "x": 20, "y": 90},
    ]
    layers = [
        {"type": "tilelayer", "width": 2, "height": 2, "data": [0, 0, 0, CORNER_TILE | FLIP_H]},
        {"type": "objectgroup", "objects": things},
    ]
    document = {"width": 24, "height": 24, "tilewidth": 10, "tileheight": 10}
    document["tilesets"] = [{"firstgid": 1, "source": "parts/sheet.tsj"}]
    document["layers"] = [{"type": "group", "offsetx": 2.5, "layers": layers}]

    from_json = load_map(builder.write("field.tmj", json.dumps(document)))

    same_things = objects(
        map_object("<ellipse/>", type="wood"),
        map_object(properties(kinds="difficult"), '<polygon points="0,0 30,0 0,30"/>'),
        map_object(gid=CORNER_TILE, y=90),
    )
    same_tiles = tiles({(1, 1): CORNER_TILE | FLIP_H})
    from_xml = builder.load(SHEET, element("group", same_tiles, same_things, offsetx=2.5))
    assert len(from_json.terrain.pieces) == 4
    assert (from_json.terrain, from_json.art) == (from_xml.terrain, from_xml.art)


@pytest.mark.parametrize(
    ("encoding", "declared"),
    [
        ("utf-8-sig", "UTF-8"),
        ("utf-16", "UTF-8"),
        ("utf-16", "UTF-16"),
        ("latin-1", "latin-1"),
        ("cp1252", "ISO-8859-1"),
    ],
)
def test_a_map_saved_by_another_editor_reads_like_a_clean_one(builder, encoding, declared):
    path = builder.save(objects(map_object(type="wall", name="Mur brisé")))
    clean = load_map(path)
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n' + path.read_text(encoding="utf-8")
    path.write_bytes(text.encode(encoding))
    assert load_map(path).terrain == clean.terrain
