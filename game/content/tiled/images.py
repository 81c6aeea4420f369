"""Finds the images that a map refers to, and measures them."""

from pathlib import Path

from msgspec import Struct

from game.content.io.files import is_network_path, locate, read_bytes
from game.content.io.images import image_size
from game.content.io.size_limits import MAX_IMAGE_PIXELS, MAX_MAP_PIXELS
from game.content.io.warning_log import WarningLog
from game.content.tiled.nodes import ON_THE_NETWORK, TiledNode
from game.model.errors import BadInputError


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
