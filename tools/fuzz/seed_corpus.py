"""The seed corpus: valid files of each kind, from which the fuzzing starts."""

import json
import tomllib
from collections.abc import Iterator
from io import BytesIO
from itertools import count, islice
from pathlib import Path

import tomlkit
from msgspec.structs import replace
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from game.campaign.commands import CampaignCommand, FinishHunt
from game.campaign.engine import advance
from game.campaign.hunt_report import HunterReport, HuntReport
from game.campaign.manager import random_manager
from game.campaign.state import Campaign, Expedition, Phase
from game.content import catalogue
from game.content.scenes.share_codes import encode_code
from game.host.campaign import file_format
from game.host.match import Match
from game.host.scenes import scene_json, scene_of
from game.host.setups import Choices, resolve
from game.model.asset_paths import ASSETS, MAPS
from game.model.scene_questions import AttackQuestion, RouteQuestion, SightQuestion, TerrainQuestion
from game.model.terms import Tier
from game.records import save_format
from game.rules import OPTIONS, AdversaryFate

_TESTS = Path(__file__).parents[2] / "tests"
TILED_FOLDERS = MAPS, _TESTS / "cases" / "tiled"
USER_DATA_FILES = "bests", "plans", "settings", "trophies"
"""The small files of the data folder."""
_DECISIONS = 150

_SHAPE = {"id": 1, "type": "wall", "x": 8, "y": 8, "width": 32, "height": 16, "rotation": 30}
_CORNERS = [{"x": 0, "y": 0}, {"x": 40, "y": 0}, {"x": 9, "y": 30}]
_JSON_MAP = {
    **{"width": 36, "height": 36, "tilewidth": 32, "tileheight": 32, "infinite": True},
    "properties": [{"name": "pixels_per_inch", "value": 32}],
    "tilesets": [
        {"firstgid": 1, "source": "tiles/sheet.tsx"},
        {
            **{"firstgid": 100, "tilewidth": 32, "tileheight": 32, "image": "tiles/sheet.png"},
            "tileoffset": {"x": 1, "y": 2},
            "tiles": [{"id": 0, "objectgroup": {"objects": [_SHAPE]}, "animation": []}],
        },
    ],
    "layers": [
        {"type": "tilelayer", "name": "wood", "width": 2, "height": 2, "data": [1, 0, 100, 1]},
        {"type": "tilelayer", "chunks": [{"x": 4, "width": 1, "height": 1, "data": [100]}]},
        {"type": "imagelayer", "image": "tiles/block.png", "repeatx": True},
        {"type": "group", "layers": [{"type": "objectgroup", "objects": [_SHAPE]}]},
        {"type": "objectgroup", "objects": [_SHAPE | {"polygon": _CORNERS}, _SHAPE | {"gid": 1}]},
    ],
}
_PHOTOS: tuple[tuple[str, str, dict[str, bool]], ...] = (
    *(("JPEG", mode, {}) for mode in ("RGB", "L", "CMYK")),
    ("JPEG", "RGB", {"progressive": True}),
    *(("PNG", mode, {}) for mode in ("RGB", "RGBA", "P", "LA", "1", "I;16")),
    *(("WEBP", mode, {"lossless": mode == "RGBA"}) for mode in ("RGB", "RGBA")),
    *(("HEIF", mode, {}) for mode in ("RGB", "RGBA", "I;16")),
    *((format, "RGB", {"save_all": True}) for format in ("MPO", "PNG", "WEBP", "HEIF")),
)
"""A format, a mode and Pillow's options. `save_all` adds a second frame."""


def saves() -> Iterator[bytes]:
    return (save_format.encode(match.to_save()) for match in _matches())


def scenes() -> Iterator[bytes]:
    yield from _files(ASSETS / "scenes", "*.json")
    yield from _files(_TESTS, "scene-*.json")
    for path in sorted((_TESTS / "cases").glob("*.jsonl")):
        cases = map(json.loads, path.read_text(encoding="utf-8").splitlines()[::8][:12])
        yield from (json.dumps(case["scene"]).encode() for case in cases if "scene" in case)
    for match in islice(_matches(), 0, None, 2):
        if len(standing := match.table.standing) > 1:
            a, b = standing[0].id, standing[-1].id
            attacks = AttackQuestion(a, b, None), AttackQuestion(b, a, None)
            others = SightQuestion(a, b, 12), RouteQuestion(a, (9, 9)), TerrainQuestion((9, 9))
            yield scene_json(replace(scene_of(match), questions=(*attacks, *others)))


