"""The fuzz targets: each file reader, and what must work on anything that it accepts."""

import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import replace
from PIL import Image

from game.campaign import queries
from game.campaign.engine import advance
from game.campaign.hunt_setup import hunt_setup
from game.campaign.state import Campaign, Phase
from game.content import catalogue
from game.content.catalogue import parse_content_file
from game.content.io.files import write_atomically
from game.content.maps import load_map
from game.content.packs.toml_format import to_toml
from game.content.photos import is_photo_file, read_photo, table_jpeg
from game.content.profiles.equipment import CREW_ROLES
from game.geometry import Circle, Kind, Piece, Terrain
from game.host.campaign import file_format
from game.host.match import Match
from game.host.saves.files import parse_save, read_save
from game.host.scenes import open_scene, scene_code, scene_from_code, scene_on
from game.host.setup import content_library, daily_hunt, presets
from game.host.setup.map_report import report_on
from game.host.setups import Choices, adversaries, resolve
from game.host.user_data import personal_bests, won_artifacts
from game.host.user_data.data_folder import data_folder_path
from game.host.user_data.settings import load_settings
from game.model.errors import BadInputError
from game.model.maps import Map
from game.model.profiles import Profile
from game.model.scene_questions import Scene
from game.model.setup import PackMember, Setup
from game.model.terms import Role
from game.records import save_format
from game.records.encounter_report import encounter_report
from game.records.range_and_sight_text import describe_finding, subject
from game.records.replay import log
from game.records.save_format import Save
from game.render.webp import decode_webp
from game.rules.queries.scene_answers import answer
from game.rules.verdicts import finding, illegal_positions
from tools.fuzz import mutations, seed_corpus

_DECISIONS = 25
_PLAIN = Terrain(36, 36, (Piece("Rock", (Kind.BLOCKING, Kind.IMPASSABLE), Circle((9, 9), 2)),))
"""Finding routes across a shipped map would take most of each run."""
_TILE_USER = """<map width="24" height="24" tilewidth="32" tileheight="32">
<tileset firstgid="1" source="tiles/input"/>
<layer name="wall" width="2" height="2"><data encoding="csv">1,1,2147483649,536870913</data></layer>
<objectgroup><object gid="1" x="99" y="99" rotation="30"/></objectgroup></map>"""
_TEMPLATE_USER = """<map width="24" height="24" tilewidth="32" tileheight="32">
<objectgroup><object template="templates/input" x="99" y="99"/></objectgroup></map>"""


class FuzzTarget(NamedTuple):
    """A file reader, with its seeds, its mutation and a use of what it reads."""

    seeds: Callable[[], Iterable[bytes]]
    mutate: mutations.Mutation
    read: Callable[[bytes, Path], Any]
    """Takes a file's bytes and a folder of support files. May raise only BadInputError."""
    use: Callable[[Any], None]
    """Takes what was read. Must not raise."""


def copy_support_files(folder: Path) -> None:
    """Copies into a folder the tilesets, templates and images to which the seeds refer."""
    for source in seed_corpus.TILED_FOLDERS:
        shutil.copytree(source, folder, dirs_exist_ok=True)


def _written(data: bytes, path: Path) -> Path:
    path.write_bytes(data)
    return path


def _read_scene(data: bytes, folder: Path) -> Scene:
    return open_scene(_written(data, folder / "input"))


def _use_scene(scene: Scene) -> None:
    illegal_positions(scene.table)
    for question in scene.questions:
        msgspec.json.encode(answer(scene.table, question))
        found = finding(scene.table, question)
        subject(found)
        describe_finding(found)
    scene_from_code(scene_code(scene))


def _read_save(data: bytes, folder: Path) -> tuple[Save, Match | None]:
    """Reads a save and, if its snapshot is accepted, its match. Without one it can still replay."""
    save = read_save(_written(data, folder / "input"))
    with suppress(BadInputError):
        return save, Match.from_save(save)
    return save, None


