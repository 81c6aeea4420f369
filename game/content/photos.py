"""Reads a photo of a table, and corrects its perspective. Only the pixels are kept."""

from collections.abc import Callable, Sequence
from io import BytesIO, FileIO
from math import atan2, sqrt
from os.path import getsize, isfile
from pathlib import Path

import numpy as np
import shapely
from PIL import Image
from PIL.WebPImagePlugin import WebPImageFile

from game.content.io.files import read_bytes, wrap_os_errors
from game.content.io.images import DECODING_ERRORS, LimitedReader, eight_bit, upright
from game.content.io.size_limits import MAX_FILE_BYTES
from game.content.scenes.share_codes import PNG_SIGNATURE, holds_scene
from game.geometry import Point
from game.model.errors import BadInputError

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".heic", ".heif")
MAX_PHOTO_PIXELS = 52_000_000
"""A “50 megapixel” camera gives a little over 50 million."""
MAX_PHOTO_MB = 160

_FORMATS = ("JPEG", "PNG", "WEBP", "HEIF")
_WORKING_SIDE = 4096
"""Pixels. A photo is shrunk to this as it is read."""
_LONGEST_SIDE = 30_000
_PIXELS_AN_INCH, _STRAIGHTENED_PIXELS = 64, 9_000_000
_LEAST_SPREAD = 0.05
"""The least share of the table that the triangle at any of its corners may cover."""

WebPDecoder = Callable[[Path, tuple[int, int]], Image.Image]
"""Decodes a file at a size. It is `render/webp.py`, which this package may not import."""


def is_photo_file(path: Path) -> bool:
    """Whether a file is meant as a photo: it is named as a picture, and is no proof card."""
    if path.suffix.lower() not in PHOTO_SUFFIXES or not isfile(path):  # noqa: PTH113
        return False
    if getsize(path) > MAX_FILE_BYTES:  # noqa: PTH202
        return True
    data = read_bytes(path)
    return not (data.startswith(PNG_SIGNATURE) and holds_scene(data, path))


def read_photo(path: Path, decode_webp: WebPDecoder) -> Image.Image:
    """A photo's pixels: upright, in RGB and at the working size. Raises BadInputError."""
    from pillow_heif import register_heif_opener  # It is slow to load.

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    with wrap_os_errors(path, "cannot be read"), LimitedReader(FileIO(path)) as file:
        if path.stat().st_size > MAX_PHOTO_MB * 1024 * 1024:
            raise BadInputError(path, f"is larger than the limit of {MAX_PHOTO_MB} MB for a photo")
        try:
            image = Image.open(file, formats=_FORMATS)
        except DECODING_ERRORS:
            raise BadInputError(path, "is not a JPEG, PNG, WebP or HEIC picture") from None
        if image.width * image.height > MAX_PHOTO_PIXELS or max(image.size) > _LONGEST_SIDE:
            limit = f"50 megapixels, and {_LONGEST_SIDE:,} pixels a side"
            cause = f"at {image.width:,} × {image.height:,} it is past the limit of {limit}"
            raise BadInputError(path, f"{cause}; save a smaller copy")
        if isinstance(image, WebPImageFile) and image.is_animated:
            raise BadInputError(path, "is an animation, not a photo; save one frame of it")
        try:
            if isinstance(image, WebPImageFile):
                scale = min(1, _WORKING_SIDE / max(image.size))
                width, height = (max(1, round(side * scale)) for side in image.size)
                return upright(decode_webp(path, (width, height)), image)
            return upright(_working_pixels(image), image)
        except DECODING_ERRORS:
            raise BadInputError(path, "this picture is cut short or damaged") from None


def _working_pixels(image: Image.Image) -> Image.Image:
    image = eight_bit(image)
    if image.mode not in ("RGB", "L", "CMYK"):
        image = image.convert("RGB")
    image.thumbnail((_WORKING_SIDE, _WORKING_SIDE), reducing_gap=1)
    return image.convert("RGB")


def ordered_corners(corners: Sequence[Point]) -> list[Point]:
    """Four corners, clockwise from the left end of the highest edge.

    Raises BadInputError unless they could be a rectangle's, seen from an angle.
    """
    x, y = np.mean(corners, axis=0)
    ring = sorted(corners, key=lambda each: atan2(each[1] - y, each[0] - x))
    outline = shapely.Polygon(ring)
    triangles = (shapely.Polygon(ring[:n] + ring[n + 1 :]) for n in range(4))
    convex = len(shapely.get_coordinates(outline.convex_hull)) == 5
    if not convex or min(each.area for each in triangles) < _LEAST_SPREAD * outline.area:
        raise BadInputError("The corners", "do not outline a table; drag each to a corner of it")
    first = min(range(4), key=lambda n: ring[n][1] + ring[(n + 1) % 4][1])
    return ring[first:] + ring[:first]


def straightened(
    photo: Image.Image, corners: Sequence[Point], size: tuple[int, int]
) -> Image.Image:
    """The part of a photo within four corners, as seen from above, at a size in pixels."""
    width, height = size
    targets = (0, 0), (width, 0), (width, height), (0, height)
    rows, results = [], []
    for (x, y), (u, v) in zip(targets, ordered_corners(corners), strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
        results += [u, v]
    homography = np.linalg.solve(np.array(rows, float), results).tolist()
    return photo.transform(size, Image.Transform.PERSPECTIVE, homography, Image.Resampling.BILINEAR)


def table_jpeg(photo: Image.Image, corners: Sequence[Point], inches: tuple[float, float]) -> bytes:
    """The straightened table as a JPEG file, with no metadata."""
    scale = min(_PIXELS_AN_INCH, sqrt(_STRAIGHTENED_PIXELS / (inches[0] * inches[1])))
    width, height = (max(1, round(side * scale)) for side in inches)
    picture, file = straightened(photo, corners, (width, height)), BytesIO()
    picture.info.clear()
    picture.save(file, "JPEG", quality=88)
    return file.getvalue()
