"""Reads and writes save files, keeping their maps' folders apart in `map-locations.json`.

A save is meant for sharing, so it names its map's file but not the folder, which may hold the
user's name. The full path stays in the data folder, and is put back when the save is read.
"""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.content.io.files import is_network_path, read_text, write_atomically
from game.content.io.size_limits import MAX_SAVED_VALUES, check_json_size
from game.content.maps import load_map, shipped_maps
from game.host.saves.validation import check_record
from game.host.user_data.data_folder import FileVersion, file_version
from game.host.user_data.json_store import JsonStore
from game.host.user_data.path_redaction import file_name
from game.model.errors import BadInputError
from game.model.setup import Setup
from game.records import save_format
from game.records.save_format import Save

MAP_LOCATIONS_VERSION = 1


class MapLocations(Struct, frozen=True, forbid_unknown_fields=True):
    """The full paths of the maps that this machine's saves use."""

    version: Annotated[int, Meta(ge=1, le=MAP_LOCATIONS_VERSION)] = MAP_LOCATIONS_VERSION
    paths: tuple[str, ...] = ()
    """The latest first."""


_MAP_LOCATIONS = JsonStore("map-locations", MapLocations, "map’s location", MAP_LOCATIONS_VERSION)


def record_map_location(setup: Setup) -> None:
    """Records where a set-up's map is. If it cannot, the save opens without the map's art."""
    source = setup.map.source
    if Path(source).is_absolute() and _paths_named(file_name(source))[:1] != [source]:
        others = (path for path in _MAP_LOCATIONS.load().paths if path != source)
        _MAP_LOCATIONS.save(MapLocations(paths=(source, *others)))


def without_map_folder(setup: Setup) -> Setup:
    """The set-up as it is stored: its map is named by its file alone."""
    return _with_source(setup, file_name(setup.map.source))


def with_map_folder(setup: Setup) -> Setup:
    """A stored set-up, with its map's full path if this machine has recorded one.

    An older save holds a full path of its own. That is kept, unless it is a network path.
    """
    source = setup.map.source
    name = file_name(source)
    if source != name and not is_network_path(source):
        return setup
    paths = [] if name in shipped_maps() else _paths_named(name)
    if len(paths) > 1:
        digests = {path: _digest(path, file_version(Path(path))) for path in paths}
        paths = [path for path in paths if digests[path] == setup.map.digest] or paths
    return _with_source(setup, paths[0] if paths else name)


def _paths_named(name: str) -> list[str]:
    return [path for path in _MAP_LOCATIONS.load().paths if file_name(path) == name]


@lru_cache(maxsize=64)
def _digest(path: str, _version: FileVersion | None) -> str | None:
    try:
        return load_map(path).label.digest
    except BadInputError:
        return None


def _with_source(setup: Setup, source: str) -> Setup:
    return replace(setup, map=replace(setup.map, source=source))


def read_save(path: Path) -> Save:
    """Reads enough to replay a game, or raises BadInputError. The snapshot is not checked."""
    return parse_save(read_text(path), path)


def parse_save(text: str, source: object) -> Save:
    check_json_size(text, source, values=MAX_SAVED_VALUES)
    save = save_format.decode(text, source, check_record)
    return replace(save, setup=with_map_folder(save.setup))


def encode_save(save: Save) -> bytes:
    """Encodes a save with no folder's name in it, and records its map's folder apart."""
    record_map_location(save.setup)
    return save_format.encode(replace(save, setup=without_map_folder(save.setup)))


def write_save(save: Save, path: Path) -> None:
    """Writes a save atomically."""
    write_atomically(encode_save(save), path)


def is_save(path: Path) -> bool:
    """Whether a name is meant as a save, sound or not, and not as a scenario, which is TOML."""
    if path.suffix.lower() == ".json":
        return True
    try:
        return read_text(path).lstrip().startswith("{")
    except BadInputError:
        return False
