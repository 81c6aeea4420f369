"""Loads a map's tile layers, tilesets and flips with pytmx, from one normalised tree.

pytmx cannot read chunks, zstd, XML cells or JSON, has no size limits, and opens whatever path a
tileset names. So the tree has each layer's filled cells as one row of CSV, and the sheets in use
inline, at their true sizes. It links to no file, and pytmx opens none.
"""

import os
import zlib
from base64 import b64decode
from bisect import bisect_right
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.content.io.size_limits import MAX_FILE_BYTES, MAX_TILES, TOO_LARGE, check_count
from game.content.tiled.coordinates import UNFLIPPED, Flips
from game.content.tiled.nodes import TiledNode
from game.content.tiled.tilesets import Crop, Tile, Tileset, TilesetCache
from game.model.errors import BadInputError

RawCell = tuple[int, int, int]
"""A column, a row, and a gid as Tiled writes it, with its flips in the top bits."""
TileId = tuple[int, Flips]
"""A tile's gid, which is its number in one map or template, and its flips."""

_CELL_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32
# Only hexagonal maps use this bit, but it can be left behind when a map is made orthogonal.
_HEXAGONAL_TURN = 1 << 28


class TileLoader:
    """Loads the tiles of one map or template, each of which numbers its tilesets afresh."""

    def __init__(self, document: TiledNode, cache: TilesetCache) -> None:
        self._file = document.file
        self._tilesets: dict[int, Tileset] = {}
        for entry in document.all("tileset"):
            first_gid, tileset = entry.count("firstgid", least=1), cache.tileset(entry)
            if first_gid in self._tilesets:
                raise document.refusal(f"two tilesets have the firstgid {first_gid}")
            self._tilesets[first_gid] = tileset
        self._first_gids = [0, *sorted(self._tilesets)]
        self._tiles: dict[TileId, Tile] = {}

    def load(self, layers: Sequence[Sequence[int]]) -> list[list[TileId]]:
        """The tiles of each layer, given its raw gids."""
        ids: dict[int, TileId] = {0: (0, UNFLIPPED)}
        if not any(chain(*layers)):
            return [[ids[0]] * len(layer) for layer in layers]
        # Imported late, since it brings in pygame, which is slow to start and prints a banner.
        os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        from pytmx import pytmx

        layers = [[gid & ~_HEXAGONAL_TURN for gid in layer] for layer in layers]
        tmx, tree = pytmx.TiledMap(image_loader=self._crop_recorder), Element("map")
        tmx.filename = str(self._file)
        used = (pytmx.decode_gid(gid)[0] for gid in dict.fromkeys(chain(*layers)))
        first_gids = dict.fromkeys(filter(None, map(self._first_gid, used)))
        for tileset, first_gid in {self._tilesets[gid]: gid for gid in first_gids}.items():
            if not tileset.crops:
                with suppress(BadInputError):  # `tile` raises it, for a layer that uses the sheet.
                    sheet, count = tileset.normalised_sheet
                    SubElement(tree, "tileset", sheet.attrib, firstgid=str(first_gid)).extend(sheet)
                    for gid in range(first_gid, first_gid + count):
                        tmx.register_gid(gid)  # pytmx cuts only the tiles that are registered.
        for layer in filter(None, layers):
            element = SubElement(tree, "layer", width=str(len(layer)), height="1")
            SubElement(element, "data", encoding="csv").text = ",".join(map(str, layer))
        tmx.parse_xml(tree)
        for gid, variants in tmx.gidmap.items():
            for key, (horizontal, vertical, diagonal) in variants:
                ids[key] = gid, (bool(diagonal), bool(horizontal), bool(vertical))
        rows = (layer.data[0] for layer in tmx.layers)
        return [[ids[key] for key in next(rows)] if layer else [] for layer in layers]

    def tile(self, id: TileId, user: TiledNode) -> Tile:
        """A tile that `load` returned. If no tileset has it, its layer or object is refused."""
        if id not in self._tiles:
            gid, flips = id
            if not gid:
                raise user.refusal("uses a tile that is flipped but has no number")
            first_gid = self._first_gid(gid)
            tile = self._tilesets[first_gid].tile(gid - first_gid, flips) if first_gid else None
            if tile is None:
                raise user.refusal(f"uses the tile with gid {gid}, which no tileset has")
            self._tiles[id] = tile
        return self._tiles[id]

    def _first_gid(self, gid: int) -> int:
        """The firstgid of the tileset that a gid falls in, or 0 if it is below them all."""
        return self._first_gids[bisect_right(self._first_gids, gid) - 1]

    def _crop_recorder(self, *_image: object, tileset: Any) -> Callable[[Crop, object], None]:  # noqa: ANN401
        """The image loader for pytmx, which records where it cuts a sheet and reads no pixels."""
        crops = self._tilesets[tileset.firstgid].crops

        def record(crop: Crop, _flips: object) -> None:
            if crops[-1:] != [crop]:  # It is called again for each way that a tile is flipped.
                crops.append(crop)

        return record


class CellReader:
    """Decodes the tile layers of one map, which share one size limit."""

    def __init__(self, render_order: str) -> None:
        self._across = -1 if "left" in render_order else 1
        self._down = -1 if "up" in render_order else 1
        self._bytes = self._tiles = 0

    def read(self, layer: TiledNode) -> list[RawCell]:
        """A layer's filled cells, from all its chunks, in drawing order."""
        data = layer.first("data")
        if data is None or not (data.text.strip() or data.children):
            return []
        blocks = [(chunk, chunk) for chunk in data.all("chunk")] or [(data, layer)]
        cells = [cell for block in blocks for cell in self._block(layer, data, *block)]
        return sorted(cells, key=lambda cell: (self._down * cell[1], self._across * cell[0]))

    def _block(
        self, layer: TiledNode, data: TiledNode, body: TiledNode, extent: TiledNode
    ) -> list[RawCell]:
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
        return list(zip(columns.tolist(), rows.tolist(), gids[filled].tolist(), strict=True))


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
