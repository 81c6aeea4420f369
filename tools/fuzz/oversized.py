"""Files that each pass one size limit, and a check that each is refused quickly."""

import json
import struct
import sys
import zlib
from base64 import b64encode
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import Any, NamedTuple, TypeVar

import zstandard

from game.content import catalogue
from game.content.io.json_parser import read_json
from game.content.maps import load_map
from game.content.scenes.share_codes import PNG_SIGNATURE, embed_in_png, encode_code
from game.host.campaign import file_format
from game.host.campaign.session import CampaignSession
from game.host.match import Match
from game.host.scenes import open_scene
from game.host.setups import Choices, resolve
from game.model.errors import BadInputError
from game.records import save_format
from tools.fuzz import seed_corpus
from tools.fuzz.run_input import READING_SECONDS, time_limit

_MB = 2**20
_FULL_SIZE = 49 * _MB
FILE_SIZE = _FULL_SIZE
"""About how large the files are that only a count gives away. The tests make do with less."""
_END = struct.pack(">I4sI", 0, b"IEND", zlib.crc32(b"IEND"))
_ROCK = {"kinds": ["blocking"], "circle": [1, 1, 1]}
_SHEET = '<tileset firstgid="{}" tilewidth="1" tileheight="1"><image source="{}"/></tileset>'


