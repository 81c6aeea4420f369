"""Finds the images that a map refers to, measures them, and strips their metadata."""

import warnings
from io import BytesIO
from pathlib import Path

from msgspec import Struct
from PIL import Image

from game.content.io.files import is_network_path, locate, read_bytes
from game.content.io.size_limits import MAX_IMAGE_CHUNKS, MAX_IMAGE_PIXELS, MAX_MAP_PIXELS
from game.content.io.warning_log import WarningLog
from game.content.tiled.nodes import ON_THE_NETWORK, TiledNode
from game.model.errors import BadInputError

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_METADATA = {"exif", "xmp", "comment", "photoshop", "mp"}
_DRAWING_INFO = {"transparency", "icc_profile"}
Image.MAX_IMAGE_PIXELS = None  # `ImageLoader` has a lower limit, and reports the size.


class MapImage(Struct, frozen=True):
    """An image file that a map uses, with its size."""

    path: str | None
    """None if it cannot be drawn. Its size is then what the map says, or nothing."""
    width: int
    height: int
    transparent: tuple[int, int, int] | None = None


class ImageLoader:
    """The images of one map. Any that cannot be used is a warning, never a refusal."""

    def __init__(self, warnings: WarningLog) -> None:
        self.warnings = warnings
        self._sizes: dict[Path, tuple[int, int] | None] = {}
        self._drawn: set[Path] = set()
        self._pixels = 0

    def open(self, node: TiledNode) -> MapImage:
        """Opens an image node. As in Tiled, the file's true size overrides the declared one."""
        declared = node.count("width", 0), node.count("height", 0)
        try:
            path, (width, height) = self.measure(node)
            pixels = self._pixels + (0 if path in self._drawn else width * height)
            if pixels > MAX_MAP_PIXELS:
                raise node.refusal(f"the map's images pass the limit of {MAX_MAP_PIXELS:,} pixels")
        except BadInputError as error:
            name = node.word("source", "with no name")
            self.warnings.add(f"the image “{name}”", f"{error.cause}. It is not drawn.")
            return MapImage(None, *declared)
        self._pixels = pixels
        self._drawn.add(path)
        key = node.colour("trans")
        return MapImage(str(path), width, height, key[:3] if key else None)

    def measure(self, node: TiledNode) -> tuple[Path, tuple[int, int]]:
        """The file and true size of an image node. Raises BadInputError if it is unusable."""
        source = node.attributes.get("source", "")
        if is_network_path(source):
            raise node.refusal(f"it is {ON_THE_NETWORK}")
        path = locate(source, node.file)
        if path is None:
            raise node.refusal("its file is missing")
        if path not in self._sizes:
            self._sizes[path] = image_size(read_bytes(path))
        width, height = self._sizes[path] or (0, 0)
        if not (width and height):
            raise node.refusal("its size cannot be read; save it as a PNG or a JPEG")
        if width * height > MAX_IMAGE_PIXELS:
            limit = f"the limit of {MAX_IMAGE_PIXELS:,} pixels"
            raise node.refusal(f"at {width:,} × {height:,} it is past {limit}")
        return path, (width, height)


def image_size(data: bytes) -> tuple[int, int] | None:
    """The width and height in the header of a PNG, JPEG, GIF, BMP or WebP file."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About damaged metadata, which is not used.
            return Image.open(_LimitedReads(data), formats=_FORMATS).size
    except (OSError, ValueError):
        return None


def image_suffix(data: bytes) -> str:
    """The file suffix for an image that `image_size` can measure."""
    with warnings.catch_warnings(action="ignore"):
        found = Image.open(BytesIO(data), formats=_FORMATS).format
    return ".jpg" if found in ("JPEG", "MPO") else f".{found}".lower()


def without_metadata(data: bytes) -> bytes:
    """A picture's file, written afresh if it holds EXIF, XMP or text, as a camera's does.

    Raises OSError or ValueError if it cannot be decoded.
    """
    with warnings.catch_warnings(action="ignore"):
        image = Image.open(_LimitedReads(data), formats=_FORMATS)
        if image.format == "PNG":
            image.load()  # Its metadata may follow its pixels.
        if not (_METADATA & image.info.keys() or getattr(image, "text", None)):
            return data
        image.load()
    image.info = {key: image.info[key] for key in _DRAWING_INFO & image.info.keys()}
    kind, file = "JPEG" if image.format == "MPO" else image.format, BytesIO()
    image.save(file, kind, quality=95, lossless=True)
    return file.getvalue()


class _LimitedReads(BytesIO):
    """A file that ends after so many reads, so that a header of countless chunks fails quickly."""

    _reads = 0

    def read(self, size: int | None = -1, /) -> bytes:
        self._reads += 1
        return super().read(size) if self._reads <= 4 * MAX_IMAGE_CHUNKS else b""