def _use_save(opened: tuple[Save, Match | None]) -> None:
    save, match = opened
    log(save.setup, save.events)
    encounter_report(save.setup, save.events)
    if match:
        _play(match, _DECISIONS // 3)


def _read_map(data: bytes, folder: Path) -> Map:
    """Reads a map. A tileset or a template is read through a map that uses it."""
    if b"<map" not in data and b"<template" in data:
        _written(data, folder / "templates" / "input")
        data = _TEMPLATE_USER.encode()
    elif b"<map" not in data and b"<tileset" in data:
        _written(data, folder / "tiles" / "input")
        data = _TILE_USER.encode()
    return load_map(_written(data, folder / "input"))


def _read_universal_vtt(data: bytes, folder: Path) -> Map:
    return load_map(_written(data, folder / "input.dd2vtt"))


def _use_map(map: Map) -> None:
    _use_scene(scene_on(map))
    for suited in [each for each in report_on(map).scenarios if each.suits][-1:]:
        setup = resolve(Choices(scenario=suited.id, map=map.label.source, seed=1))
        # Play is slow, so only one map in eight gets past its first decision.
        _start(setup, _DECISIONS // 2 if map.label.digest[0] in "01" else 0)


def _read_photo(data: bytes, folder: Path) -> Image.Image:
    path = _written(data, folder / "input.jpg")  # The contents decide the format.
    if not is_photo_file(path):
        raise BadInputError(path, "is a proof card")
    return read_photo(path, decode_webp)


def _use_photo(photo: Image.Image) -> None:
    """Scales the photo as its screen does, and straightens it into a small table."""
    photo.resize((64, 48), reducing_gap=1.5).convert("RGBX")
    width, height = photo.size
    table_jpeg(photo, [(width / 9, 0), (width, 0), (width, height), (0, height)], (2, 1))


def _read_pack(data: bytes, folder: Path) -> str:
    path = _written(data, folder / "input.toml")
    catalogue.draft(path)
    return str(path)


def _use_pack(path: str) -> None:
    parse_content_file(to_toml(catalogue.draft(path)), Path(path))
    for id in "wild-hunt", "guardian":
        for setup in _allowed(Choices(scenario=id, packs=(path,), seed=1)):
            _start(replace(setup, terrain=_PLAIN), _DECISIONS)


def _read_content(data: bytes, folder: Path) -> tuple[str, catalogue.Catalogue]:
    """Reads a player's content file, and raises the refusal that the library would only list."""
    path = data_folder_path() / "content" / "input.toml"
    write_atomically(data, path)
    known = content_library.library()
    if known.problems:
        raise known.problems[0]
    return path.stem, known


def _use_content(read: tuple[str, catalogue.Catalogue]) -> None:
    """Plays a game with all the new content, whether or not a Pack could pay for it."""
    id, known = read
    shipped = catalogue.shipped()
    profiles = [each for id, each in known.profiles.items() if id not in shipped.profiles]
    foe = next((each.id for each in profiles if each.id in adversaries()), None)
    scenario = id if id in known.scenarios else "adversary" if foe else "wild-hunt"
    written = known.scenarios[scenario].scenario
    choices = Choices(scenario=scenario, adversary=foe, seed=1 if written.seed is None else None)
    for level in written.difficulties if scenario == id and written.difficulties else (None,):
        for setup in _allowed(replace(choices, difficulty=level)):
            _start(_with_new_content(replace(setup, terrain=_PLAIN), profiles, known), _DECISIONS)


def _with_new_content(setup: Setup, profiles: list[Profile], known: catalogue.Catalogue) -> Setup:
    shipped, scenario, (crew,) = catalogue.shipped(), setup.scenario, setup.crews
    weapons = [each for id, each in known.weapons.items() if id not in shipped.weapons]
    gear = [each for id, each in known.gear.items() if id not in shipped.gear]
    rituals = [each for id, each in known.rituals.items() if id not in shipped.rituals]
    leader, *others = crew.pack.members
    kit = replace(
        leader.profile,
        readied=tuple(weapons[:1]) or leader.profile.readied,
        gear=tuple(gear[:2]),
        rituals=tuple(rituals[:2]),
    )
    others += [PackMember(each.name, each) for each in profiles if each.role in CREW_ROLES][:2]
    pack = replace(crew.pack, members=(replace(leader, profile=kit), *others))
    minions = tuple(each for each in profiles if each.role is Role.MINION)[:3]
    animals = tuple(each for each in profiles if each.role is Role.ANIMAL)[:3]
    herds = (animals,) if animals else scenario.herds
    scenario = replace(scenario, minions=minions or scenario.minions, herds=herds)
    return replace(setup, scenario=scenario, crews=(replace(crew, pack=pack),))


def _read_user_data(data: bytes, folder: Path) -> tuple[presets.SetupPreset, ...]:
    """Reads the data as every small user file. It is refused if all their readers warn."""
    for stem in seed_corpus.USER_DATA_FILES:
        write_atomically(data, data_folder_path() / f"{stem}.json")
    warnings: list[object] = []
    load_settings(warnings.append)
    personal_bests.load_best(personal_bests.BestCategory(scenario="", map=""), warnings.append)
    remembered = presets.load_presets(warnings.append)
    others_warned = len(warnings) == len(seed_corpus.USER_DATA_FILES) - 1
    if others_warned and not won_artifacts.load_won_artifacts():
        raise BadInputError("input", str(warnings[0]))
    return remembered


def _use_user_data(remembered: tuple[presets.SetupPreset, ...]) -> None:
    daily_hunt.description(date(2027, 3, 14))
    for preset in remembered:
        with suppress(BadInputError):  # Its scenario is gone.
            personal_bests.load_best(
                personal_bests.BestCategory.of(preset.repaired(lambda fault: None).setup())
            )


def _read_campaign(data: bytes, folder: Path) -> Campaign:
    return file_format.decode(data, "input").campaign


def _use_campaign(campaign: Campaign) -> None:
    """Starts any hunt, plays on with made-up results, and reads back what would be saved."""
    if campaign.hunt:
        _start(hunt_setup(campaign), 2)
    for _ in range(2 * _DECISIONS):
        for offer in campaign.offers:
            queries.offer_summary(campaign, offer)
            queries.week_end_warnings(campaign, offer)
        if campaign.phase is Phase.OVER:
            break
        command = seed_corpus.campaign_command(campaign)
        queries.quote(campaign, command)
        campaign, _events = advance(campaign, command)
    queries.fates(campaign)
    file_format.decode(seed_corpus.campaign_file(campaign), "its own file")


def _allowed(choices: Choices) -> list[Setup]:
    try:
        return [resolve(choices)]
    except BadInputError:
        return []


def _start(setup: Setup, decisions: int) -> None:
    match = Match.new(setup, ["greedy"] * len(setup.crews))
    _play(match, decisions)
    Match.from_save(parse_save(save_format.encode(match.to_save()).decode(), "its own save"))


def _play(match: Match, decisions: int) -> None:
    for _ in range(decisions):
        if match.decision:
            match.hand_over(match.decision.crew, "random" if len(match.commands) % 2 else "greedy")
            match.submit(match.bot_command())
    log(match.setup, match.events)


TARGETS = {
    "scene": FuzzTarget(seed_corpus.scenes, mutations.mutate_json, _read_scene, _use_scene),
    "code": FuzzTarget(seed_corpus.codes, mutations.mutate_code_or_card, _read_scene, _use_scene),
    "save": FuzzTarget(seed_corpus.saves, mutations.mutate_json, _read_save, _use_save),
    "map": FuzzTarget(seed_corpus.maps, mutations.mutate_tiled, _read_map, _use_map),
    "uvtt": FuzzTarget(
        seed_corpus.universal_vtt, mutations.mutate_json, _read_universal_vtt, _use_map
    ),
    "photo": FuzzTarget(seed_corpus.photos, mutations.mutate_picture, _read_photo, _use_photo),
    "pack": FuzzTarget(seed_corpus.packs, mutations.mutate_toml, _read_pack, _use_pack),
    "content": FuzzTarget(seed_corpus.content, mutations.mutate_toml, _read_content, _use_content),
    "campaign": FuzzTarget(
        seed_corpus.campaigns, mutations.mutate_json, _read_campaign, _use_campaign
    ),
    "user-data": FuzzTarget(
        seed_corpus.user_data, mutations.mutate_json, _read_user_data, _use_user_data
    ),
}