class OversizedCase(NamedTuple):
    """An oversized file, its reader, and the words that the refusal must contain."""

    read: Callable[[Path], object]
    words: str
    make: Callable[[], str | bytes]
    extra_files: Callable[[], dict[str, str | bytes]] = dict
    """Other files, by name."""

    def write(self, folder: Path) -> Path:
        for name, data in {"input": self.make(), **self.extra_files()}.items():
            (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        return folder / "input"


def _load_map_images(path: Path) -> None:
    """Raises the warning with which a map leaves out an image and still loads."""
    for warning in load_map(path).warnings:
        if "is not drawn" in warning:
            raise BadInputError(path, warning)


def _filled(start: str, unit: str, end: str = "") -> str:
    return start + unit * (FILE_SIZE // len(unit)) + end


def _scaled_count(count: int) -> int:
    return count * FILE_SIZE // _FULL_SIZE


def _scene(**fields: object) -> str:
    return json.dumps({"table": [36, 36]} | fields)


def _zigzag(corners: int) -> list[tuple[float, float]]:
    return [(n / 1000, n % 2) for n in range(corners)]


def _scribble() -> list[tuple[float, float]]:
    return [(n * 7919 % 1009 / 30, n * 104729 % 997 / 30) for n in range(20_000)]


def _map(body: str = "", side: int = 36, prologue: str = "") -> str:
    size = f'width="{side}" height="{side}" tilewidth="32" tileheight="32"'
    return f"{prologue}<map {size}>{body}</map>"


def _objects(body: str) -> str:
    return _map(f'<objectgroup name="wall">{body}</objectgroup>')


def _layer(data: str, side: int = 36, coding: str = 'encoding="csv"') -> str:
    return f'<layer name="wall" width="{side}" height="{side}"><data {coding}>{data}</data></layer>'


def _packed_layer(compression: str, packed: bytes, side: int = 36) -> str:
    coding = f'encoding="base64" compression="{compression}"'
    return _map(_layer(b64encode(packed).decode(), side, coding))


def _chequerboard() -> str:
    cells = ",".join(str((row + column) % 2) for row in range(240) for column in range(240))
    tile = '<tileset firstgid="1" tilewidth="32" tileheight="32"><tile id="0"/></tileset>'
    return _map(tile + _layer(cells, 240), 240)


def _many_sheets() -> str:
    gids = range(1, 10**8, 10**6)
    tilesets = "".join(_SHEET.format(gid, "sheet") for gid in gids)
    return _map(tilesets + _layer(",".join(map(str, gids)), 10))


def _many_collisions() -> str:
    shapes = f"<objectgroup>{'<object/>' * 10_000}</objectgroup>"
    tile = f'<tile id="0">{shapes}</tile>'
    tileset = f'<tileset firstgid="1" tilewidth="32" tileheight="32">{tile}</tileset>'
    return _map(tileset + "<objectgroup>" + '<object gid="1"/>' * 10_000 + "</objectgroup>")


def _billion_laughs() -> str:
    entities = "".join(f'<!ENTITY e{n} "{f"&e{n - 1};" * 10}">' for n in range(1, 12))
    return _map("&e11;", prologue=f'<!DOCTYPE map [<!ENTITY e0 "ha">{entities}]>')


def _defaults() -> str:
    return _map("<a/>" * 100_000, prologue=f'<!DOCTYPE map [<!ATTLIST a b CDATA "{"c" * _MB}">]>')


def _pictures(*names: str) -> str:
    layer = '<imagelayer><image source="{}" width="8" height="8"/></imagelayer>'
    return _map("".join(map(layer.format, names)))


def _tinted() -> str:
    layer = '<imagelayer tintcolor="#{:06}"><image source="a"/></imagelayer>'
    return _map("".join(map(layer.format, range(100))))


def _png(width: int, height: int) -> bytes:
    """Returns only a PNG's header: no reader may look further before it has checked the size."""
    header = struct.pack(">4sII5B", b"IHDR", width, height, 8, 6, 0, 0, 0)
    return PNG_SIGNATURE + struct.pack(">I17sII4s", 13, header, zlib.crc32(header), 0, b"IDAT")


@cache
def _valid_save() -> bytes:
    return save_format.encode(Match.new(resolve(Choices(seed=1)), [None]).to_save())


def _save(path: str, change: Callable[[Any], object]) -> str:
    return _changed(_valid_save(), path, change)


def _campaign(path: str, change: Callable[[Any], object]) -> str:
    return _changed(next(seed_corpus.campaigns()), path, change)


def _changed(data: bytes, path: str, change: Callable[[Any], object]) -> str:
    """Returns a JSON file, with the value at a dotted path changed."""
    save = holder = json.loads(data)
    *steps, last = path.split(".")
    for step in steps:
        holder = holder[int(step) if step.isdigit() else step]
    holder[last] = change(holder.get(last))
    return json.dumps(save)


def _many_animals(events: list[dict[str, Any]]) -> list[dict[str, Any]]:
    placed = next(event for event in events if event["event"] == "herd_placed")
    deer = placed["animals"][0]
    return [placed | {"animals": [deer | {"id": str(n)}]} for n in range(10_000)]


def _wall(corners: int) -> list[object]:
    return [{"name": "", "kinds": [], "shape": {"type": "line", "points": _zigzag(corners)}}]


_SCENES: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "file": ("50 MB", lambda: b" " * (51 * _MB)),
    "table": ("240”", lambda: _scene(table=[241, 36])),
    "pieces": ("5,000", lambda: _scene(terrain=[_ROCK] * _scaled_count(100_000))),
    "vertices": (
        "100,000",
        lambda: _scene(terrain=[{"kinds": [], "line": _zigzag(_scaled_count(500_000))}]),
    ),
    "vertices in all": (
        "100,000",
        lambda: _scene(terrain=[{"kinds": [], "line": _zigzag(100)}] * _scaled_count(5_000)),
    ),
    "crossings": ("100,000", lambda: _scene(terrain=[{"kinds": [], "polygon": _scribble()}])),
    "Models": ("500", lambda: _scene(models=[{"id": "a", "side": "a", "at": [1, 1]}] * 501)),
    "questions": ("50,000", lambda: _scene(ask=[{"terrain": [1, 1]}] * _scaled_count(300_000))),
    "nesting": ("32", lambda: _filled("", "[")),
    "values": ("2,000,000", lambda: _filled('{"ask": [', "[],", "[]]}")),
    "digits": ("digits", lambda: _filled('{"version": ', "9", "}")),
    "code unpacked": ("50 MB", lambda: encode_code(bytes(60 * _MB))),
    "code of values": ("2,000,000", lambda: encode_code(_filled("[", "0.5,", "0]").encode())),
    "code among rubbish": ("cut short", lambda: _filled("HF1-999999999-", "a ")),
    "card unpacked": ("50 MB", lambda: embed_in_png(PNG_SIGNATURE + _END, bytes(60 * _MB))),
    "card's chunk": ("cut short", lambda: PNG_SIGNATURE + b"\x7f\xff\xff\xffhfSc"),
    "card's chunks": ("100,000", lambda: PNG_SIGNATURE + b"\0\0\0\0abCd\0\0\0\0" * 4_000_000),
}
_MAPS: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "file": ("50 MB", lambda: _map(" " * (51 * _MB))),
    "table": ("240”", lambda: _map(side=241)),
    "pieces": ("5,000", lambda: _objects('<object width="9" height="9"/>' * _scaled_count(49_000))),
    "pieces of tiles": ("5,000", _chequerboard),
    "objects": ("50,000", lambda: _objects("<object/>" * _scaled_count(290_000))),
    "elements but tiles": ("300,000", lambda: _objects("<object/>" * 900_000)),
    "collision shapes": ("50,000", _many_collisions),
    "layers": ("1,000", lambda: _map("<objectgroup><object/></objectgroup>" * 40_000)),
    "vertices": (
        "100,000",
        lambda: _objects(_filled('<object><polygon points="', "1,2 ", '"/></object>')),
    ),
    "elements": ("1,000,000", lambda: _map(_filled("", "<a/>"))),
    "attributes": (
        "1,000,000",
        lambda: _map('<a b="" c="" d="" e="" f="" g=""/>' * 200_000),
    ),
    "nesting": ("32", lambda: _map("<group>" * 100_000 + "</group>" * 100_000)),
    "entities": ("entities", _billion_laughs),
    "default attributes": ("default", _defaults),
    "zlib layer": ("50 MB", lambda: _packed_layer("zlib", zlib.compress(bytes(60 * _MB)))),
    "zstd layer": ("50 MB", lambda: _packed_layer("zstd", zstandard.compress(bytes(60 * _MB)))),
    "packed tiles": (
        "500,000",
        lambda: _packed_layer("zlib", zlib.compress(b"\1\0\0\0" * 3600**2), 3600),
    ),
    "listed tiles": ("500,000", lambda: _map(_layer("11," * 3600**2, 3600))),
    "JSON values": ("2,000,000", lambda: _filled('{"layers": [', "{},", "{}]}")),
}
_SAVES: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "file": ("50 MB", lambda: _valid_save() + b" " * (50 * _MB)),
    "table": ("240”", lambda: _save("setup.terrain.width", lambda _: 241)),
    "pieces": (
        "5,000",
        lambda: _save("setup.terrain.pieces", lambda _: _wall(2) * _scaled_count(100_000)),
    ),
    "vertices": (
        "100,000",
        lambda: _save("setup.terrain.pieces", lambda _: _wall(_scaled_count(500_000))),
    ),
    "Models": ("500", lambda: _save("setup.crews.0.pack.members", lambda some: some * 500)),
    "Models arriving": ("500", lambda: _save("events", _many_animals)),
    "nesting": ("32", lambda: _save("extra", lambda _: json.loads("[" * 40 + "]" * 40))),
    "values": (
        "5,000,000",
        lambda: _filled(f'{{"format": "{save_format.FORMAT}", "version": [', "[],"),
    ),
}
_CAMPAIGNS: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "file": ("50 MB", lambda: next(seed_corpus.campaigns()) + b" " * (50 * _MB)),
    "hunters": ("500", lambda: _campaign("campaign.hunters", lambda some: some * 200)),
    "weeks": ("1,000", lambda: _campaign("campaign.chronicle", lambda some: some[:1] * 1_001)),
    "offers": ("10", lambda: _campaign("campaign.offers", lambda some: some * 1_000)),
    "nesting": ("32", lambda: _campaign("extra", lambda _: json.loads("[" * 40 + "]" * 40))),
    "values": (
        "2,000,000",
        lambda: _filled(f'{{"format": "{file_format.FORMAT}", "version": [', "[],"),
    ),
}
_CONTENT_FILES: dict[str, tuple[str, Callable[[], str | bytes]]] = {
    "file": ("50 MB", lambda: "#" * (51 * _MB)),
    "lines": ("100,000", lambda: _filled("", "[[weapon]]\n")),
    "values": ("500,000", lambda: _filled("weapon = [", "{},", "]")),
    "nesting": ("32", lambda: "a = " + "[" * 100_000),
    "dotted keys": ("32", lambda: "a." * 200_000 + "a = 1"),
    "members": ("30", lambda: '[pack]\nname = "Horde"\n' + "[[pack.member]]\n" * 25_000),
}


