"""Compresses a scene's JSON into a text code or a PNG chunk, and back."""

import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from string import ascii_letters, digits

from PIL.PngImagePlugin import putchunk

from game.content.io.size_limits import MAX_FILE_BYTES, MAX_IMAGE_CHUNKS, TOO_LARGE, check_count
from game.model.errors import BadInputError, too_new

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"

_VERSION = 1
_CHUNK = b"hfSc"
"""By the case of its letters: ancillary, private, and safe for an editor to copy."""
_CHUNK_OVERHEAD = 12
"""The bytes of a chunk's length, type and checksum."""
_HEADER = re.compile(r"HF(\d{1,4})-(\d{1,9})-")
"""The version, and how many characters follow. They are base 64, which chat does not style."""
_NOT_CODE = bytes(set(range(128)) - set(f"{ascii_letters}{digits}+/-".encode()))
_ZLIB_DICTIONARY = (
    b'"exits":[["holes":[[["painted":true,"art":"options":["route":"to":["attack":["weapon":"'
    b'"dangerous""difficult","obscuring"],"style":"wood","circle":["line":[["thicket""wall""rock"'
    b'"conditions":["lost":"skills":{"strikes":[{"name":"tree":"base":"ATK":"RNG":"DEF":"TER":'
    b'"state":{"crews":{"livery":"initiative":["scenario":{"Range & Sight","whereabouts":"herd":'
    b'"cazador":{"id":"cazador","name":"Cazador","role":"cazador","armour":"hands":2,"ammo":3'
    b'"deer":{"id":"deer","name":"Deer","role":"animal","side":"herds","profile":"deer"}],'
    b'"ask":[{"sight":["range":"profiles":{"stalker":{"id":"stalker","name":"Stalker","role":'
    b'"companion","stats":{"SPD":4,"PROW":2,"SHRP":4,"WIT":3,"RES":2,"WND":10},"readied":[{"id":'
    b'"bow","strike":{"name":"Bow","shooting":true,"rng":8.0,"min_rng":3.0,"pow":"crits":['
    b'"stowed":[{"id":"hand-weapon","strike":{"name":"Hand Weapon","rng":1.0}}]},'
    b'{"version":1,"table":[36.0,36.0],"terrain":[{"name":"","kinds":["blocking","impassable"],'
    b'"polygon":[[.0,.0],[.5]]}],"models":[{"id":"","side":"","at":[.0],"profile":"stalker"},'
)
"""The preset dictionary that keeps codes short.

Part of version 1: change a byte, and no old code opens.
"""


def encode_code(json: bytes) -> str:
    body = b64encode(_compress(json)).decode().rstrip("=")
    return f"HF{_VERSION}-{len(body)}-{body}"


def has_code(text: str) -> bool:
    return _HEADER.search(_code_characters(text)) is not None


def decode_code(text: str, source: object) -> bytes:
    """Extracts the JSON from a code, which may be wrapped, quoted or amid other words."""
    if len(text) > MAX_FILE_BYTES:
        raise BadInputError(source, TOO_LARGE)
    text = _code_characters(text)
    header = _HEADER.search(text)
    if header is None:
        raise BadInputError(source, f"is not a scene code; one begins “HF{_VERSION}-”")
    _check_version(int(header[1]), source)
    length = int(header[2])
    body = text[header.end() :].replace("-", "")[:length]
    if len(body) < length:
        cause = f"is cut short: it has {len(body):,} of its {length:,} characters"
        raise BadInputError(source, f"{cause}; copy the whole code")
    try:
        return _decompress(b64decode(body + "=" * (-length % 4)), source)
    except (ValueError, zlib.error):
        raise BadInputError(source, "is cut short or damaged; copy the whole code again") from None


def embed_in_png(png: bytes, json: bytes) -> bytes:
    """Adds the scene to a PNG, in a chunk of its own just before the closing one."""
    chunk = BytesIO()
    putchunk(chunk, _CHUNK, bytes([_VERSION]), _compress(json))
    return png[:-_CHUNK_OVERHEAD] + chunk.getvalue() + png[-_CHUNK_OVERHEAD:]


def holds_scene(png: bytes, source: object) -> bool:
    """Whether a PNG has a scene's chunk, sound or not."""
    chunks = islice(png_chunks(png, source), MAX_IMAGE_CHUNKS)
    return any(kind == _CHUNK for kind, _, _ in chunks)


def extract_from_png(png: bytes, source: object) -> bytes:
    """Returns the scene's JSON from a PNG, without decoding the picture."""
    for number, (kind, start, end) in enumerate(png_chunks(png, source), start=1):
        check_count(number, MAX_IMAGE_CHUNKS, "chunks", source)
        if kind == _CHUNK and end > start:
            _check_version(png[start], source)
            try:
                return _decompress(png[start + 1 : end], source)
            except zlib.error:
                raise BadInputError(source, "the scene in this picture is damaged") from None
    cause = "this picture holds no scene. Chat and the clipboard strip it out"
    raise BadInputError(source, f"{cause}, so ask for the proof card as a file, or for its code")


def _code_characters(text: str) -> str:
    return text.encode("ascii", "ignore").translate(None, _NOT_CODE).decode()


def png_chunks(png: bytes, source: object) -> Iterator[tuple[bytes, int, int]]:
    """Each chunk's type, and where its data starts and ends.

    Pillow reaches a chunk that follows the pixels only by decoding them, however large they are.
    """
    at, kind = len(PNG_SIGNATURE), b""
    while kind != b"IEND":
        length, kind = int.from_bytes(png[at : at + 4]), png[at + 4 : at + 8]
        if at + length + _CHUNK_OVERHEAD > len(png) or not kind.isalpha():
            raise BadInputError(source, "this picture is cut short or damaged", f"byte {at:,}")
        yield kind, at + 8, at + 8 + length
        at += length + _CHUNK_OVERHEAD


def _check_version(version: int, source: object) -> None:
    if version > _VERSION:
        raise BadInputError(source, too_new(version, _VERSION))


def _compress(json: bytes) -> bytes:
    packer = zlib.compressobj(9, zdict=_ZLIB_DICTIONARY)
    return packer.compress(json) + packer.flush()


def _decompress(packed: bytes, source: object) -> bytes:
    unpacker = zlib.decompressobj(zdict=_ZLIB_DICTIONARY)
    json = unpacker.decompress(packed, MAX_FILE_BYTES + 1)
    if len(json) > MAX_FILE_BYTES:
        raise BadInputError(source, f"{TOO_LARGE} once it is unpacked")
    if not unpacker.eof:
        raise zlib.error("it ends early")
    return json
