"""Decodes a tile layer's data, in any of Tiled's encodings, within the limits."""

import zlib
from base64 import b64decode
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from game.content.limits import MAX_FILE_BYTES, MAX_TILES, TOO_LARGE, check_count
from game.content.tiled.nodes import Node

_CELL_BYTES = 4
_ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class Cell(NamedTuple):
    column: int
    row: int
    gid: int
    """A tile's number in the map, with its flips in the top bits."""


class CellReader:
    """Reads the tile layers of one map, which share one allowance."""

    def __init__(self) -> None:
        self._bytes = 0
        self._tiles = 0

    def read(self, layer: Node) -> list[Cell]:
        """The cells that hold a tile. The chunks of an infinite map are run together."""
        data = layer.first("data")
        if data is None:
            return []
        if chunks := data.all("chunk"):
            return [cell for chunk in chunks for cell in self._block(layer, data, chunk, chunk)]
        if data.text.strip() or data.children:
            return self._block(layer, data, data, layer)
        return []

    def _block(self, layer: Node, data: Node, body: Node, frame: Node) -> list[Cell]:
        """The tiles written in `body`, encoded as `data` says, that fill the rectangle `frame`."""
        width, height = frame.count("width"), frame.count("height")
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
        columns += int(frame.number("x", 0))
        rows += int(frame.number("y", 0))
        return list(map(Cell, columns.tolist(), rows.tolist(), gids[filled].tolist()))


def _decode(layer: Node, data: Node, body: Node, expected: int) -> NDArray[np.uint32]:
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


def _decompress(layer: Node, packed: bytes, compression: str) -> bytes:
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