def _vtt(fields: str, side: int = 40) -> str:
    return f'{{"resolution": {{"map_size": {{"x": {side}, "y": 40}}}}, {fields}}}'


def _vtt_walls(walls: int, points: int) -> str:
    """Walls that each zigzag from one side of the table to the other."""
    wall = [{"x": n % 2 * 40, "y": n * 7919 % 4001 / 100} for n in range(points)]
    return _vtt(f'"line_of_sight": {json.dumps([wall] * walls)}')


def _load_universal_vtt(path: Path) -> None:
    _load_map_images(path.replace(path.with_suffix(".dd2vtt")))


_UNIVERSAL_VTT: dict[str, tuple[str, Callable[[], str]]] = {
    "table": ("240", lambda: _vtt('"portals": []', side=10**9)),
    "walls": ("5,000", lambda: _vtt_walls(6_000, 2)),
    "vertices": ("100,000", lambda: _vtt_walls(1, 100_001)),
    "crossings": ("1,000,000", lambda: _vtt_walls(1, 20_000)),
    "values": ("2,000,000", lambda: _vtt(_filled('"lights": [', "0,", "0]"))),
    "image": (
        "80,000,000",
        lambda: _vtt(f'"image": "{b64encode(_png(60_000, 60_000)).decode()}"'),
    ),
}

