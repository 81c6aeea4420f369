"""Structure-aware file mutations, since flipping bytes tests little but the parser."""

import json
import tomllib
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from math import inf, nan
from random import Random
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import zstandard

from game.content.scenes import share_codes
from game.model.asset_paths import MAPS
from game.model.errors import BadInputError

Mutation = Callable[[bytes, bytes, Random], bytes]
"""Takes a file and another of its kind to borrow from, and returns a damaged file."""

PARSE_ERRORS = (ValueError, ElementTree.ParseError, RecursionError, BadInputError)
"""What a mutation raises when the file is too broken to have a structure."""

_NUMBERS = (
    *(0, 1, -1, 2, 3, 5, 6, 10, 12, 20, 50, 100, 240, 241, 1000, 10**5, 10**9, 2**31, 2**32, 2**64),
    *(0.5, -0.0, 0.01, 0.001, 1e-7, 1e-300, 5e-324, 99_999.5, -99_999.5, 1e308, nan, inf, 10**400),
)
_FIELD_VALUES = (0, 1, 2, 8, 255, 256, 4097, 30_000, 30_001, 2**15, 2**31 - 1, 2**31, -1)
_WORDS = ("", " ", "nobody", "x" * 300, "a\nb", "\0", "é雪😀", "<b>{0}%s", "..", ".", "foes", "A")
_ODD_VALUES: tuple[object, ...] = (None, True, False, [], {}, [[]], [0, 0], {"": 0})
_TILED_ATTRIBUTES = (
    *("x", "y", "width", "height", "rotation", "gid", "offsetx", "offsety", "opacity", "visible"),
    *("repeatx", "repeaty", "infinite", "margin", "spacing", "tilecount", "class", "tintcolor"),
)
_COMPRESSORS: dict[str, Callable[[bytes], bytes]] = {
    "": bytes,
    "zlib": zlib.compress,
    "zstd": zstandard.compress,
}
_Slot = tuple[Any, Any]
"""A list and an index, or a dictionary and a key."""


def mutate_json(data: bytes, donor: bytes, random: Random) -> bytes:
    return json.dumps(_changed(json.loads(data), json.loads(donor), random)).encode()


def mutate_toml(data: bytes, donor: bytes, random: Random) -> bytes:
    fields = _changed(tomllib.loads(data.decode()), tomllib.loads(donor.decode()), random)
    return "".join(f"{_toml(key)} = {_toml(each)}\n" for key, each in fields.items()).encode()


def mutate_code_or_card(data: bytes, donor: bytes, random: Random) -> bytes:
    """Mutates the scene in a code or a proof card, and repacks it with valid checksums."""
    scene = mutate_json(_embedded_scene(data), _embedded_scene(donor), random)
    if random.random() < 0.1:
        scene = _flipped(scene, random)
    if random.random() < 0.5:
        return share_codes.encode_code(scene).encode()
    picture = min(MAPS.rglob("*.png"), key=lambda path: path.stat().st_size).read_bytes()
    return share_codes.embed_in_png(picture, scene)


def mutate_tiled(data: bytes, donor: bytes, random: Random) -> bytes:
    if data.lstrip().startswith(b"{"):
        return mutate_json(data, data, random)
    root = ElementTree.fromstring(data)
    spares = list(ElementTree.fromstring(donor).iter())
    for _ in range(random.choice((1, 1, 2, 4))):
        tag = random.choice(sorted({each.tag for each in root.iter()}))
        _change_element(random.choice(list(root.iter(tag))), spares, random)
    return bytes(ElementTree.tostring(root))


def mutate_picture(data: bytes, donor: bytes, random: Random) -> bytes:
    """Changes a few bytes, most often in the header. A PNG's checksums are made valid again."""
    picture = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 4))):
        at, roll = int(len(picture) * random.random() ** 2), random.random()
        if roll < 0.45:
            picture[at : at + 1] = random.randbytes(1)
        elif roll < 0.85:
            size = random.choice((2, 4))
            number = random.choice(_FIELD_VALUES) % 256**size
            picture[at : at + size] = number.to_bytes(size, random.choice(("big", "little")))
        else:
            start = random.randrange(len(donor))
            picture[at : at + random.randrange(64)] = donor[start : start + random.randrange(64)]
    if picture.startswith(share_codes.PNG_SIGNATURE):
        with suppress(BadInputError):  # The chunks after a damaged one stay as they are.
            for _kind, start, end in share_codes.png_chunks(bytes(picture), ""):
                picture[end : end + 4] = zlib.crc32(picture[start - 4 : end]).to_bytes(4)
    return bytes(picture)


def _embedded_scene(data: bytes) -> bytes:
    if data.startswith(share_codes.PNG_SIGNATURE):
        return share_codes.extract_from_png(data, "")
    return share_codes.decode_code(data.decode(), "")