def codes() -> Iterator[bytes]:
    yield from _files(_TESTS, "code-*.txt")
    yield from _files(_TESTS, "card-*.png")
    yield from (encode_code(scene).encode() for scene in scenes())


def maps() -> Iterator[bytes]:
    for folder in TILED_FOLDERS:
        yield from _files(folder, "*.t*x")
    yield json.dumps(_JSON_MAP).encode()


def universal_vtt() -> Iterator[bytes]:
    return _files(_TESTS / "cases", "*.dd2vtt")


def photos() -> Iterator[bytes]:
    """A small picture in each format and mode, tagged as lying on its side."""
    register_heif_opener()
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Model] = 6, "Phone"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAltitude] = 12.5
    for format, mode, options in _PHOTOS:
        picture, file = Image.radial_gradient("L").resize((64, 48)).convert(mode), BytesIO()
        frames = [picture.rotate(90)] if "save_all" in options else []
        picture.save(file, format, exif=exif.tobytes(), append_images=frames, **options)
        yield file.getvalue()


def packs() -> Iterator[bytes]:
    return _files(ASSETS / "packs", "*.toml")


def content() -> Iterator[bytes]:
    """Each shipped entry in a file of its own, under an id that is free."""
    for path in catalogue.shipped_files():
        fields = tomllib.loads(path.read_text(encoding="utf-8"))
        if "scenario" in fields:
            yield path.read_bytes()
        for section, entries in fields.items():
            for entry in entries if isinstance(entries, list) else ():
                yield tomlkit.dumps({section: [entry | {"id": "novelty"}]}).encode()


def user_data() -> Iterator[bytes]:
    for stem in USER_DATA_FILES:
        yield from _files(_TESTS / "formats" / "samples", f"{stem}-*.json")


def campaigns() -> Iterator[bytes]:
    """Each sample, and then the first week in which it comes to each phase as it is played on."""
    for sample in _files(_TESTS / "formats" / "samples", "campaign-*.json"):
        yield sample
        campaign, met = file_format.decode(sample, "the sample").campaign, set()
        while campaign.phase is not Phase.OVER:
            campaign, _events = advance(campaign, campaign_command(campaign))
            if campaign.phase not in met:
                met.add(campaign.phase)
                yield campaign_file(campaign)


def campaign_command(campaign: Campaign) -> CampaignCommand:
    """A legal command at random, or a made-up result for a hunt."""
    hunt = campaign.hunt if campaign.phase is Phase.HUNT else None
    return FinishHunt(_made_up_report(hunt)) if hunt else random_manager(campaign)


def campaign_file(campaign: Campaign) -> bytes:
    name = "week-01-000000.json" if campaign.hunt else ""
    return file_format.encode(file_format.StoredCampaign(campaign=campaign, hunt_save=name))


def _made_up_report(hunt: Expedition) -> HuntReport:
    tiers, seed = list(Tier), hunt.offer.seed
    hunters = (HunterReport(tiers[(seed + id) % len(tiers)]) for id in hunt.party)
    fates = list(AdversaryFate)
    return HuntReport(
        seed=seed,
        hunters=tuple(hunters),
        objective_met=bool(hunt.offer.objective and seed % 2),
        adversary=fates[seed % len(fates)],
    )


def _files(folder: Path, pattern: str) -> Iterator[bytes]:
    return (path.read_bytes() for path in sorted(folder.rglob(pattern)))


def _matches() -> Iterator[Match]:
    """Every scenario, with and without the options, stopped at each new sort of decision."""
    for id, entry in catalogue.shipped().scenarios.items():
        for bot, options in ("random", tuple(OPTIONS)), ("greedy", ()):
            crews = min(2, entry.scenario.most_crews) if options else 1
            setup = resolve(Choices(scenario=id, seed=1, crews=crews, options=options))
            yield from _snapshots(Match.new(setup, [bot] * crews))


def _snapshots(match: Match) -> Iterator[Match]:
    met = set()
    for number in count():
        last = number == _DECISIONS or match.decision is None
        if last or (sort := tuple(map(type, match.game.stack[-2:]))) not in met:
            yield Match.from_save(match.to_save())
        if last:
            return
        met.add(sort)
        match.submit(match.bot_command())
