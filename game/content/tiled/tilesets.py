"""Tilesets, their tiles, and where Tiled draws a tile."""

from functools import cached_property
from pathlib import Path
from xml.etree.ElementTree import Element, SubElement

from msgspec import Struct

from game.content.io.size_limits import MAX_SHEET_TILES, check_count
from game.content.tiled.coordinates import AffineTransform, Flips
from game.content.tiled.images import ImageLoader, MapImage
from game.content.tiled.nodes import TiledNode
from game.content.tiled.parser import parse_document, read_source

Crop = tuple[int, int, int, int]

_ANCHORS = {
    "topleft": (0.0, 0.0),
    "top": (0.5, 0.0),
    "topright": (1.0, 0.0),
    "left": (0.0, 0.5),
    "center": (0.5, 0.5),
    "right": (1.0, 0.5),
    "bottomleft": (0.0, 1.0),
    "bottom": (0.5, 1.0),
    "bottomright": (1.0, 1.0),
}


class TileImage(Struct, frozen=True):
    """A tile's image, or its part of a sheet."""

    image: MapImage
    crop: Crop | None = None


class Tile(Struct, frozen=True, eq=False):
    """A tile of a tileset, flipped one way."""

    tileset: TiledNode
    node: TiledNode
    """Its class, its properties and its collision shapes."""
    size: tuple[int, int]
    picture: TileImage | None
    flips: Flips

    @property
    def label(self) -> str:
        return f"{self.node.label} of {self.tileset.label}"

    def in_cell(self, cell: tuple[int, int]) -> AffineTransform:
        """Returns the transform to a cell at the origin, on whose bottom left the tile stands."""
        size = cell if self.tileset.word("tilerendersize") == "grid" else self.size
        return self._in_box(*size).translated(0, cell[1] - size[1])

    def as_object(self, width: float, height: float) -> AffineTransform:
        """Returns the transform to an object of that size, whose anchor is at the origin."""
        width, height = width or self.size[0], height or self.size[1]
        anchor = _ANCHORS.get(self.tileset.word("objectalignment"), _ANCHORS["bottomleft"])
        return self._in_box(width, height).translated(-anchor[0] * width, -anchor[1] * height)

    def _in_box(self, width: float, height: float) -> AffineTransform:
        scale_x, scale_y = width / self.size[0], height / self.size[1]
        if self.tileset.word("fillmode") == "preserve-aspect-fit":
            scale_x = scale_y = min(scale_x, scale_y)
        # A diagonal flip swaps the sides, and Tiled keeps the bottom left corner where it was.
        swap = (height - width) / 2 if self.flips[0] else 0
        offset = self.tileset.first("tileoffset")
        shift_x, shift_y = (offset.number("x", 0), offset.number("y", 0)) if offset else (0, 0)
        return (
            AffineTransform()
            .translated(-self.size[0] / 2, -self.size[1] / 2)
            .scaled(scale_x, scale_y)
            .flipped(self.flips)
            .translated(width / 2 + swap + shift_x * scale_x, height / 2 + swap + shift_y * scale_y)
        )


class Tileset:
    """A sheet cut into equal tiles, or a collection of images."""

    def __init__(self, node: TiledNode, tileset_cache: "TilesetCache") -> None:
        self.node = node
        self._cache = tileset_cache
        self.crops: list[Crop] = []
        """Where each tile is on the sheet, once `TileLoader` has had pytmx cut it."""
        self._described: dict[int, TiledNode] = {}
        for tile in node.all("tile"):
            if self._described.setdefault(tile.count("id"), tile) is not tile:
                raise tile.refusal(f"{node.label} has two tiles with this id")

    def tile(self, number: int, flips: Flips) -> Tile | None:
        node = self._described.get(number)
        if node is None:
            if not self._on_sheet(number):
                return None
            node = TiledNode("tile", {"id": str(number)}, self.node.file)
        picture = self._picture(number)
        size = self._size(picture)
        animation = node.first("animation")
        if animation and (frame := animation.first("frame")):
            picture = self._picture(frame.count("tileid"))
        return Tile(self.node, node, size, picture, flips)

    def _on_sheet(self, number: int) -> bool:
        if self._sheet is None:
            return False
        if self._sheet.path is None and "tilecount" not in self.node.attributes:
            return True
        return number < max(self._sheet_tiles, self.node.count("tilecount", 0))

    def _size(self, picture: TileImage | None) -> tuple[int, int]:
        if picture:
            whole = picture.image.width, picture.image.height
            size = picture.crop[2:] if picture.crop else whole
            if all(size):
                return size
        return self._tile_size

    @property
    def _tile_size(self) -> tuple[int, int]:
        return self.node.count("tilewidth", least=1), self.node.count("tileheight", least=1)

    def _picture(self, number: int) -> TileImage | None:
        if self._sheet and number < self._sheet_tiles:
            return TileImage(self._sheet, self.crops[number])
        node = self._described.get(number)
        if node is None or (source := node.first("image")) is None:
            return None
        image = self._cache.images.open(source)
        width, height = node.count("width", image.width), node.count("height", image.height)
        crop = node.count("x", 0), node.count("y", 0), width, height
        return TileImage(image, None if crop == (0, 0, image.width, image.height) else crop)

    @cached_property
    def _sheet(self) -> MapImage | None:
        source = self.node.first("image")
        return self._cache.images.open(source) if source else None

    @property
    def _sheet_tiles(self) -> int:
        return self.normalised_sheet[1] if self._sheet and self._sheet.path else 0

    @cached_property
    def normalised_sheet(self) -> tuple[Element, int]:
        """The tileset for pytmx, and how many tiles its sheet has. With no sheet, it is empty."""
        if (source := self.node.first("image")) is None:
            return Element("tileset"), 0
        path, (width, height) = self._cache.images.measure(source)
        across, down = self._tile_size
        margin, spacing = self.node.count("margin", 0), self.node.count("spacing", 0)
        # pytmx cuts one margin's width past the right and the bottom of the image it is told of.
        width, height = max(0, width - margin), max(0, height - margin)
        count = ((width + spacing) // (across + spacing)) * ((height + spacing) // (down + spacing))
        self._cache.count_tiles(count, self.node)
        grid = {"tilewidth": across, "tileheight": down, "margin": margin, "spacing": spacing}
        tileset = Element("tileset", {key: str(number) for key, number in grid.items()})
        SubElement(tileset, "image", source=str(path), width=str(width), height=str(height))
        return tileset, count


class TilesetCache:
    """The tilesets that a map and its templates use, each read once."""

    def __init__(self, images: ImageLoader) -> None:
        self.images = images
        self.documents: list[TiledNode] = []
        """The tileset and template files that have been read."""
        self._by_path: dict[Path, Tileset] = {}
        self._tiles = 0

    def count_tiles(self, tiles: int, tileset: TiledNode) -> None:
        """Counts a sheet's tiles against the limit that all sheets share."""
        self._tiles += tiles
        check_count(self._tiles, MAX_SHEET_TILES, "tiles on sheets", tileset.file, tileset.place)

    def read(self, path: Path, tag: str) -> TiledNode:
        """Reads a tileset or template file, and adds it to `documents`."""
        self.documents.append(parse_document(read_source(path, tag), path, tag))
        return self.documents[-1]

    def tileset(self, entry: TiledNode) -> Tileset:
        if "source" not in entry.attributes:
            return Tileset(entry, self)
        path = entry.linked_file("source", "tileset")
        if path not in self._by_path:
            self._by_path[path] = Tileset(self.read(path, "tileset"), self)
        return self._by_path[path]
