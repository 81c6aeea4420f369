import io
import os
from pathlib import Path

import pytest

from game.content.maps import load_map
from game.model.errors import BadInputError
from tests.content.tiled.map_builder import element, map_object, objects, tiles


def test_a_map_lists_every_file_it_refers_to_even_if_hidden_or_unused(builder):
    builder.image("photo.png", 240, 240)
    sheet = element("image", source="sheet.png")
    builder.write("set.tsx", element("tileset", sheet, tilewidth=10, tileheight=10))
    builder.write("wall.tx", element("template", map_object(type="wall")))

    field = builder.load(
        element("tileset", firstgid=1, source="set.tsx"),
        element("imagelayer", element("image", source="photo.png"), visible=0),
        element("imagelayer", element("image", source="lost.png")),
        objects(map_object(template="wall.tx")),
    )

    names = "test-field.tmx", "set.tsx", "sheet.png", "wall.tx", "photo.png"
    assert set(map(Path, field.files)) == {(builder.folder / name).resolve() for name in names}


@pytest.fixture
def touched(monkeypatch):
    """Network paths that reached the file system, which is mocked so that none gets further."""
    found = []

    def guard(real):
        def call(path, *arguments, **options):
            if "fileserver" in str(path):
                found.append(path)
                raise FileNotFoundError(path)
            return real(path, *arguments, **options)

        return call

    for module, name in (os, "stat"), (os, "lstat"), (os, "listdir"), (os, "scandir"), (io, "open"):
        monkeypatch.setattr(module, name, guard(getattr(module, name)))
    return found


@pytest.mark.parametrize(
    "share", ["//fileserver/art/", "\\\\fileserver\\art\\", " //fileserver/a/"]
)
def test_a_network_path_in_a_map_tileset_or_template_is_never_touched(builder, touched, share):
    image, far_set = element("image", source=f"{share}a.png"), f"{share}a.tsx"
    builder.write("set.tsx", element("tileset", image, tilewidth=10, tileheight=10))
    builder.write(
        "far.tx", element("template", element("tileset", firstgid=1, source=far_set), map_object())
    )

    for parts in (
        [element("imagelayer", image)],
        [element("tileset", firstgid=1, source="set.tsx"), tiles({(0, 0): 1})],
    ):
        assert "a.png”: it is on the network" in builder.load(*parts).warnings[-1]
    for part in (
        element("tileset", firstgid=1, source=far_set),
        objects(map_object(template=f"{share}a.tx")),
        objects(map_object(template="far.tx")),
    ):
        with pytest.raises(BadInputError, match="is on the network, and is never opened"):
            builder.load(part)
    builder.load(objects(map_object(template=f"{share}a.tx"), visible=0))
    assert not touched


@pytest.mark.parametrize("name", ["club.jpg", "club.png", "club.bmp"])
def test_a_photo_given_as_a_map_is_called_a_picture_whatever_its_name(builder, name):
    photo = Path(builder.image(name, 8, 8))
    for path in photo, builder.folder / "club.tmx":
        path.write_bytes(photo.read_bytes())
        with pytest.raises(BadInputError, match=r"is a picture, not a Tiled map.*Image Layer"):
            load_map(path)


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("club.HEIC", b"\0\0\0\x18ftypheic\xff", "is a picture, not a Tiled map"),
        ("club.zip", b"PK\x03\x04\xff\x80", "A map is a .tmx or .tmj file"),
        ("club.pdf", b"%PDF-1.7\n%\xe2\xe3", "A map is a .tmx or .tmj file"),
        ("scene.json", b'{"table": [36, 36]}', "A map is a .tmx or .tmj file"),
    ],
)
def test_any_other_file_is_told_what_a_map_is(builder, name, data, cause):
    (builder.folder / name).write_bytes(data)
    with pytest.raises(BadInputError, match=cause):
        load_map(builder.folder / name)
