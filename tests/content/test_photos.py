"""Reading photos, and correcting their perspective."""

import zlib
from io import BytesIO
from itertools import combinations, permutations
from math import dist
from random import Random

import numpy as np
import pytest
from PIL import Image

from game.content.photos import ordered_corners, read_photo, table_jpeg
from game.content.tiled.writer import map_files
from game.geometry import Terrain
from game.model.errors import BadInputError
from game.model.maps import Map, MapArt, MapLabel, PlacedImage
from game.render.webp import decode_webp
from tests.made_photos import CORNERS, MARKS, SECRETS, SIDE, pixel_of, save_as_a_phone_does

CLICKS = [tuple(map(round, pixel_of(*corner))) for corner in CORNERS]


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "heic"])
def test_a_photo_from_30_degrees_measures_true_to_a_tenth_of_an_inch(tmp_path, suffix):
    path = save_as_a_phone_does(tmp_path / f"table.{suffix}")
    jpeg = table_jpeg(read_photo(path, decode_webp), CLICKS, (SIDE, SIDE))
    picture = Image.open(BytesIO(jpeg))
    pixels, found = np.asarray(picture.reduce(4), int), {}
    for colour, at in MARKS.items():
        rows, columns = np.nonzero(abs(pixels - colour).sum(axis=2) < 110)
        found[at] = (np.array([columns.mean(), rows.mean()]) + 0.5) * SIDE / len(pixels)
        assert dist(found[at], at) < 0.1
    for a, b in combinations(found, 2):
        assert dist(found[a], found[b]) == pytest.approx(dist(a, b), abs=0.1)
    assert SECRETS[1] in path.read_bytes()
    assert not any(secret in jpeg for secret in SECRETS)
    assert [name for name, _ in picture.applist] == ["APP0"]  # JFIF's own header


def test_the_corners_may_come_in_any_order():
    assert all(ordered_corners(order) == CLICKS for order in permutations(CLICKS))


@pytest.mark.parametrize("last", [(0, 0), (50, 0), (30, 30), (51, 51)])
def test_corners_that_outline_no_table_are_refused(last):
    with pytest.raises(BadInputError, match="do not outline a table"):
        ordered_corners([(0, 0), (100, 0), (0, 100), last])


def test_sixteen_bit_grey_stays_grey(tmp_path):
    Image.new("I;16", (8, 8), 0x8000).save(path := tmp_path / "grey.png")
    assert read_photo(path, decode_webp).getpixel((1, 1)) == (128, 128, 128)


def test_an_animated_webp_is_refused_as_an_animation(tmp_path):
    first, second = (Image.new("RGB", (8, 8), colour) for colour in ("red", "blue"))
    first.save(path := tmp_path / "clip.webp", save_all=True, append_images=[second])
    with pytest.raises(BadInputError, match=r"clip\.webp: is an animation"):
        read_photo(path, decode_webp)


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    Image.new("RGB", (1, 1)).save(path := tmp_path / "huge.png")
    png, header = path.read_bytes(), b"IHDR" + (9000).to_bytes(4) * 2 + bytes([8, 2, 0, 0, 0])
    path.write_bytes(png[:12] + header + zlib.crc32(header).to_bytes(4) + png[33:])
    with pytest.raises(BadInputError, match=r"huge\.png.*9,000 × 9,000.*50 megapixels"):
        read_photo(path, decode_webp)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "heic"])
def test_a_damaged_picture_is_read_or_refused_by_name(tmp_path, suffix):
    path, rng, exif = tmp_path / f"bad.{suffix}", Random(1), Image.Exif()
    with pytest.raises(BadInputError, match="cannot be read"):
        read_photo(path, decode_webp)
    exif[274], exif[272] = 6, "Phone"
    Image.radial_gradient("L").resize((64, 64)).convert("RGB").save(path, exif=exif.tobytes())
    sound, refusals = path.read_bytes(), []
    for _ in range(100):
        data = bytearray(sound[: rng.choice([len(sound), rng.randrange(1, len(sound))])])
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        path.write_bytes(data)
        try:
            assert read_photo(path, decode_webp).mode == "RGB"
        except BadInputError as error:
            refusals.append(error.source)
    assert set(refusals) == {str(path)}


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp"])
def test_a_maps_copy_of_a_cameras_picture_has_no_metadata(tmp_path, suffix):
    exif, path = Image.Exif(), tmp_path / f"ground.{suffix}"
    exif[272] = SECRETS[0].decode()
    Image.new("RGB", (8, 6), "white").save(path, exif=exif, xmp=SECRETS[1], comment=SECRETS[2])
    art = MapArt((PlacedImage(str(path), None, (4, 3), (8, 6)),))
    files = map_files(Map(MapLabel("Club", "", ""), Terrain(8, 6), art), tmp_path / "club.tmx")
    copy = files[f"club-art/{path.name}"]
    assert SECRETS[0] in path.read_bytes()
    assert not any(secret in copy for secret in SECRETS)
    assert Image.open(BytesIO(copy)).getcolors() == [(48, (255, 255, 255))]


def test_a_large_webp_is_shrunk_and_turned_without_pillows_decoder(tmp_path, monkeypatch):
    path, exif, picture = tmp_path / "wide.webp", Image.Exif(), Image.new("RGBA", (8192, 16), "red")
    picture.paste("blue", (4096, 0, 8192, 16))
    exif[274] = 6  # To be turned clockwise, so that the left end is the top.
    picture.save(path, exif=exif, lossless=True)
    monkeypatch.setattr("PIL.WebPImagePlugin.WebPImageFile.load", None)

    photo = read_photo(path, decode_webp)

    assert photo.size == (8, 4096)
    assert photo.getpixel((4, 100)) == pytest.approx((255, 0, 0), abs=3)
    assert photo.getpixel((4, 4000)) == pytest.approx((0, 0, 255), abs=3)
