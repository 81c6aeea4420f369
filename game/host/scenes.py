"""Opens scenes from wherever players keep them, and writes them so that they open anywhere."""

from os.path import isfile
from pathlib import Path
from string import capwords

import msgspec
from msgspec.structs import replace

from game.content.generator.request import parse_request
from game.content.io.files import decode_text, read_bytes
from game.content.io.json_parser import parse_json
from game.content.io.names import as_id, nearest_name, printable
from game.content.io.size_limits import check_table
from game.content.maps import load_map, shipped_maps
from game.content.scaled_maps import split_scale
from game.content.scenes import share_codes
from game.content.scenes.reader import plain_table, scene_from
from game.content.scenes.writer import scene_data, scene_text
from game.content.universal_vtt import UVTT_SUFFIXES
from game.geometry import Terrain
from game.host.match import Match
from game.host.setups import map_art
from game.model.asset_paths import ASSETS
from game.model.errors import BadInputError
from game.model.maps import Map, MapLabel
from game.model.scene_questions import Scene
from game.model.setup import Scoring
from game.records import save_format
from game.rules import OPTIONS, SCENARIO_RULES

_EXAMPLES = (
    "round-a-corner",
    "through-a-slit",
    "into-a-thicket",
    "past-a-friend",
    "exactly-at-range",
    "from-a-roof-over-a-wall",
    "dead-ground-under-a-roof",
    "charge-at-4-inches",
    "charge-at-4.1-inches",
    "dash-between-two-walls",
)
_MAP_SUFFIXES = (".tmx", ".tmj", *UVTT_SUFFIXES)


def open_scene(path: Path | str) -> Scene:
    """A JSON scene, a proof card, a file with a code in it or a map; or BadInputError.

    Where there is no such file, it may be a shipped map's or an example's name, or a code.
    """
    wanted, path = str(path), Path(path)
    # `Path.is_file` raises for a name that is too long, as a code is.
    if not isfile(path) and (named := _named(wanted)):  # noqa: PTH113
        return named
    if path.suffix.lower() in _MAP_SUFFIXES:
        return scene_on(load_map(path))
    data = read_bytes(path)
    if data.startswith(share_codes.PNG_SIGNATURE):
        return _from_json(share_codes.extract_from_png(data, path), path)
    if data.startswith((b"\xff\xd8\xff", b"RIFF", b"GIF8")):
        cause = "is a picture, but only a proof card’s own PNG file holds a scene"
        raise BadInputError(path, f"{cause}; ask for that, or for its code")
    text = decode_text(data, path).lstrip()
    if text.startswith("<") and "<map" in text[:1000]:
        return scene_on(load_map(path))
    if not text.startswith("{") and share_codes.has_code(text):
        return _from_json(share_codes.decode_code(text, path), path)
    match parsed := parse_json(decode_text(data, path), path):
        case {"layers": _, "tilewidth": _}:
            return scene_on(load_map(path))
        case {"format": save_format.FORMAT}:
            return scene_of(Match.load(path))
    return scene_from(parsed, str(path), path, OPTIONS, SCENARIO_RULES)


def open_map(name: str) -> Map:
    """A map by its name or path, or else the terrain and art of a scene or a save."""
    try:
        return load_map(name)
    except BadInputError:
        path = Path(name)
        is_scene_file = isfile(path) and path.suffix.lower() not in _MAP_SUFFIXES  # noqa: PTH113
        if not (is_scene_file or as_id(name) in _EXAMPLES):
            raise
    scene = open_scene(name)
    label = MapLabel(printable(capwords(path.stem.replace("-", " "))), name, "")
    return Map(label, scene.table.terrain, scene.art, scene.warnings)


def blank_scene(width: float = 36, height: float = 36) -> Scene:
    check_table(width, height, "table")
    return Scene(plain_table(Terrain(float(width), float(height)), (), {}))


def scene_on(map: Map) -> Scene:
    """The map with nobody on it."""
    return Scene(plain_table(map.terrain, (), {}), art=map.art, warnings=map.warnings)


def scene_of(match: Match) -> Scene:
    """The game as it stands, less the parts of its scenario that bear on no answer."""
    scenario = replace(
        match.table.scenario,
        goal=(),
        herds=(),
        minions=(),
        adversary=None,
        prices=Scoring(),
        par={},
        objective="",
        objective_minions={},
        objective_weapons={},
        position=None,
    )
    lying = {each.name: each for each in match.table.ground_markers}
    return Scene(
        replace(match.table, scenario=scenario, markers=lying), art=map_art(match.setup.map)
    )


def examples() -> dict[str, Scene]:
    """Returns the example scenes of classic disputes, by title."""
    titles = (id.replace("-inches", "”").replace("-", " ").capitalize() for id in _EXAMPLES)
    return dict(zip(titles, map(_example, _EXAMPLES), strict=True))


def scene_json(scene: Scene) -> bytes:
    return scene_text(scene).encode()


def scene_code(scene: Scene) -> str:
    return share_codes.encode_code(_compact(scene))


def scene_from_code(text: str) -> Scene:
    return _from_json(share_codes.decode_code(text, "The code"), "The code")


def with_scene(png: bytes, scene: Scene) -> bytes:
    """The PNG with the scene inside it, where `open_scene` finds it."""
    return share_codes.embed_in_png(png, _compact(scene))


def _compact(scene: Scene) -> bytes:
    return msgspec.json.encode(scene_data(scene))


def _from_json(json: bytes, source: Path | str) -> Scene:
    """Reads the JSON of a code or a PNG, which may not refer to other files."""
    data = parse_json(decode_text(json, source), source)
    if isinstance(data, dict) and any(as_id(key) == "map" for key in data):
        raise BadInputError(source, "must hold its own terrain, not name a map", "map")
    return scene_from(data, str(source), Path(), OPTIONS, SCENARIO_RULES)


def _named(name: str) -> Scene | None:
    if (id := as_id(name.replace("”", " inches"))) in _EXAMPLES:
        return _example(id)
    if as_id(name) in shipped_maps() or parse_request(name) or split_scale(name):
        return scene_on(load_map(name))
    if name.startswith("HF") and share_codes.has_code(name):
        return scene_from_code(name)
    known = [*_EXAMPLES, *shipped_maps()]
    if not Path(name).suffix and (nearest := nearest_name(name, known, 0.7)):
        raise BadInputError(name, f"there is no such file; did you mean “{nearest}”?")
    return None


def _example(id: str) -> Scene:
    return open_scene(ASSETS / "scenes" / f"{id}.json")
