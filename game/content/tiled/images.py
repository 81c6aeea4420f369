"""Finds the images that a map refers to, and measures them without decoding them."""

import struct
from pathlib import Path

from msgspec import Struct

from game.content.io.files import is_network_path, locate, read_bytes
from game.content.io.size_limits import MAX_IMAGE_CHUNKS, MAX_IMAGE_PIXELS, MAX_MAP_PIXELS
from game.content.io.warning_log import WarningLog
from game.content.tiled.nodes import ON_THE_NETWORK, TiledNode
from game.model.errors import BadInputError

_JPEG_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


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
            path, (width, height) = self._measure(node)
        except BadInputError as error:
            name = node.word("source", "with no name")
            self.warnings.add(f"the image “{name}”", f"{error.cause}. It is not drawn.")
            return MapImage(None, *declared)
        key = node.colour("trans")
        return MapImage(str(path), width, height, key[:3] if key else None)

    def _measure(self, node: TiledNode) -> tuple[Path, tuple[int, int]]:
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
        if path not in self._drawn:
            if self._pixels + width * height > MAX_MAP_PIXELS:
                raise node.refusal(f"the map's images pass the limit of {MAX_MAP_PIXELS:,} pixels")
            self._pixels += width * height
            self._drawn.add(path)
        return path, (width, height)


def image_size(data: bytes) -> tuple[int, int] | None:
    """The width and height in the header of a PNG, JPEG, GIF, BMP or WebP file."""
    try:
        if data.startswith(b"\x89PNG"):
            return _pair(">II", data, 16)
        if data.startswith(b"\xff\xd8"):
            return _jpeg_size(data)
        if data.startswith(b"GIF8"):
            return _pair("<HH", data, 6)
        if data.startswith(b"BM"):
            return _pair("<ii", data, 18)
        if data.startswith(b"WEBP", 8):
            return _webp_size(data)
    except struct.error:
        return None
    return None


def _pair(layout: str, data: bytes, offset: int) -> tuple[int, int]:
    # A BMP stored from the top down has a negative height.
    first, second = struct.unpack_from(layout, data, offset)
    return abs(first), abs(second)


def _jpeg_size(data: bytes) -> tuple[int, int] | None:
    offset = 2
    for _ in range(MAX_IMAGE_CHUNKS):
        marker, length = _pair(">xBH", data, offset)
        if marker in _JPEG_FRAME_MARKERS:
            height, width = _pair(">HH", data, offset + 5)
            return width, height
        offset += 1 if marker == 0xFF else 2 + length
    return None


def _webp_size(data: bytes) -> tuple[int, int]:
    if data.startswith(b"VP8 ", 12):
        width, height = _pair("<HH", data, 26)
        return width % 2**14, height % 2**14
    offset, bits = (21, 14) if data.startswith(b"VP8L", 12) else (24, 24)
    packed = int.from_bytes(data[offset : offset + 6], "little")
    return packed % 2**bits + 1, (packed >> bits) % 2**bits + 1