CASES = {
    **{
        f"uvtt: {name}": OversizedCase(_load_universal_vtt, *case)
        for name, case in _UNIVERSAL_VTT.items()
    },
    **{f"scene: {name}": OversizedCase(open_scene, *case) for name, case in _SCENES.items()},
    **{f"map: {name}": OversizedCase(load_map, *case) for name, case in _MAPS.items()},
    "map: tiles on a sheet": OversizedCase(
        load_map,
        "100,000",
        lambda: _map(_SHEET.format(1, "sheet") + _layer("1", 1)),
        lambda: {"sheet": _png(8_000, 8_000)},
    ),
    "map: tiles on all sheets": OversizedCase(
        load_map, "100,000", _many_sheets, lambda: {"sheet": _png(300, 300)}
    ),
    "tileset: entities": OversizedCase(
        load_map,
        "entities",
        lambda: _map('<tileset firstgid="1" source="set"/>'),
        lambda: {"set": _billion_laughs()},
    ),
    "template: parts": OversizedCase(
        load_map,
        "1,000",
        lambda: _objects('<object template="template"/>' * 40_000),
        lambda: {"template": f"<template><object>{'<a/>' * 100_000}</object></template>"},
    ),
    "image: pixels": OversizedCase(
        _load_map_images, "80,000,000", lambda: _pictures("a"), lambda: {"a": _png(60_000, 60_000)}
    ),
    "image: pixels in all": OversizedCase(
        _load_map_images,
        "160,000,000",
        lambda: _pictures(*"abc"),
        lambda: dict.fromkeys("abc", _png(8_000, 8_000)),
    ),
    "image: tinted copies": OversizedCase(
        load_map, "160,000,000", _tinted, lambda: {"a": _png(8_000, 8_000)}
    ),
    "image: size misdeclared": OversizedCase(
        _load_map_images,
        "size cannot be read",
        lambda: _pictures("a"),
        lambda: {"a": '<svg width="60000" height="60000"/>'},
    ),
    "image: JPEG padding": OversizedCase(
        _load_map_images,
        "size cannot be read",
        lambda: _pictures("a"),
        lambda: {"a": b"\xff\xd8" + b"\xff" * FILE_SIZE},
    ),
    **{f"save: {name}": OversizedCase(Match.load, *case) for name, case in _SAVES.items()},
    **{
        f"campaign: {name}": OversizedCase(CampaignSession.load, *case)
        for name, case in _CAMPAIGNS.items()
    },
    **{
        f"Pack or content: {name}": OversizedCase(catalogue.draft, *case)
        for name, case in _CONTENT_FILES.items()
    },
    "settings or trophies: values": OversizedCase(
        read_json, "2,000,000", lambda: _filled('{"artifacts": [', "{},", "{}]}")
    ),
}


T = TypeVar("T")

_ADDRESS_SPACE = 10**9


def time_refusals(containing: str) -> int:
    """Times the cases whose names contain a text, under a memory cap. Returns how many failed."""
    names, faults = [name for name in CASES if containing in name], 0
    for name in names:
        with TemporaryDirectory() as folder:
            path = _in_subprocess(_write, name, Path(folder))
            seconds, message = _in_subprocess(_refusal, name, path)
        passed = seconds <= READING_SECONDS and CASES[name].words in message
        faults += not passed
        print(
            f"{'ok' if passed else 'FAULT':6}{seconds:5.2f} s  {name}: {message[:90]}", flush=True
        )
    print(f"{len(names) - faults} of {len(names)} refused in {READING_SECONDS} s and 1 GB")
    return faults


def _in_subprocess(work: Callable[[str, Path], T], name: str, path: Path) -> T:
    """Runs `work` in its own process, so that no case is charged for another's memory."""
    with ProcessPoolExecutor(1) as process:
        return process.submit(work, name, path).result()


def _write(name: str, folder: Path) -> Path:
    return CASES[name].write(folder)


def _refusal(name: str, path: Path) -> tuple[float, str]:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_ADDRESS_SPACE, _ADDRESS_SPACE))
    began = process_time()
    try:
        with time_limit(2 * READING_SECONDS):
            CASES[name].read(path)
        message = "it was accepted"
    except BadInputError as refusal:
        message = refusal.cause
    except BaseException as fault:
        message = f"it raised {type(fault).__name__}"
    return process_time() - began, message