def _changed(value: Any, donor: object, random: Random) -> Any:  # noqa: ANN401 - parsed data
    """Mutates parsed data. Each field is equally likely to change, however often it occurs."""
    slots, spares = _by_field(value), _by_field(donor)
    for _ in range(random.choice((1, 1, 1, 2, 4)) if slots and spares else 0):
        field = random.choice(list(slots))
        holder, key = random.choice(slots[field])
        like = field if field in spares and random.random() < 0.8 else random.choice(list(spares))
        with suppress(LookupError):  # An earlier change took it away.
            _change_slot(holder, key, random.choice(spares[like]), random)
    return value


def _by_field(value: object) -> dict[str, list[_Slot]]:
    found: dict[str, list[_Slot]] = {}
    for field, slot in _slots(value, ("", "")):
        found.setdefault(field, []).append(slot)
    return found


def _slots(value: object, trail: tuple[str, str]) -> Iterator[tuple[str, _Slot]]:
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            inner = (trail[1], key) if isinstance(key, str) else (trail[0], f"{trail[1]}[]")
            yield ".".join(inner), (value, key)
            yield from _slots(value[key], inner)


def _change_slot(holder: Any, key: Any, spare: _Slot, random: Random) -> None:  # noqa: ANN401
    old, (donor, donor_key), roll = holder[key], spare, random.random()
    if roll < 0.12:
        del holder[key]
    elif roll < 0.16:
        holder[key] = deepcopy(random.choice(_ODD_VALUES))
    elif roll < 0.3 and isinstance(holder, list):
        holder[key:key] = [deepcopy(old) for _ in range(random.choice((1, 1, 3, 12)))]
    elif roll < 0.35 and isinstance(holder, dict) and isinstance(donor, dict):
        extra = random.choice(list(donor))
        holder[extra] = deepcopy(donor[extra])
    elif isinstance(old, bool):
        holder[key] = not old
    elif isinstance(old, int | float) and roll < 0.9:
        holder[key] = _number_near(old, random)
    elif isinstance(old, str) and roll < 0.6:
        holder[key] = random.choice(_WORDS)
    elif isinstance(old, list | dict) and roll < 0.5:
        old.clear()
    else:
        holder[key] = deepcopy(donor[donor_key])


def _number_near(number: float, random: Random) -> float:
    if random.random() < 0.5 or not abs(number) < 1e300:
        return random.choice(_NUMBERS)
    return random.choice((-number, number + 1, number - 1, number * 2, number * 10, number + 1e-6))


def _toml(value: object) -> str:
    match value:
        case dict():
            return "{" + ", ".join(f"{_toml(k)} = {_toml(v)}" for k, v in value.items()) + "}"
        case list():
            return "[" + ", ".join(map(_toml, value)) + "]"
        case float():
            return repr(value)
        case str() | int():
            return json.dumps(value, ensure_ascii=False)
    return "1979-05-27"  # TOML has no null, but does have dates.


def _change_element(element: Element, spares: list[Element], random: Random) -> None:
    roll = random.random()
    if roll < 0.1 and len(element):
        element.remove(random.choice(list(element)))
    elif roll < 0.3:
        parents = [each for each in spares if each.tag == element.tag and len(each)]
        element.append(deepcopy(random.choice(list(random.choice(parents or [spares])))))
    elif roll < 0.6 and element.tag == "data":
        _change_cells(element, random)
    elif roll < 0.4:
        element.set(random.choice(_TILED_ATTRIBUTES), str(random.choice(_NUMBERS)))
    elif element.attrib:
        key = random.choice(list(element.attrib))
        borrowed = [each.attrib[key] for each in spares if key in each.attrib]
        if roll < 0.45:
            del element.attrib[key]
        elif roll < 0.6 and borrowed:
            element.set(key, random.choice(borrowed))
        else:
            element.set(key, _with_a_new_number(element.attrib[key], random))


def _with_a_new_number(text: str, random: Random) -> str:
    """Changes one number in a list that is separated by commas and spaces."""
    groups = [group.split(",") for group in text.split(" ")]
    group = random.choice(groups)
    at = random.randrange(len(group))
    try:
        number = _number_near(float(group[at]), random)
        group[at] = str(number).removesuffix(".0")
    except ValueError:
        group[at] = random.choice(_WORDS)
    return " ".join(",".join(group) for group in groups)


def _change_cells(data: Element, random: Random) -> None:
    text = data.text or ""
    if data.get("encoding") != "base64":
        data.text = _with_a_new_number(text, random)
        return
    cells = b64decode(text)
    with suppress(zlib.error, zstandard.ZstdError):
        cells = (zstandard if data.get("compression") == "zstd" else zlib).decompress(cells)
    compression = random.choice(list(_COMPRESSORS))
    data.set("compression", compression)
    data.text = b64encode(_COMPRESSORS[compression](_flipped(cells, random))).decode()


def _flipped(data: bytes, random: Random) -> bytes:
    at = random.randrange(len(data) or 1)
    return data[:at] + bytes([random.choice((0, 1, 2, 0x22, 0x80, 0xE0))]) + data[at + 1 :]
