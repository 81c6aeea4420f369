"""Reads a map's layers: tile data in any encoding, objects with their templates, and images."""

import zlib
from base64 import b64decode
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zstandard
from msgspec import Struct
from numpy.typing import NDArray

from game.content.io.size_limits import (
    MAX_FILE_BYTES,
    MAX_LAYERS,
    MAX_NESTING,
    MAX_OBJECTS,
    MAX_TEMPLATE_PARTS,
    MAX_TILES,
    TOO_DEEP,
    TOO_LARGE,
    check_count,
)
from game.content.io.warning_log import WarningLog
from game.content.tiled.coordinates import AffineTransform
from game.content.tiled.images import ImageLoader, MapImage
from game.content.tiled.nodes import TiledNode
from game.content.tiled.parser import linked_files
from game.content.tiled.terrain_classes import is_collision_layer
from game.content.tiled.tilesets import GidLookup, Tile, TilesetCache
from game.geometry import Point
from game.model.errors import BadInputError

_CELL_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class TileCell(NamedTuple):
    """A filled cell of a tile layer."""

    column: int
    row: int
    gid: int
    """A tile's number in the map, with its flips in the top bits."""


class CellReader:
    """Reads the tile layers of one map, which share one size limit."""

    def __init__(self) -> None:
        self._bytes = 0
        self._tiles = 0

    def read(self, layer: TiledNode) -> list[TileCell]:
        """The cells that hold a tile. The chunks of an infinite map are run together."""
        data = layer.first("data")
        if data is None:
            return []
        if chunks := data.all("chunk"):
            return [cell for chunk in chunks for cell in self._block(layer, data, chunk, chunk)]
        if data.text.strip() or data.children:
            return self._block(layer, data, data, layer)
        return []

    def _block(
        self, layer: TiledNode, data: TiledNode, body: TiledNode, extent: TiledNode
    ) -> list[TileCell]:
        """The tiles written in `body`, encoded as `data` says, that fill the rectangle `extent`."""
        width, height = extent.count("width"), extent.count("height")
        self._bytes += width * height * _CELL_BYTES
        if self._bytes > MAX_FILE_BYTES:
            raise layer.refusal(f"the map's tile data {TOO_LARGE} once decompressed")
        gids = _decode(layer, data, body, width * height)
        if len(gids) != width * height:
            amount = "more" if len(gids) > width * height else f"{len(gids):,}"
            raise layer.refusal(f"should hold {width} × {height} tiles, but holds {amount}")
        filled = np.flatnonzero(gids)
        self._tiles += len(filled)
        check_count(self._tiles, MAX_TILES, "tiles", layer.file, layer.place)
        rows, columns = np.divmod(filled, max(width, 1))
        columns += int(extent.number("x", 0))
        rows += int(extent.number("y", 0))
        return list(map(TileCell, columns.tolist(), rows.tolist(), gids[filled].tolist()))


def _decode(
    layer: TiledNode, data: TiledNode, body: TiledNode, expected: int
) -> NDArray[np.uint32]:
    """The gids, or as many as show that there are too many."""
    encoding = data.word("encoding").lower()
    try:
        if encoding == "base64":
            packed = b64decode("".join(body.text.split()), validate=True)
            raw = _decompress(layer, packed, data.word("compression").lower())
            return np.frombuffer(raw, "<u4")
        if encoding == "csv":
            # A floor on the cells that are filled, which saves reading millions of numbers.
            empty = sum(body.text.count(f"{before}0") for before in ", \n\t") + 1
            check_count(body.text.count(",") - empty, MAX_TILES, "tiles", layer.file, layer.place)
            numbers = body.text.strip().removesuffix(",").split(",", expected)
            surplus = [0] * len(numbers[expected:])
            return np.array([*map(int, numbers[:expected]), *surplus], np.uint32)
        if not encoding:
            return np.array([tile.count("gid", 0) for tile in body.all("tile")], np.uint32)
    except (ValueError, OverflowError, zlib.error, zstandard.ZstdError):
        raise layer.refusal(f"its {encoding or 'XML'} tile data is damaged") from None
    raise layer.refusal(f"the encoding “{encoding}” is unknown; Tiled writes csv or base64")


def _decompress(layer: TiledNode, packed: bytes, compression: str) -> bytes:
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        stream = zlib.decompressobj(_ZLIB_OR_GZIP)
        raw = stream.decompress(packed, MAX_FILE_BYTES + 1)
        if len(raw) <= MAX_FILE_BYTES and not stream.eof:
            raise zlib.error("the stream ends before its checksum")
    elif compression == "zstd":
        raw = zstandard.ZstdDecompressor().stream_reader(packed).read(MAX_FILE_BYTES + 1)
    else:
        cause = f"the compression “{compression}” is unknown; Tiled writes zlib, gzip or zstd"
        raise layer.refusal(cause)
    if len(raw) > MAX_FILE_BYTES:
        raise layer.refusal(f"its tile data {TOO_LARGE} once decompressed")
    return raw


