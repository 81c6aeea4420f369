import struct
import zlib

import pytest
from PIL import Image

from game.content.tiled.images import image_size
from game.model.maps import PlacedImage
from tests.content.tiled.map_builder import (
    FLIP_D,
    FLIP_V,
    GRASS,
    SHEET,
    WALL,
    WALL_TILE,
    element,
    kinds_at,
    map_object,
    objects,
    tiles,
)


def image_layer(source, **values):
    return element("imagelayer", element("image", source=source), **values)


def test_a_flipped_tile_is_a_stamp_cut_from_its_sheet(builder):
    sheet = builder.image("sheet.png", 40, 10)
    field = builder.load(SHEET, tiles({(3, 1): WALL_TILE | FLIP_D | FLIP_V}))
    flips = (True, False, True)
    assert field.art.stamps == (PlacedImage(sheet, (10, 0, 10, 10), (3.5, 1.5), (1, 1), 0, flips),)


def test_margins_and_spacing_are_stepped_over(builder):
    builder.image("spaced.png", 39, 39)
    image = element("image", source="spaced.png", trans="ff00ff")
    sheet = element("tileset", image, firstgid=1, tilewidth=10, tileheight=10, margin=8, spacing=1)
    (stamp,) = builder.load(sheet, tiles({(0, 0): 3})).art.stamps
    assert (stamp.crop, stamp.transparent) == ((8, 19, 10, 10), (255, 0, 255))


def test_a_tile_object_turns_about_its_anchor(builder):
    (stamp,) = builder.load(SHEET, objects(map_object(gid=GRASS, width=40, rotation=90))).art.stamps
    assert (stamp.centre, stamp.size, stamp.rotation) == ((3, 4), (4, 2), 90)


def test_a_photo_takes_its_size_from_its_file_and_its_wash_from_its_groups(builder):
    photo = builder.image("my photo.jpg", 120, 80)
    layer = image_layer(".\\My Photo.JPG", offsetx=10, opacity=0.5, tintcolor="#ff8000")
    field = builder.load(
        element("group", layer, offsety=20, opacity=0.5), backgroundcolor="#102030"
    )
    expected = PlacedImage(photo, None, (7, 6), (12, 8), opacity=0.25, tint=(255, 128, 0))
    assert (field.art.stamps, field.art.background) == ((expected,), (16, 32, 48))


def test_a_repeating_image_covers_the_table(builder):
    builder.image("cloth.png", 100, 100)
    stamps = builder.load(image_layer("cloth.png", repeatx=1, offsetx=30)).art.stamps
    assert [stamp.centre for stamp in stamps] == [(-2, 5), (8, 5), (18, 5), (28, 5)]


@pytest.mark.parametrize(("order", "heights"), [("topdown", [1, 8]), ("index", [8, 1])])
def test_objects_are_drawn_in_their_layers_order(builder, order, heights):
    layer = objects(map_object(gid=GRASS, y=90), map_object(gid=GRASS), draworder=order)
    assert [stamp.centre[1] for stamp in builder.load(SHEET, layer).art.stamps] == heights


def test_missing_art_is_a_warning_and_its_terrain_stands(builder):
    field = builder.load(SHEET.replace("sheet.png", "lost.png"), tiles({(1, 1): WALL_TILE}))
    assert kinds_at(field, 1.5, 1.5) == WALL
    assert not field.art.stamps
    assert field.warnings == ("The image “lost.png”: its file is missing. It is not drawn.",)


def test_a_huge_image_is_left_out_by_its_header_alone(builder):
    header = struct.pack(">4sII5B", b"IHDR", 60_000, 60_000, 8, 6, 0, 0, 0)
    chunks = struct.pack(">I17sII4s", 13, header, zlib.crc32(header), 0, b"IDAT")
    (builder.folder / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    field = builder.load(image_layer("huge.png"))
    assert not field.art.stamps
    assert "limit of 80,000,000 pixels" in field.warnings[-1]


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "a.bmp"])
def test_an_image_is_measured_from_its_header(builder, name):
    builder.image(name, 301, 17)
    data = (builder.folder / name).read_bytes()
    assert image_size(data) == (301, 17)
    assert image_size(data[:14]) is None


@pytest.mark.parametrize("name", ["a.gif", "a.webp"])
def test_a_gif_or_a_webp_is_measured(tmp_path, name):
    Image.new("RGB", (301, 17)).save(tmp_path / name)
    assert image_size((tmp_path / name).read_bytes()) == (301, 17)


def test_a_header_of_endless_padding_has_no_size(builder):
    builder.image("a.jpg", 301, 17)
    data = (builder.folder / "a.jpg").read_bytes()
    assert image_size(data[:2] + b"\xff" * 10 + data[2:]) == (301, 17)
    assert image_size(data[:2] + b"\xff" * 500_000 + data[2:]) is None
