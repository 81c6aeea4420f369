from pathlib import Path

from tests.content.tiled.drawing_board import element, objects, thing


def test_a_map_lists_every_file_it_refers_to_even_if_hidden_or_unused(board):
    board.image("photo.png", 240, 240)
    sheet = element("image", source="sheet.png")
    board.write("set.tsx", element("tileset", sheet, tilewidth=10, tileheight=10))
    board.write("wall.tx", element("template", thing(type="wall")))

    field = board.load(
        element("tileset", firstgid=1, source="set.tsx"),
        element("imagelayer", element("image", source="photo.png"), visible=0),
        element("imagelayer", element("image", source="lost.png")),
        objects(thing(template="wall.tx")),
    )

    names = "test-field.tmx", "set.tsx", "sheet.png", "wall.tx", "photo.png"
    assert set(map(Path, field.files)) == {(board.folder / name).resolve() for name in names}