_NEVER_INHERITED = ("id", "x", "y")


class MapObject(Struct, frozen=True):
    """An object of a layer, with whatever it takes from its template and its tile."""

    node: TiledNode
    tile: Tile | None = None

    @property
    def hidden(self) -> bool:
        return not self.node.flag("visible", True)

    @property
    def nodes(self) -> list[TiledNode]:
        """The nodes that describe the object, the later overriding the earlier."""
        return [self.tile.node, self.node] if self.tile else [self.node]

    @property
    def is_shape(self) -> bool:
        """Whether it is an area or a line, and not a tile, a point or text."""
        if self.tile or self.node.first("point", "text"):
            return False
        sized = self.node.number("width", 0) or self.node.number("height", 0)
        return bool(sized or self.node.first("polygon", "polyline"))

    @property
    def transform(self) -> AffineTransform:
        """The transform from the object's pixels, or its tile's, to its layer's."""
        node = self.node
        own = AffineTransform()
        if self.tile:
            own = self.tile.as_object(node.size("width", 0), node.size("height", 0))
        return own.rotated(node.number("rotation", 0)).translated(
            node.number("x", 0), node.number("y", 0)
        )


class ObjectReader:
    """Reads the objects of one map, opening each template once."""

    def __init__(self, tilesets: TilesetCache) -> None:
        self._tilesets = tilesets
        self._templates: dict[Path, MapObject] = {}
        self._links: dict[tuple[Path, str], Path] = {}

    def read(
        self, node: TiledNode, gids: GidLookup | None, trail: tuple[Path, ...] = ()
    ) -> MapObject:
        """Reads an object. `gids` numbers its file's tiles; `trail` is the templates now open."""
        gid = node.count("gid", 0)
        tile = gids.tiles_for([gid], node)[0] if gid and gids else None
        if not node.word("template"):
            return MapObject(node, tile)
        template = self._template(node, trail)
        return MapObject(_inherit(node, template.node), tile or template.tile)

    def _template(self, user: TiledNode, trail: tuple[Path, ...]) -> MapObject:
        link = user.file, user.attributes["template"]
        if link not in self._links:
            self._links[link] = user.linked_file("template", "template")
        path = self._links[link]
        if path in trail:
            raise user.refusal(f"the template “{path.name}” refers to itself")
        if len(trail) >= MAX_NESTING:
            raise user.refusal(f"its template {TOO_DEEP}")
        if path not in self._templates:
            document = self._tilesets.read(path, "template")
            node = document.first("object")
            if node is None:
                raise document.refusal("holds no object")
            check_count(_parts(node), MAX_TEMPLATE_PARTS, "parts", path, node.place)
            self._templates[path] = self.read(
                node, GidLookup(document, self._tilesets), (*trail, path)
            )
        return self._templates[path]


def _parts(node: TiledNode) -> int:
    return 1 + len(node.attributes) + sum(map(_parts, node.children))


def _inherit(node: TiledNode, template: TiledNode) -> TiledNode:
    """Merges an object over its template. As in Tiled, a blank overrides nothing."""
    attributes = {k: v for k, v in template.attributes.items() if k not in _NEVER_INHERITED}
    attributes |= {k: v for k, v in node.attributes.items() if v.strip()}
    attributes["class"] = node.class_name or template.class_name
    # The first shape is the one read, but the last property of a name.
    children = [*template.all("properties"), *node.children]
    children += [child for child in template.children if child.tag != "properties"]
    return TiledNode(node.tag, attributes, node.file, node.line, children)


class MapLayer(Struct, frozen=True):
    """One layer of tiles, objects or an image, in the order that Tiled draws them."""

    ancestry: tuple[TiledNode, ...]
    """The groups it is in, from the outermost, and then the layer itself."""
    offset: Point
    """In pixels, its groups' offsets included."""
    cells: tuple[tuple[TileCell, Tile], ...] = ()
    objects: tuple[MapObject, ...] = ()
    image: MapImage | None = None

    @property
    def node(self) -> TiledNode:
        return self.ancestry[-1]

    @property
    def name(self) -> str:
        return self.node.word("name") or self.node.label

    @property
    def hidden(self) -> bool:
        return _is_hidden(self.ancestry)


