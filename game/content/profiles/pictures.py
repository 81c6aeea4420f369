"""A profile's own picture: reading it from a file, and checking one that was stored."""

from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from game.content.io.files import is_network_path, locate, read_bytes
from game.content.io.images import DECODING_ERRORS, eight_bit, image_size, open_image, upright
from game.content.io.source_location import SourceLocation, abridged
from game.model.errors import BadInputError

SIDE = 128
"""Pixels. A picture is kept at this size, since every save that uses it holds it."""
_MOST_STORED_BYTES = 32_000
_MOST_FILE_BYTES = 5_000_000
_LONGEST_SIDE = 4096


def read_picture(reference: str | None, place: SourceLocation) -> bytes:
    """Returns a file's picture as a small square PNG, with none of its name or metadata."""
    if reference is None:
        return b""
    at, name = place.field("picture"), f"“{abridged(reference)}”"
    if is_network_path(reference):
        at.refuse(f"{name} is on the network; copy it beside this file")
    try:
        path = locate(reference, Path(place.source))
        data = read_bytes(path) if path else None
    except BadInputError as error:
        at.refuse(f"{name}: {error.cause}")
    if data is None:
        at.refuse(f"there is no file {name} beside this one")
    if len(data) > _MOST_FILE_BYTES:
        at.refuse(f"{name} is over the limit of {_MOST_FILE_BYTES // 10**6} MB")
    if not (size := image_size(data)):
        at.refuse(f"{name} is not a picture; save it as a PNG or a JPEG")
    if max(size) > _LONGEST_SIDE:
        at.refuse(f"{name} is over the limit of {_LONGEST_SIDE:,} pixels a side")
    try:
        image = open_image(data)
        picture = upright(eight_bit(image).convert("RGBA"), image)
    except DECODING_ERRORS:
        at.refuse(f"{name} is damaged")
    pixels, stored = ImageOps.fit(picture, (SIDE, SIDE)).tobytes(), BytesIO()
    Image.frombytes("RGBA", (SIDE, SIDE), pixels).quantize().save(stored, "PNG")
    return stored.getvalue()


def is_stored_picture(data: bytes) -> bool:
    """Whether some bytes are a picture such as `read_picture` makes."""
    if len(data) > _MOST_STORED_BYTES or image_size(data) != (SIDE, SIDE):
        return False
    try:
        Image.open(BytesIO(data), formats=("PNG",)).load()
    except DECODING_ERRORS:
        return False
    return True
