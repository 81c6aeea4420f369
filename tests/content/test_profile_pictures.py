"""A profile's own picture, read from a file."""

from io import BytesIO

import pytest
from PIL import Image

from game.content.io.source_location import SourceLocation
from game.content.profiles.pictures import read_picture


def stored(path):
    png = read_picture(path.name, SourceLocation(str(path.with_name("boar.toml"))))
    return Image.open(BytesIO(png)).convert("RGBA").convert("RGB")


def test_sixteen_bit_grey_stays_grey(tmp_path):
    Image.new("I;16", (8, 8), 0x8000).save(path := tmp_path / "grey.png")
    assert stored(path).getpixel((64, 64)) == (128, 128, 128)


def test_a_picture_is_turned_upright_though_its_other_tags_are_unsound(tmp_path):
    picture, exif = Image.new("RGB", (32, 32), "red"), Image.Exif()
    picture.paste("blue", (16, 0, 32, 32))
    exif[274], exif[272] = 6, "Phone"  # To be turned clockwise, so that the left half is the top.
    # The camera's name is given the tag of the picture's width, which must be a number.
    tags = exif.tobytes().replace((272).to_bytes(2), (256).to_bytes(2), 1)
    picture.save(path := tmp_path / "boar.jpg", exif=tags)

    assert stored(path).getpixel((100, 10)) == pytest.approx((255, 0, 0), abs=8)
    assert stored(path).getpixel((20, 118)) == pytest.approx((0, 0, 255), abs=8)