class LayerReader:
    """Reads the layers of one map, and the files that they refer to."""

    def __init__(self, document: TiledNode, warnings: WarningLog) -> None:
        self._document = document
        self._warnings = warnings
        self._object_count = self._collision_count = 0
        self._images = ImageLoader(warnings)
        tilesets = self._tilesets = TilesetCache(self._images)
        self._gids = GidLookup(document, tilesets)
        self._cells = CellReader()
        self._objects = ObjectReader(tilesets)

    def layers(self) -> list[MapLayer]:
        """The visible layers, and then the hidden ones, which may hold collision."""
        ancestries = list(_ancestries(self._document, ()))
        visible = [ancestry for ancestry in ancestries if not _is_hidden(ancestry)]
        check_count(len(visible), MAX_LAYERS, "layers", self._document.file)
        layers = self._read(visible)
        self._images.warnings = WarningLog()  # Nothing hidden is drawn, so no image is missed.
        hidden = [each for each in ancestries if _is_hidden(each) and each[-1].tag != "imagelayer"]
        hidden.sort(key=is_collision_layer, reverse=True)
        for ancestry in hidden[:MAX_LAYERS]:
            with skipped_if_faulty(ancestry, self._warnings):
                layers += self._read([ancestry])
        return layers

    def files(self) -> tuple[str, ...]:
        """The map file and those that it refers to. Call `layers` first."""
        return linked_files([self._document, *self._tilesets.documents])

    def collision_shapes(self, tile: Tile) -> list[MapObject]:
        """Returns a tile's collision shapes, hidden ones too: any replaces its full outline."""
        # Only the shape: its template may name a tile, even this one.
        return [MapObject(self._objects.read(node, None).node) for node in _collisions(tile)]

    def _read(self, ancestries: list[tuple[TiledNode, ...]]) -> list[MapLayer]:
        """These layers, unless they take the map past its limits."""
        objects = self._object_count + sum(len(each[-1].all("object")) for each in ancestries)
        check_count(objects, MAX_OBJECTS, "objects", self._document.file)
        self._object_count = objects
        layers = [self._layer(ancestry) for ancestry in ancestries]
        uses = Counter(tile for layer in layers for tile in {tile for _, tile in layer.cells})
        for layer in layers:
            uses.update(
                map_object.tile
                for map_object in layer.objects
                if map_object.tile and not map_object.hidden
            )
        self._collision_count += sum(len(_collisions(tile)) * times for tile, times in uses.items())
        check_count(self._collision_count, MAX_OBJECTS, "collision shapes", self._document.file)
        return layers

    def _layer(self, ancestry: tuple[TiledNode, ...]) -> MapLayer:
        node = ancestry[-1]
        x = sum(level.number("offsetx", 0) for level in ancestry)
        y = sum(level.number("offsety", 0) for level in ancestry)
        if node.tag == "layer":
            return MapLayer(ancestry, (x, y), cells=self._laid_tiles(node))
        if node.tag == "objectgroup":
            return MapLayer(ancestry, (x, y), objects=self._objects_on(node))
        if "offsetx" not in node.attributes:  # Before Tiled 0.15, an image layer had a position.
            x, y = x + node.number("x", 0), y + node.number("y", 0)
        source = node.first("image")
        return MapLayer(ancestry, (x, y), image=self._images.open(source) if source else None)

    def _laid_tiles(self, layer: TiledNode) -> tuple[tuple[TileCell, Tile], ...]:
        order = self._document.word("renderorder")
        across, down = -1 if "left" in order else 1, -1 if "up" in order else 1
        cells = self._cells.read(layer)
        cells.sort(key=lambda cell: (down * cell.row, across * cell.column))
        tiles = self._gids.tiles_for([cell.gid for cell in cells], layer)
        return tuple(zip(cells, tiles, strict=True))

    def _objects_on(self, layer: TiledNode) -> tuple[MapObject, ...]:
        objects = [self._objects.read(node, self._gids) for node in layer.all("object")]
        if layer.word("draworder") != "index":
            objects.sort(key=lambda map_object: map_object.node.number("y", 0))
        return tuple(objects)


def _collisions(tile: Tile) -> list[TiledNode]:
    return [node for group in tile.node.all("objectgroup") for node in group.all("object")]


@contextmanager
def skipped_if_faulty(ancestry: tuple[TiledNode, ...], warnings: WarningLog) -> Iterator[None]:
    """A context for reading something hidden, whose faults never refuse the map."""
    try:
        yield
    except BadInputError as error:
        if is_collision_layer(ancestry):
            warnings.add(ancestry[-1].label, f"hidden collision is left out: {error.cause}.")


def _is_hidden(ancestry: tuple[TiledNode, ...]) -> bool:
    return not all(node.flag("visible", True) for node in ancestry)


def _ancestries(
    parent: TiledNode, groups: tuple[TiledNode, ...]
) -> Iterator[tuple[TiledNode, ...]]:
    if len(groups) > MAX_NESTING and not _is_hidden(groups):
        raise parent.refusal(TOO_DEEP)
    for node in parent.all("layer", "objectgroup", "imagelayer", "group"):
        if node.tag == "group":
            yield from _ancestries(node, (*groups, node))
        else:
            yield (*groups, node)
