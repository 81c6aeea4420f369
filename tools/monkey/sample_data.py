"""Sample files and text for the monkey to drop, open, type and paste."""

import json
from base64 import b64encode
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw

from game.campaign.start import USUAL_PACK, new_campaign
from game.content.catalogue import shipped
from game.host.campaign import file_format
from game.host.match import Match
from game.host.scenes import examples, scene_code, scene_json
from game.host.setups import Choices, resolve
from game.model.asset_paths import ASSETS, MAPS
from game.records import save_format
from game.ui.proofs import proof_png
from tools.harness.random_maps import dungeon_document

PHOTO, DUNGEON, SHAPES = "photo.jpg", "dungeon.dd2vtt", "shapes.json"
"""Files in the working folder: a table's photo, a Universal VTT map, and `_SHAPES_SCENE`."""

_SHAPES_SCENE = {
    "table": [30, 24],
    "terrain": [{"kinds": ["blocking", "impassable"], "circle": [15, 8, 3], "height": 3}],
    "models": [
        {"id": "Archer", "side": "red", "at": [15, 8], "profile": "stalker"},
        {"id": "Doe", "side": "herd", "at": [22, 14], "profile": "deer"},
        {"id": "Rider", "side": "blue", "at": [9, 14], "base": {"oval": [3, 1.5]}, "facing": 30},
        {"id": "Cart", "side": "blue", "at": [15, 17], "base": {"rectangle": [4, 2]}, "height": 2},
    ],
    "ask": [{"sight": ["Rider", "Cart"]}, {"template": {"circle": [12, 15, 2.5]}}],
}
_WORDS = (
    *("Ash", "The Long Watch", "a", " ", "  padded  ", "con", ".", "..", "../up", "~", "a/b\\c"),
    *("0", "1", "7", "12.5", "4,1", "-3", "1e9", "nan", "inf", "9" * 25, "0.0001", "²", "٣"),
    *("Охотники", "狩人たち", "صيادون", "ציידים", "शिकारी", "🐺🏹", "e\u0301\u0301", "ß İ ǅ"),
    *("\u200b", "\u202eback", "\u00a0", "<b>&amp;</b>", "%s {0} %{x}", "\"'`", "*?:|"),
    *("W" * 200, "many words " * 19, "狩" * 200),
    *("scene.json", "save.json", "pack.toml", "starter.tmx", "card.png", "folder", "missing.json"),
    *(PHOTO, DUNGEON, "report.html", "report.md", "random", "random-moor-7"),
)


def write_files(folder: Path) -> list[Path]:
    """Writes valid and broken files of every kind. Some of the paths returned do not exist."""
    for name, data in _files().items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    others = "folder", "missing.json", "missing.tmx", "no/such/folder.toml", "n" * 300
    return [folder / name for name in (*_files(), *others) if not name.startswith("tiles/")]


def add_a_scenario(home: Path) -> None:
    """Adds a player's scenario, which makes too many for the set-up screen's row of buttons."""
    text = (ASSETS / "scenarios" / "wild-hunt.toml").read_text(encoding="utf-8")
    (home / "content").mkdir(parents=True)
    (home / "content" / "own.toml").write_text(text.replace("Wild Hunt", "Охота"), encoding="utf-8")


def random_text(rng: Random) -> str:
    return rng.choice(_WORDS)


def clipboard_text(rng: Random) -> str:
    """Returns text that another program might leave on the clipboard."""
    code = _code()
    return rng.choice(
        (code, f"Look:\r\n{code}\n", code[:-9], "", "two\nlines\tof it", random_text(rng))
    )


@cache
def _code() -> str:
    return scene_code(next(iter(examples().values())))


@cache
def _files() -> dict[str, bytes]:
    first, *_, last = examples().values()
    campaign = new_campaign(shipped(), [shipped().drafts[USUAL_PACK]], seed=1)
    dungeon = dungeon_document(Random(0)) | {"image": b64encode(_photo()).decode()}
    valid = {
        PHOTO: _photo(),
        DUNGEON: json.dumps(dungeon).encode(),
        SHAPES: json.dumps(_SHAPES_SCENE).encode(),
        "campaign.json": file_format.encode(file_format.StoredCampaign(campaign=campaign)),
        "scene.json": scene_json(last),
        "card.png": proof_png(first),
        "code.txt": _code().encode(),
        "save.json": _save("wild-hunt", 40),
        "folder/Охота.JSON": _save("herd-hunt", 3),
        "pack.toml": min((ASSETS / "packs").glob("*.toml")).read_bytes(),
        "starter.tmx": (MAPS / "starter" / "starter.tmx").read_bytes().replace(b"../", b""),
        "thornwick.tmx": (MAPS / "thornwick.tmx").read_bytes(),
    }
    halves = {f"half-{name}": data[: len(data) // 2] for name, data in valid.items()}
    tiles = {f"tiles/{p.name}": p.read_bytes() for p in (MAPS / "tiles").iterdir() if p.is_file()}
    junk = {"junk.json": Random(0).randbytes(999), "empty.tmx": b"", "list.json": b"[]"}
    return valid | halves | tiles | junk


def _photo() -> bytes:
    picture, file = Image.new("RGB", (200, 150), "dimgrey"), BytesIO()
    ImageDraw.Draw(picture).polygon(((55, 20), (155, 25), (180, 135), (25, 125)), "olivedrab")
    picture.save(file, "JPEG")
    return file.getvalue()


def _save(scenario: str, decisions: int) -> bytes:
    match = Match.new(resolve(Choices(scenario=scenario, seed=1)), ["greedy"])
    for _ in range(decisions):
        match.submit(match.bot_command())
    match.seats = (None,)
    return save_format.encode(match.to_save())
