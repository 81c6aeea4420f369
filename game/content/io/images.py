"""Opens image files with Pillow: their size, their pixels and their metadata."""

import struct
import warnings
from io import BufferedReader, BytesIO

from PIL import ExifTags, Image, ImageOps

from game.content.io.size_limits import MAX_IMAGE_CHUNKS

DECODING_ERRORS = (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error)
"""What Pillow and its plug-ins raise for a damaged file."""

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_METADATA = {"exif", "xmp", "comment", "photoshop", "mp"}
_DRAWING_INFO = {"transparency", "icc_profile"}

Image.MAX_IMAGE_PIXELS = None  # Each reader has a lower limit, and reports the size.


class LimitedReader(BufferedReader):
    """A file that ends after so many reads, so that a header of countless chunks fails quickly."""

    _reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self._reads += 1
        return super().read(size) if self._reads <= 4 * MAX_IMAGE_CHUNKS else b""


def open_image(data: bytes) -> Image.Image:
    """Reads the header of a PNG, JPEG, GIF, BMP or WebP file. Raises one of `DECODING_ERRORS`."""
    with warnings.catch_warnings(action="ignore"):  # About damaged metadata, which is not used.
        return Image.open(LimitedReader(BytesIO(data)), formats=_FORMATS)


def image_size(data: bytes) -> tuple[int, int] | None:
    """The width and height of an image file; None if `open_image` cannot read it."""
    try:
        return open_image(data).size
    except DECODING_ERRORS:
        return None


def image_suffix(data: bytes) -> str:
    """The file suffix for an image that `image_size` can measure."""
    found = open_image(data).format
    return ".jpg" if found in ("JPEG", "MPO") else f".{found}".lower()


def without_metadata(data: bytes) -> bytes:
    """An image file, written afresh if it holds EXIF, XMP or text, as a camera's does.

    Raises one of `DECODING_ERRORS` if it cannot be decoded.
    """
    image = open_image(data)
    with warnings.catch_warnings(action="ignore"):
        if image.format == "PNG":
            image.load()  # Its metadata may follow its pixels.
        if not (_METADATA & image.info.keys() or getattr(image, "text", None)):
            return data
        image.load()
    image.info = {key: image.info[key] for key in _DRAWING_INFO & image.info.keys()}
    kind, file = "JPEG" if image.format == "MPO" else image.format, BytesIO()
    image.save(file, kind, quality=95, lossless=True)
    return file.getvalue()


def eight_bit(image: Image.Image) -> Image.Image:
    """An image with 8 bits to a channel. Pillow's own conversion turns 16-bit grey white."""
    is_deep = image.mode.startswith("I")
    return image.point(lambda value: value / 256).convert("L") if is_deep else image


def upright(pixels: Image.Image, original: Image.Image) -> Image.Image:
    """Turns pixels in place as the EXIF orientation of `original` says, and clears their metadata.

    Only the orientation is passed on, since Pillow cannot rewrite every camera's EXIF.
    """
    orientation = original.getexif().get(ExifTags.Base.Orientation)
    pixels.info.clear()
    pixels.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(pixels, in_place=True)
    return pixels
